//! Why a question gets no answer, as data. `present::fault` has the words.

use std::ops::Range;

use crate::cards::{ImportError, StoreError};
use crate::condition::{self, Window};
use crate::deck::{ListError, NameError, ParentError, TagError};
use crate::exact::TooBig;
use crate::game::Game;
use crate::inputs::Key;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Why a question is refused.
#[derive(Debug)]
pub(crate) enum Fault {
    /// These values cannot be together. A sweep leaves the row out and goes on.
    Impossible(Impossible),
    /// Every row of a sweep was impossible; this is why the first was.
    NoRowPossible(Impossible),
    TooBig(TooBig),
    /// Too many cases to count, in a question that can be simulated, perhaps only with a keep rule.
    TooBigToCount {
        limit: TooBig,
        needs_keep: bool,
    },
    Limit(Limit),
    List {
        list: String,
        error: ListError,
    },
    Condition(Box<Located>),
    /// A condition that is one name and nothing more.
    BareName {
        flag: &'static str,
        name: String,
    },
    Name {
        flag: Key,
        problem: NameError,
    },
    Tag(Box<TagError>),
    Parent(ParentError),

    // The deck and the cards seen.
    NoDeck,
    NoHand,
    NoList,
    NoTurn,
    /// What cannot go with `--draws`.
    DrawsMidGame(String),
    GroupsWithList,
    ChangesWithoutList,
    CardWithoutList,
    GroupWithoutCount(String),
    GroupUnused(String),
    WithoutTag {
        tag: String,
        cards: Vec<String>,
    },

    WithType(String),
    ListsShowGames(&'static Game, &'static Game),

    // Facts and mana.
    Table(Box<StoreError>),
    Import {
        file: String,
        error: ImportError,
    },
    /// `candidates` are the names that contain the words of `name`, and `near` those that are
    /// spelled almost like it.
    NoSuchCard {
        name: String,
        candidates: Vec<String>,
        near: Vec<String>,
    },
    NoLandFacts {
        has_list: bool,
    },
    NoSpells,
    NoCost(String),
    CastWithoutTurn,
    CastInWindow {
        origin: String,
        window: Window,
    },
    /// What two casts of one turn pay for, each as it would be written.
    RivalCasts([String; 2]),
    CastInKeep,
    CastInWait,

    // The goal.
    NoGoal {
        /// Whether `--copies` and `--card` can be given, and whether `--need` can.
        counts_hits: bool,
        takes_needs: bool,
        has_list: bool,
    },
    CardAndCopies,
    NeedAndHits,
    WantWithoutHits,
    CopiesToldApart,
    NoPrizes {
        origin: String,
    },

    CountAndHits,
    /// What cannot go with `--mean`.
    MeanWith(&'static str),
    TimesWithoutGames,
    GamesInDistribution,

    // A known hand, and cards that act.
    HoldingRange(String),
    /// A flag's cards were separated by commas, where semicolons are needed.
    Commas(Key, String),
    HoldingToldApart {
        name: String,
        cards: Vec<String>,
    },
    HoldingWithMulligans,
    NoHandToJudge,
    /// `hyper keep` was asked nothing, of a list whose game has a usual question.
    NothingToJudgeBy {
        game: &'static Game,
        question: &'static str,
    },
    TooManyOnceNames,
    EffectsWith(EffectClash),

    // Estimates.
    SamplesWithoutEstimate,
    /// The question needs an estimate and cannot be simulated. `is_asked` is for `--simulate`.
    Unplayable {
        why: Unplayable,
        is_asked: bool,
    },
    /// An `--effect` without steps names a card that has no recipe.
    NoRecipe(String),
    InDeckAfterBottoming,

    // Swaps.
    SwapsWithoutList,
    SwapsAmongLists,
    AmongWithRanges,
    AmongWithoutSwaps,
    SwapsWithSlots,
    StepsWithoutSwaps,
    /// `--stepwise` with this input swept, or with a change that every build must make.
    StepsWithSweep(String),
    NoSwapPossible,

    // Mulligans.
    PolicyWithoutMulligans,
    KarstenWithOtherRules,
    SwapCostsNothing,
    LondonSwapsNothing,
    GameHasNoMulligan(&'static Game),
    GivenWithBestPlay,
    MulligansWithCantrips,
    RedrawWithCantrips,
    KeepLooksPastHand(Window),
    BottomOverWithoutCount(String),

    // One kind of answer.
    TestsInDistribution,
    NoOneDistribution,
    NoSuchAxis {
        is_rows: bool,
        name: String,
        swept: Vec<String>,
    },
    SameAxis(String),
    NoAxisLeft,
    NoSuchUnknown {
        name: String,
        choices: Vec<String>,
        has_list: bool,
    },
    UnknownIsAmbiguous(String),
    NoUnknown,
    NoTarget,
    NothingToRank,
    NothingToShow,
    SlotsWithoutRanges,
    SlotsUnfilled {
        least: u64,
        most: u64,
    },
    WaitWithWindow(Window),
    WaitCanBeUndone,
    TargetWithoutChances,
    /// Every row of a need with a target was impossible. Leaving them out would pass for meeting
    /// the target.
    TargetUnchecked {
        need: String,
        why: Impossible,
    },
}

/// What a simulation cannot do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unplayable {
    Swap,
    BestKeep,
    BestBottom,
    Wait,
}

/// What cannot go with `--effect`.
#[derive(Debug)]
pub(crate) enum EffectClash {
    Cantrips,
    Cast,
    Window(Window),
    Given,
}

/// A size that was passed. Most hold the limit itself as `most`.
#[derive(Debug)]
pub(crate) enum Limit {
    /// `rows` is `None` where they were not counted to the end.
    Rows {
        rows: Option<u64>,
        most: u64,
    },
    TotalBits {
        most: u64,
    },
    /// A limit that was passed by the rows of a distribution, which `--want` can narrow.
    Counts(Box<Limit>),
    Groups {
        groups: usize,
        most: usize,
    },
    Mulligans {
        taken: u64,
        most: u64,
    },
    Draws {
        draws: u64,
        most: u64,
    },
    Search {
        unknown: String,
        tried: u64,
    },
    /// A played game has too many kinds of card, or one of its steps too many choices.
    EffectChoices,
    EffectTurns {
        turns: u64,
        most: u64,
    },
    EffectSteps {
        steps: usize,
        most: usize,
    },
    Splits,
    Samples {
        games: u64,
        most: u64,
    },
    CardsDealt {
        cards: u64,
        most: u64,
    },
    /// The ways to bottom cards of a known hand, each of which a simulation plays.
    Bottoms {
        most: usize,
    },
    /// The different mana cards of a simulated deck.
    ManaCards,
    Swaps {
        most: u64,
    },
    /// `builds` is `None` where 64 bits cannot count them.
    Builds {
        builds: Option<u64>,
        most: u64,
        are_swept: bool,
    },
    RowsHeld {
        most: u64,
    },
}

/// Why the values of one row cannot be together.
#[derive(Clone, Debug)]
pub(crate) enum Impossible {
    /// The list has more lands than `--lands` asks for.
    MoreLandsHeld {
        held: u64,
        wanted: u64,
    },
    Overfull {
        named: u64,
        deck: u64,
        only_copies: bool,
    },
    NoRoomForCantrips {
        cantrips: u64,
        deck: u64,
        named: u64,
    },
    TooManySeen {
        seen: u64,
        room: Room,
        inputs: Vec<Key>,
    },
    WindowPastDeck {
        window: Window,
        reaches: u64,
        room: Room,
    },
    WindowCutsHand {
        window: Window,
        hand: u64,
    },
    TakesOutTooMany {
        card: String,
        list: String,
        taken: u64,
        held: u64,
    },
    TagsTakeOutTooMany {
        taken: u64,
        held: u64,
    },
    TooManyPrizes {
        prizes: u64,
        deck: u64,
    },
    PartsOverWhole {
        group: String,
        parts: u64,
        whole: u64,
    },
    DeckUnderList {
        deck: u64,
        listed: u64,
        list: String,
    },
    DeckTooLarge(u64),
    MulligansNotAllowed {
        taken: u64,
        allowed: u64,
    },
    MulligansCostHand {
        taken: u64,
        hand: u64,
        free: u64,
    },
    GivenNeverHolds,
    GivenInNoGame {
        games: u64,
    },
    /// `name` is `None` for the cards that the question does not name.
    HoldsTooMany {
        name: Option<String>,
        held: u64,
        copies: u64,
    },
    NotTheHandsSize {
        held: u64,
        hand: u64,
        is_judged: bool,
    },
    NoMulliganLeft {
        taken: u64,
        most: u64,
    },
    DeadlinePastTurn {
        deadline: u64,
        turn: u64,
    },
    WaitNeverEnds,
    /// The row asks about another list's commander.
    OtherCommander,
}

/// The cards of a deck, and those of them that are never drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub(crate) deck: u64,
    pub(crate) cantrips: u64,
    pub(crate) prizes: u64,
}

/// A fault at a place in a user's text.
#[derive(Debug)]
pub(crate) struct Located {
    /// A flag, or a file and line.
    pub(crate) origin: String,
    pub(crate) text: String,
    /// The place in `text`, in bytes and on character boundaries.
    pub(crate) span: Range<usize>,
    pub(crate) cause: Cause,
}

#[derive(Debug)]
pub(crate) enum Cause {
    Syntax(condition::Problem),
    Name(NameError),
    Label(String, LabelProblem),
    /// An effect has `pay`, but no cards go by the name `land`.
    NoLands,
}

#[derive(Debug)]
pub(crate) enum LabelProblem {
    DefinedLater,
    InsideItself,
    DefinedTwice,
    UsedAsCards,
    TooLarge,
}

impl Room {
    /// The places before the prizes, which lie last.
    pub(crate) fn drawable(self) -> u64 {
        self.deck - self.cantrips - self.prizes
    }
}

impl From<Impossible> for Fault {
    fn from(why: Impossible) -> Self {
        Self::Impossible(why)
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Table(error.into())
    }
}

impl From<TooBig> for Fault {
    fn from(limit: TooBig) -> Self {
        Self::TooBig(limit)
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
