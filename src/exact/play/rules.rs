//! What cards do, and the turns in which they are played.

/// Each mark, such as a name of `once`, is one bit of a word.
pub(crate) const MAX_MARKS: usize = u32::BITS as usize;

/// The effects and the turns of a game. Each set of cards is a list of piles, ascending.
pub(crate) struct Rules<'a> {
    pub(crate) effects: &'a [Effect],
    pub(crate) in_play: &'a InPlay,
    pub(crate) turns: u64,
    pub(crate) first_turn_draws: u64,
    pub(crate) later_turn_draws: u64,
    /// How many cards are drawn after the last turn, too late to be played.
    pub(crate) extra: u64,
    /// How many unknown cards are set aside, and can be neither drawn nor found.
    pub(crate) prizes: u64,
    /// The marks that the first turn starts with: see [`Effect::marks`].
    pub(crate) first_turn_marks: u32,
}

/// The cards that come into play by a rule of the game, and not by an effect.
#[derive(Debug, Default)]
pub(crate) struct InPlay {
    /// One card of these piles may be played each turn, and then gives a mana each turn.
    pub(crate) lands: Vec<usize>,
    /// Those of them that give no mana on the turn when they are played.
    pub(crate) tapped: Vec<usize>,
    /// One card of these piles goes from the opening hand into play, as Pokémon's Active does.
    pub(crate) starters: Vec<usize>,
}

/// What playing any of some cards does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    pub(crate) cards: Vec<usize>,
    /// For each kind of symbol in its price, the lands that can pay one, and how many there are to pay.
    pub(crate) mana: Vec<(Vec<usize>, u64)>,
    /// It is played onto one of these cards, which was played on an earlier turn and is then used up.
    pub(crate) onto: Option<Vec<usize>>,
    /// The marks that playing it leaves on the turn, and those that forbid it. A name of `once` is a
    /// mark that an effect both leaves and is barred by.
    pub(crate) marks: u32,
    pub(crate) barred_by: u32,
    pub(crate) steps: Vec<EffectStep<Vec<usize>>>,
}

/// One step of an effect. `C` is the form in which its cards are named.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EffectStep<C> {
    pub(crate) action: Action,
    /// The cards that a `look` or a `search` can take, or a `discard` give up, if the step names any.
    pub(crate) only: Option<C>,
    pub(crate) is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Draw(u64),
    /// The top cards are seen, and leave the game.
    Mill(u64),
    /// Up to `take` of the top cards go to the hand, and the others to the bottom.
    Look {
        cards: u64,
        take: u64,
    },
    /// Any of the top cards go to the bottom, and the others back on top in any order.
    Scry(u64),
    /// The top cards go back in any order.
    Order(u64),
    /// Up to so many cards of the library go to the hand, and it is shuffled.
    Search(u64),
    /// The same, but the cards go into play, with no effect of their own.
    SearchToPlay(u64),
    Discard(u64),
    DiscardHand,
    /// Cards of the hand go on top of the library, in any order.
    Return(u64),
    Shuffle,
    /// The hand is shuffled into the library.
    ShuffleHand,
    /// The hand goes under the library.
    BottomHand,
}

impl Action {
    /// How many cards it shows from the top of the library.
    pub(super) fn cards_seen(self) -> u64 {
        match self {
            Self::Draw(cards)
            | Self::Mill(cards)
            | Self::Look { cards, .. }
            | Self::Scry(cards)
            | Self::Order(cards) => cards,
            _ => 0,
        }
    }

    pub(super) fn shuffles(self) -> bool {
        matches!(self, Self::Search(_) | Self::SearchToPlay(_) | Self::Shuffle | Self::ShuffleHand)
    }
}

impl<C> EffectStep<C> {
    /// Whether it can cost the hand a card.
    pub(crate) fn takes_from_hand(&self) -> bool {
        use Action::{BottomHand, Discard, DiscardHand, Return, ShuffleHand};
        matches!(self.action, Discard(_) | Return(_) | DiscardHand | ShuffleHand | BottomHand)
    }

    /// How many other cards must be in hand to play an effect that starts with this step.
    pub(crate) fn price(&self) -> u64 {
        match self.action {
            Action::Discard(cards) | Action::Return(cards) if !self.is_optional => cards,
            _ => 0,
        }
    }

    /// The same step, with its cards named in another form.
    pub(crate) fn with<D>(&self, only: Option<D>) -> EffectStep<D> {
        EffectStep { action: self.action, only, is_optional: self.is_optional }
    }
}
