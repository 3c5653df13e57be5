//! A situation in the form that [`crate::simulate`] plays.

use super::binding::Binding;
use super::lower::Leaf;
use super::situation::Situation;
use crate::deck::ListId;
use crate::exact::{Logic, London, Mulligans, Redraw, Test};
use crate::fault::Result;
use crate::scenario::seen::Side;
use crate::simulate::{Aim, Check, Slots, UsualCard};

/// A game that still has no Basic after so many hands is left out, like one that fails a `--given`.
const MOST_REDRAWS: u64 = 100;

impl Situation<'_> {
    /// How the hand of a played game is come by. A redraw is a free mulligan, so that it wastes no game.
    pub(crate) fn played_mulligans(&self, side: Side) -> Result<Mulligans> {
        let mut policy = Mulligans::none(&self.shuffle, side.hand);
        if let Some(redraw) = self.binding.redraw.as_ref().filter(|_| !self.is_as_dealt) {
            policy.redraw = Redraw::London(London { free: MOST_REDRAWS, ..London::default() });
            (policy.most, policy.keeps) =
                (MOST_REDRAWS, vec![self.event(&redraw.has_basic, side)?]);
        }
        Ok(self.mulligans_on(side)?.unwrap_or(policy))
    }

    /// Like [`Self::event`], for a game that is played out.
    pub(crate) fn aim(&self, logic: &Logic<Leaf>, side: Side) -> Result<Aim> {
        Ok(self.event(logic, side)?.map(|placed| match &placed.test {
            Test::Cast { cast, turn } => Check::Cast(self.binding.cost_of(cast), *turn),
            _ => Check::Cards(placed.clone()),
        }))
    }

    /// The deck without the cards of `held`, laid out like the first list as it was written.
    pub(crate) fn slots(&self, held: &[u64]) -> Slots {
        let (deck, Binding { piles, .. }) = (&self.scenario.deck, &*self.binding);
        let cards = (0..=piles.len())
            .map(|pile| self.shuffle.cards_of(pile) - held.get(pile).unwrap_or(&0));
        let mut pile_of = rustc_hash::FxHashMap::default();
        for (pile, own) in piles.iter().enumerate() {
            pile_of.extend(own.cards.iter().map(|&card| (card, pile)));
        }
        let usual = deck.pool.library_cards().map(|card| UsualCard {
            name: deck.pool.label(card),
            pile: pile_of.get(&card).copied().unwrap_or(piles.len()),
            usual_copies: deck.pool.library(ListId(0)).count(card),
            copies: if deck.is_listed() {
                deck.count(&[card], &self.scenario.inputs, &self.point)
            } else {
                0
            },
        });
        Slots::new(cards.collect(), &usual.collect::<Vec<_>>())
    }
}
