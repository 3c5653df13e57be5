//! One result of `--swaps`, or of a mana report's advice: the cards that go out of a list, and those that come in.

use std::sync::Arc;

use crate::deck::CardId;
use crate::english::card_list;
use crate::inputs::Key;

/// The changes that turn a list into one build. The default is the list as it stands.
#[derive(Clone, Default)]
pub(crate) struct Build {
    pub(crate) outs: Arc<[Move]>,
    pub(crate) ins: Arc<[Move]>,
}

/// Some copies of a card that go out or come in.
#[derive(Clone)]
pub(crate) struct Move {
    pub(super) what: Moved,
    /// The card's name as `--with` takes it.
    pub(crate) name: Arc<str>,
    pub(super) count: u64,
    /// The cards that could move in its place with the same result, itself included.
    pub(crate) alike: Arc<[CardId]>,
}

#[derive(Clone, Copy)]
pub(super) enum Moved {
    Card(CardId),
    /// The cards of a `--with` or a `--without`, whose input takes the count.
    Input(Key),
}

impl Build {
    /// The cards that go out and those that come in, written as `--without` and `--with` take them.
    pub(crate) fn card_lists(&self) -> [Option<String>; 2] {
        [&self.outs, &self.ins].map(|moves| {
            let mut cards: Vec<(&str, u64)> = vec![];
            for one in moves.iter() {
                match cards.iter_mut().find(|(name, _)| *name == &*one.name) {
                    Some((_, count)) => *count += one.count,
                    None => cards.push((&one.name, one.count)),
                }
            }
            card_list(cards.into_iter())
        })
    }

    /// The card that went out last and the one that came in last, where swaps are made one by one.
    pub(crate) fn last_step(&self) -> [Option<String>; 2] {
        [&self.outs, &self.ins].map(|moves| Some(moves.last()?.name.to_string()))
    }

    /// How many copies of the counted cards the build puts in, and how many it takes out. Moves
    /// that set an input are left out, since that input's adjustment counts them.
    pub(super) fn added_and_taken(&self, is_counted: impl Fn(CardId) -> bool) -> (u64, u64) {
        let is_own = |one: &&Move| matches!(one.what, Moved::Card(card) if is_counted(card));
        let total = |moves: &[Move]| moves.iter().filter(is_own).map(|one| one.count).sum();
        (total(&self.ins), total(&self.outs))
    }

    /// The value that this build gives to the input of a `--with` or a `--without`.
    pub(super) fn count_of(&self, key: Key) -> u64 {
        let moves = self.outs.iter().chain(&*self.ins);
        moves
            .filter(|one| matches!(one.what, Moved::Input(own) if own == key))
            .map(|one| one.count)
            .sum()
    }
}
