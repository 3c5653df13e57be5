//! Questions to a `hyper run -` that stays open. The property tests ask thousands of small questions,
//! and starting the program for each would take ten times as long as answering it.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use crate::support::program::command;

struct Dialogue {
    program: Child,
    answers: BufReader<ChildStdout>,
}

thread_local! {
    /// Each test has a dialogue of its own. A question takes it out, so that a program that died is
    /// not asked again.
    static OPEN: Cell<Option<Dialogue>> = const { Cell::new(None) };
}

impl Dialogue {
    fn start() -> Self {
        let mut program = command("run - --json")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self { answers: BufReader::new(program.stdout.take().unwrap()), program }
    }
}

impl Drop for Dialogue {
    /// Waiting closes the program's input, which ends it.
    fn drop(&mut self) {
        self.program.wait().unwrap();
    }
}

/// The JSON of an answer, which has `rows`, or of a refusal, which has an `error`.
#[track_caller]
pub fn ask(line: &str) -> Value {
    let mut dialogue = OPEN.take().unwrap_or_else(Dialogue::start);
    dialogue.program.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    let mut answer = String::new();
    dialogue.answers.read_line(&mut answer).unwrap();
    assert!(!answer.is_empty(), "the program died at: {line}");
    OPEN.set(Some(dialogue));
    serde_json::from_str(&answer).unwrap()
}

/// The exact figure of a row, such as `3/4` or `1`.
#[track_caller]
fn fraction(row: &Value) -> String {
    match ["numerator", "denominator"].map(|field| row[field].as_str()) {
        [Some(whole), Some("1")] => whole.into(),
        [Some(above), Some(below)] => format!("{above}/{below}"),
        _ => panic!("no exact figure in {row}"),
    }
}

/// The exact answers, separated by spaces.
#[track_caller]
pub fn exact(line: &str) -> String {
    let answer = ask(&format!("{line} --fraction"));
    let Some(rows) = answer["rows"].as_array() else { panic!("{line}: {answer}") };
    rows.iter().map(fraction).collect::<Vec<_>>().join(" ")
}
