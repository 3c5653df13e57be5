//! Reading lists, tags and needs from files, standard input or a link.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;

use super::decode::decode;
use crate::cards::Tables;
use crate::deck::{Reading, SideboardGuess, entries, read_list};
use crate::fault::Fault;
use crate::game::Game;
use crate::note::Note;
use crate::present::messages::list::place;
use crate::scenario::{NamedList, Written};

const MAX_MEBIBYTES: u64 = 8;
/// The most tags, and the most needs, that files may give. Each need takes some 2 KB of memory.
const MAX_ENTRIES: usize = 200_000;

/// How many piped files stay cached.
const MOST_REMEMBERED: usize = 32;

/// What each line of a file is.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Tag,
    Need,
}

/// The folders in which relative paths start. Each is the current one, unless its flag was
/// written in a question file.
#[derive(Default)]
pub(super) struct Folders {
    pub(super) lists: PathBuf,
    pub(super) tags: PathBuf,
    pub(super) needs: PathBuf,
}

pub(super) struct Files {
    pub(super) folders: Folders,
    stdin_is_read: bool,
    pub(super) tables: Arc<Tables>,
    /// Whether several questions will ask for the same files.
    pub(super) are_shared: bool,
    /// The bytes that came from pipes, kept because a pipe cannot be read again.
    piped: Vec<(PathBuf, Arc<[u8]>)>,
}

fn cards_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("HYPER_CARDS").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(etcetera::choose_base_strategy().ok()?.data_dir().join("hyper")))
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name in answers and messages.
pub(super) fn name_of(typed: &Path) -> String {
    if is_stdin(typed) { "stdin".into() } else { typed.display().to_string() }
}

fn within(folder: &Path, typed: &Path) -> PathBuf {
    if is_stdin(typed) { typed.into() } else { folder.join(typed) }
}

impl Files {
    pub(super) fn new() -> Self {
        Self {
            folders: Folders::default(),
            stdin_is_read: false,
            tables: Tables::in_folder(cards_folder()).into(),
            are_shared: false,
            piped: vec![],
        }
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<Box<dyn Read>> {
        let name = name_of(path);
        Ok(if !is_stdin(path) {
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
                    "Type or paste the text, then press Ctrl-D on an empty line.\n",
                );
            }
            Box::new(io::stdin())
        })
    }

    fn bytes(&mut self, path: &Path, name: &str) -> Result<Arc<[u8]>> {
        if let Some((_, bytes)) = self.piped.iter().find(|(piped, _)| piped == path) {
            return Ok(bytes.clone());
        }
        let (source, mut bytes) = (self.open(path)?, vec![]);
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
        let bytes: Arc<[u8]> = bytes.into();
        if self.are_shared
            && (is_stdin(path) || !path.is_file())
            && self.piped.len() < MOST_REMEMBERED
        {
            self.piped.push((path.into(), bytes.clone()));
        }
        Ok(bytes)
    }

    /// Reads a deck list, and adds what its reader had to guess to `notes`.
    pub(super) fn list(
        &mut self,
        typed: &Path,
        guess: SideboardGuess,
        game: Option<&'static Game>,
        notes: &mut Vec<Note>,
    ) -> Result<NamedList> {
        let (name, bytes) = match typed.to_str().filter(|text| text.starts_with("ydke://")) {
            Some(link) => (link_name(link), link.as_bytes().into()),
            None => {
                (name_of(typed), self.bytes(&within(&self.folders.lists, typed), &name_of(typed))?)
            }
        };
        let text = decode(&bytes).context(name.clone())?;
        let list = read_list(&text, &Reading { guess, game, tables: &self.tables });
        let list = Arc::new(list.map_err(|error| Fault::List { list: name.clone(), error })?);
        let name: Arc<str> = name.into();
        notes.extend(
            list.remarks
                .iter()
                .map(|remark| Note::Remark { list: name.clone(), remark: remark.clone() }),
        );
        Ok(NamedList { name, list })
    }

    /// The lines of tags files or of needs files, each with its place.
    pub(super) fn entries(&mut self, files: &[PathBuf], entry: Entry) -> Result<Vec<Written>> {
        let (what, folder) = match entry {
            Entry::Tag => ("tag", self.folders.tags.clone()),
            Entry::Need => ("need", self.folders.needs.clone()),
        };
        let (mut written, mut size) = (vec![], 0);
        for file in files {
            let (name, before) = (name_of(file), written.len());
            let bytes = self.bytes(&within(&folder, file), &name)?;
            size += bytes.len() as u64;
            if size > MAX_MEBIBYTES << 20 {
                bail!(
                    "{name}: the {what}s files together are past the limit of {MAX_MEBIBYTES} MiB; \
                     give fewer in one run"
                );
            }
            for (line, entry) in entries(&decode(&bytes).context(name.clone())?) {
                let origin = place(&name, Some(line));
                if written.len() == MAX_ENTRIES {
                    bail!(
                        "{origin}: the {what}s are past the limit of {MAX_ENTRIES}; give fewer in \
                         one run"
                    );
                }
                written.push(Written { origin, text: entry.into() });
            }
            if written.len() == before {
                bail!("{name}: the file has only comments; write one {what} on each line");
            }
        }
        Ok(written)
    }
}

/// A name for a `ydke://` link that is short, but differs between links.
fn link_name(link: &str) -> String {
    let checksum =
        link.bytes().fold(0u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    format!("ydke-{checksum:04x}")
}
