//! One chance or mean for each row.

use super::chart::{Charted, Missed};
use super::charting;
use super::columns;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::Words;
use super::restate::condition;
use super::{needs, plays};
use crate::answer::chance::{Chance, Chances};
use crate::english::capitalised;
use crate::figure::Figure;
use crate::inputs::Key;

pub(super) const NO_EFFECTS: &str = "no effects";

impl Report for Chances<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        words.restate(format!(
            "{} {}",
            capitalised(Measure::of(self.rows.scenario()).word()),
            words.subject()
        ))
    }

    fn records(&self) -> Records<'_> {
        let mut columns = columns::for_programs(&self.rows);
        let value = columns.len();
        columns.push(own_column(self, Measure::key));
        columns.extend(needs::chances(&self.rows, figures));
        columns.extend(needs::verdicts(&self.rows, figures, false));
        Records { value, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        if !self.rows.scenario().inputs.is_one_row() {
            return row_by_row(self);
        }
        let mut blocks = vec![Block::Table(one_answer(self)), needs::block(&self.rows, figures)];
        blocks.extend(lands_alone(self));
        blocks.extend(plays::blocks(&self.rows.first, &self.plays));
        blocks.extend(plays::first_plays(&self.rows.first, &self.first_plays));
        blocks
    }

    fn chart(&self) -> Charted {
        if self.rows.scenario().inputs.is_one_row() {
            let (mut chart, row) = (charting::of_table(&one_answer(self))?, &self.rows.rows[0]);
            let missed = self.rows.scenario().missed_target(&row.point, &row.figures.value);
            chart.panels[0].missed.extend(missed.map(|target| Missed {
                series: 0,
                mark: 0,
                target,
            }));
            return Ok(chart);
        }
        sweep_chart(self, &[])
    }
}

/// A warning under figures that leave out mana which the deck has.
pub(super) fn lands_alone<'a>(chances: &Chances<'_>) -> Option<Block<'a>> {
    let assumed = chances.rows.scenario().assumed.as_ref();
    let text = "This counts one mana from each land, as an exact figure must. Without --exact \
        or --fraction, the deck's other mana is played too.";
    assumed.filter(|assumed| !assumed.uncounted.is_empty()).map(|_| Block::Text(text.into()))
}

pub(super) fn figures(chance: &Chance) -> (&Figure, &[Figure]) {
    (&chance.value, chance.needs())
}

pub(super) fn own_column<'a>(
    chances: &'a Chances<'a>,
    heading: fn(Measure) -> &'static str,
) -> Column<'a> {
    let measure = Measure::of(chances.rows.scenario());
    Column::new(heading(measure), measure.role(), move |row| {
        measure.cell(&chances.rows.rows[row].figures.value)
    })
}

/// For people: a row's figure, and those to compare it with. `change` says what from.
pub(super) fn figure_columns<'a>(chances: &'a Chances<'a>, change: &str) -> Vec<Column<'a>> {
    let measure = Measure::of(chances.rows.scenario());
    let figures = |row: usize| &chances.rows.rows[row].figures;
    vec![
        own_column(chances, Measure::word),
        Column::new(change, ColumnRole::Detail, move |row| measure.change(figures(row).change())),
        Column::new(
            columns::no_mulligan(chances.rows.scenario()),
            ColumnRole::Detail,
            move |row| measure.cell(figures(row).without_mulligans()),
        ),
        Column::new(NO_EFFECTS, ColumnRole::Detail, move |row| {
            measure.cell(figures(row).without_effects())
        }),
        Column::new("in one game", ColumnRole::Detail, move |row| {
            Cell::figure(figures(row).in_one_game())
        }),
    ]
}

pub(super) fn row_by_row<'a>(chances: &'a Chances<'a>) -> Vec<Block<'a>> {
    let mut columns = columns::for_people(&chances.rows);
    columns.extend(figure_columns(chances, "vs first"));
    columns.extend(needs::chances(&chances.rows, figures));
    columns.extend(needs::verdicts(&chances.rows, figures, true));
    let table = Table::new(chances.rows.rows.len(), columns).without_blank_columns();
    [Block::Table(table)].into_iter().chain(lands_alone(chances)).collect()
}

/// The answer, beside the answers to the questions that it is most often taken for.
fn one_answer<'a>(chances: &'a Chances<'a>) -> Table<'a> {
    let (situation, chance) = (&chances.rows.first, &chances.rows.rows[0].figures);
    let measure = Measure::of(situation.scenario);
    let mut rows = if situation.mulligans > 0 {
        vec![
            vec![Cell::text("with mulligans"), measure.cell(&chance.value)],
            vec![
                Cell::text(if situation.plays_effects { "without mulligans" } else { "without" }),
                measure.cell(chance.without_mulligans()),
            ],
        ]
    } else if situation.plays_effects {
        let label = match (situation.scenario.effects.is_complete, situation.scenario.sampling()) {
            (false, _) => "with these effects",
            (true, Some(_)) => "with effects",
            (true, None) => "with best play",
        };
        vec![vec![Cell::text(label), measure.cell(&chance.value)]]
    } else if situation.scenario.redraw.is_some() {
        let label = if situation.is_as_dealt { "as dealt" } else { "after mulligans" };
        vec![vec![Cell::text(label), measure.cell(&chance.value)]]
    } else if measure == Measure::Mean {
        vec![vec![Cell::text("on average"), measure.cell(&chance.value)]]
    } else if chances.neighbours.is_empty() {
        vec![
            vec![Cell::text("holds"), Cell::figure(&chance.value)],
            vec![Cell::text("fails"), Cell::computed(chance.value.complement())],
        ]
    } else {
        let rows = chances.neighbours.iter().map(|(relation, chance)| {
            let label = format!("{} {}", condition::relation(*relation), situation.want());
            vec![Cell::text(label), Cell::figure(chance)]
        });
        rows.collect()
    };
    rows.extend(
        chance
            .without_effects()
            .map(|value| vec![Cell::text("without effects"), measure.cell(value)]),
    );
    rows.extend(
        chance.in_one_game().map(|chance| vec![Cell::text("in one game"), Cell::figure(chance)]),
    );
    if situation.scenario.redraw.is_some() && !situation.is_as_dealt {
        let as_dealt = chance.without_mulligans();
        rows.extend(as_dealt.map(|value| vec![Cell::text("as dealt"), measure.cell(value)]));
    }
    let headings = [("", ColumnRole::Label), (measure.word(), measure.role())];
    Table::of_rows(&headings, rows).leading_with_answer()
}

pub(super) fn sweep_chart(chances: &Chances<'_>, preferred: &[Key]) -> Charted {
    let scale = Measure::of(chances.rows.scenario()).scale();
    charting::of_sweep(&chances.rows, preferred, scale, |row| Some(row.figures.value.clone()))
}
