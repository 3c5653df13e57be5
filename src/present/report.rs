//! An answer as words and typed cells, before any format is chosen.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::chart::{Charted, NoChart};
use crate::exact::{Fraction, Natural};
use crate::figure::{Difference, Figure};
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

/// A report's verdict, and its further tables, each with its name.
pub(crate) struct Appendix<'a> {
    pub(crate) verdict: String,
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
    pub(crate) cell: Cells<'a>,
}

/// For each row of a table, the row of another table that it stands for, if any.
pub(super) type Sources = Rc<[Option<usize>]>;

/// Makes a column's cell for a row.
pub(crate) type Cells<'a> = Rc<dyn Fn(usize) -> Cell<'a> + 'a>;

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
    Figure(Cow<'a, Figure>, Measure),
    Difference(Cow<'a, Difference>, Measure),
    /// The standard deviation, from this variance. Only for people.
    Deviation {
        variance: &'a Fraction,
        is_estimate: bool,
    },
}

impl<'a> Cell<'a> {
    pub(super) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    /// A chance that may be an estimate.
    pub(super) fn figure(chance: impl Into<Option<&'a Figure>>) -> Self {
        Measure::Chance.cell(chance)
    }

    /// Like [`Self::figure`], for a chance that was worked out for the cell.
    pub(super) fn computed(chance: Figure) -> Self {
        Self::Figure(Cow::Owned(chance), Measure::Chance)
    }

    pub(super) fn difference(difference: Difference) -> Self {
        Self::Difference(Cow::Owned(difference), Measure::Chance)
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }

    /// The chance or the mean that the cell holds, if any.
    pub(crate) fn as_figure(&self) -> Option<&Figure> {
        if let Self::Figure(figure, _) = self { Some(figure) } else { None }
    }

    pub(crate) fn fraction(&self) -> Option<&Fraction> {
        match self {
            Self::Amount(value) => Some(value),
            Self::Figure(figure, _) => Some(figure.value()),
            _ => None,
        }
    }
}

/// What the rows of a question give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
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
        value.into().map_or(Cell::Blank, |figure| Cell::Figure(Cow::Borrowed(figure), self))
    }

    pub(crate) fn exact<'a>(self, value: Fraction) -> Cell<'a> {
        Cell::Figure(Cow::Owned(Figure::Exact(value)), self)
    }

    pub(super) fn change(self, change: Option<&Difference>) -> Cell<'_> {
        change.map_or(Cell::Blank, |change| Cell::Difference(Cow::Borrowed(change), self))
    }
}

impl<'a> Column<'a> {
    pub(super) fn new(
        heading: impl Into<String>,
        role: ColumnRole,
        cell: impl Fn(usize) -> Cell<'a> + 'a,
    ) -> Self {
        Self { heading: heading.into(), is_named_by_user: false, role, cell: Rc::new(cell) }
    }

    /// The same column for a table whose rows stand for these rows of it, or are blank.
    pub(super) fn through(self, sources: &Sources) -> Self {
        let (cell, sources) = (self.cell, sources.clone());
        Self { cell: Rc::new(move |row| sources[row].map_or(Cell::Blank, &*cell)), ..self }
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
