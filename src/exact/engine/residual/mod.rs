//! What is still open of an event after some piles. Equal residuals are one [`State`].
//!
//! Decided tests drop out, and a sum keeps only what it still lacks. After one card of pile a,
//! `a + b >= 3 or c >= 1` has become `b >= 2 or c >= 1`; after three, it is TRUE. So `or` and `not`
//! need no inclusion and exclusion, and hands that differ in nothing that matters share a state.

mod node;
mod numbers;
mod start;

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::casting::{Casting, Outcome};
use super::layout::{SegmentTest, Segments, Shape};
use super::order::Scheduled;
use super::usage::{Space, Usage};
use crate::exact::cost;
use crate::exact::event::Test;
use crate::exact::limits::TooBig;
use crate::exact::matching::{Matching, Role};
pub(in crate::exact) use node::State;
use node::{Junction, Node, Terms};
use numbers::Number;

/// The step of a pile that is never taken, and the first step of a decided state.
const NO_STEP: u32 = u32::MAX;

/// Gives each distinct value a number, counting from 0.
struct Interner<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self { values: vec![], numbers: FxHashMap::default() }
    }

    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

/// All the residuals that one machine has met, and the rules that lead from one to the next.
pub(super) struct Residuals {
    pub(super) space: Space,
    /// For each pile, when it is taken and the most cards that it has.
    piles: Vec<Scheduled>,
    nodes: Interner<Node>,
    /// For each node, the first step that it depends on.
    first_steps: Vec<u32>,
    term_lists: Interner<Terms>,
    /// The distinct `separate` tests. Each has the entry of `matchings` with the same index.
    role_sets: Interner<(Arc<[Role]>, Segments)>,
    matchings: Vec<Matching>,
    /// The distinct `cast` tests. Each has the entry of `castings` with the same index.
    casts: Interner<SegmentTest>,
    castings: Vec<Casting>,
    /// The most cards that the hand can still get. It is 0 except within
    /// [`Self::start_unfinished`].
    hand_room: u64,
    pub(super) bytes: usize,
    /// Work done since the machine last collected it.
    pub(super) work: u64,
}

impl Residuals {
    pub(super) fn new(
        space: Space,
        shape: &Shape,
        order: &[usize],
        most: &[u64],
    ) -> Result<Self, TooBig> {
        let mut piles: Vec<_> =
            most.iter().map(|&most| Scheduled { step: NO_STEP, most }).collect();
        (0..).zip(order).for_each(|(step, &pile)| piles[pile].step = step);
        let mut residuals = Self {
            space,
            piles,
            nodes: Interner::new(),
            first_steps: vec![],
            term_lists: Interner::new(),
            role_sets: Interner::new(),
            matchings: vec![],
            casts: Interner::new(),
            castings: vec![],
            hand_room: 0,
            bytes: 0,
            work: 0,
        };
        residuals.intern(Node::Decided(false), NO_STEP, 0);
        residuals.intern(Node::Decided(true), NO_STEP, 0);
        for leaf in shape.leaves() {
            if let Test::Cast { cast, turn } = &leaf.test
                && residuals.casts.number(leaf.clone()) as usize == residuals.castings.len()
            {
                let late_room = residuals.space.room_in(leaf.late);
                residuals.castings.push(Casting::new(cast, *turn, late_room, &residuals.piles)?);
            }
        }
        Ok(residuals)
    }

    pub(super) fn len(&self) -> usize {
        self.first_steps.len()
    }

    /// Whether this step is the next one that can change the state.
    pub(super) fn depends_on(&self, state: State, step: u32) -> bool {
        self.first_steps[state.0 as usize] == step
    }

    /// The state for a node. `words` is the size of what the node keeps on the heap.
    fn intern(&mut self, node: Node, first_step: u32, words: usize) -> State {
        let number = self.nodes.number(node);
        self.work += cost::WORD * words as u64 + cost::entry(self.len());
        if number as usize == self.first_steps.len() {
            self.first_steps.push(first_step);
            self.bytes += 4 * words + 4 * size_of::<Node>();
        }
        State(number)
    }

    fn bounds_of_terms(&self, list: Option<u32>) -> (i128, i128) {
        list.map(|list| &self.term_lists.values[list as usize])
            .map_or((0, 0), |list| (list.least, list.most))
    }

    /// The state in which a list of terms must add up to `at_least`. Its bounds may decide that.
    fn sum(&mut self, list: Option<u32>, at_least: i128) -> State {
        let (least, most) = self.bounds_of_terms(list);
        match list {
            Some(list) if least < at_least && at_least <= most => {
                let step = self.piles[self.term_lists.values[list as usize].term.pile].step;
                self.intern(Node::Sum { list, at_least }, step, 0)
            }
            _ => State::decided(at_least <= least),
        }
    }

    /// The state of a `separate` before its pile number `next`.
    fn separate(&mut self, matching: u32, next: u32, mut short: Vec<u32>) -> State {
        let roles = &self.matchings[matching as usize];
        let words = short.len();
        self.work += cost::WORD * words as u64;
        if let Some(filled) = roles.settle(&mut short, next as usize) {
            return State::decided(filled);
        }
        let step = roles.piles[next as usize].step;
        let node = Node::Separate { matching, next, short: short.into() };
        self.intern(node, step, words)
    }

    /// The state of a `cast` before its pile number `next`.
    fn cast(&mut self, casting: u32, next: u32, outcome: Outcome) -> State {
        self.work += 3 * cost::ALLOCATION;
        match outcome {
            Outcome::Paid => State::TRUE,
            Outcome::Unpayable => State::FALSE,
            Outcome::Open(plans) => {
                let (step, words) =
                    (self.castings[casting as usize].piles[next as usize].step, plans.len());
                self.work += words as u64 * (cost::STEP + words as u64 / 8);
                self.intern(Node::Cast { casting, next, plans: plans.into() }, step, 2 * words)
            }
        }
    }

    /// The parts of a state, if it is a join with this junction.
    fn parts_of(&self, state: State, junction: Junction) -> Option<&[State]> {
        match &self.nodes.values[state.0 as usize] {
            Node::Join { junction: own, parts } if *own == junction => Some(parts),
            _ => None,
        }
    }

    /// Adds a state to the parts of a join, or its own parts if it is a join of the same sort.
    fn flatten_into(&self, states: &mut Vec<State>, junction: Junction, state: State) {
        states.extend(self.parts_of(state, junction).unwrap_or(&[state]));
    }

    /// The state for all or any of some parts, in its simplest form.
    fn join(&mut self, junction: Junction, mut parts: Vec<State>) -> State {
        if parts.contains(&junction.decisive()) {
            return junction.decisive();
        }
        parts.retain(|&part| part != junction.neutral());
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => junction.neutral(),
            [only] => only,
            _ => {
                let first_step = parts.iter().map(|part| self.first_steps[part.0 as usize]).min();
                let words = parts.len();
                self.intern(
                    Node::Join { junction, parts: parts.into() },
                    first_step.unwrap_or(NO_STEP),
                    words,
                )
            }
        }
    }

    /// The state once the pile of this step is known to lie as `spread`.
    pub(super) fn advance(&mut self, state: State, step: u32, spread: Usage) -> State {
        if !self.depends_on(state, step) {
            return state;
        }
        self.work += cost::STEP;
        match self.nodes.values[state.0 as usize].clone() {
            Node::Decided(_) => state,
            Node::Number(number) => self.advance_number(&number, step, spread),
            Node::Sum { list, at_least } => {
                let Terms { term, segments, rest, .. } = self.term_lists.values[list as usize];
                self.sum(rest, at_least - term.value(self.space.cards_in(spread, segments)))
            }
            Node::Separate { matching, next, short } => {
                let roles = &self.matchings[matching as usize];
                let cards = self.space.cards_in(spread, self.role_sets.values[matching as usize].1);
                let mut short = short.to_vec();
                Matching::give(&mut short, roles.piles[next as usize].roles, cards);
                self.separate(matching, next + 1, short)
            }
            Node::Cast { casting, next, plans } => {
                let (test, lands) =
                    (&self.casts.values[casting as usize], &self.castings[casting as usize]);
                let [all, late] =
                    [test.segments, test.late].map(|own| self.space.cards_in(spread, own));
                let outcome = lands.advance(&plans, next as usize, all - late, late);
                self.cast(casting, next + 1, outcome)
            }
            Node::Join { junction, parts } => {
                let mut open = parts.to_vec();
                let mut done = Vec::with_capacity(parts.len());
                // Nested joins of the same sort are opened in this loop, as a chain may be too long
                // to recurse into.
                while let Some(part) = open.pop() {
                    self.work += cost::WORD;
                    if !self.depends_on(part, step) {
                        done.push(part);
                    } else if let Some(inner) = self.parts_of(part, junction) {
                        open.extend(inner);
                    } else {
                        let next = self.advance(part, step, spread);
                        if next == junction.decisive() {
                            return next;
                        }
                        self.flatten_into(&mut done, junction, next);
                    }
                }
                self.join(junction, done)
            }
        }
    }

    /// The piles that a state depends on, with repeats.
    pub(super) fn piles_of(&self, state: State) -> Vec<usize> {
        let (mut piles, mut open) = (vec![], vec![state]);
        while let Some(state) = open.pop() {
            match &self.nodes.values[state.0 as usize] {
                Node::Decided(_) => {}
                Node::Sum { list, .. } | Node::Number(Number::Count { list }) => {
                    let list_at = |list: u32| &self.term_lists.values[list as usize];
                    let term_lists =
                        std::iter::successors(Some(list_at(*list)), |list| list.rest.map(list_at));
                    piles.extend(term_lists.map(|list| list.term.pile));
                }
                Node::Separate { matching, short, .. } => {
                    let suited = self.matchings[*matching as usize].piles.iter();
                    piles.extend(
                        suited
                            .filter(|one| Matching::is_helped(short, one.roles))
                            .map(|one| one.pile),
                    );
                }
                Node::Cast { casting, .. } => {
                    piles
                        .extend(self.castings[*casting as usize].piles.iter().map(|one| one.index));
                }
                Node::Join { parts, .. } => open.extend(parts.iter()),
                Node::Number(number) => open.extend(number.parts()),
            }
        }
        piles
    }
}
