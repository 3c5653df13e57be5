//! The shortcuts of the search. None changes an answer, and the tests switch each of them off.

mod alike;
mod asks;
mod bound;
pub(super) mod line;
mod supply;
mod sure;

use super::board::{Board, Drawn};
use super::cards::{CardIx, ManaCards, Piece};
use crate::cards::{Colors, LandTypes};
use asks::Asks;
pub(super) use bound::Bound;
use bound::Outlook;
pub(super) use supply::Amount;

/// Each comment ends with the share of the time that the shortcut saves, on the mana reports of 233
/// real lists. One that saves under a tenth, on the slowest lists too, is not worth its code.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shortcut {
    /// One sensible line of play comes before any search: see [`line`](mod@line). 40%.
    Line,
    /// A search starts from the end of that line, and takes its turns back one by one. 13%.
    Resume,
    /// The mana that paid one cast is tried on the next. 8%, and 15% on the slowest lists.
    PaidCasts,
    /// A cast is not searched if an easier one is not paid, such as its amount of mana alone. 11%.
    FailedCasts,
    /// A board that cannot reach enough mana is not searched: see [`bound`]. 67%.
    Bound,
    /// Cards that nothing tells apart are the same card: see [`alike`]. 12%.
    AlikeCards,
    /// A search finds no land if it could find a better one. 8%, and 22% on the slowest lists.
    BestFinds,
    /// Free mana is made at once: see [`View::make_free_moves`]. 10%.
    FreeMoves,
    /// What lasts is not put off to a later turn: see [`View::is_pure_gain`]. 35%.
    PureGains,
    /// Mana that nothing would spend is not made: see [`View::is_idle`]. 10%.
    IdleMoves,
}

#[cfg(test)]
impl Shortcut {
    pub(super) const ALL: [Self; 10] = [
        Self::Line,
        Self::Resume,
        Self::PaidCasts,
        Self::FailedCasts,
        Self::Bound,
        Self::AlikeCards,
        Self::BestFinds,
        Self::FreeMoves,
        Self::PureGains,
        Self::IdleMoves,
    ];
}

/// A deck's mana cards, with what the shortcuts know of them.
pub(super) struct Deck<'a> {
    pub(super) cards: &'a ManaCards,
    /// A bit for each shortcut that is switched off.
    switched_off: u32,
    notes: Vec<Notes>,
    /// For each search, whether all its lands just enter play and stay.
    finds_plain_drops: Vec<bool>,
}

/// What the shortcuts know of a card.
struct Notes {
    asks: Asks,
    like_in_hand: Option<CardIx>,
    like_in_play: Option<CardIx>,
    is_free_to_play: bool,
    has_free_mana: bool,
    /// Whether the card could turn mana into something that lasts: in hand, and in play.
    buys_in_hand: bool,
    buys_in_play: bool,
}

/// A deck as one search sees it: by what the cards of its game and its cast ask for.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    deck: &'a Deck<'a>,
    asks: Asks,
    /// The kinds of mana that the cast asks for.
    colors: Colors,
}

/// All that the library of a [`View`] depends on: the kinds and the types that are asked for.
pub(super) type LibraryKey = (Colors, LandTypes);

impl<'a> Deck<'a> {
    pub(super) fn new(cards: &'a ManaCards, switched_off: &[Shortcut]) -> Self {
        let notes = cards.faces.iter().map(|card| Notes {
            asks: Asks::of_card(cards, cards.in_hand(card.piece)),
            like_in_hand: alike::first_like_in_hand(cards, card),
            like_in_play: alike::first_like_in_play(cards, card),
            is_free_to_play: sure::is_free_to_play(card),
            has_free_mana: sure::has_free_mana(card),
            buys_in_hand: cards.faces_of(card.piece).any(|face| sure::buys_in_hand(&cards[face])),
            buys_in_play: card.abilities.iter().any(sure::buys),
        });
        let are_plain = |lands: &Vec<Piece>| lands.iter().all(|&land| cards[land].is_plain_drop());
        Self {
            cards,
            switched_off: switched_off.iter().fold(0, |all, &one| all | 1 << one as u32),
            notes: notes.collect(),
            finds_plain_drops: cards.searches.iter().map(are_plain).collect(),
        }
    }

    pub(super) fn uses(&self, shortcut: Shortcut) -> bool {
        self.switched_off & 1 << shortcut as u32 == 0
    }

    /// The view of a game with these cards, for a cast that asks for these kinds of mana.
    pub(super) fn view(&self, drawn: &[Drawn], colors: Colors) -> View<'_> {
        let each = drawn.iter().map(|drawn| self.notes[drawn.piece.card.position()].asks);
        View { deck: self, asks: Asks::all(each), colors }
    }
}

impl<'a> View<'a> {
    fn notes(self, piece: Piece) -> &'a Notes {
        &self.deck.notes[piece.card.position()]
    }

    /// The kinds of mana that the cast or any card asks for.
    fn asked(self) -> Colors {
        self.colors.or(self.asks.colors)
    }

    pub(super) fn library_key(self) -> LibraryKey {
        (self.asked(), self.asks.types)
    }

    /// The most mana that a board could have to spare on the `last` turn, or `None` if it is hopeless.
    pub(super) fn spare_mana(
        self,
        bound: &Bound,
        board: &Board,
        drawn: &[Drawn],
        last: u64,
    ) -> Option<Amount> {
        if !self.deck.uses(Shortcut::Bound) {
            return Some(Amount::MAX);
        }
        bound.spare_mana(&Outlook { board, drawn, last, asks: self.asks })
    }
}
