//! The chance of every number of hits: a row for each count of each point.

use std::rc::Rc;

use super::chart::{Charted, Shape};
use super::charting;
use super::columns;
use super::messages::note;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::Words;
use crate::answer::distribution::{Distribution, Distributions};
use crate::english::capitalised;
use crate::inputs::Key;

impl Report for Distributions<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        words.restate(format!("Chance of drawing {}", words.goal()))
    }

    fn records(&self) -> Records<'_> {
        let lines = Lines::new(self, |all| (0..=all.highest()).collect());
        let mut columns = lines.inputs(columns::for_programs(&self.rows));
        // The count stands where `--want` would.
        let earlier = self.rows.scenario().inputs.iter().filter(|input| input.key < Key::Want);
        columns.insert(earlier.count(), lines.count("want"));
        let value = columns.len();
        columns.extend(lines.chances(["probability", "at_most", "at_least"]));
        columns.push(lines.mean());
        Records { value, table: Table::new(lines.places.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let lines = Lines::new(self, |all| all.counts.clone());
        let mut columns = lines.inputs(columns::for_people(&self.rows));
        columns.push(lines.count(
            if self.rows.scenario().goals.len() > 1 && self.rows.first.get(Key::Count).is_some() {
                "value"
            } else {
                "count"
            },
        ));
        columns.extend(lines.chances(["exactly", "at most", "at least"]));
        columns.push(lines.column(
            columns::no_mulligan(self.rows.scenario()),
            ColumnRole::Detail,
            |all, count| {
                Cell::figure(
                    all.counts
                        .binary_search(&count)
                        .ok()
                        .and_then(|at| all.without_mulligans.get(at)),
                )
            },
        ));
        let is_one_point = self.rows.points == 1;
        if !is_one_point {
            columns.push(lines.mean());
            columns.push(lines.column("deviation", ColumnRole::Detail, |all, _| deviation(all)));
        }
        let table = Table::new(lines.places.len(), columns).without_blank_columns();
        let mut blocks = vec![Block::Table(table)];
        if is_one_point {
            let only = &self.rows.rows[0].figures;
            let mut rows = vec![vec![Cell::text("mean"), Measure::Mean.cell(&only.mean)]];
            rows.extend(
                only.variance
                    .iter()
                    .map(|_| vec![Cell::text("standard deviation"), deviation(only)]),
            );
            let headings = [("", ColumnRole::Label), ("", ColumnRole::Detail)];
            blocks.push(Block::Table(Table::of_rows(&headings, rows)));
        }
        blocks
    }

    fn chart(&self) -> Charted {
        let rows = &self.rows.rows;
        charting::check_size(rows.len(), 1)?;
        let panels = rows.iter().map(|row| {
            let name = self.rows.scenario().inputs.name_of(&row.point);
            let all = &row.figures;
            let marks = all.counts.iter();
            let marks =
                marks.map(|&count| (count.to_string(), Some(all.figure(all.exactly(count)))));
            charting::panel((!name.is_empty()).then(|| capitalised(&note::row(&name))), marks)
        });
        let axis =
            if self.rows.first.goal.counted_cards().is_some() { "number drawn" } else { "value" };
        charting::simple(Shape::Columns, ("chance", true), axis, panels.collect())
    }
}

fn deviation(all: &Distribution) -> Cell<'_> {
    let is_estimate = all.mean.estimate().is_some();
    all.variance.as_ref().map_or(Cell::Blank, |variance| Cell::Deviation { variance, is_estimate })
}

/// The lines of the table.
struct Lines<'a> {
    answer: &'a Distributions<'a>,
    /// Each line's row of the answer, and its count.
    places: Rc<[(usize, u64)]>,
}

impl<'a> Lines<'a> {
    fn new(answer: &'a Distributions<'a>, counts: impl Fn(&Distribution) -> Vec<u64>) -> Self {
        let rows = answer.rows.rows.iter().enumerate();
        let places = rows
            .flat_map(|(at, row)| counts(&row.figures).into_iter().map(move |count| (at, count)));
        Self { answer, places: places.collect() }
    }

    fn inputs(&self, by_row: Vec<Column<'a>>) -> Vec<Column<'a>> {
        let sources = self.places.iter().map(|&(row, _)| Some(row)).collect();
        by_row.into_iter().map(|column| column.through(&sources)).collect()
    }

    fn column(
        &self,
        heading: &str,
        role: ColumnRole,
        cell: fn(&'a Distribution, u64) -> Cell<'a>,
    ) -> Column<'a> {
        let (rows, places) = (&self.answer.rows.rows, self.places.clone());
        Column::new(heading, role, move |line| cell(&rows[places[line].0].figures, places[line].1))
    }

    fn count(&self, heading: &str) -> Column<'a> {
        self.column(heading, ColumnRole::Label, |_, count| Cell::Count(count))
    }

    fn chances(&self, [exactly, at_most, at_least]: [&str; 3]) -> [Column<'a>; 3] {
        [
            self.column(exactly, ColumnRole::Curve, |all, count| {
                Cell::computed(all.figure(all.exactly(count)))
            }),
            self.column(at_most, ColumnRole::Detail, |all, count| {
                Cell::computed(all.figure(all.at_most(count)))
            }),
            self.column(at_least, ColumnRole::Detail, |all, count| {
                Cell::computed(all.figure(all.at_least(count)))
            }),
        ]
    }

    fn mean(&self) -> Column<'a> {
        self.column("mean", ColumnRole::Detail, |all, _| Measure::Mean.cell(&all.mean))
    }
}
