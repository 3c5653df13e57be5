//! From a request to a report.
//!
//! [`setup`] checks a [`Request`] and fills in its defaults, giving a [`Question`]: a pool of
//! cards, conditions on them, and inputs that may each have several values. [`sweep`] visits each
//! combination, [`situation`] turns one into a shuffle, and [`calculator`] counts it. Each
//! command's use of that is in [`task`].

mod advice;
mod bind;
mod calculator;
mod error;
mod explain;
mod request;
mod search;
mod setup;
mod situation;
mod sweep;
mod task;
mod words;

use std::sync::atomic::AtomicU64;

use crate::condition::{Condition, Relation};
use crate::counts::Counts;
use crate::deck::{Named, Pool};
use crate::exact::Fraction;
use crate::game::{Game, MulliganRule};
use crate::report::Cell;
pub(crate) use error::Error;
pub(crate) use request::{CardChange, Cost, Goal, On, Request, Task, Want, Written};
pub(crate) use task::{answer, choose};

/// How much of the report will be read. The parts for people can cost more than the answer.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    pub(crate) for_people: bool,
    pub(crate) explain: bool,
}

/// Written while counting, for another thread to show.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) rows_done: AtomicU64,
    pub(crate) rows: AtomicU64,
}

/// What an input stands for, in the order of the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    List,
    Deck,
    Card,
    Copies,
    Group(usize),
    /// A `--with` or `--without`.
    Change(usize),
    Want,
    Hand,
    Turn,
    On,
    Extra,
    Cantrips,
    Mulligans,
    FreeMulligans,
    BottomOver(usize),
    Need,
    Given,
    Limit,
    Cost,
}

/// One column of inputs.
struct Input {
    key: Key,
    /// Unique among the columns.
    name: String,
    /// `None` where the value follows from the others, as a list's size does.
    counts: Option<Counts>,
    /// If there are any, the counts are positions in this.
    labels: Vec<Cell>,
    /// `solve` searches it instead of sweeping it.
    searched: bool,
}

/// An input's value is added to a card's count, or taken from it.
struct Adjustment {
    card: usize,
    key: Key,
    adds: bool,
}

struct Mulligan {
    rule: MulliganRule,
    /// The most that the rule or the game allows.
    allowed: Option<u64>,
    keeps: Vec<Condition<Named>>,
    bottom_over: Vec<Named>,
}

struct Need {
    condition: Condition<Named>,
    label: Option<String>,
}

struct Question {
    pool: Pool,
    from_lists: bool,
    game: Option<&'static Game>,
    /// Ascending by key. The last varies fastest.
    inputs: Vec<Input>,
    adjustments: Vec<Adjustment>,
    /// For each group, the group that it is part of.
    parents: Vec<Option<usize>>,
    /// The cards whose count is compared with `--want`, one choice per row. May be none.
    hits: Vec<Named>,
    relation: Relation,
    /// The groups' own tests, which every row must also meet.
    tests: Vec<Condition<Named>>,
    needs: Vec<Need>,
    given: Option<Condition<Named>>,
    mulligan: Option<Mulligan>,
    sides: Vec<On>,
    /// The price of a draw, where it is not a whole number.
    price: Option<Fraction>,
}

impl Input {
    fn is_swept(&self) -> bool {
        !self.searched && self.counts.as_ref().is_some_and(Counts::is_swept)
    }

    fn cell(&self, value: u64) -> Cell {
        self.labels.get(value as usize).cloned().unwrap_or(Cell::Count(value))
    }

    fn text(&self, value: u64) -> String {
        match self.cell(value) {
            Cell::Text(text) => text.to_string(),
            cell => cell.fraction().map_or(value.to_string(), Fraction::significant),
        }
    }
}

impl Question {
    fn position(&self, key: Key) -> Option<usize> {
        self.inputs.binary_search_by_key(&key, |input| input.key).ok()
    }

    fn input(&self, key: Key) -> Option<&Input> {
        Some(&self.inputs[self.position(key)?])
    }

    fn counts(&self, key: Key) -> Option<&Counts> {
        self.input(key)?.counts.as_ref()
    }

    fn is_one_row(&self) -> bool {
        !self.inputs.iter().any(Input::is_swept)
    }

    /// No row has a larger deck.
    fn largest_deck(&self) -> u64 {
        self.counts(Key::Deck).map_or_else(
            || {
                let added = self
                    .adjustments
                    .iter()
                    .filter(|change| change.adds && change.key != Key::Copies);
                let added: u64 =
                    added.filter_map(|change| self.counts(change.key)).map(Counts::most).sum();
                self.pool.libraries.iter().map(|library| library.size).max().unwrap_or(0) + added
            },
            Counts::most,
        )
    }

    /// Whether every row is one group's distribution and nothing more.
    fn is_plain(&self) -> bool {
        !self.hits.is_empty()
            && self.tests.is_empty()
            && self.given.is_none()
            && self.mulligan.is_none()
    }
}
