//! `hyper run`. Its work is in `cli::batch`, which calls the other commands.

use std::path::PathBuf;

use anyhow::bail;
use clap::value_parser;

use super::Command;
use crate::cli::flags::positional;

pub(in crate::cli) const NAME: &str = "run";
pub(in crate::cli) const ONLY_QUESTIONS: &str = "a question file can only ask; type run, \
    generate, manual, help and cards --import at the command line";

pub(super) const COMMAND: Command = Command {
    name: NAME,
    about: "Many questions from a file, or from another program",
    examples: &[
        "printf 'at-least --copies 4\\nsingle --copies 24\\n' > article.hyper",
        "hyper run article.hyper --game magic --format html > report.html",
        "echo 'at-least --game magic --copies 4' | hyper run - --format value",
    ],
    everyday: "questions list game format",
    flags: || {
        let file = positional("questions", "FILE", "A question on each line, or - for stdin");
        let file = file.required(true).value_parser(value_parser!(PathBuf));
        [vec![("", vec![file])], super::flags_of_questions()].concat()
    },
    run: |_, _| bail!(ONLY_QUESTIONS),
};
