//! One chance for each row.

use super::counter::{Counter, Outcome, SideOutcome};
use super::plays::{self, Play};
use super::rows::Rows;
use super::working::{self, Working};
use super::{Context, Extras};
use crate::condition::Relation;
use crate::exact::{Difference, Fraction};
use crate::fault::Result;
use crate::scenario::{Scenario, Situation, Sweep};

pub(crate) struct Chances<'a> {
    pub(crate) rows: Rows<'a, Chance>,
    /// For one answer: the numbers of hits that it is most often taken for.
    pub(crate) neighbours: Vec<(Relation, Fraction)>,
    /// For one answer: what was done in mulligans.
    pub(crate) plays: Vec<Play>,
    pub(crate) working: Working<'a>,
}

pub(crate) struct Chance {
    pub(crate) value: Fraction,
    /// Boxed, as a sweep of millions of rows has none.
    beside: Option<Box<Beside>>,
}

#[derive(Default)]
struct Beside {
    without_mulligans: Option<Fraction>,
    from_first_list: Option<Difference>,
    /// Kept for one answer, so that nothing is played out again to describe it.
    sides: Vec<SideOutcome>,
}

pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    context: &mut Context,
    extras: Extras,
) -> Result<Chances<'a>> {
    let counter = &mut Counter::new(scenario, context, extras);
    let mut chances = Chances::of_every_point(counter)?;
    if counter.is_in_full() {
        let (situation, chance) = (&chances.rows.first, &chances.rows.rows[0].figures);
        chances.neighbours = neighbours(counter, situation, &chance.value)?;
        chances.plays = plays::describe(situation, chance.sides());
    }
    Ok(chances)
}

impl<'a> Chances<'a> {
    pub(super) fn of_every_point(counter: &mut Counter<'a, '_>) -> Result<Self> {
        let sweep = Sweep::new(&counter.scenario.inputs)?;
        let mut rows = Rows::collect(counter, &sweep, Chance::of)?;
        compare_lists(counter, &mut rows);
        Self::explained(counter, rows)
    }

    pub(super) fn explained(counter: &mut Counter<'a, '_>, rows: Rows<'a, Chance>) -> Result<Self> {
        let working = Working::of(counter, &rows, |counter, situation, chance| {
            working::of_goal(counter, situation, chance.sides())
        })?;
        Ok(Self { rows, neighbours: vec![], plays: vec![], working })
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Fraction> {
        self.rows.rows.iter().map(|row| &row.figures.value)
    }
}

impl Chance {
    pub(super) fn of<'a>(counter: &mut Counter<'a, '_>, situation: &Situation<'a>) -> Result<Self> {
        let outcome = counter.goal(situation)?;
        Self::with_comparison(counter, situation, outcome)
    }

    pub(super) fn with_comparison<'a>(
        counter: &mut Counter<'a, '_>,
        situation: &Situation<'a>,
        Outcome { chance: value, mut sides, .. }: Outcome,
    ) -> Result<Self> {
        let without_mulligans = counter.without_mulligans(situation, |counter, without| {
            if situation.mulligans == 0 {
                Ok(value.clone())
            } else {
                Ok(counter.goal(without)?.chance)
            }
        })?;
        if situation.mulligans == 0 || !counter.scenario.inputs.is_one_row() {
            sides.clear();
        }
        if without_mulligans.is_none() && sides.is_empty() {
            return Ok(Self { value, beside: None });
        }
        let beside = Beside { without_mulligans, from_first_list: None, sides };
        Ok(Self { value, beside: Some(Box::new(beside)) })
    }

    pub(crate) fn without_mulligans(&self) -> Option<&Fraction> {
        self.beside.as_ref()?.without_mulligans.as_ref()
    }

    pub(crate) fn change_from_first_list(&self) -> Option<&Difference> {
        self.beside.as_ref()?.from_first_list.as_ref()
    }

    pub(super) fn sides(&self) -> &[SideOutcome] {
        self.beside.as_ref().map_or(&[], |beside| &beside.sides)
    }
}

pub(super) fn compares_lists(counter: &Counter<'_, '_>) -> bool {
    counter.extras.comparisons && counter.scenario.deck.pool.libraries().len() > 1
}

/// The list is the slowest input, so each has an equal run of points.
pub(super) fn compare_lists(counter: &Counter<'_, '_>, rows: &mut Rows<'_, Chance>) {
    if !compares_lists(counter) {
        return;
    }
    let run = rows.points / counter.scenario.deck.pool.libraries().len();
    for index in 0..rows.rows.len() {
        let row = &rows.rows[index];
        if row.point.number >= run
            && let Some(base) = rows.at_point(row.point.number % run)
        {
            let change = Difference::between(&row.figures.value, &base.figures.value);
            rows.rows[index].figures.beside.get_or_insert_default().from_first_list = Some(change);
        }
    }
}

/// The relation that was asked comes first.
fn neighbours(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    chance: &Fraction,
) -> Result<Vec<(Relation, Fraction)>> {
    let goal = situation.goal;
    let Some((_, asked)) = goal.hits().filter(|_| goal.is_only_hits() && situation.mulligans == 0)
    else {
        return Ok(vec![]);
    };
    counter.engine().begin_answer();
    let mut count = |relation| -> Result<_> {
        Ok((relation, counter.hits(situation, relation, situation.want())?.chance))
    };
    let [near, far] = match asked {
        Relation::AtLeast => [count(Relation::Exactly)?, (Relation::Fewer, chance.complement())],
        Relation::AtMost => [count(Relation::Exactly)?, (Relation::More, chance.complement())],
        _ => [count(Relation::AtLeast)?, count(Relation::AtMost)?],
    };
    Ok(vec![(asked, chance.clone()), near, far])
}
