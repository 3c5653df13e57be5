//! The cards of one game: hands are dealt until one is kept, and then the draws follow.

use super::slots::{Dice, Shuffled, Slots};
use crate::exact::{London, Mulligans, Redraw, Start, Test};

/// The streams of chance from here up pick the cards that go to the bottom. Those below it shuffle,
/// one for each attempt.
const BOTTOMING: u8 = 128;

/// Deals one game after another, with the same memory.
pub(super) struct Dealer<'a> {
    deck: Shuffled<'a>,
    policy: &'a Mulligans,
    /// A hand that is known and kept, as its cards of each pile when dealt. The slots then lack it.
    known_hand: Option<&'a [u64]>,
    /// The pile of each card that was dealt, by its place. A card that went to the bottom has the
    /// number after the last pile's, which stands for the rest of the deck, and which no test counts.
    pub(super) cards: Vec<usize>,
    /// The piles of the cards that went to the bottom.
    bottomed: Vec<usize>,
    /// For each pile, room to count its cards in a window. It is all 0 between tests.
    counts: Vec<u64>,
}

impl<'a> Dealer<'a> {
    pub(super) fn new(
        slots: &'a Slots,
        piles: usize,
        policy: &'a Mulligans,
        known_hand: Option<&'a [u64]>,
    ) -> Self {
        Self {
            deck: Shuffled::new(slots),
            policy,
            known_hand,
            cards: vec![],
            bottomed: vec![],
            counts: vec![0; piles + 1],
        }
    }

    fn rest(&self) -> usize {
        self.counts.len() - 1
    }

    /// Deals the first `places` of a game, which include the hand.
    pub(super) fn deal(&mut self, seed: u64, game: u64, places: usize) {
        self.take_hand(seed, game);
        while self.cards.len() < places {
            self.cards.push(self.deck.draw());
        }
    }

    /// Deals only a game's hand. Returns the cards of each pile that were dealt, and those kept.
    pub(super) fn deal_hand(&mut self, seed: u64, game: u64) -> (Vec<u64>, Vec<u64>) {
        self.take_hand(seed, game);
        let mut kept = self.with_counts(0..self.cards.len(), <[u64]>::to_vec);
        kept[self.rest()] -= self.bottomed.len() as u64;
        let mut dealt = kept.clone();
        self.bottomed.iter().for_each(|&pile| dealt[pile] += 1);
        (dealt, kept)
    }

    /// Comes to the hand that is played, and puts on the bottom what its mulligans cost.
    fn take_hand(&mut self, seed: u64, game: u64) {
        let policy = self.policy;
        let taken = match (self.known_hand, policy.start) {
            (Some(hand), Start::Keep { taken }) => {
                self.deck.shuffle(Dice::new(seed, game, 0));
                self.cards.clear();
                for (pile, &cards) in hand.iter().enumerate() {
                    self.cards.extend(std::iter::repeat_n(pile, cards as usize));
                }
                taken
            }
            _ => self.take_mulligans(seed, game),
        };
        self.bottomed.clear();
        if let Redraw::London(rule) = &policy.redraw
            && taken > rule.free
        {
            let mut dice = Dice::new(seed, game, BOTTOMING + taken as u8);
            self.bottom(rule, taken - rule.free, &mut dice);
        }
    }

    /// Deals hands until one is kept, and returns how many mulligans that took.
    fn take_mulligans(&mut self, seed: u64, game: u64) -> u64 {
        let policy = self.policy;
        let mut taken = if let Start::GiveBack { taken } = policy.start { taken + 1 } else { 0 };
        loop {
            self.deck.shuffle(Dice::new(seed, game, taken as u8));
            self.cards.clear();
            self.cards.extend((0..policy.hand).map(|_| self.deck.draw()));
            if taken >= policy.most || self.is_kept(taken) {
                return taken;
            }
            taken += 1;
        }
    }

    /// The last keep rule serves for all later attempts.
    fn is_kept(&mut self, taken: u64) -> bool {
        let keeps = &self.policy.keeps;
        let Some(keep) = keeps.get(taken as usize).or(keeps.last()) else { return true };
        let hand = 0..self.cards.len();
        self.with_counts(hand, |counts| {
            keep.value(&|leaf| leaf.test.surplus(&|pile| counts[pile])) == 1
        })
    }

    /// Each card is picked at random, from those that the first unmet rule names or else from all.
    fn bottom(&mut self, rule: &London, cards: u64, dice: &mut Dice) {
        let mut held: Vec<usize> = (0..self.cards.len()).collect();
        for _ in 0..cards {
            let named = rule.bottom_over.iter().map(|over| {
                let is_named = |place: &&usize| over.piles.contains(&self.cards[**place]);
                (held.iter().filter(is_named).copied().collect::<Vec<_>>(), over.held)
            });
            let mut unmet = named.filter(|(places, most)| places.len() as u64 > *most);
            let candidates = unmet.next().map_or_else(|| held.clone(), |(places, _)| places);
            let place = candidates[dice.below(candidates.len() as u64) as usize];
            held.retain(|&other| other != place);
            self.bottomed.push(self.cards[place]);
            self.cards[place] = self.rest();
        }
    }

    /// By how much the cards in some places pass a test. See [`Test::surplus`].
    pub(super) fn surplus(&mut self, places: std::ops::Range<usize>, test: &Test) -> i128 {
        self.with_counts(places, |counts| test.surplus(&|pile| counts[pile]))
    }

    fn with_counts<T>(
        &mut self,
        places: std::ops::Range<usize>,
        test: impl FnOnce(&[u64]) -> T,
    ) -> T {
        let window = &self.cards[places];
        window.iter().for_each(|&pile| self.counts[pile] += 1);
        let result = test(&self.counts);
        window.iter().for_each(|&pile| self.counts[pile] = 0);
        result
    }
}
