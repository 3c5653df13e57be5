//! Sets and stacks of cards, each in one machine word, so that positions are quick to hash.

use tinyvec::{TinyVec, tiny_vec};

use crate::exact::binomial::choose;
use crate::exact::engine::Shuffle;
use crate::exact::limits::TooBig;
use crate::exact::natural::Natural;

/// The most ways in which one step may reveal cards, or let the player choose.
pub(super) const MAX_PARTS: usize = 500_000;

/// A count for each kind, in bit fields, so that sets add and subtract as numbers.
pub(crate) type Cards = u64;
/// Some kinds, as all the bits of their fields. So `cards & set` is the cards of those kinds.
pub(crate) type KindSet = u64;
/// Cards in order, the top one in the lowest bits. Each is its kind's number plus 1.
pub(crate) type Stack = u64;

/// Ways to pick from some cards. There are mostly few, which then need no allocation.
pub(crate) type Parts = TinyVec<[Cards; 8]>;

/// The field of one pile in a set of [`Cards`].
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) field: KindSet,
    shift: u32,
}

impl Kind {
    pub(crate) fn count(self, cards: Cards) -> u64 {
        (cards & self.field) >> self.shift
    }

    /// So many cards of this kind.
    pub(crate) fn of(self, count: u64) -> Cards {
        count << self.shift
    }
}

/// How the cards of one deck are packed.
#[derive(Clone)]
pub(crate) struct Kinds {
    /// The piles, then the blanks: the rest of the deck, and any card that no longer matters.
    pub(super) all: Vec<Kind>,
    /// The bits that one card takes in a stack.
    stack_bits: u32,
    /// For each bit of a set, the number of the kind whose field it is in.
    kind_of_bit: [u8; 64],
}

impl Kinds {
    pub(super) fn new(shuffle: &Shuffle) -> Result<Self, TooBig> {
        Self::of_sizes(shuffle.piles.iter().map(|pile| pile.cards), shuffle.deck)
    }

    /// Kinds with room for so many cards each, and then for so many blanks.
    pub(super) fn of_sizes(sizes: impl Iterator<Item = u64>, blanks: u64) -> Result<Self, TooBig> {
        let (mut all, mut shift) = (vec![], 0);
        for cards in sizes.chain([blanks]) {
            let width = u64::BITS - cards.leading_zeros();
            if shift + width >= u64::BITS || all.len() > u8::MAX.into() {
                return Err(TooBig::Kinds);
            }
            all.push(Kind { field: ((1 << width) - 1) << shift, shift });
            shift += width;
        }
        // The blanks also get the spare bits, as the pruning may lend a hand some.
        all.last_mut().into_iter().for_each(|blank| blank.field = KindSet::MAX << blank.shift);
        let number_at = |bit| all.iter().position(|kind: &Kind| kind.field >> bit & 1 == 1);
        let kind_of_bit = std::array::from_fn(|bit| number_at(bit).unwrap_or(0) as u8);
        Ok(Self { stack_bits: all.len().ilog2() + 1, kind_of_bit, all })
    }

    pub(crate) fn blank(&self) -> Kind {
        self.all[self.all.len() - 1]
    }

    pub(super) fn set_of(&self, piles: &[usize]) -> KindSet {
        piles.iter().fold(0, |set, &pile| set | self.all[pile].field)
    }

    /// The kinds that there are any of.
    pub(crate) fn set_in(&self, cards: Cards) -> KindSet {
        self.present(cards).fold(0, |set, (_, kind)| set | kind.field)
    }

    pub(super) fn pack(&self, count: impl Fn(usize) -> u64) -> Cards {
        self.all.iter().enumerate().map(|(at, kind)| kind.of(count(at))).sum()
    }

    pub(crate) fn size(&self, cards: Cards) -> u64 {
        self.present(cards).map(|(_, kind)| kind.count(cards)).sum()
    }

    /// The first kind that there are any of, with its number.
    pub(super) fn first(&self, cards: Cards) -> Option<(usize, Kind)> {
        let number = usize::from(*self.kind_of_bit.get(cards.trailing_zeros() as usize)?);
        Some((number, self.all[number]))
    }

    /// The kinds that there are any of, each with its number.
    pub(crate) fn present(&self, mut cards: Cards) -> impl Iterator<Item = (usize, Kind)> + '_ {
        std::iter::from_fn(move || self.first(cards).inspect(|(_, kind)| cards &= !kind.field))
    }

    /// The same cards, with a blank in place of each that is not of the `kept` kinds.
    pub(crate) fn blanked(&self, cards: Cards, kept: KindSet) -> Cards {
        let others = cards & !(kept | self.blank().field);
        cards - others + self.blank().of(self.size(others))
    }

    /// Every different way to pick exactly so many of some cards.
    pub(crate) fn parts(&self, cards: Cards, size: u64) -> Result<Parts, TooBig> {
        self.pick(cards, size, false)
    }

    /// Every different way to pick at most so many of some cards, with none first.
    pub(super) fn parts_up_to(&self, cards: Cards, size: u64) -> Result<Parts, TooBig> {
        self.pick(cards, size, true)
    }

    fn pick(&self, cards: Cards, size: u64, or_fewer: bool) -> Result<Parts, TooBig> {
        // Each entry is a pick from the kinds so far, and how many cards it still has room for.
        let (mut partial, mut later) = (tiny_vec!([_; 8] => (0, size)), self.size(cards));
        for (_, kind) in self.present(cards) {
            later -= kind.count(cards);
            for at in 0..partial.len() {
                let (part, free) = partial[at];
                let fewest = if or_fewer { 0 } else { free.saturating_sub(later) };
                partial[at] = (part + kind.of(fewest), free - fewest);
                for count in fewest + 1..=free.min(kind.count(cards)) {
                    partial.push((part + kind.of(count), free - count));
                    if partial.len() > MAX_PARTS {
                        return Err(TooBig::Plays);
                    }
                }
            }
        }
        Ok(partial.into_iter().map(|(part, _)| part).collect())
    }

    pub(super) fn ways_to_draw(&self, part: Cards, from: Cards) -> Natural {
        let each = self.present(part).map(|(_, kind)| choose(kind.count(from), kind.count(part)));
        each.fold(Natural::ONE, |all, ways| &all * &ways)
    }

    fn push(&self, kind: usize, under: Stack) -> Stack {
        under << self.stack_bits | (kind as u64 + 1)
    }

    /// The top card's kind, and the stack under it.
    fn pop(&self, stack: Stack) -> Option<(usize, Stack)> {
        let top = stack & ((1 << self.stack_bits) - 1);
        (stack != 0).then(|| (top as usize - 1, stack >> self.stack_bits))
    }

    /// Whether the top card of a stack is of these kinds.
    pub(super) fn is_on_top(&self, kinds: KindSet, stack: Stack) -> bool {
        self.pop(stack).is_some_and(|(kind, _)| self.all[kind].field & kinds != 0)
    }

    /// Up to `most` cards off the top of a stack, and the stack that is left.
    pub(super) fn take(&self, mut stack: Stack, mut most: u64) -> (Cards, Stack) {
        let mut cards = 0;
        while let Some((kind, under)) = self.pop(stack).filter(|_| most > 0) {
            (cards, most, stack) = (cards + self.all[kind].of(1), most - 1, under);
        }
        (cards, stack)
    }

    pub(crate) fn cards_in(&self, stack: Stack) -> Cards {
        self.take(stack, u64::MAX).0
    }

    /// How many cards a stack has.
    pub(super) fn height(&self, stack: Stack) -> u64 {
        (Stack::BITS - stack.leading_zeros()).div_ceil(self.stack_bits).into()
    }

    pub(super) fn blanked_stack(&self, stack: Stack, kept: KindSet) -> Stack {
        let Some((kind, under)) = self.pop(stack) else { return 0 };
        let kind = if self.all[kind].field & kept == 0 { self.all.len() - 1 } else { kind };
        self.push(kind, self.blanked_stack(under, kept))
    }

    /// Calls `each` for every order in which some cards can go on top of a stack.
    pub(super) fn orders(
        &self,
        cards: Cards,
        under: Stack,
        each: &mut impl FnMut(Stack) -> Result<(), TooBig>,
    ) -> Result<(), TooBig> {
        if self.height(under) + self.size(cards) > (Stack::BITS / self.stack_bits).into() {
            return Err(TooBig::KnownOnTop { most: Stack::BITS / self.stack_bits });
        }
        if cards == 0 { each(under) } else { self.stack_up(cards, under, each) }
    }

    /// The orders of one card or more, for which the stack has room.
    fn stack_up(
        &self,
        cards: Cards,
        under: Stack,
        each: &mut impl FnMut(Stack) -> Result<(), TooBig>,
    ) -> Result<(), TooBig> {
        for (number, kind) in self.present(cards) {
            match (cards - kind.of(1), self.push(number, under)) {
                (0, stack) => each(stack)?,
                (rest, stack) => self.stack_up(rest, stack, each)?,
            }
        }
        Ok(())
    }
}
