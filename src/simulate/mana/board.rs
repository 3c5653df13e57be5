//! One moment of a game: the mana cards in hand and in play, and the mana that they can give.

use tinyvec::TinyVec;

use super::cards::{CardIx, Condition, ManaCards};
use super::interest::Types;
use super::price::{Price, Unit, Units};
use super::zone::Zone;
use crate::cards::{Colors, Entry};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub(super) turn: u64,
    /// How many lands have been played this turn.
    pub(super) lands_played: u32,
    pub(super) hand: Zone<CardIx, 24>,
    pub(super) untapped: Zone<CardIx, 24>,
    /// A creature that has just entered counts as tapped.
    pub(super) tapped: Zone<CardIx, 24>,
    /// The mana that has been made this turn and not yet spent, ascending.
    pub(super) pool: Zone<Unit, 13>,
}

/// What the cards in play come to, for the abilities that ask.
#[derive(Clone, Copy, Default)]
pub(super) struct InPlay {
    lands: usize,
    /// The types that any land has, and those that every land has.
    types: Types,
    lands_are: Types,
    lands_make: Colors,
    could_make: Colors,
}

/// Where a mana comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Pool(Unit),
    Untapped(CardIx),
}

/// One mana that could go to a price. Two are alike if their `card` and `seen` are.
#[derive(Clone, Copy, Default)]
pub(super) struct Offer {
    pub(super) source: Source,
    /// The kinds that it can be for this price.
    pub(super) pays: Colors,
    /// Its card, if that has another use while it is untapped.
    pub(super) card: Option<CardIx>,
    /// The mana, as far as anything asks about it.
    pub(super) seen: Unit,
}

type Offers = TinyVec<[Offer; 10]>;

impl Default for Source {
    fn default() -> Self {
        Self::Untapped(CardIx::default())
    }
}

/// Each card of a zone once, however many copies it has.
pub(super) fn different(zone: &[CardIx]) -> impl Iterator<Item = CardIx> {
    let mut last = None;
    zone.iter().copied().filter(move |&card| last.replace(card) != Some(card))
}

impl InPlay {
    pub(super) fn meets(&self, condition: Condition) -> bool {
        (condition.any_of == 0 || self.types & condition.any_of != 0)
            && self.types & condition.each_of == condition.each_of
            && self.lands >= condition.lands.into()
    }

    /// The one mana that a card can be tapped for, which may be of no kind.
    pub(super) fn one_mana(&self, cards: &ManaCards, card: CardIx) -> Unit {
        let (mut colors, card) = (cards.one_mana(card).colors, &cards[card]);
        for &(condition, more) in &card.one_mana_if {
            colors = if self.meets(condition) { colors.or(more) } else { colors };
        }
        if card.is_like_lands {
            colors = colors.or(self.could_make);
        }
        if card.is_land {
            colors = colors.or(self.lands_make);
        }
        Unit { colors, ..card.one_mana }
    }
}

impl Board {
    /// Everything untaps, the pool empties, and the turn's cards are drawn.
    pub(super) fn next_turn(mut self, drawn: impl Iterator<Item = CardIx>) -> Self {
        (self.turn, self.lands_played) = (self.turn + 1, 0);
        std::mem::take(&mut self.tapped).iter().for_each(|&card| self.untapped.insert(card));
        self.pool = Zone::default();
        drawn.for_each(|card| self.hand.insert(card));
        self
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.hand.is_full()
            || self.untapped.is_full()
            || self.tapped.is_full()
            || self.pool.is_full()
    }

    pub(super) fn cards_in_play(&self) -> impl Iterator<Item = CardIx> {
        self.untapped.iter().chain(self.tapped.iter()).copied()
    }

    pub(super) fn in_play(&self, cards: &ManaCards) -> InPlay {
        let mut all = InPlay::default();
        for card in self.cards_in_play().map(|card| &cards[card]) {
            if card.is_land {
                all.lands += 1;
                all.types |= card.types;
                all.could_make = all.could_make.or(card.could_make);
            }
            all.lands_are |= card.lands_are;
            all.lands_make = all.lands_make.or(card.lands_make);
        }
        all.types |= if all.lands > 0 { all.lands_are } else { 0 };
        // Whether mana is snow depends on what makes it, and is not copied.
        all.could_make = Colors(all.could_make.or(all.lands_make).0 & !Colors::SNOW.0);
        all
    }

    pub(super) fn has_land_drop(&self, cards: &ManaCards) -> bool {
        self.lands_played == 0
            || self.lands_played <= self.cards_in_play().map(|card| cards[card].extra_drops).sum()
    }

    /// Whether there might be mana enough for a price. This is far quicker than trying to pay it.
    pub(super) fn may_afford(&self, price: &Price) -> bool {
        self.pool.len() + self.untapped.len() >= price.size
    }

    /// Whether a card that is about to enter does so untapped.
    pub(super) fn enters_untapped(&self, cards: &ManaCards, entry: Entry) -> bool {
        let lands = || self.cards_in_play().filter(|&card| cards[card].is_land);
        match entry {
            Entry::Always => true,
            Entry::Never | Entry::Multiplayer => false,
            Entry::AtMostOthers(most) => lands().count() <= most.into(),
            Entry::AtLeastOthers(fewest) => lands().count() >= fewest.into(),
            Entry::With(count, types) => {
                let lands_are = self.in_play(cards).lands_are;
                let has_type =
                    |land: &CardIx| (cards[*land].types | lands_are) & Types::from(types.0) != 0;
                lands().filter(has_type).count() >= count.into()
            }
            Entry::Revealing(types) => {
                self.hand.iter().any(|&card| cards[card].types & Types::from(types.0) != 0)
            }
            Entry::OnUntappedLand => self.untapped.iter().any(|&card| cards[card].is_land),
        }
    }

    /// Each mana that is in the pool, or that an untapped card can be tapped for.
    pub(super) fn mana(&self, cards: &ManaCards) -> impl Iterator<Item = (Source, Unit)> {
        let in_play = self.in_play(cards);
        let pool = self.pool.iter().map(|&unit| (Source::Pool(unit), unit));
        let untapped = self.untapped.iter();
        let untapped =
            untapped.map(move |&card| (Source::Untapped(card), in_play.one_mana(cards, card)));
        pool.chain(untapped)
    }

    pub(super) fn can_pay(&self, cards: &ManaCards, price: &Price) -> bool {
        self.may_afford(price)
            && price.is_paid_by(&self.mana(cards).map(|(_, unit)| unit).collect::<Units>())
    }

    /// Calls `then` with the board after each different way to pay, until it returns true.
    pub(super) fn try_payments(
        &self,
        offers: impl Iterator<Item = Offer>,
        price: &Price,
        then: &mut dyn FnMut(Self) -> bool,
    ) -> bool {
        let mut offers: Offers = offers.filter(|offer| !offer.pays.is_empty()).collect();
        // The mana with the fewest kinds is spent first, which most often leaves what is needed.
        offers.sort_unstable_by_key(|offer| {
            (
                offer.card,
                offer.seen.all_colors().0.count_ones(),
                offer.seen,
                offer.pays.0.count_ones(),
            )
        });
        price.is_covered_by(offers.iter().map(|offer| offer.pays))
            && self.try_picks(price, &offers, &mut Offers::new(), then)
    }

    /// Goes on from the mana that is `picked`, with each choice among the `rest`.
    fn try_picks(
        &self,
        price: &Price,
        rest: &[Offer],
        picked: &mut Offers,
        then: &mut dyn FnMut(Self) -> bool,
    ) -> bool {
        if picked.len() == price.size {
            return price.is_covered_by(picked.iter().map(|offer| offer.pays))
                && then(self.after_spending(picked));
        }
        let last = (rest.len() + picked.len()).saturating_sub(price.size - 1);
        let look = |at: usize| (rest[at].card, rest[at].seen);
        (0..last).filter(|&at| at == 0 || look(at) != look(at - 1)).any(|at| {
            picked.push(rest[at]);
            let has_ended = self.try_picks(price, &rest[at + 1..], picked, then);
            picked.pop();
            has_ended
        })
    }

    fn after_spending(&self, mana: &[Offer]) -> Self {
        let mut after = *self;
        for offer in mana {
            match offer.source {
                Source::Pool(unit) => after.pool.remove(unit),
                Source::Untapped(card) => after.tap(card),
            }
        }
        after
    }

    pub(super) fn zone(&mut self, is_untapped: bool) -> &mut Zone<CardIx, 24> {
        if is_untapped { &mut self.untapped } else { &mut self.tapped }
    }

    pub(super) fn tap(&mut self, card: CardIx) {
        self.untapped.remove(card);
        self.tapped.insert(card);
    }
}
