//! Keep or mulligan: the two rows, and which is better.

use super::chart::Charted;
use super::charting;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::Words;
use super::{chance, columns, needs};
use crate::answer::keep::{Verdict, Verdicts};
use crate::english::{card_list, listed};
use crate::figure::{Figure, Reach};
use crate::inputs::Key;

const NO_VERDICT: &str = "No verdict, as the lower figure is only a lower bound; fewer effects \
    or turns would give one.";

impl Report for Verdicts<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        let measure = Measure::of(self.rows.scenario()).word();
        words.restate(format!("Keep or mulligan, for the {measure} {}", words.subject()))
    }

    fn records(&self) -> Records<'_> {
        let (rows, measure) = (&self.rows.rows, Measure::of(self.rows.scenario()));
        let mut columns = columns::for_programs(&self.rows);
        columns.push(Column::new("cards", ColumnRole::Detail, |row| {
            cards(&rows[row].figures).map_or(Cell::Blank, Cell::text)
        }));
        let value = columns.len();
        columns.extend([
            Column::new(measure.key(), measure.role(), move |row| {
                measure.cell(&rows[row].figures.chance.value)
            }),
            Column::new("better", ColumnRole::Detail, |row| {
                needs::mark(Some(rows[row].figures.is_better), false)
            }),
        ]);
        columns.extend(needs::chances(&self.rows, figures));
        Records { value, table: Table::new(rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let (rows, measure) = (&self.rows.rows, Measure::of(self.rows.scenario()));
        let is_one_hand = self.rows.points == 2;
        let mut columns = columns::for_people(&self.rows);
        columns.extend([
            Column::new(verb(self), ColumnRole::Label, |row| {
                cards(&rows[row].figures).map_or(Cell::Blank, Cell::text)
            }),
            Column::new(measure.word(), measure.role(), move |row| {
                measure.cell(&rows[row].figures.chance.value)
            }),
            Column::new(chance::NO_EFFECTS, ColumnRole::Detail, move |row| {
                measure.cell(rows[row].figures.chance.without_effects())
            }),
        ]);
        columns.extend(needs::chances(&self.rows, figures));
        if !is_one_hand && self.ignored.is_empty() {
            columns.push(Column::new("", ColumnRole::Detail, |row| {
                match rows[row].figures.is_better {
                    Reach::Reached => Cell::text("better for this goal"),
                    Reach::Unknown | Reach::Short => Cell::Blank,
                }
            }));
        }
        let mut blocks =
            vec![Block::Table(Table::new(rows.len(), columns).without_blank_columns())];
        if !self.ignored.is_empty() {
            blocks.push(Block::Text(no_verdict(self)));
        } else if is_one_hand {
            blocks.push(Block::Text(advice(self)));
        }
        blocks
    }

    fn chart(&self) -> Charted {
        if let (2, Some(Block::Table(table))) = (self.rows.points, self.blocks().first()) {
            return charting::of_table(table);
        }
        let scale = Measure::of(self.rows.scenario()).scale();
        charting::of_sweep(&self.rows, &[Key::Choice], scale, |row| {
            Some(row.figures.chance.value.clone())
        })
    }
}

fn figures(verdict: &Verdict) -> (&Figure, &[Figure]) {
    chance::figures(&verdict.chance)
}

fn verb(verdicts: &Verdicts<'_>) -> &'static str {
    if verdicts.rows.scenario().mulligans_by_swap() { "swap" } else { "bottom" }
}

fn cards(verdict: &Verdict) -> Option<String> {
    let each = verdict
        .put_back
        .iter()
        .map(|cards| card_list(cards.iter().map(|(name, count)| (&**name, *count))));
    match &each.collect::<Vec<_>>()[..] {
        [Some(play), Some(draw)] if play != draw => {
            Some(format!("{play} on the play, or {draw} on the draw"))
        }
        sides => sides.first()?.clone(),
    }
}

fn no_verdict(verdicts: &Verdicts<'_>) -> String {
    let mend = match verdicts.rows.scenario().sampling() {
        Some(_) => "--treat can say what a card does (`hyper manual mana`)",
        None => "without --exact, mana cards are played",
    };
    let cards = listed(verdicts.ignored.iter(), "and");
    format!("No verdict, as these figures ignore the mana of {cards} in the hand; {mend}.")
}

fn advice(verdicts: &Verdicts<'_>) -> String {
    let mut choices = verdicts.rows.rows.iter().map(|row| &row.figures);
    let Some(better) = choices.find(|verdict| verdict.is_better == Reach::Reached) else {
        return NO_VERDICT.into();
    };
    let choice = if better.is_keep { "keep" } else { "mulligan" };
    let cards =
        cards(better).map(|cards| format!(", and {} {cards}", verb(verdicts))).unwrap_or_default();
    let tie = if better.is_tied { "; a mulligan is just as good" } else { "" };
    // One goal is seldom all that a hand is for, so it overrates a mulligan.
    let scope = match verdicts.rows.scenario() {
        scenario if better.is_keep || scenario.asks_means() => "",
        scenario if scenario.mulligans_by_swap() || !scenario.deck.is_listed() => {
            " To weigh the hand's other cards too, ask for them with --mean."
        }
        _ => " To weigh the whole hand, ask again with no question, and get a balanced one.",
    };
    format!("For this goal alone: {choice}{cards}{tie}.{scope}")
}
