//! Which opening hands best play keeps, in as few words as a greedy search finds.

use std::ops::RangeInclusive;

use super::situation::Situation;
use crate::english::listed;
use crate::exact::{Choices, Holding};

struct Decision {
    hand: Vec<u64>,
    keep: bool,
    certain: bool,
}

const MOST_RULES: usize = 4;
/// Hands times features that a search may look at, over all its starting points.
const EFFORT: usize = 500_000;

/// A number that a player can read off a hand.
enum Feature {
    /// 1 if the hand meets the need whatever is drawn.
    Certain,
    Cards {
        name: String,
        piles: Vec<usize>,
        different: bool,
    },
}

/// For each feature, the values allowed; `None` allows any.
type Rule = Vec<Option<RangeInclusive<u64>>>;

struct Cover {
    rules: Vec<Rule>,
    complete: bool,
}

fn features(situation: &Situation<'_>) -> Vec<Feature> {
    let bound = &situation.bound;
    let mut features = vec![Feature::Certain];
    for set in &bound.sets {
        let name = listed(set.names.iter().map(|name| &name.label), "or");
        let name = if set.names.len() > 1 { format!("({name})") } else { name };
        if set.unique && set.piles.iter().all(|&pile| bound.piles[pile].cards.len() == 1) {
            features.push(Feature::Cards {
                name: format!("different {name}"),
                piles: set.piles.clone(),
                different: true,
            });
        }
        features.push(Feature::Cards { name, piles: set.piles.clone(), different: false });
    }
    for pile in
        (0..bound.piles.len()).filter(|&pile| bound.sets.iter().all(|set| set.piles != [pile]))
    {
        features.push(Feature::Cards {
            name: bound.pile_name(situation.question, pile),
            piles: vec![pile],
            different: false,
        });
    }
    features
}

pub(super) fn which_to_keep(situation: &Situation<'_>, choices: &Choices, kept: &[bool]) -> String {
    let decisions: Vec<Decision> = choices
        .hands()
        .zip(kept.iter().zip(&choices.certain))
        .map(|((hand, _), (&keep, &certain))| Decision { hand, keep, certain })
        .collect();
    let features = features(situation);
    let values = |keep: bool| -> Vec<Vec<u64>> {
        let decisions = decisions.iter().filter(|decision| decision.keep == keep);
        decisions
            .map(|decision| features.iter().map(|feature| feature.of(decision)).collect())
            .collect()
    };
    let (kept, returned) = (values(true), values(false));
    if kept.is_empty() || returned.is_empty() {
        return if kept.is_empty() { "never" } else { "always" }.into();
    }
    let (keep, unless) = (cover(&kept, &returned), cover(&returned, &kept));
    let length = |cover: &Cover| (!cover.complete, cover.rules.iter().map(length).sum::<usize>());
    let (opening, cover) = if length(&unless) < length(&keep) {
        ("unless it has", unless)
    } else {
        ("if it has", keep)
    };
    let mut rules: Vec<String> = cover.rules.iter().map(|rule| say(&features, rule)).collect();
    rules.extend((!cover.complete).then(|| "one of several rarer mixes".into()));
    format!("{opening} {}", rules.join("; or "))
}

pub(super) fn what_to_hold(situation: &Situation<'_>, holding: &Holding) -> String {
    let name = |pile| match pile < situation.bound.piles.len() {
        true => situation.bound.pile_name(situation.question, pile),
        false => "other".into(),
    };
    let held = holding.most.iter().enumerate().filter(|&(_, &most)| most > 0);
    let held: Vec<String> = held.map(|(pile, most)| format!("{most} {}", name(pile))).collect();
    match (&held[..], holding.always) {
        ([], _) => "Otherwise swap every card.".into(),
        (_, true) => format!("Otherwise hold up to {}, and swap the rest.", listed(held, "and")),
        (_, false) => format!(
            "Otherwise hold no more than {} (how many depends on the hand), and swap the rest.",
            listed(held, "and")
        ),
    }
}

impl Feature {
    fn of(&self, decision: &Decision) -> u64 {
        match self {
            Self::Certain => decision.certain.into(),
            Self::Cards { piles, different, .. } => piles
                .iter()
                .map(|&pile| decision.hand[pile].min(if *different { 1 } else { u64::MAX }))
                .sum(),
        }
    }
}

/// Two names serve a player better than "all that you need", but three do not.
fn length(rule: &Rule) -> usize {
    2 * rule.iter().flatten().count() + 3 * usize::from(rule[0].is_some())
}

fn allows(rule: &Rule, hand: &[u64]) -> bool {
    rule.iter()
        .zip(hand)
        .all(|(range, value)| range.as_ref().is_none_or(|range| range.contains(value)))
}

/// Rules that take in the `wanted` hands and none of the `others`.
fn cover(wanted: &[Vec<u64>], others: &[Vec<u64>]) -> Cover {
    let seeds = (EFFORT / ((wanted.len() + others.len()) * wanted[0].len())).clamp(1, 40);
    let mut left: Vec<&Vec<u64>> = wanted.iter().collect();
    let mut rules = vec![];
    while !left.is_empty() && rules.len() < MOST_RULES {
        let seeds = left.iter().step_by(left.len().div_ceil(seeds));
        let candidates =
            seeds.flat_map(|seed| [true, false].map(|by_names| widen(seed, others, by_names)));
        let worth = |rule: &Rule| {
            let covered = left.iter().filter(|hand| allows(rule, hand)).count();
            (covered, std::cmp::Reverse(length(rule)))
        };
        let Some(rule) = candidates.max_by_key(worth) else { break };
        left.retain(|hand| !allows(&rule, hand));
        rules.push(rule);
    }
    Cover { rules, complete: left.is_empty() }
}

/// Grows one hand into a rule: first drops the features that it can, then stretches the rest.
fn widen(seed: &[u64], others: &[Vec<u64>], by_names: bool) -> Rule {
    let mut rule: Rule = seed.iter().map(|&value| Some(value..=value)).collect();
    // For each other hand, the number of features that keep it out.
    let mut bars: Vec<usize> =
        others.iter().map(|hand| hand.iter().zip(seed).filter(|(a, b)| a != b).count()).collect();
    let order =
        (by_names.then_some(0).into_iter()).chain((usize::from(by_names)..seed.len()).rev());
    for (feature, stretch) in
        order.clone().map(|feature| (feature, false)).chain(order.map(|feature| (feature, true)))
    {
        let value = seed[feature];
        if rule[feature].is_none() {
            continue;
        }
        let only_bar =
            others.iter().zip(&bars).filter(|&(hand, &bars)| bars == 1 && hand[feature] != value);
        let (low, high) =
            only_bar.fold((0, u64::MAX), |(low, high), (hand, _)| match hand[feature] {
                below if below < value => (low.max(below + 1), high),
                above => (low, high.min(above - 1)),
            });
        let is_free = (low, high) == (0, u64::MAX);
        if is_free || stretch {
            for (hand, bars) in others.iter().zip(&mut bars) {
                *bars -=
                    usize::from(hand[feature] != value && (low..=high).contains(&hand[feature]));
            }
            rule[feature] = (!is_free).then_some(low..=high);
        }
    }
    rule
}

fn say(features: &[Feature], rule: &Rule) -> String {
    let terms = features.iter().zip(rule).filter_map(|(feature, range)| {
        let (low, high) = range.clone()?.into_inner();
        let Feature::Cards { name, .. } = feature else {
            return Some(if low > 0 { "all that you need" } else { "less than you need" }.into());
        };
        Some(match (low, high) {
            (0, 0) => format!("no {name}"),
            (0, _) => format!("at most {high} {name}"),
            (_, u64::MAX) => format!("at least {low} {name}"),
            _ if low == high => format!("exactly {low} {name}"),
            _ => format!("{low} to {high} {name}"),
        })
    });
    listed(terms, "and")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]
        #[test]
        fn rules_never_take_in_a_hand_of_the_other_kind(keeps: [bool; 18]) {
            let hands = |keep: bool| -> Vec<Vec<u64>> {
                let numbers = (0..18u64).filter(|&n| keeps[n as usize] == keep);
                numbers.map(|n| vec![n % 2, n / 2 % 3, n / 6]).collect()
            };
            let (kept, returned) = (hands(true), hands(false));
            prop_assume!(!kept.is_empty() && !returned.is_empty());
            let Cover { rules, complete } = cover(&kept, &returned);
            let covered = |hand: &Vec<u64>| rules.iter().any(|rule| allows(rule, hand));
            prop_assert!(!returned.iter().any(covered));
            prop_assert_eq!(kept.iter().all(covered), complete);
        }
    }
}
