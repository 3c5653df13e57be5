//! Every command and flag, as clap parses them. The doc comments are the help.
//!
//! This file has the commands and their own flags, and [`sets`] the flags that they share.

mod help;
pub(super) mod sets;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::counts::Counts;
use crate::game::CardGame;
use crate::scenario::Want;
use help::Help;
use sets::{
    DealFlags, EffectFlag, EstimateFlags, ExactFlag, FormatFlags, GameFlags, GamesFlags, GroupFlag,
    HitFlags, ListFlags, MeanFlag, NeedFlags, OutputFlags, QuestionFlags, SwapFlags,
};
pub(super) use values::{Cost, Sides};

/// Exact odds of drawing cards
#[derive(Parser)]
#[command(name = "hyper", bin_name = "hyper", version, max_term_width = 100)]
#[command(arg_required_else_help = true, mut_subcommands = values::taking_negative_numbers)]
#[command(with_overview())]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Question(Box<Question>),

    /// Many questions from a file, or from another program
    #[command(with_flags_of_questions())]
    #[command(examples = [
        "printf 'at-least --copies 4\\nsingle --copies 24\\n' > article.hyper",
        "hyper run article.hyper --game magic --format html > report.html",
        "echo 'at-least --game magic --copies 4' | hyper run - --format value",
    ])]
    Run {
        /// A question on each line, or - for stdin
        #[arg(value_name = "FILE")]
        questions: PathBuf,
    },

    /// The manual's pages
    #[command(everyday = ["topic"], examples = ["hyper manual", "hyper manual conditions"])]
    Manual {
        /// A page; without one, the list of pages
        #[arg(value_parser = values::Topic, hide_possible_values = true)]
        topic: Option<String>,
    },

    /// Shell completions or the man page
    #[command(everyday = ["kind"])]
    #[command(examples = ["hyper generate bash > hyper.bash", "hyper generate man > hyper.1"])]
    Generate {
        /// What to write to stdout
        kind: Generated,
    },
}

/// The commands that a question file can hold too, in the order of `hyper --help`.
#[derive(Subcommand)]
pub(super) enum Question {
    /// Chance of drawing at least some copies
    #[command(everyday = Hits::EVERYDAY, examples = [
        "hyper at-least --deck 60 --copies 4 --hand 7",
        "hyper at-least --game magic --copies 24 --want 4 --turn 4 --on both",
        "hyper at-least --game yugioh --copies 6..12 --csv",
    ])]
    AtLeast(Hits),

    /// Chance of exactly some copies, or of every count
    #[command(everyday = Hits::EVERYDAY, examples = [
        "hyper single --deck 60 --copies 24 --hand 7",
        "hyper single --game limited --copies 17 --want 3",
    ])]
    Single(Hits),

    /// Several kinds of card at once, or any condition
    #[command(everyday = [
        "deck", "hand", "group", "need", "mean", "given", "game", "turn", "on", "list", "effect",
        "format",
    ])]
    #[command(examples = [
        "hyper multivariate --deck 60 --hand 7 --group bolt=4:1+ --group land=24:2..4",
        "hyper multivariate --game yugioh --group a=9 --group b=2 --need 'a and not b'",
    ])]
    Multivariate(Multivariate),

    /// The same questions as a grid, such as copies by turn
    #[command(everyday = [
        "game", "deck", "copies", "hand", "want", "turn", "on", "need", "rows", "columns", "format",
    ])]
    #[command(examples = [
        "hyper table --game magic --copies 1..12",
        "hyper table --game magic --copies 20..27 --want turn",
        "hyper table --deck 40 --copies 1..3 --hand 5..10 --csv",
    ])]
    Table(Table),

    /// Chance of drawing at most some copies
    #[command(everyday = Hits::EVERYDAY, examples = [
        "hyper at-most --deck 40 --copies 2 --hand 5 --want 0",
        "hyper at-most --game magic --copies 24 --want 2 --turn 4",
    ])]
    AtMost(Hits),

    /// A list as it was read, with the odds of each card and tag
    #[command(everyday = [
        "files", "game", "hand", "turn", "tag", "with", "without", "long", "format",
    ])]
    #[command(examples = [
        "printf '4 Lightning Bolt\\n56 Mountain\\n' > bolt.txt",
        "hyper deck bolt.txt --game magic --turn 3",
    ])]
    Deck(Deck),

    /// Whether a Magic deck's mana works, and what to change
    #[command(everyday = [
        "files", "long", "summary", "lands", "card", "on_turn", "on", "with", "without", "swaps",
    ])]
    #[command(examples = [
        "printf '20 Counterspell\\n16 Shock\\n14 Island\\n10 Mountain\\n' > ur.txt",
        "hyper mana ur.txt",
        "hyper mana ur.txt --without Mountain=4 --with 'Steam Vents=4'",
        "hyper mana ur.txt --swaps 4 --stepwise --among 'land; Steam Vents'",
    ])]
    Mana(Mana),

    /// How many copies, turns or cards it takes to reach a chance
    #[command(everyday = [
        "unknown", "target", "largest", "game", "deck", "copies", "hand", "want", "turn", "group",
        "format",
    ])]
    #[command(examples = [
        "hyper solve --for copies --target 90% --game magic --turn 3 --want 3",
        "hyper solve --for deck --largest --target 80% --copies 12 --hand 5",
        "hyper solve --for land --target 75% --game magic --group land:2..4",
    ])]
    Solve(Solve),

    /// The best split of a deck, or the best cards to swap
    #[command(everyday = [
        "group", "need", "mean", "slots", "list", "swaps", "among", "top", "game", "turn", "format",
    ])]
    #[command(examples = [
        "hyper best --game magic --group land=18..30:2..4 --top 3",
        "hyper best --game yugioh --group a=1..12:1+ --group b=1..12:2+ --slots 15",
    ])]
    Best(Best),

    /// Keep or mulligan this hand, and what to put back
    #[command(everyday = [
        "holding", "need", "mean", "taken", "game", "list", "group", "turn", "on", "effect",
        "format",
    ])]
    #[command(examples = [
        "hyper keep --game magic --group land=24:3+ --turn 3 --holding 'land; 6 other'",
        "hyper keep --game lorcana --group a=8 --group b=8 --holding '2 a; 5 other'",
    ])]
    Keep(Keep),

    /// How many draws until you see it, and what they cost
    #[command(everyday = [
        "deck", "copies", "want", "limit", "cost", "game", "hand", "group", "need", "format",
    ])]
    #[command(examples = [
        "hyper wait --game magic --copies 24 --want 4",
        "hyper wait --deck 28 --copies 2 --limit 4 --cost 2",
    ])]
    Wait(Wait),

    /// What is known of a card, and imports of card data
    #[command(everyday = ["name", "of_game", "import", "format"])]
    #[command(examples = ["hyper cards", "hyper cards Blackcleave Cliffs"])]
    Cards(Cards),

    /// The binomial coefficient, in full
    #[command(everyday = ["n", "k", "format"], examples = ["hyper choose 60 7"])]
    Choose(Choose),
}

#[derive(Args)]
pub(super) struct Hits {
    #[command(flatten)]
    pub(super) hits: HitFlags,
    #[command(flatten)]
    pub(super) games: GamesFlags,
    #[command(flatten)]
    pub(super) question: QuestionFlags,
}

impl Hits {
    const EVERYDAY: [&str; 11] = [
        "deck", "copies", "hand", "want", "game", "turn", "on", "list", "card", "format", "explain",
    ];
}

#[derive(Args)]
pub(super) struct Multivariate {
    #[command(flatten)]
    pub(super) needs: NeedFlags,
    #[command(flatten)]
    pub(super) mean: MeanFlag,
    #[command(flatten)]
    pub(super) games: GamesFlags,
    #[command(flatten)]
    pub(super) question: QuestionFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Table {
    /// The input that runs down the grid
    #[arg(long, value_name = "INPUT")]
    pub(super) rows: Option<String>,
    /// The input that runs across it
    #[arg(long, value_name = "INPUT")]
    pub(super) columns: Option<String>,
    /// One row for each cell, in place of a grid
    #[arg(long)]
    pub(super) long: bool,
    #[command(flatten)]
    pub(super) hits: HitFlags,
    #[command(flatten)]
    pub(super) multivariate: Multivariate,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Deck {
    /// A deck list, - for stdin, or a ydke:// link
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Copies wanted (default 1), or 'turn' for land drops
    #[arg(long, value_name = "W", value_parser = values::want)]
    pub(super) want: Option<Want>,
    /// With several lists: every card, not only those that differ
    #[arg(long)]
    pub(super) long: bool,
    #[command(flatten)]
    pub(super) games: GamesFlags,
    #[command(flatten)]
    pub(super) deal: DealFlags,
    #[command(flatten)]
    pub(super) effect: EffectFlag,
    #[command(flatten)]
    pub(super) estimates: EstimateFlags,
    #[command(flatten)]
    pub(super) output: OutputFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Mana {
    /// A deck list, - for stdin, or a ydke:// link
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Only this spell, tag or type, or 'commander'
    #[arg(long, value_name = "NAME")]
    pub(super) card: Vec<String>,
    /// Every spell, lands alone, and every assumption by name
    #[arg(long)]
    pub(super) long: bool,
    /// One row for each list: spells on time, and the advice
    #[arg(long, conflicts_with_all = ["long", "swaps"])]
    pub(super) summary: bool,
    /// Add the best basic lands until the deck has N lands
    #[arg(long, value_name = "N", conflicts_with = "swaps")]
    pub(super) lands: Option<Counts>,
    /// On this turn, and not the turn that a spell costs
    #[arg(long = "turn", value_name = "T")]
    pub(super) on_turn: Option<Counts>,
    /// Take at most M of Frank Karsten's mulligans
    #[arg(long, value_name = "M")]
    pub(super) mulligans: Option<Counts>,
    #[command(flatten)]
    pub(super) game: GameFlags,
    #[command(flatten)]
    pub(super) swaps: SwapFlags,
    #[command(flatten)]
    pub(super) lists: ListFlags,
    #[command(flatten)]
    pub(super) estimates: EstimateFlags,
    #[command(flatten)]
    pub(super) output: OutputFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Solve {
    /// copies, hand, turn, extra, games, deck or a group's name
    #[arg(long = "for", value_name = "X")]
    pub(super) unknown: Option<String>,
    /// The largest X that reaches the target
    #[arg(long)]
    pub(super) largest: bool,
    #[command(flatten)]
    pub(super) hits: HitFlags,
    #[command(flatten)]
    pub(super) multivariate: Multivariate,
}

#[derive(Args)]
#[command(next_help_heading = "Builds")]
pub(super) struct Best {
    /// Only splits whose swept groups add up to S
    #[arg(long, value_name = "S")]
    pub(super) slots: Option<Counts>,
    #[command(flatten)]
    pub(super) swaps: SwapFlags,
    #[command(flatten)]
    pub(super) multivariate: Multivariate,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Keep {
    /// Mulligans already behind you (default 0)
    #[arg(long, value_name = "K")]
    pub(super) taken: Option<Counts>,
    #[command(flatten)]
    pub(super) hits: HitFlags,
    #[command(flatten)]
    pub(super) needs: NeedFlags,
    #[command(flatten)]
    pub(super) mean: MeanFlag,
    #[command(flatten)]
    pub(super) question: QuestionFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct Wait {
    /// Give up after L draws
    #[arg(long, value_name = "L")]
    pub(super) limit: Option<Counts>,
    /// The price of each draw, the hit included (default 1)
    #[arg(long, value_name = "C")]
    pub(super) cost: Option<Cost>,
    #[command(flatten)]
    pub(super) hits: HitFlags,
    #[command(flatten)]
    pub(super) needs: NeedFlags,
    #[command(flatten)]
    pub(super) group: GroupFlag,
    #[command(flatten)]
    pub(super) deal: DealFlags,
    #[command(flatten)]
    pub(super) exact: ExactFlag,
    #[command(flatten)]
    pub(super) output: OutputFlags,
}

#[derive(Args)]
pub(super) struct Cards {
    /// A card; without one, the tables at hand
    pub(super) name: Vec<String>,
    /// Only this game's cards
    #[arg(long = "game", value_name = "GAME", conflicts_with = "import")]
    pub(super) of_game: Option<CardGame>,
    /// List the built-in recipes for --effect
    #[arg(long, conflicts_with_all = ["name", "import"])]
    pub(super) recipes: bool,
    /// A file of cards, as `hyper manual cards` names them; - for stdin
    #[arg(long, value_name = "FILE", conflicts_with = "name")]
    pub(super) import: Option<PathBuf>,
    /// Keep the cards and names that the imported file lacks
    #[arg(long, requires = "import")]
    pub(super) merge: bool,
    #[command(flatten)]
    pub(super) formats: FormatFlags,
}

#[derive(Args)]
pub(super) struct Choose {
    /// How many things there are
    pub(super) n: Counts,
    /// How many are chosen
    pub(super) k: Counts,
    #[command(flatten)]
    pub(super) formats: FormatFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Generated {
    Bash,
    Zsh,
    Fish,
    Powershell,
    Man,
}

/// A setting for `run`, which takes every flag that a line of its file could have.
trait QuestionFile {
    fn with_flags_of_questions(self) -> Self;
}

impl QuestionFile for clap::Command {
    fn with_flags_of_questions(self) -> Self {
        // Finding those flags builds every command again, so it waits until `run` is asked for.
        self.defer(|run| {
            values::taking_negative_numbers(run.args(flags_of_questions())).everyday([
                "questions",
                "list",
                "game",
                "format",
            ])
        })
    }
}

/// Each flag that some question takes, once. These can be set for a whole question file.
pub(super) fn flags_of_questions() -> Vec<clap::Arg> {
    let questions = Question::augment_subcommands(clap::Command::default());
    let mut flags: Vec<clap::Arg> = vec![];
    for flag in questions.get_subcommands().flat_map(clap::Command::get_arguments) {
        let is_new = flags.iter().all(|known| known.get_long() != flag.get_long());
        let is_for_files = flag
            .get_long()
            .is_some_and(|name| !["help", "import", "merge", "recipes"].contains(&name));
        if is_new && is_for_files {
            flags.push(flag.clone());
        }
    }
    flags
}

/// The questions that take a flag such as `--need`.
pub(super) fn commands_with(flag: &str) -> Vec<String> {
    let name = flag.strip_prefix("--");
    let has_flag = |command: &&clap::Command| {
        name.is_some() && command.get_arguments().any(|argument| argument.get_long() == name)
    };
    let questions = Question::augment_subcommands(clap::Command::default());
    questions.get_subcommands().filter(has_flag).map(|command| command.get_name().into()).collect()
}
