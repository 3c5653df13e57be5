//! The flags that commands share, in sets. `cli/request.rs` says what each set adds to a request, and
//! `cli/style.rs` what it does to the output.

use std::path::PathBuf;

use clap::{Args, ColorChoice};

use super::values::{self, CardList, NameList, Sides};
use crate::cards::Treatment;
use crate::condition::CountTest;
use crate::counts::{Counts, parse_count};
use crate::deck::{Group, SideboardGuess};
use crate::game::{Bottom, FirstDraw, Game, MulliganRule};
use crate::render::Format;
use crate::scenario::{CardChange, Want};

/// The sets that most questions about a deck take.
#[derive(Args)]
pub(crate) struct QuestionFlags {
    #[command(flatten)]
    pub(crate) group: GroupFlag,
    #[command(flatten)]
    pub(crate) deal: DealFlags,
    #[command(flatten)]
    pub(crate) effect: EffectFlag,
    #[command(flatten)]
    pub(crate) estimates: EstimateFlags,
    #[command(flatten)]
    pub(crate) output: OutputFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct HitFlags {
    /// Cards that count as a hit; with --card, how many to try
    #[arg(long, value_name = "K")]
    pub(crate) copies: Option<Counts>,
    /// Hits wanted (default 1), or 'turn' for land drops
    #[arg(long, value_name = "W", value_parser = values::want)]
    pub(crate) want: Option<Want>,
    /// A card or tag of the --list, in place of --copies
    #[arg(long, value_name = "NAME")]
    pub(crate) card: Vec<String>,
    /// A sum in place of --copies: 'min(hit, 2)'
    #[arg(long, value_name = "SUM")]
    pub(crate) count: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct NeedFlags {
    /// The question: 'bolt and land>=2'; repeat for rows
    #[arg(long, value_name = "COND")]
    pub(crate) need: Vec<String>,
    /// A file with one need on each line
    #[arg(long, value_name = "FILE")]
    pub(crate) needs: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct MeanFlag {
    /// Ask for an expected value: '3*if(starter) + trap'
    #[arg(long, value_name = "SUM")]
    pub(crate) mean: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct GamesFlags {
    /// The chance that it happens in N games, at least once or --times
    #[arg(long, value_name = "N")]
    pub(crate) games: Option<Counts>,
    /// In how many of the games: 1+ (default), 2, 1- or 2..3
    #[arg(long, value_name = "TEST", value_parser = values::times)]
    pub(crate) times: Option<(CountTest, String)>,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct GroupFlag {
    /// A pile and its test: bolt=4:1+, land=24:2..4
    #[arg(
        long,
        long_help = "\
        A pile of cards, as [[PARENT.]NAME[/NAME...]=]COUNT[:TEST]. A test is 1+ (at least), 2- \
        (at most), 2 (exactly) or 2..4. white/blue=4 counts as both; land.red=12 is 12 of the \
        lands. Repeat it for each pile"
    )]
    pub(crate) group: Vec<Group>,
}

#[derive(Args)]
#[command(next_help_heading = "Builds")]
pub(crate) struct SwapFlags {
    /// Rank the ways to replace up to N cards of the list
    #[arg(long, value_name = "N", value_parser = values::swaps)]
    pub(crate) swaps: Option<Counts>,
    /// Swap only these: a tag, or 'Swamp; Blood Crypt'
    #[arg(long, value_name = "CARDS", value_parser = values::name_list)]
    pub(crate) among: Vec<NameList>,
    /// With --swaps: one at a time, the best first
    #[arg(long, conflicts_with = "top")]
    pub(crate) stepwise: bool,
    /// How many rows to show (default 10)
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub(crate) top: Option<u64>,
}

/// The flags that say what the deck is, and which of its cards are seen.
#[derive(Args)]
#[command(next_help_heading = "Deck and cards seen")]
pub(crate) struct DealFlags {
    /// Count only the games where this holds
    #[arg(long, value_name = "COND", help_heading = "Question")]
    pub(crate) given: Vec<String>,
    #[command(flatten)]
    pub(crate) game: GameFlags,
    /// Cards in the shuffled deck
    #[arg(long, value_name = "N")]
    pub(crate) deck: Option<Counts>,
    /// The opening hand, or simply the cards drawn
    #[arg(long, value_name = "H")]
    pub(crate) hand: Option<Counts>,
    /// Also count the draws through turn T
    #[arg(long, value_name = "T")]
    pub(crate) turn: Option<Counts>,
    /// More cards, drawn after all the others
    #[arg(long, value_name = "E")]
    pub(crate) extra: Option<Counts>,
    /// Cards in no group that replace themselves for free
    #[arg(long, value_name = "C")]
    pub(crate) cantrips: Option<Counts>,
    /// Mid-game: D cards from the deck as it stands, with no opening hand
    #[arg(long, value_name = "D")]
    pub(crate) draws: Option<Counts>,
    /// Cards drawn on each turn (default: the game's, or 1)
    #[arg(long, value_name = "D")]
    pub(crate) draws_per_turn: Option<Counts>,
    /// Cards set aside unseen, which 'in prizes' looks at
    #[arg(long, value_name = "P")]
    pub(crate) prizes: Option<Counts>,
    /// Who draws on their first turn: second (default), both or neither
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    pub(crate) first_draw: Option<FirstDraw>,
    #[command(flatten)]
    pub(crate) lists: ListFlags,
    #[command(flatten)]
    pub(crate) mulligans: MulliganFlags,
}

#[derive(Args)]
pub(crate) struct GameFlags {
    /// Preset: magic, edh, yugioh, pokemon, lorcana...
    #[arg(long, value_parser = values::game(), ignore_case = true, hide_possible_values = true)]
    #[arg(long_help = "\
        Deck size, hand size and first-turn rule of magic (mtg), limited, commander (edh), duel \
        (Duel Commander), brawl, yugioh (ygo), pokemon, lorcana, hearthstone, onepiece, fab, swu, \
        digimon, riftbound, snap or pocket. Other flags win. Also read from HYPER_GAME")]
    pub(crate) game: Option<&'static Game>,
    /// first (play; default), second (draw), both, average
    #[arg(long, value_name = "SIDE", ignore_case = true, hide_possible_values = true)]
    #[arg(long_help = "\
        play (or first; the default), draw (or second), both (two rows) or average (a fair coin). \
        Without --turn, it means turn 1")]
    pub(crate) on: Option<Sides>,
    /// A known hand: '2 land; Bolt; 4 other'
    #[arg(long, value_name = "CARDS", value_parser = values::card_list)]
    pub(crate) holding: Vec<CardList>,
}

#[derive(Args)]
#[command(next_help_heading = "Deck and cards seen")]
pub(crate) struct EffectFlag {
    /// A known card, all, or 'opt: pay 1, scry 1, draw 1'
    #[arg(
        long,
        long_help = "\
        A card with a built-in recipe, or all for every such card of the list. Or what playing a \
        card does, as 'CARDS: STEP, STEP...': draw N, mill N, look N take K, scry N, order N, \
        search CARDS, discard N, return N, shuffle, may STEP, pay N, once. Repeat it for each \
        kind of card. See `hyper manual effects`"
    )]
    pub(crate) effect: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Deck lists")]
pub(crate) struct ListFlags {
    /// Deck lists, - for stdin, or a ydke:// link
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub(crate) list: Vec<PathBuf>,
    /// A tag of your own: 'starter=Card A;Card B'
    #[arg(long, value_name = "NAME=CARDS")]
    pub(crate) tag: Vec<String>,
    /// A file with one tag on each line
    #[arg(long, value_name = "FILE")]
    pub(crate) tags: Vec<PathBuf>,
    /// Put in: Swamp, Swamp=0..3 or '2 Swamp; Bolt'
    #[arg(long, value_name = "CARDS", value_parser = values::card_list)]
    pub(crate) with: Vec<CardList>,
    /// Take out, likewise
    #[arg(long, value_name = "CARDS", value_parser = values::card_list)]
    pub(crate) without: Vec<CardList>,
    /// Refuse a guess, a skipped line, an unknown card or an illegal size
    #[arg(long)]
    pub(crate) strict: bool,
    /// A card's cost, or its mana: 'X={1}{U}', 'Y=land UB'
    #[arg(
        long,
        value_name = "NAME=FACTS",
        long_help = "\
        States a card's facts: 'NAME=COST' or 'NAME=land COLOURS [tapped]', as in 'Murktide \
        Regent={U}{U}' or 'Arcane Signet=land UB tapped'"
    )]
    pub(crate) treat: Vec<Treatment>,
    /// What a blank line means: auto, last-block or none
    #[arg(long, value_name = "GUESS", ignore_case = true, hide_possible_values = true)]
    pub(crate) sideboard: Option<SideboardGuess>,
}

#[derive(Args)]
#[command(next_help_heading = "Mulligans")]
pub(crate) struct MulliganFlags {
    /// Take at most M (default: one for each --keep)
    #[arg(long, value_name = "M")]
    pub(crate) mulligans: Option<Counts>,
    /// The first F cost no card
    #[arg(long, value_name = "F")]
    pub(crate) free_mulligans: Option<Counts>,
    /// The most cards that a swap replaces
    #[arg(long, value_name = "S")]
    pub(crate) swap_at_most: Option<Counts>,
    /// Keep a hand if this holds; one per attempt, or karsten. Without it: best play
    #[arg(long, value_name = "COND")]
    pub(crate) keep: Vec<String>,
    /// london or swap (default: the game's, or london)
    #[arg(long, value_name = "RULE", ignore_case = true, hide_possible_values = true)]
    pub(crate) mulligan_rule: Option<MulliganRule>,
    /// First bottom NAME cards while more than K are held
    #[arg(long, value_name = "NAME=K", value_parser = values::card_change)]
    pub(crate) bottom_over: Vec<CardChange>,
    /// Which cards go beyond that: best (default) or random
    #[arg(long, value_name = "HOW", ignore_case = true, hide_possible_values = true)]
    pub(crate) bottom: Option<Bottom>,
}

#[derive(Args)]
#[command(next_help_heading = "Estimates")]
pub(crate) struct ExactFlag {
    /// Never estimate: mana is lands alone, and what is too large is refused
    #[arg(long)]
    pub(crate) exact: bool,
}

#[derive(Args)]
pub(crate) struct EstimateFlags {
    #[command(flatten)]
    pub(crate) exact: ExactFlag,
    /// Always estimate, by playing games
    #[arg(long, conflicts_with = "exact")]
    pub(crate) simulate: bool,
    /// The games that an estimate plays (default 40000)
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub(crate) samples: Option<u64>,
    /// Another set of shuffles for an estimate
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub(crate) seed: Option<u64>,
}

/// The flags that every question takes, `choose` and `cards` too.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct FormatFlags {
    /// table, csv, tsv, json, markdown, value, svg or html
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    pub(crate) format: Option<Format>,
    /// Short for --format csv
    #[arg(long, conflicts_with_all = ["format", "json"])]
    pub(crate) csv: bool,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    pub(crate) json: bool,
    /// Leave out the header, for appending in shell loops
    #[arg(long)]
    pub(crate) no_header: bool,
    /// Write 0,5 for 0.5, and separate CSV with semicolons
    #[arg(long)]
    pub(crate) decimal_comma: bool,
    /// Start CSV or TSV with a byte order mark, for Excel
    #[arg(long)]
    pub(crate) bom: bool,
    /// auto (default), always or never; NO_COLOR is honoured
    #[arg(long, value_name = "WHEN", hide_possible_values = true)]
    pub(crate) color: Option<ColorChoice>,
}

/// The flags that say how chances are shown, and what they are to reach.
#[derive(Args)]
pub(crate) struct OutputFlags {
    #[command(flatten)]
    pub(crate) formats: FormatFlags,
    /// Decimal places (default: 2 on a percentage, else 15 digits)
    #[arg(long, value_name = "D", value_parser = values::decimals)]
    pub(crate) decimals: Option<u32>,
    /// Machine formats give 0..100, not 0..1
    #[arg(long)]
    pub(crate) percent: bool,
    /// Give the reduced fraction; implies --exact
    #[arg(long)]
    pub(crate) fraction: bool,
    /// Show the working
    #[arg(long)]
    pub(crate) explain: bool,
    /// The chance (90%, 0.9, 9/10) or mean to reach, or exit 1
    #[arg(long, value_name = "P")]
    pub(crate) target: Option<String>,
}
