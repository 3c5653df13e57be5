//! `hyper`: exact odds of drawing cards, on the command line.
//!
//! As a library, the crate offers its exact core: [`Hypergeometric`], [`multivariate`] and
//! [`binomial`], which give a [`Fraction`]. [`run`] is the whole program.
//!
//! The rest of this page is for those who read the source. One model serves every command: a deck
//! is shuffled, some cards are seen, and a condition holds or not.
//!
//! # One question, from flags to bytes
//!
//! `hyper at-least --game magic --copies 3..4 --turn 2 --csv` passes through five stages. Each
//! hands on plain typed data.
//!
//! 1. **`cli`** parses the flags and reads any files into a `Request`. `cli/commands/at_least.rs`
//!    says that hits are to be counted, and calls the other stages in turn.
//! 2. **`scenario`** checks the request as a whole. The `Scenario` has a deck of 60 with one
//!    group, the goal `copies >= want`, and inputs, of which `copies` has two values. For each
//!    point of that sweep it deals a `Situation`: piles of cards, and tests on places.
//! 3. **`answer`** has `exact` count each situation, by the route that `answer/route.rs` picks.
//!    `answer/chance.rs` returns `Chances`: two
//!    rows, each a point and a fraction.
//! 4. **`present`** makes that a `Report`: the question in words, and columns of typed cells.
//! 5. **`render`** writes the report's records, here in `render/delimited.rs`.
//!
//! A stage that cannot go on returns a `Fault`, and one that has a doubt adds a `Note`. Both are
//! data until `present` words them. Only the parser of a flag's value words its own syntax errors.
//!
//! The `Scenario` also has the `Method`, which no format changes. For an estimate, stage 3 has `simulate` play games in place of `exact`. Either gives a `Figure`,
//! which says by its type whether it is an estimate, from there to the bytes.
//!
//! # Map of the code
//!
//! A module imports only from those below it.
//!
//! | Module | Job | Knows nothing of |
//! |---|---|---|
//! | `cli` | Arguments, files, question files, the terminal, exit codes. One file for each command | Counting |
//! | `render` | A report to bytes. One file for each format | Column names, commands |
//! | `present` | Answers, notes and faults in English | Counting, bytes |
//! | `answer` | A scenario to typed answers. One file for each kind | English, tables |
//! | `scenario` | A request to a valid scenario, and its sweep | Which command asked |
//! | `simulate` | Estimates: seeded games, and the search for mana in one | Names, threads |
//! | `note` | Guesses and doubts | Words |
//! | `fault` | Refusals | Words |
//! | `deck` | Groups, deck lists and tags; names to cards | Questions |
//! | `condition` | The languages of `--need` and `--effect`, and their syntax errors | Decks |
//! | `cards` | Tables of card facts, and their importers | Decks, questions |
//! | `inputs` | The inputs that can be swept, and the count flags | |
//! | `game` | Presets | |
//! | `counts` | Lists and ranges of numbers, and chances | |
//! | `fold` | Names as they are compared | |
//! | `english` | Plurals and lists | |
//! | `figure` | A chance or a mean that is exact or an estimate | |
//! | `library` | The public items, over `exact` | The command line |
//! | `exact` | Binomials, fractions, the counting engine, mulligans, play | Names, I/O, floats |
//!
//! A new game is a row in `game.rs`. A new count flag is a row in `inputs.rs`, the rule that reads
//! it in `scenario`, and its words in `present/restate/`. A new command is a file in
//! `cli/commands/` and an entry in that folder's list; if it gives a new kind of answer, that has
//! a file in `answer` and one in `present`.
//!
//! The manual's pages are in `src/manual/`. `tests/cli/` runs the program as a user does, and
//! holds the plain enumeration that the engine is tested against. `tests/benchmark/` times it.

mod answer;
mod cards;
mod cli;
mod condition;
mod counts;
mod deck;
mod english;
mod exact;
mod fault;
mod figure;
mod fold;
mod game;
mod inputs;
mod library;
mod note;
mod present;
mod render;
mod scenario;
mod simulate;

pub use library::{Error, Fraction, Hypergeometric, binomial, multivariate};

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

/// The README's Rust example runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
