//! The smallest or largest value of one input that reaches a target.

use super::chance::Chance;
use super::counting::counter::{Counter, Outcome};
use super::counting::rows::Rows;
use super::mulligans::{self, Play};
use super::search::first_past;
use super::targets::{self, is_near};
use super::working::Working;
use crate::counts::Counts;
use crate::exact::{Fraction, Route, TooBig};
use crate::fault::{Fault, Impossible, Limit, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::note::{Doubtful, Note};
use crate::scenario::{Input, Point, Situation, Sweep};

const MAX_SCANNED: u64 = 500_000;
/// Past this many values, it is the range and not the question that is too large.
const LONG_SCAN: u64 = 100;

pub(crate) struct Solutions<'a> {
    /// A row's point has the value that was found, or else the nearest.
    pub(crate) rows: Rows<'a, Solution>,
    pub(crate) unknown: &'a Input,
    pub(crate) largest: bool,
    /// For one answer: what was done in mulligans.
    pub(crate) plays: Vec<Play>,
    pub(crate) working: Working<'a>,
}

pub(crate) struct Solution {
    pub(crate) is_reached: bool,
    /// At the row's point.
    pub(crate) chance: Chance,
    /// The value one step short, or the nearest where the target is out of reach.
    pub(crate) near_miss: Option<Box<NearMiss>>,
}

pub(crate) struct NearMiss {
    pub(crate) value: u64,
    pub(crate) chance: Figure,
    /// It reaches the target too, but lies outside the range that was searched.
    pub(crate) is_cut_off: bool,
}

/// The scenario must have a searched input.
pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>, largest: bool) -> Result<Solutions<'a>> {
    let scenario = counter.scenario;
    let searched = scenario.inputs.iter().find(|input| input.is_searched());
    let (unknown, values) =
        searched.and_then(|input| Some((input, input.counts()?))).ok_or(Fault::NoUnknown)?;
    let solve = |counter: &mut Counter<'a, '_>, point: &Point| {
        let point = point.clone();
        let target = scenario.target_of(scenario.goal_at(&point)).ok_or(Fault::NoTarget)?;
        RowSearch {
            counter,
            target,
            largest,
            point,
            unknown,
            values,
            nearest: None,
            impossible: None,
        }
        .solve()
    };
    let rows = Rows::collect_with(counter, &Sweep::new(&scenario.inputs)?, solve, |_| ())?;

    let mut misses = rows.rows.iter().flat_map(|row| &row.figures.near_miss);
    let ends_at_edge = rows.rows.iter().any(|row| unknown.value(&row.point) == values.most());
    if let Some(miss) = misses.find(|miss| miss.is_cut_off) {
        let (unknown, range) = (unknown.name.clone(), values.clone());
        counter.context.notes.push(Note::RangeCutSearch { unknown, range, next: miss.value });
    } else if unknown.key == Key::Deck && largest && ends_at_edge {
        counter.context.notes.push(Note::SearchEndedAtDeck(values.most()));
    }
    counter.context.notes.extend(rows.illegal(|solution| solution.is_reached));
    let mut plays = vec![];
    if counter.is_in_full() {
        plays = mulligans::describe(&rows.first, rows.rows[0].figures.chance.sides());
    }
    let working = Working::of_goals(counter, &rows)?;
    Ok(Solutions { rows, unknown, largest, plays, working })
}

impl Solutions<'_> {
    /// Says so if the target is out of reach in any row, or a need misses its own at a solution.
    pub(crate) fn missed(&self) -> Vec<Note> {
        let (scenario, rows) = (self.rows.scenario(), &self.rows.rows);
        let (reached, missed): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.figures.is_reached);
        let figures = reached.iter().map(|row| row.figures.chance.compared(&row.point));
        let (mut notes, _) = targets::check(scenario, figures);
        if let Some(first) = missed.first()
            && let Some(target) = scenario.target_of(scenario.goal_at(&first.point))
        {
            let nearest =
                first.figures.chance.compared(&first.point).shortfall(scenario, target).into();
            notes.push(Note::OutOfReach { missed: missed.len(), rows: rows.len(), nearest });
        }
        notes
    }
}

/// A value that was tried.
struct Trial<'a> {
    value: u64,
    situation: Situation<'a>,
    outcome: Outcome,
    /// What is compared with the target.
    figure: Figure,
}

/// The search of one row.
struct RowSearch<'a, 'c, 's> {
    counter: &'s mut Counter<'a, 'c>,
    target: &'s Fraction,
    largest: bool,
    point: Point,
    unknown: &'a Input,
    values: &'a Counts,
    /// The best value that falls short.
    nearest: Option<Trial<'a>>,
    /// Why the first impossible value was so.
    impossible: Option<Impossible>,
}

impl<'a> RowSearch<'a, '_, '_> {
    fn solve(mut self) -> Result<(Situation<'a>, Solution)> {
        let found = if self.is_monotone() { self.bisect()? } else { self.scan()? };
        let is_reached = found.is_some();
        let Some(shown) = found.or(self.nearest.take()) else {
            return Err(self.impossible.map_or(Fault::NoUnknown, Fault::Impossible));
        };
        let near_miss = match is_reached {
            true => self.one_step_short(shown.value)?.map(|short| self.near_miss(&short)),
            false => Some(self.near_miss(&shown)),
        };
        let doubt = self.doubt(&shown, is_reached)?;
        let chance = Chance::with_comparison(self.counter, &shown.situation, shown.outcome)?;
        let mut needs = chance.needs().iter().zip(&self.counter.scenario.columns);
        let is_near_need = needs.any(|(need, goal)| is_near(need, goal.target.as_ref()));
        let doubt = doubt.or(is_near_need.then_some(Doubtful::Target { rows: 1 }));
        self.counter.context.notes.extend(doubt.map(Note::WithinMargin));
        Ok((shown.situation, Solution { is_reached, chance, near_miss }))
    }

    /// Where estimates are too rough to settle the answer: the values that it may have.
    fn doubt(&mut self, shown: &Trial<'_>, is_reached: bool) -> Result<Option<Doubtful>> {
        let is_near = shown.figure.is_near(self.target);
        if !is_reached || shown.figure.estimate().is_none() {
            return Ok(is_near.then_some(Doubtful::Reach));
        }
        let count = self.values.len();
        let found = first_past(count, |position| Ok(self.values.nth(position) >= shown.value))?;
        let below = self.near_in_a_row(found, |steps| found - 1 - steps)?;
        let above = self.near_in_a_row(count - 1 - found, |steps| found + 1 + steps)?;
        // Values are doubtful on the side that falls short. On the other they are so only if the
        // found one is, and then the first that is not doubtful may be the answer.
        let beyond = |near: u64| if is_near { near + 1 } else { 0 };
        let (below, above) =
            if self.largest { (beyond(below), above) } else { (below, beyond(above)) };
        let (first, last) = (found.saturating_sub(below), (found + above).min(count - 1));
        let (unknown, range) =
            (self.unknown.name.clone(), self.values.nth(first)..=self.values.nth(last));
        Ok((is_near || first < last).then_some(Doubtful::Solution { unknown, range }))
    }

    /// How many of `most` values in a row have an estimate that is near the target. `position` says
    /// where each lies among the values.
    fn near_in_a_row(&mut self, most: u64, position: impl Fn(u64) -> u64) -> Result<u64> {
        first_past(most, |steps| {
            let trial = self.attempt(self.values.nth(position(steps)))?;
            Ok(trial.is_none_or(|trial| !trial.figure.is_near(self.target)))
        })
    }

    fn near_miss(&self, trial: &Trial<'_>) -> Box<NearMiss> {
        let chance = trial.figure.clone();
        let is_cut_off = chance.value() >= self.target && !self.values.contains(trial.value);
        Box::new(NearMiss { value: trial.value, chance, is_cut_off })
    }

    /// More copies or cards never lower a plain at-least chance, and a larger deck never raises it.
    /// More games never lower the chance of at least so many.
    fn is_monotone(&self) -> bool {
        let scenario = self.counter.scenario;
        if scenario.times.as_ref().is_some_and(|times| *times.range().end() < u64::MAX) {
            return false;
        }
        self.unknown.key == Key::Games
            || scenario.is_one_group()
                && match self.unknown.key {
                    Key::Copies | Key::Hand | Key::Extra | Key::Draws | Key::Deck => true,
                    Key::Turn => !scenario.wants_turn(),
                    _ => false,
                }
    }

    /// `None` if the value is impossible.
    fn attempt(&mut self, value: u64) -> Result<Option<Trial<'a>>> {
        self.unknown.set(&mut self.point, value);
        let trial = self.counter.situation(&self.point).and_then(|situation| {
            let outcome = self.counter.goal(&situation)?;
            let figure = self.counter.over_games(&situation, outcome.chance.clone())?;
            Ok(Trial { value, outcome, figure, situation })
        });
        match trial {
            Err(Fault::Impossible(why)) => {
                self.impossible.get_or_insert(why);
                Ok(None)
            }
            trial => trial.map(Some),
        }
    }

    /// Keeps a trial that reaches the target, and remembers the best that does not.
    fn reaching(&mut self, trial: Trial<'a>) -> Option<Trial<'a>> {
        if trial.figure.value() >= self.target {
            return Some(trial);
        }
        if self.nearest.as_ref().is_none_or(|nearest| trial.figure.value() > nearest.figure.value())
        {
            self.nearest = Some(trial);
        }
        None
    }

    fn scan(&mut self) -> Result<Option<Trial<'a>>> {
        let count = self.values.len();
        for tried in 0..count {
            let unknown = self.unknown;
            let too_long = || Limit::Search { unknown: unknown.name.clone(), tried }.into();
            let value = self.values.nth(if self.largest { count - 1 - tried } else { tried });
            let trial = match self.attempt(value) {
                _ if tried == MAX_SCANNED => return Err(too_long()),
                Err(
                    Fault::TooBig(TooBig::States)
                    | Fault::TooBigToCount { limit: TooBig::States, .. },
                ) if tried >= LONG_SCAN => return Err(too_long()),
                trial => trial?,
            };
            let Some(trial) = trial else { continue };
            if self.counter.route(&trial.situation) == Route::OneGroup
                && self.counter.engine().charge_tail(trial.situation.bits()).is_err()
            {
                return Err(too_long());
            }
            if let Some(found) = self.reaching(trial) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The values that reach the target are one run, with those that fall short on one side of
    /// it and the impossible ones on the other.
    fn bisect(&mut self) -> Result<Option<Trial<'a>>> {
        let short_comes_first = self.unknown.key != Key::Deck;
        let largest = self.largest;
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
    fn one_step_short(&mut self, value: u64) -> Result<Option<Trial<'a>>> {
        let short = if self.largest { Some(value + 1) } else { value.checked_sub(1) };
        short.map_or(Ok(None), |short| self.attempt(short))
    }
}
