//! What a command works with: its files, a counting context and the console.

use std::io::{self, BufWriter, Write};

use anyhow::Result;

use super::console::{self, Console};
use super::files::Files;
use super::progress::Guarded;
use crate::answer::Context;
use crate::note::Note;
use crate::present::Presentation;
use crate::render::{Document, Style, WriteError};

pub(super) const ANSWERED: u8 = 0;
const TARGET_MISSED: u8 = 1;
pub(super) const BAD_INPUT: u8 = 2;

const OUTPUT_BUFFER: usize = 1 << 16;

pub(super) struct Session {
    pub(super) console: Console,
    pub(super) context: Context,
    /// Why the answer fell short of its target, if it did.
    pub(super) missed: Vec<Note>,
    pub(super) files: Files,
    pub(super) document: Document,
    /// Whether a write has failed, so that no later answer would be read.
    pub(super) is_closed: bool,
    out: BufWriter<Guarded<Box<dyn Write>>>,
}

impl Session {
    pub(super) fn new(console: Console) -> Self {
        let (context, files, document) = (Context::default(), Files::new(), Document::default());
        let out =
            BufWriter::with_capacity(OUTPUT_BUFFER, Guarded::new(Box::new(console::stdout()) as _));
        Self { console, context, missed: vec![], files, document, is_closed: false, out }
    }

    pub(super) fn show_progress(&mut self) {
        if self.console.shows_progress() {
            self.out.get_mut().show(&self.context.progress);
        }
    }

    pub(super) fn hide_progress(&mut self) {
        self.out.get_mut().hide();
    }

    pub(super) fn print(&mut self, answer: &Presentation<'_>, style: &Style) -> Result<()> {
        match self.document.answer(answer, style, &mut self.out) {
            Err(WriteError::Io(error)) => self.wrote(Err(error))?,
            drawn => drawn?,
        }
        if !style.format.has_room_for_text() && !answer.working.is_empty() {
            self.flush()?;
            console::print_lines(&answer.working);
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
}
