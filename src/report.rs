//! An answer as typed cells, before any format is chosen.

use std::rc::Rc;

use crate::exact::{Fraction, Natural};

/// Two words wide, as a sweep may hold millions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Blank,
    Text(Rc<String>),
    Count(u64),
    /// A count too large for a spreadsheet's numbers.
    Huge(Box<Natural>),
    /// An input that need not be whole. `--decimals` leaves it alone.
    Amount(Box<Fraction>),
    Mean(Box<Fraction>),
    Chance(Box<Fraction>),
    /// The difference of two chances, and whether it is a loss.
    Difference(bool, Box<Fraction>),
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(Rc::new(text.to_string()))
    }

    pub(crate) fn chance(chance: Fraction) -> Self {
        Self::Chance(Box::new(chance))
    }

    pub(crate) fn mean(mean: Fraction) -> Self {
        Self::Mean(Box::new(mean))
    }

    pub(crate) fn fraction(&self) -> Option<&Fraction> {
        match self {
            Self::Amount(value) | Self::Mean(value) | Self::Chance(value) => Some(value),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The CSV header and JSON key. Without one, the column is only for people.
    pub(crate) name: Option<String>,
    /// The heading for people. Without one, the column is only for programs.
    pub(crate) title: Option<String>,
    /// Whether people also get "1 in X", the fraction and a bar.
    pub(crate) odds: bool,
}

impl Column {
    pub(crate) fn new(name: &str, title: &str) -> Self {
        Self { name: Some(name.into()), title: Some(title.into()), odds: false }
    }

    pub(crate) fn for_people(title: &str) -> Self {
        Self { name: None, ..Self::new("", title) }
    }

    pub(crate) fn for_programs(name: &str) -> Self {
        Self { title: None, ..Self::new(name, "") }
    }

    pub(crate) fn with_odds(self) -> Self {
        Self { odds: true, ..self }
    }
}

#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    /// Row by row.
    pub(crate) cells: Vec<Cell>,
}

impl Table {
    pub(crate) fn new(columns: Vec<Column>) -> Self {
        Self { columns, cells: vec![] }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.columns.len().max(1)
    }

    pub(crate) fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.columns.len()..][..self.columns.len()]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.columns.len().max(1))
    }

    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.as_deref() == Some(name))
    }

    /// The value of a column that is the same in every row.
    pub(crate) fn constant(&self, column: usize) -> Option<&Cell> {
        let first = self.cells.get(column)?;
        self.rows().all(|row| row[column] == *first).then_some(first)
    }

    /// Keeps these rows, in this order.
    pub(crate) fn select(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.cells = rows.into_iter().flat_map(|row| self.row(row)).cloned().collect();
    }
}

pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) labels: Vec<Cell>,
}

/// The report's rows, laid out by their inputs.
pub(crate) struct Grid {
    /// One panel for each combination of these, the last varying fastest.
    pub(crate) panels: Vec<Axis>,
    pub(crate) rows: Axis,
    /// Without it there is one column.
    pub(crate) columns: Option<Axis>,
    /// By panel, row and column: the report's row, unless the combination is impossible.
    pub(crate) cells: Vec<Option<u32>>,
}

impl Grid {
    pub(crate) fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, |axis| axis.labels.len())
    }

    /// Each panel's labels and cells.
    pub(crate) fn each_panel(&self) -> impl Iterator<Item = (Vec<&Cell>, &[Option<u32>])> {
        self.cells.chunks(self.rows.labels.len() * self.width()).enumerate().map(
            |(mut index, cells)| {
                let labels = self.panels.iter().rev().map(|axis| {
                    let label = &axis.labels[index % axis.labels.len()];
                    index /= axis.labels.len();
                    label
                });
                (labels.collect::<Vec<_>>().into_iter().rev().collect(), cells)
            },
        )
    }
}

/// A part of the answer as people read it.
pub(crate) enum Block {
    Text(String),
    /// The report's own rows, or its grid.
    Rows,
    Table(Table),
    /// A table whose first row is the answer, and whose other rows are for comparison.
    Answer(Table),
}

/// The question in words.
#[derive(Default)]
pub(crate) struct Restatement {
    pub(crate) headline: String,
    /// The assumptions, each with a label.
    pub(crate) facts: Vec<(&'static str, String)>,
}

pub(crate) struct Report {
    pub(crate) question: Restatement,
    pub(crate) table: Table,
    /// The column that is the bare answer.
    pub(crate) answer: usize,
    pub(crate) grid: Option<Grid>,
    pub(crate) blocks: Vec<Block>,
    /// The lines of `--explain`.
    pub(crate) working: Vec<String>,
    /// Why `solve` fell short of its target, if it did.
    pub(crate) shortfall: Option<String>,
}

impl Report {
    pub(crate) fn new(question: Restatement, table: Table, answer: usize) -> Self {
        Self {
            question,
            table,
            answer,
            grid: None,
            blocks: vec![Block::Rows],
            working: vec![],
            shortfall: None,
        }
    }

    pub(crate) fn chances(&self) -> impl Iterator<Item = &Fraction> {
        let column = self.table.column("probability");
        self.table.rows().filter_map(move |row| row[column?].fraction())
    }
}
