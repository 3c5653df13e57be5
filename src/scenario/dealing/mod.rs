//! From a point of a sweep to its situation.

pub(super) mod binding;
pub(super) mod holding;
pub(super) mod land_kinds;
pub(super) mod lower;
pub(super) mod mana_groups;
pub(super) mod played;
pub(super) mod situation;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Scenario;
use super::deck::RowLibrary;
use super::inputs::Point;
use crate::cards::Cost;
use crate::fault::Result;
use crate::note::Note;
use crate::simulate::Sampling;
use binding::Binding;
use situation::Situation;

/// What counting can say of a deck's lands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum LandQuestion {
    /// They pay this cost on this turn.
    Pay(Cost, u64),
    /// So many of them have been seen by this turn.
    Come { lands: u64, turn: u64 },
}

/// The cache of bindings is emptied when it holds this many.
const CACHED_BINDINGS: usize = 4096;

/// Makes the situations of one scenario, which share their bindings.
pub(crate) struct Dealer<'a> {
    scenario: &'a Scenario,
    /// The games that are played for the scenario's goals, or `None` if those are counted.
    pub(crate) sampling: Option<Sampling>,
    bindings: FxHashMap<(RowLibrary, Asked), Arc<Binding>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Asked {
    /// A position in [`Scenario::all_goals`].
    Goal(usize),
    Lands(LandQuestion),
    AnyCast,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(scenario: &'a Scenario, sampling: Option<Sampling>) -> Self {
        Self { scenario, sampling, bindings: FxHashMap::default() }
    }

    pub(crate) fn deal(&mut self, point: &Point, notes: &mut Vec<Note>) -> Result<Situation<'a>> {
        self.deal_for(self.scenario.goal_position(point), point, notes)
    }

    /// Deals a point's situation for any goal, given by its position in [`Scenario::all_goals`].
    pub(crate) fn deal_for(
        &mut self,
        position: usize,
        point: &Point,
        notes: &mut Vec<Note>,
    ) -> Result<Situation<'a>> {
        let (scenario, sampling) = (self.scenario, self.sampling);
        let goal = scenario
            .goals
            .get(position)
            .unwrap_or_else(|| &scenario.columns[position - scenario.goals.len()]);
        let bind = |library: &RowLibrary| Binding::new(scenario, library, goal, sampling, notes);
        Situation::new(scenario, point, goal, self.binding(point, Asked::Goal(position), bind)?)
    }

    /// Deals the deck of a point in a mana report, whatever its spell, for a question that is counted.
    pub(crate) fn deal_lands(
        &mut self,
        point: &Point,
        question: &LandQuestion,
    ) -> Result<Situation<'a>> {
        let (scenario, spells) = (self.scenario, self.scenario.spells()?);
        let bind = |library: &RowLibrary| {
            Binding::new(scenario, library, &spells.goal_of(question), None, &mut vec![])
        };
        let binding = self.binding(point, Asked::Lands(question.clone()), bind)?;
        Situation::new(scenario, point, &spells.any_cast, binding)
    }

    /// The same for any casts, by the dealer's own method.
    pub(crate) fn deal_deck(&mut self, point: &Point) -> Result<Situation<'a>> {
        let (scenario, sampling, goal) =
            (self.scenario, self.sampling, &self.scenario.spells()?.any_cast);
        let bind =
            |library: &RowLibrary| Binding::new(scenario, library, goal, sampling, &mut vec![]);
        Situation::new(scenario, point, goal, self.binding(point, Asked::AnyCast, bind)?)
    }

    fn binding(
        &mut self,
        point: &Point,
        asked: Asked,
        bind: impl FnOnce(&RowLibrary) -> Result<Binding>,
    ) -> Result<Arc<Binding>> {
        let key = (self.scenario.library_at(point), asked);
        if let Some(binding) = self.bindings.get(&key) {
            return Ok(binding.clone());
        }
        if self.bindings.len() == CACHED_BINDINGS {
            self.bindings.clear();
        }
        let binding = Arc::new(bind(&key.0)?);
        self.bindings.insert(key, binding.clone());
        Ok(binding)
    }
}
