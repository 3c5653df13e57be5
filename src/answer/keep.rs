//! A known hand: what it is worth if kept, beside what a mulligan is worth.

use std::sync::Arc;

use super::chance::Chance;
use super::counter::{Counter, SideOutcome};
use super::rows::Rows;
use super::targets::Figure;
use super::working::{self, Working};
use super::{Context, Extras};
use crate::exact::Start;
use crate::fault::Result;
use crate::scenario::{Scenario, Situation, Sweep};

pub(crate) struct Verdicts<'a> {
    /// Keeping, then the mulligan if there is one left, for each point of the other inputs.
    pub(crate) rows: Rows<'a, Verdict>,
    pub(crate) working: Working<'a>,
}

pub(crate) struct Verdict {
    pub(crate) chance: Chance,
    pub(crate) is_keep: bool,
    /// A tie goes to keeping.
    pub(crate) is_better: bool,
    /// With the other choice.
    pub(crate) is_tied: bool,
    /// For each side, the cards to bottom or to swap.
    pub(crate) put_back: Vec<Vec<(Arc<str>, u64)>>,
}

pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    context: &mut Context,
    extras: Extras,
) -> Result<Verdicts<'a>> {
    let counter = &mut Counter::new(scenario, context, extras);
    let mut rows = Rows::collect(counter, &Sweep::new(&scenario.inputs)?, |counter, situation| {
        let outcome = counter.goal(situation)?;
        let put_back = outcome.sides.iter().map(|side| put_back(situation, side)).collect();
        let is_keep = matches!(situation.start(), Start::Keep { .. });
        let chance = Chance::with_comparison(counter, situation, outcome)?;
        Ok(Verdict { chance, is_keep, is_better: true, is_tied: false, put_back })
    })?;
    for pair in rows.rows.chunk_by_mut(|a, b| a.point.number / 2 == b.point.number / 2) {
        if let [keep, mulligan] = pair {
            let (keep, mulligan) = (&mut keep.figures, &mut mulligan.figures);
            let order = keep.chance.value.cmp(&mulligan.chance.value);
            (keep.is_better, mulligan.is_better) = (order.is_ge(), order.is_lt());
            (keep.is_tied, mulligan.is_tied) = (order.is_eq(), order.is_eq());
        }
    }
    let working = Working::of(counter, &rows, |counter, situation, _| {
        working::of_goal(counter, situation, &[])
    })?;
    Ok(Verdicts { rows, working })
}

impl Verdicts<'_> {
    /// Of the better choices.
    pub(crate) fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        let better = self.rows.rows.iter().filter(|row| row.figures.is_better);
        better.map(|row| row.figures.chance.figure(&row.point))
    }
}

/// Of cards that the question cannot tell apart, those without a name go first, then the last.
fn put_back(situation: &Situation<'_>, side: &SideOutcome) -> Vec<(Arc<str>, u64)> {
    let scenario = situation.scenario;
    let is_of_this_hand =
        scenario.mulligans_by_swap() || matches!(situation.start(), Start::Keep { .. });
    let Some(played) = side.played.as_ref().filter(|_| is_of_this_hand) else { return vec![] };
    let mut parts: Vec<_> = scenario.holding.iter().zip(&situation.binding.held).collect();
    parts.sort_by_key(|(held, _)| held.target.is_none());
    let (mut left, mut cards) = (played.put_back.clone(), vec![]);
    for (held, &pile) in parts.into_iter().rev() {
        let count = held.count.min(left[pile]);
        left[pile] -= count;
        cards.extend((count > 0).then(|| (held.label.clone(), count)));
    }
    cards.reverse();
    cards
}
