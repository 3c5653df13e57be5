//! What each hand is worth if it is kept, once some cards have gone to the bottom.

use super::London;
use super::bottom::{self, AtRandom};
use super::hands::{Hand, Hands};
use super::worth::{Worth, best};
use crate::exact::cost;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};

const UNKNOWN: u32 = u32::MAX;

/// Finds a hand's worths when they are first asked for, and remembers them.
pub(super) struct IfKept<'a, W> {
    hands: &'a Hands,
    rule: &'a London,
    at_random: Option<AtRandom>,
    worth: &'a mut W,
    /// How many cards go to the bottom on the current attempt.
    bottomed: u64,
    /// The worths of the hands that can spare those cards at no loss. They can spare fewer too, so
    /// these worths hold for the earlier attempts as well.
    unharmed: Worths,
    /// The worths of the other hands, which hold only for this number of cards.
    harmed: Worths,
    /// A buffer for the hands that one hand can be cut down to.
    choices: Vec<Hand>,
    /// The cards bottomed from the last hand that was played.
    pub(super) put_back: Hand,
}

/// For some of the hands, a worth for each aim.
struct Worths {
    aims: usize,
    /// For each hand, where its worths start in `all`.
    starts: Vec<u32>,
    all: Vec<Natural>,
}

impl Worths {
    fn new(hands: usize, aims: usize) -> Self {
        Self { aims, starts: vec![UNKNOWN; hands], all: vec![] }
    }

    fn has(&self, hand: usize) -> bool {
        self.starts[hand] != UNKNOWN
    }

    fn of(&self, hand: usize) -> &[Natural] {
        &self.all[self.starts[hand] as usize..][..self.aims]
    }

    /// Gives a hand the worths that were last pushed onto `all`. Neighbouring hands are often worth
    /// the same, and then share one entry.
    fn assign(&mut self, hand: usize) {
        let (earlier, own) = self.all.split_at(self.all.len() - self.aims);
        if earlier.ends_with(own) {
            self.all.truncate(earlier.len());
        }
        self.starts[hand] = (self.all.len() - self.aims) as u32;
    }
}

impl<'a, W: Worth> IfKept<'a, W> {
    pub(super) fn new(
        hands: &'a Hands,
        rule: &'a London,
        at_random: Option<AtRandom>,
        worth: &'a mut W,
    ) -> Self {
        let [unharmed, harmed] =
            [(); 2].map(|()| Worths::new(hands.all.len(), worth.denominators().len()));
        Self {
            hands,
            rule,
            at_random,
            worth,
            bottomed: u64::MAX,
            unharmed,
            harmed,
            choices: vec![],
            put_back: 0,
        }
    }

    /// Sets how many cards go to the bottom. It must never be more than in the call before.
    pub(super) fn set_bottomed(&mut self, cards: u64) {
        if cards != std::mem::replace(&mut self.bottomed, cards) {
            self.harmed.starts.fill(UNKNOWN);
            self.harmed.all.clear();
        }
    }

    /// The worth for each aim of the hand with this index.
    pub(super) fn worths(
        &mut self,
        index: usize,
        budget: &mut Budget,
    ) -> Result<&[Natural], TooBig> {
        if !self.unharmed.has(index) && !self.harmed.has(index) {
            self.play(index, budget)?;
            let work = cost::ALLOCATION * self.bottomed * self.harmed.aims as u64;
            budget.spend_holding(work, self.bytes())?;
        }
        Ok(if self.unharmed.has(index) { self.unharmed.of(index) } else { self.harmed.of(index) })
    }

    fn bytes(&self) -> usize {
        let each = size_of::<Natural>() + self.worth.denominators()[0].bits() as usize / 8;
        (self.unharmed.all.len() + self.harmed.all.len()) * each + self.worth.bytes()
    }

    /// Bottoms cards from a hand, at random or as well as can be, and stores its worths.
    fn play(&mut self, index: usize, budget: &mut Budget) -> Result<(), TooBig> {
        let (hands, rules, worth) = (self.hands, &self.rule.bottom_over, &mut *self.worth);
        let (hand, aims) = (hands.all[index].0, self.harmed.aims);
        if let Some(at_random) = &self.at_random {
            let outcomes = at_random.outcomes(hands, hand, self.bottomed, rules, budget)?;
            for aim in 0..aims {
                let mut sum = Natural::ZERO;
                for (kept, chance) in &outcomes {
                    sum += worth.of(aim, hand, *kept, budget)? * chance;
                }
                self.harmed.all.push(sum);
            }
            self.harmed.assign(index);
            return Ok(());
        }
        if let Some(kept) = bottom::spare_cards(hands, hand, self.bottomed, rules, |kept| {
            worth.is_as_good(kept, hand)
        }) {
            for aim in 0..aims {
                self.unharmed.all.push(worth.of(aim, hand, hand, budget)?);
            }
            self.put_back = hand - kept;
            self.unharmed.assign(index);
            return Ok(());
        }
        bottom::by_choice(hands, hand, self.bottomed, rules, &mut self.choices, budget)?;
        self.harmed
            .all
            .extend(best(&mut self.choices, aims, |aim, &kept| worth.of(aim, hand, kept, budget))?);
        // The rest of the deck has the highest bits, so the least of the equally good hands keeps
        // the fewest cards that no test names.
        self.put_back = self.choices.iter().min().map_or(0, |kept| hand - kept);
        self.harmed.assign(index);
        Ok(())
    }
}
