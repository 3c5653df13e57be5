//! One chance for each row, in the order of the sweep or ranked.

use super::columns::{self, NO_MULLIGAN};
use super::report::{Block, Cell, Column, ColumnRole, Records, Report, Restatement, Table};
use super::restate::{Words, say_counts};
use super::{condition, plays, working};
use crate::answer::best::Ranking;
use crate::answer::chance::{Chance, Chances};
use crate::english::counted;

impl Report for Chances<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        words.restate(format!("Chance of drawing {}", words.goal()))
    }

    fn records(&self) -> Records<'_> {
        let mut columns = columns::for_programs(&self.rows);
        columns.push(chance_column(self, "probability"));
        Records { value: columns.len() - 1, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        if !self.rows.scenario().inputs.is_one_row() {
            return vec![Block::Table(row_by_row(self))];
        }
        let mut blocks = vec![Block::Table(one_answer(self))];
        blocks.extend(plays::blocks(&self.rows.first, &self.plays));
        blocks
    }

    fn working(&self) -> Vec<String> {
        working::lines(&self.working)
    }
}

impl Report for Ranking<'_> {
    fn question(&self) -> Restatement {
        let rows = &self.chances.rows;
        let words = Words::new(rows);
        let mut question = words.restate(format!("Best chances of drawing {}", words.goal()));
        let all = counted(rows.possible, "combination", "combinations");
        let mut shown = format!("the best {} of the {all}", rows.rows.len());
        if let Some(slots) = &self.slots {
            shown += &format!(" whose swept groups add up to {}", say_counts(slots));
        }
        question.facts.push(("Shown", shown));
        question
    }

    fn records(&self) -> Records<'_> {
        self.chances.records()
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        self.chances.blocks()
    }

    fn working(&self) -> Vec<String> {
        self.chances.working()
    }
}

fn chance_column<'a>(chances: &'a Chances<'a>, heading: &str) -> Column<'a> {
    Column::new(heading, ColumnRole::Chance, |row| {
        Cell::chance(&chances.rows.rows[row].figures.value)
    })
}

pub(super) fn change_cell(chance: &Chance) -> Cell<'_> {
    chance.change_from_first_list().map_or(Cell::Blank, Cell::Difference)
}

pub(super) fn row_by_row<'a>(chances: &'a Chances<'a>) -> Table<'a> {
    let figures = |row: usize| &chances.rows.rows[row].figures;
    let mut columns = columns::for_people(&chances.rows);
    columns.extend([
        chance_column(chances, "chance"),
        Column::new("vs first", ColumnRole::Detail, move |row| change_cell(figures(row))),
        Column::new(NO_MULLIGAN, ColumnRole::Detail, move |row| {
            Cell::maybe(figures(row).without_mulligans())
        }),
    ]);
    Table::new(chances.rows.rows.len(), columns).without_blank_columns()
}

/// The answer, beside the answers to the questions that it is most often taken for.
fn one_answer<'a>(chances: &'a Chances<'a>) -> Table<'a> {
    let (situation, chance) = (&chances.rows.first, &chances.rows.rows[0].figures);
    let rows = if situation.mulligans > 0 {
        vec![
            vec![Cell::text("with mulligans"), Cell::chance(&chance.value)],
            vec![Cell::text("without"), Cell::maybe(chance.without_mulligans())],
        ]
    } else if chances.neighbours.is_empty() {
        vec![
            vec![Cell::text("holds"), Cell::chance(&chance.value)],
            vec![Cell::text("fails"), Cell::computed(chance.value.complement())],
        ]
    } else {
        let rows = chances.neighbours.iter().map(|(relation, chance)| {
            let label = format!("{} {}", condition::relation(*relation), situation.want());
            vec![Cell::text(label), Cell::chance(chance)]
        });
        rows.collect()
    };
    let headings = [("", ColumnRole::Label), ("chance", ColumnRole::Chance)];
    Table::of_rows(&headings, rows).leading_with_answer()
}
