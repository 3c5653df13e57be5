//! Which cards of a hand go to the bottom: first by the rules, then by choice or by chance.

use super::BottomOver;
use super::hands::{Hand, Hands};
use crate::exact::cost;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size, lcm};

/// The piles that the next card to bottom may come from, each with its count in the hand. They are
/// those of the first rule whose limit the hand is over, or else all.
fn candidates<'a>(
    hands: &'a Hands,
    hand: Hand,
    rules: &[BottomOver],
) -> impl Iterator<Item = (usize, u64)> + use<'a> {
    let named =
        |rule: &BottomOver| rule.piles.iter().map(|&pile| hand & hands.piles[pile].field()).sum();
    let is_over = |rule: &&BottomOver| {
        hands.last_to_first(named(rule)).map(|(_, held)| held).sum::<u64>() > rule.held
    };
    hands.last_to_first(rules.iter().find(is_over).map_or(hand, named))
}

/// Bottoms `cards` cards one by one, each time the first candidate that leaves a hand that
/// `is_enough`. Returns the hand that remains, or `None` if at some point no card can be spared.
pub(super) fn spare_cards(
    hands: &Hands,
    mut hand: Hand,
    cards: u64,
    rules: &[BottomOver],
    mut is_enough: impl FnMut(Hand) -> bool,
) -> Option<Hand> {
    for _ in 0..cards {
        let mut choices =
            candidates(hands, hand, rules).map(|(pile, _)| hand - hands.piles[pile].one());
        hand = choices.find(|&left| is_enough(left))?;
    }
    Some(hand)
}

/// Fills `choices` with the hands that can remain once `cards` cards have gone to the bottom.
pub(super) fn by_choice(
    hands: &Hands,
    hand: Hand,
    cards: u64,
    rules: &[BottomOver],
    choices: &mut Vec<Hand>,
    budget: &mut Budget,
) -> Result<(), TooBig> {
    choices.clear();
    choices.push(hand);
    for _ in 0..cards {
        let before = choices.len();
        for index in 0..before {
            let hand = choices[index];
            choices.extend(
                candidates(hands, hand, rules).map(|(pile, _)| hand - hands.piles[pile].one()),
            );
        }
        budget.spend_holding(cost::STEP * choices.len() as u64, size_of_val(&choices[..]))?;
        choices.drain(..before);
        choices.sort_unstable();
        choices.dedup();
    }
    Ok(())
}

/// Bottoming at random, with every chance over one denominator.
pub(super) struct AtRandom {
    /// The least common multiple of 1 to the hand's size. However many candidates there are for a
    /// card, their number divides this.
    per_card: Natural,
    /// The most cards that any attempt bottoms.
    most_cards: u64,
}

impl AtRandom {
    pub(super) fn new(hand: u64, most_cards: u64) -> Self {
        let per_card = lcm(&(1..=hand).map(Natural::from).collect::<Vec<_>>());
        Self { per_card, most_cards }
    }

    pub(super) fn denominator(&self) -> Natural {
        self.per_card.pow(self.most_cards as usize)
    }

    /// The hands that can remain once `cards` cards have gone to the bottom, each with its chance
    /// over [`Self::denominator`].
    pub(super) fn outcomes(
        &self,
        hands: &Hands,
        hand: Hand,
        cards: u64,
        rules: &[BottomOver],
        budget: &mut Budget,
    ) -> Result<Vec<(Hand, Natural)>, TooBig> {
        let mut outcomes = vec![(hand, self.per_card.pow((self.most_cards - cards) as usize))];
        for _ in 0..cards {
            let mut next = vec![];
            for (hand, chance) in outcomes {
                let all: u64 = candidates(hands, hand, rules).map(|(_, held)| held).sum();
                let each = chance * (&self.per_card / all);
                for (pile, held) in candidates(hands, hand, rules) {
                    next.push((hand - hands.piles[pile].one(), &each * held));
                }
            }
            let bits = next[0].1.bits();
            let work = next.len() as u64 * (cost::ALLOCATION + 4 * cost::number(bits));
            budget.spend_holding(work, size_of_val(&next[..]) + next.len() * bits as usize / 8)?;
            next.sort_unstable_by_key(|(hand, _)| *hand);
            next.dedup_by(|later, kept| {
                if later.0 == kept.0 {
                    kept.1 += &later.1;
                }
                later.0 == kept.0
            });
            outcomes = next;
        }
        Ok(outcomes)
    }
}
