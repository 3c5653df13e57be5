//! Changes of a deck's lands that were tried: the advice, and the basic lands for a deck that lacks them.
//!
//! Counting lands is quick, so it proposes changes one swap at a time. The report's own figure, which
//! may be an estimate with every mana card played, then decides among the best few.

use super::payments::{Judged, Payments};
use crate::answer::counting::counter::Counter;
use crate::cards::Cost;
use crate::deck::CardId;
use crate::exact::Fraction;
use crate::fault::{Fault, Result};
use crate::figure::Figure;
use crate::scenario::{LandChange, LandOffers, Point};

/// Advice raises spells on time by at least one part in this many, which is half a point.
const LEAST_GAIN: u64 = 200;
/// Each of its swaps adds at least this much by lands alone, and there are no more than so many.
const LEAST_GAIN_OF_SWAP: f64 = 0.0015;
const MOST_SWAPS: u64 = 12;
/// No games are played for a change that gains less than this by lands alone.
const LEAST_PROPOSED: f64 = 0.005;
/// Of the swaps that seem best by their two cards, this many are counted as a whole.
const SWAPS_COUNTED: usize = 3;
/// The lands of a five-colour deck are slow to count, so after this much work, which is about half a
/// second, advice keeps to the ranking of swaps that it has. Nor does it play a second change's games.
const MOST_WORK: u64 = 500_000_000;
/// The swaps are not ranked again while the best one left gains this share of what the first did.
const STILL_GAINS: f64 = 0.8;

pub(crate) enum Advice {
    /// This deck is the report's own after a change that gains enough, and this is its spells on time.
    Change(Point, Figure),
    NoChangeHelps,
    /// No change can be judged: the figure is only a lower bound, or the lands are too many to count.
    Unknown,
}

/// A change, and its spells on time by lands alone.
type Proposal = (LandChange, f64);

/// One copy less of a land, and one more of another.
type Swap = [(CardId, i64); 2];

pub(super) struct Adviser<'r, 'a, 'c> {
    pub(super) counter: &'r mut Counter<'a, 'c>,
    /// It starts empty, so that the work, and with it the advice, does not depend on what the report shows.
    pub(super) payments: Payments,
    pub(super) judged: &'r Judged,
    pub(super) deck: &'r Point,
    /// Whether the proposals count every cost. With many lands they count only the quick ones.
    pub(super) counts_all: bool,
}

impl Adviser<'_, '_, '_> {
    /// The advice for a deck whose spells are on time so often.
    pub(super) fn advice(&mut self, on_time: &Figure) -> Result<Advice> {
        if on_time.is_lower_bound() {
            return Ok(Advice::Unknown);
        }
        let offers = self.counter.scenario.land_offers(self.deck, MOST_SWAPS)?;
        let steps =
            match self.climb(LandChange::new(), &offers, LEAST_GAIN_OF_SWAP, MOST_SWAPS, MOST_WORK)
            {
                Err(Fault::TooBig(_) | Fault::TooBigToCount { .. }) => return Ok(Advice::Unknown),
                steps => steps?,
            };
        let wanted = on_time.value().plus(&Fraction::new(1u64.into(), LEAST_GAIN.into()));
        // Mana cards can make the later swaps needless or harmful, so the first half is tried next.
        let mut tries = vec![steps.len() - 1, steps.len() / 2];
        tries.dedup();
        tries.retain(|&at| steps[at].1 >= steps[0].1 + LEAST_PROPOSED);
        let deadline = self.counter.engine().work_done().saturating_add(MOST_WORK);
        for (change, _) in tries.iter().map(|&at| &steps[at]) {
            let (deck, figure) = self.measure(change)?;
            if *figure.value() >= wanted {
                return Ok(Advice::Change(deck, figure));
            }
            if figure.is_lower_bound() {
                return Ok(Advice::Unknown);
            }
            if self.counter.engine().work_done() > deadline {
                break;
            }
        }
        Ok(Advice::NoChangeHelps)
    }

    /// The deck with the best mix of so many basic lands added.
    pub(super) fn with_basics(&mut self, count: u64) -> Result<Point> {
        let basics = self.counter.scenario.useful_basics(self.deck)?;
        let (count, kinds) = (i64::try_from(count).unwrap_or(i64::MAX), basics.len() as i64);
        let even = basics
            .iter()
            .zip(0..)
            .map(|(&card, at)| (card, count / kinds + i64::from(at < count % kinds)));
        let offers: LandOffers = basics.iter().map(|&card| (card, 0, count)).collect();
        let steps =
            self.climb(even.collect(), &offers, f64::MIN_POSITIVE, MOST_SWAPS * 10, u64::MAX)?;
        let mut tries = vec![steps[steps.len() - 1].0.clone()];
        if self.counter.dealer.sampling.is_none() {
            return Ok(self.counter.scenario.changed(self.deck, &tries[0]));
        }
        let mut ranked = self.ranked_swaps(&tries[0], &offers)?;
        let neighbours = self.best_of(&tries[0], &mut ranked, &offers, SWAPS_COUNTED)?;
        tries.extend(neighbours.into_iter().take(2).map(|(change, _)| change));
        let measured =
            tries.iter().rev().map(|change| self.measure(change)).collect::<Result<Vec<_>>>()?;
        let best = measured.into_iter().max_by(|a, b| a.1.value().cmp(b.1.value()));
        best.map(|(deck, _)| deck).ok_or(Fault::NoSpells)
    }

    /// The deck after a change, and its spells on time by the report's own method.
    fn measure(&mut self, change: &LandChange) -> Result<(Point, Figure)> {
        let deck = self.counter.scenario.changed(self.deck, change);
        // The report's notes are about the user's deck, and not about those that it tries.
        let notes = self.counter.context.notes.len();
        let figure = self.judged.on_time(&self.payments, self.counter, &deck)?;
        self.counter.context.notes.truncate(notes);
        Ok((deck, figure))
    }

    fn count(&mut self, change: LandChange) -> Result<Proposal> {
        let deck = self.counter.scenario.changed(self.deck, &change);
        let (mut sum, casts) = (0.0, self.judged.casts.iter().zip(&self.judged.copies));
        for (cast, &copies) in casts.filter(|((cost, _), _)| self.counts_all || is_quick(cost)) {
            sum += self.payments.lands_alone(self.counter, &deck, cast)?.value().approximate()
                * copies as f64;
        }
        Ok((change, sum / self.judged.copies.iter().sum::<u64>() as f64))
    }

    /// Makes one swap after another, for as long as each gains enough. Returns the start and each step.
    fn climb(
        &mut self,
        start: LandChange,
        offers: &LandOffers,
        least_gain: f64,
        most_swaps: u64,
        most_work: u64,
    ) -> Result<Vec<Proposal>> {
        let deadline = self.counter.engine().work_done().saturating_add(most_work);
        let (mut steps, mut ranked, mut first_gain) = (vec![self.count(start)?], vec![], 0.0);
        while steps.len() as u64 <= most_swaps {
            let (change, figure) = &steps[steps.len() - 1];
            let gain =
                |best: &[Proposal]| best.first().map_or(f64::MIN, |(_, after)| after - figure);
            let mut best = self.best_of(change, &mut ranked, offers, 1)?;
            if gain(&best) < least_gain.max(STILL_GAINS * first_gain) {
                if self.counter.engine().work_done() < deadline {
                    ranked = self.ranked_swaps(change, offers)?;
                }
                best = self.best_of(change, &mut ranked, offers, SWAPS_COUNTED)?;
                first_gain = gain(&best);
            }
            if gain(&best) < least_gain {
                break;
            }
            steps.push(best.swap_remove(0));
        }
        Ok(steps)
    }

    /// Every swap after this change, the most promising first. A swap is judged here by what its one
    /// land costs and what its other land brings, which takes far fewer counts than the swaps would.
    fn ranked_swaps(&mut self, change: &LandChange, offers: &LandOffers) -> Result<Vec<Swap>> {
        let [mut outs, mut ins] = [vec![], vec![]];
        for &(card, ..) in offers {
            for (copies, found) in [(-1, &mut outs), (1, &mut ins)] {
                if let Some(after) = moved(change, [(card, copies)], offers) {
                    found.push((card, self.count(after)?.1));
                }
            }
        }
        let mut swaps: Vec<_> =
            outs.iter().flat_map(|out| ins.iter().map(move |put_in| (out, put_in))).collect();
        swaps.retain(|(out, put_in)| out.0 != put_in.0);
        swaps.sort_by(|a, b| (b.0.1 + b.1.1).total_cmp(&(a.0.1 + a.1.1)));
        // Lands that are alike to every spell make the same swap.
        swaps.dedup_by_key(|(out, put_in)| (out.1, put_in.1));
        Ok(swaps.iter().map(|(out, put_in)| [(out.0, -1), (put_in.0, 1)]).collect())
    }

    /// Counts the first so many of the `ranked` swaps that can follow a change, and returns what they
    /// lead to, the best first. It also puts those swaps in that order.
    fn best_of(
        &mut self,
        change: &LandChange,
        ranked: &mut Vec<Swap>,
        offers: &LandOffers,
        how_many: usize,
    ) -> Result<Vec<Proposal>> {
        ranked.retain(|&swap| moved(change, swap, offers).is_some());
        let mut counted = vec![];
        for &swap in ranked.iter().take(how_many) {
            if let Some(after) = moved(change, swap, offers) {
                counted.push((swap, self.count(after)?));
            }
        }
        counted.sort_by(|(_, a), (_, b)| b.1.total_cmp(&a.1));
        let (swaps, best): (Vec<_>, _) = counted.into_iter().unzip();
        ranked[..swaps.len()].copy_from_slice(&swaps);
        Ok(best)
    }
}

/// Nearly all the time of counting goes into the costs that are large or have many colours.
fn is_quick(cost: &Cost) -> bool {
    cost.size() + cost.colored().count() as u64 <= 6
}

/// A change with so many more copies of some lands, if the offers allow that.
fn moved(
    change: &LandChange,
    moves: impl IntoIterator<Item = (CardId, i64)>,
    offers: &LandOffers,
) -> Option<LandChange> {
    let mut change = change.clone();
    moves.into_iter().for_each(|(card, copies)| *change.entry(card).or_default() += copies);
    let is_allowed = |&(card, fewest, most): &(_, i64, i64)| {
        (fewest..=most).contains(change.get(&card).unwrap_or(&0))
    };
    offers.iter().all(is_allowed).then_some(change)
}
