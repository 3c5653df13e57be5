//! `solve`: the smallest or largest value of one input that reaches a target.

use super::odds::mulligan_blocks;
use crate::counts::Counts;
use crate::exact::{Fraction, TooBig};
use crate::question::calculator::{Calculator, Rows};
use crate::question::error::invalid;
use crate::question::search::first_past;
use crate::question::situation::Situation;
use crate::question::sweep::{Point, Sweep};
use crate::question::words::Words;
use crate::question::{Error, Goal, Key};
use crate::report::{Block, Cell, Column, Report, Table};

const MAX_SCANNED: u64 = 500_000;
/// Past this many values, it is the range and not the question that is too large.
const LONG_SCAN: u64 = 100;

/// A value that was tried.
struct Trial<'a> {
    value: u64,
    situation: Situation<'a>,
    chance: Fraction,
}

struct Search<'a, 'b> {
    calculator: &'b mut Calculator<'a>,
    goal: &'b Goal,
    point: Point<'a>,
    unknown: usize,
    values: &'a Counts,
    /// The best value that falls short.
    nearest: Option<Trial<'a>>,
    /// Why the first impossible value was so.
    impossible: Option<Error>,
}

pub(super) fn report(calculator: &mut Calculator<'_>, goal: &Goal) -> Result<Report, Error> {
    let question = calculator.question;
    let searched = question.inputs.iter().enumerate().find(|(_, input)| input.searched);
    let Some((unknown, input, values)) =
        searched.and_then(|(at, input)| Some((at, input, input.counts.as_ref()?)))
    else {
        invalid!("--for {} is no input of this question; choose another", goal.unknown);
    };
    let columns = vec![
        Column::new("probability", "chance"),
        Column::new("near_miss", "near miss"),
        Column::new("near_miss_probability", "its chance"),
    ];
    let sweep = Sweep::new(&question.inputs, None);
    let (mut points, mut shortfalls, mut at_edge) = (vec![], vec![], false);
    let Rows { table, .. } = calculator.rows(&sweep, columns, |calculator, point, cells| {
        let mut search = Search {
            calculator,
            goal,
            point: point.clone(),
            unknown,
            values,
            nearest: None,
            impossible: None,
        };
        let found = if search.is_monotone() { search.bisect()? } else { search.scan()? };
        let miss = match &found {
            Some(found) => search.one_step_short(found.value)?,
            None => search.nearest.take(),
        };
        let Some(shown) = found.as_ref().or(miss.as_ref()) else {
            return Err(search
                .impossible
                .unwrap_or(Error::Impossible("no value is possible".into())));
        };
        let start = cells.len();
        cells.extend(shown.situation.cells());
        points.push(shown.situation.point.clone());
        at_edge |= input.key == Key::Deck && goal.largest && shown.value == values.most();
        if found.is_none() {
            cells[start + unknown] = Cell::Blank;
            shortfalls.push(format!(
                "{} {}, with {}%",
                input.name,
                shown.value,
                shown.chance.percent(2)
            ));
        }
        cells.push(found.map_or(Cell::Blank, |found| Cell::chance(found.chance)));
        cells.extend(miss.map_or([Cell::Blank, Cell::Blank], |miss| {
            [Cell::Count(miss.value), Cell::chance(miss.chance)]
        }));
        Ok(())
    })?;
    points.reverse();
    if at_edge {
        calculator.notes.push(format!(
            "the search ended at a deck of {}; give --deck a range to look elsewhere",
            values.most()
        ));
    }

    let sample = calculator.situation(&points[0])?;
    let words = Words::new(&sample, &table);
    let target = goal.target.times(&Fraction::whole(100)).significant();
    let end = if goal.largest { "Largest" } else { "Smallest" };
    let headline = format!(
        "{end} X ({}) for a chance of {target}% or more of drawing {}",
        input.name,
        words.need()
    );
    let mut report = Report::new(words.restate(headline), table, unknown);
    report.table.columns[unknown].title = Some(format!("X ({})", input.name));
    report.shortfall = shortfalls.last().map(|nearest| match report.table.len() {
        1 => format!("{target}% is out of reach; the nearest is {nearest}"),
        rows => format!(
            "{target}% is out of reach in {} of {rows} rows; in the first, the nearest is \
             {nearest}",
            shortfalls.len()
        ),
    });
    if calculator.detail.for_people && question.is_one_row() {
        let mut answer = one_answer(&report.table, unknown, &input.name);
        let mut plays = vec![];
        if sample.mulligans() > 0 {
            let value = Cell::Count(sample.point.values[unknown]);
            answer.cells.extend([
                Cell::text("without mulligans"),
                value,
                calculator.chance_without_mulligans(&sample)?,
            ]);
            plays = mulligan_blocks(calculator, &sample)?;
        }
        report.blocks = [Block::Answer(answer)].into_iter().chain(plays).collect();
    }
    if calculator.detail.explain {
        report.working = calculator.working_of(&points, Calculator::explain)?;
    }
    Ok(report)
}

fn one_answer(rows: &Table, unknown: usize, name: &str) -> Table {
    let mut table = Table::new(vec![
        Column::for_people(""),
        Column::for_people(name),
        Column::for_people("chance").with_odds(),
    ]);
    if let [.., chance, miss, miss_chance] = rows.row(0) {
        let reached = *chance != Cell::Blank;
        if reached {
            table.cells.extend([Cell::text("X"), rows.row(0)[unknown].clone(), chance.clone()]);
        }
        if *miss != Cell::Blank {
            let label = if reached { "one step short" } else { "out of reach; nearest" };
            table.cells.extend([Cell::text(label), miss.clone(), miss_chance.clone()]);
        }
    }
    table
}

impl<'a> Search<'a, '_> {
    fn key(&self) -> Key {
        self.calculator.question.inputs[self.unknown].key
    }

    /// More copies or cards never lower a plain at-least chance, and a larger deck never raises it.
    fn is_monotone(&self) -> bool {
        let question = self.calculator.question;
        let wants_turn = question.counts(Key::Want).is_none();
        question.is_plain()
            && matches!(
                (self.key(), wants_turn),
                (Key::Copies | Key::Hand | Key::Extra | Key::Deck, _) | (Key::Turn, false)
            )
    }

    /// `None` if the value is impossible.
    fn attempt(&mut self, value: u64) -> Result<Option<Trial<'a>>, Error> {
        self.point.values[self.unknown] = value;
        let trial = self.calculator.situation(&self.point).and_then(|situation| {
            Ok(Trial { value, chance: self.calculator.chance(&situation)?, situation })
        });
        match trial {
            Err(error @ Error::Impossible(_)) => {
                self.impossible.get_or_insert(error);
                Ok(None)
            }
            trial => trial.map(Some),
        }
    }

    /// Keeps a trial that reaches the target, and remembers the best that does not.
    fn reaching(&mut self, trial: Trial<'a>) -> Option<Trial<'a>> {
        if trial.chance >= self.goal.target {
            return Some(trial);
        }
        if self.nearest.as_ref().is_none_or(|nearest| trial.chance > nearest.chance) {
            self.nearest = Some(trial);
        }
        None
    }

    fn scan(&mut self) -> Result<Option<Trial<'a>>, Error> {
        let count = self.values.len();
        for step in 0..count {
            let value = self.values.nth(if self.goal.largest { count - 1 - step } else { step });
            let trial = match self.attempt(value) {
                _ if step == MAX_SCANNED => return Err(self.too_long(step)),
                Err(Error::TooBig(TooBig::States)) if step >= LONG_SCAN => {
                    return Err(self.too_long(step));
                }
                trial => trial?,
            };
            let Some(trial) = trial else { continue };
            if self.calculator.question.is_plain()
                && self.calculator.engine.charge_tail(trial.situation.bits()).is_err()
            {
                return Err(self.too_long(step));
            }
            if let Some(found) = self.reaching(trial) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn too_long(&self, tried: u64) -> Error {
        let unknown = &self.goal.unknown;
        Error::Invalid(format!(
            "the search reached its work limit after {tried} values; narrow --for {unknown} \
             by giving it a range"
        ))
    }

    /// The values that reach the target are one run, with those that fall short on one side of
    /// it and the impossible ones on the other.
    fn bisect(&mut self) -> Result<Option<Trial<'a>>, Error> {
        let short_comes_first = self.key() != Key::Deck;
        let largest = self.goal.largest;
        let low = first_past(self.values.len(), |position| {
            Ok(match self.attempt(self.values.nth(position))?.map(|trial| self.reaching(trial)) {
                Some(Some(_)) => !largest,
                Some(None) => !short_comes_first,
                None => short_comes_first,
            })
        })?;
        let position = if largest { low.checked_sub(1) } else { Some(low) };
        let Some(position) = position.filter(|&position| position < self.values.len()) else {
            return Ok(None);
        };
        Ok(self.attempt(self.values.nth(position))?.and_then(|trial| self.reaching(trial)))
    }

    /// The next value on the side that the search came from, even if that is outside the range.
    fn one_step_short(&mut self, value: u64) -> Result<Option<Trial<'a>>, Error> {
        let short = if self.goal.largest { Some(value + 1) } else { value.checked_sub(1) };
        short.map_or(Ok(None), |short| self.attempt(short))
    }
}
