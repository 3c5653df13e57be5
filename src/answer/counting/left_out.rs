//! The points of a sweep that are impossible, and so get no row.

use std::collections::BTreeMap;

use crate::fault::{Fault, Impossible, Result};
use crate::note::Note;
use crate::scenario::{Point, Scenario};

pub(super) struct LeftOut<'a> {
    scenario: &'a Scenario,
    points: u64,
    /// Why the first point left out is impossible. A sweep runs backwards, and so meets it last.
    first: Option<Impossible>,
    /// For each need with a target of its own: `None` once it has a row, or else why it has none.
    unchecked: BTreeMap<&'a str, Option<Impossible>>,
}

impl<'a> LeftOut<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, points: 0, first: None, unchecked: BTreeMap::new() }
    }

    /// Records that the point has a row.
    pub(super) fn keep(&mut self, point: &Point) {
        let goal = self.scenario.goal_at(point);
        if goal.target.is_some() {
            self.unchecked.insert(&goal.name, None);
        }
    }

    /// Records that the point has no row.
    pub(super) fn add(&mut self, point: &Point, why: Impossible) {
        let goal = self.scenario.goal_at(point);
        if goal.target.is_some() && !matches!(self.unchecked.get(&*goal.name), Some(None)) {
            self.unchecked.insert(&goal.name, Some(why.clone()));
        }
        // Nobody asked for one list with another's commander, so no note is owed.
        if !matches!(why, Impossible::OtherCommander) {
            (self.first, self.points) = (Some(why), self.points + 1);
        }
    }

    /// Refuses a need that has a target but no row, as it would seem to have met that target.
    pub(super) fn check_targets(&self) -> Result<()> {
        match self.unchecked.iter().find_map(|(need, why)| Some((need.to_string(), why.clone()?))) {
            Some((need, why)) => Err(Fault::TargetUnchecked { need, why }),
            None => Ok(()),
        }
    }

    /// Says why a sweep of so many points has no row at all.
    pub(super) fn into_fault(self, all_points: usize) -> Fault {
        let is_one_question = all_points <= 1 + usize::from(self.scenario.judges_hand());
        match self.first {
            Some(why) if is_one_question => Fault::Impossible(why),
            Some(why) => Fault::NoRowPossible(why),
            None => Fault::NothingToShow,
        }
    }

    pub(super) fn into_note(self) -> Option<Note> {
        Some(Note::RowsLeftOut { rows: self.points, first: self.first? })
    }
}
