//! `wait`: how many draws it takes until the need holds.

use super::odds::describe_plays;
use crate::condition::Relation;
use crate::english::counted;
use crate::exact::{Event, Fraction, Logic, Played};
use crate::question::calculator::{Calculator, Rows, over_sides};
use crate::question::error::{impossible, invalid};
use crate::question::search::first_past;
use crate::question::situation::{Side, Situation};
use crate::question::sweep::Sweep;
use crate::question::words::Words;
use crate::question::{Error, Key};
use crate::report::{Block, Cell, Column, Report, Table};

/// Beyond one group, each draw is a count of its own.
const MAX_DRAWS: u64 = 2000;
const MOST_DRAWS_SHOWN: u64 = 100;

struct Waiting {
    /// The most draws made: the limit, or the cards left.
    limit: u64,
    chance: Fraction,
    mean: Fraction,
    median: u64,
    /// The chance of being done by each draw from 0. It may stop before the limit.
    by_draw: Vec<Fraction>,
    plays: Vec<Played>,
}

pub(super) fn report(calculator: &mut Calculator<'_>) -> Result<Report, Error> {
    let question = calculator.question;
    if let Some(window) = question.needs.iter().flat_map(|need| need.condition.windows()).next() {
        invalid!(
            "wait draws until the need holds, so the need cannot have a window of its own; drop \
             '{window}'"
        );
    }
    let in_full = calculator.detail.for_people && question.is_one_row();
    let columns = vec![
        Column::new("probability", "chance"),
        Column::new("mean_draws", "mean draws"),
        Column::new("median_draws", "median"),
        if question.input(Key::Cost).is_some() {
            Column::new("mean_cost", "mean cost")
        } else {
            Column::for_programs("mean_cost")
        },
    ];
    let sweep = Sweep::new(&question.inputs, None);
    let mut blocks = vec![];
    let Rows { table, possible, first } =
        calculator.rows(&sweep, columns, |calculator, point, cells| {
            let situation = calculator.situation(point)?;
            let waiting = if question.is_plain() {
                one_group(calculator, &situation, in_full)?
            } else {
                any_need(calculator, &situation)?
            };
            if waiting.chance.is_zero() && point.get(Key::Limit).is_none() {
                impossible!(
                    "the need is never met, so the wait has no end; add copies or a --limit"
                );
            }
            if in_full {
                blocks = vec![draw_by_draw(&waiting)];
                blocks.extend(describe_plays(&situation, &waiting.plays));
                if situation.mulligans() > 0 {
                    blocks.extend(without_mulligans(calculator, &situation));
                }
            }
            let price = question
                .price
                .clone()
                .unwrap_or_else(|| Fraction::whole(point.get(Key::Cost).unwrap_or(1)));
            let cost = waiting.mean.times(&price);
            cells.extend(situation.cells());
            cells.extend([
                Cell::chance(waiting.chance),
                Cell::mean(waiting.mean),
                Cell::Count(waiting.median),
                Cell::mean(cost),
            ]);
            Ok(())
        })?;

    let sample = calculator.situation(&first)?;
    let words = Words::new(&sample, &table);
    let mut restated = words.restate(format!("Draws until you have seen {}", words.need()));
    let limit = words.say(Key::Limit).map_or("when the deck runs out".into(), |limit| {
        format!("after {}", counted(limit, "draw", "draws"))
    });
    let cost = question.price.as_ref().map(Fraction::significant).or(words.say(Key::Cost));
    let cost =
        cost.map(|cost| format!("; each costs {cost}, the hit included")).unwrap_or_default();
    restated
        .facts
        .push(("Draws", format!("one at a time after the cards seen, giving up {limit}{cost}")));
    let answer = table.columns.len() - 1;
    let mut report = Report::new(restated, table, answer);
    report.blocks.splice(..0, blocks);
    report.working = calculator.working(&sweep, &possible, explain)?;
    Ok(report)
}

fn draws_left(situation: &Situation<'_>, side: &Side) -> u64 {
    (situation.drawable - side.seen).min(situation.point.get(Key::Limit).unwrap_or(u64::MAX))
}

fn limit(situation: &Situation<'_>) -> u64 {
    situation.sides.iter().map(|side| draws_left(situation, side)).max().unwrap_or(0)
}

fn one_group(
    calculator: &mut Calculator<'_>,
    situation: &Situation<'_>,
    in_full: bool,
) -> Result<Waiting, Error> {
    let limit = limit(situation);
    let mean = over_sides(situation, |side| {
        let mut place = |seen| {
            situation.hits_among(seen).mean_place(situation.want(), calculator.engine.binomials())
        };
        Ok(place(side.seen + draws_left(situation, side))?.minus(&place(side.seen)?))
    })?;
    let binomials = calculator.engine.binomials();
    let mut found = |side: &Side, draws: u64| {
        let hits = situation.hits_among(side.seen + draws.min(draws_left(situation, side)));
        Ok(hits.chance(situation.want()..=u64::MAX, binomials)?)
    };
    let median = first_past(limit, |draws| {
        let stopped = |side: &Side| {
            if draws < draws_left(situation, side) {
                found(side, draws)
            } else {
                Ok(Fraction::whole(1))
            }
        };
        Ok(over_sides(situation, stopped)? >= Fraction::half())
    })?;
    let mut by = |draws: u64| over_sides(situation, |side| found(side, draws));
    let by_draw = (0..=limit.min(MOST_DRAWS_SHOWN))
        .filter(|_| in_full)
        .map(&mut by)
        .collect::<Result<_, _>>()?;
    Ok(Waiting { limit, chance: by(limit)?, mean, median, by_draw, plays: vec![] })
}

fn any_need(calculator: &mut Calculator<'_>, situation: &Situation<'_>) -> Result<Waiting, Error> {
    let limit = limit(situation);
    if limit > MAX_DRAWS {
        invalid!(
            "waiting through {limit} draws for more than one group is past the limit of \
             {MAX_DRAWS}; add a smaller --limit"
        );
    }
    let need = situation.need();
    let plays = situation.mulligans() > 0;
    let outcome = calculator.outcome(situation, |side| {
        let left = draws_left(situation, &side);
        let after = |draws: u64| situation.place(&need, side.after(draws));
        let found = after(left)?;
        if !found.only_rises() {
            invalid!(
                "wait needs a condition that more cards cannot undo; use only 'at least' tests \
                 (>=, >, 2+), without 'not'"
            );
        }
        // One side may run out of cards first, and has then stopped as surely as by finding them.
        let stopped = (0..limit)
            .rev()
            .map(|draws| if draws < left { after(draws) } else { Ok(Logic::All(vec![])) });
        let stopped: Vec<Event> = stopped.collect::<Result<_, _>>()?;
        // A mulligan's open choices go to the chance within the limit, then to the shortest wait.
        let soonest = if plays { stopped.clone() } else { vec![] };
        Ok([vec![found], soonest]
            .into_iter()
            .chain(stopped.into_iter().map(|event| vec![event]))
            .collect())
    })?;
    let chance = outcome.aims[0].clone();
    let mut stopped = Fraction::over_one_denominator(&outcome.aims[2..]);
    stopped.reverse();
    let mean =
        stopped.iter().fold(Fraction::whole(0), |sum, stopped| stopped.complement().plus(&sum));
    let median = stopped
        .iter()
        .position(|stopped| *stopped >= Fraction::half())
        .map_or(limit, |draws| draws as u64);
    let by_draw =
        stopped.into_iter().map(|stopped| stopped.min(chance.clone())).chain([chance.clone()]);
    let by_draw = by_draw.take(MOST_DRAWS_SHOWN as usize + 1).collect();
    Ok(Waiting { limit, chance, mean, median, by_draw, plays: outcome.plays })
}

fn without_mulligans<'a>(
    calculator: &mut Calculator<'a>,
    situation: &Situation<'a>,
) -> Option<Block> {
    let without = calculator.without_mulligans(situation).ok()?;
    let waiting = any_need(calculator, &without).ok()?;
    let mut table = Table::new(["", "chance", "mean draws"].map(Column::for_people).into());
    table.cells.extend([
        Cell::text("without mulligans"),
        Cell::chance(waiting.chance),
        Cell::mean(waiting.mean),
    ]);
    Some(Block::Table(table))
}

fn draw_by_draw(waiting: &Waiting) -> Block {
    let mut table = Table::new(["draw", "on this draw", "by then"].map(Column::for_people).into());
    table.columns[2].odds = true;
    let nearly_all = waiting.chance.times(&Fraction::new(99u64.into(), 100u64.into()));
    let mut before = Fraction::whole(0);
    for (draws, by_then) in (0..).zip(&waiting.by_draw) {
        if draws > 0 || !by_then.is_zero() || waiting.limit == 0 {
            table.cells.extend([
                Cell::Count(draws),
                Cell::chance(by_then.minus(&before)),
                Cell::chance(by_then.clone()),
            ]);
        }
        before = by_then.clone();
        if before.is_one() || (before > nearly_all && draws >= 10) {
            break;
        }
    }
    if before < waiting.chance {
        table.cells.extend([
            Cell::text("later"),
            Cell::chance(waiting.chance.minus(&before)),
            Cell::chance(waiting.chance.clone()),
        ]);
    }
    Block::Table(table)
}

fn explain(
    calculator: &mut Calculator<'_>,
    situation: &Situation<'_>,
) -> Result<Vec<String>, Error> {
    let mut lines = vec![
        "The mean is the sum, over each draw up to the limit, of the chance of still waiting \
         before it."
            .to_owned(),
    ];
    for side in &situation.sides {
        let first = side.after(draws_left(situation, side).min(1));
        lines.push(
            "Each such chance is counted like this one, of being done by the first draw (before \
             any mulligan):"
                .into(),
        );
        lines.extend(match calculator.question.is_plain() {
            true => calculator.explain_one_group(
                situation.hits_among(first.seen),
                Relation::AtLeast,
                situation.want(),
            ),
            false => calculator.explain_piles(situation, &situation.need(), first)?,
        });
    }
    Ok(lines)
}
