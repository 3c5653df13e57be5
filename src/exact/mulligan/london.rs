//! The London mulligan: a fresh full hand each time, less one card per mulligan that was not free.
//!
//! The attempts are worked from the last to the first, so that best play can compare each hand with
//! the worth of *going on*, which is to take another mulligan.

use std::ops::RangeInclusive;

use super::bottom::AtRandom;
use super::hands::Hands;
use super::keep::Rulings;
use super::kept::IfKept;
use super::worth::Worth;
use super::{London, Playout};
use crate::exact::cost;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};

pub(super) fn play(
    hands: &Hands,
    rule: &London,
    attempts: RangeInclusive<u64>,
    rulings: &Rulings,
    worth: &mut impl Worth,
    budget: &mut Budget,
) -> Result<Playout, TooBig> {
    let (first, most) = attempts.clone().into_inner();
    let at_random =
        rule.at_random.then(|| AtRandom::new(hands.size, most.saturating_sub(rule.free)));
    let chances = at_random.as_ref().map_or(Natural::ONE, AtRandom::denominator);
    let denominators: Vec<Natural> =
        worth.denominators().iter().map(|own| own * &chances).collect();
    let mut if_kept = IfKept::new(hands, rule, at_random, worth);
    // The worth of going on, over each aim's denominator times `scale`.
    let mut going_on = vec![Natural::ZERO; denominators.len()];
    let mut scale = Natural::ONE;
    let mut playout = Playout::default();
    for attempt in attempts.rev() {
        if_kept.set_bottomed(attempt.saturating_sub(rule.free));
        let mut kept_worth = vec![Natural::ZERO; going_on.len()];
        let mut kept_ways = Natural::ZERO;
        let mut kept = vec![false; hands.all.len()];
        for (index, (_, ways)) in hands.all.iter().enumerate() {
            let ruling = if attempt == most { Some(true) } else { rulings.on(attempt, index) };
            if ruling == Some(false) {
                continue;
            }
            let worths = if_kept.worths(index, budget)?;
            // The first aim in which keeping and going on differ decides between them.
            kept[index] = ruling.is_some()
                || worths.iter().map(|worth| worth * &scale).ge(going_on.iter().cloned());
            if kept[index] {
                kept_ways += ways;
                for (sum, worth) in kept_worth.iter_mut().zip(worths) {
                    *sum += worth * ways;
                }
            }
            if attempt == first {
                playout.certain.push(worths[0] == denominators[0]);
            }
        }
        budget.spend(
            hands.all.len() as u64
                * (cost::STEP + cost::product(denominators[0].bits(), hands.total.bits())),
        )?;
        let returned_ways = &hands.total - &kept_ways;
        for (going_on, kept_worth) in going_on.iter_mut().zip(&kept_worth) {
            *going_on = kept_worth * &scale + &*going_on * &returned_ways;
        }
        scale *= &hands.total;
        playout.attempts.insert(0, Fraction::new(kept_ways, hands.total.clone()));
        if attempt < most {
            playout.kept.insert(0, kept);
        }
    }
    // So far each attempt has the chance that its hand is kept if it is reached. Multiply that by
    // the chance of reaching it.
    let mut reached = Fraction::whole(1);
    for chance in &mut playout.attempts {
        (*chance, reached) = (reached.times(chance), reached.times(&chance.complement()));
    }
    for (sum, denominator) in going_on.into_iter().zip(&denominators) {
        playout.aims.push(Fraction::new(sum, denominator * &scale));
    }
    Ok(Playout { put_back: if_kept.put_back, ..playout })
}
