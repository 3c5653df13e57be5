//! The distinct opening hands: how many cards of each pile, and in how many ways.

use crate::exact::binomial::{binomial_bits, choose};
use crate::exact::engine::{Pile, Shuffle};
use crate::exact::limits::TooBig;
use crate::exact::natural::Natural;

const MAX_HANDS: usize = 1_000_000;
const MAX_HAND_BITS: u64 = 1024;

/// A count for each pile, in bit fields, so that hands add, subtract and hash as numbers.
pub(super) type Hand = u128;

/// A pile, and where its count lies in a [`Hand`].
pub(super) struct PackedPile {
    /// How many cards of the pile the deck has.
    pub(super) cards: u64,
    shift: u32,
    mask: u64,
    one: Hand,
    field: Hand,
}

impl PackedPile {
    /// How many cards of this pile a hand has.
    pub(super) fn count(&self, hand: Hand) -> u64 {
        (hand >> self.shift) as u64 & self.mask
    }

    /// The hand that is one card of this pile.
    pub(super) fn one(&self) -> Hand {
        self.one
    }

    /// All the bits of this pile's count.
    pub(super) fn field(&self) -> Hand {
        self.field
    }
}

/// Every distinct hand of one size.
pub(super) struct Hands {
    /// The piles, then the rest of the deck.
    pub(super) piles: Vec<PackedPile>,
    pile_of_bit: Vec<usize>,
    pub(super) size: u64,
    /// How many cards are left in the deck after a deal.
    pub(super) library: u64,
    /// Each hand, with the ways to be dealt it.
    pub(super) all: Vec<(Hand, Natural)>,
    /// The sum of the ways in `all`.
    pub(super) total: Natural,
}

impl Hands {
    pub(super) fn deal(shuffle: &Shuffle, size: u64) -> Result<Self, TooBig> {
        if binomial_bits(shuffle.deck, size) > MAX_HAND_BITS {
            return Err(TooBig::Hands);
        }
        let total = choose(shuffle.deck, size);
        let mut hands = Self::new(shuffle, size, total)?;
        hands.list(0, 0, size, Natural::ONE, shuffle.deck)?;
        Ok(hands)
    }

    /// Sets up the packing, with no hand listed yet.
    fn new(shuffle: &Shuffle, size: u64, total: Natural) -> Result<Self, TooBig> {
        let piles = packed_piles(shuffle, size)?;
        let widths =
            piles.iter().enumerate().map(|(at, pile)| (at, pile.mask.count_ones() as usize));
        let pile_of_bit = widths.flat_map(|(at, width)| std::iter::repeat_n(at, width)).collect();
        Ok(Self { piles, pile_of_bit, size, library: shuffle.deck - size, all: vec![], total })
    }

    /// Lists every way to complete `hand`, which can be dealt in `ways` ways. Its `free` places are
    /// filled from the piles from index `at` on, which have `left` cards in all.
    fn list(
        &mut self,
        at: usize,
        hand: Hand,
        free: u64,
        ways: Natural,
        left: u64,
    ) -> Result<(), TooBig> {
        if free == 0 {
            self.all.push((hand, ways));
            return if self.all.len() > MAX_HANDS { Err(TooBig::Hands) } else { Ok(()) };
        }
        let (cards, one) = (self.piles[at].cards, self.piles[at].one());
        for count in free.saturating_sub(left - cards)..=free.min(cards) {
            let ways = if count == 0 { ways.clone() } else { &ways * &choose(cards, count) };
            self.list(at + 1, hand + Hand::from(count) * one, free - count, ways, left - cards)?;
        }
        Ok(())
    }

    /// Just the hand that the shuffle is known to have.
    pub(super) fn known(shuffle: &Shuffle) -> Result<Self, TooBig> {
        let mut hands = Self::new(shuffle, shuffle.cards_held(), Natural::ONE)?;
        hands.all.push((hands.of(&shuffle.held), Natural::ONE));
        Ok(hands)
    }

    /// The index and the count of each pile that a hand has cards of, from the last pile.
    pub(super) fn last_to_first(&self, mut hand: Hand) -> impl Iterator<Item = (usize, u64)> {
        std::iter::from_fn(move || {
            let at = self.pile_of_bit[hand.checked_ilog2()? as usize];
            let count = (hand >> self.piles[at].shift) as u64;
            hand &= self.piles[at].one() - 1;
            Some((at, count))
        })
    }

    /// Like [`Self::last_to_first`], but from the first pile.
    pub(super) fn first_to_last(&self, mut hand: Hand) -> impl Iterator<Item = (usize, u64)> {
        std::iter::from_fn(move || {
            let at = *self.pile_of_bit.get(hand.trailing_zeros() as usize)?;
            let count = self.piles[at].count(hand);
            hand &= !self.piles[at].field();
            Some((at, count))
        })
    }

    /// A hand without its cards from the rest of the deck.
    pub(super) fn in_piles(&self, hand: Hand) -> Hand {
        hand & (self.piles[self.piles.len() - 1].one() - 1)
    }

    /// Packs a count for each pile, then for the rest, into a hand.
    pub(super) fn of(&self, counts: &[u64]) -> Hand {
        self.piles.iter().zip(counts).map(|(pile, &count)| Hand::from(count) * pile.one()).sum()
    }

    pub(super) fn counts(&self, hand: Hand) -> Vec<u64> {
        self.piles.iter().map(|pile| pile.count(hand)).collect()
    }
}

fn packed_piles(shuffle: &Shuffle, size: u64) -> Result<Vec<PackedPile>, TooBig> {
    let mut piles = vec![];
    let mut shift = 0;
    // The fields are the same in every row of a sweep, which then shares what it knows of a hand.
    for &Pile { cards, most } in
        shuffle.piles.iter().chain([&Pile { cards: shuffle.rest(), most: size }])
    {
        let width = u64::BITS - most.min(size).leading_zeros();
        let mask: u64 = (1 << width) - 1;
        piles.push(PackedPile {
            cards,
            shift,
            mask,
            one: 1 << shift,
            field: Hand::from(mask) << shift,
        });
        shift += width;
        if shift >= Hand::BITS {
            return Err(TooBig::Hands);
        }
    }
    Ok(piles)
}
