//! The casts of one game after another. What is learnt from one cast serves the next.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Drawn, Units};
use super::cards::{CardIx, ManaCards};
use super::rules::{Library, Rules};
use super::search::Search;
use super::shortcuts::{Deck, LibraryKey, Shortcut, line};
use super::{Cast, Outcome};
use crate::cards::Colors;

/// The most boards that one search may look at.
pub(crate) const MAX_BOARDS: u64 = 20_000;
/// The games may look at this many boards each, on average. What easy games leave is saved for hard
/// ones, and a search may use this share of the savings. So a deck's time is bounded, while its few
/// hard games are still searched at length.
const BOARDS_OF_GAME: u64 = 450;
const SHARE_OF_SAVINGS: u64 = 4;
/// Once an easier cast has been given up, a harder one gets this share of the boards.
const SHARE_IF_HARDER: u64 = 20;

pub(crate) struct Searcher<'a> {
    deck: Deck<'a>,
    libraries: FxHashMap<LibraryKey, Library>,
    /// The game's mana cards, in the order in which they are drawn.
    drawn: Vec<Drawn>,
    /// The board of [`mod@line`] at the end of each turn, from turn 0 on.
    line: Vec<Board>,
    /// Mana that this game can have on a turn, by the line or by an earlier search.
    known_mana: Vec<(u64, Units)>,
    /// The casts of this game that were not paid, or were given up.
    unpaid: Vec<(&'a Cast, Outcome)>,
    seen: FxHashSet<Board>,
    most_boards: u64,
    savings: u64,
    /// How many boards have been looked at, in all games.
    pub(crate) boards: u64,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(cards: &'a ManaCards) -> Self {
        Self::without(cards, &[])
    }

    /// A searcher that may look at so many boards in each search, whatever it has saved.
    #[cfg(test)]
    pub(super) fn with_limit(self, most_boards: u64) -> Self {
        Self { most_boards, savings: u64::MAX / 2, ..self }
    }

    pub(super) fn without(cards: &'a ManaCards, switched_off: &[Shortcut]) -> Self {
        let (libraries, drawn, line, known_mana, unpaid, seen) = Default::default();
        let (deck, savings) = (Deck::new(cards, switched_off), SHARE_OF_SAVINGS * MAX_BOARDS);
        Self {
            deck,
            libraries,
            drawn,
            line,
            known_mana,
            unpaid,
            seen,
            most_boards: MAX_BOARDS,
            savings,
            boards: 0,
        }
    }

    /// Each card comes with the first turn on which it is in hand, and those turns ascend.
    pub(crate) fn start_game(&mut self, drawn: impl Iterator<Item = (CardIx, u64)>) {
        let cards = self.deck.cards;
        let all = cards.commanders.iter().map(|&card| (card, 1)).chain(drawn);
        self.drawn.clear();
        self.drawn.extend(all.map(|(card, turn)| Drawn { piece: cards[card].piece, turn }));
        self.line.clear();
        self.line.push(Board::default());
        self.known_mana.clear();
        self.unpaid.clear();
        self.savings += BOARDS_OF_GAME;
    }

    pub(crate) fn can_pay(&mut self, cast: &'a Cast) -> Outcome {
        if cast.price.size == 0 || self.is_known_to_be_paid(cast) {
            return Outcome::Paid;
        }
        if cast.turn == 0 || self.of_easier(cast) == Some(Outcome::NotPaid) {
            return Outcome::NotPaid;
        }
        if self.extend_line(cast.turn) && self.is_known_to_be_paid(cast) {
            return Outcome::Paid;
        }
        // The amount alone is far quicker to search, as fewer lands differ for it.
        let amount = cast.amount.as_deref().filter(|_| self.deck.uses(Shortcut::FailedCasts));
        if self.of_easier(cast).is_none()
            && amount.is_some_and(|it| self.can_pay(it) == Outcome::NotPaid)
        {
            return Outcome::NotPaid;
        }
        let share = if self.of_easier(cast).is_some() { SHARE_IF_HARDER } else { 1 };
        let outcome =
            self.search(cast, (self.savings / SHARE_OF_SAVINGS).min(self.most_boards) / share);
        self.unpaid.extend((outcome != Outcome::Paid).then_some((cast, outcome)));
        outcome
    }

    /// What is known of the casts that ask for no more than this one, and no sooner, and were not paid.
    fn of_easier(&self, cast: &Cast) -> Option<Outcome> {
        let is_easier = |other: &Cast| cast.turn <= other.turn && cast.price.includes(&other.price);
        let easier = self.unpaid.iter().filter(|(other, _)| is_easier(other));
        easier.map(|&(_, outcome)| outcome).min().filter(|_| self.deck.uses(Shortcut::FailedCasts))
    }

    /// What can be paid on one turn can be paid on any later one, by starting that much later.
    fn is_known_to_be_paid(&self, cast: &Cast) -> bool {
        let pays = |(turn, mana): &(u64, Units)| *turn <= cast.turn && cast.price.is_paid_by(mana);
        self.known_mana.iter().rev().any(pays)
    }

    /// Plays the line up to a turn, and returns whether it was not yet that far.
    fn extend_line(&mut self, last: u64) -> bool {
        if !self.deck.uses(Shortcut::Line) || last < self.line.len() as u64 {
            return false;
        }
        let view = self.deck.view(&self.drawn, Colors::EVERY_KIND);
        let library = self.libraries.entry(view.library_key()).or_insert_with(|| view.library());
        let rules = Rules { cards: self.deck.cards, library };
        for turn in self.line.len()..=last as usize {
            let mut board = self.line[turn - 1].clone();
            let had = |mana| self.known_mana.push((turn as u64, mana));
            line::play_turn(rules, view, &mut board, &self.drawn, had);
            self.line.push(board);
        }
        true
    }

    fn search(&mut self, cast: &Cast, most_boards: u64) -> Outcome {
        let drawn = &self.drawn[..self.drawn.partition_point(|drawn| drawn.turn <= cast.turn)];
        let view = self.deck.view(drawn, cast.price.colors());
        if view.spare_mana(&cast.bound, &self.line[0], drawn, cast.turn).is_none() {
            return Outcome::NotPaid;
        }
        let library = self.libraries.entry(view.library_key()).or_insert_with(|| view.library());
        let rules = Rules { cards: self.deck.cards, library };
        // Clearing a table takes as long as the table is large, so a large one is not kept.
        self.seen.clear();
        self.seen.shrink_to(200);
        let mut search = Search {
            rules,
            view,
            cast,
            drawn,
            seen: &mut self.seen,
            boards_left: most_boards,
            mana: Units::new(),
        };
        let turns = if self.deck.uses(Shortcut::Resume) { cast.turn as usize } else { 1 };
        let end =
            self.line.iter().take(turns).rev().try_for_each(|start| search.next_turn(start, 0));
        let boards = most_boards - search.boards_left;
        (self.boards, self.savings) = (self.boards + boards, self.savings - boards);
        let outcome = end.break_value().unwrap_or(Outcome::NotPaid);
        if outcome == Outcome::Paid && self.deck.uses(Shortcut::PaidCasts) {
            self.known_mana.push((cast.turn, search.mana));
        }
        outcome
    }
}
