//! Several lists side by side, with only the cards and tags of which they have different numbers.

use std::collections::BTreeMap;

use super::{closing, hit, kind};
use crate::answer::counting::rows::Size;
use crate::answer::overview::Overview;
use crate::inputs::Key;
use crate::present::columns;
use crate::present::report::{Block, Cell, Column, ColumnRole, Measure, Table};

/// For each list, the position of its row among the overview's, unless that is impossible.
type Line = Vec<Option<usize>>;

pub(super) fn blocks<'a>(overview: &'a Overview<'a>) -> Vec<Block<'a>> {
    let lines = lines_that_differ(overview);
    let remark = match lines[..] {
        [] => "The libraries have the same cards; --long shows them.",
        _ => "The other cards are the same in each library; --long shows all.",
    };
    let tables = ["card", "tag"].map(|kind| Block::Table(side_by_side(overview, &lines, kind)));
    tables.into_iter().chain([Block::Text(remark.into())]).chain(closing(overview)).collect()
}

fn lines_that_differ(overview: &Overview<'_>) -> Vec<Line> {
    let (rows, scenario) = (&overview.rows.rows, overview.rows.scenario());
    let lists = scenario.deck.pool.libraries().len();
    // The list is the slowest input, so each has an equal run of points.
    let run = overview.rows.points / lists;
    let mut lines: BTreeMap<usize, Line> = BTreeMap::new();
    for (at, row) in rows.iter().enumerate() {
        let line = lines.entry(row.point.number % run).or_insert_with(|| vec![None; lists]);
        line[row.point.number / run] = Some(at);
    }
    let copies = |row: &Option<usize>| row.map(|row| rows[row].size(Size::Copies));
    let differs = |line: &Line| line.iter().any(|row| copies(row) != copies(&line[0]));
    lines.into_values().filter(differs).collect()
}

/// The lines of one kind: each list's copies and chance, and how far that is from the first list's.
fn side_by_side<'a>(overview: &'a Overview<'a>, lines: &[Line], wanted: &str) -> Table<'a> {
    let rows = &overview.rows.rows;
    let any_row = |line: &Line| line.iter().flatten().next().copied();
    let is_wanted = |line: &&Line| any_row(line).is_some_and(|row| kind(overview, row) == wanted);
    let lines: Vec<&Line> = lines.iter().filter(is_wanted).collect();

    let is_own = |key| matches!(key, Key::List | Key::Deck | Key::Card | Key::Copies);
    let mut shared = vec![Column::new(wanted, ColumnRole::Label, |row| {
        hit(overview, row).map_or(Cell::Blank, |hit| Cell::text(&*hit.label))
    })];
    shared.extend(columns::for_people_among(&overview.rows, |input| !is_own(input.key)));
    let sources = lines.iter().map(|line| any_row(line)).collect();
    let mut all: Vec<_> = shared.into_iter().map(|column| column.through(&sources)).collect();

    let chance = |row: usize| rows[row].figures.as_ref();
    for (list, library) in overview.rows.scenario().deck.pool.libraries().enumerate() {
        let own = [
            Column::new(file_name(&library.name), ColumnRole::Detail, |row| {
                columns::of_halves(rows[row].size(Size::Copies))
            }),
            Column::new("chance", ColumnRole::GridCell, move |row| {
                Cell::figure(chance(row).map(|chance| &chance.value))
            }),
            Column::new("vs first", ColumnRole::Detail, move |row| {
                Measure::Chance.change(chance(row).and_then(|chance| chance.change()))
            }),
        ];
        let sources = lines.iter().map(|line| line[list]).collect();
        all.extend(own.map(|column| column.through(&sources)));
    }
    Table::new(lines.len(), all).without_blank_columns()
}

/// A heading has no room for a list's folders. The lists stand in the order that was given.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
