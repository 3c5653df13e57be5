//! How many draws it takes until the goal holds.

use super::counting::counter::{Aims, Counter, SideOutcome, over_sides};
use super::counting::rows::Rows;
use super::mulligans::{self, Play};
use super::search::first_past;
use super::targets::Compared;
use super::working::{self, Working, WorkingStep};
use crate::exact::{Event, Fraction, Logic, Route};
use crate::fault::{Fault, Impossible, Limit, Result, Unplayable};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::{Side, Situation, Sweep, Values};

/// Beyond one group, each draw is a count of its own.
const MAX_DRAWS: u64 = 2000;
const MOST_DRAWS_SHOWN: u64 = 100;

pub(crate) struct Waits<'a> {
    pub(crate) rows: Rows<'a, Wait>,
    /// For one answer: what was done in mulligans.
    pub(crate) plays: Vec<Play>,
    pub(crate) working: Working<'a>,
}

/// The mean and the median are of the draws made, so a wait that is given up counts in full.
pub(crate) struct Wait {
    /// The most draws made: the limit, or the cards left.
    pub(crate) limit: u64,
    /// Of succeeding within the limit.
    pub(crate) chance: Figure,
    pub(crate) mean: Fraction,
    pub(crate) median: u64,
    pub(crate) mean_cost: Fraction,
    pub(crate) without_mulligans: Option<Box<Wait>>,
    /// For one answer: the chance of having stopped after no draw, one draw and so on.
    stopped: Vec<Fraction>,
    sides: Vec<SideOutcome>,
}

impl Wait {
    /// For one answer: the chance of success by each draw from 0. It may end before the limit.
    pub(crate) fn by_draw(&self) -> impl Iterator<Item = &Fraction> {
        let last = (self.stopped.len() as u64 == self.limit).then_some(self.chance.value());
        self.stopped.iter().map(|stopped| stopped.min(self.chance.value())).chain(last)
    }
}

impl Waits<'_> {
    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        self.rows.rows.iter().map(|row| Compared::of(&row.point, &row.figures.chance))
    }
}

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>) -> Result<Waits<'a>> {
    let (scenario, extras) = (counter.scenario, counter.extras);
    if scenario.goals.iter().any(|goal| !goal.condition.casts().is_empty()) {
        return Err(Fault::CastInWait);
    }
    if scenario.sampling().is_some() {
        return Err(Fault::Unplayable { why: Unplayable::Wait, is_asked: false });
    }
    if let Some(window) = scenario.goals.iter().flat_map(|goal| goal.condition.windows()).next() {
        return Err(Fault::WaitWithWindow(window));
    }
    let in_full = scenario.inputs.is_one_row() && (extras.comparisons || extras.working);
    let rows = Rows::collect(counter, &Sweep::new(&scenario.inputs)?, |counter, situation| {
        let mut wait = wait_of(counter, situation, in_full)?;
        let without = |counter: &mut Counter<'a, '_>, without: &Situation<'a>| {
            wait_of(counter, without, false).map(Box::new)
        };
        wait.without_mulligans = counter.without_mulligans(situation, without)?;
        Ok(wait)
    })?;
    let plays = mulligans::describe(&rows.first, &rows.rows[0].figures.sides);
    let working = Working::of(counter, &rows, |counter, situation, wait| match in_full {
        true => steps(counter, situation, wait),
        false => {
            let wait = wait_of(counter, situation, true)?;
            steps(counter, situation, &wait)
        }
    })?;
    Ok(Waits { rows, plays, working })
}

fn draws_left(situation: &Situation<'_>, side: &Side) -> u64 {
    (situation.room.drawable() - side.seen).min(situation.get(Key::Limit).unwrap_or(u64::MAX))
}

fn price(situation: &Situation<'_>) -> Fraction {
    match situation.scenario.inputs.find(Key::Cost).map(|cost| &cost.values) {
        Some(Values::Amount(price)) => price.clone(),
        _ => Fraction::whole(situation.get(Key::Cost).unwrap_or(1)),
    }
}

/// What either way of counting finds.
struct Draws {
    chance: Fraction,
    mean: Fraction,
    median: u64,
    stopped: Vec<Fraction>,
    sides: Vec<SideOutcome>,
}

fn wait_of(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    in_full: bool,
) -> Result<Wait> {
    let limit = situation.sides.iter().map(|side| draws_left(situation, side)).max().unwrap_or(0);
    let shown = if in_full { limit.min(MOST_DRAWS_SHOWN + 1) } else { 0 };
    let Draws { chance, mean, median, mut stopped, mut sides } = match counter.route(situation) {
        Route::OneGroup => one_group(situation, limit, shown)?,
        _ => any_goal(counter, situation, limit)?,
    };
    if chance.is_zero() && situation.get(Key::Limit).is_none() {
        return Err(Impossible::WaitNeverEnds.into());
    }
    stopped.truncate(shown as usize);
    stopped.shrink_to_fit();
    if !in_full {
        sides = vec![];
    }
    let mean_cost = mean.times(&price(situation));
    let chance = Figure::Exact(chance);
    Ok(Wait { limit, chance, mean, median, mean_cost, without_mulligans: None, stopped, sides })
}

fn one_group(situation: &Situation<'_>, limit: u64, shown: u64) -> Result<Draws> {
    let want = situation.want();
    let mean = over_sides(situation, |side| {
        let place = |seen| situation.hits_among(seen).mean_place(want);
        Ok(place(side.seen + draws_left(situation, side))?.minus(&place(side.seen)?))
    })?;
    let found = |side: &Side, draws: u64| {
        Ok(situation.hits_among(side.seen + draws).chance(want..=u64::MAX)?)
    };
    let chance = over_sides(situation, |side| found(side, draws_left(situation, side)))?;
    let stopped_after = |draws: u64| {
        over_sides(situation, |side| match draws < draws_left(situation, side) {
            true => found(side, draws),
            false => Ok(Fraction::whole(1)),
        })
    };
    let median = first_past(limit, |draws| Ok(stopped_after(draws)? >= Fraction::half()))?;
    let stopped = (0..shown).map(stopped_after).collect::<Result<_>>()?;
    Ok(Draws { chance, mean, median, stopped, sides: vec![] })
}

fn any_goal(counter: &mut Counter<'_, '_>, situation: &Situation<'_>, limit: u64) -> Result<Draws> {
    if limit > MAX_DRAWS {
        return Err(Limit::Draws { draws: limit, most: MAX_DRAWS }.into());
    }
    let outcome = counter.outcome(situation, |side| {
        let left = draws_left(situation, &side);
        let after = |draws: u64| situation.event(&situation.binding.goal, side.after(draws));
        let found = after(left)?;
        if !found.only_rises() {
            return Err(Fault::WaitCanBeUndone);
        }
        // One side may run out of cards first, and has then stopped as surely as by finding them.
        let stopped_after =
            |draws| if draws < left { after(draws) } else { Ok(Logic::All(vec![])) };
        // The most draws come first, as what is built for them serves the others.
        let stopped: Vec<Event> = (0..limit).rev().map(stopped_after).collect::<Result<_>>()?;
        // A mulligan's open choices go to the chance within the limit, then to the shortest wait.
        let counted = stopped.iter().filter(|_| situation.mulligans > 0);
        let soonest = Logic::Total(counted.map(|event| (1, event.clone())).collect());
        Ok(Aims { first: found, others: [soonest].into_iter().chain(stopped).collect() })
    })?;
    let (_soonest, each) = outcome.others.split_at(1);
    let mut stopped = Fraction::over_one_denominator(each);
    stopped.reverse();
    let mean = stopped.iter().fold(Fraction::whole(0), |sum, by| by.complement().plus(&sum));
    let median = stopped.iter().position(|stopped| *stopped >= Fraction::half());
    let median = median.map_or(limit, |draws| draws as u64);
    Ok(Draws {
        chance: outcome.chance.value().clone(),
        mean,
        median,
        stopped,
        sides: outcome.sides,
    })
}

fn steps(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    wait: &Wait,
) -> Result<Vec<WorkingStep>> {
    let mut one_draw = Situation { mulligans: 0, ..situation.clone() };
    for side in &mut one_draw.sides {
        *side = side.after(draws_left(situation, side).min(1));
    }
    let mut steps = vec![WorkingStep::FirstDraw];
    steps.extend(working::of_goal(counter, &one_draw)?);
    steps.push(WorkingStep::MeanWait {
        still_waiting: wait.stopped.iter().map(Fraction::complement).collect(),
        limit: wait.limit,
        mean: wait.mean.clone(),
    });
    if situation.get(Key::Cost).is_some() {
        steps.push(WorkingStep::MeanCost { mean: wait.mean.clone(), price: price(situation) });
    }
    Ok(steps)
}
