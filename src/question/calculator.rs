//! The chance of a row, by the quickest exact route, and the loop that fills a table with rows.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::bind::{Bound, Choice, Leaf, bind};
use super::error::{impossible, invalid};
use super::situation::{Side, Situation};
use super::sweep::{Point, Sweep};
use super::{Detail, Error, Key, Progress, Question};
use crate::condition::Relation;
use crate::english::counted;
use crate::exact::{
    BottomOver, Engine, Event, Fraction, Logic, London, Played, Policy, Redraw, check_bits,
};
use crate::game::MulliganRule;
use crate::report::{Cell, Column, Table};

/// The fractions of all rows are held until they are printed.
const MAX_TOTAL_BITS: u64 = 3_000_000_000;
const MAX_MULLIGANS: u64 = 100;
const CACHED_BINDINGS: usize = 4096;

pub(super) struct Calculator<'a> {
    pub(super) question: &'a Question,
    pub(super) engine: Engine,
    pub(super) detail: Detail,
    pub(super) notes: &'a mut Vec<String>,
    progress: &'a Progress,
    bindings: FxHashMap<[u64; 3], Rc<Bound>>,
}

pub(super) struct Outcome {
    /// For each aim, the sum of its events' chances, given what is given.
    pub(super) aims: Vec<Fraction>,
    /// The chance of what is given.
    pub(super) given: Option<Fraction>,
    /// For each side, if mulligans are taken.
    pub(super) plays: Vec<Played>,
}

/// The rows of a sweep.
pub(super) struct Rows<'a> {
    /// The inputs, `seen`, then the task's own columns.
    pub(super) table: Table,
    /// For each point of the sweep, in order, whether it was possible.
    pub(super) possible: Vec<bool>,
    /// The first possible point.
    pub(super) first: Point<'a>,
}

pub(super) fn check_total_bits(bits: u64) -> Result<(), Error> {
    if bits > MAX_TOTAL_BITS {
        invalid!(
            "the rows' exact fractions come to over {MAX_TOTAL_BITS} bits, the size limit of \
             one answer; ask for fewer rows"
        );
    }
    Ok(())
}

impl<'a> Calculator<'a> {
    pub(super) fn new(
        question: &'a Question,
        detail: Detail,
        notes: &'a mut Vec<String>,
        progress: &'a Progress,
    ) -> Self {
        Self {
            question,
            engine: Engine::default(),
            detail,
            notes,
            progress,
            bindings: FxHashMap::default(),
        }
    }

    pub(super) fn situation(&mut self, point: &Point<'a>) -> Result<Situation<'a>, Error> {
        let key = [Key::List, Key::Card, Key::Need].map(|key| point.value(key));
        if !self.bindings.contains_key(&key) {
            if self.bindings.len() == CACHED_BINDINGS {
                self.bindings.clear();
            }
            let [list, hit, need] = key.map(|index| index as usize);
            self.bindings.insert(
                key,
                Rc::new(bind(self.question, &Choice { list, hit, need }, self.notes)?),
            );
        }
        Situation::new(self.question, point.clone(), self.bindings[&key].clone())
    }

    pub(super) fn chance(&mut self, situation: &Situation<'_>) -> Result<Fraction, Error> {
        if self.question.is_plain() {
            return self.plain_chance(situation, self.question.relation);
        }
        self.chance_of(situation, &situation.need())
    }

    /// The same row with no mulligan taken.
    pub(super) fn without_mulligans(
        &mut self,
        situation: &Situation<'a>,
    ) -> Result<Situation<'a>, Error> {
        let mut point = situation.point.clone();
        self.question.position(Key::Mulligans).into_iter().for_each(|at| point.values[at] = 0);
        self.engine.begin_answer();
        self.situation(&point)
    }

    /// Blank where what is given can hold only after a mulligan.
    pub(super) fn chance_without_mulligans(
        &mut self,
        situation: &Situation<'a>,
    ) -> Result<Cell, Error> {
        let without = self.without_mulligans(situation)?;
        match self.chance(&without) {
            Err(Error::Impossible(_)) => Ok(Cell::Blank),
            chance => chance.map(Cell::chance),
        }
    }

    /// For a question that is one group's distribution and nothing more.
    pub(super) fn plain_chance(
        &mut self,
        situation: &Situation<'_>,
        relation: Relation,
    ) -> Result<Fraction, Error> {
        let want = situation.want();
        let hits = match relation {
            Relation::AtLeast => want..=u64::MAX,
            Relation::AtMost => 0..=want,
            _ => want..=want,
        };
        let binomials = self.engine.binomials();
        over_sides(situation, |side| {
            Ok(situation.hits_among(side.seen).chance(hits.clone(), binomials)?)
        })
    }

    pub(super) fn chance_of(
        &mut self,
        situation: &Situation<'_>,
        need: &Logic<Leaf>,
    ) -> Result<Fraction, Error> {
        Ok(self.outcome_of(situation, need)?.aims.remove(0))
    }

    pub(super) fn outcome_of(
        &mut self,
        situation: &Situation<'_>,
        need: &Logic<Leaf>,
    ) -> Result<Outcome, Error> {
        self.outcome(situation, |side| Ok(vec![vec![situation.place(need, side)?]]))
    }

    /// Choices in a mulligan serve the first aim, then what is given, then the other aims.
    pub(super) fn outcome(
        &mut self,
        situation: &Situation<'_>,
        aims: impl Fn(Side) -> Result<Vec<Vec<Event>>, Error>,
    ) -> Result<Outcome, Error> {
        let mut outcome = Outcome { aims: vec![], given: None, plays: vec![] };
        for &side in &situation.sides {
            let mut aims = aims(side)?;
            if let Some(given) = &situation.bound.given {
                let given = situation.place(given, side)?;
                for event in aims.iter_mut().flatten() {
                    *event = Logic::All(vec![
                        std::mem::replace(event, Logic::All(vec![])),
                        given.clone(),
                    ]);
                }
                aims.insert(1, vec![given]);
            }
            let chances = match policy(situation, side)? {
                Some(policy) => {
                    let mut played = self.engine.play(&situation.shuffle, &policy, &aims)?;
                    let chances = std::mem::take(&mut played.aims);
                    outcome.plays.push(played);
                    chances
                }
                None => aims
                    .iter()
                    .map(|events| self.sum_of_chances(situation, events))
                    .collect::<Result<_, _>>()?,
            };
            let mut other_side = std::mem::take(&mut outcome.aims).into_iter();
            outcome.aims =
                chances.into_iter().map(|chance| chance.average(other_side.next())).collect();
        }
        if situation.bound.given.is_some() {
            let given = outcome.aims.remove(1);
            let Some(aims) = outcome.aims.iter().map(|both| both.over(&given)).collect() else {
                impossible!(
                    "--given can never hold with this deck and these cards seen, so there is no \
                     chance to give; loosen it"
                );
            };
            (outcome.aims, outcome.given) = (aims, Some(given));
        }
        Ok(outcome)
    }

    fn sum_of_chances(
        &mut self,
        situation: &Situation<'_>,
        events: &[Event],
    ) -> Result<Fraction, Error> {
        let mut chances = events.iter().map(|event| self.engine.chance(&situation.shuffle, event));
        Ok(chances
            .try_fold(Fraction::whole(0), |sum, chance| chance.map(|chance| chance.plus(&sum)))?)
    }

    /// A table of the inputs, `seen` and `own` columns. `fill` adds the cells for one point.
    pub(super) fn rows(
        &mut self,
        sweep: &Sweep<'a>,
        own: Vec<Column>,
        mut fill: impl FnMut(&mut Self, &Point<'a>, &mut Vec<Cell>) -> Result<(), Error>,
    ) -> Result<Rows<'a>, Error> {
        let points = sweep.len()?;
        self.check_sizes(sweep, points)?;
        self.progress.rows.store(points, Relaxed);
        let inputs = self.question.inputs.iter().map(|input| &*input.name).chain(["seen"]);
        let mut table = Table::new(inputs.map(|name| Column::new(name, name)).chain(own).collect());
        table.cells.reserve(points as usize * table.columns.len());
        let (mut possible, mut first, mut reason) = (vec![], None::<Point<'a>>, String::new());
        sweep.visit(&mut |point| {
            let start = table.cells.len();
            self.engine.begin_answer();
            let filled = fill(self, point, &mut table.cells);
            possible.push(filled.is_ok());
            self.progress.rows_done.store(possible.len() as u64, Relaxed);
            match filled {
                Ok(()) => {
                    table.cells[start..].reverse();
                    first.get_or_insert_with(|| point.clone()).values.clone_from(&point.values);
                }
                Err(Error::Impossible(why)) => {
                    table.cells.truncate(start);
                    reason = why;
                }
                Err(error) => return Err(error),
            }
            Ok(())
        })?;
        table.cells.reverse();
        possible.reverse();
        let left_out = possible.iter().filter(|&&possible| !possible).count();
        let Some(first) = first else {
            let prefix =
                if left_out > 1 { "no combination is possible; in the first, " } else { "" };
            invalid!("{prefix}{reason}");
        };
        if left_out > 0 {
            let left_out = counted(left_out, "impossible combination", "impossible combinations");
            self.notes.push(format!("left out {left_out}; in the first, {reason}"));
        }
        // The restatement gives the inputs that every row shares.
        for index in 0..=self.question.inputs.len() {
            if table.constant(index).is_some()
                && !self.question.inputs.get(index).is_some_and(|input| input.is_swept())
            {
                table.columns[index].title = None;
            }
        }
        Ok(Rows { table, possible, first })
    }

    /// Refuses a sweep of huge fractions before any is computed. Card-sized decks need no check.
    fn check_sizes(&mut self, sweep: &Sweep<'a>, points: u64) -> Result<(), Error> {
        let deck = self.question.largest_deck();
        if points == 1
            || check_bits(deck).is_ok() && check_total_bits(deck.saturating_mul(points)).is_ok()
        {
            return Ok(());
        }
        let mut total = 0;
        sweep.visit(&mut |point| {
            let bits = self.situation(point).map_or(0, |situation| situation.bits());
            total += bits;
            check_bits(bits)?;
            check_total_bits(total)
        })
    }
}

/// The mean over the row's sides.
pub(super) fn over_sides(
    situation: &Situation<'_>,
    mut value: impl FnMut(&Side) -> Result<Fraction, Error>,
) -> Result<Fraction, Error> {
    let first = value(&situation.sides[0])?;
    Ok(first.average(situation.sides.get(1).map(value).transpose()?))
}

impl Situation<'_> {
    pub(super) fn free_mulligans(&self) -> u64 {
        self.point
            .get(Key::FreeMulligans)
            .or(self.question.game.map(|game| game.free_mulligans))
            .unwrap_or(0)
    }
}

fn policy(situation: &Situation<'_>, side: Side) -> Result<Option<Policy>, Error> {
    let (most, free) = (situation.mulligans(), situation.free_mulligans());
    let Some(mulligan) = situation.question.mulligan.as_ref().filter(|_| most > 0) else {
        return Ok(None);
    };
    if let Some(allowed) = mulligan.allowed.filter(|&allowed| most > allowed) {
        impossible!(
            "this rule allows {allowed} mulligan, not {most}; give --mulligans {allowed} and at \
             most one --keep, or add --mulligan-rule london"
        );
    }
    if most > MAX_MULLIGANS {
        invalid!("--mulligans {most} is past the limit of {MAX_MULLIGANS}; take fewer");
    }
    let rule = match mulligan.rule {
        MulliganRule::Swap => Redraw::Swap,
        MulliganRule::London if most > side.hand + free => {
            impossible!(
                "{most} mulligans would cost more cards than a hand of {} has; lower \
                 --mulligans to {}",
                side.hand,
                side.hand + free
            )
        }
        MulliganRule::London => {
            let rules = situation.bound.bottom_over.iter().enumerate();
            let held = |index| situation.point.value(Key::BottomOver(index));
            let rules =
                rules.map(|(index, piles)| BottomOver { piles: piles.clone(), held: held(index) });
            Redraw::London(London { free, bottom_over: rules.collect() })
        }
    };
    let keeps = situation.bound.keeps.iter().map(|keep| situation.place(keep, side));
    Ok(Some(Policy {
        hand: side.hand,
        redraw: rule,
        most,
        keeps: keeps.collect::<Result<_, _>>()?,
    }))
}
