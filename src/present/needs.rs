//! The needs that stand beside a row's own figure, and whether needs meet their own targets.

use super::report::{Block, Cell, Column, ColumnRole, Measure, Table};
use crate::answer::counting::rows::Rows;
use crate::figure::{Figure, Reach};
use crate::scenario::Goal;

/// A row's own figure, and the chances of the scenario's columns.
pub(super) type Figures<T> = for<'f> fn(&'f T) -> (&'f Figure, &'f [Figure]);

/// One for each of the scenario's columns.
pub(super) fn chances<'a, T>(rows: &'a Rows<'a, T>, figures: Figures<T>) -> Vec<Column<'a>> {
    let scenario = rows.scenario();
    let columns = scenario.columns.iter().enumerate().map(|(at, goal)| {
        let cell = move |row: usize| Cell::figure(&figures(&rows.rows[row].figures).1[at]);
        Column { is_named_by_user: true, ..Column::new(&*goal.name, ColumnRole::Detail, cell) }
    });
    columns.collect()
}

/// `target` where a row's need has one, and `met` where any need has.
pub(super) fn verdicts<'a, T>(
    rows: &'a Rows<'a, T>,
    figures: Figures<T>,
    for_people: bool,
) -> Vec<Column<'a>> {
    let scenario = rows.scenario();
    let goal = move |row: usize| scenario.goal_at(&rows.rows[row].point);
    let mut columns = vec![];
    if scenario.goals.iter().any(|goal| goal.target.is_some()) {
        columns.push(Column::new("target", ColumnRole::Detail, move |row| target(goal(row))));
    }
    if scenario.all_goals().any(|goal| goal.target.is_some()) {
        columns.push(Column::new("met", ColumnRole::Detail, move |row| {
            let (own, needs) = figures(&rows.rows[row].figures);
            let each = [(goal(row), own)].into_iter().chain(scenario.columns.iter().zip(needs));
            mark(each.filter_map(|(goal, chance)| is_met(goal, chance)).min(), for_people)
        }));
    }
    columns
}

fn target<'a>(goal: &Goal) -> Cell<'a> {
    goal.target.clone().map_or(Cell::Blank, |target| Measure::Chance.exact(target))
}

/// `None` without a target.
pub(super) fn is_met(goal: &Goal, chance: &Figure) -> Option<Reach> {
    goal.target.as_ref().map(|target| chance.reach(target))
}

pub(super) fn mark<'a>(is_met: Option<Reach>, for_people: bool) -> Cell<'a> {
    match is_met {
        None => Cell::Blank,
        Some(Reach::Reached) => Cell::text("yes"),
        Some(Reach::Unknown) => Cell::text("unknown"),
        Some(Reach::Short) => Cell::text(if for_people { "NO" } else { "no" }),
    }
}

/// For one answer: a line for each such need.
pub(super) fn block<'a, T>(rows: &'a Rows<'a, T>, figures: Figures<T>) -> Block<'a> {
    let (scenario, (own, needs)) = (rows.scenario(), figures(&rows.rows[0].figures));
    let own = Some((&scenario.goals[0], own)).filter(|(goal, _)| goal.target.is_some());
    let lines = own.into_iter().chain(scenario.columns.iter().zip(needs)).map(|(goal, chance)| {
        let met = mark(is_met(goal, chance), true);
        vec![Cell::text(&*goal.name), Cell::figure(chance), target(goal), met]
    });
    let headings = ["need", "chance", "target", "met"].map(|heading| (heading, ColumnRole::Detail));
    Block::Table(Table::of_rows(&headings, lines.collect()).without_blank_columns())
}
