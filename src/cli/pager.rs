//! Long text for a reader at a terminal.

use std::env;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use anyhow::Result;
use terminal_size::{Height, terminal_size};

use super::console;

/// Shows a text through the user's pager if it is longer than the screen. Without a pager that starts,
/// the text is simply printed.
pub(super) fn show(text: &str) -> Result<()> {
    let fits = terminal_size().is_none_or(|(_, Height(rows))| text.lines().count() < rows.into());
    let Some(mut pager) = (!fits).then(start).flatten() else {
        return console::print(text.as_bytes());
    };
    let written = pager.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
    pager.wait()?;
    console::written(written)
}

fn start() -> Option<Child> {
    let words = shlex::split(&env::var("PAGER").unwrap_or("less".into()))?;
    let (program, arguments) = words.split_first()?;
    // As git does, this has `less` pass colours on, and leave the text on the screen.
    let options = env::var_os("LESS").unwrap_or("FRX".into());
    Command::new(program).args(arguments).env("LESS", options).stdin(Stdio::piped()).spawn().ok()
}
