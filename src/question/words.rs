//! The question restated, with every assumption that it rests on.

use super::situation::Situation;
use super::{Key, Mulligan, On, Question};
use crate::condition::{Condition, Window};
use crate::counts::Counts;
use crate::deck::Target;
use crate::english::{cards, counted, listed, some_of};
use crate::game::MulliganRule;
use crate::report::{Cell, Restatement, Table};

const MOST_LISTED: usize = 12;

pub(super) struct Words<'a> {
    question: &'a Question,
    /// Any one row, for what all rows share.
    sample: &'a Situation<'a>,
    table: &'a Table,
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
    pub(super) fn new(sample: &'a Situation<'a>, table: &'a Table) -> Self {
        Self { question: sample.question, sample, table }
    }

    pub(super) fn say(&self, key: Key) -> Option<String> {
        let input = self.question.input(key)?;
        if input.searched { Some("X".into()) } else { input.counts.as_ref().map(say_counts) }
    }

    /// What the row asks to draw.
    pub(super) fn need(&self) -> String {
        let question = self.question;
        let mut parts = vec![];
        if !question.hits.is_empty() {
            let relation = question.relation.words();
            let want = self.say(Key::Want);
            let (one, many) = match &question.hits[..] {
                _ if question.input(Key::Card).is_none() => ("copy", "copies"),
                [only] => (&*only.label, &*only.label),
                _ => ("of each card", "of each card"),
            };
            parts.push(match want {
                Some(want) => format!("{relation} {}", counted(want, one, many)),
                None if question.input(Key::Want).is_some() => {
                    format!("{relation} as many {many} as the turn's number")
                }
                None => format!("each number of {many}"),
            });
        }
        let only_need = question.needs.first().filter(|_| question.needs.len() == 1);
        let conditions: Vec<_> =
            question.tests.iter().chain(only_need.map(|need| &need.condition)).cloned().collect();
        if !conditions.is_empty() {
            parts.push(Condition::all(conditions).words());
        }
        if question.needs.len() > 1 {
            parts.push("what each need asks".into());
        }
        let label =
            only_need.and_then(|need| need.label.as_ref()).map(|label| format!(" ({label})"));
        parts.join(" and ") + &label.unwrap_or_default()
    }

    pub(super) fn restate(&self, headline: String) -> Restatement {
        let question = self.question;
        let mut facts = vec![];
        if let Some(input) = question.input(Key::Need).filter(|_| question.needs.len() > 1) {
            for (need, label) in question.needs.iter().zip(&input.labels) {
                if let Cell::Text(label) = label {
                    facts.push(("Need", format!("{label}: {}", need.condition.words())));
                }
            }
        }
        facts.extend(question.given.as_ref().map(|given| ("Given", given.words())));
        facts.push(("Deck", self.deck()));
        if question.input(Key::Hand).is_some() {
            facts.push(("Seen", self.seen()));
            facts.push((
                "Mulligans",
                question
                    .mulligan
                    .as_ref()
                    .map_or_else(|| self.no_mulligan(), |rules| self.mulligan(rules)),
            ));
        }
        Restatement { headline, facts }
    }

    fn deck(&self) -> String {
        let question = self.question;
        let mut text = if question.from_lists {
            self.lists()
        } else {
            cards(self.say(Key::Deck).unwrap_or_default())
        };
        if let Some(game) = question.game {
            text += &format!(" ({})", game.title);
        }
        let named = if question.from_lists { self.named_cards() } else { self.groups_in(None) };
        if !named.is_empty() {
            text += &format!(", with {}", some_of(&named, MOST_LISTED, "and"));
        }
        if let Some(cantrips) = self.say(Key::Cantrips) {
            text += &format!(
                "; {} out of it",
                counted(cantrips, "free cantrip is in effect", "free cantrips are in effect")
            );
        }
        if let Some(game) = question.game.filter(|game| game.prizes > 0) {
            text += &format!("; {} are prizes, never drawn", game.prizes);
        }
        text
    }

    fn groups_in(&self, whole: Option<usize>) -> Vec<String> {
        let question = self.question;
        let groups = (0..question.parents.len()).filter(|&group| question.parents[group] == whole);
        let groups = groups.map(|group| {
            let text = match self.say(Key::Group(group)) {
                Some(count) => format!("{count} {}", question.pool.named(Target::Tag(group)).label),
                None => counted(self.say(Key::Copies).unwrap_or_default(), "copy", "copies"),
            };
            match &self.groups_in(Some(group))[..] {
                [] => text,
                parts => format!("{text} (of which {})", listed(parts, "and")),
            }
        });
        groups.collect()
    }

    fn lists(&self) -> String {
        let question = self.question;
        let libraries = question.pool.libraries.iter();
        let mut text = listed(
            libraries.map(|library| format!("{} in {}", cards(library.size), library.name)),
            "or",
        );
        for change in &question.adjustments {
            let name = question.pool.named(Target::Card(change.card)).label;
            let count = self.say(change.key).unwrap_or_default();
            text += &format!(", {} {count} {name}", if change.adds { "plus" } else { "less" });
        }
        if let Some(deck) = self.say(Key::Deck) {
            text += &format!(", padded to {deck}");
        } else if let Some(deck) =
            self.constant(Key::Deck).filter(|_| !question.adjustments.is_empty())
        {
            text += &format!(", which makes {deck}");
        }
        text
    }

    /// The counts of the names asked about, where all rows agree on them.
    fn named_cards(&self) -> Vec<String> {
        let question = self.question;
        let varies = |key| matches!(key, Key::List | Key::Card | Key::Need | Key::Change(_));
        if question
            .inputs
            .iter()
            .any(|input| varies(input.key) && (input.is_swept() || input.searched))
        {
            return vec![];
        }
        let sets = self.sample.bound.sets.iter().enumerate().map(|(index, set)| {
            let replaced = self.say(Key::Copies).filter(|_| index == 0);
            let count = replaced.unwrap_or_else(|| self.sample.cards_in(&set.piles).to_string());
            format!("{count} {}", listed(set.names.iter().map(|name| &name.label), "or"))
        });
        sets.collect()
    }

    fn constant(&self, key: Key) -> Option<u64> {
        self.constant_column(&self.question.input(key)?.name)
    }

    fn constant_column(&self, name: &str) -> Option<u64> {
        match self.table.constant(self.table.column(name)?)? {
            Cell::Count(count) => Some(*count),
            _ => None,
        }
    }

    fn seen(&self) -> String {
        let question = self.question;
        let hand = self.say(Key::Hand).or(self.constant(Key::Hand).map(|hand| hand.to_string()));
        let hand = hand.or(question
            .game
            .map(|game| format!("{} (first) or {} (second)", game.hands[0], game.hands[1])));
        let hand = hand.unwrap_or_default();
        let draws_first = question.game.is_some_and(|game| game.first_player_draws);
        let first_draw = if draws_first { "a draw on turn 1" } else { "no draw on turn 1" };
        let mut details = vec![format!("hand of {hand}")];
        details
            .extend(self.say(Key::Extra).map(|extra| counted(extra, "extra card", "extra cards")));
        let is_searched = |key| question.input(key).is_some_and(|input| input.searched);
        let is_known = question.sides != [On::Average]
            && ![Key::Hand, Key::Turn, Key::Extra].into_iter().any(is_searched);
        let seen = self.constant_column("seen").filter(|_| is_known).map(cards);
        let Some(turn) = self.say(Key::Turn) else {
            let conditions =
                question.needs.iter().map(|need| &need.condition).chain(&question.given);
            let has_deadline = conditions
                .flat_map(Condition::windows)
                .any(|window| matches!(window, Window::ByTurn(_)));
            let text = match (seen, &details[..]) {
                (_, [_]) if hand == "0" => "nothing yet".into(),
                (_, [_]) if question.game.is_some() => {
                    format!("{} (the opening hand)", cards(hand))
                }
                (_, [_]) => cards(hand),
                (Some(seen), _) => format!("{seen} ({})", details.join(", ")),
                (None, _) => format!("a {}", details.join(", then ")),
            };
            return if has_deadline {
                format!("{text}; deadlines are on the play ({first_draw})")
            } else {
                text
            };
        };
        let (sides, first_draw) = match question.sides[..] {
            [On::Play] => ("on the play", Some(first_draw.into())),
            [On::Draw] => ("on the draw", None),
            [On::Average] => {
                ("with a fair coin for play or draw", Some(format!("{first_draw} on the play")))
            }
            _ => ("on the play and on the draw", Some(format!("{first_draw} on the play"))),
        };
        details.extend(first_draw);
        let seen = seen.map(|seen| seen + " ").unwrap_or_default();
        format!("{seen}by turn {turn} {sides} ({})", details.join(", "))
    }

    fn no_mulligan(&self) -> String {
        match self.question.game.filter(|game| game.prizes > 0) {
            Some(_) if self.question.given.is_none() => {
                "none; --given 'basic in hand' models the forced redraw, once a group or tag is \
                 named basic"
                    .into()
            }
            Some(_) => "none but for what is given".into(),
            None => "none".into(),
        }
    }

    fn mulligan(&self, rules: &Mulligan) -> String {
        let most = self.say(Key::Mulligans).unwrap_or_default();
        let mut text = match rules.rule {
            _ if most == "0" => return self.no_mulligan(),
            MulliganRule::London => format!("London, at most {most}"),
            MulliganRule::Swap => "one swap of any cards".into(),
        };
        let free = self.say(Key::FreeMulligans).unwrap_or(self.sample.free_mulligans().to_string());
        if rules.rule == MulliganRule::London && free != "0" {
            text += &format!(", {free} of them free");
        }
        text += &match &rules.keeps[..] {
            [] => "; best play".into(),
            [keep] => format!("; keep a hand with {}", keep.words()),
            keeps => {
                let keeps = (1..)
                    .zip(keeps)
                    .map(|(attempt, keep)| format!("hand {attempt} with {}", keep.words()));
                format!("; keep {}", keeps.collect::<Vec<_>>().join(", "))
            }
        };
        if rules.rule == MulliganRule::Swap {
            return text + "; swap what helps most";
        }
        text += "; the last hand is always kept; bottom ";
        for (index, name) in rules.bottom_over.iter().enumerate() {
            text += &format!(
                "{} over {}, then ",
                name.label,
                self.say(Key::BottomOver(index)).unwrap_or_default()
            );
        }
        text + "what is needed least"
    }
}
