//! A known hand: what it is worth if kept, beside what a mulligan is worth.

use std::sync::Arc;

use super::chance::Chance;
use super::counting::counter::Counter;
use super::counting::rows::Rows;
use super::targets::Compared;
use super::working::Working;
use crate::deck::Target;
use crate::exact::Start;
use crate::fault::Result;
use crate::figure::Reach;
use crate::note::{Doubtful, Note};
use crate::scenario::{Scenario, Situation, Sweep};

pub(crate) struct Verdicts<'a> {
    /// The cards of the hand whose mana the figures ignore, so that they make a poor verdict.
    pub(crate) ignored: Vec<Arc<str>>,
    /// Keeping, then the mulligan if there is one left, for each point of the other inputs.
    pub(crate) rows: Rows<'a, Verdict>,
    pub(crate) working: Working<'a>,
}

pub(crate) struct Verdict {
    pub(crate) chance: Chance,
    pub(crate) is_keep: bool,
    /// Whether it is at least as good as the other choice. A tie goes to keeping. This is unknown
    /// where the lower figure is only a lower bound.
    pub(crate) is_better: Reach,
    /// With the other choice.
    pub(crate) is_tied: bool,
    /// For each side, the cards to bottom or to swap.
    pub(crate) put_back: Vec<Vec<(Arc<str>, u64)>>,
}

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>) -> Result<Verdicts<'a>> {
    let scenario = counter.scenario;
    let mut rows = Rows::collect(counter, &Sweep::new(&scenario.inputs)?, |counter, situation| {
        let outcome = counter.goal(situation)?;
        let put_back = outcome.put_back.iter().map(|piles| put_back(situation, piles)).collect();
        let is_keep = matches!(situation.start(), Start::Keep { .. });
        let chance = Chance::with_comparison(counter, situation, outcome)?;
        Ok(Verdict { chance, is_keep, is_better: Reach::Reached, is_tied: false, put_back })
    })?;
    for pair in rows.rows.chunk_by_mut(|a, b| a.point.number / 2 == b.point.number / 2) {
        if let [keep, mulligan] = pair {
            let (keep, mulligan) = (&mut keep.figures, &mut mulligan.figures);
            let (kept, given_back) = (&keep.chance.value, &mulligan.chance.value);
            let is_tied = kept.value() == given_back.value();
            let reaches = [kept.reach(given_back.value()), given_back.reach(kept.value())];
            if kept.is_near_figure(given_back) && !reaches.contains(&Reach::Unknown) {
                counter.context.notes.push(Note::WithinMargin(Doubtful::Keep));
            }
            [keep.is_better, mulligan.is_better] = match reaches {
                _ if reaches.contains(&Reach::Unknown) => [Reach::Unknown; 2],
                _ if is_tied => [Reach::Reached, Reach::Short],
                _ => reaches,
            };
            (keep.is_tied, mulligan.is_tied) = (is_tied, is_tied);
        }
    }
    let working = Working::of_goals(counter, &rows)?;
    Ok(Verdicts { ignored: ignored_mana(scenario), rows, working })
}

fn ignored_mana(scenario: &Scenario) -> Vec<Arc<str>> {
    let Some(assumed) = &scenario.assumed else { return vec![] };
    let pool = &scenario.deck.pool;
    let is_ignored = |card| pool.has_ignored_mana(card, assumed.is_simulated);
    // A tag in the hand stands for any of its cards, so only a card is sure to make mana.
    let held = scenario
        .holding
        .iter()
        .filter(|held| matches!(held.target, Some(Target::Card(card)) if is_ignored(card)));
    held.map(|held| held.label.clone()).collect()
}

impl Verdicts<'_> {
    /// Of the better choices.
    pub(crate) fn figures(&self) -> impl Iterator<Item = Compared<'_>> {
        let better = self.rows.rows.iter().filter(|row| row.figures.is_better != Reach::Short);
        better.map(|row| row.figures.chance.compared(&row.point))
    }
}

/// Of cards that the question cannot tell apart, those without a name go first, then the last.
fn put_back(situation: &Situation<'_>, piles: &[u64]) -> Vec<(Arc<str>, u64)> {
    let scenario = situation.scenario;
    let is_of_this_hand =
        scenario.mulligans_by_swap() || matches!(situation.start(), Start::Keep { .. });
    if !is_of_this_hand || piles.is_empty() {
        return vec![];
    }
    let mut parts: Vec<_> = scenario.holding.iter().zip(&situation.binding.held).collect();
    parts.sort_by_key(|(held, _)| held.target.is_none());
    let (mut left, mut cards) = (piles.to_vec(), vec![]);
    for (held, &pile) in parts.into_iter().rev() {
        let count = held.count.min(left[pile]);
        left[pile] -= count;
        cards.extend((count > 0).then(|| (held.label.clone(), count)));
    }
    cards.reverse();
    cards
}
