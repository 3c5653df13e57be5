//! A machine's result as a polynomial in the piles' counts, for sweeps of many builds.
//!
//! The ways to win are a sum over how many cards of each pile are seen: the ways to choose those
//! cards, times the winning ways to deal them into the segments. The second factor does not depend
//! on the counts, so it is found once. The sum is then taken pile by pile, and a row that shares
//! its first counts with the row before shares that part of the work.

use rustc_hash::FxHashMap;

use super::Shuffle;
use crate::exact::binomial::{choose, ways_to_deal};
use crate::exact::cost;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};

/// The sum, with the partial results of the latest row. A *term* stands for the wins that agree in
/// the cards seen of each pile still to be summed over, and in the total seen of the other piles.
pub(super) struct Polynomial {
    /// The piles, in the order in which they are summed over.
    piles: Vec<usize>,
    /// For each pile, and each term before that pile is summed over: how many of its cards the term
    /// has seen, and the index of the later term that it is added to.
    moves: Vec<Vec<(u64, usize)>>,
    /// The values of the terms before each pile is summed over, and after the last.
    terms: Vec<Vec<Natural>>,
    /// For each final term, how many cards it has seen of all piles together.
    seen: Vec<u64>,
    /// The sizes of the piles for which `terms` is up to date.
    counts: Vec<u64>,
}

impl Polynomial {
    /// Each win is the cards seen of each of the `piles`, and the winning ways to deal them.
    pub(super) fn new(piles: &[usize], wins: Vec<(Vec<u64>, Natural)>) -> Self {
        // A sweep varies its last inputs fastest, and those tend to be the last piles.
        let mut order: Vec<usize> = (0..piles.len()).collect();
        order.sort_by_key(|&at| piles[at]);
        // A term's key is the total seen of the piles already summed over, then the cards seen of
        // each pile still to come.
        let key =
            |cards: &[u64]| [0].into_iter().chain(order.iter().map(|&at| cards[at])).collect();
        let (mut keys, first): (Vec<Vec<u64>>, Vec<_>) =
            wins.into_iter().map(|(cards, ways)| (key(&cards), ways)).unzip();
        let (mut moves, mut terms) = (vec![], vec![first]);
        for _ in piles {
            let (mut numbers, mut later) = (FxHashMap::default(), vec![]);
            let each = keys.iter().map(|key| {
                let after = [&[key[0] + key[1]], &key[2..]].concat();
                let number = *numbers.entry(after.clone()).or_insert(later.len());
                later.extend((number == later.len()).then_some(after));
                (key[1], number)
            });
            moves.push(each.collect());
            terms.push(vec![Natural::ZERO; later.len()]);
            keys = later;
        }
        let (piles, seen) =
            (order.iter().map(|&at| piles[at]).collect(), keys.iter().map(|key| key[0]).collect());
        Self { piles, moves, terms, seen, counts: vec![] }
    }

    pub(super) fn terms(&self) -> usize {
        self.terms.iter().map(Vec::len).sum()
    }

    pub(super) fn chance(
        &mut self,
        shuffle: &Shuffle,
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Fraction, TooBig> {
        let (deck, counts) = shuffle.library();
        let deals = ways_to_deal(deck, lengths.iter().copied());
        let shared = self
            .counts
            .iter()
            .zip(&self.piles)
            .take_while(|&(&count, &pile)| count == counts[pile])
            .count();
        self.counts.truncate(shared);
        for (at, &pile) in self.piles.iter().enumerate().skip(shared) {
            budget.spend(
                self.moves[at].len() as u64 * (cost::WORD + cost::product(deals.bits(), 0)),
            )?;
            let (before, after) = self.terms.split_at_mut(at + 1);
            after[0].fill(Natural::ZERO);
            for (term, &(cards, next)) in before[at].iter().zip(&self.moves[at]) {
                after[0][next] += term * choose(counts[pile], cards);
            }
            self.counts.push(counts[pile]);
        }
        let (rest, places) = (deck - self.counts.iter().sum::<u64>(), lengths.iter().sum::<u64>());
        let mut wins = Natural::ZERO;
        for (term, seen) in self.terms[self.piles.len()].iter().zip(&self.seen) {
            wins += term * choose(rest, places - seen);
        }
        Ok(Fraction::new(wins, deals))
    }
}
