//! The question restated, with every assumption that it rests on.

pub(super) mod assumed;
pub(super) mod condition;
mod deck;
pub(super) mod effects;
mod goal;
mod mulligans;
mod seen;

pub(super) use goal::say_times;
pub(super) use seen::going;

use super::report::Restatement;
use crate::answer::counting::rows::{Halves, Rows, Size};
use crate::counts::Counts;
use crate::english::{cards, some_of};
use crate::game::{Game, USUAL};
use crate::inputs::Key;
use crate::scenario::{Scenario, Situation, Values};

const MOST_LISTED: usize = 12;

pub(super) struct Words<'a> {
    scenario: &'a Scenario,
    /// Any one row, for what all rows share.
    sample: &'a Situation<'a>,
    // Each where every row has the same.
    deck: Option<u64>,
    hand: Option<u64>,
    seen: Option<u64>,
    /// Whether some rows, and whether all, are about the deal in spite of a redraw.
    some_as_dealt: bool,
    all_as_dealt: bool,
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
        let (some_as_dealt, all_as_dealt) = (rows.as_dealt > 0, rows.as_dealt == rows.possible);
        let (scenario, sample) = (rows.scenario(), &rows.first);
        Self { scenario, sample, deck, hand, seen, some_as_dealt, all_as_dealt }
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

    /// The game whose words are used.
    fn game(&self) -> &'static Game {
        self.scenario.game.unwrap_or(&USUAL)
    }

    fn has(&self, key: Key) -> bool {
        self.scenario.inputs.find(key).is_some()
    }

    pub(super) fn restate(&self, headline: String) -> Restatement {
        let scenario = self.scenario;
        let mut facts = vec![];
        facts.extend(self.asked());
        facts.push(("Deck", self.deck()));
        facts.extend(self.treatments());
        facts.extend(self.holding());
        if let Some(draws) = self.say(Key::Draws) {
            let extra = self
                .say(Key::Extra)
                .map(|extra| format!(", then {extra} more"))
                .unwrap_or_default();
            facts.push((
                "Seen",
                format!(
                    "{}{} from the deck as it stands{extra}",
                    if scenario.holding.is_empty() { "" } else { "those, and " },
                    cards(draws)
                ),
            ));
        } else if self.has(Key::Hand) {
            facts.push(("Seen", self.seen()));
            let policy = scenario.policy.as_ref().and_then(|policy| self.mulligans(policy));
            let none = scenario.holding.is_empty().then(|| self.no_mulligan().into());
            facts.extend(policy.or(none).map(|policy| ("Mulligans", policy)));
        }
        facts.extend(self.effects());
        facts.extend(
            scenario.assumed.iter().flat_map(assumed::sentences).map(|line| ("Assumed", line)),
        );
        facts.extend(
            scenario.game.and_then(|game| game.caveat).map(|caveat| ("Assumed", caveat.into())),
        );
        Restatement { headline, facts }
    }

    pub(super) fn treatments(&self) -> Option<(&'static str, String)> {
        Some(("Treated", self.scenario.inputs.find(Key::Treat)?.text(0)))
    }
}
