//! A condition on one large pile in one window holds for a few ranges of its count. Each range is
//! a tail of the hypergeometric distribution, which is summed far more quickly than by a pass.

use super::layout::{Layout, SegmentTest};
use super::{Engine, Shuffle};
use crate::exact::cost;
use crate::exact::event::Test;
use crate::exact::fraction::Fraction;
use crate::exact::hypergeometric::Hypergeometric;
use crate::exact::limits::{TooBig, check_bits};

/// Each range has a denominator of its own, so more than this are better counted by a pass.
const MOST_RANGES: usize = 7;

impl Engine {
    /// Counts one tail of so many bits against the work limit.
    pub(crate) fn charge_tail(&mut self, bits: u64) -> Result<(), TooBig> {
        check_bits(bits)?;
        self.budget.spend(cost::tail(bits))
    }

    /// The chance of the layout's event, or `None` unless it is a few ranges of one pile's count.
    pub(super) fn by_tails(
        &mut self,
        shuffle: &Shuffle,
        layout: &Layout,
    ) -> Result<Option<Fraction>, TooBig> {
        let ([pile], &[seen]) = (&shuffle.piles[..], &layout.lengths[..]) else { return Ok(None) };
        if !layout.shape.is_plain_truth() {
            return Ok(None);
        }
        let draw = Hypergeometric { deck: shuffle.deck, copies: pile.cards, seen };
        // A range can start only at a count where one of the tests turns from false to true, or
        // back.
        let mut starts = vec![0, 1, draw.most_hits() + 1];
        for leaf in layout.shape.leaves() {
            let Test::Sum { terms, at_least } = &leaf.test else { return Ok(None) };
            for term in terms.iter().filter(|term| term.per_card != 0) {
                let turning = (at_least - term.if_seen) / term.per_card;
                let turning = turning.clamp(0, draw.most_hits().into()) as u64;
                starts.extend([turning, turning + 1]);
            }
        }
        starts.sort_unstable();
        starts.dedup();
        let holds = |hits: u64| {
            let seen = |leaf: &SegmentTest| if leaf.segments == 0 { 0 } else { hits };
            layout.shape.value(&|leaf| leaf.test.surplus(&|_| seen(leaf))) == 1
        };
        let end = starts.pop().unwrap_or(0);
        starts.dedup_by_key(|start| holds(*start));
        if starts.len() > MOST_RANGES {
            return Ok(None);
        }
        starts.push(end);
        let mut chance = Fraction::whole(0);
        for range in starts.windows(2).filter(|range| holds(range[0])) {
            self.charge_tail(draw.bits())?;
            chance = draw.chance(range[0]..=range[1] - 1)?.plus(&chance);
        }
        Ok(Some(chance))
    }
}
