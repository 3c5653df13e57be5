//! Whether one dealt game can pay a cost on a turn, with its lands and its other mana cards.
//!
//! The search has hindsight, as the count has: it tries every order of land drops and of mana
//! cards, each paid for and none used before it is drawn. So it assumes no way of playing.
//!
//! # A worked example
//!
//! The cost is {1}{U}{U} on turn 2. The hand has a Forest, an Island, Sol Ring and a Signet that
//! turns one mana into {U}{B}.
//!
//! 1. Turn 1: play the Forest and tap it for Sol Ring. Its two mana pay for the Signet.
//! 2. Turn 2: play the Island. The mana is now G, U and CC, which has only one blue.
//! 3. Pay one C into the Signet. Now G, U, C, U and B cover the cost, and the search ends.
//!
//! Without the Island the search would not start, as all the cards together make only one blue mana.
//!
//! | Part | Job |
//! |---|---|
//! | [`cards`], [`make`] | A deck's mana cards, and how they are made from the facts |
//! | [`price`] | Mana, and whether some of it covers a cost |
//! | [`board`] | One moment of a game, and the mana that it has |
//! | [`rules`] | The moves that a board allows, and where they lead. They know no shortcut |
//! | [`search`] | Tries every move for one cast |
//! | [`searcher`] | Answers all the casts of a game, within the limits |
//! | [`shortcuts`] | What the search need not try |

mod board;
mod cards;
mod make;
mod price;
#[cfg(test)]
mod reference;
mod rules;
mod search;
mod searcher;
mod shortcuts;
#[cfg(test)]
mod tests;

use crate::cards::Cost;
pub(crate) use cards::{CardIx, ManaCards};
pub(crate) use make::MAX_MANA_CARDS;
use price::Price;
pub(crate) use search::MAX_MOVES;
pub(crate) use searcher::MAX_BOARDS;
pub(super) use searcher::Searcher;
use shortcuts::Bound;

/// What came of asking whether a game can pay a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Paid,
    NotPaid,
    /// It is not known.
    GaveUp(GaveUp),
}

/// The limit at which a search was given up: that on its boards, or [`MAX_MOVES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GaveUp {
    Boards,
    Moves,
}

/// A cost to be paid on a turn.
pub(crate) struct Cast {
    pub(super) turn: u64,
    price: Price,
    bound: Bound,
    /// As much mana of any kind on the same turn, if the cost asks for kinds.
    amount: Option<Box<Self>>,
}

impl Cast {
    pub(super) fn new(cards: &ManaCards, cost: &Cost, turn: u64) -> Self {
        let price = Price::new(&[cost]);
        let has_kinds = !price.colors().is_empty();
        let amount = has_kinds.then(|| Self::new(cards, &cost.of_any_kind(), turn).into());
        Self { turn, bound: Bound::new(cards, &price), price, amount }
    }

    /// Casts are best asked in this order: the cheap ones first, each on time, then later, then early.
    pub(super) fn order(&self) -> impl Ord + use<> {
        let size = self.price.size as u64;
        let colored: usize = self.price.needs[1..].iter().map(|need| need.1).sum();
        (size, self.turn < size, self.turn.abs_diff(size), colored)
    }
}
