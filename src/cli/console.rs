//! What is known of the terminal, and everything that goes to standard error.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail};
use clap::error::{ContextKind, ErrorKind};
use terminal_size::{Width, terminal_size_of};

use super::{BAD_INPUT, commands};
use crate::english::listed;
use crate::question;
use crate::render::{self, Severity, printable};

const DEFAULT_WIDTH: usize = 80;
const MOST_NOTES: usize = 40;

pub(super) struct Console {
    /// What `--color` says, unless that is `auto`.
    color: Option<bool>,
    pub(super) stdout_is_terminal: bool,
    pub(super) stderr_is_terminal: bool,
    pub(super) notes: Vec<String>,
}

impl Console {
    /// Reads `--color` by itself, as it also applies when the other flags cannot be read.
    pub(super) fn new(arguments: &[OsString]) -> Self {
        let says = |value: &str| {
            let joined = arguments.iter().any(|argument| {
                argument.to_str().and_then(|text| text.strip_prefix("--color=")) == Some(value)
            });
            joined || arguments.windows(2).any(|pair| pair[0] == "--color" && pair[1] == value)
        };
        Self {
            color: says("always").then_some(true).or(says("never").then_some(false)),
            stdout_is_terminal: io::stdout().is_terminal(),
            stderr_is_terminal: io::stderr().is_terminal(),
            notes: vec![],
        }
    }

    pub(super) fn color(&self, is_terminal: bool) -> bool {
        let declined =
            || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || is_dumb();
        self.color.unwrap_or_else(|| is_terminal && !declined())
    }

    pub(super) fn width(&self) -> usize {
        let measured = self.stdout_is_terminal.then(|| terminal_size_of(io::stdout())).flatten();
        let declared = || env::var("COLUMNS").ok()?.parse().ok();
        measured
            .map(|(Width(width), _)| width.into())
            .or_else(declared)
            .unwrap_or(DEFAULT_WIDTH)
            .clamp(20, 10_000)
    }

    fn message(&self, severity: Severity, text: &str) -> String {
        let width = terminal_size_of(io::stderr()).map(|(Width(width), _)| width.into());
        render::message(severity, text, width, self.color(self.stderr_is_terminal))
    }

    pub(super) fn print_lines(&self, lines: &[String]) {
        lines.iter().for_each(|line| print_aside(&format!("{}\n", printable(line))));
    }

    pub(super) fn print_notes(&mut self) {
        let mut known = rustc_hash::FxHashSet::default();
        let mut notes: Vec<&str> =
            self.notes.iter().map(String::as_str).filter(|&note| known.insert(note)).collect();
        let more = format!("and {} more notes", notes.len().saturating_sub(MOST_NOTES));
        if notes.len() > MOST_NOTES && self.stderr_is_terminal {
            // The last ones are about the answer itself.
            notes.splice(MOST_NOTES / 2..notes.len() - MOST_NOTES / 2, [&*more]);
        }
        print_aside(
            &notes.iter().map(|note| self.message(Severity::Note, note)).collect::<String>(),
        );
    }

    pub(super) fn print_error(&self, error: &anyhow::Error) {
        print_aside(&self.message(Severity::Error, &format!("{error:#}")));
        if let Some(question::Error::Condition(fault)) = error.downcast_ref() {
            print_aside(&render::located(fault, self.color(self.stderr_is_terminal)));
        }
    }

    /// Prints help, or says what is wrong with the command line.
    pub(super) fn usage(&self, error: &clap::Error, arguments: &[OsString]) -> Result<u8> {
        let text = error.render();
        let is_help = !error.use_stderr()
            || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
        if is_help {
            let text = if self.color(self.stdout_is_terminal) {
                text.ansi().to_string()
            } else {
                text.to_string()
            };
            return super::print(text.as_bytes());
        }
        let command = arguments.get(1).map(|command| command.to_string_lossy()).unwrap_or_default();
        if let (ErrorKind::UnknownArgument, Some(flag)) =
            (error.kind(), error.get(ContextKind::InvalidArg))
        {
            let flag = flag.to_string();
            let owners = commands::with_flag(&flag);
            if command.starts_with('-') && !owners.is_empty() {
                bail!(
                    "the command comes first, as in `hyper {} {flag} ...`; `hyper --help` lists \
                     them",
                    owners[0]
                );
            } else if !owners.is_empty() {
                bail!(
                    "{flag} does not apply to `hyper {command}`; it works with {}",
                    listed(owners, "and")
                );
            }
        }
        // The message quotes what was typed, so it is cleaned like any other user's text.
        let text = text.to_string();
        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
        print_aside(&self.message(Severity::Error, first.trim_start_matches("error: ")));
        self.print_lines(&rest.lines().map(String::from).collect::<Vec<_>>());
        Ok(BAD_INPUT)
    }
}

pub(super) fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// There is nowhere left to report a failure of standard error.
pub(super) fn print_aside(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
