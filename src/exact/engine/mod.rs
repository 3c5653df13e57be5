//! The counting engine: the exact chance, mean or distribution of any [`Event`] in one shuffle.
//!
//! # A worked example
//!
//! A deck of 10 has 2 cards of A, 3 of B and 5 others. What is the chance that the first 3 cards
//! have an A and a B? The engine takes one pile at a time, and tries each number of its cards that
//! can be among the three. It keeps only what is still needed, and how many places are used.
//!
//! | After | Still needed | Places used | Ways to choose those cards |
//! |---|---|--:|---|
//! | No pile | An A and a B | 0 | 1 |
//! | Pile A | One B | 1 | C(2,1) = 2 |
//! | | | 2 | C(2,2) = 1 |
//! | Pile B | Nothing | 2 | 2 × C(3,1) = 6 |
//! | | | 3 | 2 × C(3,2) + 1 × C(3,1) = 9 |
//!
//! Branches with no A or no B have failed, and are dropped. ABB and AAB meet in the last row, as
//! nothing that follows can tell them apart. Such merging is why the work grows with the number of
//! rows, and not with the number of hands. The 5 other cards then fill the free places, which gives
//! 6 × C(5,1) + 9 × C(5,0) = 39 of the C(10,3) = 120 hands.
//!
//! # Words
//!
//! - A *test* asks one thing of some cards, such as "at least 2 lands". An [`Event`] joins tests into
//!   a *truth*, which holds or fails, or into a *number*. Its *shape* leaves out all sizes.
//! - A *sweep* asks one question of many decks or turns, each in a *row* of the answer.
//! - A *pile* is a set of cards that no test tells apart. Cards in no pile are *the rest*.
//! - A *place* is a position in the shuffled deck, and a *window* is the places that a test counts.
//! - A *segment* is the places that lie in just the same windows, so that order within it does not
//!   matter. Windows of the first 7 and the first 9 cards make segments of 7 and 2 places.
//! - A *deal* is one choice of the cards in each segment. All deals are equally likely.
//! - A *usage* is how many places of each segment are filled, and its *room* how many can be. A
//!   *spread* is the usage of one pile.
//! - A *residual* is what is still needed of the event, and a *state* is its id.
//! - A *pass* takes the piles in order, one in each *step*. The rows of the table after a step are
//!   a *layer*, and each row is a *cell*: a state, a usage, and the ways to reach both.
//! - A *machine* makes the passes for one event, and remembers which state leads to which.
//!
//! # The stages
//!
//! 1. [`layout`] cuts the windows into segments.
//! 2. [`order`] lines up the piles so that few tests are half decided at any step.
//! 3. [`machine`] makes the pass. It asks [`residual`] what each spread leaves of a state, and that
//!    asks [`casting`] about mana.
//! 4. [`winners`] fills the free places with the rest of the deck.
//!
//! A machine does not depend on the exact sizes of the piles, so the rows of a sweep share it
//! through [`cache`]. [`polynomial`] and [`tails`] are quicker routes for special questions.
//! [`by_class`] serves mulligans, and [`deals`] serves `--explain`.

mod by_class;
mod cache;
mod casting;
mod deals;
mod layout;
mod machine;
mod order;
mod polynomial;
mod residual;
mod tails;
mod usage;
mod winners;

use super::binomial::ways_to_deal;
use super::cost;
use super::event::Event;
use super::fraction::Fraction;
use super::limits::{Budget, MAX_WORK, TooBig, check_bits};
use super::natural::Natural;
use super::route::Route;
pub(super) use by_class::ByClass;
use cache::MachineId;
pub(super) use cache::Machines;
pub(crate) use deals::Deals;
use layout::Layout;
pub(super) use machine::{HandState, Machine, Opening};
pub(super) use residual::State;

/// Cards that an event cannot tell apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pile {
    /// How many cards it has in this row of the sweep.
    pub(crate) cards: u64,
    /// The most cards that it has in any row of the sweep; at least `cards`.
    pub(crate) most: u64,
}

/// A shuffled deck, as the sizes of its piles. They add up to at most `deck`, and the rest are
/// cards that no test mentions.
#[derive(Clone, Debug)]
pub(crate) struct Shuffle {
    pub(crate) deck: u64,
    pub(crate) piles: Vec<Pile>,
    /// A known hand, which lies in the first places: its cards of each pile, then of the rest.
    /// Empty where there is none.
    pub(crate) held: Vec<u64>,
}

impl Shuffle {
    /// How many cards are in no pile.
    pub(crate) fn rest(&self) -> u64 {
        self.deck - self.piles.iter().map(|pile| pile.cards).sum::<u64>()
    }

    /// An upper bound on a number, which holds even if the player can get any cards of the deck.
    pub(crate) fn ceiling(&self, number: &Event) -> u128 {
        number.bounds(&|leaf| leaf.test.bounds(&|pile| self.piles[pile].cards)).most.unsigned_abs()
    }

    /// How many cards a pile has. The index after the last pile stands for the rest of the deck.
    pub(crate) fn cards_of(&self, pile: usize) -> u64 {
        self.piles.get(pile).map_or_else(|| self.rest(), |pile| pile.cards)
    }

    pub(crate) fn cards_held(&self) -> u64 {
        self.held.iter().sum()
    }

    fn held(&self, pile: usize) -> u64 {
        self.held.get(pile).copied().unwrap_or(0)
    }

    /// The size of the deck and of each pile, without a known hand.
    fn library(&self) -> (u64, Vec<u64>) {
        let counts = self.piles.iter().enumerate().map(|(at, pile)| pile.cards - self.held(at));
        (self.deck - self.cards_held(), counts.collect())
    }

    pub(super) fn counts(&self) -> Vec<u64> {
        self.piles.iter().map(|pile| pile.cards).collect()
    }
}

/// Counts events, and keeps its machines from one question to the next.
#[derive(Default)]
pub(crate) struct Engine {
    pub(super) machines: Machines,
    pub(super) budget: Budget,
}

/// A machine for an event, and the sizes of the event's segments.
pub(super) struct Prepared {
    pub(super) machine: MachineId,
    pub(super) lengths: Vec<u64>,
}

impl Prepared {
    /// How many ways there are to fill the segments from a deck of this size.
    pub(super) fn deals(&self, deck: u64, budget: &mut Budget) -> Result<Natural, TooBig> {
        let bits = winners::denominator_bits(deck, deck, &self.lengths);
        check_bits(bits)?;
        budget.spend(cost::product(bits, bits))?;
        Ok(ways_to_deal(deck, self.lengths.iter().copied()))
    }
}

impl Engine {
    /// An engine for one of several threads. Its work limit is lower, so that all the threads
    /// together stay within the memory of one, and whatever it answers a lone engine would answer
    /// too.
    pub(crate) fn assisting() -> Self {
        Self { budget: Budget::within(MAX_WORK / 4), ..Self::default() }
    }

    /// Gives the next row the whole work limit.
    pub(crate) fn renew_budget(&mut self) {
        self.budget.renew();
    }

    /// Adds work that was done elsewhere to the total. It does not count against the limit.
    pub(crate) fn add_work(&mut self, work: u64) {
        self.budget.add_earlier(work);
    }

    /// The work spent on all answers so far. A unit is roughly a nanosecond.
    pub(crate) fn work_done(&self) -> u64 {
        self.budget.total()
    }

    /// The mean of a number or the chance of a truth, and the route that was taken to it. No test
    /// may look past the end of the deck.
    pub(crate) fn mean(
        &mut self,
        shuffle: &Shuffle,
        event: &Event,
        route: Route,
    ) -> Result<(Fraction, Route), TooBig> {
        if event.is_truth() {
            return self.mean_of_part(shuffle, event, route);
        }
        let (mut means, mut taken) = (vec![], Route::Pass);
        for (times, part) in event.summands() {
            let (mean, own) = self.mean_of_part(shuffle, &part, route)?;
            means.push(mean.times(&Fraction::new(times.into(), Natural::ONE)));
            if own == route {
                taken = route;
            }
        }
        Ok((Fraction::sum(&means), taken))
    }

    fn mean_of_part(
        &mut self,
        shuffle: &Shuffle,
        event: &Event,
        route: Route,
    ) -> Result<(Fraction, Route), TooBig> {
        let layout = Layout::of(event, shuffle.cards_held())?;
        if route == Route::Tails
            && let Some(chance) = self.by_tails(shuffle, &layout)?
        {
            return Ok((chance, route));
        }
        let machine = self.checked_machine(shuffle, &layout)?;
        let (machine, budget) = (self.machines.get(machine), &mut self.budget);
        if let Route::Polynomial { decks } = route
            && let Some(polynomial) = machine.polynomial(shuffle, &layout.lengths, decks, budget)?
        {
            return Ok((polynomial.chance(shuffle, &layout.lengths, budget)?, route));
        }
        Ok((machine.chance(shuffle, &layout.lengths, budget)?, Route::Pass))
    }

    /// The chance of each value above 0 that a number can have, ascending.
    pub(crate) fn distribution(
        &mut self,
        shuffle: &Shuffle,
        number: &Event,
    ) -> Result<Vec<(u128, Fraction)>, TooBig> {
        let layout = Layout::of(number, shuffle.cards_held())?;
        let machine = self.checked_machine(shuffle, &layout)?;
        self.machines.get(machine).distribution(shuffle, &layout.lengths, &mut self.budget)
    }

    /// The machine for a layout, unless the answer would be too large a fraction.
    fn checked_machine(&mut self, shuffle: &Shuffle, layout: &Layout) -> Result<MachineId, TooBig> {
        let in_piles = shuffle.deck - shuffle.rest();
        check_bits(winners::denominator_bits(shuffle.deck, in_piles, &layout.lengths))?;
        self.machine_for(shuffle, layout)
    }

    /// Makes a machine for each event, to count the places after an opening hand of size `hand`.
    /// Each test must look at all of that hand or at none of it.
    pub(super) fn prepare<'a>(
        &mut self,
        shuffle: &Shuffle,
        events: impl Iterator<Item = &'a Event>,
        hand: u64,
    ) -> Result<Vec<Prepared>, TooBig> {
        let layouts = events.map(|event| Layout::of(event, hand)).collect::<Result<Vec<_>, _>>()?;
        let machines = self.machines.for_layouts(shuffle, &layouts, &mut self.budget)?;
        let pairs = machines.into_iter().zip(layouts);
        Ok(pairs.map(|(machine, layout)| Prepared { machine, lengths: layout.lengths }).collect())
    }

    fn machine_for(&mut self, shuffle: &Shuffle, layout: &Layout) -> Result<MachineId, TooBig> {
        let layouts = std::slice::from_ref(layout);
        Ok(self.machines.for_layouts(shuffle, layouts, &mut self.budget)?[0])
    }
}
