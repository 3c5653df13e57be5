//! The rows of a sweep, or the builds of `--swaps`, the highest figure first.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chance::{Chance, Chances, compare_lists, compares_lists};
use super::counting::counter::Counter;
use super::counting::rows::{Row, Rows};
use crate::counts::Counts;
use crate::exact::Fraction;
use crate::fault::{Fault, Limit, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::note::{Doubtful, Note};
use crate::scenario::{Build, Builds, Identity, MAX_ROWS, Point, Scenario, Situation, Sweep};

/// Of the inputs in all the rows that are held. Only a split among many groups can reach it.
const MAX_VALUES_HELD: usize = 50_000_000;

/// Where counting proposes builds, at least so many are simulated in a ranking, and so many in a step.
const PROPOSED_FOR_TOP: usize = 10;
const PROPOSED_FOR_STEP: usize = 3;

pub(crate) struct Ranking<'a> {
    /// Where no build meets the constraints, it has the nearest one, for comparison.
    pub(crate) chances: Chances<'a>,
    pub(crate) slots: Option<Counts>,
    pub(crate) order: Order,
    /// How many builds meet the constraints.
    pub(crate) meeting: usize,
    /// Says how near it gets, where none does.
    pub(crate) unmet: Option<Note>,
}

/// Which rows a ranking shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// So many of the best.
    Top(usize),
    /// The best single swap, then the best after it, for as long as one helps.
    Steps,
}

/// A row that competes.
pub(super) struct Entry {
    pub(super) chance: Chance,
    /// Among swaps: equal for the builds that the question cannot tell apart.
    pub(super) identity: Vec<Identity>,
}

/// By how much its worst constraint is missed.
type Scored = (Entry, Fraction);

pub(crate) fn answer<'a>(
    counter: &mut Counter<'a, '_>,
    order: Order,
    slots: Option<Counts>,
) -> Result<Ranking<'a>> {
    let scenario = counter.scenario;
    rank(counter, order, slots, &|counter, point| {
        let situation = counter.situation(point)?;
        let chance = Chance::of(counter, &situation)?;
        let mut identity = vec![];
        if point.build.is_some() {
            identity.push(situation.identity());
            for column in 0..scenario.columns.len() {
                identity
                    .push(counter.situation_for(scenario.goals.len() + column, point)?.identity());
            }
        }
        Ok((situation, Entry { chance, identity }))
    })
}

/// Gives a point's entry, and the situation that its row is about.
type Judge<'a, 'j> =
    &'j (dyn Fn(&mut Counter<'a, '_>, &Point) -> Result<(Situation<'a>, Entry)> + Sync);

/// The rows to show, how many of those tried meet the constraints, and how near the best gets if none.
type Chosen<'a> = (Rows<'a, Scored>, usize, Option<Note>);

/// For a shortlist, counting tries every build, as that is far quicker than a simulation. The
/// scenario's own method then decides among the best of them.
pub(super) fn rank<'a>(
    counter: &mut Counter<'a, '_>,
    order: Order,
    slots: Option<Counts>,
    entry: Judge<'a, '_>,
) -> Result<Ranking<'a>> {
    let scenario = counter.scenario;
    if scenario.deck.swaps.is_some() && slots.is_some() {
        return Err(Fault::SwapsWithSlots);
    }
    let (rows, meeting, unmet) = match order {
        Order::Top(top) => top_rows(counter, top, slots.as_ref(), entry)?,
        Order::Steps => steps(counter, entry)?,
    };
    let mut rows = rows.filter_map(|(entry, _)| Some(entry.chance));
    counter.context.notes.extend(rows.illegal(|_| true));
    let mut bases = FxHashMap::default();
    for row in rows.rows.iter_mut().filter(|row| row.point.build.is_some()) {
        let unchanged = scenario.inputs.unchanged(&row.point);
        let other_inputs = scenario.inputs.all_but(&[], &unchanged);
        if !bases.contains_key(&other_inputs) {
            let base =
                counter.comparison(|counter| Ok(entry(counter, &unchanged)?.1.chance.value))?;
            bases.insert(other_inputs.clone(), base);
        }
        if let Some(base) = &bases[&other_inputs] {
            row.figures.compare_with(base);
        }
    }
    let chances = Chances::explained(counter, rows)?;
    Ok(Ranking { chances, slots, order, meeting, unmet })
}

/// A sweep of the builds or, for a shortlist, of so many that counting ranks highest.
fn sweep_of<'a>(
    counter: &mut Counter<'a, '_>,
    mut builds: Builds,
    proposed: usize,
    entry: Judge<'a, '_>,
) -> Result<Sweep<'a>> {
    if counter.scenario.has_shortlist() {
        let sweep = Sweep::swapping(&counter.scenario.inputs, builds)?;
        let quick = &mut Counter::counting(counter.scenario, counter.context);
        let (best, ..) = best_of(quick, &sweep, proposed, entry)?;
        let best = best.rows.iter().filter_map(|row| row.point.build.as_deref().cloned());
        builds = sweep.builds.ok_or(Fault::NoSwapPossible)?.narrowed(best);
    }
    Sweep::swapping(&counter.scenario.inputs, builds)
}

fn top_rows<'a>(
    counter: &mut Counter<'a, '_>,
    top: usize,
    slots: Option<&Counts>,
    entry: Judge<'a, '_>,
) -> Result<Chosen<'a>> {
    let inputs = &counter.scenario.inputs;
    if top == 0 {
        return Err(Fault::NothingToShow);
    }
    if inputs.is_one_row() {
        return Err(Fault::NothingToRank);
    }
    let sweep = match (Builds::new(counter.scenario, MAX_ROWS)?, slots) {
        (Some(builds), _) => sweep_of(counter, builds, top.max(PROPOSED_FOR_TOP), entry)?,
        (None, Some(slots)) => Sweep::filling(inputs, slots)?,
        (None, None) => Sweep::new(inputs)?,
    };
    let (mut rows, meeting, unmet) = best_of(counter, &sweep, top, entry)?;
    rows.rows.truncate(meeting.max(1));
    let figures = || rows.rows.iter().map(|row| &row.figures.0.chance.value);
    let is_near_best = |figure: &&Figure| figures().take(1).any(|best| figure.is_near_figure(best));
    let near_best = figures().filter(is_near_best).count();
    let notes = &mut counter.context.notes;
    // The best few swaps are nearly always alike, and any of them will do.
    let is_unsure = near_best > 1 && sweep.builds.is_none();
    notes.extend(is_unsure.then_some(Note::WithinMargin(Doubtful::Order { rows: near_best })));
    let is_unchanged = rows.first.point.build.as_ref().is_some_and(|build| build.outs.is_empty());
    if sweep.builds.as_ref().is_some_and(|builds| builds.len == 1)
        && is_unchanged
        && inputs.value(Key::Swaps, &rows.first.point) > 0
    {
        notes.push(Note::NothingToSwap);
    }
    Ok((rows, meeting, unmet))
}

/// A tie goes to the build with fewer swaps, so a step is taken only if it helps.
fn steps<'a>(counter: &mut Counter<'a, '_>, entry: Judge<'a, '_>) -> Result<Chosen<'a>> {
    let scenario = counter.scenario;
    let (mut base, mut steps, mut tried) = (Arc::<Build>::default(), vec![], 0);
    loop {
        let builds = Builds::one_more(scenario, base, MAX_ROWS)?;
        let sweep = sweep_of(counter, builds, PROPOSED_FOR_STEP, entry)?;
        let (mut rows, _, unmet) = best_of(counter, &sweep, 1, entry)?;
        let best = rows.rows.remove(0);
        let most = scenario.inputs.value(Key::Swaps, &best.point);
        (base, tried) = (best.point.build.clone().unwrap_or_default(), tried + rows.possible);
        let helps = base.outs.len() > steps.len();
        steps.extend(helps.then_some(best));
        if !helps || steps.len() as u64 == most {
            counter.context.notes.extend(steps.is_empty().then_some(Note::NoSwapHelps));
            (rows.rows, rows.possible) = (steps, tried);
            return Ok((rows, if unmet.is_some() { 0 } else { tried }, unmet));
        }
    }
}

/// The best rows of a sweep, of which there is at least one.
fn best_of<'a>(
    counter: &mut Counter<'a, '_>,
    sweep: &Sweep<'a>,
    top: usize,
    entry: Judge<'a, '_>,
) -> Result<Chosen<'a>> {
    let (scenario, varying) = (counter.scenario, counter.scenario.inputs.varying());
    // A row is compared with one of the first list, which must then still be there.
    let most_held = if compares_lists(counter) { usize::MAX } else { top.saturating_mul(2) };
    if most_held.min(sweep.len) * varying > MAX_VALUES_HELD {
        return Err(Limit::RowsHeld { most: (MAX_VALUES_HELD / varying / 2) as u64 }.into());
    }
    let score = |counter: &mut Counter<'a, '_>, point: &Point| {
        let (situation, entry) = entry(counter, point)?;
        let lacking = lacking(scenario, &entry.chance);
        Ok((situation, (entry, lacking)))
    };
    let run = sweep.builds.as_ref().map(|builds| builds.len as usize);
    let mut meeting = 0;
    let mut rows = Rows::collect_with(counter, sweep, score, |rows| {
        meeting += usize::from(rows.last().is_some_and(|row| row.figures.1.is_zero()));
        if rows.len() > most_held {
            keep_top(rows, top, run);
        }
    })?;
    compare_lists(counter, &mut rows, |(entry, _)| Some(&mut entry.chance));
    keep_top(&mut rows.rows, top, run);
    let nearest = rows.rows[0].figures.0.chance.compared(&rows.rows[0].point);
    let unmet = (meeting == 0).then(|| Note::NoBuildMeets(nearest.missed_needs(scenario)));
    Ok((rows, meeting, unmet))
}

fn lacking(scenario: &Scenario, chance: &Chance) -> Fraction {
    let targets = scenario
        .columns
        .iter()
        .map(|goal| goal.target.as_ref())
        .zip(chance.needs().iter().map(|need| need.value()));
    let gaps = targets.filter_map(|(target, chance)| {
        Some(target.filter(|&target| chance < target)?.minus(chance))
    });
    gaps.max().unwrap_or(Fraction::whole(0))
}

/// Equal figures stay in the order of the sweep, where fewer swaps come first. `run` is the number
/// of builds at each combination of the other inputs.
fn keep_top(rows: &mut Vec<Row<Scored>>, top: usize, run: Option<usize>) {
    fn rank(row: &Row<Scored>) -> (&Fraction, Reverse<&Fraction>, usize) {
        (&row.figures.1, Reverse(row.figures.0.chance.value.value()), row.point.number)
    }
    rows.sort_by(|a, b| rank(a).cmp(&rank(b)));
    if let Some(run) = run {
        let mut known = FxHashSet::default();
        rows.retain(|row| known.insert((row.point.number / run, row.figures.0.identity.clone())));
    }
    let meeting = rows.iter().take_while(|row| row.figures.1.is_zero()).count();
    rows.truncate(top.min(meeting.max(1)));
}
