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
//! 1. **`cli`** has clap parse the flags into the structs of `cli/args/`. `cli/commands/chances.rs`
//!    makes them a `Request` that says that hits are to be counted, and `cli/reply.rs` calls the
//!    other stages in turn.
//! 2. **`scenario`** checks the request as a whole. The `Scenario` has a deck of 60 with one
//!    group, the goal `copies >= want`, and inputs, of which `copies` has two values. For each
//!    point of that sweep it deals a `Situation`: piles of cards, and tests on places.
//! 3. **`answer`** has `exact` count each situation. `answer/chance.rs` asks `Counter::goal`, in
//!    `answer/counting/counter.rs`, which for one group calls `chance` in `exact/hypergeometric.rs`.
//!    That picks the shorter tail of the smallest equal question, and its `terms` are the formula.
//!    The result is `Chances`: two rows, each a point and a fraction.
//! 4. **`present`** implements `Report` for that: the question in words, and columns of typed cells.
//! 5. **`render`** writes the report's records, here in `render/delimited.rs`.
//!
//! A stage that cannot go on returns a `Fault`, and one that has a doubt adds a `Note`. Both are
//! data until `present` words them. Only the parser of a flag's value words its own syntax errors.
//!
//! The `Scenario` also has the `Method`, which no format changes. For an estimate, stage 3 has
//! `simulate` play games in place of `exact`. Either gives a `Figure`, which says by its type whether
//! it is an estimate, from there to the bytes.
//!
//! # Map of the code
//!
//! A module imports only from those below it.
//!
//! | Module | Job | Knows nothing of |
//! |---|---|---|
//! | `cli` | Arguments, files, question files, the terminal, exit codes | Counting |
//! | `render` | A report to bytes. One file for each format | Column names, commands |
//! | `present` | Answers, notes and faults in English | Counting, bytes |
//! | `answer` | A scenario to typed answers. One file for each kind | English, tables |
//! | `scenario` | A request to a valid scenario, and its sweep | Which command asked |
//! | `note` | Guesses and doubts | Words |
//! | `fault` | Refusals | Words |
//! | `simulate` | Estimates: seeded games, the search for mana, and the player of effects | Lists, threads |
//! | `deck` | Groups, deck lists and tags; names to cards | Questions |
//! | `condition` | The languages of `--need` and `--effect`, and their syntax errors | Decks |
//! | `cards` | Tables of card facts, their importers, and the recipes of effects | Decks, questions |
//! | `inputs` | The inputs that can be swept | |
//! | `game` | Presets | |
//! | `counts` | Lists and ranges of numbers, and chances | |
//! | `fold` | Names as they are compared | |
//! | `english` | Plurals and lists | |
//! | `figure` | A chance or a mean that is exact or an estimate | |
//! | `library` | The public items, over `exact` | The command line |
//! | `exact` | Binomials, fractions, the counting engine, mulligans, play | Names, I/O, floats |
//!
//! The stages keep a subject's files in folders of one name, such as `mana/` and `mulligans/`.
//!
//! # Adding to it
//!
//! - A game is a row in `game.rs`.
//! - A flag is a field in `cli/args/`: in a command's own struct, or in a set that commands share.
//!   `cli/request.rs` copies a flag about the question into the `Request`. `cli/style.rs` copies one
//!   about the output into the `Style`, which is `Copy`; words belong in the `Report`. A count that
//!   can be swept also has a `Key` in `inputs.rs`, a rule that reads it in `scenario`, and its words
//!   in `present/restate/`.
//! - A command is a variant of `Question` in `cli/args/mod.rs`, with `examples` and the fields that
//!   are `everyday`, and a function in `cli/commands/`. A new kind of answer also has a file in
//!   `answer` and one in `present`. Follow `wait`, or `choose` for a command that needs no deck. Then
//!   list it in `tests/cli/docs.rs`, and in the manual's `basics.md` and `output.md`.
//! - The tests keep each `-h` within 24 lines, and each folder within 20 source files.
//!
//! The manual's pages are in `src/manual/`. `tests/cli/` runs the program as a user does, against
//! the plain references of `tests/support/` and the answers in `tests/cases/`. `tests/benchmark/`
//! times it.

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

#[cfg(test)]
#[path = "../tests/support/seeded.rs"]
mod seeded;
#[cfg(test)]
use seeded::seeded;

/// The README's Rust example runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
