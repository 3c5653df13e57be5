//! Mulligans, played exactly.
//!
//! Every distinct opening hand is listed. What a kept hand is worth is a count by the engine,
//! started with those cards in hand, on the deck without the cards dealt.

mod hands;
mod london;
mod scorer;
mod swap;

use super::engine::{Engine, Shuffle};
use super::event::Event;
use super::fraction::Fraction;
use super::limits::TooBig;
use hands::Hands;
use scorer::Scorer;

pub(crate) struct Policy {
    pub(crate) hand: u64,
    pub(crate) rule: Rule,
    /// The most mulligans taken. It never costs more cards than the hand has.
    pub(crate) most: u64,
    /// One per attempt, the last repeating, each on the hand alone. With none, play is best.
    pub(crate) keeps: Vec<Event>,
}

pub(crate) enum Rule {
    London { free: u64, bottom_over: Vec<BottomOver> },
    Swap,
}

/// Cards of these piles go to the bottom first, while more than `held` are in hand.
pub(crate) struct BottomOver {
    pub(crate) piles: Vec<usize>,
    pub(crate) held: u64,
}

pub(crate) struct Played {
    /// For each aim, the sum of its events' chances.
    pub(crate) aims: Vec<Fraction>,
    /// By the number of mulligans taken.
    pub(crate) attempts: Vec<Attempt>,
    /// What is held back when cards are swapped.
    pub(crate) holding: Option<Holding>,
}

pub(crate) struct Attempt {
    /// The chance that this is the hand that is played.
    pub(crate) chance: Fraction,
    /// Only if advice was asked for, and not for the last attempt.
    pub(crate) decisions: Vec<Decision>,
}

pub(crate) struct Decision {
    /// The cards of each pile, then of the rest.
    pub(crate) hand: Vec<u64>,
    pub(crate) keep: bool,
    /// Whether the first aim is sure to be met by this hand as dealt.
    pub(crate) certain: bool,
}

pub(crate) struct Holding {
    /// The most cards held of each pile, then of the rest.
    pub(crate) most: Vec<u64>,
    /// Whether every hand holds as many of those as it has.
    pub(crate) always: bool,
}

impl Engine {
    /// Plays out a policy. Open choices maximise the first aim, then the second, and so on.
    /// No event may cut the hand.
    pub(crate) fn play(
        &mut self,
        shuffle: &Shuffle,
        policy: &Policy,
        aims: &[Vec<Event>],
        advise: bool,
    ) -> Result<Played, TooBig> {
        let hands = Hands::deal(shuffle, policy.hand, &mut self.resources)?;
        let mut scorer = Scorer::new(self, shuffle, &hands, aims, &policy.keeps)?;
        let played = match &policy.rule {
            Rule::London { free, bottom_over } => {
                london::play(&hands, &mut scorer, policy.most, *free, bottom_over, advise)
            }
            Rule::Swap => swap::play(&hands, &mut scorer, advise),
        };
        played.map_err(|limit| if limit == TooBig::States { TooBig::Hands } else { limit })
    }
}
