//! From a scenario to typed answers, one file for each kind. Nothing here is worded or laid out.
//!
//! Each is made with the parts in [`counting`].

pub(crate) mod best;
pub(crate) mod cards;
pub(crate) mod chance;
pub(crate) mod choose;
pub(crate) mod counting;
pub(crate) mod distribution;
pub(crate) mod grid;
pub(crate) mod keep;
pub(crate) mod mana;
pub(crate) mod mulligans;
pub(crate) mod overview;
mod search;
pub(crate) mod solve;
pub(crate) mod targets;
pub(crate) mod wait;
pub(crate) mod working;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::exact::Engine;
use crate::note::Note;

/// What any number of questions share. It does no I/O.
#[derive(Default)]
pub(crate) struct Context {
    /// Its caches change how long an answer takes, never the answer.
    engine: Engine,
    pub(crate) progress: Arc<Progress>,
    /// Guesses and doubts, until the caller takes them.
    pub(crate) notes: Vec<Note>,
}

/// Written while counting, for another thread to show.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) rows_done: AtomicU64,
    pub(crate) rows: AtomicU64,
    /// The games of the row in hand, where that is simulated.
    pub(crate) games_done: AtomicU64,
    pub(crate) games: AtomicU64,
}

impl Progress {
    pub(crate) fn reset(&self) {
        self.start(0);
    }

    fn start(&self, rows: u64) {
        self.rows_done.store(0, Relaxed);
        self.rows.store(rows, Relaxed);
        self.start_games(0);
    }

    fn start_games(&self, games: u64) {
        self.games_done.store(0, Relaxed);
        self.games.store(games, Relaxed);
    }
}

/// The parts of an answer that can cost more than its figures, and are not always read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// Figures to compare it with, and what was done in mulligans.
    pub(crate) comparisons: bool,
    pub(crate) working: bool,
}
