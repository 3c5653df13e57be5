//! From a condition on names to logic over tests on piles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cards::Cost;
use crate::condition::{Condition, Relation, Sum, Term, Window};
use crate::deck::Named;
use crate::exact::{Cast, Logic, Role, Test, Weight};
use crate::fault::Result;
use crate::note::Note;
use crate::scenario::deck::piles::{CardPile, Effort};

/// A test on piles that still lacks what each row supplies: the places that its window covers, the
/// turn and `--want`.
#[derive(Clone)]
pub(crate) struct Leaf {
    pub(crate) window: Option<Window>,
    pub(crate) test: Test,
    /// How often the turn's number is added to the sum.
    pub(super) per_turn: i128,
    /// How often the value of `--want` is added to the sum.
    pub(super) per_want: i128,
}

/// Names that are counted together.
pub(crate) struct Set {
    pub(crate) names: Vec<Named>,
    /// Whether `unique` counts these names anywhere in the question.
    pub(crate) unique: bool,
    /// The piles that hold their cards, in ascending order.
    pub(crate) piles: Vec<usize>,
}

/// One way to pay a cost, and the window of the cast if it has one.
pub(super) type CastKey = (Cost, Option<Window>);

/// Lowers the conditions of one binding, once its piles are known.
pub(super) struct Binder<'a> {
    pub(crate) sets: &'a [Set],
    /// The position in `sets` of each list of names.
    pub(super) set_of: FxHashMap<&'a [Named], usize>,
    pub(crate) piles: &'a [CardPile],
    pub(crate) casts: Vec<(CastKey, Arc<Cast>)>,
    pub(super) effort: Effort,
    pub(crate) notes: &'a mut Vec<Note>,
}

impl<'a> Binder<'a> {
    pub(crate) fn piles_of(&self, names: &[Named]) -> &'a [usize] {
        &self.sets[self.set_of[names]].piles
    }

    /// A condition as logic over tests on piles. `window` applies to the tests that have none of
    /// their own.
    pub(crate) fn lower(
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
                self.difference(left, right, window)?.compare(*relation, 0)
            }
            Condition::Label(_, inner) => self.lower(inner, window)?,
            Condition::Value(sum) => self.sum(sum, window)?.number(),
            Condition::Between(sum, range) => {
                self.sum(sum, window)?.between(*range.start(), *range.end())
            }
            Condition::Cast(spells) => {
                let ways = spells.total.as_ref().map_or(Ok(vec![]), Cost::ways)?;
                let tests = ways.into_iter().filter_map(|way| {
                    let key = (way, window);
                    let (_, cast) = self.casts.iter().find(|(own, _)| *own == key)?;
                    let test = Test::Cast { cast: cast.clone(), turn: 0 };
                    Some(Logic::Leaf(Leaf { window, test, per_turn: 0, per_want: 0 }))
                });
                Logic::Any(tests.collect())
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

    pub(crate) fn sum(&mut self, sum: &Sum<Named>, window: Option<Window>) -> Result<PileSum> {
        self.difference(sum, &vec![], window)
    }

    /// The sum `left` minus the sum `right`.
    fn difference(
        &mut self,
        left: &Sum<Named>,
        right: &Sum<Named>,
        window: Option<Window>,
    ) -> Result<PileSum> {
        let mut all = PileSum { window, ..PileSum::default() };
        let mut weights: Vec<Weight> = vec![];
        for (sum, sign) in [(left, 1), (right, -1)] {
            for term in sum {
                match term {
                    Term::Number(number) => all.constant += sign * i128::from(*number),
                    Term::Turn => all.per_turn += sign,
                    Term::Want => all.per_want += sign,
                    Term::If { times, condition } => {
                        all.others
                            .push((sign * i128::from(*times), self.lower(condition, window)?));
                    }
                    Term::Extreme { times, is_least, sums } => {
                        let each = sums.iter().map(|sum| Ok(self.sum(sum, window)?.number()));
                        let extreme = if *is_least { Logic::Least } else { Logic::Most };
                        all.others.push((
                            sign * i128::from(*times),
                            extreme(each.collect::<Result<_>>()?),
                        ));
                    }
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
        Ok(PileSum { weights: weights.into(), ..all })
    }

    /// Notes the first two terms of a sum that count the same card.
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

/// A sum over piles, plus a constant, multiples of the turn and of `--want`, and other numbers.
#[derive(Clone, Default)]
pub(crate) struct PileSum {
    window: Option<Window>,
    weights: Arc<[Weight]>,
    constant: i128,
    per_turn: i128,
    per_want: i128,
    /// The terms `if`, `min` and `max`, each with its weight.
    others: Vec<(i128, Logic<Leaf>)>,
}

impl PileSum {
    /// The test that the sum, without its `others`, is at least `value`.
    fn leaf(&self, value: i128) -> Leaf {
        let test = Test::Sum { terms: self.weights.clone(), at_least: value - self.constant };
        Leaf { window: self.window, test, per_turn: self.per_turn, per_want: self.per_want }
    }

    /// The same cards in another window.
    pub(crate) fn within(&self, window: Window) -> Self {
        Self { window: Some(window), ..self.clone() }
    }

    /// The sum minus `value`, as a number.
    fn minus(&self, value: i128) -> Logic<Leaf> {
        Logic::Total([&[(1, Logic::Surplus(self.leaf(value)))], &self.others[..]].concat())
    }

    /// The sum as a number, whose mean or distribution can be asked for.
    pub(crate) fn number(&self) -> Logic<Leaf> {
        // A test of no cards would still ask for a window.
        if self.weights.is_empty() && self.per_turn == 0 {
            return Logic::Total(
                [&[(1, Logic::Constant(self.constant))], &self.others[..]].concat(),
            );
        }
        self.minus(0)
    }

    pub(crate) fn compare(&self, relation: Relation, value: u64) -> Logic<Leaf> {
        let reaches = |more: i128| match self.others[..] {
            [] => Logic::Leaf(self.leaf(i128::from(value) + more)),
            _ => Logic::InRange {
                number: self.minus(i128::from(value) + more).into(),
                most: i128::MAX,
            },
        };
        let below = |more: i128| Logic::Not(Box::new(reaches(more)));
        match relation {
            Relation::AtLeast => reaches(0),
            Relation::More => reaches(1),
            Relation::Fewer => below(0),
            Relation::AtMost => below(1),
            Relation::Exactly => self.between(value, value),
            Relation::Not => Logic::Not(self.between(value, value).into()),
        }
    }

    /// A sum with other numbers in it is tested once, as a copy would double at each level of nesting.
    fn between(&self, low: u64, high: u64) -> Logic<Leaf> {
        if self.others.is_empty() {
            return Logic::All(vec![
                self.compare(Relation::AtLeast, low),
                self.compare(Relation::AtMost, high),
            ]);
        }
        Logic::InRange {
            number: self.minus(low.into()).into(),
            most: i128::from(high) - i128::from(low),
        }
    }
}
