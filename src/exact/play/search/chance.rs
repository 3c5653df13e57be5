//! The mean of a value over all that chance can reveal.

use std::rc::Rc;

use super::Search;
use crate::exact::binomial::{binomial_bits, choose};
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};
use crate::exact::play::cards::{Cards, KindSet};
use crate::exact::play::goal::Pursuit;
use crate::exact::play::position::Position;
use crate::exact::play::value::{Sum, Value};

/// The largest count of the ways to reveal cards in one step.
const MAX_DRAW_BITS: u64 = 1024;

/// Every set of cards that chance can reveal, each with its ways, and the sum of those.
pub(super) struct Outcomes {
    each: Vec<(Cards, Natural)>,
    ways: Natural,
}

impl Search {
    /// Lists first how many cards of the `essential` kinds are revealed. That often settles it: the
    /// player needs no other card of the library to get all that is left to get. Only if it does not
    /// are the other cards listed.
    pub(super) fn mean_in_two_stages(
        &mut self,
        now: Pursuit,
        cards: u64,
        essential: KindSet,
        budget: &mut Budget,
    ) -> Result<Value, TooBig> {
        let (game, at) = (self.game.clone(), now.at);
        let library = game.kinds.blanked(at.library, essential);
        let blanked = Pursuit { at: Position { library, ..at }, ..now };
        let within_reach = now.uncounted_hand() + blanked.at.whole_library(&game.kinds);
        let are_prizes = game.step_at(&at).is_some_and(|step| step.action.shuffles());
        self.mean(library, cards, budget, |search, first, budget| {
            let lost = if are_prizes { first } else { 0 };
            let most = search.values.whole(search.goals.worth_with(now.goal, within_reach - lost));
            let least = search.best_move(blanked, first, budget)?;
            if !search.values.is_more(most, least) {
                return Ok(least);
            }
            let others = game.kinds.blank().count(first);
            search.mean(at.library & !essential, others, budget, |search, second, budget| {
                search.best_move(now, (first & essential) + second, budget)
            })
        })
    }

    /// The mean over every way to reveal so many cards of a library.
    pub(super) fn mean(
        &mut self,
        library: Cards,
        cards: u64,
        budget: &mut Budget,
        mut value_with: impl FnMut(&mut Self, Cards, &mut Budget) -> Result<Value, TooBig>,
    ) -> Result<Value, TooBig> {
        if cards == 0 {
            return value_with(self, 0, budget);
        }
        let (outcomes, mut sum) = (self.outcomes(library, cards)?, Sum::default());
        for (revealed, ways) in &outcomes.each {
            let value = value_with(self, *revealed, budget)?;
            self.values.add(&mut sum, ways, value);
        }
        Ok(self.values.divide(sum, &outcomes.ways))
    }

    fn outcomes(&mut self, library: Cards, cards: u64) -> Result<Rc<Outcomes>, TooBig> {
        if let Some(known) = self.outcomes.get(&(library, cards)) {
            return Ok(known.clone());
        }
        let kinds = &self.game.kinds;
        let size = kinds.size(library);
        if binomial_bits(size, cards) > MAX_DRAW_BITS {
            return Err(TooBig::Plays);
        }
        let parts = kinds.parts(library, cards)?.into_iter();
        let each = parts.map(|part| (part, kinds.ways_to_draw(part, library))).collect();
        let outcomes = Rc::new(Outcomes { each, ways: choose(size, cards) });
        let digits = outcomes.each.len() * outcomes.ways.bits() as usize / 8;
        self.outcome_bytes += size_of::<Outcomes>() + size_of_val(&outcomes.each[..]) + digits;
        self.outcomes.insert((library, cards), outcomes.clone());
        Ok(outcomes)
    }
}
