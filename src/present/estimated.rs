//! What an answer gains where it may be an estimate: how many games were played, and the margin.

use std::borrow::Cow;
use std::rc::Rc;

use super::report::{Block, Cell, Column, ColumnRole, Measure, Report, Table};
use crate::exact::Fraction;
use crate::figure::{Estimate, Figure};
use crate::simulate::Sampling;

/// How many games were played, and how sure that makes the figures of a report.
pub(super) fn sureness(report: &dyn Report, sampling: Sampling, has_signs: bool) -> String {
    let mut tables = vec![];
    // A report that opens with a verdict shows people other figures than its records.
    for block in if has_signs && report.ends_with_question() { report.blocks() } else { vec![] } {
        tables.extend(if let Block::Table(table @ Table { rows: 1.., .. }) = block {
            Some(table)
        } else {
            None
        });
    }
    tables.extend(tables.is_empty().then(|| report.records().table));
    let mut words = format!("from {}", crate::english::counted(sampling.games, "game", "games"));
    if sampling.seed != 0 {
        words += &format!(" of seed {}", sampling.seed);
    }
    let cells = tables.iter().flat_map(|table| {
        let own = table.columns.iter().filter(|column| is_figure(column));
        own.flat_map(|column| (0..table.rows).map(&*column.cell))
    });
    // A lower bound has a margin of its own, which says nothing of the other figures.
    let (bounds, cells): (Vec<_>, Vec<_>) =
        cells.partition(|cell| cell.as_figure().is_some_and(Figure::is_lower_bound));
    if let Some(least) = least_sure(cells.into_iter()) {
        if least.games < sampling.games {
            words += &format!(", of which {} or more meet what is given", least.games);
        }
        let subject = if has_signs { "≈" } else { "it" };
        words += &format!("; {subject} is within {}, 95 times in 100", least.margin_in_words());
    }
    words += match (bounds.is_empty(), has_signs) {
        (true, _) => "",
        (false, true) => "; ≥ is a lower bound, so the true figure may be well above it",
        (false, false) => "; the true figure may be well above it",
    };
    words
}

/// Whether a column has the figures that were asked for.
fn is_figure(column: &Column<'_>) -> bool {
    !matches!(column.role, ColumnRole::Label | ColumnRole::Detail | ColumnRole::Last)
}

/// The fewest games and the widest margin among some estimates.
struct Sureness {
    games: u64,
    margin: Fraction,
    is_mean: bool,
}

fn least_sure<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Option<Sureness> {
    let each = cells.filter_map(|cell| {
        let Cell::Figure(figure, measure) = cell else { return None };
        let Estimate { games, margin, .. } = figure.estimate()?.clone();
        Some(Sureness { games, margin, is_mean: measure == Measure::Mean })
    });
    each.reduce(|a, b| Sureness {
        games: a.games.min(b.games),
        margin: a.margin.max(b.margin),
        ..a
    })
}

impl Sureness {
    fn margin_in_words(&self) -> String {
        let margin = if self.is_mean {
            self.margin.clone()
        } else {
            self.margin.times(&Fraction::whole(100))
        };
        // The margin is shown to its first digit that is not 0, and to one place at least.
        let is_shown =
            |places: &u32| margin.fixed(*places).contains(|digit| ('1'..='9').contains(&digit));
        let shown = margin.fixed((1..6).find(is_shown).unwrap_or(6));
        if self.is_mean { shown } else { format!("{shown} points") }
    }
}

/// Adds the columns `samples` and `margin`. A line of a grid has those of its least sure cell.
pub(super) fn with_margins(mut table: Table<'_>) -> Table<'_> {
    let figures = table.columns.iter().filter(|column| is_figure(column));
    let figures: Vec<_> = figures.map(|column| column.cell.clone()).collect();
    let sureness = Rc::new(move |row| least_sure(figures.iter().map(|cell| cell(row))));
    let games = sureness.clone();
    table.columns.extend([
        Column::new("samples", ColumnRole::Detail, move |row| {
            games(row).map_or(Cell::Blank, |least| Cell::Count(least.games))
        }),
        Column::new("margin", ColumnRole::Detail, move |row| match sureness(row) {
            Some(Sureness { margin, is_mean: true, .. }) => Cell::Amount(Cow::Owned(margin)),
            Some(Sureness { margin, .. }) => Measure::Chance.exact(margin),
            None => Cell::Blank,
        }),
    ]);
    table
}
