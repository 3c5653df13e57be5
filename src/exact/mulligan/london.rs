//! The London mulligan: a fresh full hand each time, less one card per mulligan that was not free.
//!
//! The attempts are worked from the last to the first, so that best play knows what going on is
//! worth.

use super::hands::{Hand, Hands};
use super::keep::Rulings;
use super::worth::{Worth, best};
use super::{BottomOver, London, Playout};
use crate::exact::engine::Resources;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{TooBig, check_bytes, product_work};
use crate::exact::natural::Natural;

pub(super) fn play(
    hands: &Hands,
    rule: &London,
    most: u64,
    rulings: &Rulings,
    worth: &mut impl Worth,
    resources: &mut Resources,
) -> Result<Playout, TooBig> {
    let aims = worth.denominators().len();
    // The worth of going on, over each aim's denominator times `scale`.
    let mut going_on = vec![Natural::ZERO; aims];
    let mut scale = Natural::ONE;
    let mut playout = Playout::default();
    let mut choices = vec![];
    for attempt in (0..=most).rev() {
        let mut kept_worth = vec![Natural::ZERO; aims];
        let mut kept_ways = Natural::ZERO;
        let mut kept = vec![false; hands.all.len()];
        for (index, (hand, ways)) in hands.all.iter().enumerate() {
            let ruling = if attempt == most { Some(true) } else { rulings.on(attempt, index) };
            if ruling == Some(false) {
                continue;
            }
            let cards = attempt.saturating_sub(rule.free);
            let work = bottom(hands, *hand, cards, &rule.bottom_over, &mut choices)?;
            resources.meter.spend(work + product_work(scale.bits(), 64))?;
            let worths =
                best(&mut choices, aims, |aim, &held| worth.of(aim, *hand, held, resources))?;
            let scaled = worths.iter().map(|worth| worth * &scale);
            kept[index] = ruling.is_some() || scaled.ge(going_on.iter().cloned());
            if kept[index] {
                kept_ways += ways;
                for (sum, worth) in kept_worth.iter_mut().zip(&worths) {
                    sum.add_product(worth, ways);
                }
            }
            if attempt == 0 {
                playout.certain.push(worths[0] == worth.denominators()[0]);
            }
        }
        let returned_ways = &hands.total - &kept_ways;
        for (going_on, kept_worth) in going_on.iter_mut().zip(&kept_worth) {
            *going_on = &(kept_worth * &scale) + &(&*going_on * &returned_ways);
        }
        scale = &scale * &hands.total;
        playout.attempts.insert(0, Fraction::new(kept_ways, hands.total.clone()));
        if attempt < most {
            playout.kept.insert(0, kept);
        }
    }
    // So far each attempt has its chance of being kept once it is reached.
    let mut reached = Fraction::whole(1);
    for chance in &mut playout.attempts {
        (*chance, reached) = (reached.times(chance), reached.times(&chance.complement()));
    }
    for (sum, denominator) in going_on.into_iter().zip(worth.denominators()) {
        playout.aims.push(Fraction::new(sum, denominator * &scale));
    }
    Ok(playout)
}

/// Lists the hands that can remain once `cards` have gone to the bottom, and returns the work.
fn bottom(
    hands: &Hands,
    hand: Hand,
    cards: u64,
    rules: &[BottomOver],
    choices: &mut Vec<Hand>,
) -> Result<u64, TooBig> {
    choices.clear();
    choices.push(hand);
    let mut work = 100;
    for _ in 0..cards {
        let before = choices.len();
        for index in 0..before {
            let hand = choices[index];
            let held = |pile: &usize| hands.kinds[*pile].count(hand);
            let without = |pile: usize| hand - hands.kinds[pile].one();
            match rules.iter().find(|rule| rule.piles.iter().map(held).sum::<u64>() > rule.held) {
                Some(rule) => {
                    choices.extend(
                        rule.piles.iter().copied().filter(|pile| held(pile) > 0).map(without),
                    );
                }
                None => choices
                    .extend((0..hands.kinds.len()).filter(|pile| held(pile) > 0).map(without)),
            }
        }
        work += 30 * choices.len() as u64;
        check_bytes(work as usize)?;
        choices.drain(..before);
        choices.sort_unstable();
        choices.dedup();
    }
    Ok(work)
}
