//! Reading lists, tags and needs from files, standard input or a link.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;

use crate::cards::Tables;
use crate::deck::{Reading, SideboardGuess, decode, entries, read_list};
use crate::fault::Fault;
use crate::game::Game;
use crate::note::Note;
use crate::present::list::place;
use crate::scenario::{NamedList, Written};

const MAX_MEBIBYTES: u64 = 8;

pub(super) struct Files {
    stdin_is_read: bool,
    pub(super) tables: Rc<Tables>,
}

fn cards_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("HYPER_CARDS").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(etcetera::choose_base_strategy().ok()?.data_dir().join("hyper")))
}

pub(super) fn display_name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

impl Files {
    pub(super) fn new() -> Self {
        Self { stdin_is_read: false, tables: Tables::in_folder(cards_folder).into() }
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<Box<dyn Read>> {
        let name = display_name(path);
        Ok(if path != Path::new("-") {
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
        })
    }

    fn text(&mut self, path: &Path) -> Result<String> {
        let (name, source) = (display_name(path), self.open(path)?);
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

    /// Its guesses go to `notes`.
    pub(super) fn list(
        &mut self,
        path: &Path,
        guess: SideboardGuess,
        game: Option<&'static Game>,
        notes: &mut Vec<Note>,
    ) -> Result<NamedList> {
        let (name, text) = match path.to_str().filter(|text| text.starts_with("ydke://")) {
            Some(link) => (link_name(link), link.to_owned()),
            None => (display_name(path), self.text(path)?),
        };
        let name: Rc<str> = name.into();
        let mut list = read_list(&text, &Reading { guess, game, tables: &self.tables })
            .map_err(|error| Fault::List { list: name.to_string(), error })?;
        notes.extend(
            list.remarks.drain(..).map(|remark| Note::Remark { list: name.clone(), remark }),
        );
        Ok(NamedList { name, list: list.into() })
    }

    /// The lines of a tags or needs file, each with its place.
    pub(super) fn entries(&mut self, path: &Path, what: &str) -> Result<Vec<Written>> {
        let (name, text) = (display_name(path), self.text(path)?);
        let entries: Vec<_> = entries(&text)
            .map(|(line, entry)| Written { origin: place(&name, Some(line)), text: entry.into() })
            .collect();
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
