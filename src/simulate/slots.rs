//! A deck as numbered slots, and a seeded shuffle of them.
//!
//! Decks that are compared keep their common cards in the same slots, and a card that comes in takes
//! the slot of one that went out. A shuffle picks slots, so two such decks deal the same games but
//! for those cards. That makes their difference far steadier than either figure.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use rustc_hash::FxHashSet;

/// Every deck of up to this many cards has this many slots, so all such decks shuffle alike.
const FEWEST_SLOTS: u64 = 128;

pub(crate) struct Slots {
    /// Each run of slots: where it ends, and the pile of its cards, or `None` if it is empty.
    runs: Vec<(u64, Option<usize>)>,
    /// How many slots there are. It is a power of two, and those past the runs are empty.
    count: u64,
}

/// A card of the deck that others are compared with.
pub(crate) struct UsualCard<'a> {
    /// Cards come in by the order of their names, so that a deck deals the same games however its
    /// changes were asked for.
    pub(crate) name: &'a str,
    pub(crate) pile: usize,
    /// Its copies in that deck, and in the one that is to be dealt.
    pub(crate) usual_copies: u64,
    pub(crate) copies: u64,
}

impl Slots {
    /// `cards` has the size of each pile, and then of the rest of the deck.
    pub(crate) fn new(mut cards: Vec<u64>, usual: &[UsualCard<'_>]) -> Self {
        // A shuffle would mostly pick empty slots where the usual deck is far larger.
        let usual_size: u64 = usual.iter().map(|card| card.usual_copies).sum();
        let usual =
            if usual_size > FEWEST_SLOTS + 2 * cards.iter().sum::<u64>() { &[] } else { usual };
        let stay = usual.iter().map(|card| {
            let stay = card.copies.min(card.usual_copies).min(cards[card.pile]);
            cards[card.pile] -= stay;
            stay
        });
        let stay: Vec<u64> = stay.collect();

        let mut slots = Self { runs: vec![], count: 0 };
        let mut added: Vec<_> =
            usual.iter().filter(|card| card.copies > card.usual_copies).collect();
        added.sort_by_key(|card| card.name);
        let added = added.iter().map(|card| {
            let new = (card.copies - card.usual_copies).min(cards[card.pile]);
            cards[card.pile] -= new;
            (card.pile, new)
        });
        let new_cards = added.collect::<Vec<_>>().into_iter().chain(cards.into_iter().enumerate());
        let mut new_cards = new_cards.filter(|&(_, cards)| cards > 0).peekable();
        for (card, stay) in usual.iter().zip(stay) {
            slots.add(stay, Some(card.pile));
            let mut free = card.usual_copies - stay;
            while let Some((pile, cards)) = new_cards.peek_mut().filter(|_| free > 0) {
                let moved = free.min(*cards);
                slots.add(moved, Some(*pile));
                (free, *cards) = (free - moved, *cards - moved);
                new_cards.next_if(|&(_, cards)| cards == 0);
            }
            slots.add(free, None);
        }
        new_cards.for_each(|(pile, cards)| slots.add(cards, Some(pile)));
        Self { count: slots.count.max(FEWEST_SLOTS).next_power_of_two(), ..slots }
    }

    fn add(&mut self, slots: u64, pile: Option<usize>) {
        self.count += slots;
        self.runs.extend((slots > 0).then_some((self.count, pile)));
    }
}

/// A source of random numbers that depends on nothing but the seed, the game and the stream.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(seed: u64, game: u64, stream: u8) -> Self {
        let mixed_seed = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(mixed_seed ^ (game << u8::BITS | u64::from(stream))))
    }

    /// A number from 0 up to, but not including, `count`.
    pub(super) fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> u64::BITS) as u64
    }
}

/// One shuffle of a deck, made only as far as it is drawn.
pub(super) struct Shuffled<'a> {
    slots: &'a Slots,
    dice: Dice,
    drawn: FxHashSet<u64>,
}

impl<'a> Shuffled<'a> {
    pub(super) fn new(slots: &'a Slots) -> Self {
        Self { slots, dice: Dice::new(0, 0, 0), drawn: FxHashSet::default() }
    }

    /// Puts all cards back, and shuffles them by these dice.
    pub(super) fn shuffle(&mut self, dice: Dice) {
        self.dice = dice;
        self.drawn.clear();
    }

    /// The pile of the next card, of which there must be one. Slots are picked until one has a card.
    pub(super) fn draw(&mut self) -> usize {
        loop {
            let (runs, slot) = (&self.slots.runs, self.dice.below(self.slots.count));
            if let Some(&(_, Some(pile))) = runs.get(runs.partition_point(|&(end, _)| end <= slot))
                && self.drawn.insert(slot)
            {
                return pile;
            }
        }
    }
}
