//! A question as it was asked: typed, with its files read, but not yet checked as a whole.

pub(super) mod doubts;
pub(super) mod shown_game;
pub(super) mod unknown;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::cards::{Tables, Treatment};
use crate::condition::{CountTest, Relation};
use crate::counts::Counts;
use crate::deck::{DeckList, Group, TagDefinition};
use crate::exact::Fraction;
use crate::fault::{Cause, Fault, Located};
use crate::game::{Bottom, FirstDraw, Game, MulliganRule};
use crate::inputs::Key;

/// Everything that was asked. A field without a comment holds the flag of the same name, here and
/// in the parts below.
#[derive(Clone, Default)]
pub(crate) struct Request {
    pub(crate) game: Option<&'static Game>,
    /// The count flags that were given.
    pub(crate) counts: BTreeMap<Key, Counts>,
    /// The input whose values are searched instead of swept.
    pub(crate) searched: Option<Key>,
    /// The sides of `--on`, of which `both` gives two.
    pub(crate) on: Vec<On>,
    /// A `--cost` that is not whole.
    pub(crate) price: Option<Fraction>,
    pub(crate) first_draw: Option<FirstDraw>,
    pub(crate) drawing: Drawing,
    pub(crate) holding: Vec<CardChange>,
    pub(crate) effects: Vec<Written>,
    pub(crate) deck: DeckRequest,
    pub(crate) goal: GoalRequest,
    pub(crate) mulligan: MulliganRequest,
    pub(crate) method: MethodRequest,
}

/// Whether the figures must be exact, must be estimates, or may be either.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Exactness {
    Exact,
    #[default]
    WhereCountable,
    Simulate,
}

#[derive(Clone, Default)]
pub(crate) struct MethodRequest {
    pub(crate) exactness: Exactness,
    pub(crate) samples: Option<u64>,
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct DeckRequest {
    pub(crate) lists: Vec<NamedList>,
    pub(crate) tags: Vec<TagDefinition>,
    pub(crate) with: Vec<CardChange>,
    pub(crate) without: Vec<CardChange>,
    pub(crate) groups: Vec<Group>,
    pub(crate) among: Vec<String>,
    pub(crate) treatments: Vec<Treatment>,
    /// Whether a doubt about a list is a fault.
    pub(crate) is_strict: bool,
    /// Where the facts of cards are found.
    pub(crate) tables: Arc<Tables>,
}

#[derive(Clone, Default)]
pub(crate) struct GoalRequest {
    pub(crate) asks: Asks,
    pub(crate) cards: RowCards,
    /// How the number of hits is to compare with `want`.
    pub(crate) relation: Relation,
    pub(crate) want: Option<Want>,
    pub(crate) needs: Vec<Written>,
    pub(crate) given: Vec<Written>,
    /// The sums of `--count`.
    pub(crate) sums: Vec<Written>,
    pub(crate) means: Vec<Written>,
    /// The test of `--times`, and its text as written.
    pub(crate) times: Option<(CountTest, String)>,
    pub(crate) target: Option<Fraction>,
    /// Whether a need with a target of its own is a constraint on the other rows, and not a row.
    pub(crate) has_constraints: bool,
}

#[derive(Clone, Default)]
pub(crate) struct MulliganRequest {
    pub(crate) keeps: Vec<Written>,
    pub(crate) rule: Option<MulliganRule>,
    pub(crate) bottom_over: Vec<CardChange>,
    pub(crate) bottom: Option<Bottom>,
    /// Whether to compare keeping the hand of `--holding` with a mulligan, in a row each.
    pub(crate) judges_hand: bool,
}

#[derive(Clone)]
pub(crate) struct NamedList {
    pub(crate) name: Arc<str>,
    pub(crate) list: Arc<DeckList>,
}

/// Whether the command needs a hand to be drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Drawing {
    #[default]
    Needed,
    /// A hand is drawn if the lists show which game they are for.
    IfShown,
    /// A hand is drawn only if a flag gives one.
    OnlyIfGiven,
}

/// The kinds of goal that the command takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Asks {
    Hits,
    Condition,
    #[default]
    Either,
}

/// The cards that each get a row of their own.
#[derive(Clone, Default)]
pub(crate) enum RowCards {
    #[default]
    None,
    /// The names of `--card`, whose hits are counted.
    Named(Vec<String>),
    /// Every card and tag in a library.
    All,
    /// The spells of a mana report, or every spell if none is named. Their rows count no hits, but
    /// ask whether the lands pay the cost.
    Spells(Vec<String>),
}

/// The numbers of hits that `--want` asks for.
#[derive(Clone)]
pub(crate) enum Want {
    Counts(Counts),
    /// As many hits as the turn's number.
    Turn,
    /// Every number of hits, as in a distribution.
    Each,
}

/// A value of `--on`: going first, going second, or the average of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    Play,
    Draw,
    Average,
}

/// A condition's text, and the flag or the file and line that it came from.
#[derive(Clone)]
pub(crate) struct Written {
    pub(crate) origin: String,
    pub(crate) text: String,
}

/// `NAME[=N]`. The name may start with a count, which only the deck can tell.
#[derive(Clone)]
pub(crate) struct CardChange {
    pub(crate) name: String,
    pub(crate) counts: Option<Counts>,
}

impl Written {
    pub(super) fn fault(&self, cause: Cause, span: Range<usize>) -> Fault {
        let Self { origin, text } = self.clone();
        Fault::Condition(Box::new(Located { origin, text, span, cause }))
    }
}

impl On {
    /// The side's name, as the flag and the column spell it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Draw => "draw",
            Self::Average => "average",
        }
    }
}

impl RowCards {
    pub(crate) fn names(&self) -> &[String] {
        if let Self::Named(names) = self { names } else { &[] }
    }
}

impl Request {
    /// Sets a count flag, if it was given.
    pub(crate) fn set(&mut self, key: Key, counts: &Option<Counts>) {
        self.counts.extend(counts.clone().map(|counts| (key, counts)));
    }

    /// The same question with `--simulate`.
    pub(crate) fn simulated(&self) -> Self {
        let method = MethodRequest { exactness: Exactness::Simulate, ..self.method };
        Self { method, ..self.clone() }
    }

    /// The same question of each list by itself.
    pub(crate) fn for_each_list(&self) -> impl Iterator<Item = Self> {
        let alone =
            |list: &NamedList| DeckRequest { lists: vec![list.clone()], ..self.deck.clone() };
        self.deck.lists.iter().map(move |list| Self { deck: alone(list), ..self.clone() })
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.counts.contains_key(&key)
    }

    /// Whether a flag says how many cards are dealt or drawn.
    pub(crate) fn has_draws(&self) -> bool {
        self.has(Key::Hand) || self.has(Key::Draws)
    }

    pub(crate) fn has_hits(&self) -> bool {
        self.has(Key::Copies)
            || !matches!(self.goal.cards, RowCards::None)
            || !self.goal.sums.is_empty()
    }

    /// Whether `--swaps` picks among the counts of `--with` and `--without`.
    pub(super) fn swaps_changes(&self) -> bool {
        let mut counts =
            self.deck.with.iter().chain(&self.deck.without).flat_map(|change| &change.counts);
        self.has(Key::Swaps) && counts.any(Counts::is_swept)
    }
}

impl DeckRequest {
    /// The groups, with each unnamed one named by its position.
    pub(super) fn named_groups(&self) -> Vec<Group> {
        let mut groups = self.groups.clone();
        for (number, group) in (1..).zip(&mut groups) {
            if group.names.is_empty() {
                group.names.push(format!("group{number}"));
            }
        }
        groups
    }
}
