//! The end of a pass: the rest of the deck fills the places that the piles left free.

use super::usage::{Space, Usage};
use crate::exact::binomial::{binomial_bits, ways_to_deal};
use crate::exact::cost;
use crate::exact::factors::product;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};

/// The result of a pass: for each usage, the ways to choose cards of the piles that win.
pub(super) struct Winners {
    /// How many cards are in the piles that the pass took. All other cards count as the rest.
    pub(super) counted: u64,
    pub(super) cells: Vec<(Usage, Natural)>,
}

/// The size in bits of the number of deals.
fn deal_bits(deck: u64, lengths: &[u64]) -> u64 {
    lengths.iter().map(|&length| binomial_bits(deck, length)).sum()
}

/// The size in bits of the number of ways to give `cards` a place each.
fn placing_bits(deck: u64, cards: u64) -> u64 {
    cards * u64::from(deck.max(1).ilog2() + 1)
}

/// The size in bits of the denominator that [`Winners::chance`] will use, if the piles have this
/// many cards.
pub(super) fn denominator_bits(deck: u64, cards: u64, lengths: &[u64]) -> u64 {
    deal_bits(deck, lengths).min(placing_bits(deck, cards))
}

impl Winners {
    /// How many of the deals from a deck of this size win.
    pub(super) fn ways(
        &self,
        space: &Space,
        deck: u64,
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        self.sum(space, lengths, budget, |used| {
            let free = lengths.iter().zip(space.counts(used)).map(|(length, used)| length - used);
            ways_to_deal(deck - self.counted, free)
        })
    }

    pub(super) fn chance(
        &self,
        space: &Space,
        deck: u64,
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Fraction, TooBig> {
        if deal_bits(deck, lengths) <= placing_bits(deck, self.counted).max(1024) {
            let ways = self.ways(space, deck, lengths, budget)?;
            let deals = Fraction::new(ways, ways_to_deal(deck, lengths.iter().copied()));
            return Ok(if let [seen] = lengths {
                deals.out_of_binomial(deck, *seen)
            } else {
                deals
            });
        }
        // With few cards in a long window, it is cheaper to place the cards than to fill the
        // places.
        let unseen = deck - lengths.iter().sum::<u64>();
        let ways = self.sum(space, lengths, budget, |used| {
            let elsewhere = self.counted - space.counts(used).sum::<u64>();
            let placed = lengths.iter().copied().zip(space.counts(used));
            placings(placed.chain([(unseen, elsewhere)]))
        })?;
        Ok(Fraction::new(ways, placings([(deck, self.counted)].into_iter())))
    }

    /// Adds up each cell's ways times the ways to complete it. A machine may have been built for
    /// longer segments, so cells that do not fit these lengths are skipped.
    fn sum(
        &self,
        space: &Space,
        lengths: &[u64],
        budget: &mut Budget,
        completions: impl Fn(Usage) -> Natural,
    ) -> Result<Natural, TooBig> {
        let mut sum = Natural::ZERO;
        for (used, ways) in &self.cells {
            if space.counts(*used).zip(lengths).all(|(used, &length)| used <= length) {
                let completions = completions(*used);
                let bits = completions.bits();
                budget.spend(
                    cost::LOOKUP + cost::product(bits, bits) + cost::product(bits, ways.bits()),
                )?;
                sum += ways * &completions;
            }
        }
        Ok(sum)
    }
}

/// The ways to give each card a place of its own, multiplied over pairs of `(places, cards)`.
fn placings(pairs: impl Iterator<Item = (u64, u64)>) -> Natural {
    let falling =
        |(places, cards): (u64, u64)| (0..cards).map(move |card| places.saturating_sub(card));
    product(pairs.flat_map(falling))
}
