//! An answer as words and typed cells, before any format is chosen.

use std::borrow::Cow;
use std::sync::Arc;

use super::chart::{Charted, NoChart};
use crate::exact::{Fraction, Natural};
use crate::figure::{Difference, Estimate, Figure};
use crate::scenario::Scenario;

/// Each part is made only if a format asks for it.
pub(crate) trait Report {
    fn question(&self) -> Restatement;

    /// Whether people read the question after the answer, which then opens with a verdict.
    fn ends_with_question(&self) -> bool {
        false
    }

    /// For programs: one record for each row.
    fn records(&self) -> Records<'_>;

    /// For spreadsheets, where a layout other than the records serves them better.
    fn spreadsheet(&self) -> Option<Table<'_>> {
        None
    }

    /// For people.
    fn blocks(&self) -> Vec<Block<'_>>;

    /// For programs that take more than records, what else people are told.
    fn appendix(&self) -> Option<Appendix<'_>> {
        None
    }

    fn chart(&self) -> Charted {
        Err(NoChart::NoFigures)
    }
}

/// The question in words.
pub(crate) struct Restatement {
    pub(crate) headline: String,
    /// The assumptions, each with a label.
    pub(crate) facts: Vec<(&'static str, String)>,
}

pub(crate) struct Records<'a> {
    pub(crate) table: Table<'a>,
    /// The column that is the bare answer.
    pub(crate) value: usize,
}

/// A report's verdict and advice, and its further tables, each with its name.
pub(crate) struct Appendix<'a> {
    pub(crate) verdict: String,
    pub(crate) advice: Table<'a>,
    pub(crate) tables: Vec<(&'static str, Table<'a>)>,
}

pub(crate) enum Block<'a> {
    Text(String),
    Table(Table<'a>),
    /// So many tables, each made when it is drawn.
    Panels(usize, Box<dyn Fn(usize) -> Table<'a> + 'a>),
}

/// Cells are made on demand, as there may be millions.
pub(crate) struct Table<'a> {
    pub(crate) caption: Option<String>,
    pub(crate) rows: usize,
    pub(crate) columns: Vec<Column<'a>>,
    /// Whether the first row is the answer, and the others are for comparison.
    pub(crate) leads_with_answer: bool,
}

pub(crate) struct Column<'a> {
    pub(crate) heading: String,
    /// Whether the heading is a group's name or a label, which gives way to the program's own names.
    pub(crate) is_named_by_user: bool,
    pub(crate) role: ColumnRole,
    pub(crate) cell: Box<dyn Fn(usize) -> Cell<'a> + 'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColumnRole {
    /// Says which row this is.
    Label,
    /// Any other figure or text.
    Detail,
    /// The chance that was asked for. A table has at most one of these, or one `Curve`.
    Chance,
    /// The mean that was asked for, in place of a chance.
    Mean,
    /// Chances that are read against each other, down the column.
    Curve,
    /// One of several columns of chances that make a grid.
    GridCell,
    /// A detail that follows the margin of an estimate, and the parts of an exact fraction.
    Last,
}

#[derive(Clone)]
pub(crate) enum Cell<'a> {
    Blank,
    Text(Cow<'a, str>),
    /// A card as the list spells it, for programs, and as people know it.
    Name {
        spelling: Arc<str>,
        label: Arc<str>,
    },
    Count(u64),
    /// A count too large for a spreadsheet's numbers.
    Huge(&'a Natural),
    /// An input that need not be whole. `--decimals` leaves it alone.
    Amount(Cow<'a, Fraction>),
    Mean(&'a Fraction),
    Chance(Cow<'a, Fraction>),
    /// A chance or a mean from played games.
    Estimate {
        estimate: Cow<'a, Estimate>,
        is_mean: bool,
    },
    /// The square root of this. Only for people.
    Root(&'a Fraction),
    /// Of two chances.
    Difference(Cow<'a, Difference>),
    /// Of two means. Only for people.
    MeanDifference(Cow<'a, Difference>),
}

impl<'a> Cell<'a> {
    pub(super) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn chance(chance: &'a Fraction) -> Self {
        Self::Chance(Cow::Borrowed(chance))
    }

    pub(super) fn computed(chance: Fraction) -> Self {
        Self::Chance(Cow::Owned(chance))
    }

    /// A chance that may be an estimate.
    pub(super) fn figure(chance: impl Into<Option<&'a Figure>>) -> Self {
        Measure::Chance.cell(chance)
    }

    /// Like [`Self::figure`], for a chance that was worked out for the cell.
    pub(super) fn computed_figure(chance: Figure) -> Self {
        match chance {
            Figure::Exact(chance) => Self::computed(chance),
            Figure::Estimate(estimate) => {
                Self::Estimate { estimate: Cow::Owned(*estimate), is_mean: false }
            }
        }
    }

    pub(super) fn difference(difference: Difference) -> Self {
        Self::Difference(Cow::Owned(difference))
    }

    pub(super) fn maybe(chance: Option<&'a Fraction>) -> Self {
        chance.map_or(Self::Blank, Self::chance)
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }

    /// The chance or the mean that the cell holds, if any.
    pub(super) fn to_figure(&self) -> Option<Figure> {
        match self {
            Self::Estimate { estimate, .. } => Some(Figure::Estimate((**estimate).clone().into())),
            _ => self.fraction().cloned().map(Figure::Exact),
        }
    }

    pub(crate) fn fraction(&self) -> Option<&Fraction> {
        match self {
            Self::Amount(value) | Self::Chance(value) => Some(value),
            Self::Mean(value) => Some(value),
            Self::Estimate { estimate, .. } => Some(&estimate.value),
            _ => None,
        }
    }
}

/// What the rows of a question give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Chance,
    Mean,
}

impl Measure {
    pub(super) fn of(scenario: &Scenario) -> Self {
        if scenario.asks_means() { Self::Mean } else { Self::Chance }
    }

    pub(super) fn word(self) -> &'static str {
        if self == Self::Mean { "mean" } else { "chance" }
    }

    /// Its column, for programs.
    pub(super) fn key(self) -> &'static str {
        if self == Self::Mean { "mean" } else { "probability" }
    }

    /// For a chart: its name, and whether it is a chance.
    pub(super) fn scale(self) -> (&'static str, bool) {
        (self.word(), self == Self::Chance)
    }

    pub(super) fn role(self) -> ColumnRole {
        if self == Self::Mean { ColumnRole::Mean } else { ColumnRole::Chance }
    }

    pub(super) fn cell<'a>(self, value: impl Into<Option<&'a Figure>>) -> Cell<'a> {
        let is_mean = self == Self::Mean;
        match value.into() {
            None => Cell::Blank,
            Some(Figure::Estimate(estimate)) => {
                Cell::Estimate { estimate: Cow::Borrowed(estimate), is_mean }
            }
            Some(Figure::Exact(mean)) if is_mean => Cell::Mean(mean),
            Some(Figure::Exact(chance)) => Cell::chance(chance),
        }
    }

    pub(super) fn change(self, change: Option<&Difference>) -> Cell<'_> {
        change.map(Cow::Borrowed).map_or(
            Cell::Blank,
            if self == Self::Mean { Cell::MeanDifference } else { Cell::Difference },
        )
    }
}

impl<'a> Column<'a> {
    pub(super) fn new(
        heading: impl Into<String>,
        role: ColumnRole,
        cell: impl Fn(usize) -> Cell<'a> + 'a,
    ) -> Self {
        Self { heading: heading.into(), is_named_by_user: false, role, cell: Box::new(cell) }
    }

    /// The same column for a table whose rows stand for these rows of it, or are blank.
    pub(super) fn through(self, source: impl Fn(usize) -> Option<usize> + 'a) -> Self {
        let Self { heading, is_named_by_user, role, cell } = self;
        let cell = Box::new(move |row| source(row).map_or(Cell::Blank, &cell));
        Self { heading, is_named_by_user, role, cell }
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(rows: usize, columns: Vec<Column<'a>>) -> Self {
        Self { caption: None, rows, columns, leads_with_answer: false }
    }

    /// A small table, from its cells row by row.
    pub(super) fn of_rows(headings: &[(&str, ColumnRole)], rows: Vec<Vec<Cell<'a>>>) -> Self {
        let columns = headings.iter().enumerate().map(|(index, &(heading, role))| {
            let cells: Vec<Cell<'a>> = rows.iter().map(|row| row[index].clone()).collect();
            Column::new(heading, role, move |row| cells[row].clone())
        });
        Self::new(rows.len(), columns.collect())
    }

    pub(super) fn leading_with_answer(self) -> Self {
        Self { leads_with_answer: true, ..self }
    }

    pub(super) fn without_blank_columns(mut self) -> Self {
        let rows = self.rows;
        self.columns.retain(|column| (0..rows).any(|row| !(column.cell)(row).is_blank()));
        self
    }
}
