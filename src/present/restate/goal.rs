//! What is asked, in words: the hits, the needs or the means, and what is given.

use super::Words;
use super::condition;
use crate::condition::CountTest;
use crate::english::counted;
use crate::inputs::Key;
use crate::scenario::Goal;

/// The room for a fact at 80 columns.
const LINE: usize = 66;
const MOST_EXTRA_LINES: usize = 3;

impl Words<'_> {
    /// Whether the facts have a line for each of the rows' goals.
    fn lists_goals(&self) -> bool {
        !self.has(Key::Card) && self.scenario.goals.len() > 1
    }

    /// `of drawing ...` after "chance", or `of ...` after "mean".
    pub(in crate::present) fn subject(&self) -> String {
        let drawing = if self.scenario.asks_means() { "" } else { "drawing " };
        format!("of {drawing}{}{}", self.goal(), self.games())
    }

    /// What the rows ask to draw, or the mean of.
    pub(in crate::present) fn goal(&self) -> String {
        let goal = &self.scenario.goals[0];
        match (self.lists_goals(), &goal.hits) {
            (true, None) if goal.is_mean() => return "each sum".into(),
            (true, None) => return "what each need asks".into(),
            _ => {}
        }
        let words = condition::with_hits(&goal.condition, &self.hits().unwrap_or_default());
        let label = goal.label.as_ref().filter(|_| !self.lists_goals());
        label.map_or(words.clone(), |label| format!("{words} ({label})"))
    }

    pub(in crate::present) fn games(&self) -> String {
        let Some((games, times)) = self.say(Key::Games).zip(self.scenario.times.as_ref()) else {
            return String::new();
        };
        format!(", in {} of {}", say_times(times), counted(games, "game", "independent games"))
    }

    fn hits(&self) -> Option<String> {
        let hits = self.scenario.goals[0].hits.as_ref()?;
        let relation = condition::relation(hits.relation);
        let Some(cards) = &hits.cards else {
            let sum =
                if self.lists_goals() { "each sum".into() } else { condition::sum(&hits.sum, "") };
            let want =
                self.say(Key::Want).or(self.has(Key::Want).then(|| "the turn's number".into()));
            return Some(want.map_or(format!("each value of {sum}"), |want| {
                format!("cards that make {sum} {relation} {want}")
            }));
        };
        let (one, many) = match self.scenario.goals.len() {
            _ if !self.has(Key::Card) => ("copy", "copies"),
            1 => (&*cards.label, &*cards.label),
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

    /// The facts that the headline has no room for.
    pub(super) fn asked(&self) -> Vec<(&'static str, String)> {
        let scenario = self.scenario;
        let rows = if self.lists_goals() { &scenario.goals[..] } else { &[] };
        let mut facts = each_in_words(rows);
        facts.extend(scenario.columns.iter().map(in_words));
        if !scenario.columns.is_empty()
            && (scenario.policy.is_some() || !scenario.effects.is_empty())
        {
            facts.push((
                "Need",
                "each has the chance under the play that is best for it alone".into(),
            ));
        }
        let only = Some(&scenario.goals[0]).filter(|_| !self.lists_goals());
        let givens = scenario.given.iter().chain(only.and_then(|goal| goal.given.as_ref()));
        facts.extend(givens.map(|given| ("Given", condition::words(given))));
        facts
    }
}

pub(in crate::present) fn say_times(times: &CountTest) -> String {
    match times {
        CountTest::Is(relation, count) => format!("{} {count}", condition::relation(*relation)),
        CountTest::Between(range) => format!("{} to {}", range.start(), range.end()),
    }
}

fn in_words(goal: &Goal) -> (&'static str, String) {
    let (kind, mut words) = match &goal.hits {
        Some(hits) => ("Count", condition::sum(&hits.sum, "")),
        None => (if goal.is_mean() { "Mean" } else { "Need" }, condition::words(&goal.condition)),
    };
    words.extend(goal.given.iter().map(|given| format!(", given {}", condition::words(given))));
    words
        .extend(goal.target.iter().map(|target| format!("; target {}", condition::target(target))));
    (kind, format!("{}: {words}", goal.name))
}

/// Where several would fill a screen, those that have a label to go by are cut to a line.
fn each_in_words(goals: &[Goal]) -> Vec<(&'static str, String)> {
    let mut lines: Vec<_> = goals.iter().map(in_words).collect();
    let extra_lines: usize = lines.iter().map(|(_, line)| line.len().div_ceil(LINE) - 1).sum();
    if extra_lines <= MOST_EXTRA_LINES {
        return lines;
    }
    let mut is_cut = false;
    for ((_, line), goal) in lines.iter_mut().zip(goals) {
        if goal.label.is_some() && line.len() > LINE {
            let end =
                line.match_indices(' ').map(|(at, _)| at).take_while(|&at| at < LINE - 4).last();
            line.replace_range(end.unwrap_or(line.len()).., " ...");
            is_cut = true;
        }
    }
    lines.extend(is_cut.then(|| ("Need", "--explain has each in full".into())));
    lines
}
