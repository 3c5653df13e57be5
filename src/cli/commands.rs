//! The commands and their help. A command's flags are built only when it is the one that runs.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Arg, ArgAction, Command, value_parser};

use super::{flags, generate};
use crate::counts::Counts;

struct Spec {
    name: &'static str,
    about: &'static str,
    examples: &'static [&'static str],
    /// The flags that `-h` shows, in its order.
    everyday: &'static str,
}

const COUNTING: &str = "deck copies hand want game turn on list card format explain";

const SPECS: [Spec; 12] = [
    Spec {
        name: "at-least",
        about: "Chance of drawing at least some copies",
        examples: &[
            "hyper at-least --deck 60 --copies 4 --hand 7",
            "hyper at-least --game magic --copies 24 --want 4 --turn 4 --on both",
            "hyper at-least --game yugioh --copies 6..12 --csv",
        ],
        everyday: COUNTING,
    },
    Spec {
        name: "single",
        about: "Chance of exactly some copies, or of every count",
        examples: &[
            "hyper single --deck 60 --copies 24 --hand 7",
            "hyper single --game limited --copies 17 --want 3",
        ],
        everyday: COUNTING,
    },
    Spec {
        name: "multivariate",
        about: "Several kinds of card at once, or any condition",
        examples: &[
            "hyper multivariate --deck 60 --hand 7 --group bolt=4:1+ --group land=24:2..4",
            "hyper multivariate --game yugioh --group a=9 --group b=2 --need 'a and not b'",
        ],
        everyday: "deck hand group need given game turn on list format explain",
    },
    Spec {
        name: "table",
        about: "The same questions as a grid, such as copies by turn",
        examples: &[
            "hyper table --game magic --copies 1..12",
            "hyper table --game magic --copies 20..27 --want turn",
            "hyper table --deck 40 --copies 1..3 --hand 5..10 --csv",
        ],
        everyday: "game deck copies hand want turn on need rows columns format",
    },
    Spec {
        name: "at-most",
        about: "Chance of drawing at most some copies",
        examples: &[
            "hyper at-most --deck 40 --copies 2 --hand 5 --want 0",
            "hyper at-most --game magic --copies 24 --want 2 --turn 4",
        ],
        everyday: COUNTING,
    },
    Spec {
        name: "deck",
        about: "A deck list as it was read, with the odds of each card and tag",
        examples: &[
            "printf '4 Lightning Bolt\\n56 Mountain\\n' > bolt.txt",
            "hyper deck bolt.txt --game magic --turn 3",
        ],
        everyday: "file game hand turn tag with without format",
    },
    Spec {
        name: "solve",
        about: "How many copies, turns or cards it takes to reach a chance",
        examples: &[
            "hyper solve --for copies --target 90% --game magic --turn 3 --want 3",
            "hyper solve --for deck --largest --target 80% --copies 12 --hand 5",
            "hyper solve --for land --target 75% --game magic --group land:2..4",
        ],
        everyday: "for target largest game deck copies hand want turn group format",
    },
    Spec {
        name: "best",
        about: "Which split of the deck gives the best chance",
        examples: &[
            "hyper best --game magic --group land=18..30:2..4 --top 3",
            "hyper best --game yugioh --group a=1..12:1+ --group b=1..12:2+ --slots 15",
        ],
        everyday: "group need slots top game deck hand turn on format",
    },
    Spec {
        name: "wait",
        about: "How many draws until you see it, and what they cost",
        examples: &[
            "hyper wait --game magic --copies 24 --want 4",
            "hyper wait --deck 28 --copies 2 --limit 4 --cost 2",
        ],
        everyday: "deck copies want limit cost game hand group need format",
    },
    Spec {
        name: "choose",
        about: "The binomial coefficient, in full",
        examples: &["hyper choose 60 7"],
        everyday: "n k format",
    },
    Spec {
        name: "manual",
        about: "The manual's pages",
        examples: &["hyper manual", "hyper manual conditions"],
        everyday: "topic",
    },
    Spec {
        name: "generate",
        about: "Shell completions or the man page",
        examples: &["hyper generate bash > hyper.bash", "hyper generate man > hyper.1"],
        everyday: "kind",
    },
];

const OVERVIEW: &str = "\
Exact odds of drawing cards.

  hyper at-least --deck 60 --copies 4 --hand 7
  hyper table --game magic --copies 1..12

{usage-heading} {usage}

Commands:
{subcommands}

`hyper COMMAND -h` has examples; `hyper manual` has the rest.
";

pub(super) fn hyper() -> Command {
    Command::new("hyper")
        .bin_name("hyper")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Exact odds of drawing cards")
        .help_template(OVERVIEW)
        .max_term_width(100)
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands(
            SPECS.iter().map(|spec| Command::new(spec.name).about(spec.about).defer(complete)),
        )
}

/// A command's flags, by heading.
fn sections(command: &str) -> Vec<(&'static str, Vec<Arg>)> {
    let positional = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).value_name(value).help(help)
    };
    let count = |name, value, help| {
        positional(name, value, help)
            .required(true)
            .allow_negative_numbers(true)
            .value_parser(Counts::from_str)
    };
    let with_hits = |own: Vec<Arg>| [own, flags::hits(), flags::needs()].concat();
    let mut asked = match command {
        "manual" => {
            return vec![(
                "",
                vec![positional("topic", "TOPIC", "A page; without one, the list of pages")],
            )];
        }
        "generate" => {
            return vec![(
                "",
                vec![
                    positional("kind", "KIND", "What to write to stdout")
                        .required(true)
                        .value_parser(generate::KINDS),
                ],
            )];
        }
        "choose" => {
            let numbers = vec![
                count("n", "N", "How many things there are"),
                count("k", "K", "How many are chosen"),
            ];
            return vec![("", numbers), ("Output", flags::formats())];
        }
        "deck" => {
            let file = positional("file", "FILE", "A deck list, - for stdin, or a ydke:// link");
            vec![
                file.action(ArgAction::Append)
                    .value_parser(value_parser!(PathBuf))
                    .required_unless_present("list"),
                flags::want(),
            ]
        }
        "multivariate" => flags::needs(),
        "best" => [flags::best(), flags::needs()].concat(),
        "table" => with_hits(flags::table()),
        "solve" => with_hits(flags::solve()),
        "wait" => with_hits(flags::wait()),
        _ => flags::hits(),
    };
    asked.extend((command != "deck").then(flags::group));
    asked.push(flags::given());
    vec![
        ("Question", asked),
        ("Deck and cards seen", flags::deck_and_draws()),
        ("Deck lists", [vec![flags::list()], flags::list_changes()].concat()),
        ("Mulligans", flags::mulligans()),
        ("Output", [flags::formats(), flags::figures()].concat()),
    ]
}

fn complete(mut command: Command) -> Command {
    let Some(spec) = SPECS.iter().find(|spec| spec.name == command.get_name()) else {
        return command;
    };
    let mut has_more = false;
    for (heading, arguments) in sections(spec.name) {
        for argument in arguments {
            command = command.arg(
                match spec.everyday.split(' ').position(|name| argument.get_id() == name) {
                    Some(position) => argument.display_order(position),
                    None => {
                        has_more = true;
                        argument.hide_short_help(true).help_heading(heading)
                    }
                },
            );
        }
    }
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help)
        .help("Show this help; -h is shorter")
        .hide_short_help(true);
    if has_more {
        command = command
            .after_help("Counts take 4, 2,3,4 or 1..4. --help lists every flag.")
            .after_long_help("Counts take 4, 2,3,4 or 1..4. See also `hyper manual`.");
    }
    // Examples go in the template itself, which is never wrapped.
    let template = format!(
        "{{about}}\n\n  {}\n\n{{usage-heading}} {{usage}}\n\n{{all-args}}{{after-help}}",
        spec.examples.join("\n  ")
    );
    command.help_template(template).disable_help_flag(true).arg(help.display_order(999))
}

pub(super) fn examples(command: &str) -> &'static [&'static str] {
    SPECS.iter().find(|spec| spec.name == command).map_or(&[], |spec| spec.examples)
}

/// The commands that take a flag such as `--need`.
pub(super) fn with_flag(flag: &str) -> Vec<&'static str> {
    let has_flag = |name: &&str| {
        let mut arguments = sections(name).into_iter().flat_map(|(_, arguments)| arguments);
        arguments.any(|argument| {
            argument.get_long().is_some_and(|long| flag.strip_prefix("--") == Some(long))
        })
    };
    SPECS.iter().map(|spec| spec.name).filter(has_flag).collect()
}
