//! Guesses, doubts and missed targets, as data. `present::note` has the words.

use std::path::PathBuf;
use std::rc::Rc;

use crate::cards::StoreError;
use crate::counts::Counts;
use crate::deck::{Assumed, NameDoubt, Remark};
use crate::exact::Fraction;
use crate::fault::Impossible;
use crate::game::{CardGame, Game};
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

    GameDrawsOtherwise(&'static Game),

    // Names.
    Name(NameDoubt),
    UntaggedInLaterLists(Vec<Rc<str>>),
    UniqueOfOneGroup(Rc<str>),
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

    // Card facts.
    UnknownCards {
        game: CardGame,
        cards: Vec<Rc<str>>,
    },
    /// The table has only the front face of these.
    HalfKnownCards(Vec<Rc<str>>),
    TableUnusable(StoreError),
    TableShrank {
        cards: u64,
        before: u64,
        path: PathBuf,
    },
    /// For a format that has no place for it.
    Assumed(Assumed),
    GameShown(&'static Game),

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

impl Note {
    /// Whether the deck may not be the one that was meant, which `--strict` refuses.
    pub(crate) fn doubts_the_deck(&self) -> bool {
        matches!(
            self,
            Self::Remark { .. }
                | Self::NotTheGamesSize { .. }
                | Self::UnmarkedCommander { .. }
                | Self::Name(_)
                | Self::WithNewCard { .. }
                | Self::UnknownCards { .. }
        )
    }
}
