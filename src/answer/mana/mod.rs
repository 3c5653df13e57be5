//! The mana report: a review of each deck, and a row for each of its spells.

pub(crate) mod advice;
mod payments;
pub(crate) mod review;
pub(crate) mod sources;
pub(crate) mod spell;
pub(crate) mod swaps;

use std::collections::BTreeMap;

use super::counting::counter::Counter;
use super::counting::rows::Rows;
use super::targets::Compared;
use super::working::Working;
use crate::fault::{Fault, Impossible, Result};
use crate::inputs::Key;
use crate::scenario::{Point, Sweep};
use payments::Payments;
use review::{Review, Reviewer};
use spell::Casting;

pub(crate) struct Mana<'a> {
    pub(crate) rows: Rows<'a, Casting<'a>>,
    /// One for each deck and side.
    pub(crate) reviews: Vec<Review<'a>>,
    /// For comparison, the same for the list before `--with` and `--without` changed it.
    pub(crate) unchanged: Vec<Review<'a>>,
    pub(crate) detail: Detail,
    pub(crate) working: Working<'a>,
}

/// How much a report says. No figure depends on that.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// Whether it has more than the spells' rows: the sources, the causes and the advice.
    pub(crate) is_reviewed: bool,
    pub(crate) is_long: bool,
    /// Whether it has only a row for each deck. Each turn of `--turn` then makes a deck of its own.
    pub(crate) is_summary: bool,
}

/// The summaries of several lists, each from a report of its own.
pub(crate) struct Summary<'a>(pub(crate) Vec<Mana<'a>>);

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>, detail: Detail) -> Result<Mana<'a>> {
    let (scenario, extras) = (counter.scenario, counter.extras);
    let sweep = Sweep::new(&scenario.inputs)?;
    let within_deck = if detail.is_summary { &[Key::Card][..] } else { &[Key::Card, Key::Turn] };
    let deck_of = |point: &Point| scenario.inputs.all_but(within_deck, point);
    // The sweep runs backwards, so each deck's last insert is its first point.
    let mut decks = BTreeMap::new();
    sweep.visit(&mut |point| {
        decks.insert(deck_of(point), point.clone());
        Ok(())
    })?;

    let mut reviewer = Reviewer { counter, payments: Payments::default(), detail };
    let mut reviews: BTreeMap<_, std::result::Result<Review<'a>, Impossible>> = BTreeMap::new();
    for (deck, point) in decks {
        let review = match reviewer.review(&point) {
            Err(Fault::Impossible(why)) => Err(why),
            review => Ok(review?),
        };
        reviews.insert(deck, review);
    }
    if let (1, Some(Err(why))) = (reviews.len(), reviews.values().next()) {
        return Err(why.clone().into());
    }
    let row = |counter: &mut Counter<'a, '_>, point: &Point| {
        let review = reviews[&deck_of(point)].as_ref().map_err(|why| why.clone())?;
        let situation = counter.situation(&point.with_build(review.deck.build.clone()))?;
        let spell = &scenario.spells()?.each[scenario.inputs.value(Key::Card, point) as usize];
        // Each list has points for the cards of the others, but no rows.
        let is_own = |it: &&Casting<'a>| std::ptr::eq(it.spell, spell) && it.turn == situation.turn;
        let casting = review.castings.iter().find(is_own).cloned();
        Ok((situation, casting))
    };
    let rows = Rows::collect_with(reviewer.counter, &sweep, row, |_| ())?.filter_map(|it| it);
    if rows.rows.is_empty() {
        return Err(Fault::NoSpells);
    }

    let mut reviews: Vec<Review<'a>> = reviews.into_values().flatten().collect();
    reviews.sort_by_key(|review| review.deck.number);
    let mut unchanged = vec![];
    for Review { deck, .. } in reviews.iter().filter(|_| extras.comparisons && !detail.is_summary) {
        if let Some(change) = scenario.undoing_changes(deck) {
            unchanged.push(reviewer.without_advice(&scenario.changed(deck, &change))?);
        }
    }
    let working = Working::of_goals(counter, &rows)?;
    Ok(Mana { rows, reviews, unchanged, detail, working })
}

impl Mana<'_> {
    /// The figures that `--target` is about: each spell's, or in a summary each deck's.
    pub(crate) fn figures(&self) -> Vec<Compared<'_>> {
        if self.detail.is_summary {
            let each = self.reviews.iter().filter_map(|it| Some((&it.deck, it.on_time.as_ref()?)));
            return each.map(|(deck, on_time)| Compared::of(deck, on_time)).collect();
        }
        self.rows.rows.iter().map(|row| Compared::of(&row.point, &row.figures.on_time)).collect()
    }
}
