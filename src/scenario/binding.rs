//! Conditions on names become tests on piles, once for each list and goal.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cast::LandKinds;
use super::piles::{self, CardPile, Effort, Mention};
use super::{Goal, Scenario};
use crate::cards::Cost;
use crate::condition::{Condition, Relation, Sum, Term, Window};
use crate::deck::{CardId, ListId, Named};
use crate::exact::{Cast, Logic, Role, Test, Weight};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::note::Note;

/// A test that still lacks its row's places and numbers.
#[derive(Clone)]
pub(crate) struct Leaf {
    pub(super) window: Option<Window>,
    pub(super) test: Test,
    /// How often the turn's number is added to the sum.
    pub(super) per_turn: i128,
    /// Likewise `--want`.
    pub(super) per_want: i128,
}

/// Names that are counted together.
pub(crate) struct Set {
    pub(crate) names: Vec<Named>,
    /// Whether `unique` counts them anywhere.
    pub(crate) unique: bool,
    /// Ascending.
    pub(crate) piles: Vec<usize>,
}

pub(crate) struct Binding {
    pub(crate) piles: Vec<CardPile>,
    /// The hits, if there are any, come first.
    pub(crate) sets: Vec<Set>,
    pub(crate) goal: Logic<Leaf>,
    pub(crate) beside: Vec<Logic<Leaf>>,
    pub(crate) given: Option<Logic<Leaf>>,
    pub(super) keeps: Vec<Logic<Leaf>>,
    /// The piles of each `--bottom-over`.
    pub(super) bottom_over: Vec<Vec<usize>>,
}

impl Binding {
    /// The library has no copy of the `absent` cards, which matters to the lands that fetch them.
    pub(super) fn new(
        scenario: &Scenario,
        (list, absent): (ListId, &[CardId]),
        goal: &Goal,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (keeps, bottom_over) = match &scenario.policy {
            Some(policy) => (&policy.keeps[..], &policy.bottom_over[..]),
            None => (&[][..], &[][..]),
        };
        let conditions = || {
            [&goal.condition].into_iter().chain(&goal.beside).chain(&scenario.given).chain(keeps)
        };
        let bottom_over = || bottom_over.iter().map(|(name, _)| std::slice::from_ref(name));
        let (mut sets, mut set_of) = (Vec::<Set>::new(), FxHashMap::default());
        for (names, unique) in
            conditions().flat_map(Condition::sets).chain(bottom_over().map(|name| (name, false)))
        {
            let index = *set_of.entry(names).or_insert(sets.len());
            if index == sets.len() {
                sets.push(Set { names: names.to_vec(), unique, piles: vec![] });
            }
            sets[index].unique |= unique;
        }
        let casts: Vec<_> = conditions().flat_map(Condition::casts).collect();
        let kinds = land_kinds(scenario, (list, absent), goal, &casts);

        let mut effort = Effort::default();
        let mentions = mentions(scenario, (list, absent), &sets, &kinds, &mut effort)?;
        let (mut piles, piles_of) =
            piles::split(&mentions, &scenario.deck, list, &scenario.inputs)?;
        let mut piles_of = piles_of.into_iter();
        sets.iter_mut().zip(&mut piles_of).for_each(|(set, piles)| set.piles = piles);
        let tests = kinds
            .iter()
            .map(|own| own.test(&piles_of.by_ref().take(own.kinds.len()).collect::<Vec<_>>()));
        let casts = casts.into_iter().zip(tests).collect();
        if scenario.replaced_copies().is_some() {
            let [pile] = sets[0].piles[..] else { return Err(Fault::CopiesToldApart) };
            piles[pile].most = piles::most_of(&scenario.inputs, Key::Copies);
        }

        let mut binder = Binder { sets: &sets, set_of, piles: &piles, casts, effort, notes };
        let beside =
            goal.beside.iter().map(|other| binder.lower(other, None)).collect::<Result<_>>()?;
        let goal = binder.lower(&goal.condition, None)?;
        let given = scenario.given.as_ref().map(|given| binder.lower(given, None)).transpose()?;
        let keeps = keeps.iter().map(|keep| binder.lower(keep, Some(Window::Hand)));
        let keeps = keeps.collect::<Result<_>>()?;
        let bottom_over = bottom_over().map(|name| binder.piles_of(name).to_vec()).collect();
        Ok(Self { piles, sets, goal, beside, given, keeps, bottom_over })
    }

    /// The test that the number of hits stands in a relation to a count.
    pub(crate) fn hits(&self, relation: Relation, count: u64) -> Logic<Leaf> {
        let weights =
            self.sets[0].piles.iter().map(|&pile| Weight { pile, per_card: 1, if_seen: 0 });
        Linear { weights: weights.collect(), ..Linear::default() }.compare(relation, count, None)
    }
}

/// A cost, and its window if it has one.
type CastKey<'a> = (&'a Cost, Option<Window>);

fn land_kinds(
    scenario: &Scenario,
    (list, absent): (ListId, &[CardId]),
    goal: &Goal,
    casts: &[CastKey<'_>],
) -> Vec<LandKinds> {
    if casts.is_empty() {
        return vec![];
    }
    let lands = scenario.deck.pool.lands(list, absent);
    let turns = scenario
        .inputs
        .find(Key::Turn)
        .filter(|input| !input.is_searched())
        .and_then(|input| input.counts());
    let only_turn = turns.filter(|turns| turns.len() == 1).map(|turns| turns.least());
    let own_turn = goal.spell.as_ref().map(|spell| spell.turn()).or(only_turn);
    let each = casts.iter().map(|&(cost, window)| match window {
        Some(Window::ByTurn(turn)) => LandKinds::new(&lands, cost, Some(turn)),
        _ => LandKinds::new(&lands, cost, own_turn),
    });
    each.collect()
}

/// The cards of each set, then of each kind of land.
fn mentions(
    scenario: &Scenario,
    (list, absent): (ListId, &[CardId]),
    sets: &[Set],
    kinds: &[LandKinds],
    effort: &mut Effort,
) -> Result<Vec<Mention>> {
    let mut mentions = vec![];
    for (index, set) in sets.iter().enumerate() {
        let mut cards = vec![];
        for name in &set.names {
            let members = scenario.deck.pool.members_without(name.target, list, absent);
            effort.add(members.len())?;
            cards.extend(members);
        }
        let is_resized = index == 0 && scenario.replaced_copies().is_some();
        mentions.push(Mention { cards, unique: set.unique, is_resized });
    }
    for (_, cards) in kinds.iter().flat_map(|own| &own.kinds) {
        effort.add(cards.len())?;
        mentions.push(Mention { cards: cards.clone(), unique: false, is_resized: false });
    }
    Ok(mentions)
}

struct Binder<'a> {
    sets: &'a [Set],
    set_of: FxHashMap<&'a [Named], usize>,
    piles: &'a [CardPile],
    casts: Vec<(CastKey<'a>, Rc<Cast>)>,
    effort: Effort,
    notes: &'a mut Vec<Note>,
}

impl<'a> Binder<'a> {
    fn piles_of(&self, names: &[Named]) -> &'a [usize] {
        &self.sets[self.set_of[names]].piles
    }

    fn lower(
        &mut self,
        condition: &Condition<Named>,
        window: Option<Window>,
    ) -> Result<Logic<Leaf>> {
        let mut each = |parts: &[Condition<Named>]| -> Result<Vec<_>> {
            parts.iter().map(|part| self.lower(part, window)).collect()
        };
        Ok(match condition {
            Condition::Any(parts) => Logic::Any(each(parts)?),
            Condition::All(parts) => Logic::All(each(parts)?),
            Condition::Not(inner) => Logic::Not(Box::new(self.lower(inner, window)?)),
            Condition::Within(inner, window) => self.lower(inner, Some(*window))?,
            Condition::Compare(left, relation, right) => {
                self.difference(left, right)?.compare(*relation, 0, window)
            }
            Condition::Between(sum, range) => {
                let sum = self.difference(sum, &vec![])?;
                Logic::All(vec![
                    sum.compare(Relation::AtLeast, *range.start(), window),
                    sum.compare(Relation::AtMost, *range.end(), window),
                ])
            }
            Condition::Cast(spell) => {
                let is_this = |((cost, own), _): &&(CastKey<'_>, _)| {
                    Some(*cost) == spell.cost.as_ref() && *own == window
                };
                let test = self
                    .casts
                    .iter()
                    .find(is_this)
                    .map(|(_, cast)| Test::Cast { cast: cast.clone(), turn: 0 });
                Logic::All(
                    test.map(|test| Logic::Leaf(Leaf { window, test, per_turn: 0, per_want: 0 }))
                        .into_iter()
                        .collect(),
                )
            }
            Condition::Separate(roles) => {
                let role = |(wanted, names): &(u64, Vec<Named>)| Role {
                    wanted: *wanted,
                    piles: self.piles_of(names).to_vec(),
                };
                let roles: Vec<Role> = roles.iter().map(role).collect();
                self.effort.add(roles.iter().map(|role| role.piles.len()).sum())?;
                let leaf =
                    |test: &Test| Leaf { window, test: test.clone(), per_turn: 0, per_want: 0 };
                Test::separate(roles)?.map(leaf)
            }
        })
    }

    fn difference(&mut self, left: &Sum<Named>, right: &Sum<Named>) -> Result<Linear> {
        let mut linear = Linear::default();
        let mut weights: Vec<Weight> = vec![];
        for (sum, sign) in [(left, 1), (right, -1)] {
            for term in sum {
                match term {
                    Term::Number(number) => linear.constant += sign * i128::from(*number),
                    Term::Turn => linear.per_turn += sign,
                    Term::Want => linear.per_want += sign,
                    Term::Cards { times, unique, names } => {
                        self.effort.add(self.piles_of(names).len())?;
                        let weight = sign * i128::from(*times);
                        for &pile in self.piles_of(names) {
                            weights.push(match *unique && self.piles[pile].is_one_name {
                                true => Weight { pile, per_card: 0, if_seen: weight },
                                false => Weight { pile, per_card: weight, if_seen: 0 },
                            });
                        }
                    }
                }
            }
            self.note_overlap(sum);
        }
        weights.sort_by_key(|weight| weight.pile);
        weights.dedup_by(|later, kept| {
            if later.pile == kept.pile {
                kept.per_card += later.per_card;
                kept.if_seen += later.if_seen;
            }
            later.pile == kept.pile
        });
        Ok(Linear { weights: weights.into(), ..linear })
    }

    fn note_overlap(&mut self, sum: &Sum<Named>) {
        let mut counted_by: FxHashMap<usize, &Named> = FxHashMap::default();
        for term in sum {
            let Term::Cards { names, .. } = term else { continue };
            for &pile in self.piles_of(names) {
                if let Some(earlier) = counted_by.insert(pile, &names[0])
                    && self.piles[pile].most > 0
                {
                    let (a, b) = (earlier.label.clone(), names[0].label.clone());
                    return self.notes.push(Note::CountedTwice(a, b));
                }
            }
        }
    }
}

/// A sum over piles, plus a constant, plus multiples of the turn and of `--want`.
#[derive(Default)]
struct Linear {
    weights: Rc<[Weight]>,
    constant: i128,
    per_turn: i128,
    per_want: i128,
}

impl Linear {
    fn compare(&self, relation: Relation, value: u64, window: Option<Window>) -> Logic<Leaf> {
        let reaches = |more: i128| {
            let at_least = i128::from(value) + more - self.constant;
            let test = Test::Sum { terms: self.weights.clone(), at_least };
            Logic::Leaf(Leaf { window, test, per_turn: self.per_turn, per_want: self.per_want })
        };
        let below = |more: i128| Logic::Not(Box::new(reaches(more)));
        match relation {
            Relation::AtLeast => reaches(0),
            Relation::More => reaches(1),
            Relation::Fewer => below(0),
            Relation::AtMost => below(1),
            Relation::Exactly => Logic::All(vec![reaches(0), below(1)]),
            Relation::Not => Logic::Any(vec![below(0), reaches(1)]),
        }
    }
}
