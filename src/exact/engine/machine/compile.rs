//! Turns a machine into a [`Polynomial`].
//!
//! That takes one pass for each combination of how many cards are seen of each pile. Combinations
//! that agree on the first piles share the layers for those piles.

use super::{Machine, WinsByCounts};
use crate::exact::cost;
use crate::exact::engine::Shuffle;
use crate::exact::engine::polynomial::Polynomial;
use crate::exact::engine::winners::Winners;
use crate::exact::limits::{Budget, MAX_WORK, TooBig};

/// With more cards seen or more piles than this, a polynomial has too many terms.
const MOST_PLACES: u64 = 40;
/// A machine makes no further polynomial once those that it has take this much memory.
const MOST_BYTES: usize = 32 << 20;

impl Machine {
    /// The polynomial for segments of these lengths, if one is worth making for so many decks.
    pub(in crate::exact::engine) fn polynomial(
        &mut self,
        shuffle: &Shuffle,
        lengths: &[u64],
        decks: u64,
        budget: &mut Budget,
    ) -> Result<Option<&mut Polynomial>, TooBig> {
        let size = lengths.iter().sum::<u64>().max(self.steps.len() as u64);
        if size <= MOST_PLACES
            && !self.polynomials.contains_key(lengths)
            && self.polynomial_bytes() < MOST_BYTES
        {
            // The first pass also pays for finding the machine's states, so only the second shows
            // what each further deck costs.
            let start = self.start(&|_| 0);
            self.pass(start, &shuffle.counts(), budget)?;
            let before = budget.total();
            self.pass(start, &shuffle.counts(), budget)?;
            let polynomial = self.compile(lengths, budget.total() - before, decks);
            self.polynomials.insert(lengths.into(), polynomial);
        }
        Ok(self.polynomials.get_mut(lengths).and_then(Option::as_mut))
    }

    pub(super) fn polynomial_bytes(&self) -> usize {
        self.polynomials.values().flatten().map(|polynomial| 64 * polynomial.terms()).sum()
    }

    /// Compiling has a budget of its own, so that a failed try refuses no row. It may
    /// take half of what a pass for every deck would, and its result must be quicker than a pass.
    fn compile(&mut self, lengths: &[u64], work_of_pass: u64, decks: u64) -> Option<Polynomial> {
        let limit = (work_of_pass.saturating_mul(decks) / 2).min(MAX_WORK / 5);
        let budget = &mut Budget::within(limit);
        let (start, mut wins) = (self.start(&|_| 0), vec![]);
        self.begin(start);
        self.list_wins(&mut vec![], lengths, &mut wins, budget).ok()?;
        let piles: Vec<usize> = self.steps.iter().map(|step| step.pile).collect();
        let polynomial = Polynomial::new(&piles, wins);
        (polynomial.terms() as u64 * cost::product(0, 0) < work_of_pass).then_some(polynomial)
    }

    /// Adds an entry to `wins` for each way to continue `seen`, which is how many cards are seen of
    /// each pile so far. The entry counts the winning ways to deal those particular cards, and
    /// particular other cards for the free places, into the segments. The current layer must be the
    /// one after the piles in `seen`.
    fn list_wins(
        &mut self,
        seen: &mut Vec<u64>,
        lengths: &[u64],
        wins: &mut WinsByCounts,
        budget: &mut Budget,
    ) -> Result<(), TooBig> {
        let (step, free) = (seen.len(), lengths.iter().sum::<u64>() - seen.iter().sum::<u64>());
        budget.spend(cost::ALLOCATION * (self.steps.len() as u64 + 5))?;
        if self.scratch.layer.states.is_empty() {
            return Ok(());
        }
        let Some(spreads) = self.steps.get(step).map(|step| step.spreads.clone()) else {
            let winners = Winners { counted: 0, cells: self.take_winning_cells() };
            wins.push((seen.clone(), winners.ways(&self.residuals.space, free, lengths, budget)?));
            return Ok(());
        };
        let (before, mut first) = (std::mem::take(&mut self.scratch.layer), 0);
        for alike in
            spreads.chunk_by(|a, b| a.size == b.size).take_while(|alike| alike[0].size <= free)
        {
            self.scratch.layer = before.clone();
            self.count_spreads(step as u32, first, alike[0].size, budget)?;
            self.list_moves(step as u32, first, budget)?;
            self.make_moves(step as u32, budget)?;
            seen.push(alike[0].size);
            self.list_wins(seen, lengths, wins, budget)?;
            seen.pop();
            first += alike.len();
        }
        Ok(())
    }
}
