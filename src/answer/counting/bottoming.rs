//! The ways to put cards of a known hand on the bottom, of which a simulation plays each.

use std::collections::BTreeSet;

use crate::exact::{BottomOver, London, Redraw, Start};
use crate::fault::{Limit, Result};
use crate::scenario::{KnownHand, Situation};

/// The most ways that are played.
const MAX_WAYS: usize = 1000;

/// How many cards of each pile go to the bottom.
pub(super) type Way = Vec<u64>;

/// The ways among which the player may choose. There are none where the rules of the mulligan leave
/// no choice to the player. Those that bottom the last piles come first, so that of equal ways an
/// unnamed card goes.
pub(crate) fn choices(situation: &Situation<'_>) -> Result<Vec<Way>> {
    let mulligans = situation.mulligans_on(situation.sides[0])?;
    let (Some(policy), Some(mulligans)) = (&situation.scenario.policy, mulligans) else {
        return Ok(vec![]);
    };
    let (Redraw::London(rule), Start::Keep { taken }) = (&mulligans.redraw, mulligans.start) else {
        return Ok(vec![]);
    };
    let rules = match policy.known_hand {
        KnownHand::LikeAnyOther => return Ok(vec![]),
        KnownHand::BestWithinRules => &rule.bottom_over[..],
        KnownHand::Best => &[],
    };
    let held = &situation.shuffle.held;
    let mut ways = BTreeSet::from([vec![0; held.len()]]);
    for _ in rule.free..taken {
        ways = ways.iter().flat_map(|way| with_one_more(held, way, rules)).collect();
        if ways.len() > MAX_WAYS {
            return Err(Limit::Bottoms { most: MAX_WAYS }.into());
        }
    }
    Ok(ways.into_iter().collect())
}

/// The next card is one that the first unmet rule names, or else any.
fn with_one_more(held: &[u64], way: &Way, rules: &[BottomOver]) -> Vec<Way> {
    let left = |pile: &usize| held[*pile] - way[*pile];
    let unmet = rules.iter().find(|rule| rule.piles.iter().map(left).sum::<u64>() > rule.held);
    let piles = unmet.map_or_else(|| (0..held.len()).collect(), |rule| rule.piles.clone());
    let each = piles.into_iter().filter(|pile| left(pile) > 0).map(|pile| {
        let mut longer = way.clone();
        longer[pile] += 1;
        longer
    });
    each.collect()
}

/// Replaces the rules of bottoming by those that bottom just the cards of one way.
pub(super) fn insist_on(way: &Way, held: &[u64], rule: &mut London) {
    let kept = held.iter().zip(way).map(|(held, bottomed)| held - bottomed);
    let rules = kept.enumerate().map(|(pile, held)| BottomOver { piles: vec![pile], held });
    rule.bottom_over = rules.collect();
}
