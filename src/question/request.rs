//! A question as it was asked: typed, with its files read, but not yet checked as a whole.

use crate::condition::Relation;
use crate::counts::Counts;
use crate::deck::{DeckList, Group, TagDefinition};
use crate::exact::Fraction;
use crate::game::{Game, MulliganRule};

pub(crate) enum Task {
    /// `single`, `at-least` and `at-most`.
    Count(Relation),
    Multivariate,
    Table {
        rows: Option<String>,
        columns: Option<String>,
    },
    Solve(Goal),
    Best {
        top: u64,
        slots: Option<Counts>,
    },
    Wait,
    Deck,
}

pub(crate) struct Goal {
    pub(crate) unknown: String,
    pub(crate) target: Fraction,
    pub(crate) largest: bool,
}

#[derive(Clone)]
pub(crate) enum Want {
    Counts(Counts),
    Turn,
}

#[derive(Clone)]
pub(crate) enum Cost {
    Counts(Counts),
    Price(Fraction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    Play,
    Draw,
    Average,
}

/// A condition's text, and the flag or the file and line that it came from.
pub(crate) struct Written {
    pub(crate) origin: String,
    pub(crate) text: String,
}

/// `NAME[=N]`.
#[derive(Clone)]
pub(crate) struct CardChange {
    pub(crate) name: String,
    pub(crate) counts: Option<Counts>,
}

/// The fields are the flags of the same names.
pub(crate) struct Request {
    pub(crate) game: Option<&'static Game>,
    pub(crate) deck: Option<Counts>,
    pub(crate) lists: Vec<(String, DeckList)>,
    pub(crate) tags: Vec<TagDefinition>,
    pub(crate) with: Vec<CardChange>,
    pub(crate) without: Vec<CardChange>,
    pub(crate) groups: Vec<Group>,
    pub(crate) copies: Option<Counts>,
    pub(crate) cards: Vec<String>,
    pub(crate) want: Option<Want>,
    pub(crate) hand: Option<Counts>,
    pub(crate) turn: Option<Counts>,
    /// Two for `both`.
    pub(crate) on: Vec<On>,
    pub(crate) extra: Option<Counts>,
    pub(crate) cantrips: Option<Counts>,
    pub(crate) needs: Vec<Written>,
    pub(crate) given: Vec<Written>,
    pub(crate) mulligans: Option<Counts>,
    pub(crate) keeps: Vec<Written>,
    pub(crate) mulligan_rule: Option<MulliganRule>,
    pub(crate) free_mulligans: Option<Counts>,
    pub(crate) bottom_over: Vec<CardChange>,
    pub(crate) limit: Option<Counts>,
    pub(crate) cost: Option<Cost>,
}
