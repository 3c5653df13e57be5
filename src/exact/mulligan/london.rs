//! The London mulligan: a fresh full hand each time, less one card per mulligan that was not free.
//!
//! The attempts are worked from the last to the first, so that best play knows what going on is
//! worth.

use super::hands::{Hand, Hands};
use super::scorer::{Scorer, best};
use super::{Attempt, BottomOver, Played};
use crate::exact::fraction::Fraction;
use crate::exact::limits::{TooBig, check_bytes, product_work};
use crate::exact::natural::Natural;

pub(super) fn play(
    hands: &Hands,
    scorer: &mut Scorer<'_>,
    most: u64,
    free: u64,
    bottom_over: &[BottomOver],
    advise: bool,
) -> Result<Played, TooBig> {
    let aims = scorer.denominators.len();
    // The worth of going on, over each aim's denominator times `scale`.
    let mut going_on = vec![Natural::ZERO; aims];
    let mut scale = Natural::ONE;
    let mut attempts = vec![];
    let mut choices = vec![];
    for attempt in (0..=most).rev() {
        let mut kept_worth = vec![Natural::ZERO; aims];
        let mut kept_ways = Natural::ZERO;
        let mut decisions = vec![];
        for (hand, ways) in &hands.all {
            let ruling = match attempt == most {
                true => Some(true),
                false => scorer.ruling(attempt as usize, *hand)?,
            };
            if ruling == Some(false) {
                continue;
            }
            let work =
                bottom(hands, *hand, attempt.saturating_sub(free), bottom_over, &mut choices)?;
            scorer.resources.meter.spend(work + product_work(scale.bits(), 64))?;
            let worth = best(&mut choices, aims, |aim, &kept| scorer.score(aim, *hand, kept))?;
            let scaled = worth.iter().map(|worth| worth * &scale);
            let keep = ruling.is_some() || scaled.ge(going_on.iter().cloned());
            if keep {
                kept_ways += ways;
                kept_worth
                    .iter_mut()
                    .zip(&worth)
                    .for_each(|(sum, worth)| sum.add_product(worth, ways));
            }
            if advise && ruling.is_none() {
                decisions.push(scorer.decision(*hand, keep)?);
                check_bytes((attempts.len() + 1) * decisions.len() * (48 + 8 * hands.kinds.len()))?;
            }
        }
        let returned_ways = &hands.total - &kept_ways;
        for (going_on, kept_worth) in going_on.iter_mut().zip(&kept_worth) {
            *going_on = &(kept_worth * &scale) + &(&*going_on * &returned_ways);
        }
        scale = &scale * &hands.total;
        attempts.push(Attempt { chance: Fraction::new(kept_ways, hands.total.clone()), decisions });
    }
    attempts.reverse();
    let mut reached = Fraction::whole(1);
    for attempt in &mut attempts {
        let returned = reached.times(&attempt.chance.complement());
        attempt.chance = reached.times(&attempt.chance);
        reached = returned;
    }
    let aims = going_on.into_iter().zip(&scorer.denominators);
    let aims = aims.map(|(worth, denominator)| Fraction::new(worth, denominator * &scale));
    Ok(Played { aims: aims.collect(), attempts, holding: None })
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
