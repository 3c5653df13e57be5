//! `hyper run`: each line of a question file, answered as if it had been typed.

mod lines;
mod words;

use std::ffi::OsString;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ContextKind;
use clap::{Args, Command, CommandFactory, FromArgMatches, Subcommand};
use rustc_hash::FxHashSet;

use super::args::{self, Cli, Question, sets::FormatFlags};
use super::console::{self, Suggestion};
use super::decode::{DecodeError, decode};
use super::files::{Files, Folders, is_stdin, name_of};
use super::session::{ANSWERED, BAD_INPUT, Session};
use super::{commands, usage};
use crate::present;
use crate::render::{Document, Format};
use lines::{LineError, Lines};
use words::Words;

const ONLY_QUESTIONS: &str = "a question file can only ask; type run, generate, manual, help and \
    cards --import at the command line";
/// Notes that are remembered, so as not to be repeated for each line.
const MOST_NOTES: usize = 1000;

struct Batch<'a> {
    session: &'a mut Session,
    name: String,
    folder: &'a Path,
    /// The flags of the command line, which win over all others.
    flags: Words,
    /// The flags that lines of flags have set so far.
    defaults: Words,
    /// All the flags that hold for the line in hand, as far as that line has been read.
    current: Words,
    /// The parser of a question, and that of a line of flags.
    questions: Command,
    any_flags: Command,
    noted: FxHashSet<String>,
    has_asked: bool,
}

/// `arguments` are those that follow `hyper run`. Returns the highest of the lines' exit codes.
pub(super) fn run(file: &Path, arguments: &[OsString], session: &mut Session) -> Result<u8> {
    let name = name_of(file);
    let unreadable = || format!("{name}: cannot read it as a file");
    let mut lines = Lines::new(open(file, &mut session.files)?);
    (session.document, session.files.are_shared) = (Document::of_many(), true);
    let any_flags = Command::new("hyper").no_binary_name(true).args(args::flags_of_questions());
    let mut batch = Batch {
        session,
        name: name.clone(),
        folder: file.parent().unwrap_or(Path::new("")),
        flags: Words::of(arguments, &any_flags),
        defaults: Words::default(),
        current: Words::default(),
        questions: Cli::command().no_binary_name(true),
        any_flags,
        noted: FxHashSet::default(),
        has_asked: false,
    };
    let mut code = ANSWERED;
    while !batch.session.is_closed {
        match lines.next().with_context(unreadable)? {
            Some((1, Err(error @ LineError::Undecodable(_)))) => bail!("{name}: {error}"),
            Some((number, line)) => code = code.max(batch.take(number, line)?),
            None => break,
        }
        // The sender may be waiting for an answer before it asks on.
        if lines.must_wait() {
            batch.session.flush()?;
        }
    }
    if !batch.has_asked && code == ANSWERED && !is_stdin(file) {
        bail!(
            "{name}: the file has no question; write one on each line, as in: at-least \
             --game magic --copies 4"
        );
    }
    Ok(code)
}

/// A saved file is decoded whole. A pipe is read as its lines arrive, so it must be UTF-8.
fn open(file: &Path, files: &mut Files) -> Result<Box<dyn Read>> {
    let mut source = files.open(file)?;
    if is_stdin(file) || !file.is_file() {
        return Ok(source);
    }
    let mut bytes = vec![];
    source.read_to_end(&mut bytes).with_context(|| name_of(file))?;
    let text = match decode(&bytes) {
        Err(DecodeError::Empty) => String::new(),
        text => text.with_context(|| name_of(file))?,
    };
    Ok(Box::new(Cursor::new(text)))
}

impl Batch<'_> {
    /// Returns the line's exit code. Only a failed write is an error here.
    fn take(&mut self, number: u64, line: Result<String, LineError>) -> Result<u8> {
        self.current = self.flags.over(&self.defaults);
        let outcome = line.map_err(Into::into).and_then(|line| self.obey(line.trim()));
        let code = if outcome.is_ok() { self.session.exit_code() } else { BAD_INPUT };
        if let Err(error) = &outcome {
            let format = self.formats().map_or(Format::Table, |formats| formats.format());
            let (mut message, rest) = console::words(error);
            message += &rest;
            message.extend(error.downcast_ref().map(|Suggestion(command)| format!(" {command}")));
            self.session.write(|document, out| document.error(&message, number, format, out))?;
        }
        let notes = self.new_notes();
        if !notes.is_empty() || outcome.is_err() || self.session.console.stdout_is_terminal {
            self.session.flush()?;
            let place =
                format!("{}: ", present::messages::list::place(&self.name, Some(number as usize)));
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
        let mut notes: Vec<String> = self
            .session
            .context
            .notes
            .drain(..)
            .map(|note| present::messages::note::words(&note))
            .collect();
        notes.retain(|note| self.noted.insert(note.clone()));
        notes.extend(
            self.session.missed.drain(..).map(|note| present::messages::note::words(&note)),
        );
        notes
    }

    /// The format flags of the line in hand, for its heading or its error.
    fn formats(&self) -> Result<FormatFlags> {
        let parser = FormatFlags::augment_args(Command::new("hyper").no_binary_name(true));
        let words = self.current.inherited(&parser, &Words::default());
        Ok(FormatFlags::from_arg_matches(&parser.try_get_matches_from(words.texts())?)?)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        if let Some(text) = line.strip_prefix("##").filter(|text| text.starts_with([' ', '\t'])) {
            let style = self.formats()?.style(&self.session.console)?;
            return self.session.write(|document, out| document.heading(text.trim(), &style, out));
        }
        let mut words = words(line)?;
        let Some(first) = words.first() else { return Ok(()) };
        if first.starts_with("--") {
            self.any_flags.try_get_matches_from_mut(&words).map_err(brief)?;
            self.defaults = Words::of(&words, &self.any_flags).over(&self.defaults);
            return Ok(());
        }
        if usage::is_list(first.as_ref()) {
            words.insert(0, "deck".into());
        }
        self.has_asked = true;
        let question = self.parse(&words)?;
        self.session.context.progress.reset();
        commands::run(&question, self.session)
    }

    /// Parses a question together with the flags that it inherits.
    fn parse(&mut self, line: &[String]) -> Result<Question> {
        let command = self.questions.find_subcommand(&line[0]);
        let Some(command) = command.filter(|_| Question::has_subcommand(&line[0])) else {
            return Err(mistake(line));
        };
        let own = Words::of(&line[1..], command);
        if own.has("import") {
            bail!(ONLY_QUESTIONS);
        }
        let flags = self.flags.inherited(command, &own);
        self.current = flags.over(&own.over(&self.defaults.inherited(command, &own)));
        let folder = |field| if flags.has(field) { PathBuf::new() } else { self.folder.into() };
        self.session.files.folders =
            Folders { lists: folder("list"), tags: folder("tags"), needs: folder("needs") };

        let name = OsString::from(&line[0]);
        let words = [&name].into_iter().chain(self.current.texts());
        let mut matches =
            self.questions.try_get_matches_from_mut(words).map_err(|error| worded(error, line))?;
        Ok(Question::from_arg_matches_mut(&mut matches)?)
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

/// Says what is wrong with a line that starts with no question's name.
fn mistake(line: &[String]) -> anyhow::Error {
    match Cli::command().try_get_matches_from(arguments(line)) {
        Err(error) if !args::Command::has_subcommand(&line[0]) => worded(error, line),
        _ => anyhow!(ONLY_QUESTIONS),
    }
}

/// Words a mistake of clap's as on the command line, with any suggestion.
fn worded(error: clap::Error, line: &[String]) -> anyhow::Error {
    if !error.use_stderr() {
        return anyhow!(ONLY_QUESTIONS);
    }
    usage::mistake(error, &arguments(line)).downcast().map_or_else(|other| other, brief)
}

/// Words a mistake of clap's on one line, without the usage.
fn brief(error: clap::Error) -> anyhow::Error {
    if !error.use_stderr() {
        return anyhow!(ONLY_QUESTIONS);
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
