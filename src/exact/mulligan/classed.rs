//! The worth of a hand that is known only by its [`super::classes`].
//!
//! A *mix* is how many cards of each class lie in each segment, such as 3 lands in the hand and 1
//! among the draws. One pass of the engine gives the chance of an event for any mix. A hand's worth
//! is the sum over the mixes that its draws can lead to, each by its ways times that chance.

use rustc_hash::FxHashMap;

use super::hands::{Hand, Hands};
use super::worth::{Summands, Worth, denominator_and_scales};
use crate::exact::binomial::{binomial_bits, choose, ways_to_deal};
use crate::exact::cost;
use crate::exact::engine::ByClass;
use crate::exact::limits::{Budget, TooBig, check_bits};
use crate::exact::natural::{Natural, Size};

/// One event of an aim.
struct Summand {
    /// The result of the engine's pass. The classes that it has are called *counted* here.
    count: ByClass,
    /// How many places of each segment come after the hand.
    draws: Vec<u64>,
    /// The denominator of the chances of all mixes. The ways to deal any one mix divide it.
    out_of: Natural,
    /// The factor by which its wins count towards the aim's worth.
    scale: Natural,
    /// The chance of the event for each mix that has been asked for, over `out_of`.
    chances: FxHashMap<Vec<u64>, Natural>,
}

/// The [`Worth`] of hands of classes.
pub(super) struct ClassWorth<'a> {
    hands: &'a Hands,
    aims: Vec<Vec<Summand>>,
    denominators: Vec<Natural>,
    /// The worths found so far, by the aim, the hand dealt and the hand kept.
    known: FxHashMap<(usize, Hand, Hand), Natural>,
}

impl<'a> ClassWorth<'a> {
    /// `counts` has an entry for each event of each aim, in order.
    pub(super) fn new(
        hands: &'a Hands,
        aims: &[Summands],
        counts: Vec<ByClass>,
        budget: &mut Budget,
    ) -> Result<Self, TooBig> {
        let mut classed =
            Self { hands, aims: vec![], denominators: vec![], known: FxHashMap::default() };
        let mut counts = counts.into_iter();
        for events in aims {
            let summands =
                counts.by_ref().take(events.len()).map(|count| Summand::new(hands, count, budget));
            let mut summands = summands.collect::<Result<Vec<_>, _>>()?;
            let denominators = summands.iter().map(|summand| {
                &summand.out_of * &ways_to_deal(hands.library, summand.draws.iter().copied())
            });
            let (denominator, scales) =
                denominator_and_scales(events, &denominators.collect::<Vec<_>>());
            summands.iter_mut().zip(scales).for_each(|(summand, scale)| summand.scale = scale);
            classed.aims.push(summands);
            classed.denominators.push(denominator);
        }
        Ok(classed)
    }
}

impl Worth for ClassWorth<'_> {
    fn denominators(&self) -> &[Natural] {
        &self.denominators
    }

    fn of(
        &mut self,
        aim: usize,
        dealt: Hand,
        kept: Hand,
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        if let Some(worth) = self.known.get(&(aim, dealt, kept)) {
            return Ok(worth.clone());
        }
        let mut worth = Natural::ZERO;
        for summand in &mut self.aims[aim] {
            let wins = summand.wins(self.hands, dealt, kept, budget)?;
            worth += &wins * &summand.scale;
        }
        self.known.insert((aim, dealt, kept), worth.clone());
        Ok(worth)
    }

    fn bytes(&self) -> usize {
        cost::table_bytes(&self.known, self.denominators[0].bits())
    }
}

/// The draws after one hand, while [`Summand::draw`] tries each way for them to fall.
struct Draws {
    /// The cards of each counted class in each segment.
    mix: Vec<u64>,
    /// The places of each segment that are still empty.
    free: Vec<u64>,
    /// The cards of each counted class, then of all others, that are still in the library.
    left: Vec<u64>,
    wins: Natural,
}

impl Summand {
    fn new(hands: &Hands, count: ByClass, budget: &mut Budget) -> Result<Self, TooBig> {
        let mut draws = count.lengths.clone();
        if let Some(segment) = count.hand_segment {
            draws[segment] -= hands.size;
        }
        let places: u64 = count.lengths.iter().sum();
        let mut out_of = Natural::ONE;
        for cards in count.classes.iter().map(|&(class, _)| hands.piles[class].cards) {
            for taken in 0..places.min(cards) {
                budget.spend(cost::product(out_of.bits(), 64))?;
                out_of *= cards - taken;
            }
        }
        check_bits(draws.iter().map(|&draws| binomial_bits(hands.library, draws)).sum())?;
        Ok(Self { count, draws, out_of, scale: Natural::ONE, chances: FxHashMap::default() })
    }

    /// The chance of the event with this hand, over `out_of` times the ways to deal the draws.
    fn wins(
        &mut self,
        hands: &Hands,
        dealt: Hand,
        kept: Hand,
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        let (mut mix, mut left) = (vec![], vec![]);
        for pile in self.count.classes.iter().map(|&(class, _)| &hands.piles[class]) {
            let in_hand = |segment| {
                if Some(segment) == self.count.hand_segment { pile.count(kept) } else { 0 }
            };
            mix.extend((0..self.draws.len()).map(in_hand));
            left.push(pile.cards - pile.count(dealt));
        }
        left.push(hands.library - left.iter().sum::<u64>());
        let mut drawn = Draws { mix, free: self.draws.clone(), left, wins: Natural::ZERO };
        self.draw(hands, &mut drawn, 0, &Natural::ONE, budget)?;
        Ok(drawn.wins)
    }

    /// Tries every number of draws for each entry of the mix from index `field` on, and adds up the
    /// wins. `ways` counts the draws for the entries before it.
    fn draw(
        &mut self,
        hands: &Hands,
        drawn: &mut Draws,
        field: usize,
        ways: &Natural,
        budget: &mut Budget,
    ) -> Result<(), TooBig> {
        if field == drawn.mix.len() {
            let others = drawn.left[drawn.left.len() - 1];
            let ways = ways * &ways_to_deal(others, drawn.free.iter().copied());
            budget.spend(cost::ALLOCATION + cost::product(ways.bits(), self.out_of.bits()))?;
            if !ways.is_zero() {
                drawn.wins += ways * self.chance(hands, &drawn.mix, budget)?;
            }
            return Ok(());
        }
        let (class, segment) = (field / self.draws.len(), field % self.draws.len());
        let (mix, free, left) = (drawn.mix[field], drawn.free[segment], drawn.left[class]);
        for cards in (0..=free.min(left)).rev() {
            drawn.mix[field] = mix + cards;
            (drawn.free[segment], drawn.left[class]) = (free - cards, left - cards);
            let ways = ways * &choose(left, cards);
            self.draw(hands, drawn, field + 1, &ways, budget)?;
        }
        Ok(())
    }

    /// The chance of the event, given a mix.
    fn chance(
        &mut self,
        hands: &Hands,
        mix: &[u64],
        budget: &mut Budget,
    ) -> Result<&Natural, TooBig> {
        if !self.chances.contains_key(mix) {
            let segments = self.draws.len().max(1);
            let classes = || self.count.classes.iter().zip(mix.chunks(segments));
            let mut wins = Natural::ZERO;
            let bits = self.out_of.bits();
            let work = self.count.wins.len() as u64 * (cost::STEP + cost::number(bits));
            let key_bits = 64 * mix.len() as u64;
            budget.spend_holding(work, cost::table_bytes(&self.chances, key_bits + bits))?;
            for (used, ways) in &self.count.wins {
                if used.iter().zip(mix).all(|(used, all)| used <= all) {
                    let mut ways = ways.clone();
                    for ((&(class, counted), mix), used) in classes().zip(used.chunks(segments)) {
                        let rest = mix.iter().zip(used).map(|(all, used)| all - used);
                        ways *= ways_to_deal(hands.piles[class].cards - counted, rest);
                    }
                    wins += &ways;
                }
            }
            let mut deals = Natural::ONE;
            for (&(class, _), mix) in classes() {
                deals *= ways_to_deal(hands.piles[class].cards, mix.iter().copied());
            }
            self.chances.insert(mix.to_vec(), wins * (&self.out_of / deals));
        }
        Ok(&self.chances[mix])
    }
}
