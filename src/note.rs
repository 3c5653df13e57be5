//! Guesses, doubts and missed targets, as data. `present::messages::note` has the words.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use crate::cards::StoreError;
use crate::condition::Window;
use crate::counts::Counts;
use crate::deck::{Assumed, Doubt, NameDoubt, Remark};
use crate::exact::Fraction;
use crate::fault::Impossible;
use crate::figure::Figure;
use crate::game::{CardGame, Game};
use crate::inputs::Key;
use crate::simulate::GaveUp;

#[derive(Debug)]
pub(crate) enum Note {
    // Lists.
    Remark {
        list: Arc<str>,
        remark: Remark,
    },
    NotTheGamesSize {
        list: Arc<str>,
        size: u64,
        game: &'static Game,
    },
    UnmarkedCommander {
        list: Arc<str>,
        size: u64,
    },

    GameDrawsOtherwise(&'static Game),

    // Names.
    Name(NameDoubt),
    UntaggedInLaterLists(Vec<Arc<str>>),
    UniqueOfOneGroup(Arc<str>),
    WithTag(String),
    WithNewCard {
        flag: Key,
        name: String,
        near: Vec<String>,
    },
    WithTakenFor {
        flag: Key,
        name: String,
        card: Arc<str>,
    },
    TestCountsOnePile(String),
    CountedTwice(Arc<str>, Arc<str>),
    BareKeep(String),
    /// A name is both a label and cards, and was taken for the cards.
    LabelIsName(String, Arc<str>),
    LabelEndsLikeTarget(Arc<str>),

    // Card facts.
    UnknownCards {
        game: CardGame,
        cards: Vec<Arc<str>>,
    },
    /// These cards may be Pokémon, and the redraw takes them for no Basics.
    UnknownPokemon(Vec<String>),
    /// Unknown passcodes, each with the card whose passcode is near it.
    OtherArtworks(Vec<(Arc<str>, Arc<str>)>),
    /// No card of a Pokémon list is known, so there is no redraw.
    NoKnownBasics,
    /// `--effect all` found no card with a recipe. These cards draw or search.
    NoRecipes(Vec<Arc<str>>),
    /// These cards draw or search, and have no recipe.
    WithoutRecipe(Vec<Arc<str>>),
    /// This many cards are unknown, in a list that is not in English.
    UntranslatedCards(usize),
    /// The table has only the front face of these.
    HalfKnownCards(Vec<Arc<str>>),
    /// These cards have printings that differ in a fact which the question asks about.
    PrintingsDiffer(Vec<String>),
    /// A list of a legal size is left with this many cards by `--with` and `--without`.
    SizeAfterChanges {
        list: Arc<str>,
        size: u64,
        game: &'static Game,
    },
    /// The player of a simulation could not plan with all the effects that help much.
    SimplerPlayer,
    /// The cards whose recipes are only near them, each with how it differs.
    NearRecipes(Vec<(Arc<str>, &'static str)>),
    MoreTimesThanGames {
        times: u64,
        games: u64,
    },
    TableUnusable(StoreError),
    /// An import left out the cards of these names.
    CardsSkipped(Vec<String>),
    TableShrank {
        cards: u64,
        before: u64,
        path: PathBuf,
    },
    /// What the model of mana assumes, where the output format has no place for it.
    Assumed(Assumed),
    /// `--prizes` came with a plain chance of drawing, and may have been meant as that of being prized.
    PrizesChangeNothing,
    /// `wait --draws` may have been meant as `--limit`.
    DrawsBeforeWait,
    /// `--with` put in a real card of the first name, though the list has the second.
    WithOtherCard(String, Arc<str>),

    // Flags that do nothing.
    UnusedKeeps {
        mulligans: u64,
    },
    ChangesNothing(Key),
    IdleWindow(Window),
    TopWithoutSwaps,
    NoWorkingForMeanOfSpells,

    // The answer.
    /// The figures are estimates, where the format has no way to mark that. It has how sure they are.
    Estimate(String),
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
    /// Some rows are below `--target`. `named` has the first few of them.
    BelowTarget {
        named: Vec<Shortfall>,
        below: usize,
        rows: usize,
    },
    /// A need falls short of its own target.
    NeedFallsShort(Box<Shortfall>),
    /// No build meets every target. The shortfalls are those of the nearest build.
    NoBuildMeets(Vec<Shortfall>),
    NeedsRankedTogether,
    NothingToSwap,
    NoSwapHelps,
    /// For some cost, the search was given up in so many games. The first had these mana cards.
    GamesGivenUp {
        limit: GaveUp,
        most: u64,
        of: u64,
        cards: Vec<String>,
    },
    OutsideCommandersColors(Vec<String>),
    /// A Commander deck may have only one copy of each of these cards.
    NotSingleton(Vec<String>),
    /// The basic lands that were added to a deck, as `--with` takes them.
    LandsAdded(RowName, String),
    /// In some row, what is given held in less than one of so many games.
    FewGamesGiven {
        of: u64,
        one_in: u64,
    },
    WithinMargin(Doubtful),
    IllegalSize {
        row: RowName,
        size: u64,
        can_swap: bool,
        game: &'static Game,
    },
    IllegalCopies {
        row: RowName,
        card: Arc<str>,
        copies: u64,
        most: u64,
        game: &'static Game,
    },
    OutOfReach {
        missed: usize,
        rows: usize,
        nearest: Box<Shortfall>,
    },
}

/// The inputs that tell a row from the others, each with its value.
pub(crate) type RowName = Vec<(String, String)>;

/// A row whose figure is below its target.
#[derive(Debug)]
pub(crate) struct Shortfall {
    pub(crate) row: RowName,
    /// The need whose own target was missed, or `None` for `--target`.
    pub(crate) need: Option<Arc<str>>,
    pub(crate) value: Figure,
    pub(crate) target: Fraction,
    pub(crate) is_mean: bool,
}

impl Note {
    /// Whether the deck may not be the one that was meant, which `--strict` refuses.
    pub(crate) fn doubts_the_deck(&self) -> bool {
        // A list in another language is read rightly. It is in doubt only where facts are used.
        if let Self::Remark { remark, .. } = self {
            return !matches!(remark.doubt, Doubt::OtherLanguage(_));
        }
        matches!(
            self,
            Self::NotTheGamesSize { .. }
                | Self::UnmarkedCommander { .. }
                | Self::Name(_)
                | Self::WithNewCard { .. }
                | Self::UnknownCards { .. }
                | Self::UnknownPokemon(_)
                | Self::UntranslatedCards(_)
        )
    }
}

/// What an estimate is too rough to settle.
#[derive(Debug)]
pub(crate) enum Doubtful {
    /// Whether so many rows reach their targets.
    Target {
        rows: usize,
    },
    /// Whether a search's target is within reach at all.
    Reach,
    /// Which of these values of an input is the first to reach the target.
    Solution {
        unknown: String,
        range: RangeInclusive<u64>,
    },
    Keep,
    /// Which of so many rows at the top of a ranking is best.
    Order {
        rows: usize,
    },
}
