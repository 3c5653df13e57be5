//! A grid: a table for each panel, or for spreadsheets one table with the panels stacked.

use super::chance::{lands_alone, row_by_row, sweep_chart};
use super::chart::Charted;
use super::charting::{self, axis_name, named};
use super::columns::{labelled_by, value};
use super::needs;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use crate::answer::grid::{Axis, Grid};
use crate::english::capitalised;
use crate::figure::Reach;
use crate::inputs::Key;

impl Report for Grid<'_> {
    fn question(&self) -> Restatement {
        self.chances.question()
    }

    fn records(&self) -> Records<'_> {
        self.chances.records()
    }

    fn spreadsheet(&self) -> Option<Table<'_>> {
        if self.is_long {
            return None;
        }
        let measure = Measure::of(self.chances.rows.scenario());
        let height = self.rows.len();
        let mut columns = vec![];
        for (index, axis) in self.panels.iter().enumerate() {
            columns.push(labelled_by(axis.input, move |line| {
                label(axis, self.positions(line / height)[index])
            }));
        }
        columns.push(labelled_by(self.rows.input, move |line| label(&self.rows, line % height)));
        for across in 0..self.width() {
            let heading = self.columns.as_ref().map_or(measure.key().into(), |axis| {
                let value = match label(axis, across) {
                    Cell::Name { spelling, .. } => spelling.to_string(),
                    _ => label_text(axis, across),
                };
                format!("{}_{value}", axis.input.name)
            });
            columns.push(Column::new(heading, ColumnRole::GridCell, move |line| {
                measure.cell(
                    self.at(line / height, line % height, across).map(|row| &row.figures.value),
                )
            }));
        }
        Some(Table::new(self.panel_count() * height, columns))
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        if self.is_long {
            return row_by_row(&self.chances);
        }
        let mut blocks =
            vec![Block::Panels(self.panel_count(), Box::new(|at| panel(self, at, false)))];
        // With no mulligan among the counts that are swept, the grid has that chance already.
        let mulligans = self.chances.rows.scenario().inputs.counts(Key::Mulligans);
        if mulligans.is_none_or(|counts| counts.least() > 0)
            && self.chances.rows.scenario().compares_without_mulligans()
        {
            blocks.push(Block::Panels(self.panel_count(), Box::new(|at| panel(self, at, true))));
        }
        blocks.extend(lands_alone(&self.chances));
        blocks
    }

    fn chart(&self) -> Charted {
        let mut axes = vec![self.rows.input];
        axes.extend(self.columns.iter().map(|axis| axis.input));
        // Each row of the grid is a line if the columns are counts, and lists stand side by side.
        if axes[0].key == Key::List || axes.last().is_some_and(|input| charting::is_count(input)) {
            axes.reverse();
        }
        sweep_chart(&self.chances, &axes.iter().map(|input| input.key).collect::<Vec<_>>())
    }
}

fn label<'a>(axis: &Axis<'a>, position: usize) -> Cell<'a> {
    value(axis.input, axis.value(position))
}

fn label_text(axis: &Axis<'_>, position: usize) -> String {
    axis.input.text(axis.value(position))
}

fn panel<'a>(grid: &'a Grid<'a>, panel: usize, without_mulligans: bool) -> Table<'a> {
    let (rows, scenario) = (grid.rows.len(), grid.chances.rows.scenario());
    let measure = Measure::of(scenario);
    let mut columns = vec![Column::new(axis_name(grid.rows.input), ColumnRole::Label, |row| {
        label(&grid.rows, row)
    })];
    let by_list = grid.columns.as_ref().is_some_and(|axis| axis.input.key == Key::List);
    for across in 0..grid.width() {
        let heading =
            grid.columns.as_ref().map_or(measure.word().into(), |axis| label_text(axis, across));
        let at = move |row| grid.at(panel, row, across);
        columns.push(Column::new(heading, ColumnRole::GridCell, move |row| match at(row) {
            Some(cell) if without_mulligans => measure.cell(cell.figures.without_mulligans()),
            cell => measure.cell(cell.map(|cell| &cell.figures.value)),
        }));
        let met = move |row| {
            at(row)
                .and_then(|cell| needs::is_met(scenario.goal_at(&cell.point), &cell.figures.value))
        };
        if !without_mulligans
            && (0..rows).any(|row| met(row).is_some_and(|met| met != Reach::Reached))
        {
            columns.push(Column::new("met", ColumnRole::Detail, move |row| {
                needs::mark(met(row), true)
            }));
        }
        let change = move |row| measure.change(at(row).and_then(|cell| cell.figures.change()));
        if !without_mulligans && (0..rows).any(|row| !change(row).is_blank()) {
            let heading = if by_list { "vs first" } else { "+/-" };
            columns.push(Column::new(heading, ColumnRole::Detail, change));
        }
    }
    Table { caption: caption(grid, panel, without_mulligans), ..Table::new(rows, columns) }
}

fn caption(grid: &Grid<'_>, panel: usize, without_mulligans: bool) -> Option<String> {
    let mut parts = vec![];
    if without_mulligans {
        let is_redraw = grid.chances.rows.scenario().redraw.is_some();
        parts.push(if is_redraw { "as dealt" } else { "without mulligans" }.into());
    }
    for (axis, position) in grid.panels.iter().zip(grid.positions(panel)) {
        parts.push(named(grid.chances.rows.scenario(), axis.input, axis.value(position)));
    }
    if let Some(columns) = &grid.columns {
        parts.push(format!("{} by {}", axis_name(grid.rows.input), axis_name(columns.input)));
    }
    (!parts.is_empty()).then(|| capitalised(&parts.join(", ")))
}
