//! All that a player knows at one moment of a game.

use super::cards::{Cards, Kinds, Stack};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) hand: Cards,
    /// The cards whose order is unknown. The prizes are among them until the player knows those.
    pub(crate) library: Cards,
    /// The cards that are known to lie on top of the library.
    pub(crate) top: Stack,
    /// The cards that lie under the library, and are out of reach until the next shuffle.
    pub(crate) bottom: Cards,
    /// The cards in play, as [`super::field`] packs them.
    pub(super) ready: Cards,
    pub(super) resting: Cards,
    /// The marks that this turn's plays have left, such as the names of `once`.
    pub(super) marks: u32,
    pub(crate) phase: Phase,
    pub(super) turn: u8,
    pub(super) has_played_land: bool,
    pub(crate) knows_prizes: bool,
}

impl Position {
    /// The library with its top and its bottom.
    pub(super) fn whole_library(&self, kinds: &Kinds) -> Cards {
        self.library + self.bottom + kinds.cards_in(self.top)
    }
}

/// What comes next in a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Before the first turn, the player puts a card of the opening hand into play.
    Setup,
    TurnDraw,
    /// The player plays a card, or ends the turn.
    Main,
    /// The player decides whether to take an optional step. A step is known by its number among
    /// the steps of all effects.
    May(u16),
    Step(u16),
    /// The last turn is over, and the cards of `--extra` are drawn.
    ExtraDraw,
    /// The prizes are turned up, for a goal that counts the cards of the library.
    Stocktaking,
    Over,
}

/// One thing that the player can do in a position.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) after: Position,
    /// The cards that it plays. A card that was played counts for a goal, while one that was discarded
    /// does not.
    pub(super) played: Cards,
}

impl From<Position> for Move {
    fn from(after: Position) -> Self {
        Self { after, played: 0 }
    }
}
