//! What a row asks for. Hits, tests on groups and needs all become one condition.

use std::rc::Rc;

use super::deck::Source;
use super::inputs::{Choice, InputList, Values};
use super::names::Names;
use super::request::{Asks, Cards, Request, Want};
use crate::cards::Cost;
use crate::condition::{Condition, CountTest, Relation, Term};
use crate::counts::Counts;
use crate::deck::{CardId, ListId, Named, Scope, find};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::note::Note;

pub(crate) struct Goal {
    /// Where hits are counted, its first test compares them with [`Term::Want`].
    pub(crate) condition: Condition<Named>,
    /// From `as LABEL`.
    pub(crate) label: Option<Rc<str>>,
    /// Other conditions, whose chances the row shows too.
    pub(crate) beside: Vec<Condition<Named>>,
    /// Where the row is about a spell of the deck, which then sets its turn.
    pub(crate) spell: Option<ListedSpell>,
}

pub(crate) struct ListedSpell {
    pub(crate) card: CardId,
    pub(crate) cost: Cost,
    /// Of the faces that have a cost.
    pub(crate) is_first_face: bool,
}

impl ListedSpell {
    pub(crate) fn turn(&self) -> u64 {
        self.cost.size().max(1)
    }
}

impl Goal {
    fn new(parts: Vec<Condition<Named>>, label: Option<Rc<str>>) -> Self {
        Self { condition: Condition::all(parts), label, beside: vec![], spell: None }
    }

    /// The cards whose number is compared with `--want`, and how.
    pub(crate) fn hits(&self) -> Option<(&Named, Relation)> {
        let first = match &self.condition {
            Condition::All(parts) => parts.first()?,
            only => only,
        };
        let Condition::Compare(left, relation, right) = first else { return None };
        match (&left[..], &right[..]) {
            ([Term::Cards { names, .. }], [Term::Want]) => Some((&names[0], *relation)),
            _ => None,
        }
    }

    pub(crate) fn is_only_hits(&self) -> bool {
        self.hits().is_some() && !matches!(self.condition, Condition::All(_))
    }
}

pub(super) fn check_one_form(request: &Request) -> Result<()> {
    let sets_copies = request.searched == Some(Key::Copies) && !request.deck.lists.is_empty();
    if request.has(Key::Copies) && !request.goal.cards.names().is_empty() && !sets_copies {
        return Err(Fault::CardAndCopies);
    }
    if request.has_hits() && !request.goal.needs.is_empty() {
        return Err(Fault::NeedAndHits);
    }
    Ok(())
}

pub(super) fn goals(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Goal>> {
    let asked = &request.goal;
    let tests = group_tests(request, source, names)?;
    let hits = hits(request, source, names, inputs)?;
    if !hits.is_empty() {
        match asked.want.clone().unwrap_or(Want::Counts(Counts::one(1))) {
            Want::Counts(counts) => inputs.add(Key::Want, Values::Counts(counts)),
            Want::Turn => inputs.add(Key::Want, Values::Derived),
            Want::Each => {}
        }
        let goals = hits.into_iter().map(|hit| {
            let count = Condition::Compare(Term::count_of(hit), asked.relation, vec![Term::Want]);
            Goal::new([&[count], &tests[..]].concat(), None)
        });
        return Ok(goals.collect());
    }
    if matches!(asked.want, Some(Want::Counts(_) | Want::Turn)) {
        return Err(Fault::WantWithoutHits);
    }
    if asked.asks == Asks::Hits || (asked.needs.is_empty() && tests.is_empty()) {
        let counts_hits = asked.asks != Asks::Condition;
        return Err(Fault::NoGoal { counts_hits, has_list: names.pool.is_listed() });
    }
    let needs = names.read_all(&asked.needs)?;
    if needs.is_empty() {
        return Ok(vec![Goal::new(tests, None)]);
    }
    inputs.add_choice(Key::Need, needs.iter().map(|need| need.shown()).collect());
    let goals = needs
        .into_iter()
        .map(|need| Goal::new([&tests[..], &[need.condition]].concat(), need.label));
    Ok(goals.collect())
}

fn hits(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Named>> {
    let hits: Vec<Named> = match &request.goal.cards {
        Cards::None if request.has(Key::Copies) => return Ok(vec![source.copies(names.pool)]),
        Cards::None | Cards::Spells(_) => return Ok(vec![]),
        Cards::All => names.pool.in_play(),
        Cards::Named(cards) => {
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

/// Where nothing else is asked, the question is at least one of each group.
fn group_tests(
    request: &Request,
    source: &Source,
    names: &mut Names<'_>,
) -> Result<Vec<Condition<Named>>> {
    let Source::Groups { parents } = source else { return Ok(vec![]) };
    let (pool, groups) = (&mut *names.pool, request.deck.named_groups());
    let untested = groups.iter().all(|group| group.test.is_none()) && request.goal.needs.is_empty();
    let is_used_elsewhere = !request.goal.given.is_empty()
        || !request.mulligan.keeps.is_empty()
        || parents.iter().any(Option::is_some);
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

pub(super) fn given(
    request: &Request,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Option<Condition<Named>>> {
    let given = names.read_all(&request.goal.given)?;
    if given.is_empty() {
        return Ok(None);
    }
    let shown: Vec<Rc<str>> = given.iter().map(|given| given.shown()).collect();
    inputs.add_choice(Key::Given, vec![shown.join("; ").into()]);
    Ok(Some(Condition::all(given.into_iter().map(|given| given.condition).collect())))
}
