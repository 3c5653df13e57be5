//! The deck in words, with the counts of the cards that are asked about.

use super::assumed::SEVERAL_OPPONENTS;
use super::condition::so_many;
use super::{MOST_LISTED, Words};
use crate::condition::Condition;
use crate::english::{cards, counted, listed, some_of};
use crate::inputs::Key;
use crate::scenario::{GOAL_KEYS, Source};

impl Words<'_> {
    /// Without the counts of the cards that are asked about.
    pub(in crate::present) fn deck_alone(&self) -> String {
        let text = match &self.scenario.deck.source {
            Source::Lists => self.lists(),
            Source::Groups { .. } => cards(self.say(Key::Deck).unwrap_or_default()),
        };
        match self.scenario.game {
            Some(game) if self.scenario.is_game_shown => {
                let opponents = if game.is_multiplayer { SEVERAL_OPPONENTS } else { "" };
                format!("{text} ({}, as the list shows{opponents})", game.title)
            }
            Some(game) => format!("{text} ({})", game.title),
            None => text,
        }
    }

    pub(super) fn deck(&self) -> String {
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
        let has_added_lands = self.sample.point.build.is_some() && deck.swaps.is_none();
        if has_added_lands {
            text += ", plus basic lands";
        }
        let is_changed = has_added_lands || !deck.adjustments.is_empty();
        if let Some(size) = self.say(Key::Deck) {
            text += &format!(", padded to {size}");
        } else if let Some(size) = self.deck.filter(|_| is_changed) {
            text += &format!(", which makes {size}");
        }
        text
    }

    fn varies(&self, is_meant: impl Fn(Key) -> bool) -> bool {
        let mut inputs = self.scenario.inputs.iter();
        inputs.any(|input| is_meant(input.key) && (input.is_swept() || input.is_searched()))
    }

    /// Whether the deck is a list, and the same in every row.
    pub(super) fn has_one_library(&self) -> bool {
        self.scenario.deck.is_listed()
            && !self.varies(|key| matches!(key, Key::List | Key::With(_) | Key::Without(_)))
    }

    /// The counts of the names asked about, where all rows agree on them.
    fn named_cards(&self) -> Vec<String> {
        if !self.has_one_library() || GOAL_KEYS.iter().any(|&key| self.varies(|own| own == key)) {
            return vec![];
        }
        // Each effect's own line has its copies, and what its steps can find would only be noise.
        let counted: Vec<_> =
            self.scenario.conditions().flat_map(Condition::sets).map(|(names, _)| names).collect();
        let sets = self.sample.binding.sets.iter().enumerate();
        let sets = sets.filter(|(_, set)| {
            self.scenario.effects.is_empty() || counted.contains(&&set.names[..])
        });
        let sets = sets.map(|(index, set)| {
            let replaced = self.say(Key::Copies).filter(|_| index == 0);
            let count = replaced.unwrap_or_else(|| self.sample.cards_in(&set.piles).to_string());
            so_many(count, &set.names, false)
        });
        sets.collect()
    }
}
