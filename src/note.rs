//! Guesses, doubts and missed targets, as data. `present::note` has the words.

use std::rc::Rc;

use crate::counts::Counts;
use crate::deck::Remark;
use crate::exact::Fraction;
use crate::fault::Impossible;
use crate::game::Game;
use crate::inputs::Key;

#[derive(Debug)]
pub(crate) enum Note {
    // Lists.
    Remark {
        list: Rc<str>,
        remark: Remark,
    },
    LibrarySize {
        list: Rc<str>,
        size: u64,
    },
    NotTheGamesSize {
        list: Rc<str>,
        size: u64,
        game: &'static Game,
    },
    UnmarkedCommander {
        list: Rc<str>,
        size: u64,
    },

    // Names.
    TagOverCard(String),
    TypeTakenForCard {
        word: String,
        card: Rc<str>,
    },
    WithTag(String),
    WithNewCard {
        name: String,
        near: Vec<String>,
    },
    WithTakenFor {
        name: String,
        card: Rc<str>,
    },
    TestCountsOnePile(String),
    CountedTwice(Rc<str>, Rc<str>),
    BareKeep(String),

    // Flags that do nothing.
    UnusedKeeps {
        mulligans: u64,
    },
    ChangesNothing(Key),

    // The answer.
    RowsLeftOut {
        rows: u64,
        first: Impossible,
    },
    SearchEndedAtDeck(u64),
    /// The value next to the one found lies outside the range, and reaches the target too.
    RangeCutSearch {
        unknown: String,
        range: Counts,
        next: u64,
    },
    BelowTarget {
        target: Fraction,
        below: usize,
        rows: usize,
    },
    OutOfReach {
        target: Fraction,
        missed: usize,
        rows: usize,
        nearest: Box<Nearest>,
    },
}

#[derive(Debug)]
pub(crate) struct Nearest {
    pub(crate) unknown: String,
    pub(crate) value: u64,
    pub(crate) chance: Fraction,
}
