//! What people read, as columns of text. Cells are made on demand, as there may be millions.

use std::io;

use super::Style;
use super::number::scaled;
use crate::exact::Fraction;
use crate::figure::Figure;
use crate::present::Presentation;
use crate::present::report::{Block, Cell, Cells, Column, ColumnRole, Measure, Restatement, Table};

/// The shades of a heat map, from a chance of 0 to one of 1.
pub(super) const SHADES: usize = 11;
/// A fraction with a larger denominator says no more to a person than its percentage does.
const SHORT_FRACTION_BITS: u64 = 10;
/// In a longer table, fractions are noise unless they were asked for.
const MOST_ROWS_WITH_FRACTIONS: usize = 3;

/// What becomes of a column where the table is too wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WhenNarrow {
    /// The column is repeated in every part of a split table.
    Repeat,
    Keep,
    Drop,
}

#[derive(Default)]
pub(super) struct Entry {
    pub(super) text: String,
    pub(super) shade: Option<usize>,
}

pub(super) struct SheetColumn<'a> {
    pub(super) title: String,
    pub(super) when_narrow: WhenNarrow,
    /// Words are set left, may be wrapped, and must be escaped. Numbers are none of these.
    pub(super) is_words: bool,
    pub(super) entry: Box<dyn Fn(usize) -> Entry + 'a>,
}

pub(super) struct Bars<'a> {
    /// The title of the column that the bars show, where that could be mistaken.
    pub(super) title: String,
    pub(super) chance: Cells<'a>,
}

pub(super) struct Sheet<'a> {
    pub(super) caption: Option<String>,
    pub(super) rows: usize,
    pub(super) columns: Vec<SheetColumn<'a>>,
    pub(super) bars: Option<Bars<'a>>,
    pub(super) leads_with_answer: bool,
}

pub(super) enum Part<'a> {
    Question(Restatement),
    Text(String),
    Sheet(Sheet<'a>),
}

/// Hands on the question and the answer, part by part.
pub(super) fn each_part<'a>(
    answer: &Presentation<'a>,
    style: Style,
    mut each: impl FnMut(Part<'a>) -> io::Result<()>,
) -> io::Result<()> {
    let mut question = style.header.then(|| Part::Question(answer.question()));
    question.take_if(|_| !answer.report.ends_with_question()).map_or(Ok(()), &mut each)?;
    for block in answer.report.blocks() {
        match block {
            Block::Text(text) => each(Part::Text(text))?,
            Block::Table(Table { rows: 0, .. }) => {}
            Block::Table(table) => each(Part::Sheet(sheet(table, style)))?,
            Block::Panels(count, panel) => {
                (0..count).try_for_each(|at| each(Part::Sheet(sheet(panel(at), style))))?;
            }
        }
    }
    question.map_or(Ok(()), each)
}

fn sheet<'a>(table: Table<'a>, style: Style) -> Sheet<'a> {
    let Table { caption, rows, columns, leads_with_answer } = table;
    let mut sheet = Sheet { caption, rows, columns: vec![], bars: None, leads_with_answer };
    let mut asides = vec![];
    let last = columns.len() - 1;
    for (index, Column { heading, role, cell, .. }) in columns.into_iter().enumerate() {
        let first_filled = (0..rows).map(&*cell).find(|cell| !cell.is_blank());
        // Odds and fractions would claim more than an estimate knows.
        let is_exact =
            first_filled.as_ref().and_then(Cell::as_figure).and_then(Figure::estimate).is_none();
        if matches!(role, ColumnRole::Chance | ColumnRole::Curve) {
            // Odds and bars follow all the figures, and so explain only the last without a title.
            let is_obvious = role == ColumnRole::Chance && index == last;
            if is_obvious && is_exact {
                asides.push(odds(cell.clone(), style));
            }
            let is_short = is_exact && rows <= MOST_ROWS_WITH_FRACTIONS && index == last;
            asides.extend(fractions(cell.clone(), is_short, style));
            let title = if is_obvious { String::new() } else { heading.clone() };
            sheet.bars = Some(Bars { title, chance: cell.clone() });
        }
        if role == ColumnRole::Mean && is_exact {
            asides.extend(fractions(
                cell.clone(),
                rows <= MOST_ROWS_WITH_FRACTIONS && index == last,
                style,
            ));
        }
        sheet.columns.push(SheetColumn {
            title: heading,
            when_narrow: if role == ColumnRole::Label {
                WhenNarrow::Repeat
            } else {
                WhenNarrow::Keep
            },
            is_words: matches!(first_filled, Some(Cell::Text(_) | Cell::Name { .. })),
            entry: Box::new(move |row| entry(&cell(row), role, style)),
        });
    }
    sheet.columns.extend(asides);
    sheet
}

fn entry(cell: &Cell<'_>, role: ColumnRole, style: Style) -> Entry {
    match cell.fraction().filter(|_| role == ColumnRole::GridCell) {
        Some(chance) => Entry {
            text: if style.fraction {
                chance.reduced().to_string()
            } else {
                style.for_people(cell)
            },
            shade: matches!(cell, Cell::Figure(_, Measure::Chance))
                .then(|| scaled(chance, SHADES - 1)),
        },
        None => Entry { text: style.for_people(cell), shade: None },
    }
}

fn aside<'a>(
    title: &str,
    when_narrow: WhenNarrow,
    chance: Cells<'a>,
    text: impl Fn(&Fraction) -> Option<String> + 'a,
) -> SheetColumn<'a> {
    let entry = move |row| Entry {
        text: chance(row).fraction().and_then(&text).unwrap_or_default(),
        shade: None,
    };
    SheetColumn { title: title.into(), when_narrow, is_words: false, entry: Box::new(entry) }
}

fn odds<'a>(chance: Cells<'a>, style: Style) -> SheetColumn<'a> {
    aside("odds", WhenNarrow::Drop, chance, move |chance| Some(style.one_in(chance)))
}

/// Where they were asked for, or else where the table is short and they are too.
fn fractions<'a>(chance: Cells<'a>, is_short: bool, style: Style) -> Option<SheetColumn<'a>> {
    if style.fraction {
        let in_full = |chance: &Fraction| Some(chance.reduced().to_string());
        return Some(aside("fraction", WhenNarrow::Keep, chance, in_full));
    }
    let if_short =
        |chance: &Fraction| Some(chance.reduced_within(SHORT_FRACTION_BITS)?.to_string());
    let is_shown = is_short && chance(0).fraction().and_then(if_short).is_some();
    is_shown.then(|| aside("fraction", WhenNarrow::Drop, chance, if_short))
}
