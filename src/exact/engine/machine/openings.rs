//! The state in which each opening hand leaves an event, found card by card.
//!
//! There can be a million hands, but few states. So each state is worked out once, from one hand
//! that has it, and any other hand finds its state by following a table.

use rustc_hash::FxHashMap;

use super::Machine;
use crate::exact::engine::residual::State;

const UNKNOWN: u32 = u32::MAX;

/// Stands for all partly dealt hands that an event cannot tell apart, whatever cards are added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::exact) struct Opening(u32);

/// What a complete hand leaves open of an event.
#[derive(Clone, Copy)]
pub(in crate::exact) struct HandState {
    pub(in crate::exact) state: State,
    /// The piles that the state still depends on, as their bit fields in a packed hand.
    pub(in crate::exact) fields: u128,
}

/// The table that leads from one [`Opening`] to the next. It is filled in as hands ask for it.
pub(super) struct Openings {
    /// The size of a complete hand.
    hand: u64,
    piles: usize,
    /// For each opening, the cards of each pile in one hand that has it.
    examples: Vec<u32>,
    /// For each opening and pile, the opening with one more such card.
    next: Vec<u32>,
    /// For each opening, its state if no more cards are added, once that has been asked for.
    states: Vec<Option<HandState>>,
    known: FxHashMap<State, u32>,
}

impl Opening {
    pub(in crate::exact) const EMPTY: Self = Self(0);
}

impl Openings {
    pub(super) fn new(hand: u64, piles: usize) -> Self {
        let (examples, next) = (vec![0; piles], vec![UNKNOWN; piles]);
        Self { hand, piles, examples, next, states: vec![None], known: FxHashMap::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.len() * (80 + 8 * self.piles)
    }

    fn example(&self, opening: Opening) -> &[u32] {
        &self.examples[opening.0 as usize * self.piles..][..self.piles]
    }
}

impl Machine {
    /// The opening after one more card of a pile.
    #[inline]
    pub(in crate::exact) fn with_card(&mut self, opening: Opening, pile: usize) -> Opening {
        let at = opening.0 as usize * self.openings.piles + pile;
        if self.openings.next[at] == UNKNOWN {
            self.openings.next[at] = self.find_opening(opening, pile);
        }
        Opening(self.openings.next[at])
    }

    fn find_opening(&mut self, before: Opening, pile: usize) -> u32 {
        let Self { openings, residuals, shape, .. } = self;
        let mut held = openings.example(before).to_vec();
        held[pile] += 1;
        let state = residuals.start_unfinished(shape, &|pile| held[pile].into(), openings.hand);
        *openings.known.entry(state).or_insert_with(|| {
            openings.examples.extend(held);
            openings.next.resize(openings.examples.len(), UNKNOWN);
            openings.states.push(None);
            openings.states.len() as u32 - 1
        })
    }

    /// The state of a complete hand. `field_of` gives a pile's bit field, and must give the same in
    /// every call, as the result is remembered.
    pub(in crate::exact) fn hand_state(
        &mut self,
        opening: Opening,
        field_of: impl Fn(usize) -> u128,
    ) -> HandState {
        let Self { openings, residuals, shape, .. } = self;
        if let Some(known) = openings.states[opening.0 as usize] {
            return known;
        }
        let held = openings.example(opening);
        let state = residuals.start(shape, &|pile| held[pile].into());
        let fields =
            residuals.piles_of(state).into_iter().fold(0, |fields, pile| fields | field_of(pile));
        *openings.states[opening.0 as usize].insert(HandState { state, fields })
    }
}
