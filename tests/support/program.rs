//! Running the program.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const HYPER: &str = env!("CARGO_BIN_EXE_hyper");
pub const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A program that is not swayed by the developer's own settings.
pub fn clean(program: &str, folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env_remove("HYPER_GAME")
        .env_remove("NO_COLOR")
        .env("HYPER_CARDS", format!("{TESTS}/no-such-folder"))
        .env("COLUMNS", "80");
    command
}

pub fn command(line: &str) -> Command {
    let mut command = clean(HYPER, TESTS);
    command.args(shlex::split(line).unwrap());
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A program that refuses its input may stop reading it.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(line: &str) -> Ran {
    run_with(line, "")
}

pub fn run_with(line: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(line), input.as_ref())
}

impl Ran {
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn refusal(self) -> String {
        assert!(
            self.code == Some(2) && self.out.is_empty() && self.err.contains("error: "),
            "{self:?}"
        );
        self.err
    }
}

#[track_caller]
pub fn out(line: &str) -> String {
    run(line).answer()
}

/// Ignores how the text was wrapped and aligned.
#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flat.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
