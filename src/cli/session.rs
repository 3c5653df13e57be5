//! What a command works with: its files, a counting context and the console.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::files::Files;
use super::given::Given;
use super::progress::Guarded;
use crate::answer::targets::{self, Compared};
use crate::answer::{Context, chance};
use crate::fault::Fault;
use crate::note::Note;
use crate::present::{self, Estimated, Report};
use crate::render::{Document, Format, Style, WriteError};
use crate::scenario::{Method, Request, Scenario};

pub(super) const ANSWERED: u8 = 0;
const TARGET_MISSED: u8 = 1;
pub(super) const BAD_INPUT: u8 = 2;

const OUTPUT_BUFFER: usize = 1 << 16;

pub(super) struct Session {
    pub(super) console: Console,
    pub(super) context: Context,
    /// Builds the parser of the whole program, from which completions and the man page are made.
    pub(super) program: fn() -> clap::Command,
    /// Why the answer fell short of its target, if it did.
    pub(super) missed: Vec<Note>,
    pub(super) files: Files,
    pub(super) document: Document,
    /// Whether a write has failed, so that no later answer would be read.
    pub(super) is_closed: bool,
    /// The method of the question in hand.
    method: Method,
    out: BufWriter<Guarded<Box<dyn Write>>>,
}

impl Session {
    pub(super) fn new(console: Console, program: fn() -> clap::Command) -> Self {
        let (context, files, document) = (Context::default(), Files::new(), Document::default());
        let out =
            BufWriter::with_capacity(OUTPUT_BUFFER, Guarded::new(Box::new(console::stdout()) as _));
        Self {
            console,
            context,
            program,
            missed: vec![],
            files,
            document,
            is_closed: false,
            method: Method::Count,
            out,
        }
    }

    pub(super) fn show_progress(&mut self) {
        if self.console.shows_progress() {
            self.out.get_mut().show(&self.context.progress);
        }
    }

    pub(super) fn hide_progress(&mut self) {
        self.out.get_mut().hide();
    }

    /// Reads the flags that questions share, and their files.
    pub(super) fn request(&mut self, given: &Given) -> Result<Request> {
        let style = given.style(&self.console)?;
        given.target()?;
        // Someone may be pasting a list, and the line would be drawn over it.
        if !given.reads_stdin() {
            self.show_progress();
        }
        let request = given.request(&mut self.files, &mut self.context.notes)?;
        self.show_progress();
        if style.format == Format::Value {
            self.note_library_sizes(&request);
        }
        Ok(request)
    }

    pub(super) fn request_about_lists(&mut self, given: &Given) -> Result<Request> {
        let request = self.request(given)?;
        if request.deck.lists.is_empty() { Err(Fault::NoList.into()) } else { Ok(request) }
    }

    /// For output that has no place for the size, which is the best sign of a misread list.
    pub(super) fn note_library_sizes(&mut self, request: &Request) {
        if self.console.stderr_is_terminal {
            for named in &request.deck.lists {
                let (list, size) = (named.name.clone(), named.list.library_size());
                self.context.notes.push(Note::LibrarySize { list, size });
            }
        }
    }

    /// Has a command answer a request. If effects prove too many to count quickly, it answers again
    /// by simulation, so that all its rows are estimates of the same games.
    pub(super) fn ask(
        &mut self,
        given: &Given,
        request: &Request,
        answer: impl Fn(&mut Self, &Scenario) -> Result<()>,
    ) -> Result<()> {
        let earlier_notes = self.context.notes.len();
        let scenario = self.scenario(given, request)?;
        match answer(self, &scenario) {
            Err(error)
                if scenario.method == Method::CountIfQuick
                    && matches!(error.downcast_ref(), Some(Fault::TooBigToCount { .. })) =>
            {
                self.context.notes.truncate(earlier_notes);
                self.ask(given, &request.simulated(), answer)
            }
            outcome => outcome,
        }
    }

    fn scenario(&mut self, given: &Given, request: &Request) -> Result<Scenario> {
        let notes = &mut self.context.notes;
        let scenario = Scenario::new(request, notes)?;
        self.method = scenario.method;
        if let Some(at) =
            notes.iter().position(Note::doubts_the_deck).filter(|_| given.is_set("strict"))
        {
            bail!(
                "{}; --strict refuses this, so mend it or drop --strict",
                present::note::words(&notes.remove(at))
            );
        }
        // People read these in the answer itself.
        if !given.format().is_for_people() {
            notes.extend(scenario.game.filter(|_| scenario.is_game_shown).map(Note::GameShown));
        }
        if !given.format().has_room_for_text() {
            let near = Some(scenario.effects.near()).filter(|near| !near.is_empty());
            notes.extend(near.map(Note::NearRecipes));
            notes.extend(
                scenario.assumed.clone().filter(|assumed| !assumed.is_nothing()).map(Note::Assumed),
            );
        }
        Ok(scenario)
    }

    /// The whole path of the commonest kind of question.
    pub(super) fn answer_chances(&mut self, given: &Given, request: &Request) -> Result<()> {
        self.ask(given, request, |session, scenario| {
            let answer = chance::answer(scenario, &mut session.context, given.extras())?;
            session.print(given, &answer)?;
            session.check_targets(given, scenario, answer.figures())
        })
    }

    pub(super) fn print(&mut self, given: &Given, report: &dyn Report) -> Result<()> {
        let style = given.style(&self.console)?;
        let sampling = match self.method {
            Method::Count => return self.print_as(&style, report),
            Method::CountForThisDeck | Method::CountIfQuick => None,
            Method::Simulate(sampling) => Some(sampling),
        };
        let report = Estimated { report, sampling };
        if style.format == Format::Value {
            self.context.notes.extend(report.sureness(false).map(Note::Estimate));
        }
        self.print_as(&style, &report)
    }

    pub(super) fn print_as(&mut self, style: &Style, report: &dyn Report) -> Result<()> {
        match self.document.answer(report, style, &mut self.out) {
            Err(WriteError::Io(error)) => self.wrote(Err(error))?,
            drawn => drawn?,
        }
        if !style.format.has_room_for_text() {
            let working = report.working(style.decimal_comma);
            if !working.is_empty() {
                self.flush()?;
                console::print_lines(&working);
            }
        }
        Ok(())
    }

    /// Writes something other than an answer, such as a heading or an error's stand-in.
    pub(super) fn write(
        &mut self,
        write: impl FnOnce(&mut Document, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let result = write(&mut self.document, &mut self.out);
        self.wrote(result)
    }

    /// Standard error may be written after this, as it also clears the progress line.
    pub(super) fn flush(&mut self) -> Result<()> {
        let flushed = self.write(|_, out| out.flush());
        self.hide_progress();
        flushed
    }

    fn wrote(&mut self, result: io::Result<()>) -> Result<()> {
        self.is_closed |= result.is_err();
        console::written(result)
    }

    /// The exit code of a question that was answered.
    pub(super) fn exit_code(&self) -> u8 {
        if self.missed.is_empty() { ANSWERED } else { TARGET_MISSED }
    }

    pub(super) fn check_targets<'a>(
        &mut self,
        given: &Given,
        scenario: &Scenario,
        figures: impl Iterator<Item = Compared<'a>>,
    ) -> Result<()> {
        let target = given.target()?;
        if scenario.sampling().is_none() {
            self.missed = targets::missed(scenario, figures, target.as_ref());
            return Ok(());
        }
        let figures: Vec<_> = figures.collect();
        self.context.notes.extend(targets::doubt(scenario, &figures, target.as_ref()));
        self.missed = targets::missed(scenario, figures.into_iter(), target.as_ref());
        Ok(())
    }
}
