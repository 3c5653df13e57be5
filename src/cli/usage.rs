//! Help, and what is wrong with a command line that cannot be parsed.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ErrorKind};

use super::commands;
use super::console::{self, Console};
use crate::english::listed;

pub(super) fn help_or_mistake(
    error: clap::Error,
    arguments: &[OsString],
    console: &Console,
) -> Result<()> {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let text = error.render();
        let text = if console.colors_stdout() { text.ansi().to_string() } else { text.to_string() };
        return console::print(text.as_bytes());
    }
    if let (ErrorKind::UnknownArgument, Some(flag)) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    {
        let command = arguments.get(1).map(|command| command.to_string_lossy()).unwrap_or_default();
        let flag = flag.to_string();
        let owners = commands::with_flag(&flag);
        if let Some(owner) = owners.first().filter(|_| command.starts_with('-')) {
            bail!(
                "the command comes first, as in `hyper {owner} {flag} ...`; `hyper --help` lists them"
            );
        } else if !owners.is_empty() {
            bail!(
                "{flag} does not apply to `hyper {command}`; it works with {}",
                listed(owners, "and")
            );
        }
    }
    Err(error.into())
}
