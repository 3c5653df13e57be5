//! The crate as another Rust program uses it.

use hypergeo::{Error, Hypergeometric, binomial, multivariate};

/// The largest deck that is taken.
const LARGEST: u64 = 1_000_000_000_000;

#[test]
fn the_edges_are_answered_or_refused() {
    let whole_deck = Hypergeometric::new(0, 0, 0).unwrap();
    assert_eq!(format!("{} {}", whole_deck.exactly(0), whole_deck.at_least(u64::MAX)), "1 0");
    assert_eq!(multivariate(60, 0, &[(4, 0..=u64::MAX)]).unwrap().to_string(), "1");
    assert_eq!(multivariate(60, 7, &[]).unwrap().to_string(), "1");
    assert_eq!(
        multivariate(60, 7, &[(4, 1..=4)]),
        Hypergeometric::new(60, 4, 7).map(|it| it.at_least(1))
    );
    assert_eq!(multivariate(60, 7, &[(u64::MAX, 0..=1), (2, 0..=1)]), Err(Error::TooManyCopies));
    assert_eq!(multivariate(60, 61, &[]), Err(Error::HandTooLarge));
    assert_eq!(binomial(3, u64::MAX).unwrap().to_string(), "0");
    assert_eq!(binomial(u64::MAX, 2), Err(Error::TooLargeToCount));
    assert!(Hypergeometric::new(LARGEST, LARGEST / 2, LARGEST / 2).is_err());
    let eighth = Hypergeometric::new(8, 1, 1).unwrap().exactly(1);
    assert_eq!((format!("{eighth:>6.2}"), eighth.to_f64()), ("  0.13".into(), 0.125));
}
