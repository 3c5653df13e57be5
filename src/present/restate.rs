//! The question restated, with every assumption that it rests on.

use std::collections::BTreeSet;

use super::condition::{self, so_many};
use super::report::Restatement;
use super::{assumed, columns};
use crate::answer::rows::{Halves, Rows, Size};
use crate::condition::{Condition, Window};
use crate::counts::Counts;
use crate::english::{cards, counted, listed, some_of};
use crate::game::{FirstDraw, MulliganRule};
use crate::inputs::Key;
use crate::scenario::{On, Policy, Scenario, Situation, Source, Values};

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

    /// Without the counts of the cards that are asked about.
    pub(super) fn deck_alone(&self) -> String {
        let text = match &self.scenario.deck.source {
            Source::Lists => self.lists(),
            Source::Groups { .. } => cards(self.say(Key::Deck).unwrap_or_default()),
        };
        match self.scenario.game {
            Some(game) if self.scenario.is_game_shown => {
                format!("{text} ({}, as the list shows)", game.title)
            }
            Some(game) => format!("{text} ({})", game.title),
            None => text,
        }
    }

    fn deck(&self) -> String {
        let mut text = self.deck_alone();
        let named = match &self.scenario.deck.source {
            Source::Lists => self.named_cards(),
            Source::Groups { parents } => self.groups_in(None, parents),
        };
        if !named.is_empty() {
            text += &format!(", with {}", some_of(&named, MOST_LISTED, "and"));
        }
        if let Some(cantrips) = self.say(Key::Cantrips) {
            let cantrips = counted(cantrips, "free cantrip is", "free cantrips are");
            text += &format!("; {cantrips} in effect out of it");
        }
        let preset = || self.sample.room.prizes.to_string();
        if let Some(prizes) =
            Some(self.say(Key::Prizes).unwrap_or_else(preset)).filter(|prizes| prizes != "0")
        {
            text += &format!("; {} of the deck are prizes, never drawn", cards(prizes));
        }
        text
    }

    fn groups_in(&self, whole: Option<usize>, parents: &[Option<usize>]) -> Vec<String> {
        let groups = (0..parents.len()).filter(|&group| parents[group] == whole).map(|group| {
            let text = match self.say(Key::Group(group)) {
                Some(count) => so_many(count, &[self.scenario.deck.pool.whole_group(group)], false),
                None => counted(self.say(Key::Copies).unwrap_or_default(), "copy", "copies"),
            };
            match &self.groups_in(Some(group), parents)[..] {
                [] => text,
                parts => format!("{text} (of which {})", listed(parts, "and")),
            }
        });
        groups.collect()
    }

    fn lists(&self) -> String {
        let deck = &self.scenario.deck;
        let libraries = deck.pool.libraries();
        let sizes = libraries.map(|library| format!("{} in {}", cards(library.size), library.name));
        let mut text = listed(sizes, "or");
        for change in &deck.adjustments {
            let name = &change.label;
            let count = self.say(change.key).unwrap_or_default();
            text += &format!(", {} {count} {name}", if change.adds { "plus" } else { "less" });
        }
        if let Some(size) = self.say(Key::Deck) {
            text += &format!(", padded to {size}");
        } else if let Some(size) = self.deck.filter(|_| !deck.adjustments.is_empty()) {
            text += &format!(", which makes {size}");
        }
        text
    }

    /// The counts of the names asked about, where all rows agree on them.
    fn named_cards(&self) -> Vec<String> {
        let changes_them =
            |key| matches!(key, Key::List | Key::Card | Key::Need | Key::With(_) | Key::Without(_));
        let mut inputs = self.scenario.inputs.iter();
        if inputs.any(|input| changes_them(input.key) && (input.is_swept() || input.is_searched()))
        {
            return vec![];
        }
        let sets = self.sample.binding.sets.iter().enumerate().map(|(index, set)| {
            let replaced = self.say(Key::Copies).filter(|_| index == 0);
            let count = replaced.unwrap_or_else(|| self.sample.cards_in(&set.piles).to_string());
            so_many(count, &set.names, false)
        });
        sets.collect()
    }

    /// Only what some test looks at is said to be seen.
    fn seen(&self) -> String {
        let windows = self.scenario.conditions().flat_map(Condition::windows);
        let deadlines: BTreeSet<u64> = windows
            .filter_map(|window| if let Window::ByTurn(turn) = window { Some(turn) } else { None })
            .collect();
        let hand = self.hand();
        let mut details = vec![format!("hand of {hand}")];
        let (side, first_draw) = self.side();
        if !self.scenario.counts_cards_seen() && !self.scenario.casts_on_its_turn() {
            let turn = self.say(Key::Turn).filter(|_| self.scenario.uses_turn_number());
            let turn =
                turn.map(|turn| format!("; the turn's number is {turn}")).unwrap_or_default();
            if deadlines.is_empty() {
                return format!("only the cards that each test names ({}){turn}", details[0]);
            }
            details.extend(first_draw);
            return format!("{} {side} ({}){turn}", self.deadlines(&deadlines), details.join(", "));
        }
        if let Some(extra) = self.say(Key::Extra) {
            details.push(counted(extra, "extra card", "extra cards"));
        }
        let seen = self.seen.filter(|_| self.is_one_count_of_cards()).map(cards);
        if let Some(turn) = self.say(Key::Turn) {
            details.extend(first_draw);
            let seen = seen.map(|seen| seen + " ").unwrap_or_default();
            return format!("{seen}by turn {turn} {side} ({})", details.join(", "));
        }
        let text = match (seen, &details[..]) {
            (_, [_]) if hand == "0" => "nothing yet".into(),
            (_, [_]) if self.scenario.game.is_some() => {
                format!("{} (the opening hand)", cards(hand))
            }
            (_, [_]) => cards(hand),
            (Some(seen), _) => format!("{seen} ({})", details.join(", ")),
            (None, _) => format!("a {}", details.join(", then ")),
        };
        match first_draw.filter(|_| !deadlines.is_empty()) {
            Some(first_draw) => format!("{text}; deadlines are {side} ({first_draw})"),
            None => text,
        }
    }

    /// Where each row has a turn of its own.
    pub(super) fn seen_on_each_turn(&self) -> String {
        let (side, first_draw) = self.side();
        let details: Vec<String> =
            [format!("hand of {}", self.hand())].into_iter().chain(first_draw).collect();
        format!("the cards by that turn {side} ({})", details.join(", "))
    }

    /// Whether a number of cards that all rows share is neither a mean nor a search's result.
    fn is_one_count_of_cards(&self) -> bool {
        let searched = self.scenario.inputs.iter().find(|input| input.is_searched());
        self.scenario.sides != [On::Average]
            && !searched
                .is_some_and(|input| matches!(input.key, Key::Hand | Key::Turn | Key::Extra))
    }

    fn deadlines(&self, turns: &BTreeSet<u64>) -> String {
        let is_known =
            self.hand.is_some() && self.scenario.sides.len() < 2 && self.is_one_count_of_cards();
        let each = turns.iter().map(|&turn| match is_known {
            true => format!("{} by turn {turn}", cards(self.sample.sides[0].by_turn(turn))),
            false => format!("by turn {turn}"),
        });
        some_of(&each.collect::<Vec<_>>(), MOST_LISTED, "and")
    }

    fn hand(&self) -> String {
        let by_side = self.scenario.game.map(|game| game.hands);
        let by_side =
            by_side.map(|[first, second]| format!("{first} (first) or {second} (second)"));
        let shared = self.hand.map(|hand| hand.to_string());
        self.say(Key::Hand).or(shared).or(by_side).unwrap_or_default()
    }

    /// Who goes first, and the rules of drawing that matter then.
    fn side(&self) -> (&'static str, Option<String>) {
        let rule = self.scenario.first_draw;
        let first_draw =
            if rule == FirstDraw::Both { "a draw on turn 1" } else { "no draw on turn 1" };
        let on_either = if rule == FirstDraw::Neither {
            first_draw.into()
        } else {
            format!("{first_draw} on the play")
        };
        let (side, first_draw) = match self.scenario.sides[..] {
            [] | [On::Play] => ("on the play", Some(first_draw.into())),
            [On::Draw] => ("on the draw", (rule == FirstDraw::Neither).then_some(on_either)),
            [On::Average] => ("with a fair coin for play or draw", Some(on_either)),
            _ => ("on the play and on the draw", Some(on_either)),
        };
        let preset = self.scenario.game.map(|game| game.draws_per_turn.to_string());
        let per_turn = self.say(Key::DrawsPerTurn).or(preset).filter(|draws| draws != "1");
        let rules =
            per_turn.map(|draws| format!("{draws} draws a turn")).into_iter().chain(first_draw);
        (side, rules.reduce(|all, next| format!("{all}, {next}")))
    }

    fn no_mulligan(&self) -> &'static str {
        let has_forced_redraw = self.scenario.game.is_some_and(|game| game.has_forced_redraw);
        match (has_forced_redraw, &self.scenario.given) {
            (true, None) => {
                "none; --given 'basic in hand' models the forced redraw, once a group or tag is \
                 named basic"
            }
            (true, Some(_)) => "none but for what is given",
            (false, _) => "none",
        }
    }

    pub(super) fn karsten_mulligans(&self) -> String {
        let Some(most) = self.say(Key::Mulligans).filter(|most| most != "0") else {
            return "none".into();
        };
        let free = if self.sample.free_mulligans() > 0 {
            "3 to 5 lands before the free one, then "
        } else {
            ""
        };
        format!(
            "Frank Karsten's, at most {most}: keep {free}2 to 5 lands (2 to 6 at five cards); \
             bottom lands over 3, then spells, at random"
        )
    }

    fn mulligans(&self, policy: &Policy) -> Option<String> {
        let most = self.say(Key::Mulligans).filter(|most| most != "0")?;
        let keep = match &policy.keeps[..] {
            [] => "best play".into(),
            [keep] => format!("keep a hand with {}", condition::words(keep)),
            keeps => {
                let each = (1..).zip(keeps).map(|(attempt, keep)| {
                    format!("hand {attempt} with {}", condition::words(keep))
                });
                format!("keep {}", each.collect::<Vec<_>>().join(", "))
            }
        };
        if policy.rule == MulliganRule::Swap {
            let preset =
                self.scenario.game.and_then(|game| game.swap_at_most).map(|most| most.to_string());
            let which = self
                .say(Key::SwapAtMost)
                .or(preset)
                .map_or("any cards".into(), |most| format!("at most {}", cards(most)));
            return Some(format!("one swap of {which}; {keep}; swap what helps most"));
        }
        let mut text = format!("London, at most {most}");
        let free = self.say(Key::FreeMulligans).unwrap_or(self.sample.free_mulligans().to_string());
        if free != "0" {
            text += &format!(", {free} of them free");
        }
        text += &format!("; {keep}; the last hand is always kept; bottom ");
        for (index, (name, _)) in policy.bottom_over.iter().enumerate() {
            let held = self.say(Key::BottomOver(index)).unwrap_or_default();
            text += &format!("{} over {held}, then ", name.label);
        }
        Some(
            text + if policy.at_random {
                "any card, all at random"
            } else {
                "what is needed least"
            },
        )
    }
}
