//! The deals behind a count, for a reader who wants to check it.

use std::ops::Range;

use super::layout::Layout;
use super::machine::Machine;
use super::residual::State;
use super::usage::Usage;
use super::{Engine, Shuffle, winners};
use crate::exact::binomial::ways_to_deal;
use crate::exact::event::Event;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::Natural;

/// Cases are listed only within these limits, as a longer list is of no help to a reader.
const MOST_CASES: usize = 12;
const MOST_PILES: usize = 24;
const MOST_TRIES: u32 = 100_000;
/// Totals past this size say nothing to a reader.
const MOST_BITS: u64 = 4096;

/// The working of one count, as `--explain` shows it.
pub(crate) struct Deals {
    /// The places, from 0, that each segment has.
    pub(crate) segments: Vec<Vec<Range<u64>>>,
    /// The winning deals and all deals, unless they are huge.
    pub(crate) totals: Option<(Natural, Natural)>,
    /// The winning cases, where they are few.
    pub(crate) cases: Option<Vec<Case>>,
}

/// The winning deals that have the same number of each pile's cards in each segment.
pub(crate) struct Case {
    /// A share for each pile that the event mentions, then one for the rest of the deck.
    pub(crate) shares: Vec<Share>,
    pub(crate) ways: Natural,
}

/// How one pile lies in a case.
#[derive(Clone)]
pub(crate) struct Share {
    /// `None` stands for the rest of the deck.
    pub(crate) pile: Option<usize>,
    pub(crate) cards: u64,
    /// How many of its cards lie in each segment.
    pub(crate) dealt: Vec<u64>,
}

/// Walks through a machine's steps depth first, without merging equal states.
struct CaseFinder<'a> {
    machine: &'a mut Machine,
    budget: &'a mut Budget,
    deck: u64,
    counts: Vec<u64>,
    lengths: &'a [u64],
    /// The share of each pile taken so far.
    path: Vec<Share>,
    cases: Vec<Case>,
    tries: u32,
}

impl Engine {
    pub(crate) fn deals(&mut self, shuffle: &Shuffle, event: &Event) -> Result<Deals, TooBig> {
        let layout = Layout::of(event, shuffle.cards_held())?;
        let segments = layout.places.clone();
        if winners::denominator_bits(shuffle.deck, shuffle.deck, &layout.lengths) > MOST_BITS {
            return Ok(Deals { segments, totals: None, cases: None });
        }
        let machine = self.machine_for(shuffle, &layout)?;
        let (machine, budget) = (self.machines.get(machine), &mut self.budget);
        let lengths = layout.lengths;
        let (start, (deck, counts)) =
            (machine.start(&|pile| shuffle.held(pile)), shuffle.library());
        let wins = machine.ways(start, deck, &counts, &lengths, budget)?;
        let deals = ways_to_deal(deck, lengths.iter().copied());
        let few_piles = machine.steps.len() <= MOST_PILES;
        let (path, cases) = (vec![], vec![]);
        let mut finder =
            CaseFinder { machine, budget, deck, counts, lengths: &lengths, path, cases, tries: 0 };
        let few = few_piles && finder.extend(start, Usage::default())?;
        Ok(Deals { segments, totals: Some((wins, deals)), cases: few.then_some(finder.cases) })
    }
}

impl CaseFinder<'_> {
    /// Finds the cases that continue the path, or returns false once there are too many.
    fn extend(&mut self, state: State, used: Usage) -> Result<bool, TooBig> {
        let step = self.path.len();
        if state == State::FALSE {
            return Ok(true);
        }
        if step == self.machine.steps.len() {
            self.record(used);
            return Ok(self.cases.len() <= MOST_CASES);
        }
        let pile = self.machine.steps[step].pile;
        let cards = self.counts[pile];
        for (index, spread) in self.machine.steps[step].spreads.clone().iter().enumerate() {
            self.tries += 1;
            let space = &self.machine.residuals.space;
            let Some(used) = space.add(used, spread.usage).filter(|_| spread.size <= cards) else {
                continue;
            };
            self.path.push(Share {
                pile: Some(pile),
                cards,
                dealt: space.counts(spread.usage).collect(),
            });
            let next = self.machine.successor(state, step as u32, index);
            self.machine.charge(0, self.budget)?;
            if self.tries > MOST_TRIES || !self.extend(next, used)? {
                return Ok(false);
            }
            self.path.pop();
        }
        Ok(true)
    }

    /// Completes the path with the rest of the deck, and adds it as a case if it can occur.
    fn record(&mut self, used: Usage) {
        let used = self.machine.residuals.space.counts(used);
        let free = self.lengths.iter().zip(used).map(|(length, used)| length.checked_sub(used));
        let Some(dealt) = free.collect() else { return };
        let cards = self.deck - self.path.iter().map(|share| share.cards).sum::<u64>();
        let mut shares = self.path.clone();
        shares.sort_by_key(|share| share.pile);
        shares.push(Share { pile: None, cards, dealt });
        let ways = shares.iter().fold(Natural::ONE, |ways, share| {
            &ways * &ways_to_deal(share.cards, share.dealt.iter().copied())
        });
        if !ways.is_zero() {
            self.cases.push(Case { shares, ways });
        }
    }
}
