//! `single` without `--want`: the chance of every count, and the mean.

use crate::condition::Relation;
use crate::exact::Fraction;
use crate::question::calculator::{Calculator, Rows, check_total_bits};
use crate::question::error::invalid;
use crate::question::situation::Situation;
use crate::question::sweep::{Sweep, check_rows};
use crate::question::words::Words;
use crate::question::{Error, Key};
use crate::report::{Block, Cell, Column, Report, Table};

pub(super) fn report(calculator: &mut Calculator<'_>) -> Result<Report, Error> {
    let question = calculator.question;
    if !question.tests.is_empty() {
        invalid!(
            "with a test on a group, the counts are no longer a distribution; move the test to \
             --given, or add --want"
        );
    }
    let sweep = Sweep::new(&question.inputs, None);
    check_size(calculator, &sweep)?;
    // The count goes where `--want` would be; the other columns are then moved up to make room.
    let want_at = question.position(Key::Hand).unwrap_or(0);
    let columns = vec![
        Column::new("want", "count"),
        Column::new("probability", "exactly").with_odds(),
        Column::new("at_most", "at most"),
        Column::new("at_least", "at least"),
        Column::new("mean", "mean"),
    ];
    let Rows { mut table, possible, first } =
        calculator.rows(&sweep, columns, |calculator, point, cells| {
            let situation = calculator.situation(point)?;
            let (chances, mean) = distribution(calculator, &situation)?;
            let mut fewer = Fraction::whole(0);
            for (count, chance) in (0..).zip(chances) {
                let at_least = fewer.complement();
                fewer = chance.plus(&fewer);
                cells.extend(situation.cells().chain([Cell::Count(count)]));
                cells.extend([chance, fewer.clone(), at_least].map(Cell::chance));
                cells.push(Cell::mean(mean.clone()));
            }
            Ok(())
        })?;
    let (width, count_at) = (table.columns.len(), question.inputs.len() + 1);
    table.columns[want_at..=count_at].rotate_right(1);
    table.cells.chunks_mut(width).for_each(|row| row[want_at..=count_at].rotate_right(1));

    let sample = calculator.situation(&first)?;
    let words = Words::new(&sample, &table);
    let mut report = Report::new(
        words.restate(format!("Chance of drawing {}", words.need())),
        table,
        count_at + 1,
    );
    if possible.len() == 1 {
        report.table.columns[width - 1].title = None;
        let mut mean = Table::new(vec![Column::for_people(""), Column::for_people("")]);
        mean.cells.extend([Cell::text("mean"), report.table.cells[width - 1].clone()]);
        report.blocks.push(Block::Table(mean));
    }
    report.working = calculator.working(&sweep, &possible, explain)?;
    Ok(report)
}

fn most_hits(situation: &Situation<'_>) -> u64 {
    situation
        .sides
        .iter()
        .map(|side| situation.hits_among(side.seen).most_hits())
        .max()
        .unwrap_or(0)
}

fn check_size<'a>(calculator: &mut Calculator<'a>, sweep: &Sweep<'a>) -> Result<(), Error> {
    sweep.len()?;
    let (mut rows, mut bits) = (0u64, 0u64);
    sweep.visit(&mut |point| {
        let Ok(situation) = calculator.situation(point) else { return Ok(()) };
        rows += most_hits(&situation) + 1;
        bits =
            bits.saturating_add((3 * situation.bits()).saturating_mul(most_hits(&situation) + 1));
        check_rows(rows)
            .and(check_total_bits(bits))
            .or_else(|error| invalid!("{error}, as with --want 0..10"))
    })
}

fn distribution(
    calculator: &mut Calculator<'_>,
    situation: &Situation<'_>,
) -> Result<(Vec<Fraction>, Fraction), Error> {
    let mut chances = vec![];
    if calculator.question.is_plain()
        && let [side] = situation.sides[..]
    {
        let draw = situation.hits_among(side.seen);
        return Ok((draw.distribution(calculator.engine.binomials())?, draw.mean()));
    }
    for count in 0..=most_hits(situation) {
        chances.push(
            calculator.chance_of(situation, &situation.bound.hits(Relation::Exactly, count))?,
        );
    }
    let chances = Fraction::over_one_denominator(&chances);
    let sum = |weight: fn(u64) -> u64| {
        let terms = (0..)
            .zip(&chances)
            .map(|(count, chance)| chance.times(&Fraction::whole(weight(count))));
        terms.fold(Fraction::whole(0), |sum, term| term.plus(&sum))
    };
    // Each count was played for on its own, so they add up to more than 1 if any choice mattered.
    if !sum(|_| 1).is_one() {
        invalid!(
            "what you keep or give back in a mulligan depends on the count that you are after, \
             so there is no one distribution; add --want, or use `hyper at-least`"
        );
    }
    let mean = sum(|count| count);
    Ok((chances, mean))
}

fn explain(
    calculator: &mut Calculator<'_>,
    situation: &Situation<'_>,
) -> Result<Vec<String>, Error> {
    let mut lines = vec![];
    for &side in &situation.sides {
        let draw = situation.hits_among(side.seen);
        if calculator.question.is_plain() {
            let mut terms = calculator.explain_one_group(draw, Relation::AtMost, draw.most_hits());
            terms.retain(|line| {
                !line.starts_with("Chance") && !line.starts_with("In a spreadsheet")
            });
            lines.extend(terms);
            lines.push(format!(
                "Mean: {} x {} / {} = {}",
                draw.seen,
                draw.copies,
                draw.deck,
                draw.mean().reduced()
            ));
            lines.push(format!(
                "In a spreadsheet, for k: =HYPGEOM.DIST(k, {}, {}, {}, FALSE)",
                draw.seen, draw.copies, draw.deck
            ));
        } else {
            lines.push("For exactly 1, before any mulligan; --want explains another count.".into());
            lines.extend(calculator.explain_piles(
                situation,
                &situation.bound.hits(Relation::Exactly, 1),
                side,
            )?);
        }
    }
    Ok(lines)
}
