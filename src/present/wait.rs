//! A wait: its chance, its length and its cost, and for one answer each draw.

use super::chart::{Charted, Shape};
use super::charting;
use super::columns;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::Words;
use super::{needs, plays};
use crate::answer::wait::{Wait, Waits};
use crate::english::{capitalised, counted};
use crate::exact::Fraction;
use crate::figure::Figure;
use crate::inputs::Key;

/// The table of draws may end after this many, once nearly all of the chance is in it.
const FEWEST_DRAWS_SHOWN: u64 = 10;

impl Report for Waits<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        let mut question = words.restate(format!("Draws until you have seen {}", words.goal()));
        let mut draws = "one at a time after the cards seen, giving up ".to_owned();
        draws += &match words.say(Key::Limit) {
            Some(limit) => format!("after {}", counted(limit, "draw", "draws")),
            None => "when the deck runs out".into(),
        };
        if let Some(cost) = words.say(Key::Cost) {
            draws += &format!("; each costs {cost}, the hit included");
        }
        question.facts.push(("Draws", draws));
        question
    }

    fn records(&self) -> Records<'_> {
        let mut columns = columns::for_programs(&self.rows);
        columns.extend(figures(self, ["probability", "mean_draws", "median_draws", "mean_cost"]));
        let value = columns.len() - 1;
        columns.extend(needs::verdicts(&self.rows, |wait| (&wait.chance, &[]), false));
        Records { value, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let (rows, inputs) = (&self.rows.rows, &self.rows.scenario().inputs);
        let mut columns = columns::for_people(&self.rows);
        let [chance, mean, median, cost] =
            figures(self, ["chance", "mean draws", "median", "mean cost"]);
        columns.extend(inputs.find(Key::Cost).map(|_| cost));
        columns.extend([mean, median, chance]);
        let without = |row: usize| rows[row].figures.without_mulligans.as_deref();
        columns.extend([
            Column::new(
                columns::no_mulligan(self.rows.scenario()),
                ColumnRole::Detail,
                move |row| Cell::figure(without(row).map(|wait| &wait.chance)),
            ),
            Column::new("its mean draws", ColumnRole::Detail, move |row| {
                without(row).map_or(Cell::Blank, |wait| Measure::Mean.exact(wait.mean.clone()))
            }),
        ]);
        columns.extend(needs::verdicts(&self.rows, |wait| (&wait.chance, &[]), true));
        let mut blocks =
            vec![Block::Table(Table::new(rows.len(), columns).without_blank_columns())];
        if inputs.is_one_row() {
            blocks.push(Block::Table(draw_by_draw(&rows[0].figures)));
            blocks.extend(plays::blocks(&self.rows.first, &self.plays));
        }
        blocks
    }

    fn chart(&self) -> Charted {
        let inputs = &self.rows.scenario().inputs;
        let measure = if inputs.find(Key::Cost).is_some() { "mean cost" } else { "mean draws" };
        if !inputs.is_one_row() {
            return charting::of_sweep(&self.rows, &[], (measure, false), |row| {
                Some(Figure::Exact(row.figures.mean_cost.clone()))
            });
        }
        let wait = &self.rows.rows[0].figures;
        let marks = (0u64..).zip(wait.by_draw());
        let panel = charting::panel(
            Some(format!("{}: {}", capitalised(measure), wait.mean_cost.fixed(2))),
            marks.map(|(draws, chance)| (draws.to_string(), Some(Figure::Exact(chance.clone())))),
        );
        let draws = Shape::Lines((0..panel.labels.len() as u64).collect());
        charting::simple(draws, ("chance by then", true), "draws", vec![panel])
    }
}

fn figures<'a>(waits: &'a Waits<'a>, [chance, mean, median, cost]: [&str; 4]) -> [Column<'a>; 4] {
    let column = |heading, cell: fn(&'a Wait) -> Cell<'a>| {
        columns::of(&waits.rows, heading, ColumnRole::Detail, cell)
    };
    [
        column(chance, |wait| Cell::figure(&wait.chance)),
        column(mean, |wait| Measure::Mean.exact(wait.mean.clone())),
        column(median, |wait| Cell::Count(wait.median)),
        column(cost, |wait| Measure::Mean.exact(wait.mean_cost.clone())),
    ]
}

fn draw_by_draw(wait: &Wait) -> Table<'_> {
    let nearly_all = wait.chance.value().times(&Fraction::new(99u64.into(), 100u64.into()));
    let mut rows = vec![];
    let mut before = Fraction::whole(0);
    for (draws, by_then) in (0..).zip(wait.by_draw()) {
        if draws > 0 || !by_then.is_zero() || wait.limit == 0 {
            let on_this_draw = Measure::Chance.exact(by_then.minus(&before));
            rows.push(vec![
                Cell::Count(draws),
                on_this_draw,
                Measure::Chance.exact(by_then.clone()),
            ]);
        }
        before = by_then.clone();
        if before.is_one() || (before > nearly_all && draws >= FEWEST_DRAWS_SHOWN) {
            break;
        }
    }
    if before < *wait.chance.value() {
        let later = Measure::Chance.exact(wait.chance.value().minus(&before));
        rows.push(vec![Cell::text("later"), later, Cell::figure(&wait.chance)]);
    }
    let headings = [
        ("draw", ColumnRole::Label),
        ("on this draw", ColumnRole::Detail),
        ("by then", ColumnRole::Curve),
    ];
    Table::of_rows(&headings, rows)
}
