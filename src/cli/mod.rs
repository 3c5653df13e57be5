//! The command line: arguments, files and the environment to a request, and a report to the
//! terminal.
//!
//! [`args`] has every command and flag. [`request`] turns the flags into a request, and
//! [`commands`] has each command's own steps, most of which pass through [`reply`].

mod args;
mod batch;
mod commands;
mod console;
pub(crate) mod decode;
mod files;
mod generate;
mod manual;
mod pager;
mod progress;
mod reply;
mod request;
mod session;
mod style;
mod translate;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::fault::Fault;
use crate::present;
use args::{Cli, Command};
use console::Console;
use session::{ANSWERED, BAD_INPUT, Session};

pub(crate) fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<OsString> = usage::with_command(arguments.collect());
    let mut session = Session::new(Console::new(&arguments));
    let outcome = obey(&arguments, &mut session);
    let finished = session.write(|document, out| document.finish(out)).and(session.flush());
    let Session { console, context, missed, .. } = &session;
    console.print_notes("", context.notes.iter().chain(missed).map(present::messages::note::words));
    match outcome.and_then(|code| finished.map(|()| code)) {
        Ok(code) => code.into(),
        Err(error) => {
            console.print_error("", &error);
            if let Some(Fault::TooBigToCount { needs_keep: false, .. }) = error.downcast_ref() {
                console::print_lines(&[format!("  {}", usage::with_simulate(&arguments))]);
            }
            BAD_INPUT.into()
        }
    }
}

/// Returns the exit code.
fn obey(arguments: &[OsString], session: &mut Session) -> Result<u8> {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            return usage::help_or_mistake(error, arguments, &session.console).map(|()| ANSWERED);
        }
    };
    match command {
        Command::Question(question) => commands::run(&question, session)?,
        Command::Run { questions } => return batch::run(&questions, &arguments[2..], session),
        Command::Manual { topic } => manual::show(topic.as_deref(), &session.console)?,
        Command::Generate { kind } => generate::write(kind)?,
    }
    Ok(session.exit_code())
}
