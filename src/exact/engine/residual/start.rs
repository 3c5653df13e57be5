//! The first residual of an event: what is open before any pile is taken.

use super::{Junction, Residuals, State, Terms};
use crate::exact::cost;
use crate::exact::engine::layout::{SegmentTest, Segments, Shape};
use crate::exact::event::{Test, Weight};
use crate::exact::logic::Logic;
use crate::exact::matching::Matching;

/// Stands for the cards that an unfinished hand can still get. No real segment has this bit.
const REST_OF_HAND: Segments = 1 << (Segments::BITS - 1);
/// A longer join is stored as a chain of joins of this length, in the order of their steps. A step
/// then copies only the link that it changes, and shares the later ones.
const CHAIN: usize = 8;

impl Residuals {
    /// Like [`Self::start`], for a hand that can still get up to `room` cards. Such states are only
    /// compared: equal ones stay equal whatever is added to both hands.
    pub(in crate::exact::engine) fn start_unfinished(
        &mut self,
        shape: &Shape,
        held: &dyn Fn(usize) -> u64,
        room: u64,
    ) -> State {
        self.hand_room = room;
        let state = self.start(shape, held);
        self.hand_room = 0;
        state
    }

    /// The segments that a test looks at, and the most cards that they can have.
    fn window(&self, leaf: &SegmentTest) -> (Segments, u64) {
        let room = self.space.room_in(leaf.segments);
        if leaf.sees_hand && self.hand_room > 0 {
            (leaf.segments | REST_OF_HAND, room + self.hand_room)
        } else {
            (leaf.segments, room)
        }
    }

    /// The state before any pile is taken, with `held` cards of each pile already in hand.
    pub(in crate::exact::engine) fn start(
        &mut self,
        shape: &Shape,
        held: &dyn Fn(usize) -> u64,
    ) -> State {
        let (junction, parts) = match shape {
            Logic::Leaf(leaf) => return self.start_test(leaf, held),
            Logic::All(parts) => (Junction::All, parts),
            Logic::Any(parts) => (Junction::Any, parts),
            _ => return self.start_number(shape, held),
        };
        let mut states: Vec<State> = vec![];
        for part in parts {
            let state = self.start(part, held);
            self.flatten_into(&mut states, junction, state);
        }
        states.sort_by_key(|state| self.first_steps[state.0 as usize]);
        let mut chunks = states.chunks(CHAIN).rev();
        let last = self.join(junction, chunks.next().unwrap_or_default().to_vec());
        chunks.fold(last, |later, chunk| self.join(junction, [chunk, &[later]].concat()))
    }

    fn start_test(&mut self, leaf: &SegmentTest, held: &dyn Fn(usize) -> u64) -> State {
        let held = |pile: usize| if leaf.sees_hand { held(pile) } else { 0 };
        let (segments, room) = self.window(leaf);
        match &leaf.test {
            Test::Sum { terms, at_least } => {
                let (list, in_hand) = self.start_sum(leaf, terms, &held);
                self.sum(list, at_least - in_hand)
            }
            Test::Separate(roles) => {
                let matching = self.role_sets.number((roles.clone(), segments));
                if matching as usize == self.matchings.len() {
                    let mut piles: Vec<_> = (roles.iter().flat_map(|role| &role.piles))
                        .map(|&pile| (self.piles[pile].step, pile, self.piles[pile].most.min(room)))
                        .collect();
                    piles.sort_unstable();
                    piles.dedup();
                    self.matchings.push(Matching::new(roles, &piles));
                }
                self.separate(matching, 0, Matching::start(roles, &held))
            }
            Test::Cast { .. } => {
                let casting = self.casts.number(leaf.clone());
                let outcome = self.castings[casting as usize].start(&held);
                self.cast(casting, 0, outcome)
            }
        }
    }

    /// Splits a sum into the terms for the cards still to come, and the value of the
    /// cards held.
    pub(super) fn start_sum(
        &mut self,
        leaf: &SegmentTest,
        terms: &[Weight],
        held: &dyn Fn(usize) -> u64,
    ) -> (Option<u32>, i128) {
        let (segments, room) = self.window(leaf);
        let mut terms = terms.to_vec();
        terms.sort_unstable_by_key(|term| std::cmp::Reverse(self.piles[term.pile].step));
        let (mut list, mut in_hand) = (None, 0);
        for mut term in terms {
            let held = if leaf.sees_hand { held(term.pile) } else { 0 };
            in_hand += term.value(held);
            if held > 0 {
                term.if_seen = 0;
            }
            list = self.prepend(term, segments, room, list);
        }
        (list, in_hand)
    }

    /// Puts a term in front of a list, unless it can only add 0.
    fn prepend(
        &mut self,
        term: Weight,
        segments: Segments,
        room: u64,
        rest: Option<u32>,
    ) -> Option<u32> {
        let cards = room.min(self.piles[term.pile].most);
        let (one, all) = (term.value(cards.min(1)), term.value(cards));
        if one == 0 && all == 0 {
            return rest;
        }
        let (least, most) = self.bounds_of_terms(rest);
        let (least, most) = (least + one.min(all).min(0), most + one.max(all).max(0));
        self.work += cost::ALLOCATION;
        Some(self.term_lists.number(Terms { term, segments, rest, least, most }))
    }
}
