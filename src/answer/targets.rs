//! Which rows fall short of `--target`, or of a need's own target.

use crate::exact::Fraction;
use crate::figure::Figure;
use crate::note::{Doubtful, Note, Shortfall};
use crate::scenario::{Goal, Point, Scenario};

/// The rest are only counted.
const MOST_ROWS_NAMED: usize = 12;

/// What a target is compared with.
pub(crate) struct Compared<'a> {
    pub(super) point: &'a Point,
    /// In a distribution, the count that this is the chance of.
    pub(super) count: Option<u64>,
    pub(super) value: Figure,
    /// The chances of the scenario's columns.
    pub(super) needs: &'a [Figure],
}

impl<'a> Compared<'a> {
    pub(super) fn of(point: &'a Point, value: &Figure) -> Self {
        Self { point, count: None, value: value.clone(), needs: &[] }
    }

    pub(super) fn shortfall(&self, scenario: &Scenario, target: &Fraction) -> Shortfall {
        let mut row = scenario.inputs.name_of(self.point);
        row.extend(self.count.map(|count| ("want".into(), count.to_string())));
        let (value, target) = (self.value.clone(), target.clone());
        Shortfall { row, need: None, value, target, is_mean: scenario.asks_means() }
    }

    fn is_near_a_target(&self, scenario: &Scenario) -> bool {
        let own = scenario.target_of(scenario.goal_at(self.point));
        let needs = self.needs.iter().zip(&scenario.columns);
        let needs = needs.map(|(chance, goal)| (chance, goal.target.as_ref()));
        [(&self.value, own)]
            .into_iter()
            .chain(needs)
            .any(|(figure, target)| is_near(figure, target))
    }

    /// The needs of its row and of the columns that miss their own targets.
    pub(super) fn missed_needs(&self, scenario: &Scenario) -> Vec<Shortfall> {
        let own = (scenario.goal_at(self.point), &self.value);
        let each = [own].into_iter().chain(scenario.columns.iter().zip(self.needs));
        let missed = each.filter_map(|(goal, value): (&Goal, &Figure)| {
            let target = goal.target.clone().filter(|target| value.value() < target)?;
            let mut row = scenario.inputs.name_of(self.point);
            row.retain(|(_, text)| **text != *goal.name);
            Some(Shortfall {
                row,
                need: Some(goal.name.clone()),
                value: value.clone(),
                target,
                is_mean: false,
            })
        });
        missed.collect()
    }
}

/// Whether an estimate is too near its target to tell which side of it the truth lies on. More games
/// would not help a lower bound, and its shortfall is worded as one.
pub(super) fn is_near(figure: &Figure, target: Option<&Fraction>) -> bool {
    !figure.is_lower_bound() && target.is_some_and(|target| figure.is_near(target))
}

/// Returns the targets that were missed, and a doubt if an estimate is too near its target to tell.
/// A need's own target takes the place of `--target` in its row.
pub(crate) fn check<'a>(
    scenario: &Scenario,
    figures: impl Iterator<Item = Compared<'a>>,
) -> (Vec<Note>, Option<Note>) {
    let target = scenario.target.as_ref();
    if target.is_none() && scenario.all_goals().all(|goal| goal.target.is_none()) {
        return (vec![], None);
    }
    let (mut notes, mut named, mut below, mut rows, mut doubtful) = (vec![], vec![], 0, 0, 0);
    for figure in figures {
        rows += 1;
        doubtful += usize::from(figure.is_near_a_target(scenario));
        notes.extend(
            figure.missed_needs(scenario).into_iter().map(|need| Note::NeedFallsShort(need.into())),
        );
        let has_own = scenario.goal_at(figure.point).target.is_some();
        if let Some(target) = target.filter(|&target| !has_own && figure.value.value() < target) {
            below += 1;
            if named.len() < MOST_ROWS_NAMED {
                named.push(figure.shortfall(scenario, target));
            }
        }
    }
    notes.extend((below > 0).then_some(Note::BelowTarget { named, below, rows }));
    (notes, (doubtful > 0).then_some(Note::WithinMargin(Doubtful::Target { rows: doubtful })))
}
