//! The question restated, with every assumption that it rests on.

mod deck;
mod mulligans;
mod seen;

use super::report::Restatement;
use super::{assumed, columns, condition};
use crate::answer::rows::{Halves, Rows, Size};
use crate::counts::Counts;
use crate::english::{cards, counted, some_of};
use crate::inputs::Key;
use crate::scenario::{Scenario, Situation, Values};

const MOST_LISTED: usize = 12;
/// The room for a fact at 80 columns.
const LINE: usize = 66;
const MOST_EXTRA_LINES: usize = 3;

pub(super) struct Words<'a> {
    scenario: &'a Scenario,
    /// Any one row, for what all rows share.
    sample: &'a Situation<'a>,
    // Each where every row has the same.
    deck: Option<u64>,
    hand: Option<u64>,
    seen: Option<u64>,
}

/// `4`, `1 to 4`, `2, 3 or 8`.
pub(super) fn say_counts(counts: &Counts) -> String {
    let ranges = counts.ranges().iter().map(|range| match range.end() - range.start() {
        0 => range.start().to_string(),
        _ => format!("{} to {}", range.start(), range.end()),
    });
    some_of(&ranges.collect::<Vec<_>>(), MOST_LISTED, "or")
}

impl<'a> Words<'a> {
    pub(super) fn new<T>(rows: &'a Rows<'a, T>) -> Self {
        let [deck, hand, seen] = [Size::Deck, Size::Hand, Size::Seen]
            .map(|size| rows.shared(size).and_then(Halves::whole));
        Self { scenario: rows.scenario(), sample: &rows.first, deck, hand, seen }
    }

    /// An input's values, unless it is absent or follows from the others.
    pub(super) fn say(&self, key: Key) -> Option<String> {
        match &self.scenario.inputs.find(key)?.values {
            Values::Counts(counts) => Some(say_counts(counts)),
            Values::Searched(_) => Some("X".into()),
            Values::Amount(amount) => Some(amount.significant()),
            Values::Choice(_) | Values::Derived => None,
        }
    }

    fn has(&self, key: Key) -> bool {
        self.scenario.inputs.find(key).is_some()
    }

    fn has_several_needs(&self) -> bool {
        self.has(Key::Need) && self.scenario.goals.len() > 1
    }

    /// What the rows ask to draw.
    pub(super) fn goal(&self) -> String {
        if self.has_several_needs() {
            return "what each need asks".into();
        }
        let goal = &self.scenario.goals[0];
        let words = condition::with_hits(&goal.condition, &self.hits().unwrap_or_default());
        goal.label.as_ref().map_or(words.clone(), |label| format!("{words} ({label})"))
    }

    fn hits(&self) -> Option<String> {
        let (hit, relation) = self.scenario.goals[0].hits()?;
        let relation = condition::relation(relation);
        let (one, many) = match self.scenario.goals.len() {
            _ if !self.has(Key::Card) => ("copy", "copies"),
            1 => (&*hit.label, &*hit.label),
            _ => ("of each card", "of each card"),
        };
        Some(match self.say(Key::Want) {
            Some(want) => format!("{relation} {}", counted(want, one, many)),
            None if self.has(Key::Want) => {
                format!("{relation} as many {many} as the turn's number")
            }
            None => format!("each number of {many}"),
        })
    }

    pub(super) fn restate(&self, headline: String) -> Restatement {
        let scenario = self.scenario;
        let mut facts = vec![];
        facts.extend(self.needs().into_iter().map(|need| ("Need", need)));
        facts.extend(scenario.given.as_ref().map(|given| ("Given", condition::words(given))));
        facts.push(("Deck", self.deck()));
        facts.extend(self.treatments());
        if let Some(draws) = self.say(Key::Draws) {
            let extra = self
                .say(Key::Extra)
                .map(|extra| format!(", then {extra} more"))
                .unwrap_or_default();
            facts.push(("Seen", format!("{} from the deck as it stands{extra}", cards(draws))));
        } else if self.has(Key::Hand) {
            facts.push(("Seen", self.seen()));
            let policy = scenario.policy.as_ref().and_then(|policy| self.mulligans(policy));
            facts.push(("Mulligans", policy.unwrap_or_else(|| self.no_mulligan().into())));
        }
        facts.extend(
            scenario.assumed.iter().flat_map(assumed::sentences).map(|line| ("Assumed", line)),
        );
        facts.extend(
            scenario.game.and_then(|game| game.caveat).map(|caveat| ("Assumed", caveat.into())),
        );
        Restatement { headline, facts }
    }

    /// Where several would fill a screen, those that have a label to go by are cut to a line.
    fn needs(&self) -> Vec<String> {
        let Some(input) = self.scenario.inputs.find(Key::Need).filter(|_| self.has_several_needs())
        else {
            return vec![];
        };
        let goals = || (0..).zip(&self.scenario.goals);
        let mut lines: Vec<String> = goals()
            .map(|(at, goal)| {
                format!("{}: {}", columns::value_text(input, at), condition::words(&goal.condition))
            })
            .collect();
        if lines.iter().map(|line| line.len().div_ceil(LINE) - 1).sum::<usize>() <= MOST_EXTRA_LINES
        {
            return lines;
        }
        let mut is_cut = false;
        for (line, _) in lines
            .iter_mut()
            .zip(goals())
            .filter(|(line, (_, goal))| goal.label.is_some() && line.len() > LINE)
        {
            let end =
                line.match_indices(' ').map(|(at, _)| at).take_while(|&at| at < LINE - 4).last();
            line.replace_range(end.unwrap_or(line.len()).., " ...");
            is_cut = true;
        }
        lines.extend(is_cut.then(|| "--explain has each in full".into()));
        lines
    }

    pub(super) fn treatments(&self) -> Option<(&'static str, String)> {
        Some(("Treated", columns::value_text(self.scenario.inputs.find(Key::Treat)?, 0)))
    }
}
