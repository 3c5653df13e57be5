//! Names and conditions as the user wrote them, resolved against the deck.

use std::rc::Rc;

use super::request::{Request, Written};
use crate::cards::Selector;
use crate::condition::{Condition, Window, parse};
use crate::deck::{
    CardId, NameError, Named, Pool, Scope, find, find_spell, find_with_faces, select,
};
use crate::fault::{Cause, Fault, Located, Result};
use crate::inputs::Key;
use crate::note::Note;

pub(super) struct Names<'a> {
    pub(super) pool: &'a mut Pool,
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
    pub(super) fn new(pool: &'a mut Pool, request: &Request, notes: &'a mut Vec<Note>) -> Self {
        Self {
            pool,
            has_prizes: request.has(Key::Prizes)
                || request.game.is_some_and(|game| game.prizes > 0),
            notes,
        }
    }

    /// A name that is the whole value of a flag.
    pub(super) fn find_for(&mut self, flag: Key, name: &str) -> Result<Named> {
        self.find(name).map_err(|problem| Fault::Name { flag, problem })
    }

    /// The cards of a name, wherever they are. It may be that of a face which the list leaves out.
    pub(super) fn cards_or_face(&mut self, flag: Key, name: &str) -> Result<Vec<CardId>> {
        let found = find_with_faces(self.pool, name);
        Ok(self.pool.members_anywhere(found.map_err(|problem| Fault::Name { flag, problem })?))
    }

    /// For mana, which goes by the facts whatever the tags say.
    pub(super) fn by_facts(&mut self, selector: Selector) -> Result<Named> {
        match select(self.pool, "", selector) {
            Ok(target) => Ok(self.pool.named(target)),
            Err(NameError::Table(error)) => Err((*error).into()),
            Err(_) => Err(Fault::NoLandFacts { has_list: self.pool.is_listed() }),
        }
    }

    fn find(&mut self, name: &str) -> std::result::Result<Named, NameError> {
        find(self.pool, name, Scope::Library).map(|target| self.pool.named(target))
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
        let mut condition = parsed.condition.resolve(&mut |name| {
            self.find(&name.text).map_err(|error| located(Cause::Name(error), name.span.clone()))
        })?;
        for spell in condition.spells_mut() {
            self.by_facts(Selector::Land)?;
            if let Some(card) = &mut spell.card {
                let found = find_spell(self.pool, &card.text);
                let (name, cost) =
                    found.map_err(|error| located(Cause::Name(error), card.span.clone()))?;
                (card.text, spell.cost) = (name, Some(cost));
            }
        }
        if !self.has_prizes && condition.windows().any(|window| window == Window::Prizes) {
            return Err(Fault::NoPrizes { origin: origin.clone() });
        }
        let mut windows = condition.casts().into_iter().flat_map(|(_, window)| window);
        if let Some(window) = windows.find(|window| !matches!(window, Window::ByTurn(_))) {
            return Err(Fault::CastInWindow { origin: origin.clone(), window });
        }
        Ok(Read { condition, label: parsed.label.map(Rc::from), text: text.trim().into() })
    }
}

impl Read {
    pub(super) fn shown(&self) -> Rc<str> {
        self.label.clone().unwrap_or_else(|| self.text.clone())
    }
}
