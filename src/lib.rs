//! `hyper`: exact odds of drawing cards, on the command line.
//!
//! One model serves every command: a deck is shuffled, some cards are seen, and a condition
//! holds or not. The command line is the interface, so [`run`] is all that is public.
//!
//! # Map of the code
//!
//! Imports run downwards only.
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | Flags to a request; files, the terminal, exit codes. The only user of clap and anyhow |
//! | `render` | A report to bytes: terminal, Markdown, CSV, JSON, diagnostics |
//! | `question` | A request to a report: defaults, sweeps, solving, waiting, restating in words |
//! | `report` | Rows of typed cells |
//! | `deck` | Groups, deck lists and tags; names to cards |
//! | `condition` | The language of `--need`: its parser, and its plain-words reading |
//! | `counts`, `game`, `english` | Ranges, presets, and plurals for messages |
//! | `exact` | Binomials, fractions, the counting engine and mulligans. No names, I/O or floats |
//!
//! The manual's pages are in `src/manual/`. `tests/cli/` runs the program as a user does, and
//! holds the plain enumeration that the engine is tested against. `tests/benchmark/` times it.

mod cli;
mod condition;
mod counts;
mod deck;
mod english;
mod exact;
mod game;
mod question;
mod render;
mod report;

/// Runs the program on a command line whose first item is the program's name.
///
/// Results go to standard output, and notes and errors to standard error. The code is 0 for an
/// answer, 1 for a target that was not met, and 2 for bad input or a failed write.
pub fn run(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> std::process::ExitCode {
    cli::run(arguments.into_iter())
}

/// The settings of every property test: the same cases on every run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
