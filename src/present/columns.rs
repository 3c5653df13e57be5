//! The columns of an answer's rows: their inputs, the cards seen, and their figures.

use std::borrow::Cow;

use super::report::{Cell, Column, ColumnRole};
use crate::answer::counting::rows::{Halves, Rows, Size};
use crate::exact::Fraction;
use crate::inputs::Key;
use crate::scenario::{Choice, Input, Scenario, Values};

/// The heading of the figures with no mulligan, or with no forced redraw.
pub(super) fn no_mulligan(scenario: &Scenario) -> &'static str {
    if scenario.redraw.is_some() { "as dealt" } else { "no mulligan" }
}

/// A column whose cells are made from each row's figures.
pub(super) fn of<'a, T>(
    rows: &'a Rows<'a, T>,
    heading: &str,
    role: ColumnRole,
    cell: impl Fn(&'a T) -> Cell<'a> + 'a,
) -> Column<'a> {
    Column::new(heading, role, move |row| cell(&rows.rows[row].figures))
}

/// Programs get every input.
pub(super) fn for_programs<'a, T>(rows: &'a Rows<'a, T>) -> Vec<Column<'a>> {
    let inputs = rows.scenario().inputs.iter().map(|input| of_input(rows, input));
    inputs.chain([seen(rows)]).collect()
}

/// People get those that vary; the restatement has the rest.
pub(super) fn for_people<'a, T>(rows: &'a Rows<'a, T>) -> Vec<Column<'a>> {
    for_people_among(rows, |_| true)
}

pub(super) fn for_people_among<'a, T>(
    rows: &'a Rows<'a, T>,
    is_wanted: impl Fn(&Input) -> bool,
) -> Vec<Column<'a>> {
    let varies = |input: &Input| match input.values {
        Values::Derived => rows.shared(Size::of(input.key)).is_none(),
        _ => input.is_swept() || input.is_searched(),
    };
    let inputs = rows.scenario().inputs.iter().filter(|input| varies(input) && is_wanted(input));
    let mut columns: Vec<_> = inputs.map(|input| of_input(rows, input)).collect();
    if rows.shared(Size::Seen).is_none() && rows.scenario().counts_cards_seen() {
        columns.push(seen(rows));
    }
    columns
}

pub(super) fn of_input<'a, T>(rows: &'a Rows<'a, T>, input: &'a Input) -> Column<'a> {
    labelled_by(input, move |row| match input.values {
        Values::Derived => of_halves(rows.rows[row].size(Size::of(input.key))),
        _ => value(input, input.value(&rows.rows[row].point)),
    })
}

/// A column that has the values of an input.
pub(super) fn labelled_by<'a>(input: &Input, cell: impl Fn(usize) -> Cell<'a> + 'a) -> Column<'a> {
    let is_named_by_user = matches!(input.key, Key::Group(_));
    Column { is_named_by_user, ..Column::new(&input.name, ColumnRole::Label, cell) }
}

pub(super) fn seen<'a, T>(rows: &'a Rows<'a, T>) -> Column<'a> {
    Column::new("seen", ColumnRole::Label, |row| of_halves(rows.rows[row].size(Size::Seen)))
}

pub(super) fn value(input: &Input, value: u64) -> Cell<'_> {
    match &input.values {
        Values::Choice(choices) => {
            let Choice { spelling, label } = &choices[value as usize];
            Cell::Name { spelling: spelling.clone(), label: label.clone() }
        }
        Values::Amount(amount) => Cell::Amount(Cow::Borrowed(amount)),
        _ => Cell::Count(value),
    }
}

pub(super) fn of_halves<'a>(halves: Halves) -> Cell<'a> {
    match halves.whole() {
        Some(count) => Cell::Count(count),
        None => Cell::Amount(Cow::Owned(Fraction::new(halves.0.into(), 2u64.into()))),
    }
}
