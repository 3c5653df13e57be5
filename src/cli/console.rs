//! What is known of the terminal, and all writing to it. anstream makes colour work on Windows.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use terminal_size::{Width, terminal_size_of};

use crate::fault::Fault;
use crate::render::{self, Severity, printable};

const DEFAULT_WIDTH: usize = 80;
const MOST_NOTES: usize = 40;

pub(super) struct Console {
    /// What `--color` says, unless that is `auto`.
    color: Option<bool>,
    /// The columns that an answer may fill.
    pub(super) width: usize,
    pub(super) stdout_is_terminal: bool,
    pub(super) stderr_is_terminal: bool,
}

/// A command to try. It gets a line of its own, so that it can be copied whole.
#[derive(Debug, thiserror::Error)]
#[error("hyper has other words for that; did you mean this?")]
pub(super) struct Suggestion(pub(super) String);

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
            color: if says("always") { Some(true) } else { says("never").then_some(false) },
            width: stdout_width(),
            stdout_is_terminal: io::stdout().is_terminal(),
            stderr_is_terminal: io::stderr().is_terminal(),
        }
    }

    fn colors(&self, is_terminal: bool) -> bool {
        let declined =
            || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || is_dumb();
        self.color.unwrap_or_else(|| is_terminal && !declined())
    }

    pub(super) fn colors_stdout(&self) -> bool {
        self.colors(self.stdout_is_terminal)
    }

    pub(super) fn shows_progress(&self) -> bool {
        self.stderr_is_terminal && !is_dumb()
    }

    fn message(&self, severity: Severity, text: &str) -> String {
        render::message(severity, text, stderr_width(), self.colors(self.stderr_is_terminal))
    }

    /// Prints each distinct note once, with `place` before it.
    pub(super) fn print_notes(&self, place: &str, notes: impl Iterator<Item = String>) {
        let mut known = FxHashSet::default();
        let mut notes: Vec<String> = notes.filter(|note| known.insert(note.clone())).collect();
        if notes.len() > MOST_NOTES && self.stderr_is_terminal {
            let more = format!("and {} more notes", notes.len() - MOST_NOTES);
            // The last ones are about the answer itself.
            notes.splice(MOST_NOTES / 2..notes.len() - MOST_NOTES / 2, [more]);
        }
        print_aside(
            &notes
                .iter()
                .map(|note| self.message(Severity::Note, &format!("{place}{note}")))
                .collect::<String>(),
        );
    }

    /// Prints an error with `place` before it, and then any lines that point to the mistake.
    pub(super) fn print_error(&self, place: &str, error: &anyhow::Error) {
        let (first, rest) = words(error);
        print_aside(&self.message(Severity::Error, &format!("{place}{first}")));
        print_lines(&rest.lines().collect::<Vec<_>>());
        if let Some(Suggestion(command)) = error.downcast_ref() {
            print_lines(&[format!("  {command}")]);
        }
        if let Some(Fault::Condition(fault)) = error.downcast_ref() {
            print_aside(&render::located(fault, self.colors(self.stderr_is_terminal)));
        }
    }
}

/// The message, and any lines that follow it. clap's quotes what was typed, so it is cleaned like
/// any other user's text.
pub(super) fn words(error: &anyhow::Error) -> (String, String) {
    let Some(mistake) = error.downcast_ref::<clap::Error>() else {
        let text = format!("{error:#}");
        // Only this fault has a line to copy. Any other line end came with the user's text.
        let has_line = matches!(error.downcast_ref(), Some(Fault::NothingToJudgeBy { .. }));
        let (first, rest) = text.split_once('\n').filter(|_| has_line).unwrap_or((&text, ""));
        return (first.into(), rest.into());
    };
    let text = mistake.render().to_string();
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    (first.trim_start_matches("error: ").into(), rest.into())
}

fn stdout_width() -> usize {
    let declared = || env::var("COLUMNS").ok()?.parse().ok();
    let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
    width.or_else(declared).unwrap_or(DEFAULT_WIDTH).clamp(20, 10_000)
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Whether to use colour has been decided by then, so whatever is written is passed on.
pub(super) fn stdout() -> impl Write {
    AutoStream::always(io::stdout().lock())
}

pub(super) fn print(bytes: &[u8]) -> Result<()> {
    let mut out = stdout();
    written(out.write_all(bytes).and_then(|()| out.flush()))
}

/// A reader that has seen enough, such as `head`, is no fault.
pub(super) fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

/// To standard error. There is nowhere left to report a failure of that.
pub(super) fn print_aside(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

pub(super) fn print_lines(lines: &[impl AsRef<str>]) {
    for line in lines {
        print_aside(&format!("{}\n", printable(line.as_ref())));
    }
}

/// The columns of the terminal that standard error goes to, if it goes to one.
fn stderr_width() -> Option<usize> {
    terminal_size_of(io::stderr()).map(|(Width(width), _)| width.into())
}
