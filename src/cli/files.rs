//! Reading lists, tags and needs from files, standard input or a link.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::deck::{DeckList, SideboardGuess, decode, entries, read_list};

const MAX_MEBIBYTES: u64 = 8;

#[derive(Default)]
pub(super) struct Files {
    stdin_is_read: bool,
}

fn display_name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

fn place(name: &str, line: Option<usize>) -> String {
    line.map_or(name.into(), |line| format!("{name}:{line}"))
}

impl Files {
    fn text(&mut self, path: &Path) -> Result<String> {
        let name = display_name(path);
        let source: Box<dyn Read> = if path != Path::new("-") {
            Box::new(File::open(path).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound if name.contains("://") => {
                    anyhow!("{name}: hyper reads no web pages; export the list and give the file")
                }
                io::ErrorKind::NotFound => {
                    anyhow!("{name}: no such file; check the name and the folder")
                }
                _ => anyhow!("{name}: cannot open it: {error}"),
            })?)
        } else if std::mem::replace(&mut self.stdin_is_read, true) {
            bail!("standard input can be read only once; give the other '-' as a file");
        } else {
            if io::stdin().is_terminal() {
                super::console::print_aside(
                    "Paste the text, then press Ctrl-D on an empty line.\n",
                );
            }
            Box::new(io::stdin())
        };
        let mut bytes = vec![];
        let limit = MAX_MEBIBYTES << 20;
        source
            .take(limit + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("{name}: cannot read it as a file"))?;
        if bytes.len() as u64 > limit {
            bail!(
                "{name}: the file is past the limit of {MAX_MEBIBYTES} MiB; is it the right one?"
            );
        }
        decode(&bytes).context(name)
    }

    /// A list and its name. Its guesses go to `notes`.
    pub(super) fn list(
        &mut self,
        path: &Path,
        guess: SideboardGuess,
        notes: &mut Vec<String>,
    ) -> Result<(String, DeckList)> {
        let (name, text) = match path.to_str().filter(|text| text.starts_with("ydke://")) {
            Some(link) => (link_name(link), link.to_owned()),
            None => (display_name(path), self.text(path)?),
        };
        let mut list = read_list(&text, guess)
            .map_err(|error| anyhow!("{}: {}", place(&name, error.line), error.problem))?;
        notes.extend(
            list.remarks
                .drain(..)
                .map(|remark| format!("{}: {}", place(&name, remark.line), remark.text)),
        );
        Ok((name, list))
    }

    /// The lines of a tags or needs file, each with its place.
    pub(super) fn entries(&mut self, path: &Path, what: &str) -> Result<Vec<(String, String)>> {
        let (name, text) = (display_name(path), self.text(path)?);
        let entries: Vec<_> =
            entries(&text).map(|(line, entry)| (place(&name, Some(line)), entry.into())).collect();
        if entries.is_empty() {
            bail!("{name}: the file has only comments; write one {what} on each line");
        }
        Ok(entries)
    }
}

/// Short, but different for different links.
fn link_name(link: &str) -> String {
    let checksum =
        link.bytes().fold(0u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    format!("ydke-{checksum:04x}")
}
