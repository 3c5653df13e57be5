//! What is still open of a goal, once some cards are the player's for good and some deadlines
//! have passed. Equal goals have one number, so games that differ only in how they got there meet.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cards::{Cards, Kind, KindSet, Kinds};
use crate::exact::event::{Event, Test, Weight};
use crate::exact::limits::{MAX_NUMBER, TooBig, check_bytes};
use crate::exact::logic::{Bounds, Logic};
use crate::exact::matching::{Matching, Role};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GoalId(u32);

#[derive(Clone, PartialEq, Eq, Hash)]
struct OpenTest {
    /// The turn at whose end it is decided.
    until: u64,
    lacks: Lacks,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Lacks {
    /// A [`Test::Sum`] of the cards still to come.
    Sum(Test),
    /// For each set of roles, how many cards it is short of.
    Roles(Arc<[Role]>, Vec<u32>),
}

pub(super) struct Goal {
    logic: Rc<Logic<OpenTest>>,
    pub(super) bounds: Bounds,
    /// The kinds that can still change it.
    pub(super) looks_at: KindSet,
    /// It cannot hold with fewer new cards. For a number, this is 0.
    pub(super) lacks: u64,
    /// The earliest deadline.
    until: u64,
    /// By kind, once it is known: the goal with one more such card.
    after: Vec<Option<GoalId>>,
}

pub(super) struct Goals {
    kinds: Rc<Kinds>,
    deck: Cards,
    /// Whether more cards can never undo any of them.
    pub(super) do_cards_only_help: bool,
    all: Vec<Goal>,
    ids: FxHashMap<Rc<Logic<OpenTest>>, GoalId>,
    /// By the goal, the turn, and the cards in hand that it looks at.
    closed: FxHashMap<(GoalId, u64, Cards), GoalId>,
    bytes: usize,
    /// Done since the search last collected it.
    pub(super) work: u64,
}

impl Lacks {
    fn with(&self, pile: usize, cards: u64) -> Self {
        match self {
            Self::Sum(Test::Sum { terms, at_least }) if cards > 0 => {
                let added =
                    terms.iter().find(|term| term.pile == pile).map_or(0, |term| term.value(cards));
                let later = |term: &Weight| {
                    if term.pile == pile { Weight { if_seen: 0, ..*term } } else { *term }
                };
                let terms =
                    terms.iter().map(later).filter(|term| term.per_card != 0 || term.if_seen != 0);
                Self::Sum(Test::Sum { terms: terms.collect(), at_least: at_least - added })
            }
            Self::Roles(roles, short) => {
                let mut short = short.clone();
                Matching::give(&mut short, Matching::suited(roles, pile), cards);
                Self::Roles(roles.clone(), short)
            }
            _ => self.clone(),
        }
    }

    /// Of its surplus, where each pile can yet add anything up to `most` cards.
    fn bounds(&self, most: &dyn Fn(usize) -> u64) -> Bounds {
        match self {
            Self::Sum(test) => test.bounds(most),
            Self::Roles(_, short) if short.last() == Some(&0) => Bounds::at(0),
            Self::Roles(..) => Bounds { least: -1, most: 0 },
        }
    }

    /// Its surplus if no more cards come.
    fn surplus(&self) -> i128 {
        self.bounds(&|_| 0).least
    }

    /// It is not passed with fewer.
    fn fewest_cards(&self) -> u64 {
        match self {
            Self::Sum(Test::Sum { terms, at_least }) => {
                let best = terms.iter().map(|term| term.value(1).max(term.per_card)).max();
                let fewest = at_least
                    .max(&0)
                    .unsigned_abs()
                    .div_ceil(best.unwrap_or(1).max(1).unsigned_abs());
                fewest.min(MAX_NUMBER.into()) as u64
            }
            Self::Roles(_, short) => short.last().map_or(0, |&cards| cards.into()),
            Self::Sum(_) => 0,
        }
    }

    fn piles(&self) -> Vec<usize> {
        match self {
            Self::Sum(test) => test.piles(),
            Self::Roles(roles, short) => {
                let piles = roles.iter().flat_map(|role| &role.piles).copied();
                piles
                    .filter(|&pile| Matching::is_helped(short, Matching::suited(roles, pile)))
                    .collect()
            }
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Sum(test) => 8 + 8 * test.piles().len(),
            Self::Roles(roles, short) => 8 + roles.len() * short.len(),
        }
    }
}

impl std::ops::Index<GoalId> for Goals {
    type Output = Goal;

    fn index(&self, id: GoalId) -> &Goal {
        &self.all[id.0 as usize]
    }
}

impl Goals {
    pub(super) fn new(kinds: Rc<Kinds>, deck: Cards) -> Self {
        Self {
            kinds,
            deck,
            do_cards_only_help: true,
            all: vec![],
            ids: FxHashMap::default(),
            closed: FxHashMap::default(),
            bytes: 0,
            work: 0,
        }
    }

    pub(super) fn start(&mut self, event: &Event) -> GoalId {
        self.do_cards_only_help &= event.only_rises();
        self.number(&event.map(|placed| OpenTest {
            until: placed.until,
            lacks: match &placed.test {
                Test::Separate(roles) => {
                    Lacks::Roles(roles.clone(), Matching::start(roles, &|_| 0))
                }
                test => Lacks::Sum(test.clone()),
            },
        }))
    }

    pub(super) fn check_bytes(&self, others: usize) -> Result<(), TooBig> {
        check_bytes(self.bytes + 64 * self.closed.len() + others)
    }

    /// With these cards counted for good.
    pub(super) fn with(&mut self, mut goal: GoalId, mut cards: Cards) -> GoalId {
        while cards & self[goal].looks_at != 0 {
            let Some((pile, kind)) = self.kinds.present(cards & self[goal].looks_at).next() else {
                break;
            };
            cards -= kind.of(1);
            goal = self[goal].after[pile].unwrap_or_else(|| {
                let logic = self[goal]
                    .logic
                    .map(|test| OpenTest { lacks: test.lacks.with(pile, 1), ..*test });
                let next = self.number(&logic);
                self.all[goal.0 as usize].after[pile] = Some(next);
                next
            });
        }
        goal
    }

    /// How many of so many cards of a kind can change it.
    pub(super) fn copies_of_use(&mut self, mut goal: GoalId, kind: Kind, held: u64) -> u64 {
        let mut copies = 0;
        while copies < held && self[goal].looks_at & kind.field != 0 {
            (goal, copies) = (self.with(goal, kind.of(1)), copies + 1);
        }
        copies
    }

    /// Decides the tests whose deadline is this turn. `hand` counts for those, but may yet be lost.
    pub(super) fn close(&mut self, goal: GoalId, turn: u64, hand: Cards) -> GoalId {
        if self[goal].until > turn {
            return goal;
        }
        let key = (goal, turn, hand & self[goal].looks_at);
        if let Some(&known) = self.closed.get(&key) {
            return known;
        }
        let logic = self[goal].logic.map(|test| {
            if test.until > turn {
                return test.clone();
            }
            let held = self.kinds.present(hand);
            let lacks = held
                .fold(test.lacks.clone(), |lacks, (pile, kind)| lacks.with(pile, kind.count(hand)));
            OpenTest {
                lacks: Lacks::Sum(Test::Sum { terms: Arc::default(), at_least: -lacks.surplus() }),
                ..*test
            }
        });
        let closed = self.number(&logic);
        self.closed.insert(key, closed);
        closed
    }

    /// That a truth needs, and the kinds that they are among.
    fn fewest_cards(&self, logic: &Logic<OpenTest>) -> (u64, KindSet) {
        let (mut fewest, mut among) = (0, 0);
        match logic {
            Logic::Leaf(test) => {
                return (test.lacks.fewest_cards(), self.kinds.set_of(&test.lacks.piles()));
            }
            Logic::All(parts) => {
                for (own, kinds) in parts.iter().map(|part| self.fewest_cards(part)) {
                    fewest = if among & kinds == 0 { fewest + own } else { fewest.max(own) };
                    among |= kinds;
                }
            }
            Logic::Any(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.fewest_cards(part)).collect();
                fewest = parts.iter().map(|&(own, _)| own).min().unwrap_or(0);
                among = parts.iter().fold(0, |all, (_, kinds)| all | kinds);
            }
            _ => {}
        }
        (fewest, among)
    }

    fn number(&mut self, logic: &Logic<OpenTest>) -> GoalId {
        let size: usize = logic.leaves().iter().map(|test| test.lacks.size()).sum();
        self.work += 200 + 40 * size as u64;
        let surplus =
            |test: &OpenTest| test.lacks.bounds(&|pile| self.kinds.all[pile].count(self.deck));
        let (logic, bounds) = logic.simplified(&surplus);
        if let Some(&known) = self.ids.get(&logic) {
            return known;
        }
        let (id, logic) = (GoalId(self.all.len() as u32), Rc::new(logic));
        let tests = logic.leaves();
        let looks_at =
            tests.iter().fold(0, |set, test| set | self.kinds.set_of(&test.lacks.piles()));
        let until = tests.iter().map(|test| test.until).min().unwrap_or(u64::MAX);
        let lacks = self.fewest_cards(&logic).0;
        let after = vec![None; self.kinds.all.len()];
        self.bytes += 300 + 16 * size + 8 * after.len();
        self.all.push(Goal { logic: logic.clone(), bounds, looks_at, lacks, until, after });
        self.ids.insert(logic, id);
        id
    }
}
