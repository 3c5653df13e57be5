//! One moment of a game: the mana cards in hand and in play, and the mana that they can give.

use tinyvec::TinyVec;

use super::cards::{Condition, ManaCard, ManaCards, Piece, Words};
use super::price::Unit;
use crate::cards::{Colors, Entry, LandTypes};

/// Some cards or mana in ascending order, so that the same ones make the same board. It grows as
/// needed, and stays off the heap in a game of usual size.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Zone<T: Default>(TinyVec<[T; 10]>);

pub(super) type Units = TinyVec<[Unit; 14]>;

/// A mana card, and the first turn on which it is in hand.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub(super) piece: Piece,
    pub(super) turn: u64,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub(super) turn: u64,
    /// How many lands have been played this turn.
    pub(super) lands_played: u32,
    pub(super) hand: Zone<Piece>,
    pub(super) untapped: Zone<Piece>,
    /// A creature that has just entered counts as tapped.
    pub(super) tapped: Zone<Piece>,
    /// The mana that has been made this turn and not yet spent.
    pub(super) pool: Zone<Unit>,
}

/// What the cards in play come to, for the abilities that ask.
#[derive(Clone, Copy, Default)]
pub(super) struct InPlay {
    lands: usize,
    /// The types and words that any land has, and the types that every land has.
    types: LandTypes,
    words: Words,
    lands_are: LandTypes,
    lands_make: Colors,
    could_make: Colors,
}

impl<T: Default> std::ops::Deref for Zone<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default + Ord> Zone<T> {
    pub(super) fn insert(&mut self, item: T) {
        self.0.push(item);
        let items = &mut self.0[..];
        let mut at = items.len() - 1;
        while at > 0 && items[at - 1] > item {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }

    /// Takes one copy out, if there is one.
    pub(super) fn remove(&mut self, item: T) {
        if let Some(at) = self.iter().position(|other| *other == item) {
            self.0.remove(at);
        }
    }

    /// Puts what `change` makes of each item in its place.
    pub(super) fn map(&mut self, change: impl Fn(T) -> T) {
        self.0.iter_mut().for_each(|item| *item = change(*item));
        self.0.sort_unstable();
    }

    /// Each item once, however many copies it has.
    pub(super) fn different(&self) -> impl Iterator<Item = T> {
        let mut last = None;
        self.iter().copied().filter(move |&item| last.replace(item) != Some(item))
    }
}

impl InPlay {
    pub(super) fn meets(&self, condition: Condition) -> bool {
        (condition.any_of.is_empty() || self.types.meets(condition.any_of))
            && self.words & condition.each_of == condition.each_of
            && self.lands >= condition.lands.into()
    }

    /// The one mana that a card can be tapped for, which may be of no kind.
    pub(super) fn one_mana(&self, cards: &ManaCards, piece: Piece) -> Unit {
        let (mut colors, card) = (piece.makes, &cards[piece]);
        for &(condition, more) in &card.one_mana_if {
            colors = if self.meets(condition) { colors.or(more) } else { colors };
        }
        if card.is_like_lands {
            colors = colors.or(self.could_make);
        }
        if card.is_land {
            colors = colors.or(self.lands_make);
        }
        Unit { colors, ..card.restricted_mana }
    }
}

impl Board {
    /// Everything untaps, the pool empties, and those of the cards that are new this turn are drawn.
    pub(super) fn start_next_turn(&mut self, drawn: &[Drawn]) {
        (self.turn, self.lands_played) = (self.turn + 1, 0);
        self.tapped.iter().for_each(|&piece| self.untapped.insert(piece));
        self.tapped.0.clear();
        self.pool.0.clear();
        let new = drawn.iter().filter(|drawn| drawn.turn == self.turn);
        new.for_each(|drawn| self.hand.insert(drawn.piece));
    }

    pub(super) fn cards_in_play(&self) -> impl Iterator<Item = Piece> {
        self.untapped.iter().chain(self.tapped.iter()).copied()
    }

    pub(super) fn in_play(&self, cards: &ManaCards) -> InPlay {
        let mut all = InPlay::default();
        for piece in self.cards_in_play() {
            let card = &cards[piece];
            if card.is_land {
                all.lands += 1;
                all.types.0 |= piece.types.0;
                all.words |= card.words;
                all.could_make = all.could_make.or(piece.makes).or(card.could_make);
            }
            all.lands_are.0 |= card.lands_are.0;
            all.lands_make = all.lands_make.or(card.lands_make);
        }
        all.types.0 |= if all.lands > 0 { all.lands_are.0 } else { 0 };
        // Whether mana is snow depends on what makes it, and is not copied.
        all.could_make = Colors(all.could_make.or(all.lands_make).0 & !Colors::SNOW.0);
        all
    }

    pub(super) fn meets(&self, cards: &ManaCards, condition: Condition) -> bool {
        condition == Condition::default() || self.in_play(cards).meets(condition)
    }

    pub(super) fn has_land_drop(&self, cards: &ManaCards) -> bool {
        self.lands_played == 0
            || self.lands_played <= self.cards_in_play().map(|piece| cards[piece].extra_drops).sum()
    }

    /// Whether a card that is about to enter does so untapped.
    pub(super) fn enters_untapped(&self, cards: &ManaCards, entry: Entry) -> bool {
        let lands = || self.cards_in_play().filter(|&piece| cards[piece].is_land);
        match entry {
            Entry::Always => true,
            Entry::Never | Entry::Multiplayer => false,
            Entry::AtMostOthers(most) => lands().count() <= most.into(),
            Entry::AtLeastOthers(fewest) => lands().count() >= fewest.into(),
            Entry::With(count, types) => {
                let all_have_it = self.in_play(cards).lands_are.meets(types);
                lands().filter(|land| all_have_it || land.types.meets(types)).count()
                    >= count.into()
            }
            Entry::Revealing(types) => {
                self.hand.iter().any(|&held| cards[held].is_land_in_hand && held.types.meets(types))
            }
            Entry::OnUntappedLand => self.untapped.iter().any(|&piece| cards[piece].is_land),
        }
    }

    /// No more mana than this can be spent without a further move.
    pub(super) fn most_mana(&self) -> usize {
        self.pool.len() + self.untapped.len()
    }

    /// Whether the one mana of any card in play may depend on the others.
    pub(super) fn has_dependent_mana(&self, cards: &ManaCards) -> bool {
        let ties = |card: &ManaCard| card.has_dependent_mana() || !card.lands_make.is_empty();
        self.cards_in_play().any(|piece| ties(&cards[piece]))
    }

    /// The mana in the pool, and then the one mana of each untapped card.
    pub(super) fn mana(&self, cards: &ManaCards) -> Units {
        let in_play =
            if self.has_dependent_mana(cards) { self.in_play(cards) } else { InPlay::default() };
        let mut mana = Units::new();
        mana.extend_from_slice(&self.pool);
        self.untapped.iter().for_each(|&piece| mana.push(in_play.one_mana(cards, piece)));
        mana
    }

    pub(super) fn zone(&mut self, is_untapped: bool) -> &mut Zone<Piece> {
        if is_untapped { &mut self.untapped } else { &mut self.tapped }
    }

    pub(super) fn tap(&mut self, piece: Piece) {
        self.untapped.remove(piece);
        self.tapped.insert(piece);
    }
}
