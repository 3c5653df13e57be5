//! A situation in the form that [`crate::simulate`] plays.

use super::binding::Binding;
use super::lower::Leaf;
use super::seen::Side;
use super::situation::Situation;
use crate::deck::ListId;
use crate::exact::{Logic, Test};
use crate::fault::Result;
use crate::simulate::{Aim, Check, Slots, UsualCard};

impl Situation<'_> {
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
