//! What people read, as columns of text. Cells are made on demand, as there may be millions.

use super::Style;
use super::number::scaled;
use crate::exact::Fraction;
use crate::report::{Axis, Block, Cell, Grid, Report, Table};

/// The shades of a heat map, from a chance of 0 to one of 1.
pub(super) const SHADES: usize = 11;
/// A fraction with a larger denominator is no longer easy to read.
const SHORT_FRACTION_BITS: u64 = 40;
/// In a longer table, fractions are noise unless they were asked for.
const MOST_ROWS_WITH_FRACTIONS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Says which row this is, and is repeated when a table is split.
    Label,
    Value,
    /// Left out where there is no room.
    Aside,
}

#[derive(Default)]
pub(super) struct Entry {
    pub(super) text: String,
    pub(super) shade: Option<usize>,
}

pub(super) struct SheetColumn<'a> {
    pub(super) title: String,
    pub(super) role: Role,
    /// Words are set left, may be wrapped, and must be escaped. Numbers are none of these.
    pub(super) is_words: bool,
    pub(super) entry: Box<dyn Fn(usize) -> Entry + 'a>,
}

pub(super) struct Bars<'a> {
    /// The column that they show, where that could be mistaken.
    pub(super) title: &'a str,
    pub(super) chance: Box<dyn Fn(usize) -> Option<&'a Fraction> + 'a>,
}

pub(super) struct Sheet<'a> {
    pub(super) caption: Option<String>,
    pub(super) rows: usize,
    pub(super) columns: Vec<SheetColumn<'a>>,
    pub(super) bars: Option<Bars<'a>>,
    pub(super) first_row_is_answer: bool,
}

pub(super) enum Part<'a> {
    Text(&'a str),
    Sheet(Sheet<'a>),
}

/// The answer, part by part.
pub(super) fn parts<'a>(report: &'a Report, style: &'a Style) -> impl Iterator<Item = Part<'a>> {
    let parts = report.blocks.iter().flat_map(move |block| -> Box<dyn Iterator<Item = Part<'a>>> {
        let one = |part| Box::new(std::iter::once(part));
        match (block, report.grid.as_ref().filter(|_| !style.long)) {
            (Block::Text(text), _) => one(Part::Text(text)),
            (Block::Table(table), _) => one(Part::Sheet(of_table(table, style))),
            (Block::Answer(table), _) => {
                one(Part::Sheet(Sheet { first_row_is_answer: true, ..of_table(table, style) }))
            }
            (Block::Rows, None) => one(Part::Sheet(of_table(&report.table, style))),
            (Block::Rows, Some(grid)) => Box::new(grid.each_panel().map(move |(labels, cells)| {
                Part::Sheet(of_panel(report, grid, &labels, cells, style))
            })),
        }
    });
    parts.filter(|part| !matches!(part, Part::Sheet(Sheet { rows: 0, .. })))
}

fn column<'a>(
    title: &str,
    role: Role,
    is_words: bool,
    text: impl Fn(usize) -> String + 'a,
) -> SheetColumn<'a> {
    SheetColumn {
        title: title.into(),
        role,
        is_words,
        entry: Box::new(move |row| Entry { text: text(row), shade: None }),
    }
}

fn of_table<'a>(table: &'a Table, style: &'a Style) -> Sheet<'a> {
    let mut sheet = Sheet {
        caption: None,
        rows: table.len(),
        columns: vec![],
        bars: None,
        first_row_is_answer: false,
    };
    let mut role = Role::Label;
    for (index, source) in table.columns.iter().enumerate() {
        let Some(title) = &source.title else { continue };
        let cells = || table.rows().map(|row| &row[index]);
        if cells().any(|cell| matches!(cell, Cell::Chance(_) | Cell::Mean(_) | Cell::Huge(_))) {
            role = Role::Value;
        }
        let is_words = cells().all(|cell| matches!(cell, Cell::Text(_) | Cell::Blank))
            && cells().any(|cell| *cell != Cell::Blank);
        sheet.columns.push(column(title, role, is_words, move |row| {
            style.for_people(&table.row(row)[index])
        }));
    }
    // Only one column has odds, and they follow all the figures.
    if let Some(index) = table.columns.iter().position(|column| column.odds) {
        let chance = move |row: usize| table.row(row)[index].fraction();
        let is_last = table.columns[index + 1..].iter().all(|column| column.title.is_none());
        if is_last && table.columns[index].title.as_deref() == Some("chance") {
            sheet.columns.push(column("odds", Role::Aside, false, move |row| {
                chance(row).map(|chance| style.one_in(chance)).unwrap_or_default()
            }));
        }
        let exact = move |row| match style.fraction {
            true => chance(row).map(Fraction::reduced),
            false => chance(row)?.reduced_within(SHORT_FRACTION_BITS),
        };
        if style.fraction
            || (table.len() <= MOST_ROWS_WITH_FRACTIONS && is_last && exact(0).is_some())
        {
            let role = if style.fraction { Role::Value } else { Role::Aside };
            sheet.columns.push(column("fraction", role, false, move |row| {
                exact(row).map(|exact| exact.to_string()).unwrap_or_default()
            }));
        }
        let title =
            table.columns[index].title.as_deref().filter(|&title| title != "chance" || !is_last);
        sheet.bars = Some(Bars { title: title.unwrap_or_default(), chance: Box::new(chance) });
    }
    sheet
}

fn of_panel<'a>(
    report: &'a Report,
    grid: &'a Grid,
    labels: &[&Cell],
    cells: &'a [Option<u32>],
    style: &'a Style,
) -> Sheet<'a> {
    let named = |name: &str, label: &Cell| match (name, style.for_people(label)) {
        ("on", side) if side == "average" => "play and draw averaged".into(),
        ("on", side) => format!("on the {side}"),
        (_, label) => format!("{name} {label}"),
    };
    let mut caption: Vec<String> =
        grid.panels.iter().zip(labels).map(|(axis, label)| named(&axis.name, label)).collect();
    let axis_name = |axis: &'a Axis| if axis.name == "on" { "side" } else { &axis.name };
    caption.extend(
        grid.columns
            .as_ref()
            .map(|axis| format!("{} by {}", axis_name(&grid.rows), axis_name(axis))),
    );
    let is_words = matches!(grid.rows.labels[0], Cell::Text(_));
    let mut columns = vec![column(axis_name(&grid.rows), Role::Label, is_words, |row| {
        style.for_people(&grid.rows.labels[row])
    })];
    for across in 0..grid.width() {
        let source = move |row: usize| {
            cells[row * grid.width() + across]
                .map(|row| &report.table.row(row as usize)[report.answer..])
        };
        let title = grid
            .columns
            .as_ref()
            .map_or("chance".into(), |axis| style.for_people(&axis.labels[across]));
        let entry = move |row| {
            let Some([cell @ Cell::Chance(chance), ..]) = source(row) else {
                return Entry::default();
            };
            let text =
                if style.fraction { chance.reduced().to_string() } else { style.for_people(cell) };
            Entry { text, shade: Some(scaled(chance, SHADES - 1)) }
        };
        columns.push(SheetColumn {
            title,
            role: Role::Value,
            is_words: false,
            entry: Box::new(entry),
        });
        let difference =
            move |row| source(row)?.get(1).filter(|cell| matches!(cell, Cell::Difference(..)));
        if (0..grid.rows.labels.len()).any(|row| difference(row).is_some()) {
            let title = if grid.columns.as_ref().is_some_and(|axis| axis.name == "list") {
                "vs first"
            } else {
                "+/-"
            };
            columns.push(column(title, Role::Value, false, move |row| {
                difference(row).map(|cell| style.for_people(cell)).unwrap_or_default()
            }));
        }
    }
    let caption = (!caption.is_empty()).then(|| capitalised(&caption.join(", ")));
    Sheet { caption, rows: grid.rows.labels.len(), columns, bars: None, first_row_is_answer: false }
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
