//! Where tables are kept: one file for each game in the user's folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::table::{Damage, Table};
use crate::game::CardGame;

/// How the name of a table starts while it is being written.
const DRAFT_PREFIX: &str = ".hyper-draft-";

/// No table is opened until it is needed. The default has only what is built in.
#[derive(Default)]
pub(crate) struct Tables {
    folder: Option<PathBuf>,
    opened: Mutex<Vec<Opened>>,
}

type Opened = (CardGame, Arc<Table>);

#[derive(Debug)]
pub(crate) enum StoreError {
    Damaged { path: PathBuf, game: CardGame, damage: Damage },
    Unreadable { path: PathBuf, cause: io::Error },
    Unwritable { path: PathBuf, cause: io::Error },
    NoFolder,
}

impl Tables {
    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, opened: Mutex::default() }
    }

    pub(crate) fn path(&self, game: CardGame) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.tsv", game.name())))
    }

    pub(crate) fn of(&self, game: CardGame) -> Result<Arc<Table>, StoreError> {
        if let Some((_, table)) = self.opened().iter().find(|(opened, _)| *opened == game) {
            return Ok(table.clone());
        }
        let table = Arc::new(self.imported(game)?.unwrap_or_else(|| Table::built_in(game)));
        self.opened().push((game, table.clone()));
        Ok(table)
    }

    fn opened(&self) -> std::sync::MutexGuard<'_, Vec<Opened>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn imported(&self, game: CardGame) -> Result<Option<Table>, StoreError> {
        let Some(path) = self.path(game) else { return Ok(None) };
        match fs::read(&path).map(|bytes| Table::read(bytes, game)) {
            Ok(Ok(table)) => Ok(Some(table)),
            Ok(Err(damage)) => Err(StoreError::Damaged { path, game, damage }),
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            Err(cause) => Err(StoreError::Unreadable { path, cause }),
        }
    }

    /// The old table stays whole until the new one is, and then gives way to it in one step.
    pub(crate) fn replace(&self, table: &Table) -> Result<(), StoreError> {
        let path = self.path(table.game).ok_or(StoreError::NoFolder)?;
        write(&path, table.text()).map_err(|cause| StoreError::Unwritable { path, cause })?;
        self.opened().clear();
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // A draft that cannot be removed is no reason to refuse the import.
    let _ = remove_abandoned_drafts(folder);
    // `make_in` gives the table a file's usual permissions, where `tempfile_in` makes it private.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Not every file system has locks. Without them, no draft is ever taken for abandoned.
    let _ = draft.as_file().lock();
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// An import that is killed cannot remove its draft, so the next one does. A draft that is still
/// being written is locked, and stays.
fn remove_abandoned_drafts(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if is_draft && File::open(entry.path())?.try_lock().is_ok() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
