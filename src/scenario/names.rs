//! Names and conditions as the user wrote them, resolved against the deck.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::labels::Labels;
use super::request::{Request, Written};
use crate::cards::Selector;
use crate::condition::{
    Condition, Form, Labelled, Name, Resolver, Spell, SyntaxError, Window, parse,
};
use crate::counts::{is_digits, parse_chance};
use crate::deck::{
    CardId, NameError, Named, Pool, Scope, find, find_spell, find_with_faces, select,
};
use crate::exact::Fraction;
use crate::fault::{Cause, Fault, LabelProblem, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::note::Note;

/// Looks up the names of a question among the deck's cards and tags, and the needs' labels.
pub(super) struct Names<'a> {
    pub(super) pool: &'a mut Pool,
    has_prizes: bool,
    labels: Labels,
    /// The card that `commander` stands for, while several are taken in turn.
    pub(super) commander: Option<CardId>,
    pub(super) notes: &'a mut Vec<Note>,
}

/// A condition that has been parsed and resolved, with what was written after it.
pub(super) struct Read {
    pub(super) condition: Condition<Named>,
    pub(super) given: Option<Condition<Named>>,
    pub(super) target: Option<Fraction>,
    pub(super) label: Option<Arc<str>>,
    /// The text as written, without its target and its label.
    pub(super) text: Arc<str>,
}

impl<'a> Names<'a> {
    pub(super) fn new(pool: &'a mut Pool, request: &Request, notes: &'a mut Vec<Note>) -> Self {
        Self {
            pool,
            labels: Labels::default(),
            commander: None,
            has_prizes: request.has(Key::Prizes)
                || request.game.is_some_and(|game| game.prizes > 0),
            notes,
        }
    }

    /// Looks up a name that is the whole value of a flag.
    pub(super) fn find_for(&mut self, flag: Key, name: &str) -> Result<Named> {
        self.find(name).map_err(|problem| Fault::Name { flag, problem })
    }

    /// The cards of a name, in or outside the library. The name may be that of a face which the
    /// list does not spell out.
    pub(super) fn cards_or_face(&mut self, flag: Key, name: &str) -> Result<Vec<CardId>> {
        if let Some(commanders) = self.commanders(name) {
            return Ok(commanders);
        }
        let found = find_with_faces(self.pool, name);
        Ok(self.pool.members_anywhere(found.map_err(|problem| Fault::Name { flag, problem })?))
    }

    /// The cards that a selector picks by their facts, even if a tag has the same name. Questions
    /// of mana use this.
    pub(super) fn by_facts(&mut self, selector: Selector) -> Result<Named> {
        match select(self.pool, "", selector) {
            Ok(target) => Ok(self.pool.named(target)),
            Err(NameError::Table(error)) => Err((*error).into()),
            Err(_) => Err(Fault::NoLandFacts { has_list: self.pool.is_listed() }),
        }
    }

    /// The lists' commanders, if the name is `commander` and no tag or card has just that name.
    pub(super) fn commanders(&self, name: &str) -> Option<Vec<CardId>> {
        let is_meant =
            fold(name).trim_end_matches('s') == "commander" && !self.pool.has_whole_name(name);
        let all =
            self.pool.libraries().flat_map(|library| library.commanders()).map(|(card, _)| card);
        let is_in_turn = |card: &CardId| self.commander.is_none_or(|only| only == *card);
        let commanders: BTreeSet<CardId> =
            all.filter(|card| is_meant && is_in_turn(card)).collect();
        (!commanders.is_empty()).then(|| commanders.into_iter().collect())
    }

    pub(super) fn find(&mut self, name: &str) -> std::result::Result<Named, NameError> {
        find(self.pool, name, Scope::Library).map(|target| self.pool.named(target))
    }

    /// The Basic Pokémon, if a group, a tag or the facts say which they are.
    pub(super) fn basic_pokemon(&mut self) -> Option<Named> {
        self.find("basic").ok()
    }

    /// Parses and resolves the texts of one flag. Reading the needs also defines their labels.
    pub(super) fn read_all(&mut self, written: &[Written], form: Form) -> Result<Vec<Read>> {
        let numeric_names = !written.is_empty() && self.pool.has_numeric_names();
        let mut parsed = vec![];
        for one in written {
            let located = |error: SyntaxError| one.fault(Cause::Syntax(error.problem), error.span);
            parsed.push(parse(&one.text, form, numeric_names).map_err(located)?);
        }
        if form == Form::Need {
            self.labels = Labels::of(parsed.iter().map(|need| need.label.as_deref()));
        }
        written
            .iter()
            .zip(parsed)
            .map(|(written, parsed)| self.read(written, parsed, form))
            .collect()
    }

    fn read(&mut self, written: &Written, parsed: Labelled, form: Form) -> Result<Read> {
        let condition = self.resolve(written, &parsed.condition)?;
        let given = parsed.given.map(|given| self.resolve(written, &given)).transpose()?;
        let label: Option<Arc<str>> = parsed.label.map(Arc::from);
        if form == Form::Need {
            self.labels.define_next(&condition);
            self.notes.extend(
                label
                    .clone()
                    .filter(|label| ends_like_target(label))
                    .map(Note::LabelEndsLikeTarget),
            );
        }
        Ok(Read {
            condition,
            given,
            target: parsed.target,
            label,
            text: written.text[..parsed.end].trim().into(),
        })
    }

    fn resolve(&mut self, written: &Written, parsed: &Condition<Name>) -> Result<Condition<Named>> {
        let condition = parsed.resolve(&mut Resolving { names: self, written })?;
        let origin = written.origin.clone();
        if !self.has_prizes && condition.windows().any(|window| window == Window::Prizes) {
            return Err(Fault::NoPrizes { origin });
        }
        let mut windows = condition.casts().into_iter().flat_map(|(_, window)| window);
        if let Some(window) = windows.find(|window| !matches!(window, Window::ByTurn(_))) {
            return Err(Fault::CastInWindow { origin, window });
        }
        Ok(condition)
    }
}

/// Whether a label seems to have swallowed a target or a given, as in `as opens at 90%` or `as
/// opens given bolt`.
fn ends_like_target(label: &str) -> bool {
    let ending = label.to_lowercase().rsplit_once(" at ").map(|(_, ending)| ending.to_owned());
    label.to_lowercase().contains(" given ")
        || ending.is_some_and(|ending| !is_digits(&ending) && parse_chance(&ending).is_ok())
}

/// Resolves the names of one text, and points faults at their place in it.
struct Resolving<'r, 'a> {
    names: &'r mut Names<'a>,
    written: &'r Written,
}

impl Resolving<'_, '_> {
    fn bad_label(&self, name: &Name, problem: LabelProblem) -> Fault {
        self.written.fault(Cause::Label(name.text.clone(), problem), name.span.clone())
    }
}

impl Resolver for Resolving<'_, '_> {
    type CardSet = Named;
    type Error = Fault;

    fn cards(&mut self, name: &Name) -> Result<Named> {
        self.names.find(&name.text).map_err(|error| {
            match self.names.labels.is_defined(&name.text) {
                true => self.bad_label(name, LabelProblem::UsedAsCards),
                false => self.written.fault(Cause::Name(error), name.span.clone()),
            }
        })
    }

    fn label(&mut self, name: &Name) -> Result<Option<Condition<Named>>> {
        if !self.names.labels.has(&name.text) {
            return Ok(None);
        }
        match (self.names.find(&name.text), self.names.labels.is_defined(&name.text)) {
            (Ok(cards), true) => {
                self.names.notes.push(Note::LabelIsName(name.text.clone(), cards.label));
                Ok(None)
            }
            (Err(NameError::Unknown { .. }), _) | (_, true) => {
                let meaning = self.names.labels.meaning(&name.text);
                meaning.map(Some).map_err(|problem| self.bad_label(name, problem))
            }
            (_, false) => Ok(None),
        }
    }

    fn spell(&mut self, spell: &Spell) -> Result<Spell> {
        self.names.by_facts(Selector::Land)?;
        let Some(Name { text, span }) = &spell.card else { return Ok(spell.clone()) };
        let found = match self.names.commanders(text).map(|cards| self.names.pool.labels(&cards)) {
            Some(candidates) if candidates.len() > 1 => {
                Err(NameError::Ambiguous { name: text.clone(), candidates })
            }
            Some(only) => find_spell(self.names.pool, &only[0]),
            None => find_spell(self.names.pool, text),
        };
        let (text, cost) =
            found.map_err(|error| self.written.fault(Cause::Name(error), span.clone()))?;
        Ok(Spell { card: Some(Name { text, span: span.clone() }), cost: Some(cost) })
    }
}

impl Read {
    /// What the condition's row is called: its label, or else its text.
    pub(super) fn shown(&self) -> Arc<str> {
        self.label.clone().unwrap_or_else(|| self.text.clone())
    }
}
