//! Conditions on names become tests on piles, once for each list and goal.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::piles::{self, CardPile, Mentions, Set};
use super::{Goal, Scenario};
use crate::condition::{Condition, Relation, Sum, Term, Window};
use crate::deck::{ListId, Named};
use crate::exact::{Logic, Role, Test, Weight};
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

pub(crate) struct Binding {
    pub(crate) piles: Vec<CardPile>,
    /// The hits, if there are any, come first.
    pub(crate) sets: Vec<Set>,
    pub(crate) goal: Logic<Leaf>,
    pub(crate) given: Option<Logic<Leaf>>,
    pub(super) keeps: Vec<Logic<Leaf>>,
    /// The piles of each `--bottom-over`.
    pub(super) bottom_over: Vec<Vec<usize>>,
}

impl Binding {
    pub(super) fn new(
        scenario: &Scenario,
        list: ListId,
        goal: &Goal,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (keeps, bottom_over) = match &scenario.policy {
            Some(policy) => (&policy.keeps[..], &policy.bottom_over[..]),
            None => (&[][..], &[][..]),
        };
        let conditions = [&goal.condition].into_iter().chain(&scenario.given).chain(keeps);
        let alone = bottom_over.iter().map(|name| (std::slice::from_ref(name), false));
        let (mut sets, mut set_of) = (Vec::<Set>::new(), FxHashMap::default());
        for (names, unique) in conditions.flat_map(Condition::sets).chain(alone) {
            let index = *set_of.entry(names).or_insert(sets.len());
            if index == sets.len() {
                sets.push(Set { names: names.to_vec(), unique, piles: vec![] });
            }
            sets[index].unique |= unique;
        }
        let (mut mentions, inputs) = (Mentions::default(), &scenario.inputs);
        let resized = scenario.replaced_copies().is_some();
        let mut piles =
            piles::split(&mut sets, (&scenario.deck, list), inputs, resized, &mut mentions)?;
        if resized {
            let [pile] = sets[0].piles[..] else { return Err(Fault::CopiesToldApart) };
            piles[pile].most = piles::most_of(inputs, Key::Copies);
        }

        let mut binder = Binder { sets: &sets, set_of, piles: &piles, mentions, notes };
        let goal = binder.lower(&goal.condition, None)?;
        let given = scenario.given.as_ref().map(|given| binder.lower(given, None)).transpose()?;
        let keeps = keeps.iter().map(|keep| binder.lower(keep, Some(Window::Hand)));
        let keeps = keeps.collect::<Result<_>>()?;
        let bottom_over = bottom_over.iter().map(std::slice::from_ref);
        let bottom_over = bottom_over.map(|name| binder.piles_of(name).to_vec()).collect();
        Ok(Self { piles, sets, goal, given, keeps, bottom_over })
    }

    /// The test that the number of hits stands in a relation to a count.
    pub(crate) fn hits(&self, relation: Relation, count: u64) -> Logic<Leaf> {
        let weights =
            self.sets[0].piles.iter().map(|&pile| Weight { pile, per_card: 1, if_seen: 0 });
        Linear { weights: weights.collect(), ..Linear::default() }.compare(relation, count, None)
    }
}

struct Binder<'a> {
    sets: &'a [Set],
    set_of: FxHashMap<&'a [Named], usize>,
    piles: &'a [CardPile],
    mentions: Mentions,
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
            Condition::Separate(roles) => {
                let role = |(wanted, names): &(u64, Vec<Named>)| Role {
                    wanted: *wanted,
                    piles: self.piles_of(names).to_vec(),
                };
                let roles: Vec<Role> = roles.iter().map(role).collect();
                self.mentions.add(roles.iter().map(|role| role.piles.len()).sum())?;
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
                        self.mentions.add(self.piles_of(names).len())?;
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
