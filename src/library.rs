//! What the crate offers to other programs: its exact core, with every argument checked.

use std::fmt;
use std::ops::RangeInclusive;

use crate::exact::{
    self, Engine, Logic, MAX_NUMBER, Natural, Pile, Placed, Route, Shuffle, Test, Weight,
    binomial_bits, check_bits,
};

/// An exact number that is never negative: a chance, a mean or a count.
///
/// It prints in lowest terms, or with a precision to that many decimals, rounded half up.
///
/// ```
/// let chance = hypergeo::Hypergeometric::new(60, 4, 7)?.at_least(1);
/// assert_eq!(chance.to_string(), "38962/97527");
/// assert_eq!(format!("{chance:.20}"), "0.39949962574466557979");
/// # Ok::<(), hypergeo::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(exact::Fraction);

impl Fraction {
    /// The value to 15 significant digits, for arithmetic that need not be exact.
    pub fn to_f64(&self) -> f64 {
        self.0.significant().parse().unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match out.precision() {
            Some(places) => self.0.fixed(places as u32),
            None => self.0.reduced().to_string(),
        };
        out.pad_integral(true, "", &text)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The copies, or the groups together, are more than the deck has.
    #[error("there are more copies than the deck has cards")]
    TooManyCopies,
    /// The hand is larger than the deck.
    #[error("the hand is larger than the deck")]
    HandTooLarge,
    /// The deck is over 10^12 cards, or the exact count would take more than some seconds.
    #[error("the numbers are too large to count exactly")]
    TooLargeToCount,
}

/// How many copies of a card lie in a hand that is drawn from a shuffled deck.
///
/// ```
/// use hypergeo::{Error, Hypergeometric};
///
/// let lands = Hypergeometric::new(60, 24, 7)?;
/// assert_eq!(format!("{:.4}", lands.exactly(3)), "0.3087");
/// assert_eq!(format!("{:.4}", lands.at_most(1)), "0.1427");
/// assert_eq!(lands.mean().to_string(), "14/5");
/// assert!(lands.at_least(2) > lands.at_least(3));
/// assert_eq!(Hypergeometric::new(60, 61, 7).unwrap_err(), Error::TooManyCopies);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hypergeometric(exact::Hypergeometric);

impl Hypergeometric {
    /// A deck of `deck` cards has `copies` of the card, and `hand` cards are drawn.
    pub fn new(deck: u64, copies: u64, hand: u64) -> Result<Self, Error> {
        check_draw(deck, copies, hand)?;
        let draw = exact::Hypergeometric { deck, copies, seen: hand };
        check_bits(draw.bits()).map_err(|_| Error::TooLargeToCount)?;
        Ok(Self(draw))
    }

    /// The chance of exactly so many copies in the hand.
    pub fn exactly(&self, hits: u64) -> Fraction {
        self.chance(hits..=hits)
    }

    /// The chance of so many copies or more.
    pub fn at_least(&self, hits: u64) -> Fraction {
        self.chance(hits..=u64::MAX)
    }

    /// The chance of so many copies or fewer.
    pub fn at_most(&self, hits: u64) -> Fraction {
        self.chance(0..=hits)
    }

    /// The mean number of copies in the hand.
    pub fn mean(&self) -> Fraction {
        Fraction(self.0.mean())
    }

    fn chance(&self, hits: RangeInclusive<u64>) -> Fraction {
        let chance = self.0.chance(hits);
        Fraction(chance.expect("`new` has checked the size"))
    }
}

/// The chance that a hand has the right number of cards from each of several groups.
///
/// A group is its number of cards in the deck, and how many of them the hand may have. No card is
/// in two groups.
///
/// ```
/// // 2 to 4 of 24 lands, and at least one of 8 early plays, in 7 cards from 60.
/// let chance = hypergeo::multivariate(60, 7, &[(24, 2..=4), (8, 1..=8)])?;
/// assert_eq!(format!("{chance:.4}"), "0.5069");
/// # Ok::<(), hypergeo::Error>(())
/// ```
pub fn multivariate(
    deck: u64,
    hand: u64,
    groups: &[(u64, RangeInclusive<u64>)],
) -> Result<Fraction, Error> {
    check_draw(deck, groups.iter().fold(0, |all, (cards, _)| cards.saturating_add(all)), hand)?;
    let piles = groups.iter().map(|&(cards, _)| Pile { cards, most: cards }).collect();
    let at_least = |pile, at_least| {
        let test = Test::Sum { terms: [Weight { pile, per_card: 1, if_seen: 0 }].into(), at_least };
        Logic::Leaf(Placed {
            places: 0..hand,
            late: 0..0,
            until: u64::MAX,
            is_of_library: false,
            test,
        })
    };
    let tests = groups.iter().enumerate().flat_map(|(pile, (_, wanted))| {
        let too_many = at_least(pile, i128::from(*wanted.end()) + 1);
        [at_least(pile, (*wanted.start()).into()), Logic::Not(too_many.into())]
    });
    let (shuffle, event) = (Shuffle { deck, piles, held: vec![] }, Logic::All(tests.collect()));
    let counted = Engine::default().mean(&shuffle, &event, Route::Tails);
    counted.map(|(chance, _)| Fraction(chance)).map_err(|_| Error::TooLargeToCount)
}

/// The number of ways to choose `k` of `n` things, which is whole.
///
/// ```
/// assert_eq!(hypergeo::binomial(60, 7)?.to_string(), "386206920");
/// # Ok::<(), hypergeo::Error>(())
/// ```
pub fn binomial(n: u64, k: u64) -> Result<Fraction, Error> {
    if n > MAX_NUMBER || check_bits(binomial_bits(n, k)).is_err() {
        return Err(Error::TooLargeToCount);
    }
    let ways = exact::choose(n, k);
    Ok(Fraction(exact::Fraction::new(ways, Natural::ONE)))
}

fn check_draw(deck: u64, copies: u64, hand: u64) -> Result<(), Error> {
    if deck > MAX_NUMBER {
        Err(Error::TooLargeToCount)
    } else if copies > deck {
        Err(Error::TooManyCopies)
    } else if hand > deck {
        Err(Error::HandTooLarge)
    } else {
        Ok(())
    }
}
