//! One chance or mean for each row.

use super::counting::counter::{Counter, Outcome, SideOutcome};
use super::counting::rows::Rows;
use super::mulligans::{self, Play};
use super::targets::Compared;
use super::working::Working;
use crate::condition::Relation;
use crate::fault::Result;
use crate::figure::{Difference, Figure};
use crate::scenario::{Point, Situation, Sweep};

pub(crate) struct Chances<'a> {
    pub(crate) rows: Rows<'a, Chance>,
    /// For one answer: the numbers of hits that it is most often taken for.
    pub(crate) neighbours: Vec<(Relation, Figure)>,
    /// For one answer: what was done in mulligans.
    pub(crate) plays: Vec<Play>,
    /// For one answer with a known hand: the worth of playing no card on the first turn, and of
    /// starting it with each effect. The best comes first.
    pub(crate) first_plays: Vec<(Option<usize>, Figure)>,
    pub(crate) working: Working<'a>,
}

pub(crate) struct Chance {
    pub(crate) value: Figure,
    /// Boxed, as a sweep of millions of rows has none.
    beside: Option<Box<Beside>>,
}

#[derive(Default)]
struct Beside {
    without_mulligans: Option<Figure>,
    without_effects: Option<Figure>,
    /// From the first list, or from the list without its swaps.
    change: Option<Difference>,
    /// Where the chance is over several games.
    in_one_game: Option<Figure>,
    /// The chances of the scenario's columns.
    needs: Vec<Figure>,
    /// Kept for one answer, so that nothing is played out again to describe it.
    sides: Vec<SideOutcome>,
}

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>) -> Result<Chances<'a>> {
    let mut chances = Chances::of_every_point(counter)?;
    if counter.is_in_full() {
        let (situation, chance) = (&chances.rows.first, &chances.rows.rows[0].figures);
        let neighbours =
            counter.comparison(|counter| neighbours(counter, situation, &chance.value))?;
        chances.neighbours = neighbours.unwrap_or_default();
        chances.plays = mulligans::describe(situation, chance.sides());
        let first_plays = counter.comparison(|counter| first_plays(counter, situation))?;
        chances.first_plays = first_plays.unwrap_or_default();
    }
    Ok(chances)
}

impl<'a> Chances<'a> {
    pub(super) fn of_every_point(counter: &mut Counter<'a, '_>) -> Result<Self> {
        let sweep = Sweep::new(&counter.scenario.inputs)?;
        let mut rows = Rows::collect(counter, &sweep, Chance::of)?;
        compare_lists(counter, &mut rows, |chance| Some(chance));
        Self::explained(counter, rows)
    }

    pub(super) fn explained(counter: &mut Counter<'a, '_>, rows: Rows<'a, Chance>) -> Result<Self> {
        let working = Working::of_goals(counter, &rows)?;
        Ok(Self { rows, neighbours: vec![], plays: vec![], first_plays: vec![], working })
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        self.rows.rows.iter().map(|row| row.figures.compared(&row.point))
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
        Outcome { chance, mut sides, .. }: Outcome,
    ) -> Result<Self> {
        let scenario = counter.scenario;
        let in_one_game =
            scenario.times.as_ref().filter(|_| counter.extras.comparisons).map(|_| chance.clone());
        let value = counter.over_games(situation, chance)?;
        let mut needs = vec![];
        for column in 0..scenario.columns.len() {
            let situation =
                counter.situation_for(scenario.goals.len() + column, &situation.point)?;
            needs.push(counter.figure(&situation)?);
        }
        let without_mulligans = counter.without_mulligans(situation, |counter, without| {
            if situation.mulligans == 0 && situation.is_as_dealt == without.is_as_dealt {
                Ok(value.clone())
            } else {
                counter.figure(without)
            }
        })?;
        let mut without_effects = None;
        if situation.plays_effects {
            let without = Situation { plays_effects: false, ..situation.clone() };
            without_effects = counter.comparison(|counter| counter.figure(&without))?;
        }
        if situation.mulligans == 0 || !scenario.inputs.is_one_row() {
            sides.clear();
        }
        if without_mulligans.is_none()
            && in_one_game.is_none()
            && without_effects.is_none()
            && sides.is_empty()
            && needs.is_empty()
        {
            return Ok(Self::alone(value));
        }
        let beside =
            Beside { without_mulligans, without_effects, change: None, in_one_game, needs, sides };
        Ok(Self { value, beside: Some(Box::new(beside)) })
    }

    pub(super) fn alone(value: Figure) -> Self {
        Self { value, beside: None }
    }

    pub(super) fn compared<'a>(&'a self, point: &'a Point) -> Compared<'a> {
        Compared { needs: self.needs(), ..Compared::of(point, &self.value) }
    }

    pub(crate) fn needs(&self) -> &[Figure] {
        self.beside.as_ref().map_or(&[], |beside| &beside.needs)
    }

    pub(crate) fn without_effects(&self) -> Option<&Figure> {
        self.beside.as_ref()?.without_effects.as_ref()
    }

    pub(crate) fn in_one_game(&self) -> Option<&Figure> {
        self.beside.as_ref()?.in_one_game.as_ref()
    }

    pub(crate) fn without_mulligans(&self) -> Option<&Figure> {
        self.beside.as_ref()?.without_mulligans.as_ref()
    }

    pub(crate) fn change(&self) -> Option<&Difference> {
        self.beside.as_ref()?.change.as_ref()
    }

    pub(super) fn compare_with(&mut self, base: &Figure) {
        self.beside.get_or_insert_default().change = Difference::between(&self.value, base);
    }

    pub(super) fn sides(&self) -> &[SideOutcome] {
        self.beside.as_ref().map_or(&[], |beside| &beside.sides)
    }
}

pub(super) fn compares_lists(counter: &Counter<'_, '_>) -> bool {
    counter.extras.comparisons && counter.scenario.deck.pool.libraries().len() > 1
}

/// The list is the slowest input, so each has an equal run of points.
pub(super) fn compare_lists<T>(
    counter: &Counter<'_, '_>,
    rows: &mut Rows<'_, T>,
    chance: fn(&mut T) -> Option<&mut Chance>,
) {
    if !compares_lists(counter) {
        return;
    }
    let run = rows.points / counter.scenario.deck.pool.libraries().len();
    let in_first = rows.rows.partition_point(|row| row.point.number < run);
    let (first, later) = rows.rows.split_at_mut(in_first);
    for row in later {
        if let Ok(base) =
            first.binary_search_by_key(&(row.point.number % run), |base| base.point.number)
            && let Some((own, base)) =
                chance(&mut row.figures).zip(chance(&mut first[base].figures))
        {
            own.compare_with(&base.value);
        }
    }
}

fn first_plays(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<Vec<(Option<usize>, Figure)>> {
    let ([side], false) = (&situation.sides[..], situation.shuffle.held.is_empty()) else {
        return Ok(vec![]);
    };
    let Some(effects) =
        situation.effects_on(*side).filter(|_| counter.scenario.sampling().is_none())
    else {
        return Ok(vec![]);
    };
    let aim = situation.event(&situation.binding.goal, *side)?;
    let mut plays = counter.engine().first_plays(&situation.shuffle, &effects, aim)?;
    plays.sort_by(|a, b| b.1.cmp(&a.1));
    Ok(plays.into_iter().map(|(effect, worth)| (effect, Figure::Exact(worth))).collect())
}

/// The relation that was asked comes first.
fn neighbours(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    chance: &Figure,
) -> Result<Vec<(Relation, Figure)>> {
    let goal = situation.goal;
    let is_simple = goal.is_only_hits()
        && !situation.has_choices()
        && counter.scenario.redraw.is_none()
        && counter.scenario.times.is_none();
    let Some(asked) = goal.hits.as_ref().filter(|_| is_simple).map(|hits| hits.relation) else {
        return Ok(vec![]);
    };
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
