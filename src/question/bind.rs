//! Conditions on names become tests on piles: the sets of cards that they cannot tell apart.

use rustc_hash::FxHashMap;

use super::{Error, Key, Question};
use crate::condition::{self, Condition, Relation, Sum, Window};
use crate::counts::Counts;
use crate::deck::{Named, Target};
use crate::english::quoted;
use crate::exact::{Logic, Role, Test, Weight};

/// Names times the cards or piles that they cover.
const MAX_MENTIONS: usize = 5_000_000;

/// A test that still lacks its row's turn and places.
#[derive(Clone)]
pub(super) struct Leaf {
    pub(super) window: Option<Window>,
    pub(super) test: Test,
    /// What each turn adds to the sum.
    pub(super) per_turn: i128,
}

pub(super) struct BoundPile {
    pub(super) cards: Vec<usize>,
    /// Its size before the row's adjustments.
    pub(super) listed: u64,
    /// Positions in the question's adjustments.
    pub(super) adjustments: Vec<usize>,
    pub(super) most: u64,
}

/// Names that are counted together.
pub(super) struct Set {
    pub(super) names: Vec<Named>,
    pub(super) unique: bool,
    /// Ascending.
    pub(super) piles: Vec<usize>,
}

/// One list, choice of hits and need.
pub(super) struct Bound {
    pub(super) piles: Vec<BoundPile>,
    /// The hits, if there are any, come first.
    pub(super) sets: Vec<Set>,
    /// All but the count of hits, which changes with the row.
    pub(super) need: Logic<Leaf>,
    pub(super) given: Option<Logic<Leaf>>,
    pub(super) keeps: Vec<Logic<Leaf>>,
    pub(super) bottom_over: Vec<Vec<usize>>,
}

pub(super) struct Choice {
    pub(super) list: usize,
    pub(super) hit: usize,
    pub(super) need: usize,
}

struct Binder<'a> {
    sets: Vec<Set>,
    set_of: FxHashMap<&'a [Named], usize>,
    piles: Vec<BoundPile>,
    /// For each pile, whether it is different cards of one copy each.
    singles: Vec<bool>,
    mentions: usize,
    notes: &'a mut Vec<String>,
}

pub(super) fn bind(
    question: &Question,
    choice: &Choice,
    notes: &mut Vec<String>,
) -> Result<Bound, Error> {
    let need = question.needs.get(choice.need).map(|need| &need.condition);
    let needs: Vec<_> = question.tests.iter().chain(need).collect();
    let (keeps, bottom_over) = question
        .mulligan
        .as_ref()
        .map_or((&[][..], &[][..]), |policy| (&policy.keeps, &policy.bottom_over));
    let conditions = needs.iter().copied().chain(&question.given).chain(keeps);
    let alone = |name| (std::slice::from_ref(name), false);
    let sets = question.hits.get(choice.hit).map(alone).into_iter();
    let sets =
        sets.chain(conditions.flat_map(Condition::sets)).chain(bottom_over.iter().map(alone));

    let mut binder = Binder {
        sets: vec![],
        set_of: FxHashMap::default(),
        piles: vec![],
        singles: vec![],
        mentions: 0,
        notes,
    };
    for (names, unique) in sets {
        let index = *binder.set_of.entry(names).or_insert(binder.sets.len());
        if index == binder.sets.len() {
            binder.sets.push(Set { names: names.to_vec(), unique, piles: vec![] });
        }
        binder.sets[index].unique |= unique;
    }
    binder.split_into_piles(question, choice.list)?;
    let mut lower = |condition: &Condition<Named>| binder.lower(condition, None);
    let need = Logic::All(needs.into_iter().map(&mut lower).collect::<Result<_, _>>()?);
    let given = question.given.as_ref().map(&mut lower).transpose()?;
    let keeps = keeps
        .iter()
        .map(|keep| binder.lower(keep, Some(Window::Hand)))
        .collect::<Result<_, _>>()?;
    let bottom_over =
        bottom_over.iter().map(|name| binder.piles_of(alone(name).0).to_vec()).collect();
    Ok(Bound { piles: binder.piles, sets: binder.sets, need, given, keeps, bottom_over })
}

impl Binder<'_> {
    fn mention(&mut self, count: usize) -> Result<(), Error> {
        self.mentions += count;
        if self.mentions > MAX_MENTIONS {
            return Err(crate::exact::TooBig::States.into());
        }
        Ok(())
    }

    fn split_into_piles(&mut self, question: &Question, list: usize) -> Result<(), Error> {
        // Each card, in order of first mention, with the sets that hold it.
        let mut cards: Vec<(usize, Vec<usize>)> = vec![];
        let mut place_of = FxHashMap::default();
        for set in 0..self.sets.len() {
            let members = |name: &Named| question.pool.members(name.target, list);
            let members: Vec<usize> = self.sets[set].names.iter().flat_map(members).collect();
            self.mention(members.len())?;
            for card in members {
                let place = *place_of.entry(card).or_insert(cards.len());
                if place == cards.len() {
                    cards.push((card, vec![]));
                }
                if cards[place].1.last() != Some(&set) {
                    cards[place].1.push(set);
                }
            }
        }
        let mut adjustments_of: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (index, adjustment) in question.adjustments.iter().enumerate() {
            adjustments_of.entry(adjustment.card).or_default().push(index);
        }
        let mut pile_of = FxHashMap::default();
        for (card, sets) in cards {
            let adjustments = adjustments_of.remove(&card).unwrap_or_default();
            let listed = question.pool.libraries[list].count(card);
            let added = adjustments
                .iter()
                .map(|&index| &question.adjustments[index])
                .filter(|change| change.adds);
            let most = listed
                + added
                    .filter_map(|change| question.counts(change.key))
                    .map(Counts::most)
                    .sum::<u64>();
            // `unique` tells cards apart, except that single copies can simply be counted.
            let apart = most > 1 && sets.iter().any(|&set| self.sets[set].unique);
            let pile =
                *pile_of.entry((sets, apart.then_some(card))).or_insert_with_key(|(sets, _)| {
                    sets.iter().for_each(|&set| self.sets[set].piles.push(self.piles.len()));
                    self.piles.push(BoundPile {
                        cards: vec![],
                        listed: 0,
                        adjustments: vec![],
                        most: 0,
                    });
                    self.singles.push(!apart);
                    self.piles.len() - 1
                });
            let pile = &mut self.piles[pile];
            pile.cards.push(card);
            pile.listed += listed;
            pile.most += most;
            pile.adjustments.extend(adjustments);
        }
        if let Some(copies) = question.replaced_copies() {
            let [pile] = self.sets[0].piles[..] else {
                super::error::invalid!(
                    "the other conditions tell the --card's copies apart, so their number \
                     cannot simply be changed; use --with NAME --for NAME"
                );
            };
            self.piles[pile].most = copies.most();
        }
        Ok(())
    }

    fn piles_of(&self, names: &[Named]) -> &[usize] {
        &self.sets[self.set_of[names]].piles
    }

    fn lower(
        &mut self,
        condition: &Condition<Named>,
        window: Option<Window>,
    ) -> Result<Logic<Leaf>, Error> {
        let mut each = |parts: &[Condition<Named>]| -> Result<Vec<_>, Error> {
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
            Condition::Between(sum, range) => {
                let sum = self.difference(sum, &vec![], window)?;
                Logic::All(vec![
                    sum.compare(Relation::AtLeast, *range.start()),
                    sum.compare(Relation::AtMost, *range.end()),
                ])
            }
            Condition::Separate(roles) => {
                let role = |(wanted, names): &(u64, Vec<Named>)| Role {
                    wanted: *wanted,
                    piles: self.piles_of(names).to_vec(),
                };
                let roles: Vec<Role> = roles.iter().map(role).collect();
                self.mention(roles.iter().map(|role| role.piles.len()).sum())?;
                Test::separate(roles)?.map(|test| Leaf { window, test: test.clone(), per_turn: 0 })
            }
        })
    }

    fn difference(
        &mut self,
        left: &Sum<Named>,
        right: &Sum<Named>,
        window: Option<Window>,
    ) -> Result<Linear, Error> {
        let mut linear = Linear { terms: std::rc::Rc::default(), constant: 0, per_turn: 0, window };
        let mut terms: Vec<Weight> = vec![];
        for (sum, sign) in [(left, 1), (right, -1)] {
            let mut counted_by: FxHashMap<usize, &Named> = FxHashMap::default();
            let mut overlap = None;
            for term in sum {
                match term {
                    condition::Term::Number(number) => {
                        linear.constant += sign * i128::from(*number)
                    }
                    condition::Term::Turn => linear.per_turn += sign,
                    condition::Term::Cards { times, unique, names } => {
                        self.mention(self.piles_of(names).len())?;
                        let weight = sign * i128::from(*times);
                        for &pile in self.piles_of(names) {
                            let (per_card, if_seen) = if *unique && !self.singles[pile] {
                                (0, weight)
                            } else {
                                (weight, 0)
                            };
                            terms.push(Weight { pile, per_card, if_seen });
                            let earlier = counted_by
                                .insert(pile, &names[0])
                                .filter(|_| self.piles[pile].most > 0);
                            overlap = overlap.or(earlier.map(|earlier| (earlier, &names[0])));
                        }
                    }
                }
            }
            self.notes.extend(overlap.map(|(a, b)| {
                let (a, b) = (quoted(&a.label), quoted(&b.label));
                format!(
                    "some cards are both {a} and {b}, and + counts them twice; a set such as \
                     [a, b] counts each once"
                )
            }));
        }
        terms.sort_by_key(|term| term.pile);
        terms.dedup_by(|later, kept| {
            if later.pile == kept.pile {
                kept.per_card += later.per_card;
                kept.if_seen += later.if_seen;
            }
            later.pile == kept.pile
        });
        Ok(Linear { terms: terms.into(), ..linear })
    }
}

/// A sum over piles, plus a constant, plus a multiple of the turn.
struct Linear {
    terms: std::rc::Rc<[Weight]>,
    constant: i128,
    per_turn: i128,
    window: Option<Window>,
}

impl Linear {
    fn compare(&self, relation: Relation, value: u64) -> Logic<Leaf> {
        let reaches = |more: i128| {
            let test = Test::Sum {
                terms: self.terms.clone(),
                at_least: i128::from(value) + more - self.constant,
            };
            Logic::Leaf(Leaf { window: self.window, test, per_turn: self.per_turn })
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

impl Bound {
    /// The test that the number of hits stands in a relation to `want`.
    pub(super) fn hits(&self, relation: Relation, want: u64) -> Logic<Leaf> {
        let terms = self.sets[0].piles.iter().map(|&pile| Weight { pile, per_card: 1, if_seen: 0 });
        Linear { terms: terms.collect(), constant: 0, per_turn: 0, window: None }
            .compare(relation, want)
    }

    /// What a reader would call a pile.
    pub(super) fn pile_name(&self, question: &Question, pile: usize) -> String {
        let whole_set = self.sets.iter().find(|set| set.piles == [pile]);
        let cards =
            self.piles[pile].cards.iter().map(|&card| question.pool.named(Target::Card(card)));
        let names = whole_set.map_or_else(|| cards.collect(), |set| set.names.clone());
        crate::english::some_of(&names.iter().map(|name| &*name.label).collect::<Vec<_>>(), 3, "or")
    }
}

impl Question {
    /// With a list, `--copies` sets the number of hits, and cards that no one names make room.
    pub(super) fn replaced_copies(&self) -> Option<&Counts> {
        self.counts(Key::Copies).filter(|_| self.from_lists)
    }
}
