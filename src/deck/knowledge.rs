//! The facts of a question's cards. No table is opened until a question needs them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::ids::CardId;
use super::namesakes::{in_words, shared_name, without_braces};
use crate::cards::{Cost, Facts, Number, Selector, StoreError, Table, Tables, Treatment};
use crate::counts::is_digits;
use crate::fold::fold;
use crate::game::{CardGame, Game};

/// How many names are looked up to tell a list's game.
const SAMPLE: usize = 200;

#[derive(Default)]
pub(crate) struct Knowledge {
    tables: Arc<Tables>,
    game: Option<&'static Game>,
    /// Whether the choice of a table has been made, even if none serves.
    is_settled: bool,
    pub(super) table: Option<Arc<Table>>,
    /// The facts of each card that has been looked up, indexed by card.
    facts: Vec<Option<Facts>>,
    /// The facts that cards may have instead, as their lists name several printings, or none.
    other_printings: Vec<(CardId, Facts)>,
    /// Whether the lists state their cards' costs, which are then all that is known.
    has_listed_costs: bool,
    /// Whether the user has stated any facts, which are always taken to be Magic's.
    has_treatments: bool,
    /// Whether the answer rests on facts, and not only shows names from them.
    pub(crate) is_used: bool,
}

/// What the lists say of a card.
pub(super) struct Listed<'a> {
    pub(super) name: &'a str,
    pub(super) printings: &'a [String],
    pub(super) cost: Option<u8>,
}

/// The first game whose table has over half of these names.
pub(crate) fn game_of_names(
    tables: &Tables,
    names: &[&str],
) -> Result<Option<CardGame>, StoreError> {
    let sample = &names[..names.len().min(SAMPLE)];
    let is_passcodes = sample.iter().all(|name| is_digits(name));
    for game in CardGame::ALL.into_iter().filter(|&game| !is_passcodes || game == CardGame::Yugioh)
    {
        if has_most(&*tables.of(game)?, sample) {
            return Ok(Some(game));
        }
    }
    Ok(None)
}

fn has_most(table: &Table, names: &[&str]) -> bool {
    2 * names.iter().filter(|name| look_up(table, name).is_some()).count() > names.len()
}

pub(super) fn look_up(table: &Table, name: &str) -> Option<Facts> {
    let is_energy = table.game == CardGame::Pokemon && name.ends_with(" Energy");
    let name = if is_energy { shared_name(name) } else { name.into() };
    let name = without_braces(&name);
    table
        .find(&name)
        .or_else(|| table.find(&in_words(&name)))
        .or_else(|| table.other_artwork(&name))
}

impl Knowledge {
    pub(crate) fn new(
        tables: Arc<Tables>,
        game: Option<&'static Game>,
        has_treatments: bool,
    ) -> Self {
        Self { tables, game, has_treatments, ..Self::default() }
    }

    /// Looks up the cards that are new. `listed` has them all, and is empty for groups, whose
    /// `cards` have no names to look up.
    pub(super) fn learn(&mut self, listed: &[Listed<'_>], cards: usize) -> Result<(), StoreError> {
        if !self.is_settled && !listed.is_empty() {
            self.has_listed_costs = listed.iter().any(|card| card.cost.is_some());
            let names: Vec<&str> = listed.iter().map(|card| card.name).collect();
            self.table = self.table_for(&names)?;
            self.is_settled = true;
        }
        for card in self.facts.len()..cards {
            let mut possible = listed.get(card).map_or(vec![], |card| self.possible_facts(card));
            self.facts.push((!possible.is_empty()).then(|| possible.remove(0)));
            self.other_printings.extend(possible.into_iter().map(|facts| (CardId(card), facts)));
        }
        Ok(())
    }

    fn table_for(&self, names: &[&str]) -> Result<Option<Arc<Table>>, StoreError> {
        let game = match self.game {
            Some(game) => game.cards,
            None if self.has_treatments => Some(CardGame::Magic),
            None if self.has_listed_costs => None,
            None => {
                let game = game_of_names(&self.tables, names)?;
                return game.map(|game| self.tables.of(game)).transpose();
            }
        };
        // No import gives these games' names in other languages, so such a list needs tags.
        let serves = |table: &Arc<Table>| {
            matches!(table.game, CardGame::Magic | CardGame::Yugioh) || has_most(table, names)
        };
        Ok(game.map(|game| self.tables.of(game)).transpose()?.filter(serves))
    }

    /// What a card of a list may be, the likeliest first.
    fn possible_facts(&self, card: &Listed<'_>) -> Vec<Facts> {
        let Some(table) = &self.table else {
            let priced = |cost: u8| {
                let mut facts = Facts::of_one_face(card.name, "Card", &[])?;
                facts.faces[0].cost = Cost::parse(&cost.to_string());
                Some(facts)
            };
            return card.cost.and_then(priced).into_iter().collect();
        };
        let Some(facts) = look_up(table, card.name) else { return vec![] };
        let printed = facts.as_printed(card.printings);
        if printed.is_empty() { vec![facts] } else { printed }
    }

    /// Which of the different cards of a Pokémon's name a printing is, if that is known.
    pub(super) fn version(&self, name: &str, printing: &str) -> Option<usize> {
        look_up(&*self.tables.of(CardGame::Pokemon).ok()?, name)?.version(printing)
    }

    /// Whether a passcode is known only by being near another.
    pub(crate) fn is_other_artwork(&self, passcode: &str) -> bool {
        let is_near = |table: &Arc<Table>| {
            table.find(passcode).is_none() && table.other_artwork(passcode).is_some()
        };
        is_digits(passcode) && self.table.as_ref().is_some_and(is_near)
    }

    /// Yu-Gi-Oh!'s archetypes. An imported table may know fewer than the built-in one.
    pub(super) fn archetypes(&self) -> BTreeSet<String> {
        let own = self.table.iter().filter(|table| table.game == CardGame::Yugioh);
        let built_in = own.clone().map(|table| Table::built_in(table.game)).next();
        own.map(|table| &**table)
            .chain(&built_in)
            .flat_map(Table::archetypes)
            .map(String::from)
            .collect()
    }

    /// What a selector means for these cards, or `None` if they have no such fact.
    pub(super) fn meaning(&self, selector: Selector) -> Option<Selector> {
        if let Selector::Type(words) = &selector
            && let Some(archetype) =
                self.archetypes().into_iter().find(|it| fold(it) == fold(words))
        {
            return Some(Selector::Archetype(archetype));
        }
        match self.game() {
            Some(game) => selector.in_game(game),
            None => Some(selector).filter(|own| {
                self.has_listed_costs && matches!(own, Selector::Number(Number::Cost, _))
            }),
        }
    }

    /// The cards of which a selector picks some possible printings, but not all.
    pub(crate) fn unsure(&self, selector: &Selector) -> impl Iterator<Item = CardId> {
        let differs = |(card, other): &&(CardId, Facts)| {
            selector.picks(Some(other)) != selector.picks(self.facts(*card))
        };
        self.other_printings.iter().filter(differs).map(|(card, _)| *card)
    }

    /// Applies a treatment to a card, or to one face if it names only that.
    pub(super) fn treat(&mut self, card: CardId, name: &str, treatment: &Treatment) {
        let known = self.facts[card.0].take();
        let face = known.as_ref().and_then(|facts| face_named(facts, &treatment.name));
        self.facts[card.0] = Some(treatment.apply(name, known, face));
    }

    /// The game that the known facts belong to, if there are any.
    pub(crate) fn game(&self) -> Option<CardGame> {
        self.table
            .as_ref()
            .map(|table| table.game)
            .or(self.has_treatments.then_some(CardGame::Magic))
    }

    /// The game of the preset, or else none: a question without one may be about any.
    pub(super) fn preset(&self) -> Option<&'static Game> {
        self.game
    }

    /// Looks up a Magic card that need not be in the deck.
    pub(super) fn magic_card(&self, name: &str) -> Result<Option<Facts>, StoreError> {
        Ok(self.tables.of(CardGame::Magic)?.find(name))
    }

    /// The name that the deck's table has for a card, given its name, a face or another of its names.
    pub(crate) fn true_name(&self, name: &str) -> Option<String> {
        Some(look_up(self.table.as_ref()?, name)?.name())
    }

    /// The names in the deck's table that are spelled almost like this one.
    pub(crate) fn near(&self, name: &str) -> Vec<String> {
        self.table.iter().flat_map(|table| table.near(name)).map(String::from).collect()
    }

    /// Whether one game has cards of all these names. It serves hints, so an unreadable table just
    /// has no names.
    pub(crate) fn are_one_games_cards(&self, names: &[&str]) -> bool {
        let mut tables = CardGame::ALL.into_iter().filter_map(|game| self.tables.of(game).ok());
        tables.any(|table| names.iter().all(|name| look_up(&table, name).is_some()))
    }

    pub(crate) fn facts(&self, card: CardId) -> Option<&Facts> {
        self.facts.get(card.0)?.as_ref()
    }
}

/// The face that has just this name.
pub(crate) fn face_named(facts: &Facts, name: &str) -> Option<usize> {
    facts.faces.iter().position(|face| fold(&face.name) == fold(name))
}
