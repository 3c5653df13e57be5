//! `hyper run`: each line of a question file, answered as if it had been typed.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ContextKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::console::{self, Suggestion};
use super::decode::DecodeError;
use super::given::Given;
use super::lines::{LineError, Lines};
use super::session::{ANSWERED, BAD_INPUT, Session};
use super::{commands, usage};
use crate::present;
use crate::render::{Document, Format};

/// Notes that are remembered, so as not to be repeated for each line.
const MOST_NOTES: usize = 1000;

struct Batch<'a> {
    session: &'a mut Session,
    name: String,
    folder: &'a Path,
    /// The flags of the command line, which win over all others.
    flags: &'a Given,
    /// The flags that lines of flags have set so far.
    defaults: Given,
    /// The parser of each command, kept because building one takes longer than a simple question.
    parsers: FxHashMap<&'static str, clap::Command>,
    noted: FxHashSet<String>,
    /// The output format of the current line, as far as that line has been read.
    format: Format,
    has_asked: bool,
}

/// Returns the highest of the lines' exit codes.
pub(super) fn run(flags: &Given, session: &mut Session) -> Result<u8> {
    let file =
        flags.places("questions").pop().context("give a file of questions, or - for stdin")?;
    let name = file.name();
    let unreadable = || format!("{name}: cannot read it as a file");
    let mut lines = Lines::new(session.files.open(&file)?);
    (session.document, session.files.are_shared) = (Document::of_many(), true);
    let mut batch = Batch {
        session,
        name: name.clone(),
        folder: file.path.parent().unwrap_or(Path::new("")),
        flags,
        defaults: Given::default(),
        parsers: FxHashMap::default(),
        noted: FxHashSet::default(),
        format: flags.format(),
        has_asked: false,
    };
    let (mut code, mut flushed) = (ANSWERED, Ok(()));
    while !batch.session.is_closed {
        // The sender may be waiting for an answer before it asks on.
        let mut flush =
            || flushed = std::mem::replace(&mut flushed, Ok(())).and(batch.session.flush());
        match lines.next(&mut flush).with_context(unreadable)? {
            Some((1, Err(error @ LineError::Undecodable(DecodeError::Binary)))) => {
                bail!("{name}: {error}")
            }
            Some((number, line)) => code = code.max(batch.take(number, line)?),
            None => break,
        }
    }
    if !batch.has_asked && code == ANSWERED && !file.is_stdin() {
        bail!(
            "{name}: the file has no question; write one on each line, as in: at-least \
             --game magic --copies 4"
        );
    }
    flushed.map(|()| code)
}

impl Batch<'_> {
    /// Returns the line's exit code. Only a failed write is an error here.
    fn take(&mut self, number: u64, line: Result<String, LineError>) -> Result<u8> {
        self.format = self.ambient().format();
        let outcome = line.map_err(Into::into).and_then(|line| self.obey(line.trim()));
        let code = if outcome.is_ok() { self.session.exit_code() } else { BAD_INPUT };
        if let Err(error) = &outcome {
            let ((mut message, rest), format) = (console::words(error), self.format);
            message += &rest;
            message.extend(error.downcast_ref().map(|Suggestion(command)| format!(" {command}")));
            self.session.write(|document, out| document.error(&message, number, format, out))?;
        }
        let notes = self.new_notes();
        if !notes.is_empty() || outcome.is_err() || self.session.console.stdout_is_terminal {
            self.session.flush()?;
            let place = format!("{}: ", present::list::place(&self.name, Some(number as usize)));
            self.session.console.print_notes(&place, notes.into_iter());
            outcome.err().inspect(|error| self.session.console.print_error(&place, error));
        }
        self.session.hide_progress();
        Ok(code)
    }

    /// A missed target is told for every line, and any other note once.
    fn new_notes(&mut self) -> Vec<String> {
        if self.noted.len() > MOST_NOTES {
            self.noted.clear();
        }
        let mut notes: Vec<String> =
            self.session.context.notes.drain(..).map(|note| present::note::words(&note)).collect();
        notes.retain(|note| self.noted.insert(note.clone()));
        notes.extend(self.session.missed.drain(..).map(|note| present::note::words(&note)));
        notes
    }

    /// The flags that hold where a line has none of its own.
    fn ambient(&self) -> Given {
        self.flags.clone().over(&self.defaults)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        if let Some(text) = line.strip_prefix("##").filter(|text| text.starts_with([' ', '\t'])) {
            let style = self.ambient().style(&self.session.console)?;
            return self.session.write(|document, out| document.heading(text.trim(), &style, out));
        }
        let words = words(line)?;
        match words.first().map(|word| (word, commands::find(word))) {
            None => Ok(()),
            Some((_, Some(command))) => self.ask(command, &words),
            Some((word, None)) if word.starts_with("--") => {
                let parser = self.parsers.entry("").or_insert_with(commands::any_flags);
                let matches = parser.try_get_matches_from_mut(&words).map_err(brief)?;
                self.defaults = Given::new(matches, self.folder).over(&self.defaults);
                Ok(())
            }
            Some(_) => match &usage::with_command(arguments(&words))[..] {
                [_, command, _, ..] if *command != *words[0] => self
                    .obey(&format!("deck {}", shlex::try_join(words.iter().map(String::as_str))?)),
                _ => Err(mistake(&words, None)),
            },
        }
    }

    fn ask(&mut self, command: &'static commands::Command, words: &[String]) -> Result<()> {
        self.has_asked = true;
        let parser = self.parsers.entry(command.name).or_insert_with(|| commands::parser(command));
        let matches = parser.try_get_matches_from_mut(&words[1..]);
        let own = matches.map(|matches| Given::new(matches, self.folder));
        if !command.is_question() || own.as_ref().is_ok_and(|own| !own.places("import").is_empty())
        {
            bail!(commands::ONLY_QUESTIONS);
        }
        let own = own.map_err(|error| mistake(words, Some(error)))?;
        let defaults = self.defaults.for_question(parser, &own);
        let given = self.flags.for_question(parser, &own).over(&own.over(&defaults));
        self.format = given.format();
        self.session.context.progress.reset();
        (command.run)(&given, self.session)
    }
}

/// Without a prompt or the program's name, which may have been pasted with the line.
fn words(line: &str) -> Result<Vec<String>> {
    let mut words = shlex::split(line).context(
        "a quote is never closed; a name with an apostrophe goes in double quotes, \
         and a line that goes on ends with \\",
    )?;
    if words.iter().any(|word| word.starts_with('‘')) {
        bail!(
            "the line has curly quotes, as a word processor writes them; put plain ones \
             in their place"
        );
    }
    for start in [&["$"][..], &["hyper", "hyper.exe", "./hyper"]] {
        if words.first().is_some_and(|first| start.contains(&first.as_str())) {
            words.remove(0);
        }
    }
    Ok(words)
}

fn arguments(words: &[String]) -> Vec<OsString> {
    ["hyper"].into_iter().chain(words.iter().map(String::as_str)).map(OsString::from).collect()
}

/// Worded as on the command line. Without an `error`, the command itself is unknown.
fn mistake(words: &[String], error: Option<clap::Error>) -> anyhow::Error {
    let arguments = arguments(words);
    match error.or_else(|| commands::program().try_get_matches_from(&arguments).err()) {
        Some(error) if error.use_stderr() => {
            usage::mistake(error, &arguments).downcast().map_or_else(|other| other, brief)
        }
        _ => anyhow!(commands::ONLY_QUESTIONS),
    }
}

/// Words a mistake of clap's on one line, without the usage.
fn brief(error: clap::Error) -> anyhow::Error {
    if !error.use_stderr() {
        return anyhow!(commands::ONLY_QUESTIONS);
    }
    if let Some(word) = error.get(ContextKind::InvalidSubcommand)
        && error.get(ContextKind::SuggestedSubcommand).is_none()
    {
        return anyhow!(
            "'{word}' is no command; a question starts with one, such as at-least or mana, \
             a comment with #, and a deck list is named with --list"
        );
    }
    let text = error.render().to_string();
    let parts = text.trim_start_matches("error: ").split("\n\n");
    let parts =
        parts.take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    anyhow!(
        parts
            .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join("; ")
    )
}
