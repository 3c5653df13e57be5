//! `--explain`: the working of a row, in a form that can be checked by hand or in a spreadsheet.

pub(super) mod route;

use super::messages::note;
use super::plays::of_pile;
use super::restate::effects::recipes;
use super::restate::{going, say_times};
use crate::answer::working::{HandCounts, MOST_ROWS, Quantity, Working, WorkingStep};
use crate::condition::Relation;
use crate::english::{capitalised, cards, counted, listed};
use crate::exact::{Deals, Fraction, Hypergeometric, Natural};
use crate::scenario::Situation;

const MOST_VALUES: usize = 40;
const MOST_SUMMANDS: usize = 12;
/// A fraction past this size says nothing to a reader, who then gets its digits.
const MOST_BITS: u64 = 1024;

/// With `decimal_comma`, formulas are written for a spreadsheet that has one.
pub(crate) fn lines(working: &Working<'_>, decimal_comma: bool) -> Vec<String> {
    let first = working.rows.first().map(|(situation, _)| situation);
    let mut lines: Vec<_> = first.into_iter().flat_map(recipes).collect();
    for (situation, steps) in &working.rows {
        let values = situation.scenario.inputs.name_of(&situation.point);
        if !lines.is_empty() {
            lines.push(String::new());
        }
        if !values.is_empty() {
            lines.push(format!("For {}:", note::row(&values)));
        }
        if !situation.goal.name.is_empty() {
            lines.push(format!("Read as: {}", situation.goal.condition));
        }
        if situation.goal.label.is_some() {
            lines.push(format!(
                "In words: {}",
                crate::present::restate::condition::words(&situation.goal.condition)
            ));
        }
        lines.extend(steps.iter().flat_map(|step| say(situation, step, decimal_comma)));
    }
    if working.is_cut {
        lines.extend([String::new(), format!("Only the first {MOST_ROWS} rows are explained.")]);
    }
    lines
}

fn say(situation: &Situation<'_>, step: &WorkingStep, decimal_comma: bool) -> Vec<String> {
    let title = |quantity| title(quantity, situation.goal.is_mean());
    let line = match step {
        WorkingStep::Hands(draw, counts) => return say_hands(*draw, counts.as_ref()),
        WorkingStep::ChanceOfHands { hands, counted, losing: true } => {
            let wins = hands - counted;
            let winning = format!("Winning hands: {hands} - {counted} = {wins}");
            return vec![winning, format!("Chance: {}", ratio(&wins, hands))];
        }
        WorkingStep::Mean(draw) => return say_mean(*draw, decimal_comma),
        WorkingStep::Deals(Quantity::Goal, deals) => return say_deals(situation, deals),
        WorkingStep::Deals(quantity, deals) => {
            let inner = say_deals(situation, deals).into_iter().map(|line| format!("  {line}"));
            return [format!("{}:", capitalised(&name(*quantity)))]
                .into_iter()
                .chain(inner)
                .collect();
        }
        WorkingStep::Attempts { hand, chances } => return say_attempts(*hand, chances),
        WorkingStep::MeanWait { still_waiting, limit, mean } => {
            return say_wait(still_waiting, *limit, mean);
        }

        WorkingStep::Values(chances) => return say_values(chances),

        WorkingStep::Games { games, times, in_one, chance } => format!(
            "With p = {}, the sum of C({games}, k) x p^k x (1 - p)^({games} - k) over \
             each k that is {}: {}",
            short(in_one),
            say_times(times),
            in_full(chance)
        ),
        WorkingStep::Side { second } => {
            format!("{}, half of the time:", capitalised(going(situation.scenario, *second)))
        }
        WorkingStep::ChanceOfHands { hands, counted, .. } => {
            format!("Chance: {}", ratio(counted, hands))
        }
        WorkingStep::Formula { draw, relation, want } => {
            let formula = match relation {
                Relation::AtLeast => {
                    format!("1 - {}", formula(*draw, want - 1, "TRUE", decimal_comma))
                }
                Relation::AtMost => formula(*draw, want, "TRUE", decimal_comma),
                _ => formula(*draw, want, "FALSE", decimal_comma),
            };
            format!("In a spreadsheet: ={formula}")
        }
        WorkingStep::Piles => {
            let piles = situation.shuffle.piles.iter().enumerate();
            let piles = piles.map(|(index, pile)| of_pile(pile.cards, &situation.names_of(index)));
            let rest = of_pile(situation.shuffle.rest(), &[]);
            format!("Piles: {}", piles.chain([rest]).collect::<Vec<_>>().join("; "))
        }
        WorkingStep::Value(quantity, value) => format!("{}: {}", title(*quantity), in_full(value)),
        WorkingStep::Average(quantity, [play, draw]) => {
            let mean = in_full(&play.clone().average(Some(draw.clone())));
            let (title, play, draw) = (title(*quantity), short(play), short(draw));
            format!("{title}, over both sides: ({play} + {draw}) / 2 = {mean}")
        }
        WorkingStep::Division { both, given } => {
            let chance = both.over(given).map(|chance| in_full(&chance)).unwrap_or_default();
            format!(
                "{}, given that: ({}) / ({}) = {chance}",
                title(Quantity::Goal),
                short(both),
                short(given)
            )
        }
        WorkingStep::Route(route) => format!("Counted by {}.", route::words(*route)),
        WorkingStep::Estimate(estimate) => format!(
            "{}, over the {} that count: {} / {} = {}, with a margin of 1.96 standard errors, or {}",
            title(Quantity::Goal),
            counted(estimate.games, "game", "games"),
            estimate.value.rounded(&estimate.games.into()),
            estimate.games,
            estimate.value.significant(),
            estimate.margin.significant()
        ),
        WorkingStep::OnlyDrawing if situation.plays_effects => {
            "With no card played and no mulligan, the count would be this.".into()
        }
        WorkingStep::OnlyDrawing => "Without mulligans, the count would be this.".into(),
        WorkingStep::OnlyOneHit => "For exactly 1; --want explains another count.".into(),
        WorkingStep::FirstDraw => {
            "The chance of being done by a draw is counted like this one, for the \
                            first draw and with no mulligan."
                .into()
        }
        WorkingStep::MeanCost { mean, price } => {
            let cost = in_full(&mean.times(price));
            format!("Mean cost: {} x {} = {cost}", short(mean), price.significant())
        }
    };
    vec![line]
}

fn name(quantity: Quantity) -> String {
    match quantity {
        Quantity::Goal => "the need".into(),
        Quantity::GoalAndGiven => "the need and the given".into(),
        Quantity::Given => "the given".into(),
        Quantity::Exactly(count) => format!("exactly {count}"),
        Quantity::Mean => "mean".into(),
    }
}

fn title(quantity: Quantity, is_mean: bool) -> String {
    match quantity {
        Quantity::Goal if is_mean => "Mean".into(),
        Quantity::GoalAndGiven if is_mean => "Mean, counting 0 where the given fails".into(),
        Quantity::Goal => "Chance".into(),
        Quantity::Mean => "Mean".into(),
        _ => format!("Chance of {}", name(quantity)),
    }
}

fn short(value: &Fraction) -> String {
    value.reduced_within(MOST_BITS).map_or_else(|| value.significant(), |exact| exact.to_string())
}

fn in_full(value: &Fraction) -> String {
    let (short, digits) = (short(value), value.significant());
    if short == digits { digits } else { format!("{short} = {digits}") }
}

fn ratio(wins: &Natural, all: &Natural) -> String {
    format!("{wins} / {all} = {}", in_full(&Fraction::new(wins.clone(), all.clone())))
}

/// A spreadsheet that writes decimals with a comma has semicolons between arguments.
fn formula(
    draw: Hypergeometric,
    count: impl ToString,
    cumulative: &str,
    decimal_comma: bool,
) -> String {
    let Hypergeometric { deck, copies, seen } = draw;
    let arguments = [
        count.to_string(),
        seen.to_string(),
        copies.to_string(),
        deck.to_string(),
        cumulative.into(),
    ];
    format!("HYPGEOM.DIST({})", arguments.join(if decimal_comma { "; " } else { ", " }))
}

fn say_hands(draw: Hypergeometric, counts: Option<&HandCounts>) -> Vec<String> {
    let Hypergeometric { deck, copies, seen } = draw;
    let misses = deck - copies;
    let Some(HandCounts { all, terms, goes_on_to }) = counts else {
        return vec![
            format!("All hands: C({deck}, {seen}), which is too long to show."),
            format!("Hands with k hits: C({copies}, k) x C({misses}, {seen} - k)."),
        ];
    };
    let mut lines = vec![format!("All hands: C({deck}, {seen}) = {all}")];
    for (hits, of_hits, of_misses) in terms {
        let term = format!("C({copies}, {hits}) x C({misses}, {})", seen - hits);
        let ways = of_hits * of_misses;
        lines.push(format!("With exactly {hits}: {term} = {of_hits} x {of_misses} = {ways}"));
    }
    lines.extend(goes_on_to.map(|last| format!("And so on, up to {last}.")));
    lines
}

fn say_mean(draw: Hypergeometric, decimal_comma: bool) -> Vec<String> {
    let Hypergeometric { deck, copies, seen } = draw;
    let mut lines = vec![format!("Mean: {seen} x {copies} / {deck} = {}", draw.mean().reduced())];
    let (fewest, most) = (draw.fewest_hits(), draw.most_hits());
    // Spreadsheets refuse a count that cannot occur, and a draw with no copies or no cards.
    if fewest < most {
        let formula = formula(draw, "k", "FALSE", decimal_comma);
        lines.push(format!("In a spreadsheet, for k from {fewest} to {most}: ={formula}"));
    }
    lines
}

fn say_values(chances: &[(u64, Fraction)]) -> Vec<String> {
    let mut lines = vec!["The mean is the sum of each value times its chance.".to_owned()];
    let each = chances.iter().filter(|(_, chance)| !chance.is_zero());
    lines.extend(
        each.clone()
            .take(MOST_VALUES)
            .map(|(value, chance)| format!("  {value} x {}", short(chance))),
    );
    lines.extend(
        each.skip(MOST_VALUES).last().map(|(last, _)| format!("  and so on, up to {last}")),
    );
    lines
}

fn say_attempts(hand: u64, chances: &[Fraction]) -> Vec<String> {
    let mut lines =
        vec![format!("Every hand of {} that the rules tell apart is played out.", cards(hand))];
    for (taken, chance) in chances.iter().enumerate() {
        let taken = counted(taken, "mulligan", "mulligans");
        lines.push(format!("  Games with {taken}: {}", short(chance)));
    }
    lines
}

fn say_wait(still_waiting: &[Fraction], limit: u64, mean: &Fraction) -> Vec<String> {
    let mut terms: Vec<String> = still_waiting.iter().take(MOST_SUMMANDS).map(short).collect();
    if (terms.len() as u64) < limit {
        terms.push("...".into());
    }
    let sum = if terms.len() > 1 { terms.join(" + ") + " = " } else { String::new() };
    vec![
        "The mean is the sum, over each draw up to the limit, of the chance of still waiting \
         before it."
            .into(),
        format!("Mean draws: {sum}{}", in_full(mean)),
    ]
}

fn say_deals(situation: &Situation<'_>, Deals { segments, totals, cases }: &Deals) -> Vec<String> {
    let Some((wins, deals)) = totals else {
        return vec!["The totals are too long to show.".into()];
    };
    let mut lines = vec![];
    if segments.len() > 1 {
        let places = segments.iter().map(|runs| {
            listed(runs.iter().map(|run| format!("{}..{}", run.start + 1, run.end)), "with")
        });
        lines.push(format!("Places, counted apart: {}", places.collect::<Vec<_>>().join(" | ")));
    }
    let lengths: Vec<u64> =
        segments.iter().map(|runs| runs.iter().map(|run| run.end - run.start).sum()).collect();
    lines.push(format!(
        "All deals: {} = {deals}",
        choosing(situation.shuffle.deck - situation.shuffle.cards_held(), &lengths)
    ));
    if cases.is_none() {
        lines.push("The winning cases are too many to list.".into());
    }
    for case in cases.iter().flatten() {
        let shares = case.shares.iter().map(|share| {
            let dealt = share.dealt.iter().map(u64::to_string).collect::<Vec<_>>().join("|");
            of_pile(dealt, &share.pile.map(|pile| situation.names_of(pile)).unwrap_or_default())
        });
        let binomials = case.shares.iter().map(|share| choosing(share.cards, &share.dealt));
        lines.push(format!("With {}:", shares.collect::<Vec<_>>().join(", ")));
        lines.push(format!("  {} = {}", binomials.collect::<Vec<_>>().join(" x "), case.ways));
    }
    lines.push(format!("Chance: {}", ratio(wins, deals)));
    lines
}

/// `C(60, 7) x C(53, 2)`: dealing sets of these sizes in turn.
fn choosing(mut cards: u64, sizes: &[u64]) -> String {
    let mut terms = vec![];
    for &size in sizes.iter().filter(|&&size| size > 0 || sizes.len() == 1) {
        terms.push(format!("C({cards}, {size})"));
        cards -= size;
    }
    if terms.is_empty() { "1".into() } else { terms.join(" x ") }
}
