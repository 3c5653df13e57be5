//! What a deck's mana takes for granted.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Pool;
use crate::cards::{Assumption, Cost, Face, ManaStep, Uncounted};

/// The ways in which the model of mana differs from the real cards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assumed {
    /// The cards whose mana only a simulation would play. A simulation has none.
    pub(crate) uncounted: BTreeMap<Uncounted, Vec<Arc<str>>>,
    /// The cards that each assumption is made of.
    pub(crate) cards: BTreeMap<Assumption, Vec<Arc<str>>>,
    /// The cards whose restricted mana could pay for one spell of a `cast(A + B)`, and is not used.
    pub(crate) restricted: Vec<Arc<str>>,
    /// Whether a search for a land is played.
    pub(crate) has_searches: bool,
    pub(crate) is_simulated: bool,
}

impl Assumed {
    pub(crate) fn of(pool: &Pool, is_simulated: bool) -> Self {
        let lacks_commander = pool.lists().any(|list| pool.commanders_colors(list).is_none());
        let mut assumed = Self { is_simulated, ..Self::default() };
        for card in pool.cards_in_play() {
            for face in pool.knowledge.facts(card).into_iter().flat_map(|facts| &facts.faces) {
                assumed.add(face, pool.label(card), lacks_commander);
            }
        }
        assumed
    }

    fn add(&mut self, face: &Face, name: &Arc<str>, lacks_commander: bool) {
        let mut assumptions: Vec<Assumption> = face.always_assumed().collect();
        // The commander's colours are exact where the list marks a commander.
        assumptions.retain(|&one| one != Assumption::CommandersColors);
        if lacks_commander && face.mana.makes_commanders_colors() {
            assumptions.push(Assumption::CommandersColors);
        }
        if self.is_simulated {
            self.has_searches |= face.mana.searches();
        } else {
            self.has_searches |= face.is_land && face.mana.fetches().next().is_some();
            assumptions.extend(face.assumed_by_counting());
            if let Some(uncounted) = face.uncounted() {
                add_once(self.uncounted.entry(uncounted).or_default(), name);
            }
            // How the mana of a card is modelled does not matter where none of it is counted.
            if face.uncounted() == Some(Uncounted::NoLand) {
                assumptions.retain(|one| one.is_unmodelled());
            }
        }
        for assumption in assumptions {
            add_once(self.cards.entry(assumption).or_default(), name);
        }
    }

    /// Names the cards with mana that may pay one of these `costs`, but not their `total`.
    pub(crate) fn add_restricted(&mut self, pool: &Pool, costs: &[&Cost], total: &Cost) {
        let is_lost = |step: &ManaStep| match step {
            ManaStep::Add(_, purposes) => {
                !purposes.allows(total) && costs.iter().any(|cost| purposes.allows(cost))
            }
            _ => false,
        };
        for card in pool.library_cards() {
            let faces = pool.knowledge.facts(card).into_iter().flat_map(|facts| &facts.faces);
            let mut steps = faces.flat_map(|face| &face.mana.abilities).flat_map(|it| &it.steps);
            if steps.any(is_lost) && !self.restricted.contains(pool.label(card)) {
                self.restricted.push(pool.label(card).clone());
            }
        }
    }

    /// The cards of which anything is assumed, each once. Those that only have another cost are left
    /// out, as the mana report names them by themselves.
    pub(crate) fn names(&self) -> Vec<&str> {
        let others = self.cards.iter().filter(|(one, _)| **one != Assumption::OtherCost);
        let mut names: Vec<&str> = vec![];
        for name in self.uncounted.values().chain(others.rev().map(|(_, names)| names)).flatten() {
            names.extend((!names.contains(&&**name)).then_some(&**name));
        }
        names
    }

    /// Whether the deck has mana that counting leaves out and a simulation plays.
    pub(crate) fn gains_from_simulation(&self) -> bool {
        !self.uncounted.is_empty()
    }
}

/// The faces of a card come one after another, so only the last name can be the same.
fn add_once(names: &mut Vec<Arc<str>>, name: &Arc<str>) {
    if names.last() != Some(name) {
        names.push(name.clone());
    }
}
