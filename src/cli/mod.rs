//! The command line: flags to a request, a report to the terminal, and the exit code.

mod commands;
mod console;
mod files;
mod flags;
mod generate;
mod manual;
mod progress;
mod read_flags;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::ArgMatches;

use crate::exact::Fraction;
use crate::question::{self, Detail};
use crate::render::{self, Format, Style};
use crate::report::Report;
use console::Console;
use progress::Indicator;

const TARGET_MISSED: u8 = 1;
const BAD_INPUT: u8 = 2;

pub(crate) fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.collect();
    let mut console = Console::new(&arguments);
    let outcome = match commands::hyper().try_get_matches_from(&arguments) {
        Ok(matches) => dispatch(&matches, &mut console),
        Err(error) => console.usage(&error, &arguments),
    };
    console.print_notes();
    ExitCode::from(outcome.unwrap_or_else(|error| {
        console.print_error(&error);
        BAD_INPUT
    }))
}

fn dispatch(matches: &ArgMatches, console: &mut Console) -> Result<u8> {
    let (command, matches) =
        matches.subcommand().context("give a command; `hyper --help` lists them")?;
    match command {
        "manual" => print(manual::page(matches.get_one::<String>("topic"))?.as_bytes()),
        "generate" => {
            print(&generate::file(matches.get_one::<String>("kind").map_or("", String::as_str))?)
        }
        _ => answer(command, matches, console),
    }
}

fn answer(command: &str, matches: &ArgMatches, console: &mut Console) -> Result<u8> {
    let flags = read_flags::Flags(matches);
    let mut style = flags.style(console)?;
    // Someone may be pasting a list, and the line would be drawn over it.
    let early = (!flags.reads_stdin()).then(|| Indicator::start(console));
    let start = |console: &Console| early.unwrap_or_else(|| Indicator::start(console));
    let (report, indicator) = if command == "choose" {
        let (n, k) = flags.n_and_k()?;
        if style.format == Format::Table && !n.is_swept() && !k.is_swept() {
            style.format = Format::Value;
        }
        (question::choose(&n, &k)?, start(console))
    } else {
        let task = flags.task(command)?;
        let request = flags.request(&mut console.notes)?;
        let is_bare = style.format == Format::Value
            || (command == "table" && matches!(style.format, Format::Csv | Format::Tsv));
        if is_bare && console.stderr_is_terminal {
            // These outputs have no place for the size, and it is the best sign of a misread list.
            let sizes = request
                .lists
                .iter()
                .map(|(name, list)| format!("{name} has a library of {}", list.library_size()));
            console.notes.extend(sizes);
        }
        let detail =
            Detail { for_people: style.format.is_for_people(), explain: flags.is_set("explain") };
        let indicator = start(console);
        (
            question::answer(request, &task, detail, &mut console.notes, indicator.progress())?,
            indicator,
        )
    };
    write_report(&report, &style, indicator)?;
    if !style.format.is_for_people() {
        console.print_lines(&report.working);
    }
    let shortfall =
        report.shortfall.clone().or_else(|| below_target(&report, &flags.one("target")?));
    console.notes.extend(shortfall.clone());
    Ok(if shortfall.is_some() { TARGET_MISSED } else { 0 })
}

fn below_target(report: &Report, target: &Fraction) -> Option<String> {
    let below = report.chances().filter(|&chance| chance < target).count();
    let target = target.times(&Fraction::whole(100)).significant();
    match (below, report.chances().count()) {
        (0, _) => None,
        (_, 1) => Some(format!("the chance is below the target of {target}%")),
        (_, rows) => Some(format!("below the target of {target}% in {below} of {rows} rows")),
    }
}

fn write_report(report: &Report, style: &Style, indicator: Indicator) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, indicator.around(io::stdout().lock()));
    written(render::write(report, style, &mut out).and_then(|()| out.flush()))
}

fn print(bytes: &[u8]) -> Result<u8> {
    let mut out = io::stdout().lock();
    written(out.write_all(bytes).and_then(|()| out.flush())).map(|()| 0)
}

/// A reader that has seen enough, such as `head`, is no fault.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
