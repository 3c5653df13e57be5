//! The number of hits from one group: P(X = i) = C(K, i) C(N − K, n − i) / C(N, n).

use std::ops::RangeInclusive;

use super::binomial::{binomial_bits, choose};
use super::fraction::Fraction;
use super::limits::{TooBig, check_bits};
use super::natural::Natural;
use super::tail;

/// The number of hits among `seen` cards of a deck that has `copies` hits. Neither may exceed
/// `deck`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hypergeometric {
    pub(crate) deck: u64,
    pub(crate) copies: u64,
    pub(crate) seen: u64,
}

/// An equivalent distribution with the smallest binomials, where `seen ≤ copies ≤ deck / 2`. It may
/// count misses in place of hits, or unseen cards in place of seen ones, and it may exchange
/// `copies` with `seen`.
struct Folded {
    small: Hypergeometric,
    /// The fewest hits possible in the original, which the counts of `small` are offset by.
    fewest: u64,
    /// Whether more hits in `small` mean fewer in the original.
    reversed: bool,
}

impl Hypergeometric {
    fn folded(self) -> Folded {
        let Self { deck, copies, seen } = self;
        let (few_copies, few_seen) = (copies.min(deck - copies), seen.min(deck - seen));
        Folded {
            small: Self { deck, copies: few_copies.max(few_seen), seen: few_copies.min(few_seen) },
            fewest: self.fewest_hits(),
            reversed: (few_copies != copies) != (few_seen != seen),
        }
    }

    /// The size in bits of the denominator that counting will use.
    pub(crate) fn bits(self) -> u64 {
        binomial_bits(self.deck, self.folded().small.seen)
    }

    pub(crate) fn fewest_hits(self) -> u64 {
        (self.copies + self.seen).saturating_sub(self.deck)
    }

    pub(crate) fn most_hits(self) -> u64 {
        self.copies.min(self.seen)
    }

    pub(crate) fn mean(self) -> Fraction {
        let hits = u128::from(self.copies) * u128::from(self.seen);
        Fraction::new(hits.into(), self.deck.max(1).into())
    }

    /// The chance that the number of hits is in a range.
    pub(crate) fn chance(self, hits: RangeInclusive<u64>) -> Result<Fraction, TooBig> {
        let Folded { small, fewest, reversed } = self.folded();
        let (low, high) = (fewest.max(*hits.start()), self.most_hits().min(*hits.end()));
        if low > high || high - low == small.seen {
            return Ok(Fraction::whole(u64::from(low <= high)));
        }
        check_bits(self.bits())?;
        let (low, high) = match reversed {
            false => (low - fewest, high - fewest),
            true => (self.most_hits() - high, self.most_hits() - low),
        };
        Ok(if high - low <= small.seen / 2 {
            small.sum(low..=high)
        } else if low == 0 {
            small.sum(high + 1..=small.seen).complement()
        } else if high == small.seen {
            small.sum(0..=low - 1).complement()
        } else {
            small.sum(low..=high)
        })
    }

    /// The chance of a range of hits. The distribution must be folded, and every count in the range
    /// must be possible.
    fn sum(self, hits: RangeInclusive<u64>) -> Fraction {
        let steps = hits.end() - hits.start();
        let sum = if steps > 32 && steps * self.bits() > 1 << 22 {
            tail::sum(self.deck, self.copies, self.seen, hits)
        } else {
            let mut ways = Natural::ZERO;
            self.terms(hits, |term| ways += term);
            Fraction::new(ways, choose(self.deck, self.seen))
        };
        sum.out_of_binomial(self.deck, self.seen)
    }

    /// Calls `each` with the ways for each count in a range of possible counts. Every term is found
    /// from the one before.
    fn terms(self, hits: RangeInclusive<u64>, mut each: impl FnMut(&Natural)) {
        let (first, last) = hits.into_inner();
        let misses = choose(self.deck - self.copies, self.seen - first);
        let mut term = &choose(self.copies, first) * &misses;
        each(&term);
        let ratios = tail::Ratios::new(self.deck, self.copies, self.seen, first);
        for step in 0..last - first {
            let (times, over) = ratios.at(step);
            term = term * times / over;
            each(&term);
        }
    }

    /// The chance of each count from 0 to `most_hits`, over one denominator.
    pub(crate) fn distribution(self) -> Result<Vec<Fraction>, TooBig> {
        check_bits(self.bits())?;
        let Folded { small, fewest, reversed } = self.folded();
        let hands = choose(small.deck, small.seen);
        let mut chances = vec![Fraction::whole(0); fewest as usize];
        small.terms(0..=small.seen, |ways| {
            let chance = Fraction::new(ways.clone(), hands.clone());
            chances.push(chance.out_of_binomial(small.deck, small.seen));
        });
        if reversed {
            chances[fewest as usize..].reverse();
        }
        Ok(chances)
    }

    /// The mean of min(T, seen), where T is the place of hit number `want` in the shuffle.
    ///
    /// t P(T = t) is want (N + 1) / (K + 1) times the chance that hit `want + 1` lies at
    /// `t + 1` in a deck with one more hit, so the partial mean is itself a tail.
    pub(crate) fn mean_place(self, want: u64) -> Result<Fraction, TooBig> {
        let larger = Self { deck: self.deck + 1, copies: self.copies + 1, seen: self.seen + 1 };
        let scale = u128::from(want) * u128::from(larger.deck);
        let found = larger.chance(want + 1..=u64::MAX)?;
        let found = found.times(&Fraction::new(scale.into(), larger.copies.into()));
        let missed = self.chance(want..=u64::MAX)?.complement();
        Ok(found.plus(&missed.times(&Fraction::whole(self.seen))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn draw(largest: u64) -> impl Strategy<Value = Hypergeometric> {
        (0..=largest)
            .prop_flat_map(|deck| (Just(deck), 0..=deck, 0..=deck))
            .prop_map(|(deck, copies, seen)| Hypergeometric { deck, copies, seen })
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]
        #[test]
        fn equals_enumeration_of_hands(draw in draw(12), low in 0..8u64, more in 0..8u64) {
            let hands = (0u32..1 << draw.deck).filter(|hand| u64::from(hand.count_ones()) == draw.seen);
            let hits = hands.map(|hand| u64::from((hand % (1 << draw.copies)).count_ones()));
            let hits: Vec<u64> = hits.collect();
            let wins = hits.iter().filter(|hits| (low..=low + more).contains(hits)).count();
            let expected = Fraction::new((wins as u64).into(), (hits.len() as u64).into());
            prop_assert_eq!(draw.chance(low..=low + more).unwrap(), expected);
        }

        #[test]
        fn distributions_sum_to_one_and_have_the_mean(draw in draw(400)) {
            let (mut sum, mut mean) = (Fraction::whole(0), Fraction::whole(0));
            for (hits, chance) in (0..).zip(draw.distribution().unwrap()) {
                prop_assert_eq!(&chance, &draw.chance(hits..=hits).unwrap());
                mean = mean.plus(&chance.times(&Fraction::whole(hits)));
                sum = sum.plus(&chance);
            }
            prop_assert!(sum.is_one());
            prop_assert_eq!(mean, draw.mean());
        }

        #[test]
        fn copies_and_hand_can_be_swapped(draw in draw(400), want in 0..100u64) {
            let swapped = Hypergeometric { copies: draw.seen, seen: draw.copies, ..draw };
            prop_assert_eq!(draw.chance(0..=want).unwrap(), swapped.chance(0..=want).unwrap());
        }

        #[test]
        fn the_mean_place_sums_the_chances_of_still_waiting(draw in draw(30), want in 0..6u64) {
            let mut expected = Fraction::whole(0);
            for seen in 0..draw.seen {
                let found = Hypergeometric { seen, ..draw }.chance(want..=u64::MAX).unwrap();
                expected = expected.plus(&found.complement());
            }
            prop_assert_eq!(draw.mean_place(want).unwrap(), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(25))]
        #[test]
        fn binary_splitting_and_known_primes_match_the_plain_sum(
            deck in prop_oneof![30_000..90_000u64, 999_000_000_000..1_000_000_000_000u64],
            share in 2..9u64,
            (seen, low, terms) in (1500..3000u64, 0..700u64, 0..700u64),
        ) {
            let draw = Hypergeometric { deck, copies: deck / share, seen };
            let mut ways = Natural::ZERO;
            draw.terms(low..=low + terms, |term| ways += term);
            let plain = Fraction::new(ways, choose(deck, seen));
            let split = tail::sum(deck, draw.copies, seen, low..=low + terms).out_of_binomial(deck, seen);
            prop_assert_eq!(split.reduced().to_string(), plain.reduced().to_string());
        }
    }
}
