//! Which opening hands best play keeps, as a short rule in the question's own names.
//!
//! A rule is a few patterns, each a range for some features of a hand. The search is greedy, so
//! it may miss a rule, but a rule that it gives is true of every hand.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::deck::Named;
use crate::exact::{Choices, Natural};
use crate::scenario::Situation;

const MOST_PATTERNS: usize = 3;
/// Of the tests in all of a rule's patterns.
const MOST_TESTS: usize = 6;
/// Hands times features, past which no rule is looked for.
const MOST_VALUES: usize = 5_000_000;
/// Hands times features that a search may look at, over all its starting points.
const EFFORT: usize = 500_000;

#[derive(Clone, PartialEq)]
pub(crate) enum Advice {
    Always,
    Never,
    /// Keep just the hands that fit any of these.
    If(Vec<Pattern>),
    Unless(Vec<Pattern>),
    NoShortRule,
}

/// Tests that must all hold.
pub(crate) type Pattern = Vec<(Feature, RangeInclusive<u64>)>;

/// A number that a player can read off a hand.
#[derive(Clone, PartialEq)]
pub(crate) enum Feature {
    /// 1 if the hand meets the goal whatever is drawn.
    Certain,
    Cards {
        names: Vec<Named>,
        different: bool,
    },
}

/// For each feature, the values allowed. `Certain` is the first.
type Ranges = Vec<RangeInclusive<u64>>;
const ANY: RangeInclusive<u64> = 0..=u64::MAX;

/// The features' values, and the ways to be dealt a hand that has them.
type HandKind = (Vec<u64>, Natural);

pub(super) struct Adviser<'a> {
    choices: &'a Choices,
    features: Vec<Feature>,
    /// In the order of the choices. Empty where there are too many.
    hands: Vec<HandKind>,
}

impl<'a> Adviser<'a> {
    pub(crate) fn new(situation: &Situation<'_>, choices: &'a Choices) -> Self {
        let binding = &situation.binding;
        let mut counted = vec![];
        for set in &binding.sets {
            if set.unique && set.piles.iter().any(|&pile| binding.piles[pile].is_one_name) {
                counted.push((set, true));
            }
            counted.push((set, false));
        }
        let mut features = vec![Feature::Certain];
        for &(set, different) in &counted {
            features.push(Feature::Cards { names: set.names.clone(), different });
        }
        let mut hands = vec![];
        if choices.certain.len() * features.len() <= MOST_VALUES {
            for ((hand, ways), &certain) in choices.hands().zip(&choices.certain) {
                let mut values = vec![u64::from(certain && !situation.goal.is_mean())];
                for &(set, different) in &counted {
                    let count = |&pile: &usize| match different && binding.piles[pile].is_one_name {
                        true => hand[pile].min(1),
                        false => hand[pile],
                    };
                    values.push(set.piles.iter().map(count).sum());
                }
                hands.push((values, ways.clone()));
            }
        }
        Self { choices, features, hands }
    }

    pub(super) fn on_attempt(&self, attempt: usize) -> Advice {
        let Some(is_kept) = self.choices.kept.get(attempt).filter(|kept| kept.contains(&false))
        else {
            return Advice::Always;
        };
        if !is_kept.contains(&true) {
            return Advice::Never;
        }
        if self.hands.is_empty() {
            return Advice::NoShortRule;
        }
        let [kept, returned] = [true, false].map(|keep| self.kinds(is_kept, keep));
        let (keep, unless) = (cover(&kept, &returned), cover(&returned, &kept));
        let patterns = |cover: &Cover| cover.patterns.iter().map(|one| self.pattern(one)).collect();
        if unless.is_short_rule() && (!keep.is_short_rule() || unless.length() < keep.length()) {
            return Advice::Unless(patterns(&unless));
        }
        if keep.is_short_rule() { Advice::If(patterns(&keep)) } else { Advice::NoShortRule }
    }

    /// The hands that are kept, or those that are not. Hands with equal features are one kind.
    fn kinds(&self, is_kept: &[bool], keep: bool) -> Vec<HandKind> {
        let mut ways_of: FxHashMap<&[u64], Natural> = FxHashMap::default();
        for ((values, ways), _) in self.hands.iter().zip(is_kept).filter(|(_, kept)| **kept == keep)
        {
            *ways_of.entry(values).or_default() += ways;
        }
        let mut kinds = Vec::from_iter(ways_of);
        kinds.sort_unstable();
        kinds.into_iter().map(|(values, ways)| (values.to_vec(), ways)).collect()
    }

    fn pattern(&self, ranges: &Ranges) -> Pattern {
        let tests = self.features.iter().cloned().zip(ranges.iter().cloned());
        tests.filter(|(_, range)| *range != ANY).collect()
    }
}

struct Cover {
    /// The one that takes in the most hands comes first.
    patterns: Vec<Ranges>,
    is_complete: bool,
}

impl Cover {
    fn is_short_rule(&self) -> bool {
        self.is_complete && self.patterns.iter().map(|one| tests(one)).sum::<usize>() <= MOST_TESTS
    }

    fn length(&self) -> usize {
        self.patterns.iter().map(|ranges| length(ranges)).sum()
    }
}

fn tests(ranges: &[RangeInclusive<u64>]) -> usize {
    ranges.iter().filter(|&range| *range != ANY).count()
}

/// How long a pattern reads; the shortest is preferred. The first range stands for the phrase "all
/// that you need". It tells a player less than the cards' names do, so it counts as four and a half
/// of them.
fn length(ranges: &[RangeInclusive<u64>]) -> usize {
    2 * tests(ranges) + 7 * usize::from(ranges[0] != ANY)
}

fn fits(ranges: &[RangeInclusive<u64>], values: &[u64]) -> bool {
    ranges.iter().zip(values).all(|(range, value)| range.contains(value))
}

fn ways_within(ranges: &Ranges, kinds: &[HandKind]) -> Natural {
    let within = kinds.iter().filter(|(values, _)| fits(ranges, values));
    within.fold(Natural::ZERO, |sum, (_, ways)| &sum + ways)
}

/// Patterns that take in the `wanted` hands and none of the `others`.
fn cover(wanted: &[HandKind], others: &[HandKind]) -> Cover {
    let starts = (EFFORT / ((wanted.len() + others.len()) * wanted[0].0.len())).clamp(1, 40);
    let mut left = wanted.to_vec();
    let mut patterns = vec![];
    while !left.is_empty() && patterns.len() < MOST_PATTERNS {
        // If one pattern can take in all that are left, it grows from their bounds.
        let mut seeds = vec![bounds(&left)];
        seeds.extend(left.chunks(1).step_by(left.len().div_ceil(starts)).map(bounds));
        seeds.retain(|seed| !others.iter().any(|(values, _)| fits(seed, values)));
        let grown = seeds.iter().flat_map(|seed| [true, false].map(|by| widen(seed, others, by)));
        let worth = |ranges: &Ranges| (ways_within(ranges, &left), Reverse(length(ranges)));
        let Some(ranges) = grown.max_by_key(worth) else { break };
        left.retain(|(values, _)| !fits(&ranges, values));
        patterns.push(ranges);
    }
    Cover { patterns, is_complete: left.is_empty() }
}

/// The narrowest pattern that takes in these hands.
fn bounds(kinds: &[HandKind]) -> Ranges {
    let bound = |feature: usize| {
        let values = || kinds.iter().map(|(values, _)| values[feature]);
        values().min().unwrap_or(0)..=values().max().unwrap_or(0)
    };
    (0..kinds[0].0.len()).map(bound).collect()
}

/// Grows a pattern that no other hand fits: first drops the tests that it can, then stretches
/// the rest. With `by_names`, `Certain` is the first to go, and otherwise the last.
fn widen(seed: &Ranges, others: &[HandKind], by_names: bool) -> Ranges {
    let mut ranges = seed.clone();
    // For each other hand, the number of tests that keep it out.
    let failed =
        |(values, _): &HandKind| seed.iter().zip(values).filter(|(a, b)| !a.contains(b)).count();
    let mut failures: Vec<usize> = others.iter().map(failed).collect();
    let mut order: Vec<usize> = (0..seed.len()).rev().collect();
    if by_names {
        order.rotate_right(1);
    }
    for may_stretch in [false, true] {
        for &feature in &order {
            let old = ranges[feature].clone();
            let (mut low, mut high) = (0, u64::MAX);
            for ((values, _), _) in others.iter().zip(&failures).filter(|(_, count)| **count == 1) {
                if values[feature] < *old.start() {
                    low = low.max(values[feature] + 1);
                } else if values[feature] > *old.end() {
                    high = high.min(values[feature] - 1);
                }
            }
            if may_stretch || (low..=high) == ANY {
                ranges[feature] = low..=high;
                for ((values, _), count) in others.iter().zip(&mut failures) {
                    let value = &values[feature];
                    *count -= usize::from(!old.contains(value) && ranges[feature].contains(value));
                }
            }
        }
    }
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]
        /// 0 is returned, 1 is kept, and 2 is both: the features cannot tell those hands apart.
        #[test]
        fn patterns_never_take_in_a_hand_of_the_other_kind(
            fates in prop::array::uniform18(prop_oneof![4 => 0..2u8, 1 => Just(2)]),
        ) {
            let hands = |fate: u8| -> Vec<HandKind> {
                let numbers = (0..18u64).filter(|&n| [fate, 2].contains(&fates[n as usize]));
                numbers.map(|n| (vec![n % 2, n / 2 % 3, n / 6], Natural::ONE)).collect()
            };
            let (kept, returned) = (hands(1), hands(0));
            prop_assume!(!kept.is_empty() && !returned.is_empty());
            let Cover { patterns, is_complete } = cover(&kept, &returned);
            let covered = |(values, _): &HandKind| patterns.iter().any(|ranges| fits(ranges, values));
            prop_assert!(!returned.iter().any(covered));
            prop_assert_eq!(kept.iter().all(covered), is_complete);
        }
    }
}
