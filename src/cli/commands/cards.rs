//! `hyper cards`.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use crate::answer::cards;
use crate::cli::files::name_of;
use crate::cli::{args::Cards, progress, session::Session};
use crate::fault::Fault;
use crate::game::CardGame;
use crate::note::Note;
use crate::present::Presentation;

pub(super) fn run(args: &Cards, session: &mut Session) -> Result<()> {
    let (style, tables) = (args.formats.style(&session.console)?, session.files.tables.clone());
    let mut games = args.of_game.map_or(CardGame::ALL.into(), |game| vec![game]);
    let name = args.name.join(" ");
    if !name.is_empty() {
        return session.print(&Presentation::plain(&cards::card(&tables, &games, &name)?), &style);
    }
    if args.recipes {
        return session.print(&Presentation::plain(&cards::recipes(&games)), &style);
    }
    if let Some(path) = &args.import {
        games = vec![import(path, args.merge, session)?];
    }
    session.print(&Presentation::plain(&cards::shelf(&tables, &games)?), &style)
}

fn import(path: &Path, merges: bool, session: &mut Session) -> Result<CardGame> {
    let source = session.files.open(path)?;
    let file = path
        .file_name()
        .filter(|name| *name != "-")
        .map_or("stdin".into(), |name| name.to_string_lossy());
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    let today = now.split('T').next().unwrap_or_default();
    let length = path.metadata().ok().map(|file| file.len()).filter(|&bytes| bytes > 0);
    let source = progress::of_reading(length, session.console.shows_progress()).wrap_read(source);
    let mut cards = crate::cards::import(source)
        .map_err(|error| Fault::Import { file: name_of(path), error })?;

    let (tables, skipped) = (&session.files.tables, std::mem::take(&mut cards.skipped));
    // An import is the mend for a damaged table, so that is no fault unless the table is to be kept.
    let before = tables.of(cards.game).map_or(0, |old| old.cards());
    let older = merges.then(|| tables.of(cards.game)).transpose().map_err(Fault::from)?;
    let table = cards.table(today, &file, older.as_deref());
    tables.replace(&table).map_err(Fault::from)?;
    if !skipped.is_empty() {
        session.context.notes.push(Note::CardsSkipped(skipped));
    }
    if let Some(path) = tables.path(table.game).filter(|_| table.cards() < before / 2) {
        session.context.notes.push(Note::TableShrank { cards: table.cards(), before, path });
    }
    Ok(table.game)
}
