//! The rows of the mana report: for each spell, whether the deck pays for it on its turn.

pub(crate) mod flaws;
pub(super) mod known;
pub(super) mod payments;
pub(crate) mod review;
pub(crate) mod sources;
pub(crate) mod spell;
pub(crate) mod swaps;

use std::collections::BTreeMap;

use super::counting::counter::Counter;
use super::counting::rows::Rows;
use super::targets::Compared;
use super::working::{self, Working};
use super::{Context, Extras};
use crate::cards::Cost;
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::scenario::{Scenario, Situation, Sweep};
use payments::{Payments, deck_of};
use review::{Review, Reviewer};
use spell::{Casting, Detail};

pub(crate) struct Mana<'a> {
    pub(crate) rows: Rows<'a, Casting<'a>>,
    /// One for each deck and side. Only people get them.
    pub(crate) reviews: Vec<Review<'a>>,
    /// Whether the later half of the reviews are of the list before its changes.
    pub(crate) ends_with_base: bool,
    pub(crate) detail: Detail,
    pub(crate) working: Working<'a>,
}

/// `counted` is the same question without simulation, which gives people the figures for lands alone.
pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    counted: &'a Scenario,
    context: &mut Context,
    extras: Extras,
    detail: Detail,
) -> Result<Mana<'a>> {
    let counter = &mut Counter::new(scenario, context, extras);
    let (sweep, payments) = (Sweep::new(&scenario.inputs)?, Payments::new());
    if scenario.sampling().is_some() {
        for (deck, casts) in casts_by_deck(counter, &sweep, detail)? {
            payments.prepare(counter, &deck, &casts)?;
        }
    }
    let rows = Rows::collect(counter, &sweep, |counter, situation| {
        // Each list has rows for the cards of the others.
        let is_wanted = situation.copies() > 0 || detail.has_picks;
        is_wanted.then(|| Casting::of(counter, situation, &payments)).transpose()
    })?
    .flatten();
    if rows.rows.is_empty() {
        return Err(Fault::NoSpells);
    }
    let mut reviews = vec![];
    if extras.comparisons {
        let mut reviewer = Reviewer::new(counter, &payments, counted, detail);
        for own in rows_by_deck(&rows) {
            reviews
                .push(reviewer.review(&own.iter().map(|&at| &rows.rows[at]).collect::<Vec<_>>())?);
        }
    }
    let working = Working::of(counter, &rows, |counter, situation, _| {
        working::of_goal(counter, situation, &[])
    })?;
    Ok(Mana { rows, reviews, ends_with_base: false, detail, working })
}

impl<'a> Mana<'a> {
    /// Puts the list as it stands after this changed one, to be compared with it.
    pub(crate) fn compare_with(&mut self, mut unchanged: Self) {
        for (reviews, name) in
            [(&mut unchanged.reviews, "as listed"), (&mut self.reviews, "changed")]
        {
            reviews
                .iter_mut()
                .for_each(|review| review.name.insert(0, (String::new(), name.into())));
        }
        self.reviews.append(&mut unchanged.reviews);
        self.ends_with_base = true;
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        self.rows.rows.iter().map(|row| Compared::of(&row.point, &row.figures.on_time))
    }
}

type DeckCasts<'a> = (Situation<'a>, Vec<(Cost, u64)>);

/// Each deck and side, with every cost and turn that its report can show. They are played together
/// even if no review is wanted, as the way to pay one cost can settle a game for another.
fn casts_by_deck<'a>(
    counter: &mut Counter<'a, '_>,
    sweep: &Sweep<'a>,
    detail: Detail,
) -> Result<Vec<DeckCasts<'a>>> {
    let mut decks: BTreeMap<_, DeckCasts<'a>> = BTreeMap::new();
    sweep.visit(&mut |point| {
        // The rows report what is wrong with a point.
        let Ok(situation) = counter.situation(point) else { return Ok(()) };
        let is_wanted = situation.copies() > 0 || detail.has_picks;
        let Some(spell) = situation.goal.spell.as_ref().filter(|_| is_wanted) else {
            return Ok(());
        };
        let (_, casts) = decks.entry(deck_of(&situation)).or_insert((situation.clone(), vec![]));
        casts.extend(
            [spell.cost.clone(), spell.cost.of_any_kind()].map(|cost| (cost, situation.turn)),
        );
        casts.extend(review::commanders_casts(&situation, spell));
        Ok(())
    })?;
    for (deck, casts) in decks.values_mut() {
        casts.extend(review::mana_casts(deck, detail));
    }
    Ok(decks.into_values().collect())
}

/// The positions of the rows that differ only in their card and turn, in the order of the sweep.
fn rows_by_deck<T>(rows: &Rows<'_, T>) -> Vec<Vec<usize>> {
    let mut decks: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, row) in rows.rows.iter().enumerate() {
        let deck = rows.scenario().inputs.all_but(&[Key::Card, Key::Turn], &row.point);
        decks.entry(deck).or_default().push(at);
    }
    let mut decks: Vec<_> = decks.into_values().collect();
    decks.sort_unstable();
    decks
}
