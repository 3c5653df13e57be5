//! Binomial coefficients: C(n, k) = n! / (k! (n − k)!), and 0 where k > n.

use std::cell::RefCell;
use std::sync::OnceLock;

use super::factors::Factors;
use super::natural::Natural;

/// The rows of Pascal's triangle for decks of any real size. Each is made when it is first asked
/// for, and keeps only its first half, as it is symmetric.
static PASCAL: [OnceLock<Vec<Natural>>; 256] = [const { OnceLock::new() }; 256];
/// Past this many steps from a known coefficient, one is quicker to build from its prime factors.
const LONGEST_WALK: u64 = 100;
/// How many of the coefficients beyond the table are remembered.
const MOST_RECENT: usize = 8;

thread_local! {
    /// The latest coefficients beyond the table, the oldest first. A count asks for one neighbour
    /// after another, and its charges of work assume that each takes only a step from the last.
    static RECENT: RefCell<Vec<Coefficient>> = const { RefCell::new(vec![]) };
}

#[inline]
pub(crate) fn choose(n: u64, k: u64) -> Natural {
    if k > n {
        return Natural::ZERO;
    }
    let k = k.min(n - k);
    match usize::try_from(n).ok().and_then(|n| PASCAL.get(n)) {
        Some(row) => row.get_or_init(|| half_row(n))[k as usize].clone(),
        None => RECENT.with_borrow_mut(|recent| beyond_the_table(recent, n, k)),
    }
}

fn half_row(n: u64) -> Vec<Natural> {
    let mut row = vec![Natural::ONE];
    for k in 0..n / 2 {
        row.push(Coefficient { n, k, value: row[k as usize].clone() }.walk_to(n, k + 1));
    }
    row
}

/// Gets C(n, k) by a walk from the nearest recent coefficient or from the start of its row, or else
/// from its prime factors. The result joins the recent ones.
fn beyond_the_table(recent: &mut Vec<Coefficient>, n: u64, k: u64) -> Natural {
    let steps = |at: &usize| recent[*at].n.abs_diff(n) + recent[*at].k.abs_diff(k);
    let nearest = (0..recent.len()).min_by_key(steps).filter(|at| steps(at) < k.min(LONGEST_WALK));
    let value = match nearest {
        Some(at) => recent.remove(at).walk_to(n, k),
        None if k <= LONGEST_WALK => Coefficient::first_of_row(n).walk_to(n, k),
        None => Factors::binomial(n, k).numerator(),
    };
    if recent.len() == MOST_RECENT {
        recent.remove(0);
    }
    recent.push(Coefficient { n, k, value: value.clone() });
    value
}

/// A known value of C(n, k).
struct Coefficient {
    n: u64,
    k: u64,
    value: Natural,
}

impl Coefficient {
    fn first_of_row(n: u64) -> Self {
        Self { n, k: 0, value: Natural::ONE }
    }

    /// Gets C(n, k) by steps that each change n or k by one. It lowers k before it changes n and
    /// raises k afterwards, so that k never passes n on the way.
    fn walk_to(self, n: u64, k: u64) -> Natural {
        let low_k = self.k.min(k);
        // Each step is a factor and a divisor.
        let steps = ((k..self.k).rev().map(|to| (to + 1, self.n - to)))
            .chain((n..self.n).rev().map(|to| (to + 1 - low_k, to + 1)))
            .chain((self.n..n).map(|from| (from + 1, from + 1 - low_k)))
            .chain((self.k..k).map(|from| (n - from, from + 1)));
        steps.fold(self.value, |value, (factor, divisor)| value * factor / divisor)
    }
}

/// The ways to deal disjoint sets of these sizes from `cards`.
#[inline]
pub(super) fn ways_to_deal(mut cards: u64, sizes: impl IntoIterator<Item = u64>) -> Natural {
    let mut ways = Natural::ONE;
    for size in sizes {
        if size > cards {
            return Natural::ZERO;
        }
        if size > 0 {
            ways *= choose(cards, size);
            cards -= size;
        }
    }
    ways
}

/// The size in bits of C(n, k) to within a few percent, from its entropy bound and without
/// computing it.
pub(crate) fn binomial_bits(n: u64, k: u64) -> u64 {
    let k = k.min(n.saturating_sub(k));
    if k == 0 {
        return 1;
    }
    // The bound is k log2(n/k) + (n − k) log2(n/(n − k)), here in fixed point.
    const ONE: u64 = 1024;
    const LOG2_E: u64 = 1477;
    /// For each card chosen, the second term falls from log2(e) to 1 as k/n rises to a half.
    const FALL: u64 = 907;
    let ratio = n * ONE / k;
    let doublings = u64::from((ratio / ONE).ilog2());
    // Between two powers of two, the logarithm is taken for a straight line.
    let log2_ratio = doublings * ONE + (ratio >> doublings) - ONE;
    let per_card = log2_ratio + LOG2_E - FALL * ONE / ratio;
    k * per_card / ONE + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::natural::Size;
    use proptest::prelude::*;

    #[test]
    fn every_row_follows_pascals_rule() {
        let mut row = vec![Natural::ONE];
        for n in 0..300 {
            for (k, expected) in (0..).zip(&row) {
                assert_eq!(&choose(n, k), expected, "C({n}, {k})");
            }
            assert_eq!(choose(n, n + 1), Natural::ZERO);
            let inner = row.windows(2).map(|pair| &pair[0] + &pair[1]);
            row = [Natural::ONE].into_iter().chain(inner).chain([Natural::ONE]).collect();
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]
        #[test]
        fn walking_and_factoring_match_the_plain_product(
            base in prop_oneof![700..3000u64, Just(999_999_999_000)],
            asked in prop::collection::vec((0..60u64, 0..400u64), 1..5),
        ) {
            for (offset, k) in asked {
                let n = base + offset;
                let plain = (0..k).fold(Natural::ONE, |c, i| c * (n - i) / (i + 1));
                prop_assert!(binomial_bits(n, k).abs_diff(plain.bits()) <= 8 + plain.bits() / 20);
                prop_assert_eq!(choose(n, k), plain);
            }
        }
    }
}
