//! What cards do, and the turns in which they are played.

pub(crate) const MAX_ONCE_NAMES: usize = u32::BITS as usize;

/// Sets of cards are piles, ascending.
pub(crate) struct Rules<'a> {
    pub(crate) effects: &'a [Effect],
    /// One of these may be played each turn, and then gives a mana each turn.
    pub(crate) lands: &'a [usize],
    pub(crate) turns: u64,
    pub(crate) first_turn_draws: u64,
    pub(crate) later_turn_draws: u64,
    /// Drawn after the last turn.
    pub(crate) extra: u64,
    pub(crate) prizes: u64,
}

pub(crate) struct Effect {
    pub(crate) cards: Vec<usize>,
    pub(crate) mana: u64,
    /// A bit for each name that it shares its once a turn with.
    pub(crate) once: u32,
    pub(crate) steps: Vec<Step<Vec<usize>>>,
}

/// `C` is a set of cards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step<C> {
    pub(crate) action: Action,
    /// The cards that it can take, unless it takes any or none.
    pub(crate) only: Option<C>,
    pub(crate) is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Draw(u64),
    Mill(u64),
    Look { cards: u64, take: u64 },
    Scry(u64),
    Order(u64),
    Search(u64),
    Discard(u64),
    DiscardHand,
    Return(u64),
    Shuffle,
    ShuffleHand,
}

impl Action {
    pub(super) fn shuffles(self) -> bool {
        matches!(self, Self::Search(_) | Self::Shuffle | Self::ShuffleHand)
    }
}

impl<C> Step<C> {
    /// As an effect's first step: the other cards that must be in hand to play it.
    pub(crate) fn price(&self) -> u64 {
        match self.action {
            Action::Discard(cards) | Action::Return(cards) if !self.is_optional => cards,
            _ => 0,
        }
    }

    /// The same step for another form of its cards.
    pub(crate) fn with<D>(&self, only: Option<D>) -> Step<D> {
        Step { action: self.action, only, is_optional: self.is_optional }
    }
}
