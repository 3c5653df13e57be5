//! Lists as they were read: each card and tag, with its odds if there is a hand.

use super::chance::{Chance, compare_lists};
use super::counting::counter::Counter;
use super::counting::rows::Rows;
use super::targets::Compared;
use super::working::{self, Working};
use super::{Context, Extras};
use crate::condition::{Relation, Window};
use crate::exact::Hypergeometric;
use crate::fault::Result;
use crate::figure::Figure;
use crate::scenario::{Scenario, Situation, Sweep};

pub(crate) struct Overview<'a> {
    pub(crate) rows: Rows<'a, Option<Chance>>,
    /// Where the game has prizes: each row's chance that any of its cards is one.
    pub(crate) prized: Vec<Figure>,
    /// Where there is a redraw: each row's chance that a hand of its deck is dealt again.
    pub(crate) redraws: Vec<Figure>,
    pub(crate) working: Working<'a>,
}

/// The figures for comparison are part of this answer, so it always has them.
pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    context: &mut Context,
    has_working: bool,
) -> Result<Overview<'a>> {
    let has_hand = scenario.draws_cards();
    let extras = Extras { comparisons: true, working: has_working && has_hand };
    let counter = &mut Counter::new(scenario, context, extras);
    let mut rows = Rows::collect(counter, &Sweep::new(&scenario.inputs)?, |counter, situation| {
        has_hand.then(|| Chance::of(counter, situation)).transpose()
    })?;
    compare_lists(counter, &mut rows, Option::as_mut);
    let working = Working::of(counter, &rows, |counter, situation, _| {
        working::of_goal(counter, situation, &[])
    })?;
    let (mut prized, mut redraws) = (vec![], vec![]);
    for row in rows.rows.iter().filter(|_| has_hand) {
        let mut situation = counter.situation(&row.point)?.only_drawing();
        // The row's own goal may be about the deal, but its prizes are set after any redraw.
        situation.is_as_dealt &= situation.basics().is_empty();
        if rows.first.room.prizes > 0 {
            prized.extend(chance_of_prize(counter, &situation)?);
        }
        if scenario.redraw.is_some() {
            redraws.push(chance_of_redraw(&situation)?);
        }
    }
    Ok(Overview { rows, prized, redraws, working })
}

fn chance_of_prize(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<Option<Figure>> {
    let Some(hits) = &situation.binding.hits else { return Ok(None) };
    let any = hits.within(Window::Prizes).compare(Relation::AtLeast, 1);
    Ok(Some(counter.holds(situation, &any)?.chance))
}

fn chance_of_redraw(situation: &Situation<'_>) -> Result<Figure> {
    let (deck, copies) = (situation.shuffle.deck, situation.cards_in(&situation.basics()));
    let basics = Hypergeometric { deck, copies, seen: situation.sides[0].hand };
    Ok(Figure::Exact(basics.chance(0..=0)?))
}

impl Overview<'_> {
    pub(crate) fn has_hand(&self) -> bool {
        self.rows.rows[0].figures.is_some()
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        self.rows.rows.iter().filter_map(|row| Some(row.figures.as_ref()?.compared(&row.point)))
    }
}
