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
use crate::fault::Result;
use crate::note::Note;
use binding::Binding;
use situation::Situation;

/// The cache of bindings is emptied when it holds this many.
const CACHED_BINDINGS: usize = 4096;

/// Makes the situations of one scenario, which share their bindings.
pub(crate) struct Dealer<'a> {
    scenario: &'a Scenario,
    bindings: FxHashMap<(RowLibrary, usize), Arc<Binding>>,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, bindings: FxHashMap::default() }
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
        let scenario = self.scenario;
        let key = (scenario.library_at(point), position);
        let goal = scenario
            .goals
            .get(position)
            .unwrap_or_else(|| &scenario.columns[position - scenario.goals.len()]);
        if let Some(binding) = self.bindings.get(&key) {
            return Situation::new(scenario, point, goal, binding.clone());
        }
        if self.bindings.len() == CACHED_BINDINGS {
            self.bindings.clear();
        }
        let binding = Arc::new(Binding::new(scenario, &key.0, goal, notes)?);
        self.bindings.insert(key, binding.clone());
        Situation::new(scenario, point, goal, binding)
    }
}
