//! All that a player knows at one moment of a game.

use super::cards::{Cards, Stack};
use super::goal::{GoalId, Goals};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) hand: Cards,
    /// The cards whose order is unknown, with the prizes until those are known.
    pub(super) library: Cards,
    /// The known cards above those.
    pub(super) top: Stack,
    /// Below them, until the next shuffle.
    pub(super) bottom: Cards,
    /// It counts the cards that have been played.
    pub(super) goal: GoalId,
    /// The names of once a turn that have been used.
    pub(super) used: u32,
    pub(super) phase: Phase,
    pub(super) turn: u8,
    pub(super) lands: u8,
    pub(super) mana: u8,
    pub(super) has_played_land: bool,
    /// Whether nothing can take a card from the hand any more. The goal then counts the hand too,
    /// and `hand` has only the cards that may still be played.
    pub(super) is_hand_safe: bool,
    pub(super) knows_prizes: bool,
}

impl Position {
    /// The goal once some cards of the hand count for good, as those of a safe hand do already.
    pub(super) fn goal_with(&self, cards: Cards, goals: &mut Goals) -> GoalId {
        if self.is_hand_safe { self.goal } else { goals.with(self.goal, cards) }
    }
}

/// What comes next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    TurnDraw,
    /// Play a card, or end the turn.
    Choice,
    /// A step of an effect, by its number among those of all effects.
    Step(u16),
    ExtraDraw,
}
