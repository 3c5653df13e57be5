//! The mana report: its rows for programs, and for people the reviews, with the question last.

pub(super) mod review;
pub(super) mod verdict;

use super::chart::Charted;
use super::report::{Block, Cell, Column, ColumnRole, Records, Report, Restatement, Table};
use super::restate::Words;
use super::restate::assumed;
use super::{charting, columns, working};
use crate::answer::mana::Mana;
use crate::answer::mana::spell::{Casting, Verdict};
use crate::english::{counted, within};
use crate::inputs::Key;

/// A short report gives a fact about this many characters, which is one line.
const LINE: usize = 64;

impl Report for Mana<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        let mut facts = vec![("Deck", words.deck_alone()), ("Seen", words.seen_on_each_turn())];
        facts.extend(words.treatments().into_iter().chain(words.holding()));
        facts.push(("Mulligans", words.karsten_mulligans()));
        if !self.reviews.is_empty() {
            facts.extend(other_costs(self).map(|spells| ("Other cost", spells)));
            facts.extend(assumptions(self).into_iter().map(|line| ("Assumed", line)));
        }
        let payer = if is_simulated(self) { "the deck's mana pays" } else { "the lands pay" };
        let headline = format!("Chance that {payer} for each spell {}", words.on_its_turn());
        Restatement { headline, facts }
    }

    fn ends_with_question(&self) -> bool {
        true
    }

    fn records(&self) -> Records<'_> {
        let mut columns = columns::for_programs(&self.rows);
        columns.push(figure(self, "cost", ColumnRole::Detail, |casting| {
            Cell::text(casting.spell.cost.to_string())
        }));
        let value = columns.len();
        columns.extend([
            figure(self, "probability", ColumnRole::Chance, |casting| {
                Cell::figure(&casting.on_time)
            }),
            figure(self, "enough_lands", ColumnRole::Detail, |casting| {
                Cell::figure(&casting.enough)
            }),
            figure(self, "given_lands", ColumnRole::Detail, |casting| {
                Cell::figure(casting.given_enough.as_ref())
            }),
        ]);
        columns.push(figure(self, "verdict", ColumnRole::Last, |casting| {
            Cell::text(verdict::word(casting.verdict))
        }));
        Records { value, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        match &self.reviews[..] {
            [only] => review::alone(only, self.detail),
            several => review::compared(several, self.ends_with_base, self.detail),
        }
    }

    fn chart(&self) -> Charted {
        if !self.detail.has_picks && self.reviews.iter().all(|review| !review.mana.is_empty()) {
            return review::chart(&self.reviews);
        }
        charting::of_sweep(&self.rows, &[Key::Card], ("cast on time", true), |row| {
            Some(row.figures.on_time.clone())
        })
    }

    fn working(&self, decimal_comma: bool) -> Vec<String> {
        working::lines(&self.working, decimal_comma)
    }
}

fn is_simulated(mana: &Mana<'_>) -> bool {
    mana.rows.scenario().sampling().is_some()
}

fn figure<'a>(
    mana: &'a Mana<'a>,
    heading: &str,
    role: ColumnRole,
    cell: impl Fn(&'a Casting<'a>) -> Cell<'a> + 'a,
) -> Column<'a> {
    Column::new(heading, role, move |row| cell(&mana.rows.rows[row].figures))
}

/// The spells that are not judged, unless a table shows them all.
fn other_costs(mana: &Mana<'_>) -> Option<String> {
    let spells = mana.reviews.iter().flat_map(|review| &review.spells);
    let spells = spells.filter(|spell| spell.casting.verdict == Verdict::OtherCost);
    let mut names: Vec<&str> = spells.map(|spell| &*spell.name).collect();
    names.sort_unstable();
    names.dedup();
    let is_shown = !names.is_empty() && !mana.detail.shows_every_spell();
    is_shown.then(|| format!("not judged: {}", within(&names, LINE - "not judged: ".len())))
}

/// A short report names as many cards as fit two lines.
fn assumptions(mana: &Mana<'_>) -> Vec<String> {
    let Some(assumed) = &mana.rows.scenario().assumed else { return vec![] };
    let (sentences, names) = (assumed::sentences(assumed), assumed.names());
    if mana.detail.is_long || sentences.join("; ").len() <= LINE {
        return sentences;
    }
    if names.is_empty() {
        return vec!["a search always finds its land, and no effect draws a card".into()];
    }
    let cards = counted(names.len(), "card is", "cards are");
    let start = format!("{cards} modelled in part or not at all (--long says how): ");
    vec![format!("{start}{}", within(&names, 2 * LINE - 8 - start.len()))]
}
