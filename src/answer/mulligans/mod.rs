//! What was done in a situation's mulligans: how often each hand is played, and which are kept.

pub(crate) mod advice;

use super::counting::counter::SideOutcome;
use crate::deck::Named;
use crate::exact::{Fraction, Holding};
use crate::scenario::Situation;
use advice::{Advice, Adviser};

/// On one side. The chances are among all games, whatever is given.
pub(crate) struct Play {
    pub(crate) second: bool,
    /// By the number of mulligans taken.
    pub(crate) attempts: Vec<Attempt>,
    pub(crate) held_in_swap: Option<HeldInSwap>,
}

pub(crate) struct Attempt {
    /// The cards that are left in hand.
    pub(crate) cards: u64,
    /// That this is the hand that is played.
    pub(crate) chance: Fraction,
    /// Which hands best play keeps.
    pub(crate) advice: Option<Advice>,
}

pub(crate) struct HeldInSwap {
    /// The most cards held of each pile. The rest of the deck has no names.
    pub(crate) most: Vec<(u64, Vec<Named>)>,
    /// Whether every hand holds as many of those as it has.
    pub(crate) always: bool,
}

pub(super) fn describe(situation: &Situation<'_>, sides: &[SideOutcome]) -> Vec<Play> {
    let is_swap = situation.scenario.mulligans_by_swap();
    let mut plays = vec![];
    for (side, outcome) in situation.sides.iter().zip(sides) {
        let Some(played) = &outcome.played else { continue };
        let adviser = played.choices.as_ref().map(|choices| Adviser::new(situation, choices));
        let attempts = (0u64..).zip(&played.attempts).map(|(taken, chance)| {
            let cost = if is_swap { 0 } else { taken.saturating_sub(situation.free_mulligans()) };
            let advice = adviser.as_ref().map(|adviser| adviser.on_attempt(taken as usize));
            Attempt { cards: side.hand - cost, chance: chance.clone(), advice }
        });
        let held_in_swap = played.holding.as_ref().map(|holding| held_in_swap(situation, holding));
        plays.push(Play { second: side.second, attempts: attempts.collect(), held_in_swap });
    }
    plays
}

fn held_in_swap(situation: &Situation<'_>, holding: &Holding) -> HeldInSwap {
    let piles = situation.binding.piles.len();
    let held = holding.most.iter().enumerate().filter(|&(_, &most)| most > 0);
    let most = held.map(|(pile, &most)| match pile < piles {
        true => (most, situation.names_of(pile)),
        false => (most, vec![]),
    });
    HeldInSwap { most: most.collect(), always: holding.always }
}
