//! The chance of every number of hits, and their mean.

use super::counter::Counter;
use super::rows::{Rows, check_total_bits};
use super::working::{self, Quantity, Step, Working};
use super::{Context, Extras};
use crate::condition::Relation;
use crate::exact::Fraction;
use crate::fault::{Fault, Limit, Result};
use crate::scenario::{Scenario, Situation, Sweep, check_rows};

/// Where a coin decides, the working shows the mean of the sides for this many counts.
const MOST_AVERAGES: u64 = 12;

pub(crate) struct Distributions<'a> {
    pub(crate) rows: Rows<'a, Distribution>,
    pub(crate) working: Working<'a>,
}

/// The lists are by the number of hits, from 0.
pub(crate) struct Distribution {
    pub(crate) exactly: Vec<Fraction>,
    pub(crate) at_most: Vec<Fraction>,
    pub(crate) mean: Fraction,
    /// Empty unless a reader is to get it.
    pub(crate) without_mulligans: Vec<Fraction>,
}

impl Distribution {
    pub(crate) fn at_least(&self, count: usize) -> Fraction {
        count.checked_sub(1).map_or(Fraction::whole(1), |fewer| self.at_most[fewer].complement())
    }
}

impl Distributions<'_> {
    pub(crate) fn chances(&self) -> impl Iterator<Item = &Fraction> {
        self.rows.rows.iter().flat_map(|row| &row.figures.exactly)
    }
}

pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    context: &mut Context,
    extras: Extras,
) -> Result<Distributions<'a>> {
    if !scenario.goals[0].is_only_hits() {
        return Err(Fault::TestsInDistribution);
    }
    let counter = &mut Counter::new(scenario, context, extras);
    let sweep = Sweep::new(&scenario.inputs)?;
    check_size(counter, &sweep)?;
    let rows = Rows::collect(counter, &sweep, |counter, situation| {
        let (exactly, mean) = chances_and_mean(counter, situation)?;
        let mut at_most: Vec<Fraction> = vec![];
        for chance in &exactly {
            at_most.push(at_most.last().map_or(chance.clone(), |fewer| chance.plus(fewer)));
        }
        let without = counter.without_mulligans(situation, chances_and_mean)?;
        let without_mulligans = without.map(|(chances, _)| chances).unwrap_or_default();
        Ok(Distribution { exactly, at_most, mean, without_mulligans })
    })?;
    let working = Working::of(counter, &rows, steps)?;
    Ok(Distributions { rows, working })
}

fn most_hits(situation: &Situation<'_>) -> u64 {
    let sides = situation.sides.iter();
    sides.map(|side| situation.hits_among(side.seen).most_hits()).max().unwrap_or(0)
}

fn check_size<'a>(counter: &mut Counter<'a, '_>, sweep: &Sweep<'a>) -> Result<()> {
    let (mut rows, mut bits) = (0u64, 0u64);
    sweep.visit(&mut |point| {
        let Ok(situation) = counter.situation(point) else { return Ok(()) };
        let counts = most_hits(&situation) + 1;
        rows += counts;
        // A row has three chances.
        bits = bits.saturating_add((3 * situation.bits()).saturating_mul(counts));
        let checked = check_rows(Some(rows)).and(check_total_bits(bits));
        checked.map_err(|limit| Limit::Counts(Box::new(limit)).into())
    })
}

fn chances_and_mean(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<(Vec<Fraction>, Fraction)> {
    if counter.scenario.is_plain {
        return of_one_group(counter, situation);
    }
    let mut chances = vec![];
    for count in 0..=most_hits(situation) {
        chances.push(counter.hits(situation, Relation::Exactly, count)?.chance);
    }
    let chances = Fraction::over_one_denominator(&chances);
    let (mut total, mut mean) = (Fraction::whole(0), Fraction::whole(0));
    for (count, chance) in (0..).zip(&chances) {
        total = chance.plus(&total);
        mean = chance.times(&Fraction::whole(count)).plus(&mean);
    }
    // Each count was played for on its own, so they add up to more than 1 if any choice mattered.
    if total.is_one() { Ok((chances, mean)) } else { Err(Fault::NoOneDistribution) }
}

fn of_one_group(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<(Vec<Fraction>, Fraction)> {
    let first = situation.hits_among(situation.sides[0].seen);
    let mut chances = first.distribution(counter.engine().binomials())?;
    let Some(side) = situation.sides.get(1) else { return Ok((chances, first.mean())) };
    let second = situation.hits_among(side.seen);
    let counts = most_hits(situation) as usize + 1;
    chances.resize(counts, Fraction::whole(0));
    chances.extend(second.distribution(counter.engine().binomials())?);
    chances.resize(2 * counts, Fraction::whole(0));
    let chances = Fraction::over_one_denominator(&chances);
    let (play, draw) = chances.split_at(counts);
    let averages =
        play.iter().zip(draw).map(|(play, draw)| play.clone().average(Some(draw.clone())));
    Ok((averages.collect(), first.mean().average(Some(second.mean()))))
}

fn steps(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    _: &Distribution,
) -> Result<Vec<Step>> {
    if !counter.scenario.is_plain {
        let one_hit = situation.binding.hits(Relation::Exactly, 1);
        let steps = working::of_logic(counter, situation, &one_hit, &[])?;
        return Ok([Step::OnlyOneHit].into_iter().chain(steps).collect());
    }
    let mut steps = vec![];
    for side in &situation.sides {
        working::name_side(situation, side, &mut steps);
        let draw = situation.hits_among(side.seen);
        steps.push(working::hands(counter, draw, 0..draw.most_hits() + 1).0);
        steps.push(Step::Mean(draw));
    }
    if let [play, draw] = situation.sides[..] {
        let draws = [play, draw].map(|side| situation.hits_among(side.seen));
        for count in 0..=most_hits(situation).min(MOST_AVERAGES) {
            let binomials = counter.engine().binomials();
            let [play, draw] = draws.map(|draw| draw.chance(count..=count, binomials));
            steps.push(Step::Average(Quantity::Exactly(count), [play?, draw?]));
        }
        steps.push(Step::Average(Quantity::Mean, draws.map(|draw| draw.mean())));
    }
    Ok(steps)
}
