//! Help, and what is wrong with a command line that cannot be parsed.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Subcommand};

use super::args::{self, Cli, Command};
use super::console::{self, Console, Suggestion};
use super::manual;
use super::translate::translated;
use crate::english::{for_shell, listed, quoted};

/// `hyper FILE` is `hyper deck FILE`. `hyper pokemon` and `hyper help pokemon` show that page of the manual.
pub(super) fn with_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_page = |word: &OsString| {
        word.to_str().is_some_and(|word| manual::has_page(word) && !Command::has_subcommand(word))
    };
    match &arguments[..] {
        [_, first, ..] if is_list(first) => arguments.insert(1, "deck".into()),
        [_, topic] if is_page(topic) => arguments.insert(1, "manual".into()),
        [_, help, topic] if help == "help" && is_page(topic) => arguments[1] = "manual".into(),
        _ => {}
    }
    arguments
}

/// Whether the first word of a line names a deck list, and not a command.
pub(super) fn is_list(first: &OsStr) -> bool {
    let text = first.to_string_lossy();
    let is_path = text.contains(['.', '/', '\\']) && !text.starts_with('-');
    !Command::has_subcommand(&text)
        && text != "help"
        && (text == "-" || is_path || Path::new(first).is_file())
}

/// The same command line as an estimate, which has no fraction.
pub(super) fn with_simulate(arguments: &[OsString]) -> String {
    let words = arguments.iter().skip(1).filter(|word| *word != "--fraction" && *word != "--exact");
    let words: Vec<String> = words.map(|word| for_shell(&word.to_string_lossy())).collect();
    format!("hyper {} --simulate", words.join(" "))
}

pub(super) fn help_or_mistake(
    error: clap::Error,
    arguments: &[OsString],
    console: &Console,
) -> Result<()> {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let text = whole_help(&error, arguments).unwrap_or_else(|| error.render());
        let text = if console.colors_stdout() { text.ansi().to_string() } else { text.to_string() };
        return console::print(text.as_bytes());
    }
    Err(mistake(error, arguments))
}

/// A command's `--help`, with every flag on a line as in `-h`. clap's own gives each flag three.
fn whole_help(error: &clap::Error, arguments: &[OsString]) -> Option<StyledStr> {
    if error.kind() != ErrorKind::DisplayHelp || arguments.iter().any(|word| word == "-h") {
        return None;
    }
    let mut program = Cli::command();
    program.build();
    let command =
        program.find_subcommand(arguments.iter().skip(1).find(|word| *word != "help")?)?;
    let closing = command.get_after_long_help().cloned().unwrap_or_default();
    Some(
        command
            .clone()
            .mut_args(|flag| flag.hide_short_help(false))
            .after_help(closing)
            .render_help(),
    )
}

pub(super) fn mistake(error: clap::Error, arguments: &[OsString]) -> anyhow::Error {
    if let Some(word) = not_text(&error, arguments) {
        return anyhow!(
            "the argument {} is not UTF-8; set the terminal to UTF-8, or save the script that has \
             it as UTF-8",
            quoted(&word.to_string_lossy())
        );
    }
    let typed: Vec<String> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into()).collect();
    if let Some(line) = translated(&typed).filter(|line| parses(line)) {
        let line: Vec<String> = line.iter().map(|word| for_shell(word)).collect();
        return Suggestion(format!("hyper {}", line.join(" "))).into();
    }
    if let (ErrorKind::UnknownArgument, Some(flag)) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    {
        let command = arguments.get(1).map(|command| command.to_string_lossy()).unwrap_or_default();
        let flag = flag.to_string();
        let owners = args::commands_with(&flag);
        if ["--output", "--out", "-o"].contains(&&*flag) {
            return anyhow!(
                "hyper writes to standard output, so end the line with a format and a file, as in \
                 --csv > out.csv"
            );
        } else if let Some(owner) = owners.first().filter(|_| command.starts_with('-')) {
            return anyhow!(
                "the command comes first, as in `hyper {owner} {flag} ...`; `hyper --help` \
                 lists them"
            );
        } else if !owners.is_empty() {
            return anyhow!(
                "{flag} does not apply to `hyper {command}`; it works with {}",
                listed(owners, "and")
            );
        } else if let Some(mend) = place_for(&flag, &typed) {
            return anyhow!("unexpected argument '{flag}'; {mend}");
        }
    }
    error.into()
}

/// The argument that is to blame for not being UTF-8, if any. A file's name need not be.
fn not_text<'a>(error: &clap::Error, arguments: &'a [OsString]) -> Option<&'a OsString> {
    let is_blamed = error.kind() == ErrorKind::InvalidUtf8
        || error.to_string().contains(char::REPLACEMENT_CHARACTER);
    let garbled = arguments.iter().skip(1).filter(|word| is_blamed && word.to_str().is_none());
    garbled.min_by_key(|word| Path::new(word).exists())
}

/// A word that belongs to no flag is most often a list, or the rest of a value.
fn place_for(word: &str, typed: &[String]) -> Option<String> {
    let command = typed.first().filter(|_| !word.starts_with('-'))?;
    let takes = |flag: &str, value: &str| parses(&[command, flag, value].map(String::from));
    let ending = Path::new(word).extension().and_then(|ending| ending.to_str());
    let is_file_name = ending.is_some_and(|ending| ending.starts_with(char::is_alphabetic));
    if is_file_name && takes("--list", word) {
        return Some(format!("if that is a deck list, give it as --list {}", for_shell(word)));
    }
    let mut flags = typed.chunk_by(|_, next| !next.starts_with("--")).skip(1);
    let (flag, words) =
        flags.find(|flag| flag.iter().skip(2).any(|later| later == word))?.split_first()?;
    let value = words.join(" ");
    takes(flag, &value).then(|| {
        format!("a value of several words goes in quotes, as in {flag} {}", for_shell(&value))
    })
}

/// Whether a command line, given without the program's name, is a valid one.
fn parses(line: &[String]) -> bool {
    Cli::command().no_binary_name(true).try_get_matches_from(line).is_ok()
}
