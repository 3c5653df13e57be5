//! How often each size of hand is played and, with best play, which hands those are.

use super::report::{Block, Cell, ColumnRole, Measure, Table};
use super::restate::condition::{either, so_many};
use super::restate::going;
use crate::answer::mulligans::advice::{Advice, Feature, Pattern};
use crate::answer::mulligans::{HeldInSwap, Play};
use crate::deck::Named;
use crate::english::{cards, counted, listed, some_of};
use crate::figure::Figure;
use crate::scenario::Situation;

/// Longer advice is not said twice in a row.
const LONGEST_REPEATED: usize = 40;

pub(super) fn blocks<'a>(situation: &Situation<'_>, plays: &'a [Play]) -> Vec<Block<'a>> {
    let mut blocks = vec![];
    for play in plays {
        let title = match (plays.len(), play.second) {
            (1, _) => "hand played",
            (_, second) => going(situation.scenario, second),
        };
        let (mut rows, mut above) = (vec![], String::new());
        for (taken, attempt) in (0..).zip(&play.attempts) {
            let advice = attempt.advice.as_ref().map_or(Cell::Blank, |advice| {
                let advice = say_advice(advice);
                let is_repeated = advice.len() > LONGEST_REPEATED && advice == above;
                above = advice.clone();
                Cell::text(if is_repeated { "likewise".into() } else { advice })
            });
            let hand = Cell::text(say_hand(situation, attempt.cards, taken));
            rows.push(vec![hand, Cell::computed(Figure::Exact(attempt.chance.clone())), advice]);
        }
        let headings = [
            (title, ColumnRole::Label),
            ("how often", ColumnRole::Detail),
            ("keep", ColumnRole::Detail),
        ];
        blocks.push(Block::Table(Table::of_rows(&headings, rows).without_blank_columns()));
        blocks.extend(play.held_in_swap.as_ref().map(|held| Block::Text(say_held(held))));
    }
    if !plays.is_empty() && situation.binding.given.is_some() {
        let scope = "How often is out of all games, also those in which the given fails.";
        blocks.push(Block::Text(scope.into()));
    }
    blocks
}

/// The best comes first.
pub(super) fn first_plays<'a>(
    situation: &Situation<'_>,
    plays: &'a [(Option<usize>, Figure)],
) -> Vec<Block<'a>> {
    let (effects, measure) = (&situation.scenario.effects, Measure::of(situation.scenario));
    let name = |effect: Option<usize>| {
        effect.map_or("no effect".into(), |effect| either(&effects.all[effect].written.cards))
    };
    let Some((_, most)) = plays.first() else { return vec![] };
    let best = plays.iter().filter(|(_, worth)| worth.value() == most.value());
    let best = listed(best.map(|(effect, _)| name(*effect)), "or");
    let draws_first =
        situation.effects_on(situation.sides[0]).is_some_and(|rules| rules.first_turn_draws > 0);
    let scope = if draws_first { ", unless what you draw first changes that" } else { "" };
    let mut blocks = vec![Block::Text(format!("Best first play: {best}{scope}."))];
    if plays.len() > 1 {
        let rows = plays
            .iter()
            .map(|(effect, value)| vec![Cell::text(name(*effect)), measure.cell(value)]);
        let headings = [("first play", ColumnRole::Label), (measure.word(), ColumnRole::Detail)];
        blocks.insert(0, Block::Table(Table::of_rows(&headings, rows.collect())));
    }
    blocks
}

fn say_hand(situation: &Situation<'_>, held: u64, taken: u64) -> String {
    if situation.scenario.mulligans_by_swap() {
        return if taken == 0 { "as dealt" } else { "after a swap" }.into();
    }
    if taken == 0 || situation.free_mulligans() == 0 {
        return cards(held);
    }
    format!("{}, {}", cards(held), counted(taken, "mulligan", "mulligans"))
}

fn say_advice(advice: &Advice) -> String {
    let any_of =
        |patterns: &[Pattern]| patterns.iter().map(say_pattern).collect::<Vec<_>>().join("; or ");
    match advice {
        Advice::Always => "always".into(),
        Advice::Never => "never".into(),
        Advice::If(patterns) => format!("if it has {}", any_of(patterns)),
        Advice::Unless(patterns) => format!("unless it has {}", any_of(patterns)),
        Advice::NoShortRule => "no short rule was found".into(),
    }
}

fn say_pattern(pattern: &Pattern) -> String {
    let tests = pattern.iter().map(|(feature, range)| {
        let (low, high) = range.clone().into_inner();
        let Feature::Cards { names, different } = feature else {
            return if low > 0 { "all that you need" } else { "less than you need" }.into();
        };
        let count = match (low, high) {
            (0, 0) => "no".into(),
            (0, _) => format!("at most {high}"),
            (_, u64::MAX) => format!("at least {low}"),
            _ if low == high => format!("exactly {low}"),
            _ => format!("{low} to {high}"),
        };
        so_many(count, names, *different)
    });
    listed(tests, "and")
}

/// So many cards of a pile. The rest of the deck has no names.
pub(super) fn of_pile(count: impl ToString, names: &[Named]) -> String {
    let labels: Vec<_> = names.iter().map(|name| &name.label).collect();
    match names {
        [] => format!("{} other", count.to_string()),
        [_] => so_many(count, names, false),
        _ => format!("{} {}", count.to_string(), some_of(&labels, 3, "or")),
    }
}

fn say_held(held: &HeldInSwap) -> String {
    let most = listed(held.most.iter().map(|(most, names)| of_pile(most, names)), "and");
    if held.most.is_empty() {
        "Otherwise swap every card.".into()
    } else if held.always {
        format!("Otherwise hold up to {most}, and swap the rest.")
    } else {
        format!(
            "Otherwise hold no more than {most} (how many depends on the hand), and swap the rest."
        )
    }
}
