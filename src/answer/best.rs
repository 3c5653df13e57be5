//! The rows of a sweep, the highest chance first.

use super::chance::{Chance, Chances, compare_lists, compares_lists};
use super::counter::Counter;
use super::rows::{Row, Rows};
use super::{Context, Extras};
use crate::counts::Counts;
use crate::fault::{Fault, Limit, Result};
use crate::scenario::{Point, Scenario, Sweep};

/// Of the inputs in all the rows that are held. Only a split among many groups can reach it.
const MAX_VALUES_HELD: usize = 50_000_000;

pub(crate) struct Ranking<'a> {
    pub(crate) chances: Chances<'a>,
    pub(crate) slots: Option<Counts>,
}

pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    context: &mut Context,
    extras: Extras,
    top: usize,
    slots: Option<Counts>,
) -> Result<Ranking<'a>> {
    let inputs = &scenario.inputs;
    if top == 0 {
        return Err(Fault::NothingToShow);
    }
    if inputs.is_one_row() {
        return Err(Fault::NothingToRank);
    }
    let sweep = match &slots {
        Some(slots) => Sweep::filling(inputs, slots)?,
        None => Sweep::new(inputs)?,
    };
    let counter = &mut Counter::new(scenario, context, extras);
    // A row is compared with one of the first list, which must then still be there.
    let most_held = if compares_lists(counter) { usize::MAX } else { top.saturating_mul(2) };
    if most_held.min(sweep.len) * inputs.varying() > MAX_VALUES_HELD {
        return Err(
            Limit::RowsHeld { most: (MAX_VALUES_HELD / inputs.varying() / 2) as u64 }.into()
        );
    }
    let answer = |counter: &mut Counter<'a, '_>, point: &Point| {
        let situation = counter.situation(point)?;
        let chance = Chance::of(counter, &situation)?;
        Ok((situation, chance))
    };
    let mut rows = Rows::collect_with(counter, &sweep, answer, |rows| {
        if rows.len() > most_held {
            keep_top(rows, top);
        }
    })?;
    compare_lists(counter, &mut rows);
    keep_top(&mut rows.rows, top);
    Ok(Ranking { chances: Chances::explained(counter, rows)?, slots })
}

/// Equal chances stay in the order of the sweep.
fn keep_top(rows: &mut Vec<Row<Chance>>, top: usize) {
    rows.sort_by(|a, b| {
        b.figures.value.cmp(&a.figures.value).then(a.point.number.cmp(&b.point.number))
    });
    rows.truncate(top);
}
