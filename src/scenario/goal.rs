//! What a row asks for. Hits, tests on groups and needs all become one condition.

use std::rc::Rc;

use super::deck::{Deck, Source};
use super::inputs::{InputList, Values};
use super::names::Names;
use super::request::{Asks, Cards, Request, Want};
use crate::condition::{Condition, CountTest, Relation, Term};
use crate::counts::Counts;
use crate::deck::{ListId, Named, Scope};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::note::Note;

pub(crate) struct Goal {
    /// Where hits are counted, its first test compares them with [`Term::Want`].
    pub(crate) condition: Condition<Named>,
    /// From `as LABEL`.
    pub(crate) label: Option<Rc<str>>,
}

impl Goal {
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
    deck: &Deck,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Goal>> {
    let asked = &request.goal;
    let tests = group_tests(request, deck, names.notes)?;
    let hits = hits(request, deck, names, inputs)?;
    if !hits.is_empty() {
        match asked.want.clone().unwrap_or(Want::Counts(Counts::one(1))) {
            Want::Counts(counts) => inputs.add(Key::Want, Values::Counts(counts)),
            Want::Turn => inputs.add(Key::Want, Values::Derived),
            Want::Each => {}
        }
        let goals = hits.into_iter().map(|hit| {
            let count = Condition::Compare(Term::count_of(hit), asked.relation, vec![Term::Want]);
            Goal { condition: Condition::all([&[count], &tests[..]].concat()), label: None }
        });
        return Ok(goals.collect());
    }
    if matches!(asked.want, Some(Want::Counts(_) | Want::Turn)) {
        return Err(Fault::WantWithoutHits);
    }
    if asked.asks == Asks::Hits || (asked.needs.is_empty() && tests.is_empty()) {
        let counts_hits = asked.asks != Asks::Condition;
        return Err(Fault::NoGoal { counts_hits, has_list: deck.is_listed() });
    }
    let needs = names.read_all(&asked.needs)?;
    if needs.is_empty() {
        return Ok(vec![Goal { condition: Condition::all(tests), label: None }]);
    }
    inputs.add_choice(Key::Need, needs.iter().map(|need| need.shown()).collect());
    let goals = needs.into_iter().map(|need| Goal {
        condition: Condition::all([&tests[..], &[need.condition]].concat()),
        label: need.label,
    });
    Ok(goals.collect())
}

fn hits(
    request: &Request,
    deck: &Deck,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Named>> {
    let hits: Vec<Named> = match &request.goal.cards {
        Cards::None => return Ok(deck.copies.iter().cloned().collect()),
        Cards::All => deck.pool.in_play(),
        Cards::Named(cards) => {
            cards.iter().map(|name| names.find_for(Key::Card, name)).collect::<Result<_>>()?
        }
    };
    inputs.add_choice(Key::Card, hits.iter().map(|hit| hit.label.clone()).collect());
    if !inputs.has(Key::Copies) {
        inputs.add(Key::Copies, Values::Derived);
    }
    Ok(hits)
}

/// Where nothing else is asked, the question is at least one of each group.
fn group_tests(
    request: &Request,
    deck: &Deck,
    notes: &mut Vec<Note>,
) -> Result<Vec<Condition<Named>>> {
    let Source::Groups { parents } = &deck.source else { return Ok(vec![]) };
    let (pool, groups) = (&deck.pool, request.deck.named_groups());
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
        let covers_more =
            |name| pool.members(name, ListId(0)) != pool.members(whole.target, ListId(0));
        if group.names.len() == 1
            && *whole.label == label
            && pool.find(&label, Scope::Library).is_ok_and(covers_more)
        {
            notes.push(Note::TestCountsOnePile(label));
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
