//! Lists as they were read: each card and tag, with its odds if there is a hand.

use super::Extras;
use super::chance::{Chance, compare_lists};
use super::counting::counter::Counter;
use super::counting::rows::Rows;
use super::targets::Compared;
use super::working::Working;
use crate::condition::{Relation, Window};
use crate::exact::Hypergeometric;
use crate::fault::Result;
use crate::figure::Figure;
use crate::scenario::{Situation, Sweep};

pub(crate) struct Overview<'a> {
    pub(crate) rows: Rows<'a, Option<Chance>>,
    /// Where the game has prizes: each row's chance that any of its cards is one.
    pub(crate) prized: Vec<Figure>,
    /// Where there is a redraw: each row's chance that a hand of its deck is dealt again.
    pub(crate) redraws: Vec<Figure>,
    /// Whether people are to see the cards of which several lists have the same number, too.
    pub(crate) is_long: bool,
    pub(crate) working: Working<'a>,
}

/// The figures for comparison are part of this answer, so it always has them.
pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>, is_long: bool) -> Result<Overview<'a>> {
    let scenario = counter.scenario;
    let has_hand = scenario.draws_cards();
    counter.extras = Extras { comparisons: true, working: counter.extras.working && has_hand };
    let mut rows = Rows::collect(counter, &Sweep::new(&scenario.inputs)?, |counter, situation| {
        has_hand.then(|| Chance::of(counter, situation)).transpose()
    })?;
    compare_lists(counter, &mut rows, Option::as_mut);
    let working = Working::of_goals(counter, &rows)?;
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
    Ok(Overview { rows, prized, redraws, is_long, working })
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
