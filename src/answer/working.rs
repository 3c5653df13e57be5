//! The steps behind a row's figure, for a reader who wants to check it.

use std::ops::Range;

use super::counting::counter::{Counter, SideOutcome, mean_given};
use super::counting::rows::Rows;
use super::counting::values::{self, Chances};
use crate::condition::{CountTest, Relation};
use crate::exact::{Deals, Fraction, Hypergeometric, Logic, Natural, Route, binomial_bits, choose};
use crate::fault::{Fault, Result};
use crate::figure::Estimate;
use crate::inputs::Key;
use crate::scenario::{Leaf, Side, Situation};

pub(crate) const MOST_ROWS: usize = 10;
const MOST_TERMS: usize = 12;
/// Numbers past this size say nothing to a reader.
const MOST_BITS: u64 = 1024;

/// Empty unless it was asked for.
#[derive(Default)]
pub(crate) struct Working<'a> {
    pub(crate) rows: Vec<(Situation<'a>, Vec<WorkingStep>)>,
    /// Whether there are more rows than these.
    pub(crate) is_cut: bool,
}

pub(crate) enum WorkingStep {
    /// What follows is one of two sides.
    Side {
        second: bool,
    },
    /// The hands of one group, with their numbers unless those are huge.
    Hands(Hypergeometric, Option<HandCounts>),
    /// The winning hands, or with `losing` all hands less these.
    ChanceOfHands {
        hands: Natural,
        counted: Natural,
        losing: bool,
    },
    /// A chance that is neither 0 nor 1, in a spreadsheet's terms.
    Formula {
        draw: Hypergeometric,
        relation: Relation,
        want: u64,
    },
    Mean(Hypergeometric),
    Piles,
    Deals(Quantity, Deals),
    /// The chance of each number of mulligans.
    Attempts {
        hand: u64,
        chances: Vec<Fraction>,
    },
    Value(Quantity, Fraction),
    /// On the play and on the draw.
    Average(Quantity, [Fraction; 2]),
    Division {
        both: Fraction,
        given: Fraction,
    },
    /// The route that the figure was counted by.
    Route(Route),
    /// What the games of a simulation came to.
    Estimate(Estimate),
    /// What follows is counted with no mulligan taken and no card played.
    OnlyDrawing,
    /// What follows is one count of a distribution.
    OnlyOneHit,
    /// What follows is one draw of a wait.
    FirstDraw,
    /// `still_waiting` has the first terms of the sum.
    MeanWait {
        still_waiting: Vec<Fraction>,
        limit: u64,
        mean: Fraction,
    },
    /// A mean, from the chance of each value.
    Values(Chances),
    Games {
        games: u64,
        times: CountTest,
        in_one: Fraction,
        chance: Fraction,
    },
    MeanCost {
        mean: Fraction,
        price: Fraction,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Quantity {
    Goal,
    GoalAndGiven,
    Given,
    Exactly(u64),
    Mean,
}

pub(crate) struct HandCounts {
    pub(crate) all: Natural,
    /// A number of hits, the ways to choose them, and the ways to choose the other cards.
    pub(crate) terms: Vec<(u64, Natural, Natural)>,
    /// The last number of hits, if the terms stop before it.
    pub(crate) goes_on_to: Option<u64>,
}

impl<'a> Working<'a> {
    pub(super) fn of<'c, T>(
        counter: &mut Counter<'a, 'c>,
        rows: &Rows<'a, T>,
        steps: impl Fn(&mut Counter<'a, 'c>, &Situation<'a>, &T) -> Result<Vec<WorkingStep>>,
    ) -> Result<Self> {
        if !counter.extras.working {
            return Ok(Self::default());
        }
        let mut working = Self { rows: vec![], is_cut: rows.rows.len() > MOST_ROWS };
        for row in rows.rows.iter().take(MOST_ROWS) {
            let situation = counter.situation(&row.point)?;
            counter.engine().renew_budget();
            let steps = steps(counter, &situation, &row.figures)?;
            working.rows.push((situation, steps));
        }
        Ok(working)
    }

    /// The working of each row's own goal.
    pub(super) fn of_goals<T>(counter: &mut Counter<'a, '_>, rows: &Rows<'a, T>) -> Result<Self> {
        Self::of(counter, rows, |counter, situation, _| of_goal(counter, situation))
    }
}

pub(super) fn of_goal(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
) -> Result<Vec<WorkingStep>> {
    let mut steps = match &situation.goal.hits {
        _ if counter.route(situation) == Route::Simulation => return of_games(counter, situation),
        Some(hits) if counter.route(situation) == Route::OneGroup => {
            of_hits(counter, situation, hits.relation)?
        }
        _ => of_logic(counter, situation, &situation.binding.goal)?,
    };
    if let Some((games, times)) = situation.get(Key::Games).zip(counter.scenario.times.clone()) {
        let in_one = counter.goal(situation)?.chance;
        let chance = counter.over_games(situation, in_one.clone())?.value().clone();
        steps.push(WorkingStep::Games { games, times, in_one: in_one.value().clone(), chance });
    }
    Ok(steps)
}

/// The games of an estimate are played again, as the row keeps only its last figure.
fn of_games(counter: &mut Counter<'_, '_>, situation: &Situation<'_>) -> Result<Vec<WorkingStep>> {
    let estimate = counter.goal(situation)?.chance.estimate().cloned();
    Ok([WorkingStep::Route(Route::Simulation)]
        .into_iter()
        .chain(estimate.map(WorkingStep::Estimate))
        .collect())
}

fn of_hits(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    relation: Relation,
) -> Result<Vec<WorkingStep>> {
    let (mut steps, mut sides) = (vec![WorkingStep::Route(Route::OneGroup)], vec![]);
    for side in &situation.sides {
        name_side(situation, side, &mut steps);
        let alone = Situation { sides: [*side].into_iter().collect(), ..situation.clone() };
        let chance = counter.goal(&alone)?.chance.value().clone();
        let (draw, want) = (situation.hits_among(side.seen), situation.want());
        steps.extend(one_group(draw, relation, want, &chance));
        sides.push(SideOutcome { chance, given: None, played: None, route: Route::OneGroup });
    }
    conclude(&sides, &mut steps);
    Ok(steps)
}

pub(super) fn of_logic(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    logic: &Logic<Leaf>,
) -> Result<Vec<WorkingStep>> {
    let mut steps = vec![];
    if situation.has_choices() {
        of_mulligans(situation, &counter.holds(situation, logic)?.sides, &mut steps);
    }
    if situation.scenario.judges_hand() {
        return Ok(steps);
    }
    let without = situation.only_drawing();
    let outcome = match counter.holds(&without, logic) {
        // What is given may hold only after a mulligan.
        Err(Fault::Impossible(_)) => return Ok(steps),
        outcome => outcome?,
    };
    steps.push(match situation.has_choices() {
        true => WorkingStep::OnlyDrawing,
        false => WorkingStep::Route(outcome.sides[0].route),
    });
    steps.push(WorkingStep::Piles);
    if !logic.is_truth() {
        // A mean is counted part by part, which can be done where the values are too many.
        steps.extend(values::of(counter, &without, logic).ok().map(WorkingStep::Values));
        steps.push(WorkingStep::Value(Quantity::Goal, outcome.chance.value().clone()));
        return Ok(steps);
    }
    for &side in &situation.sides {
        name_side(situation, &side, &mut steps);
        let goal = without.event(logic, side)?;
        let events = match situation.given() {
            None => vec![(Quantity::Goal, goal)],
            Some(given) => {
                let given = without.event(given, side)?;
                let both = Logic::All(vec![goal, given.clone()]);
                vec![(Quantity::GoalAndGiven, both), (Quantity::Given, given)]
            }
        };
        for (quantity, event) in events {
            steps.push(WorkingStep::Deals(
                quantity,
                counter.engine().deals(&situation.shuffle, &event)?,
            ));
        }
    }
    conclude(&outcome.sides, &mut steps);
    Ok(steps)
}

fn of_mulligans(situation: &Situation<'_>, sides: &[SideOutcome], steps: &mut Vec<WorkingStep>) {
    steps.push(WorkingStep::Route(sides[0].route));
    for (side, outcome) in situation.sides.iter().zip(sides) {
        name_side(situation, side, steps);
        if let Some(played) = outcome.played.as_ref().filter(|_| !situation.scenario.judges_hand())
        {
            steps.push(WorkingStep::Attempts { hand: side.hand, chances: played.attempts.clone() });
        }
        steps.push(WorkingStep::Value(first_quantity(outcome), outcome.chance.clone()));
        steps.extend(outcome.given.clone().map(|given| WorkingStep::Value(Quantity::Given, given)));
    }
    conclude(sides, steps);
}

fn first_quantity(outcome: &SideOutcome) -> Quantity {
    if outcome.given.is_some() { Quantity::GoalAndGiven } else { Quantity::Goal }
}

pub(super) fn name_side(situation: &Situation<'_>, side: &Side, steps: &mut Vec<WorkingStep>) {
    if situation.sides.len() > 1 {
        steps.push(WorkingStep::Side { second: side.second });
    }
}

/// From the sides' chances to the figure that is shown.
fn conclude(sides: &[SideOutcome], steps: &mut Vec<WorkingStep>) {
    if let [play, draw] = sides {
        steps.push(WorkingStep::Average(
            first_quantity(play),
            [play.chance.clone(), draw.chance.clone()],
        ));
        if let Some((play, draw)) = play.given.clone().zip(draw.given.clone()) {
            steps.push(WorkingStep::Average(Quantity::Given, [play, draw]));
        }
    }
    if let Some(given) = mean_given(sides) {
        let both = sides[0].chance.clone().average(sides.get(1).map(|side| side.chance.clone()));
        steps.push(WorkingStep::Division { both, given });
    }
}

fn one_group(
    draw: Hypergeometric,
    relation: Relation,
    want: u64,
    chance: &Fraction,
) -> Vec<WorkingStep> {
    let end = draw.most_hits() + 1;
    // The shorter sum is shown, which may be that of the losing hands.
    let (counts, losing) = match relation {
        Relation::AtLeast if want <= end.saturating_sub(want) => (0..want, true),
        Relation::AtLeast => (want..end, false),
        Relation::AtMost => (0..end.min(want + 1), false),
        _ => (want..end.min(want + 1), false),
    };
    let (hands, totals) = hands(draw, counts);
    let mut steps = vec![hands];
    steps.extend(totals.map(|(hands, counted)| WorkingStep::ChanceOfHands {
        hands,
        counted,
        losing,
    }));
    // Spreadsheets refuse a count that cannot occur, and a draw with no copies or no cards.
    if !chance.is_zero() && !chance.is_one() {
        steps.push(WorkingStep::Formula { draw, relation, want });
    }
    steps
}

/// The hands with these numbers of hits. Also all hands and the sum of those, unless they are huge.
pub(super) fn hands(
    draw: Hypergeometric,
    counts: Range<u64>,
) -> (WorkingStep, Option<(Natural, Natural)>) {
    let Hypergeometric { deck, copies, seen } = draw;
    if binomial_bits(deck, seen) > MOST_BITS {
        return (WorkingStep::Hands(draw, None), None);
    }
    let mut shown = HandCounts { all: choose(deck, seen), terms: vec![], goes_on_to: None };
    let mut sum = Natural::ZERO;
    for hits in counts.start.max(draw.fewest_hits())..counts.end {
        let ways = (choose(copies, hits), choose(deck - copies, seen - hits));
        sum += &ways.0 * &ways.1;
        if shown.terms.len() < MOST_TERMS {
            shown.terms.push((hits, ways.0, ways.1));
        } else {
            shown.goes_on_to = Some(hits);
        }
    }
    let totals = (shown.all.clone(), sum);
    (WorkingStep::Hands(draw, Some(shown)), Some(totals))
}
