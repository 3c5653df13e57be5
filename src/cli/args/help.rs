//! The layout of the help. `-h` fits one screen, and `--help` has every flag.

use clap::{Arg, ArgAction, Command};

/// The commands with which the parts of the overview start, and the names of those parts.
const PARTS: [(&str, &str); 4] =
    [("at-least", "Odds"), ("deck", "Build"), ("keep", "Play"), ("cards", "More")];

/// Settings that `#[command(...)]` can use beside clap's own.
pub(super) trait Help {
    /// Makes the program's help a list of its commands, by what a player wants to do.
    fn with_overview(self) -> Self;

    /// Puts examples under the command's summary. The tests run them.
    fn examples<const N: usize>(self, lines: [&str; N]) -> Self;

    /// Has `-h` show only the flags of these fields, in this order.
    fn everyday<const N: usize>(self, fields: [&str; N]) -> Self;
}

impl Help for Command {
    fn with_overview(self) -> Self {
        let mut text = String::from("{about}.\n\n");
        text += "  hyper at-least --deck 60 --copies 4 --hand 7\n  hyper mana deck.txt\n\n";
        for command in self.get_subcommands() {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            let part = PARTS.iter().find(|(first, _)| *first == name).map_or("", |(_, part)| part);
            text += &format!("{part:7}{name:14}{about}\n");
        }
        self.help_template(
            text + "\n`hyper COMMAND -h` has examples; `hyper manual` has the rest.\n",
        )
    }

    fn examples<const N: usize>(self, lines: [&str; N]) -> Self {
        // The template itself is never wrapped. It leaves out `before_help`, which the man page reads.
        let examples = lines.join("\n  ");
        let rest = "{usage-heading} {usage}\n\n{all-args}{after-help}";
        self.help_template(format!("{{about}}\n\n  {examples}\n\n{rest}"))
            .before_help(lines.join("\n"))
    }

    fn everyday<const N: usize>(mut self, fields: [&str; N]) -> Self {
        for field in fields {
            let exists = self.get_arguments().any(|flag| flag.get_id() == field);
            assert!(exists, "`{}` has no field `{field}` to show in -h", self.get_name());
        }
        if self.get_arguments().count() > N {
            self = self
                .after_help("Counts take 4, 2,3,4 or 1..4. --help lists every flag.")
                .after_long_help("Counts take 4, 2,3,4 or 1..4. See also `hyper manual`.");
        }
        let place = |flag: Arg| match fields.iter().position(|field| flag.get_id() == field) {
            Some(position) => {
                flag.hide_short_help(false).help_heading(None).display_order(position)
            }
            None => flag.hide_short_help(true),
        };
        let help = Arg::new("help").short('h').long("help").action(ArgAction::Help);
        let help = help.help("Show this help; -h is shorter").hide_short_help(true);
        self.mut_args(place).disable_help_flag(true).arg(help.help_heading(None).display_order(N))
    }
}
