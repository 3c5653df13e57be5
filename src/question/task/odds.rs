//! `single`, `at-least`, `at-most` and `multivariate`: one chance per row.

use crate::condition::Relation;
use crate::english::{cards, counted};
use crate::exact::{Fraction, Played};
use crate::game::MulliganRule;
use crate::question::Error;
use crate::question::advice::{what_to_hold, which_to_keep};
use crate::question::calculator::{Calculator, Rows};
use crate::question::situation::{Side, Situation};
use crate::question::sweep::Sweep;
use crate::question::words::Words;
use crate::report::{Block, Cell, Column, Report, Table};

pub(super) fn report(calculator: &mut Calculator<'_>) -> Result<Report, Error> {
    let sweep = Sweep::new(&calculator.question.inputs, None);
    let (mut report, possible) = sweep_report(calculator, &sweep, "Chance of drawing")?;
    report.working = calculator.working(&sweep, &possible, Calculator::explain)?;
    if calculator.detail.for_people && calculator.question.is_one_row() {
        let situation = calculator.situation(&calculator.points_of(&sweep, &possible, &[0])?[0])?;
        report.blocks = one_answer(calculator, &situation, &report.table.cells[report.answer..])?;
    }
    Ok(report)
}

/// The chance of every point, and which points were possible.
pub(super) fn sweep_report<'a>(
    calculator: &mut Calculator<'a>,
    sweep: &Sweep<'a>,
    opening: &str,
) -> Result<(Report, Vec<bool>), Error> {
    let compares = calculator.detail.for_people && calculator.question.pool.libraries.len() > 1;
    let mut columns = vec![Column::new("probability", "chance").with_odds()];
    columns.extend(compares.then(|| Column::for_people("vs first")));
    let shows_without = calculator.detail.for_people && calculator.question.mulligan.is_some();
    columns.extend(shows_without.then(|| Column::for_people("no mulligan")));
    let Rows { mut table, possible, first } =
        calculator.rows(sweep, columns, |calculator, point, cells| {
            let situation = calculator.situation(point)?;
            cells.extend(situation.cells());
            cells.push(Cell::chance(calculator.chance(&situation)?));
            cells.extend(compares.then_some(Cell::Blank));
            cells.extend(
                shows_without
                    .then(|| calculator.chance_without_mulligans(&situation))
                    .transpose()?,
            );
            Ok(())
        })?;
    let answer = calculator.question.inputs.len() + 1;
    if compares {
        compare_lists(&mut table, answer, &possible, calculator.question.pool.libraries.len());
    }
    let sample = calculator.situation(&first)?;
    let words = Words::new(&sample, &table);
    let question = words.restate(format!("{opening} {}", words.need()));
    Ok((Report::new(question, table, answer), possible))
}

/// Fills the column after `answer`. The list is the slowest input, so each has an equal run of points.
fn compare_lists(table: &mut Table, answer: usize, possible: &[bool], lists: usize) {
    let mut rows = 0..;
    let rows: Vec<Option<usize>> =
        possible.iter().map(|&possible| possible.then(|| rows.next()).flatten()).collect();
    let (first, others) = rows.split_at(rows.len() / lists);
    for (row, base) in
        others.iter().zip(first.iter().cycle()).filter_map(|(row, base)| row.zip(*base))
    {
        if let (Some(chance), Some(base)) =
            (table.row(row)[answer].fraction(), table.row(base)[answer].fraction())
        {
            let difference =
                Cell::Difference(chance < base, Box::new(chance.max(base).minus(chance.min(base))));
            table.cells[row * table.columns.len() + answer + 1] = difference;
        }
    }
}

/// The answer, beside the answers to the questions that it is most often taken for.
/// `figures` are the row's own: its chance first and, with mulligans, the chance without last.
fn one_answer<'a>(
    calculator: &mut Calculator<'a>,
    situation: &Situation<'a>,
    figures: &[Cell],
) -> Result<Vec<Block>, Error> {
    let question = calculator.question;
    let answer = figures[0].clone();
    let mut table =
        Table::new(vec![Column::for_people(""), Column::for_people("chance").with_odds()]);
    let mut add = |label: String, chance: Cell| table.cells.extend([Cell::text(label), chance]);
    let mut blocks = vec![];
    calculator.engine.begin_answer();
    if situation.mulligans() > 0 {
        add("with mulligans".into(), answer);
        blocks = mulligan_blocks(calculator, situation)?;
        add("without".into(), figures[figures.len() - 1].clone());
    } else if question.hits.is_empty() || !question.tests.is_empty() {
        let fails =
            answer.fraction().map_or(Cell::Blank, |chance| Cell::chance(chance.complement()));
        add("holds".into(), answer);
        add("fails".into(), fails);
    } else {
        let want = situation.want();
        let mut chance = |relation| match question.is_plain() {
            _ if relation == question.relation => {
                Ok(answer.fraction().cloned().unwrap_or(Fraction::whole(0)))
            }
            true => calculator.plain_chance(situation, relation),
            false => calculator.chance_of(situation, &situation.bound.hits(relation, want)),
        };
        let (asked, exactly) = (chance(question.relation)?, chance(Relation::Exactly)?);
        let beside = match question.relation {
            Relation::AtLeast => {
                [(Relation::Exactly, exactly), (Relation::Fewer, asked.complement())]
            }
            Relation::AtMost => {
                [(Relation::Exactly, exactly), (Relation::More, asked.complement())]
            }
            _ => [
                (Relation::AtLeast, chance(Relation::AtLeast)?),
                (Relation::AtMost, chance(Relation::AtMost)?),
            ],
        };
        for (relation, chance) in [(question.relation, asked)].into_iter().chain(beside) {
            add(format!("{} {want}", relation.words()), Cell::chance(chance));
        }
    }
    blocks.insert(0, Block::Answer(table));
    Ok(blocks)
}

pub(super) fn mulligan_blocks(
    calculator: &mut Calculator<'_>,
    situation: &Situation<'_>,
) -> Result<Vec<Block>, Error> {
    calculator.engine.begin_answer();
    let outcome = calculator.outcome_of(situation, &situation.need())?;
    Ok(describe_plays(situation, &outcome.plays))
}

/// How often each hand size is kept and, with best play, which hands those are.
pub(super) fn describe_plays(situation: &Situation<'_>, plays: &[Played]) -> Vec<Block> {
    let swaps = situation
        .question
        .mulligan
        .as_ref()
        .is_some_and(|mulligan| mulligan.rule == MulliganRule::Swap);
    let label = |side: &Side, taken: u64| match (swaps, taken) {
        (true, 0) => "as dealt".into(),
        (true, _) => "after a swap".into(),
        (false, _) if situation.free_mulligans() == 0 || taken == 0 => cards(side.hand - taken),
        (false, _) => {
            let size = side.hand - taken.saturating_sub(situation.free_mulligans());
            format!("{}, {}", cards(size), counted(taken, "mulligan", "mulligans"))
        }
    };
    let mut blocks = vec![];
    for (side, played) in situation.sides.iter().zip(plays) {
        let title = match (situation.sides.len(), side.second) {
            (1, _) => "hand played",
            (_, false) => "on the play",
            (_, true) => "on the draw",
        };
        let advises = played.choices.is_some();
        let mut table =
            Table::new(vec![Column::for_people(title), Column::for_people("how often")]);
        table.columns.extend(advises.then(|| Column::for_people("keep")));
        let mut above = String::new();
        for (taken, attempt) in (0..).zip(&played.attempts) {
            table.cells.extend([Cell::text(label(side, taken)), Cell::chance(attempt.clone())]);
            table.cells.extend(played.choices.as_ref().map(|choices| {
                match choices.kept.get(taken as usize) {
                    None => Cell::text("always"),
                    Some(kept) => {
                        let advice = which_to_keep(situation, choices, kept);
                        let is_repeated = advice.len() > 40 && advice == above;
                        above = advice;
                        Cell::text(if is_repeated { "likewise" } else { &above })
                    }
                }
            }));
        }
        blocks.push(Block::Table(table));
        blocks.extend(
            played.holding.as_ref().map(|holding| Block::Text(what_to_hold(situation, holding))),
        );
    }
    blocks
}
