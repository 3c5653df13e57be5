//! Fewer different cards, so that there are fewer to play, to tap and to find.
//!
//! To pay {3}{U} with a hand whose other mana cards ask only for green, a Plains and a Swamp are the
//! same land: neither makes blue or green. The search gets one such land in place of both.

use super::{Shortcut, View};
use crate::cards::{Colors, Entry, LandTypes};
use crate::simulate::mana::board::Board;
use crate::simulate::mana::cards::{CardIx, ManaCard, ManaCards, Piece};
use crate::simulate::mana::rules::Library;

/// For a plain land, the first that differs from it only in its kinds of mana and its land types.
pub(super) fn first_like_in_hand(cards: &ManaCards, land: &ManaCard) -> Option<CardIx> {
    first_of_sort(cards, land, |card| {
        card.is_plain_land().then_some((card.entry, card.words, card.restricted_mana))
    })
}

/// The same for a card that only taps once it is in play, however it came there.
pub(super) fn first_like_in_play(cards: &ManaCards, card: &ManaCard) -> Option<CardIx> {
    first_of_sort(cards, card, |card| {
        card.only_taps().then_some((
            card.is_land,
            card.words,
            card.restricted_mana,
            card.could_make,
        ))
    })
}

fn first_of_sort<S: PartialEq>(
    cards: &ManaCards,
    card: &ManaCard,
    sort: impl Fn(&ManaCard) -> Option<S>,
) -> Option<CardIx> {
    let own = Some(sort(card)?);
    cards.faces.iter().find(|other| sort(other) == own).map(|first| first.piece.card)
}

impl View<'_> {
    /// Makes the cards of a board that has just untapped as alike as they can be.
    pub(in crate::simulate::mana) fn forget(self, board: &mut Board) {
        board.hand.map(|piece| self.simplified(piece, self.notes(piece).like_in_hand));
        board.untapped.map(|piece| {
            // How a land enters play matters again if it can be returned to the hand.
            let may_return = self.asks.returns_land && self.deck.cards[piece].is_land;
            let notes = self.notes(piece);
            self.simplified(piece, if may_return { notes.like_in_hand } else { notes.like_in_play })
        });
    }

    /// A piece as the card that it is `like`, without the kinds and types that nothing asks for.
    fn simplified(self, piece: Piece, like: Option<CardIx>) -> Piece {
        let Some(card) = like.filter(|_| self.deck.uses(Shortcut::AlikeCards)) else {
            return piece;
        };
        let asked = Colors(piece.makes.0 & self.asked().0);
        let makes = if piece.makes.is_empty() { asked } else { asked.or(Colors::GENERIC) };
        Piece { card, makes, types: LandTypes(piece.types.0 & self.asks.types.0) }
    }

    /// The lands that are worth trying for each search of the deck.
    pub(in crate::simulate::mana) fn library(self) -> Library {
        self.deck.cards.searches.iter().map(|lands| self.finds(lands)).collect()
    }

    fn finds(self, lands: &[Piece]) -> Vec<Piece> {
        let mut finds: Vec<Piece> = vec![];
        for land in lands.iter().map(|&land| self.simplified(land, self.notes(land).like_in_hand)) {
            finds.extend((!finds.contains(&land)).then_some(land));
        }
        for land in finds.clone().into_iter().filter(|_| self.deck.uses(Shortcut::BestFinds)) {
            if finds.iter().any(|&other| other != land && is_as_good(self.deck.cards, other, land))
            {
                finds.retain(|&other| other != land);
            }
        }
        finds
    }
}

/// Whether one land does all that a plain one does.
fn is_as_good(cards: &ManaCards, one: Piece, other: Piece) -> bool {
    let (own, others) = (&cards[one], &cards[other]);
    others.is_plain_land()
        && own.is_plain_drop()
        && one.makes.covers(other.makes.or(others.could_make))
        && (other.types.0 & !one.types.0 == 0 && others.words & !own.words == 0)
        && (own.entry == Entry::Always || others.entry == Entry::Never || own.entry == others.entry)
}
