//! The chances that a deck pays costs on turns. Many spells share a cost, so each is found once.

use super::known::Known;
use crate::answer::counting::counter::Counter;
use crate::answer::counting::estimate;
use crate::cards::{Colors, Cost, Purposes};
use crate::exact::Logic;
use crate::fault::Result;
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::Situation;
use crate::simulate::Check;

pub(crate) struct Payments(Known<Question>);

/// What tells one chance from another.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    deck: Box<[u64]>,
    turn: u64,
    asked: Asked,
}

#[derive(PartialEq, Eq, Hash)]
enum Asked {
    /// The symbols to pay, and what for.
    Cost(Vec<(Colors, u64)>, Purposes),
    Lands(u64),
}

/// The values of the inputs that tell a situation's deck and side from the others.
pub(super) fn deck_of(situation: &Situation<'_>) -> Box<[u64]> {
    situation.scenario.inputs.all_but(&[Key::Card, Key::Turn], &situation.point)
}

fn question(deck: &Situation<'_>, cost: &Cost, turn: u64) -> Question {
    Question { deck: deck_of(deck), turn, asked: Asked::Cost(cost.symbols.clone(), cost.purposes) }
}

/// Estimates many casts from one run of games. That is far quicker than a run for each, as a way to
/// pay one cost mostly pays the next too.
pub(super) fn play_together(
    counter: &mut Counter<'_, '_>,
    deck: &Situation<'_>,
    casts: &[(Cost, u64)],
) -> Result<Vec<Figure>> {
    let Some(sampling) = counter.scenario.sampling() else { return Ok(vec![]) };
    let aims = casts.iter().map(|(cost, turn)| Logic::Leaf(Check::Cast(cost.clone(), *turn)));
    let played = estimate::play(counter.context, deck, sampling, |_| Ok(aims.clone().collect()))?;
    Ok(played.tallies.iter().map(|tally| tally.mean()).collect())
}

/// `deck` is any situation of a mana report that has the deck and the side in question.
impl Payments {
    pub(crate) fn new() -> Self {
        Self(Known::new())
    }

    /// Finds some casts ahead of the questions for them, if they are simulated.
    pub(super) fn prepare(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Situation<'_>,
        casts: &[(Cost, u64)],
    ) -> Result<()> {
        for ((cost, turn), figure) in casts.iter().zip(play_together(counter, deck, casts)?) {
            self.0.or_count(question(deck, cost, *turn), || Ok(figure))?;
        }
        Ok(())
    }

    pub(super) fn of_cost(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Situation<'_>,
        cost: &Cost,
        turn: u64,
    ) -> Result<Figure> {
        self.0.or_count(question(deck, cost, turn), || {
            let paying = deck.paying(cost, turn)?;
            counter.engine().renew_budget();
            Ok(counter.holds(&paying, &paying.binding.goal)?.chance)
        })
    }

    /// The chance of having seen so many lands by a turn.
    pub(super) fn of_lands(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Situation<'_>,
        lands: u64,
        turn: u64,
    ) -> Result<Figure> {
        self.0.or_count(Question { deck: deck_of(deck), turn, asked: Asked::Lands(lands) }, || {
            let paying = deck.paying(&Cost::generic(lands), turn)?;
            counter.engine().renew_budget();
            Ok(counter.holds(&paying, &paying.binding.beside[0])?.chance)
        })
    }
}
