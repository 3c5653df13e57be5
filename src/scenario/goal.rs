//! What a row asks for. Hits, tests on groups, needs and means all become one condition.

use std::sync::Arc;

use super::deck::Source;
use super::inputs::{Choice, InputList, Values};
use super::mulligans::redraw;
use super::names::{Names, Read};
use super::request::{Asks, Request, RowCards, Want};
use crate::cards::Cost;
use crate::condition::{Condition, CountTest, Form, Relation, Sum, Term, Window};
use crate::counts::Counts;
use crate::deck::{CardId, ListId, Named, Pool, Scope, find};
use crate::exact::Fraction;
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::note::Note;

/// What one row asks for: the chance of a condition, or the mean of a sum.
#[derive(Clone)]
pub(crate) struct Goal {
    /// The condition to meet, or a [`Condition::Value`] where a mean is asked. Where hits are
    /// counted, its first test compares them with [`Term::Want`].
    pub(crate) condition: Condition<Named>,
    /// The goal's label, or else its text. It is empty where the goal was not written as a
    /// condition.
    pub(crate) name: Arc<str>,
    /// The label of `as LABEL`.
    pub(crate) label: Option<Arc<str>>,
    /// What is given for this goal alone, in addition to [`super::Scenario::given`].
    pub(crate) given: Option<Condition<Named>>,
    /// The chance to reach, from `at P`.
    pub(crate) target: Option<Fraction>,
    pub(crate) hits: Option<Hits>,
    /// The card that `cast(commander)` stands for in this goal, where the lists have several.
    pub(super) commander: Option<CardId>,
}

/// The number that is compared with `--want`.
#[derive(Clone)]
pub(crate) struct Hits {
    pub(crate) sum: Sum<Named>,
    pub(crate) window: Option<Window>,
    pub(crate) relation: Relation,
    /// The cards that are counted, unless the sum is from `--count`.
    pub(crate) cards: Option<Named>,
}

/// The goals that each get rows of their own, and those that every row shows in a column.
#[derive(Default)]
pub(super) struct Goals {
    pub(super) rows: Vec<Goal>,
    pub(super) columns: Vec<Goal>,
}

impl Goal {
    pub(super) fn new(condition: Condition<Named>) -> Self {
        let name = Arc::default();
        Self {
            condition,
            name,
            label: None,
            given: None,
            target: None,
            hits: None,
            commander: None,
        }
    }

    fn written(read: Read, tests: &[Condition<Named>]) -> Self {
        let (name, Read { condition, given, target, label, .. }) = (read.shown(), read);
        Self {
            name,
            label,
            given,
            target,
            ..Self::new(Condition::all([tests, &[condition]].concat()))
        }
    }

    fn counting(hits: Hits, tests: &[Condition<Named>]) -> Self {
        let count = Condition::Compare(hits.sum.clone(), hits.relation, vec![Term::Want]);
        let condition = Condition::all([&[count.within(hits.window)], tests].concat());
        Self { hits: Some(hits), ..Self::new(condition) }
    }

    /// Its own condition, and what is given for it alone.
    pub(super) fn conditions(&self) -> impl Iterator<Item = &Condition<Named>> {
        [&self.condition].into_iter().chain(&self.given)
    }

    /// If the goal is just a cast, the first turn on which one land a turn can pay for it.
    pub(super) fn turn_of_cost(&self) -> Option<u64> {
        let Condition::Cast(spells) = &self.condition else { return None };
        spells.total.as_ref().map(Cost::turn)
    }

    /// The cards whose number is compared with `--want`.
    pub(crate) fn counted_cards(&self) -> Option<&Named> {
        self.hits.as_ref()?.cards.as_ref()
    }

    /// Whether the goal counts hits and tests nothing else.
    pub(crate) fn is_only_hits(&self) -> bool {
        self.hits.is_some() && !matches!(self.condition, Condition::All(_))
    }

    pub(crate) fn is_mean(&self) -> bool {
        self.condition.as_value().is_some()
    }
}

/// Refuses a request that mixes ways to state its goal, such as `--need` with `--copies`.
pub(super) fn check_one_form(request: &Request) -> Result<()> {
    let asked = &request.goal;
    let has_cards = request.has(Key::Copies) || !asked.cards.names().is_empty();
    if request.has(Key::Copies) && !asked.cards.names().is_empty() && request.deck.lists.is_empty()
    {
        return Err(Fault::CardAndCopies);
    }
    if has_cards && !asked.sums.is_empty() {
        return Err(Fault::CountAndHits);
    }
    if asked.times.is_some() && !request.has(Key::Games) {
        return Err(Fault::TimesWithoutGames);
    }
    if asked.means.is_empty() {
        return if request.has_hits() && !asked.needs.is_empty() {
            Err(Fault::NeedAndHits)
        } else {
            Ok(())
        };
    }
    let clashes = [
        (request.has_hits(), "--copies, --card or --count; name those cards in the sum"),
        (request.has(Key::Games), "--games, which is about a chance; drop one of them"),
        (
            request.deck.groups.iter().any(|group| group.test.is_some()),
            "a test on a --group; put it in the sum as if(...), or in --given or --need",
        ),
    ];
    clashes
        .iter()
        .find(|(clashes, _)| *clashes)
        .map_or(Ok(()), |(_, with)| Err(Fault::MeanWith(with)))
}

pub(super) fn goals(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Goals> {
    let asked = &request.goal;
    inputs
        .add_choice(Key::Times, asked.times.iter().map(|(_, text)| text.as_str().into()).collect());
    let tests = group_tests(request, source, names)?;
    let rows = counting_goals(request, source, &tests, names, inputs)?;
    if !rows.is_empty() {
        match asked.want.clone().unwrap_or(Want::Counts(Counts::one(1))) {
            Want::Counts(counts) => inputs.add(Key::Want, Values::Counts(counts)),
            Want::Turn => inputs.add(Key::Want, Values::Derived),
            Want::Each => {}
        }
        return Ok(Goals { rows, columns: vec![] });
    }
    if matches!(asked.want, Some(Want::Counts(_) | Want::Turn)) {
        return Err(Fault::WantWithoutHits);
    }
    if asked.asks == Asks::Hits
        || (asked.needs.is_empty() && asked.means.is_empty() && tests.is_empty())
    {
        let judged =
            request.game.filter(|_| request.mulligan.judges_hand && names.pool.is_listed());
        match judged.map(|game| (game, game.balanced_question)) {
            Some((game, Some(question))) => return Err(Fault::NothingToJudgeBy { game, question }),
            Some((game, None)) if game.mulligan.or(request.mulligan.rule).is_none() => {
                return Err(Fault::GameHasNoMulligan(game));
            }
            _ => {}
        }
        let counts_hits = asked.asks != Asks::Condition;
        return Err(Fault::NoGoal {
            counts_hits,
            takes_needs: asked.asks != Asks::Hits,
            has_list: names.pool.is_listed(),
        });
    }
    let [needs, means] = needs_and_means(request, &tests, names)?;
    if needs.is_empty() && means.is_empty() {
        return Ok(Goals { rows: vec![Goal::new(Condition::all(tests))], columns: vec![] });
    }
    let key = if means.is_empty() { Key::Need } else { Key::Mean };
    let goals = rows_and_columns(needs, means, asked.has_constraints);
    inputs.add_choice(key, goals.rows.iter().map(|goal| goal.name.clone()).collect());
    Ok(goals)
}

/// The goals of `--need` and those of `--mean`. Where the lists have several commanders, all are read
/// once for each, and one that casts `commander` becomes a goal for each.
fn needs_and_means(
    request: &Request,
    tests: &[Condition<Named>],
    names: &mut Names<'_>,
) -> Result<[Vec<Goal>; 2]> {
    let commanders = names.commanders("commander").filter(|all| all.len() > 1);
    let each = commanders.map_or(vec![None], |all| all.into_iter().map(Some).collect());
    // For each need and each mean, its goal for each commander.
    let mut readings =
        [&request.goal.needs, &request.goal.means].map(|all| vec![vec![]; all.len()]);
    for commander in each {
        names.commander = commander;
        let asked = [(&request.goal.needs, Form::Need), (&request.goal.means, Form::Value)];
        for ((written, form), readings) in asked.into_iter().zip(&mut readings) {
            for (read, goals) in names.read_all(written, form)?.into_iter().zip(readings) {
                goals.push(Goal { commander, ..Goal::written(read, tests) });
            }
        }
    }
    names.commander = None;
    Ok(readings
        .map(|all| all.into_iter().flat_map(|goals| told_apart(goals, names.pool)).collect()))
}

/// One text's goals for each commander, named for those; or just one, if they are all the same.
fn told_apart(mut goals: Vec<Goal>, pool: &Pool) -> Vec<Goal> {
    if goals.iter().all(|goal| goal.conditions().eq(goals[0].conditions())) {
        goals.truncate(1);
        goals[0].commander = None;
    }
    for goal in &mut goals {
        if let Some(commander) = goal.commander {
            goal.name = format!("{}: {}", goal.name, pool.label(commander)).into();
        }
    }
    goals
}

/// Needs become columns beside means, and so do needs that act as constraints. If only constraints
/// are left, the first of them also serves as the row.
fn rows_and_columns(needs: Vec<Goal>, means: Vec<Goal>, has_constraints: bool) -> Goals {
    if !means.is_empty() {
        return Goals { rows: means, columns: needs };
    }
    let (columns, mut rows): (Vec<_>, Vec<_>) =
        needs.into_iter().partition(|need| has_constraints && need.target.is_some());
    if rows.is_empty() {
        rows.push(Goal { target: None, ..columns[0].clone() });
    }
    Goals { rows, columns }
}

/// A goal for each `--count`, or for each name whose cards are hits.
fn counting_goals(
    request: &Request,
    source: &Source,
    tests: &[Condition<Named>],
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Goal>> {
    let (relation, mut goals) = (request.goal.relation, vec![]);
    for read in names.read_all(&request.goal.sums, Form::Value)? {
        let Some((sum, window)) = read.condition.as_value() else { continue };
        let hits = Hits { sum: sum.clone(), window, relation, cards: None };
        goals.push(Goal { name: read.shown(), label: read.label, ..Goal::counting(hits, tests) });
    }
    inputs.add_choice(Key::Count, goals.iter().map(|goal| goal.name.clone()).collect());
    for cards in hits(request, source, names, inputs)? {
        let sum = Term::count_of(cards.clone());
        goals.push(Goal::counting(Hits { sum, window: None, relation, cards: Some(cards) }, tests));
    }
    Ok(goals)
}

/// The cards that are counted as hits, with one name for each row.
fn hits(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Named>> {
    let hits: Vec<Named> = match &request.goal.cards {
        RowCards::None if request.has(Key::Copies) => return Ok(vec![source.copies(names.pool)]),
        RowCards::None | RowCards::Spells(_) => return Ok(vec![]),
        RowCards::All => names.pool.in_play(),
        RowCards::Named(cards) => {
            cards.iter().map(|name| names.find_for(Key::Card, name)).collect::<Result<_>>()?
        }
    };
    inputs.add(
        Key::Card,
        Values::Choice(hits.iter().map(|hit| Choice::of(names.pool, hit.target)).collect()),
    );
    if !inputs.has(Key::Copies) {
        inputs.add(Key::Copies, Values::Derived);
    }
    Ok(hits)
}

/// The tests that are written on groups, as in `--group land=24:2+`. Where nothing else is asked,
/// each group is tested for at least one card.
fn group_tests(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
) -> Result<Vec<Condition<Named>>> {
    let Source::Groups { parents } = source else { return Ok(vec![]) };
    let (pool, groups) = (&mut *names.pool, request.deck.named_groups());
    let untested = groups.iter().all(|group| group.test.is_none())
        && request.goal.needs.is_empty()
        && request.goal.means.is_empty();
    let is_used_elsewhere = !request.goal.given.is_empty()
        || !request.mulligan.keeps.is_empty()
        || !request.effects.is_empty()
        || !request.holding.is_empty()
        || parents.iter().any(Option::is_some)
        || (redraw::is_in_force(request) && groups.iter().any(|group| group.has_name("basic")));
    if let Some(group) = groups.first()
        && untested
        && request.has(Key::Copies)
        && !is_used_elsewhere
    {
        return Err(Fault::GroupUnused(group.label()));
    }
    let default = (untested && !request.has_hits()).then_some(CountTest::AT_LEAST_ONE);
    let mut tests = vec![];
    for (index, group) in groups.iter().enumerate() {
        let Some(test) = group.test.clone().or(default.clone()) else { continue };
        let (whole, label) = (pool.whole_group(index), group.label());
        let by_name = find(pool, &label, Scope::Library);
        let covers_more =
            |name| pool.members(name, ListId(0)) != pool.members(whole.target, ListId(0));
        if group.names.len() == 1 && *whole.label == label && by_name.is_ok_and(covers_more) {
            names.notes.push(Note::TestCountsOnePile(label));
        }
        tests.push(test.of(whole));
    }
    Ok(tests)
}

/// All the conditions of `--given`, joined into one.
pub(super) fn given(
    request: &Request,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Option<Condition<Named>>> {
    let given = names.read_all(&request.goal.given, Form::Condition)?;
    if given.is_empty() {
        return Ok(None);
    }
    inputs.add_joined(Key::Given, given.iter().map(Read::shown));
    Ok(Some(Condition::all(given.into_iter().map(|given| given.condition).collect())))
}
