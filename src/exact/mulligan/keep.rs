//! Keep rules: tests on a hand as it was dealt.

use super::hands::Hands;
use crate::exact::cost;
use crate::exact::event::{Event, Test};
use crate::exact::limits::{Budget, TooBig};

/// For each keep rule and each hand, whether the rule keeps the hand.
pub(super) struct Rulings(Vec<Vec<bool>>);

impl Rulings {
    pub(super) fn new(keeps: &[Event], hands: &Hands, budget: &mut Budget) -> Result<Self, TooBig> {
        let mut rulings = vec![];
        for keep in keeps {
            budget.spend(work(keep, hands.size).saturating_mul(hands.all.len() as u64))?;
            let hands = hands
                .all
                .iter()
                .map(|&(hand, _)| passes(keep, &|pile| hands.piles[pile].count(hand)));
            rulings.push(hands.collect());
        }
        Ok(Self(rulings))
    }

    /// Whether the hand with this index is kept on an attempt, or `None` if there are no rules. The
    /// last rule serves for all later attempts.
    pub(super) fn on(&self, attempt: u64, hand: usize) -> Option<bool> {
        Some(self.0.get(attempt as usize).or(self.0.last())?[hand])
    }
}

fn passes(keep: &Event, held: &dyn Fn(usize) -> u64) -> bool {
    keep.value(&|leaf| leaf.test.surplus(held)) == 1
}

/// The work of testing one hand of this size against a rule.
fn work(keep: &Event, hand: u64) -> u64 {
    let each = keep.leaves().into_iter().map(|leaf| match &leaf.test {
        Test::Sum { terms, .. } => cost::WORD * (terms.len() as u64 + 2),
        Test::Separate(roles) => cost::ALLOCATION + (hand.min(16) << roles.len()),
        Test::Cast { .. } => 0,
    });
    each.sum()
}
