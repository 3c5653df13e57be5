//! Names and conditions as the user wrote them, resolved against the deck.

use std::rc::Rc;

use super::request::Written;
use crate::condition::{Condition, Window, parse};
use crate::deck::{ListId, NameError, Named, Pool, Scope, Target, fold, is_kind_of_card};
use crate::fault::{Cause, Fault, Located, Result};
use crate::game::Game;
use crate::inputs::Key;
use crate::note::Note;

pub(super) struct Names<'a> {
    pool: &'a Pool,
    has_prizes: bool,
    pub(super) notes: &'a mut Vec<Note>,
}

/// A condition, and what its row is called.
pub(super) struct Read {
    pub(super) condition: Condition<Named>,
    pub(super) label: Option<Rc<str>>,
    pub(super) text: Rc<str>,
}

impl<'a> Names<'a> {
    pub(super) fn new(pool: &'a Pool, game: Option<&Game>, notes: &'a mut Vec<Note>) -> Self {
        Self { pool, has_prizes: game.is_some_and(|game| game.prizes > 0), notes }
    }

    /// A name that is the whole value of a flag.
    pub(super) fn find_for(&mut self, flag: Key, name: &str) -> Result<Named> {
        self.find(name).map_err(|problem| Fault::Name { flag, problem })
    }

    /// Says so where a name may not mean what the user thinks.
    fn find(&mut self, name: &str) -> std::result::Result<Named, NameError> {
        let target = self.pool.find(name, Scope::Library)?;
        let whole_card = self.pool.whole_card(name);
        if whole_card.is_some_and(|card| self.pool.members(target, ListId(0)) != [card]) {
            self.notes.push(Note::TagOverCard(name.into()));
        }
        let named = self.pool.named(target);
        if matches!(target, Target::Card(_)) && whole_card.is_none() && is_kind_of_card(name) {
            let card = named.label.clone();
            // The advice for Pokémon's redraw is 'basic in hand', and most lists have a Basic Energy.
            if fold(name) == "basic" && fold(&card).ends_with("energy") {
                return Err(NameError::NotBasic { name: name.into(), card: card.to_string() });
            }
            self.notes.push(Note::TypeTakenForCard { word: name.into(), card });
        }
        Ok(named)
    }

    pub(super) fn read_all(&mut self, written: &[Written]) -> Result<Vec<Read>> {
        let numeric_names = !written.is_empty() && self.pool.has_numeric_names();
        written.iter().map(|written| self.read(written, numeric_names)).collect()
    }

    fn read(&mut self, Written { origin, text }: &Written, numeric_names: bool) -> Result<Read> {
        let located = |cause, span| {
            let (origin, text) = (origin.clone(), text.clone());
            Fault::Condition(Box::new(Located { origin, text, span, cause }))
        };
        let parsed = parse(text, numeric_names)
            .map_err(|error| located(Cause::Syntax(error.problem), error.span))?;
        let condition = parsed.condition.resolve(&mut |name| {
            self.find(&name.text).map_err(|error| located(Cause::Name(error), name.span.clone()))
        })?;
        if !self.has_prizes && condition.windows().any(|window| window == Window::Prizes) {
            return Err(Fault::NoPrizes { origin: origin.clone() });
        }
        Ok(Read { condition, label: parsed.label.map(Rc::from), text: text.trim().into() })
    }
}

impl Read {
    pub(super) fn shown(&self) -> Rc<str> {
        self.label.clone().unwrap_or_else(|| self.text.clone())
    }
}
