//! The chance of every number of hits, and their mean.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::counting::counter::{Counter, offering_simulation};
use super::counting::estimate;
use super::counting::rows::{Rows, check_total_bits};
use super::counting::values::{self, Chances};
use super::targets::Compared;
use super::working::{self, Quantity, Working, WorkingStep};
use crate::condition::Relation;
use crate::exact::{Fraction, Route};
use crate::fault::{Fault, Limit, Result};
use crate::figure::Figure;
use crate::scenario::{MAX_ROWS, Situation, Sweep, check_rows};

/// Where a coin decides, the working shows the mean of the sides for this many counts.
const MOST_AVERAGES: u64 = 12;

/// Past this, one group is quicker to count by its tails.
const MOST_HITS_IN_ONE_PASS: u64 = 64;

pub(crate) struct Distributions<'a> {
    pub(crate) rows: Rows<'a, Distribution>,
    pub(crate) working: Working<'a>,
}

/// The lists go together, by the number of hits.
pub(crate) struct Distribution {
    /// Ascending from 0. The other values that a `--count` cannot have are left out.
    pub(crate) counts: Vec<u64>,
    exactly: Vec<Fraction>,
    at_most: Vec<Fraction>,
    /// If this is an estimate, so are the chances, from the same games.
    pub(crate) mean: Figure,
    /// Of a `--count`, for comparison.
    pub(crate) variance: Option<Fraction>,
    /// Empty unless a reader is to get it.
    pub(crate) without_mulligans: Vec<Figure>,
}

impl Distribution {
    /// `lines` counts those of all rows.
    fn of<'a>(
        counter: &mut Counter<'a, '_>,
        situation: &Situation<'a>,
        lines: &AtomicU64,
    ) -> Result<Self> {
        let (chances, mean) = chances_and_mean(counter, situation)?;
        let without = counter.without_mulligans(situation, chances_and_mean)?;
        let is_sum = situation.goal.counted_cards().is_none();
        let possible =
            chances.iter().filter(|&&(count, ref chance)| count > 0 && !chance.is_zero());
        let own = if is_sum { possible.clone().count() as u64 } else { most_hits(situation) } + 1;
        if own > MAX_ROWS || lines.fetch_add(own, Relaxed) + own > MAX_ROWS {
            return Err(Limit::Counts(Limit::Rows { rows: None, most: MAX_ROWS }.into()).into());
        }
        let variance = (is_sum && counter.extras.comparisons)
            .then(|| moment(&chances, 2).minus(&mean.value().times(mean.value())));
        let counts: Vec<u64> = match is_sum {
            true => [0].into_iter().chain(possible.map(|&(count, _)| count)).collect(),
            false => (0..own).collect(),
        };
        let exactly = for_each(&counts, chances);
        let mut at_most: Vec<Fraction> = vec![];
        for chance in &exactly {
            at_most.push(at_most.last().map_or(chance.clone(), |fewer| {
                if chance.is_zero() { fewer.clone() } else { chance.plus(fewer) }
            }));
        }
        let without_mulligans = without
            .into_iter()
            .flat_map(|(chances, mean)| {
                for_each(&counts, chances).into_iter().map(move |chance| like(&mean, chance))
            })
            .collect();
        Ok(Self { counts, exactly, at_most, mean, variance, without_mulligans })
    }

    /// One of its chances, as exact as the distribution is.
    pub(crate) fn figure(&self, chance: Fraction) -> Figure {
        like(&self.mean, chance)
    }

    pub(crate) fn exactly(&self, count: u64) -> Fraction {
        self.counts.binary_search(&count).map_or(Fraction::whole(0), |at| self.exactly[at].clone())
    }

    pub(crate) fn at_most(&self, count: u64) -> Fraction {
        self.at_most[self.counts.partition_point(|&own| own <= count) - 1].clone()
    }

    pub(crate) fn at_least(&self, count: u64) -> Fraction {
        count.checked_sub(1).map_or(Fraction::whole(1), |fewer| self.at_most(fewer).complement())
    }

    pub(crate) fn highest(&self) -> u64 {
        self.counts[self.counts.len() - 1]
    }
}

impl Distributions<'_> {
    /// Refuses to list every value from 0, with those that cannot occur, where they are too many.
    pub(crate) fn check_every_value(&self) -> Result<()> {
        let mut each = self.rows.rows.iter().map(|row| row.figures.highest());
        let lines = each.try_fold(0, |all: u64, highest| all.checked_add(highest)?.checked_add(1));
        check_rows(lines).map(|_| ()).map_err(|limit| Limit::Counts(limit.into()).into())
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        self.rows.rows.iter().flat_map(|row| {
            let each = row.figures.counts.iter().zip(&row.figures.exactly);
            each.map(|(&count, chance)| Compared {
                count: Some(count),
                ..Compared::of(&row.point, &row.figures.figure(chance.clone()))
            })
        })
    }
}

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>) -> Result<Distributions<'a>> {
    let scenario = counter.scenario;
    if !scenario.goals[0].is_only_hits() {
        return Err(Fault::TestsInDistribution);
    }
    if scenario.times.is_some() {
        return Err(Fault::GamesInDistribution);
    }
    let sweep = Sweep::new(&scenario.inputs)?;
    if scenario.goals[0].counted_cards().is_some() {
        check_size(counter, &sweep)?;
    }
    let lines = AtomicU64::new(0);
    let rows = Rows::collect(counter, &sweep, |counter, situation| {
        Distribution::of(counter, situation, &lines)
    })?;
    let working = Working::of(counter, &rows, steps)?;
    Ok(Distributions { rows, working })
}

/// A chance that comes from the same games as a mean, or that is exact like it.
fn like(mean: &Figure, chance: Fraction) -> Figure {
    Figure::chance(chance, mean.estimate().map(|estimate| estimate.games))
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

/// The chance of each of the `counts`. One that is not listed has no chance.
fn for_each(counts: &[u64], chances: Chances) -> Vec<Fraction> {
    let of = |count: &u64| match chances.binary_search_by_key(count, |&(own, _)| own) {
        Ok(at) => chances[at].1.clone(),
        Err(_) => Fraction::whole(0),
    };
    counts.iter().map(of).collect()
}

/// The mean of a power of the count.
fn moment(chances: &Chances, power: usize) -> Fraction {
    let each = chances.iter().map(|(count, chance)| {
        (0..power).fold(chance.clone(), |all, _| all.times(&Fraction::whole(*count)))
    });
    Fraction::sum(&each.collect::<Vec<_>>())
}

fn chances_and_mean(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<(Chances, Figure)> {
    if let Some((hits, sampling)) = situation.binding.hits.as_ref().zip(counter.scenario.sampling())
    {
        let played = estimate::play(counter.context, situation, sampling, |side| {
            Ok(vec![situation.aim(&hits.number(), side)?])
        })?;
        // A value too large for a row is refused with the rows.
        let shares = played.tallies[0]
            .shares()
            .map(|(value, share)| (value.try_into().unwrap_or(u64::MAX), share));
        return Ok((shares.collect(), played.tallies[0].mean()));
    }
    let (Some(hits), false) =
        (&situation.binding.hits, counter.route(situation) == Route::OneGroup)
    else {
        let (chances, mean) = of_one_group(situation)?;
        return Ok(((0..).zip(chances).collect(), Figure::Exact(mean)));
    };
    let is_cards = situation.goal.counted_cards().is_some();
    let chances =
        if situation.has_choices() || (is_cards && most_hits(situation) > MOST_HITS_IN_ONE_PASS) {
            let ceiling =
                situation.shuffle.ceiling(&situation.event(&hits.number(), situation.sides[0])?);
            count_by_count(
                counter,
                situation,
                if is_cards { most_hits(situation).into() } else { ceiling },
            )?
        } else {
            values::of(counter, situation, &hits.number())
                .map_err(|fault| offering_simulation(situation, fault))?
        };
    let mean = moment(&chances, 1);
    Ok((chances, Figure::Exact(mean)))
}

/// Where there are choices, each count is played for on its own.
fn count_by_count(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    most: u128,
) -> Result<Chances> {
    let most = check_rows(most.try_into().ok()).map_err(|limit| Limit::Counts(limit.into()))?;
    let mut chances = vec![];
    for count in 0..=most as u64 {
        chances.push(counter.hits(situation, Relation::Exactly, count)?.chance.value().clone());
    }
    // They add up to more than 1 if any choice mattered.
    if !Fraction::sum(&chances).is_one() {
        return Err(Fault::NoOneDistribution);
    }
    Ok((0..).zip(Fraction::over_one_denominator(&chances)).collect())
}

fn of_one_group(situation: &Situation<'_>) -> Result<(Vec<Fraction>, Fraction)> {
    let first = situation.hits_among(situation.sides[0].seen);
    let mut chances = first.distribution()?;
    let Some(side) = situation.sides.get(1) else { return Ok((chances, first.mean())) };
    let second = situation.hits_among(side.seen);
    let counts = most_hits(situation) as usize + 1;
    chances.resize(counts, Fraction::whole(0));
    chances.extend(second.distribution()?);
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
    distribution: &Distribution,
) -> Result<Vec<WorkingStep>> {
    if distribution.mean.estimate().is_some() {
        return Ok(vec![WorkingStep::Route(Route::Simulation)]);
    }
    if let Some(hits) = &situation.binding.hits
        && counter.route(situation) != Route::OneGroup
    {
        let one_hit = hits.compare(Relation::Exactly, 1);
        let steps = working::of_logic(counter, situation, &one_hit)?;
        return Ok([WorkingStep::OnlyOneHit].into_iter().chain(steps).collect());
    }
    let mut steps = vec![WorkingStep::Route(Route::OneGroup)];
    for side in &situation.sides {
        working::name_side(situation, side, &mut steps);
        let draw = situation.hits_among(side.seen);
        steps.push(working::hands(draw, 0..draw.most_hits() + 1).0);
        steps.push(WorkingStep::Mean(draw));
    }
    if let [play, draw] = situation.sides[..] {
        let draws = [play, draw].map(|side| situation.hits_among(side.seen));
        for count in 0..=most_hits(situation).min(MOST_AVERAGES) {
            let [play, draw] = draws.map(|draw| draw.chance(count..=count));
            steps.push(WorkingStep::Average(Quantity::Exactly(count), [play?, draw?]));
        }
        steps.push(WorkingStep::Average(Quantity::Mean, draws.map(|draw| draw.mean())));
    }
    Ok(steps)
}
