//! The mana report: its rows for programs, and for people the reviews, with the question last.

mod review;
mod summary;
mod verdict;

use super::chart::Charted;
use super::report::{Appendix, Block, Cell, ColumnRole, Records, Report, Restatement, Table};
use super::restate::Words;
use super::restate::assumed;
use super::{charting, columns};
use crate::answer::mana::Mana;
use crate::answer::mana::spell::Verdict;
use crate::english::{counted, within};
use crate::inputs::Key;
use crate::scenario::Scenario;
use review::Extent;

/// A short report gives a fact about this many characters, which is one line.
const LINE: usize = 64;

impl Report for Mana<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        let mut facts = facts(&words, self.rows.scenario(), self.detail.is_long);
        let assumed =
            facts.iter().position(|(label, _)| *label == "Assumed").unwrap_or(facts.len());
        facts.splice(assumed..assumed, other_costs(self).map(|spells| ("Other cost", spells)));
        let payer = if is_simulated(self) { "the deck's mana pays" } else { "the lands pay" };
        let headline = format!("Chance that {payer} for each spell {}", words.on_its_turn());
        Restatement { headline, facts }
    }

    fn ends_with_question(&self) -> bool {
        true
    }

    fn records(&self) -> Records<'_> {
        let inputs = self.rows.scenario().inputs.iter().map(|input| match input.key {
            Key::Copies => {
                columns::of(&self.rows, &input.name, ColumnRole::Label, |it| Cell::Count(it.copies))
            }
            _ => columns::of_input(&self.rows, input),
        });
        let mut columns: Vec<_> = inputs.chain([columns::seen(&self.rows)]).collect();
        columns.push(columns::of(&self.rows, "cost", ColumnRole::Detail, |casting| {
            Cell::text(casting.spell.cost.to_string())
        }));
        let value = columns.len();
        columns.extend([
            columns::of(&self.rows, "probability", ColumnRole::Chance, |casting| {
                Cell::figure(&casting.on_time)
            }),
            columns::of(&self.rows, "enough_lands", ColumnRole::Detail, |casting| {
                Cell::figure(&casting.enough)
            }),
            columns::of(&self.rows, "given_lands", ColumnRole::Detail, |casting| {
                Cell::figure(casting.given_enough.as_ref())
            }),
        ]);
        columns.push(columns::of(&self.rows, "verdict", ColumnRole::Last, |casting| {
            Cell::text(verdict::word(casting.verdict))
        }));
        Records { value, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        match (&self.reviews[..], &self.unchanged[..]) {
            ([only], []) => review::alone(only, Extent::of(self)),
            (reviews, unchanged) => review::compared(reviews, unchanged, Extent::of(self)),
        }
    }

    fn appendix(&self) -> Option<Appendix<'_>> {
        Some(summary::appendix(self))
    }

    fn chart(&self) -> Charted {
        if self.reviews.iter().all(|review| !review.mana.is_empty()) {
            return review::chart(&self.reviews, &self.unchanged);
        }
        charting::of_sweep(&self.rows, &[Key::Card], ("cast on time", true), |row| {
            Some(row.figures.on_time.clone())
        })
    }
}

fn is_simulated(mana: &Mana<'_>) -> bool {
    mana.rows.scenario().sampling().is_some()
}

/// The spells that are not judged, unless a table shows them all.
fn other_costs(mana: &Mana<'_>) -> Option<String> {
    let spells = mana.reviews.iter().flat_map(|review| &review.castings);
    let spells =
        spells.filter(|casting| casting.verdict == Verdict::OtherCost && !casting.is_judged);
    let mut names: Vec<&str> = spells.map(|casting| &*casting.name).collect();
    names.sort_unstable();
    names.dedup();
    let is_shown = !names.is_empty() && !Extent::of(mana).shows_every_spell();
    is_shown.then(|| format!("not judged: {}", within(&names, LINE - "not judged: ".len())))
}

/// What every answer about a deck's mana rests on.
pub(super) fn facts(
    words: &Words<'_>,
    scenario: &Scenario,
    is_long: bool,
) -> Vec<(&'static str, String)> {
    let mut facts = vec![("Deck", words.deck_alone()), ("Seen", words.seen_on_each_turn())];
    facts.extend(words.treatments().into_iter().chain(words.holding()));
    facts.push(("Mulligans", mulligans(words, is_long)));
    facts.extend(assumptions(scenario, is_long).into_iter().map(|line| ("Assumed", line)));
    facts
}

/// A short report stops before the finer points of the rule.
fn mulligans(words: &Words<'_>, is_long: bool) -> String {
    let whole = words.karsten_mulligans();
    whole.split(" (").next().filter(|_| !is_long).unwrap_or(&whole).into()
}

/// A short report names as many cards as fit two lines.
fn assumptions(scenario: &Scenario, is_long: bool) -> Vec<String> {
    let Some(assumed) = &scenario.assumed else { return vec![] };
    let (sentences, names) = (assumed::sentences(assumed), assumed.names());
    if is_long || (!names.is_empty() && sentences.join("; ").len() <= LINE) {
        return sentences;
    }
    if names.is_empty() {
        return vec!["a search always finds its land, and no effect draws a card".into()];
    }
    let cards = counted(names.len(), "card is", "cards are");
    let start = format!("{cards} modelled in part or not at all (--long says how): ");
    vec![format!("{start}{}", within(&names, 2 * LINE - 8 - start.len()))]
}
