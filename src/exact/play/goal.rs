//! What is still open of a goal, once some cards are the player's for good and some deadlines
//! have passed. Equal goals have one number, so games that differ only in how they got there meet.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cards::{Cards, Kind, KindSet, Kinds};
use super::game::Game;
use super::position::{Move, Phase, Position};
use crate::exact::cost;
use crate::exact::event::{Event, Test, Weight};
use crate::exact::limits::MAX_NUMBER;
use crate::exact::logic::{Bounds, Logic};
use crate::exact::matching::{Matching, Role};

/// Up to this many cards of a kind are added to a goal one by one, by steps that are remembered.
const FEW_CARDS: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GoalId(u32);

/// A position, and what is still open of the goal in it. This is all that its value depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pursuit {
    pub(crate) at: Position,
    /// The goal counts the cards that have been played.
    pub(crate) goal: GoalId,
    /// Whether the goal counts the hand too. The pruning sets this once no card can be lost.
    pub(super) is_hand_counted: bool,
    pub(crate) spares: Spares,
}

impl Pursuit {
    /// The cards in hand that the goal does not yet count.
    pub(super) fn uncounted_hand(&self) -> Cards {
        if self.is_hand_counted { 0 } else { self.at.hand }
    }
}

/// How a game treats the *spare* cards: those that the goal does not count, that are no lands, that
/// no `discard` or `onto` names, and that have no effect but a bare one. To take one from the library only thins
/// that, or gives a card to discard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spares {
    AsTheyAre,
    /// No step finds them. This game is worth no more than the real one.
    Hidden,
    /// Every step finds them, and blanks as well. This game is worth no less.
    Plenty,
}

/// One test of a goal that is not yet decided.
#[derive(Clone, PartialEq, Eq, Hash)]
struct OpenTest {
    /// The turn at whose end the test is decided.
    until: u64,
    is_of_library: bool,
    lacks: Lacks,
}

/// What a test still lacks.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Lacks {
    /// A [`Test::Sum`] of the cards still to come.
    Sum(Test),
    /// For each set of roles, how many cards it is short of.
    Roles(Arc<[Role]>, Vec<u32>),
}

pub(crate) struct Goal {
    logic: Rc<Logic<OpenTest>>,
    /// The least and the most that the goal can turn out to be worth.
    pub(crate) bounds: Bounds,
    /// The kinds that can still change the goal.
    pub(crate) looks_at: KindSet,
    /// Those of them that it counts in the library.
    pub(crate) in_library: KindSet,
    /// The goal cannot hold with fewer new cards than this. For a number, it is 0.
    pub(crate) lacks: u64,
    /// The earliest deadline, and whether some test has a later one.
    until: u64,
    has_later_deadline: bool,
    /// For each kind, the goal with one more such card, once that has been asked for.
    after: Vec<Option<GoalId>>,
}

impl Goal {
    /// Whether the goal is a number that can pass 1, and not just true or false.
    pub(crate) fn is_mean(&self) -> bool {
        self.bounds.most > 1
    }
}

/// Every goal that a search has met.
pub(crate) struct Goals {
    kinds: Kinds,
    deck: Cards,
    all: Vec<Goal>,
    ids: FxHashMap<Rc<Logic<OpenTest>>, GoalId>,
    /// The results of [`Self::close`], by the goal, the turn and the cards that matter.
    closed: FxHashMap<(GoalId, u64, Cards, Cards), GoalId>,
    bytes: usize,
    /// The work that has been done since the search last took it.
    work: u64,
}

impl Lacks {
    /// What is lacking once so many cards of a pile have come.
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

    /// The bounds of the test's surplus, where each pile can yet add anything up to `most` cards.
    fn bounds(&self, most: &dyn Fn(usize) -> u64) -> Bounds {
        match self {
            Self::Sum(test) => test.bounds(most),
            Self::Roles(_, short) if short.last() == Some(&0) => Bounds::at(0),
            Self::Roles(..) => Bounds::PASS_OR_FAIL,
        }
    }

    /// The test's surplus if no more cards come.
    fn surplus(&self) -> i128 {
        self.bounds(&|_| 0).least
    }

    /// The test cannot be passed with fewer new cards than this.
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

    /// The piles whose cards can still change the test.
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

    /// Roughly how many words the test takes.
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
    pub(crate) fn new(kinds: Kinds, deck: Cards) -> Self {
        Self {
            kinds,
            deck,
            all: vec![],
            ids: FxHashMap::default(),
            closed: FxHashMap::default(),
            bytes: 0,
            work: 0,
        }
    }

    pub(crate) fn start(&mut self, event: &Event) -> GoalId {
        self.intern(&event.map(|placed| OpenTest {
            until: placed.until,
            is_of_library: placed.is_of_library,
            lacks: match &placed.test {
                Test::Separate(roles) => {
                    Lacks::Roles(roles.clone(), Matching::start(roles, &|_| 0))
                }
                test => Lacks::Sum(test.clone()),
            },
        }))
    }

    /// The start of a game, with the `kept` cards in hand and the others that were `dealt` on
    /// the bottom. Both have a count for every pile, and then one for the rest.
    pub(crate) fn opening(
        &self,
        game: &Game,
        goal: GoalId,
        dealt: &[u64],
        kept: &[u64],
    ) -> Pursuit {
        let [dealt, kept] = [dealt, kept].map(|counts| self.kinds.pack(|kind| counts[kind]));
        let at = game.opening(dealt, kept);
        Pursuit { at, goal, is_hand_counted: false, spares: Spares::AsTheyAre }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes + cost::table_bytes(&self.closed, 0)
    }

    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Follows a move: counts the cards that it makes the player's for good, and decides the tests
    /// whose deadline it passes.
    #[inline]
    pub(crate) fn after(&mut self, before: Pursuit, Move { after, played }: Move) -> Pursuit {
        let (new, uncounted) = match before.is_hand_counted {
            // A counted hand loses only blanks, which are left out here.
            true => {
                let named = !self.kinds.blank().field;
                (((after.hand + played) & named) - (before.at.hand & named), 0)
            }
            false => (played, after.hand),
        };
        let goal = self.with(before.goal, new);
        let goal = match after.phase {
            Phase::TurnDraw | Phase::ExtraDraw => {
                self.close(goal, before.at.turn.into(), uncounted, 0)
            }
            Phase::Over => self.close(goal, u64::MAX, uncounted, after.library),
            _ => goal,
        };
        Pursuit { at: after, goal, ..before }
    }

    /// The goal once these cards are the player's for good.
    #[inline]
    pub(crate) fn with(&mut self, mut goal: GoalId, mut cards: Cards) -> GoalId {
        while let Some((pile, kind)) = self.kinds.first(cards & self[goal].looks_at) {
            let count = if kind.count(cards) > FEW_CARDS { kind.count(cards) } else { 1 };
            cards -= kind.of(count);
            goal = match self[goal].after[pile] {
                Some(known) if count == 1 => known,
                _ => self.work_out(goal, pile, count),
            };
        }
        goal
    }

    /// The goal with so many more cards of one pile. A step of one card is remembered.
    fn work_out(&mut self, goal: GoalId, pile: usize, count: u64) -> GoalId {
        let logic = self[goal].logic.map(|test| {
            let count = if test.is_of_library { 0 } else { count };
            OpenTest { lacks: test.lacks.with(pile, count), ..*test }
        });
        let next = self.intern(&logic);
        if count == 1 {
            self.all[goal.0 as usize].after[pile] = Some(next);
        }
        next
    }

    /// Of the `held` cards of a kind, how many can change the goal. If the first few all can, it is
    /// assumed that all can.
    pub(super) fn copies_of_use(&mut self, mut goal: GoalId, kind: Kind, held: u64) -> u64 {
        // With a deadline still to come, every copy may be of use. Take `a by turn 1 or a`: one copy
        // that is held to the end meets it. But so does a copy that is held only until turn 1 ends,
        // and after that all the copies are free to be discarded.
        if self[goal].has_later_deadline {
            return held;
        }
        for copies in 0..held.min(FEW_CARDS) {
            if self[goal].looks_at & kind.field == 0 {
                return copies;
            }
            goal = self.with(goal, kind.of(1));
        }
        held
    }

    /// What the goal is worth if the player gets these cards at once, and no others.
    pub(super) fn worth_with(&mut self, goal: GoalId, cards: Cards) -> i128 {
        let closed = self.close(goal, u64::MAX, cards, 0);
        self[closed].bounds.most
    }

    /// Decides the tests whose deadline is this turn. `hand` counts for those, but may yet be lost.
    fn close(&mut self, goal: GoalId, turn: u64, hand: Cards, library: Cards) -> GoalId {
        if self[goal].until > turn {
            return goal;
        }
        let key = (goal, turn, hand & self[goal].looks_at, library & self[goal].in_library);
        if let Some(&known) = self.closed.get(&key) {
            return known;
        }
        let logic = self[goal].logic.map(|test| {
            if test.until > turn {
                return test.clone();
            }
            let cards = if test.is_of_library { library } else { hand };
            let lacks = (self.kinds.present(cards))
                .fold(test.lacks.clone(), |lacks, (pile, kind)| {
                    lacks.with(pile, kind.count(cards))
                });
            OpenTest {
                lacks: Lacks::Sum(Test::Sum { terms: Arc::default(), at_least: -lacks.surplus() }),
                ..*test
            }
        });
        let closed = self.intern(&logic);
        self.closed.insert(key, closed);
        closed
    }

    /// The fewest new cards that a truth needs, and the kinds that they are among. Parts that share
    /// no kind need cards of their own.
    fn fewest_cards(&self, logic: &Logic<OpenTest>) -> (u64, KindSet) {
        let (mut fewest, mut among) = (0, 0);
        match logic {
            Logic::Leaf(test) if !test.is_of_library => {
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

    /// The number of a goal, which is simplified first so that equal goals get the same.
    fn intern(&mut self, logic: &Logic<OpenTest>) -> GoalId {
        let size: usize = logic.leaves().iter().map(|test| test.lacks.size()).sum();
        self.work += 2 * cost::ALLOCATION + cost::LOOKUP * size as u64;
        let surplus =
            |test: &OpenTest| test.lacks.bounds(&|pile| self.kinds.all[pile].count(self.deck));
        let (logic, bounds) = logic.simplified(&surplus);
        if let Some(&known) = self.ids.get(&logic) {
            return known;
        }
        let (id, logic) = (GoalId(self.all.len() as u32), Rc::new(logic));
        let tests = logic.leaves();
        let add_kinds = |set, test: &&OpenTest| set | self.kinds.set_of(&test.lacks.piles());
        let looks_at = tests.iter().fold(0, add_kinds);
        let in_library = tests.iter().filter(|test| test.is_of_library).fold(0, add_kinds);
        let until = tests.iter().map(|test| test.until).min().unwrap_or(u64::MAX);
        let has_later_deadline = tests.iter().any(|test| test.until > until);
        let lacks = self.fewest_cards(&logic).0;
        let after = vec![None; self.kinds.all.len()];
        self.bytes += 300 + 16 * size + 8 * after.len();
        self.all.push(Goal {
            logic: logic.clone(),
            bounds,
            looks_at,
            in_library,
            lacks,
            until,
            has_later_deadline,
            after,
        });
        self.ids.insert(logic, id);
        id
    }
}
