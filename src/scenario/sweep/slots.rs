//! `--slots`: the ways to split a number of cards among several inputs. The running totals from
//! which the slots can still be filled are found first, so that a sweep never walks into a dead
//! end.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::counts::Counts;
use crate::fault::{Limit, Result};

/// The most steps that finding or counting the splits may take. Counts with many gaps make either
/// as hard as subset sum.
const MAX_STEPS: usize = 20_000_000;

/// A guide to the values of each input that lead to a split.
pub(crate) struct Slots {
    /// For each input, the totals of it and the earlier inputs from which the later ones can still
    /// fill the slots.
    open_totals: Vec<Vec<RangeInclusive<u64>>>,
}

impl Slots {
    pub(crate) fn new(counts: &[&Counts], slots: &Counts) -> Result<Self> {
        let mut open_totals = vec![slots.sorted().ranges().to_vec()];
        let mut steps = 0;
        for later in counts.iter().skip(1).rev() {
            let after = &open_totals[open_totals.len() - 1];
            steps += after.len() * later.ranges().len();
            if steps > MAX_STEPS {
                return Err(Limit::Splits.into());
            }
            let mut before = vec![];
            for totals in after {
                for values in later.ranges().iter().filter(|values| values.start() <= totals.end())
                {
                    let lowest = totals.start().saturating_sub(*values.end());
                    before.push(lowest..=totals.end() - values.start());
                }
            }
            open_totals.push(Counts::merged(before));
        }
        open_totals.reverse();
        Ok(Self { open_totals })
    }

    /// The values of count `index` that lead to a split, when those before it add up to `filled`.
    pub(crate) fn values(
        &self,
        index: usize,
        counts: &Counts,
        filled: u64,
    ) -> impl DoubleEndedIterator<Item = u64> {
        let open = &self.open_totals[index];
        counts.ranges().iter().flat_map(move |values| {
            let (low, high) = (filled + values.start(), filled + values.end());
            let first = open.partition_point(|totals| *totals.end() < low);
            let end = open.partition_point(|totals| *totals.start() <= high);
            open[first..end].iter().flat_map(move |totals| {
                low.max(*totals.start()) - filled..=high.min(*totals.end()) - filled
            })
        })
    }

    /// How many splits there are, or `None` if that is over `most`.
    pub(crate) fn count(&self, counts: &[&Counts], most: u64) -> Result<Option<u64>> {
        let mut ways_to: FxHashMap<u64, u64> = [(0, 1)].into_iter().collect();
        let mut steps = 0;
        for (index, counts) in counts.iter().enumerate() {
            let mut starts = 0;
            for (filled, ways) in std::mem::take(&mut ways_to) {
                for value in self.values(index, counts, filled) {
                    *ways_to.entry(filled + value).or_default() += ways;
                    // Each start leads to a split of its own.
                    starts += ways;
                    if starts > most {
                        return Ok(None);
                    }
                }
                steps += counts.ranges().len();
            }
            if steps > MAX_STEPS {
                return Err(Limit::Splits.into());
            }
        }
        Ok(Some(ways_to.values().sum()))
    }
}
