//! Whether one dealt game can pay a cost on a turn, with its lands and its other mana cards.
//!
//! The search has hindsight, as the count has: it tries every order of land drops and of mana
//! cards, each paid for and none used before it is drawn. So it assumes no way of playing.
//!
//! # A worked example
//!
//! The cost is {1}{U}{U} on turn 2. The hand has a Forest, an Island, Sol Ring and a Signet that
//! turns one mana into {U}{B}.
//!
//! 1. Turn 1: play the Forest and tap it for Sol Ring. Its two mana pay for the Signet.
//! 2. Turn 2: play the Island. The mana is now G, U and CC, which has only one blue.
//! 3. Pay one C into the Signet. Now G, U, C, U and B cover the cost, and the search ends.
//!
//! Without the Island, [`bounds`] would have ended it at the start, as all the cards together make
//! only one blue mana.
//!
//! | Part | Job |
//! |---|---|
//! | [`cards`] | A deck's mana cards, with what depends on the deck filled in |
//! | [`make`] | Makes those from the facts |
//! | [`board`] | One moment of a game, and the mana that it has |
//! | [`price`], [`zone`] | A cost as sets of kinds, and the small sorted lists that a board is made of |
//! | [`moves`] | The rules: every board that one move can lead to |
//! | [`nature`], [`sure`] | What is sure of each card, and the choices that therefore need no search |
//! | [`blur`] | A kinder game, which shows sooner that there is too little mana |
//! | [`interest`], [`alike`] | What a search asks of the lands, and which lands are therefore alike to it |
//! | [`supply`], [`amounts`] | The most mana that one card can add, for each set of kinds |
//! | [`bounds`] | The most mana that a board could still reach, to give up early |

mod alike;
mod amounts;
mod blur;
mod board;
mod bounds;
mod cards;
mod interest;
mod make;
mod moves;
mod nature;
mod price;
#[cfg(test)]
mod reference;
mod supply;
mod sure;
#[cfg(test)]
mod tests;
mod zone;

use rustc_hash::FxHashSet;

use crate::cards::Cost;
use board::Board;
use bounds::Bounds;
pub(crate) use cards::{CardIx, ManaCards};
use interest::Asks;
use moves::Purpose;
use price::{Price, Units};
use sure::Sure;

/// A search that is not over after this many boards asks the blurred game whether to go on.
const QUICK_BOARDS: u64 = 60;
/// The most moves in a row. Each takes some of the stack.
const MAX_DEPTH: u32 = 300;

/// A cost to be paid on a turn.
pub(super) struct Cast {
    pub(super) turn: u64,
    price: Price,
    bounds: Bounds,
    /// As much mana on the same turn, from the blurred cards.
    blurred: Option<Box<Self>>,
}

impl Cast {
    pub(super) fn new(cards: &ManaCards, cost: &Cost, turn: u64) -> Self {
        let price = Price::new(&[cost]);
        let blurred = cards
            .blurred
            .as_ref()
            .map(|cards| Self::new(cards, &Cost::generic(cost.size()), turn).into());
        Self { turn, bounds: Bounds::new(cards, &price), price, blurred }
    }

    /// Casts are best asked in this order: the cheap ones first, each on time, then later, then early.
    pub(super) fn order(&self) -> impl Ord + use<> {
        let size = self.price.size as u64;
        (
            size,
            self.turn < size,
            self.turn.abs_diff(size),
            self.price.needs.iter().map(|need| need.1).sum::<usize>(),
        )
    }
}

/// A mana card, and the first turn on which it is in hand.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub(super) card: CardIx,
    pub(super) turn: u64,
}

impl Drawn {
    /// Parts cards, in the order of their turns, into those seen by a turn and those still to come.
    fn split(drawn: &[Self], turn: u64) -> (&[Self], &[Self]) {
        drawn.split_at(drawn.iter().take_while(|drawn| drawn.turn <= turn).count())
    }
}

/// The search of a game was given up, so it is not known whether the cost can be paid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TooLong;

/// Searches one game after another, with the same memory.
pub(super) struct Searcher<'a> {
    cards: &'a ManaCards,
    blurred: Option<Box<Self>>,
    /// The game's mana cards, in the order in which they are drawn.
    drawn: Vec<Drawn>,
    /// The boards that have paid for earlier casts of this game, with their mana and what the cards
    /// then asked of the lands. They often pay for the next.
    paid: Vec<(Board, Units, Asks)>,
    /// The casts of this game that could not be paid, or were given up. One that asks for more fares
    /// no better.
    failed: Vec<(&'a Cast, Result<bool, TooLong>)>,
    /// The most boards that are searched for one cast.
    most_boards: u64,
    /// The count of `boards` at which the current cast is given up.
    deadline: u64,
    /// The boards from which the current cast has been found not to be paid.
    tried: FxHashSet<Board>,
    depth: u32,
    is_too_long: bool,
    /// How many boards have been looked at, in all games.
    pub(super) boards: u64,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(cards: &'a ManaCards, most_boards: u64) -> Self {
        let (drawn, paid, failed, tried) = Default::default();
        Self {
            cards,
            blurred: cards.blurred.as_deref().map(|cards| Self::new(cards, most_boards).into()),
            drawn,
            paid,
            failed,
            most_boards,
            deadline: 0,
            tried,
            depth: 0,
            is_too_long: false,
            boards: 0,
        }
    }

    pub(super) fn start_game(&mut self, drawn: impl Iterator<Item = Drawn>) {
        self.paid.clear();
        self.failed.clear();
        self.drawn.clear();
        self.drawn.extend(self.cards.commanders.iter().map(|&card| Drawn { card, turn: 1 }));
        self.drawn.extend(drawn);
        if let Some(blurred) = &mut self.blurred {
            blurred.paid.clear();
            blurred.failed.clear();
            blurred.drawn.clone_from(&self.drawn);
        }
    }

    pub(super) fn can_pay(&mut self, cast: &'a Cast) -> Result<bool, TooLong> {
        // What can be paid on one turn can be paid on any later one, by starting that much later.
        let pays = |(board, mana, _): &(Board, Units, _)| {
            board.turn <= cast.turn && cast.price.is_paid_by(mana)
        };
        if cast.price.size == 0 || self.paid.iter().rev().any(pays) {
            return Ok(true);
        }
        if cast.turn == 0 {
            return Ok(false);
        }
        let is_easier = |other: &Cast| other.turn >= cast.turn && cast.price.includes(&other.price);
        let easier = self.failed.iter().filter(|(other, _)| is_easier(other));
        if let Some(&(_, outcome)) = easier.min_by_key(|(_, outcome)| outcome.is_err()) {
            return outcome;
        }
        let outcome = self.find_out(cast);
        self.failed.extend((outcome != Ok(true)).then_some((cast, outcome)));
        outcome
    }

    /// Tries the quick ways to settle a cast, and then the long one.
    fn find_out(&mut self, cast: &'a Cast) -> Result<bool, TooLong> {
        let seen = self.seen_by(cast.turn);
        if !cast.bounds.allow(self.cards, &Board::default(), seen, cast.turn) {
            return Ok(false);
        }
        let sure = Sure::new(self.cards, seen, &cast.price, cast.turn);
        // Clearing a table takes as long as the table is large, so a large one is not kept.
        if !self.tried.is_empty() {
            self.tried.clear();
            self.tried.shrink_to(800);
        }
        if let Some(blurred_cast) = &cast.blurred {
            let outcome = self.search_within(&sure, cast, QUICK_BOARDS);
            let (Err(TooLong), Some(blurred)) = (outcome, &mut self.blurred) else {
                return outcome;
            };
            let is_hopeless = blurred.can_pay(blurred_cast) == Ok(false);
            self.boards += std::mem::take(&mut blurred.boards);
            if is_hopeless {
                return Ok(false);
            }
        }
        self.search_within(&sure, cast, self.most_boards)
    }

    fn search_within(
        &mut self,
        sure: &Sure<'_>,
        cast: &Cast,
        boards: u64,
    ) -> Result<bool, TooLong> {
        self.deadline = self.boards + boards;
        // Going on from the latest board that paid is mostly enough, and far shorter than starting anew.
        // Its stand-ins are of no use if a card has since been drawn that tells their lands apart.
        let is_usable = |(board, _, asks): &&(Board, Units, Asks)| {
            let mut cards = board.cards_in_play().chain(board.hand.iter().copied());
            board.turn <= cast.turn
                && (*asks == sure.rules.asks || cards.all(|card| card.borrowed().is_empty()))
        };
        let latest = self.paid.iter().rfind(is_usable).map(|(board, ..)| *board);
        let is_paid = latest.is_some_and(|board| self.search(sure, cast, board))
            || self.search_next_turn(sure, cast, Board::default());
        if std::mem::take(&mut self.is_too_long) { Err(TooLong) } else { Ok(is_paid) }
    }

    fn seen_by(&self, turn: u64) -> &[Drawn] {
        Drawn::split(&self.drawn, turn).0
    }

    fn search_next_turn(&mut self, sure: &Sure<'_>, cast: &Cast, board: Board) -> bool {
        let turn = board.turn + 1;
        let drawn = self.drawn.iter().filter(|drawn| drawn.turn == turn);
        let board = board.next_turn(drawn.map(|drawn| drawn.card));
        self.search(sure, cast, board)
    }

    /// Returns true to end the search: when the cost is paid, or the search is too long.
    fn search(&mut self, sure: &Sure<'_>, cast: &Cast, mut board: Board) -> bool {
        self.boards += 1;
        if self.boards > self.deadline || self.depth > MAX_DEPTH || board.is_overfull() {
            self.is_too_long = true;
            return true;
        }
        let purpose = if board.turn == cast.turn { Purpose::PayNow } else { Purpose::Prepare };
        sure.take_free_gains(&mut board, purpose);
        if purpose == Purpose::PayNow && board.can_pay(self.cards, &cast.price) {
            let mana = board.mana(self.cards).map(|(_, unit)| unit).collect();
            self.paid.push((board, mana, sure.rules.asks));
            return true;
        }
        // Within an earlier turn the bound hardly changes, so it is asked only until a land is played.
        let is_bounded = purpose == Purpose::PayNow || board.lands_played == 0;
        if (is_bounded
            && !cast.bounds.allow(self.cards, &board, &self.drawn[..sure.seen], cast.turn))
            || self.tried.contains(&board)
        {
            return false;
        }
        self.depth += 1;
        let has_ended =
            sure.rules.try_moves(&board, purpose, &mut |next| self.search(sure, cast, next))
                || (purpose == Purpose::Prepare
                    && !sure.has_move_left(&board, &self.drawn[..sure.seen])
                    && self.search_next_turn(sure, cast, board));
        self.depth -= 1;
        self.tried.extend((!has_ended).then_some(board));
        has_ended
    }
}
