//! The chance of one situation, by the quickest exact route.

use super::{estimate, route};
use crate::answer::{Context, Extras};
use crate::condition::Relation;
use crate::exact::{Engine, Event, Fraction, Logic, Mulligans, Played, Route, TooBig};
use crate::fault::{Fault, Impossible, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::{Dealer, Leaf, Point, Scenario, Side, Situation};
use crate::simulate::MAX_CARDS_DEALT;

/// Counts the situations of one scenario.
pub(crate) struct Counter<'a, 'c> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) context: &'c mut Context,
    pub(crate) extras: Extras,
    /// How many decks the sweep in hand asks the same question of.
    pub(crate) decks: u64,
    pub(crate) dealer: Dealer<'a>,
}

/// What a mulligan's choices serve: the first, then what is given, then the others. Each is the
/// chance of a truth or the mean of a number.
pub(crate) struct Aims {
    pub(crate) first: Event,
    pub(crate) others: Vec<Event>,
}

pub(crate) struct Outcome {
    /// Of the first aim, given what is given, over the sides.
    pub(crate) chance: Figure,
    /// Likewise of the other aims.
    pub(crate) others: Vec<Fraction>,
    /// Empty where a closed form or a simulation gave the chance.
    pub(crate) sides: Vec<SideOutcome>,
    /// Of a known hand, for each side: how many cards of each pile are bottomed or swapped.
    pub(crate) put_back: Vec<Vec<u64>>,
}

/// One side's part of an outcome, before any division by what is given.
pub(crate) struct SideOutcome {
    /// Of the first aim and what is given together.
    pub(crate) chance: Fraction,
    pub(crate) given: Option<Fraction>,
    pub(crate) played: Option<Played>,
    /// The route that was taken to `chance`.
    pub(crate) route: Route,
}

impl<'a, 'c> Counter<'a, 'c> {
    pub(crate) fn new(scenario: &'a Scenario, context: &'c mut Context, extras: Extras) -> Self {
        Self {
            scenario,
            context,
            extras,
            decks: 1,
            dealer: Dealer::new(scenario, scenario.sampling()),
        }
    }

    /// A counter that counts the scenario even if that is to be estimated, with lands alone for mana.
    pub(crate) fn counting(scenario: &'a Scenario, context: &'c mut Context) -> Self {
        Self {
            dealer: Dealer::new(scenario, None),
            ..Self::new(scenario, context, Extras::default())
        }
    }

    pub(crate) fn engine(&mut self) -> &mut Engine {
        &mut self.context.engine
    }

    pub(crate) fn situation(&mut self, point: &Point) -> Result<Situation<'a>> {
        self.dealer.deal(point, &mut self.context.notes)
    }

    /// For any goal, by its position among those of the rows and the columns.
    pub(crate) fn situation_for(&mut self, goal: usize, point: &Point) -> Result<Situation<'a>> {
        self.dealer.deal_for(goal, point, &mut self.context.notes)
    }

    pub(crate) fn route(&self, situation: &Situation<'_>) -> Route {
        route::choose(situation, self.decks)
    }

    /// From the chance in one game to the one that was asked for.
    pub(crate) fn over_games(
        &mut self,
        situation: &Situation<'_>,
        chance: Figure,
    ) -> Result<Figure> {
        let Some((games, times)) = situation.get(Key::Games).zip(self.scenario.times.as_ref())
        else {
            return Ok(chance);
        };
        // A higher chance in one game is sure to be a higher one only for "at least" so many games.
        let is_lower_bound = chance.is_lower_bound() && *times.range().end() >= games;
        let chance =
            chance.through(|chance| self.engine().in_games(chance, games, times.range()))?;
        Ok(chance.bounding(is_lower_bound))
    }

    /// The row's chance or mean, and nothing else.
    pub(crate) fn figure(&mut self, situation: &Situation<'_>) -> Result<Figure> {
        let chance = self.goal(situation)?.chance;
        self.over_games(situation, chance)
    }

    /// Whether this is one answer for a person, who then gets all that goes with it.
    pub(crate) fn is_in_full(&self) -> bool {
        self.extras.comparisons && self.scenario.inputs.is_one_row()
    }

    /// The situation's own goal, in one game.
    pub(crate) fn goal(&mut self, situation: &Situation<'_>) -> Result<Outcome> {
        match &situation.goal.hits {
            Some(hits) if self.route(situation) == Route::OneGroup => {
                self.hits(situation, hits.relation, situation.want())
            }
            _ => self.holds(situation, &situation.binding.goal),
        }
    }

    /// A number of hits, whatever else the goal asks.
    pub(crate) fn hits(
        &mut self,
        situation: &Situation<'_>,
        relation: Relation,
        count: u64,
    ) -> Result<Outcome> {
        if let Some(hits) = &situation.binding.hits
            && self.route(situation) != Route::OneGroup
        {
            return self.holds(situation, &hits.compare(relation, count));
        }
        let hits = match relation {
            Relation::AtLeast => count..=u64::MAX,
            Relation::AtMost => 0..=count,
            _ => count..=count,
        };
        let chance = over_sides(situation, |side| {
            Ok(situation.hits_among(side.seen).chance(hits.clone())?)
        })?;
        Ok(Outcome {
            chance: Figure::Exact(chance),
            others: vec![],
            sides: vec![],
            put_back: vec![],
        })
    }

    pub(crate) fn holds(
        &mut self,
        situation: &Situation<'_>,
        logic: &Logic<Leaf>,
    ) -> Result<Outcome> {
        if let Some(sampling) = situation.binding.sampling {
            let played = estimate::play(self.context, situation, sampling, |side| {
                Ok(vec![situation.aim(logic, side)?])
            })?;
            let (chance, put_back) = (played.tallies[0].mean(), vec![played.put_back]);
            return Ok(Outcome { chance, others: vec![], sides: vec![], put_back });
        }
        let aims = |side| Ok(Aims { first: situation.event(logic, side)?, others: vec![] });
        self.outcome(situation, aims).map_err(|fault| offering_simulation(situation, fault))
    }

    pub(crate) fn outcome(
        &mut self,
        situation: &Situation<'_>,
        aims_on: impl Fn(Side) -> Result<Aims>,
    ) -> Result<Outcome> {
        let (mut sides, mut others_by_side) = (vec![], vec![]);
        for &side in &situation.sides {
            let (outcome, others) = self.one_side(situation, side, aims_on(side)?)?;
            sides.push(outcome);
            others_by_side.push(others);
        }
        let given = mean_given(&sides).unwrap_or(Fraction::whole(1));
        let has_given = sides[0].given.is_some();
        let finish = |first: &Fraction, second: Option<&Fraction>| {
            let both = first.clone().average(second.cloned());
            if has_given { both.over(&given).ok_or(Impossible::GivenNeverHolds) } else { Ok(both) }
        };
        let chance = finish(&sides[0].chance, sides.get(1).map(|side| &side.chance))?;
        let mut others = vec![];
        for (index, first) in others_by_side[0].iter().enumerate() {
            others.push(finish(first, others_by_side.get(1).map(|second| &second[index]))?);
        }
        let put_back =
            sides.iter().flat_map(|side| &side.played).map(|played| played.put_back.clone());
        Ok(Outcome { chance: Figure::Exact(chance), others, put_back: put_back.collect(), sides })
    }

    fn one_side(
        &mut self,
        situation: &Situation<'_>,
        side: Side,
        Aims { first, others }: Aims,
    ) -> Result<(SideOutcome, Vec<Fraction>)> {
        let given = situation.given();
        let given = given.map(|given| situation.event(given, side)).transpose()?;
        let where_given = |event: Event| match &given {
            Some(given) => event.only_where(given.clone()),
            None => event,
        };
        let mut aims = vec![where_given(first)];
        aims.extend(given.clone());
        aims.extend(others.into_iter().map(where_given));

        let name_cause = |limit: TooBig| {
            if aims[0].asks_for_land_types() { limit.blamed_on(TooBig::Lands) } else { limit }
        };
        let (mulligans, effects) = (situation.mulligans_on(side)?, situation.effects_on(side));
        let (shuffle, chosen) = (&situation.shuffle, self.route(situation));
        let (chances, played, route) = if mulligans.is_none() && effects.is_none() {
            let means = aims.iter().map(|aim| self.engine().mean(shuffle, aim, chosen));
            let (means, routes): (Vec<_>, Vec<_>) =
                means.collect::<std::result::Result<_, _>>().map_err(name_cause)?;
            (means, None, routes[0])
        } else {
            let none = Mulligans::none(shuffle, side.hand);
            let policy = mulligans.as_ref().unwrap_or(&none);
            let played = self.engine().play(shuffle, policy, effects.as_ref(), &aims, chosen);
            let mut played = played.map_err(name_cause)?;
            let (means, route) = (std::mem::take(&mut played.aims), played.route);
            (means, mulligans.map(|_| played), route)
        };
        let mut chances = chances.into_iter();
        let chance = chances.next().unwrap_or(Fraction::whole(0));
        let given = given.and_then(|_| chances.next());
        Ok((SideOutcome { chance, given, played, route }, chances.collect()))
    }

    /// A figure to compare the answer with, if those are wanted. It is left out where it is impossible
    /// or too large to count, so that asking for it never changes the answer.
    pub(crate) fn comparison<T>(
        &mut self,
        figure: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.extras.comparisons {
            return Ok(None);
        }
        self.engine().renew_budget();
        match figure(self) {
            Err(
                Fault::Impossible(_)
                | Fault::TooBig(_)
                | Fault::TooBigToCount { .. }
                | Fault::Limit(_),
            ) => Ok(None),
            figure => figure.map(Some),
        }
    }

    /// For comparison: a figure of the same situation with no mulligan or redraw.
    pub(crate) fn without_mulligans<T>(
        &mut self,
        situation: &Situation<'a>,
        figure: impl FnOnce(&mut Self, &Situation<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.scenario.compares_without_mulligans() {
            return Ok(None);
        }
        let is_as_dealt = self.scenario.redraw.is_some();
        let without = Situation { mulligans: 0, is_as_dealt, ..situation.clone() };
        self.comparison(|counter| figure(counter, &without))
    }
}

/// Adds to a refusal for too many cases that `--simulate` would answer, where it would.
pub(crate) fn offering_simulation(situation: &Situation<'_>, fault: Fault) -> Fault {
    let scenario = situation.scenario;
    let is_playable = !scenario.mulligans_by_swap()
        && situation.sides.iter().all(|side| side.seen <= MAX_CARDS_DEALT);
    match fault {
        Fault::TooBig(
            limit @ (TooBig::States | TooBig::Hands | TooBig::Lands | TooBig::Cost | TooBig::Plays),
        ) if is_playable => {
            let needs_keep = scenario.policy.as_ref().is_some_and(|policy| policy.keeps.is_empty());
            Fault::TooBigToCount { limit, needs_keep }
        }
        fault => fault,
    }
}

/// The chance of what is given, over the sides.
pub(crate) fn mean_given(sides: &[SideOutcome]) -> Option<Fraction> {
    Some(sides[0].given.clone()?.average(sides.get(1).and_then(|side| side.given.clone())))
}

/// The mean over a situation's sides.
pub(crate) fn over_sides(
    situation: &Situation<'_>,
    mut value: impl FnMut(&Side) -> Result<Fraction>,
) -> Result<Fraction> {
    let first = value(&situation.sides[0])?;
    Ok(first.average(situation.sides.get(1).map(value).transpose()?))
}
