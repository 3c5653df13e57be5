//! A game's cards as text: a header, a blank line, and one line for each card, sorted by name.
//!
//! It is searched where it lies, so a question pays only for the names that it looks up. A line
//! `NAME<tab>=OTHER` is another name for a card: a back face, a printed name or a passcode.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::facts::Facts;
use super::fields::{FACES, front, one_line};
use crate::fold::{as_typed, fold, fold_words, has_words};
use crate::game::CardGame;

const FORMAT: &str = "hyper cards ";
/// Raise it with any change that an older program would misread, and keep reading the old ones.
const VERSION: u32 = 3;
/// An unknown passcode that is no further than this from a known one is of the same card.
const NEAR_PASSCODE: u64 = 10;
const ALIAS: &str = "\t=";
/// The rank of a card that may have more faces than were seen.
pub(super) const FRONT_ONLY: u8 = 2;

pub(crate) struct Table {
    text: Cow<'static, str>,
    /// The offset in the text at which the cards start.
    body: usize,
    pub(crate) game: CardGame,
    pub(crate) is_built_in: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    NoTable,
    Newer(u32),
    /// The cards are not those that the header was written for.
    Changed,
}

/// Cards on their way into a table.
#[derive(Default)]
pub(super) struct Draft {
    /// Each card's rank and line, by name. Of two cards with one name, the lower rank stays.
    cards: BTreeMap<String, (u8, String)>,
    aliases: BTreeMap<String, String>,
    /// The folded names that [`Self::add_unless_known`] has met.
    folded: FxHashSet<String>,
    /// The names that cards have in other languages. These give way to every English name.
    translations: BTreeMap<String, String>,
}

fn name_in(line: &str) -> &str {
    line.split('\t').next().unwrap_or(line)
}

fn key(line: &str) -> String {
    fold(front(name_in(line)))
}

fn checksum(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    format!("{:08x}", crc.sum())
}

impl Draft {
    pub(super) fn add(&mut self, facts: &Facts, rank: u8) {
        let name = facts.name();
        if self.wants(&name, rank) {
            self.cards.insert(name.clone(), (rank, facts.line()));
        }
        self.add_alias(&as_typed(&name), &name);
        for face in &facts.faces[1..] {
            self.add_alias(&face.name, &name);
        }
    }

    /// Adds a card of a source whose printings may spell one name in different cases.
    pub(super) fn add_unless_known(&mut self, facts: &Facts) {
        if self.folded.insert(fold(&facts.name())) {
            self.add(facts, 0);
        }
    }

    /// Adds what an older table has and this draft lacks: cards, their other names, and the faces that
    /// the draft knows only by name.
    pub(super) fn keep_from(&mut self, older: &Table) {
        for mut old in older.each() {
            // A playtest card or a lone front does not displace what the table has.
            let known = self.cards.remove(&old.name()).filter(|(rank, _)| *rank == 0);
            if let Some(mut new) = known.and_then(|(_, line)| Facts::parse(&line)) {
                new.faces.retain(|face| !face.types.is_empty());
                new.is_split |= old.is_split;
                new.faces.extend(old.faces.into_iter().skip(new.faces.len()));
                old = new;
            }
            self.add(&old, 0);
        }
        for (alias, name) in older.body().lines().filter_map(|line| line.split_once(ALIAS)) {
            self.add_alias(alias, name);
        }
    }

    /// Whether [`Self::add`] would keep a card of this name and rank.
    pub(super) fn wants(&self, name: &str, rank: u8) -> bool {
        self.cards.get(name).is_none_or(|(known, _)| rank < *known)
    }

    pub(super) fn add_alias(&mut self, alias: &str, name: &str) {
        if !alias.is_empty() && alias != name && !self.aliases.contains_key(alias) {
            self.aliases.insert(alias.into(), name.into());
        }
    }

    pub(super) fn add_translation(&mut self, translation: String, name: &str) {
        if !translation.is_empty() {
            self.translations.entry(translation).or_insert_with(|| name.into());
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cards.len()
    }

    pub(super) fn finish(self, game: CardGame, date: &str, source: &str) -> Table {
        let mut cards: Vec<(u8, String)> = self.cards.into_values().collect();
        // A front that was met alone gives way to the whole card.
        let has_faces = |line: &str| name_in(line).contains(FACES);
        let whole = cards.iter().filter(|(_, line)| has_faces(line));
        let whole: FxHashSet<String> = whole.map(|(_, line)| key(line)).collect();
        cards.retain(|(rank, line)| *rank < FRONT_ONLY || !whole.contains(&key(line)));
        let count = cards.len();
        let mut lines: Vec<String> = cards.into_iter().map(|(_, line)| line).collect();
        for aliases in [self.aliases, self.translations] {
            let taken: FxHashSet<String> = lines.iter().map(|line| key(line)).collect();
            let aliases = aliases.into_iter().filter(|(alias, _)| !taken.contains(&key(alias)));
            lines.extend(aliases.map(|(alias, name)| format!("{alias}{ALIAS}{name}")));
        }
        lines.sort_by_cached_key(|line| (key(line), line.clone()));
        let body = lines.join("\n") + "\n";
        let header = format!(
            "{FORMAT}{VERSION}\ngame\t{}\ndate\t{date}\nsource\t{}\ncards\t{count}\nchecksum\t{}\n\n",
            game.name(),
            one_line(source),
            checksum(&body)
        );
        Table { body: header.len(), text: (header + &body).into(), game, is_built_in: false }
    }
}

impl Table {
    /// Nothing is checked, which would read all of it; a test does that.
    pub(crate) fn built_in(game: CardGame) -> Self {
        let text = match game {
            CardGame::Magic => include_str!("tables/magic.tsv"),
            CardGame::Yugioh => include_str!("tables/yugioh.tsv"),
            CardGame::Pokemon => include_str!("tables/pokemon.tsv"),
            CardGame::Lorcana => include_str!("tables/lorcana.tsv"),
        };
        let body = text.find("\n\n").map_or(0, |end| end + 2);
        Self { text: text.into(), body, game, is_built_in: true }
    }

    pub(super) fn read(bytes: Vec<u8>, game: CardGame) -> Result<Self, Damage> {
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let version = str::from_utf8(first_line).ok().and_then(|line| line.strip_prefix(FORMAT));
        match version.and_then(|version| version.trim().parse().ok()) {
            Some(1..=VERSION) => {}
            Some(newer) if newer > VERSION => return Err(Damage::Newer(newer)),
            _ => return Err(Damage::NoTable),
        }
        let text = String::from_utf8(bytes).map_err(|_| Damage::Changed)?;
        // A copy through an editor or a repository may have changed nothing but the line ends.
        let text = if text.contains('\r') { text.replace("\r\n", "\n") } else { text };
        let body = text.find("\n\n").ok_or(Damage::Changed)? + 2;
        let table = Self { text: text.into(), body, game, is_built_in: false };
        let is_whole = table.header("checksum") == checksum(table.body())
            && table.header("game") == game.name();
        if is_whole { Ok(table) } else { Err(Damage::Changed) }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    fn body(&self) -> &str {
        &self.text[self.body..]
    }

    fn header(&self, key: &str) -> &str {
        let mut lines = self.text[..self.body].lines();
        lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('\t')).unwrap_or_default()
    }

    pub(crate) fn cards(&self) -> u64 {
        self.header("cards").parse().unwrap_or(0)
    }

    pub(crate) fn date(&self) -> &str {
        self.header("date")
    }

    pub(crate) fn source(&self) -> &str {
        self.header("source")
    }

    /// By its whole name, its front's or another that it goes by, spelled as a list might.
    pub(crate) fn find(&self, name: &str) -> Option<Facts> {
        // The built-in table may know another name for a card that an older table has.
        let by_newer_name = || self.own_facts(&self.newer()?.own_facts(name)?.faces[0].name);
        self.own_facts(name).or_else(by_newer_name).map(|facts| self.completed(facts))
    }

    /// The card whose passcode is nearest to an unknown one. Another artwork of a Yu-Gi-Oh! card gets
    /// the next free number.
    pub(crate) fn other_artwork(&self, passcode: &str) -> Option<Facts> {
        let passcode: u64 = passcode.parse().ok().filter(|_| self.game == CardGame::Yugioh)?;
        let near =
            (1..=NEAR_PASSCODE).flat_map(|by| [passcode.checked_sub(by), passcode.checked_add(by)]);
        near.flatten().find_map(|near| self.find(&near.to_string()))
    }

    /// The archetypes of all its cards, with repeats.
    pub(crate) fn archetypes(&self) -> impl Iterator<Item = &str> {
        self.body().split("\tarchetype=").skip(1).filter_map(|rest| rest.split(['\t', '\n']).next())
    }

    fn format(&self) -> u32 {
        let line = self.text.lines().next().and_then(|line| line.strip_prefix(FORMAT));
        line.and_then(|version| version.trim().parse().ok()).unwrap_or(VERSION)
    }

    /// The table that has the facts which this one is too old to hold.
    fn newer(&self) -> Option<Self> {
        (!self.is_built_in && self.format() < VERSION).then(|| Self::built_in(self.game))
    }

    fn completed(&self, mut facts: Facts) -> Facts {
        let newer = self.newer().and_then(|table| table.own_facts(&facts.name()));
        if let Some(newer) = newer.filter(|newer| newer.faces[0].name == facts.faces[0].name) {
            facts.complete(newer, self.format());
        }
        facts
    }

    fn own_facts(&self, name: &str) -> Option<Facts> {
        // Lists part the faces with one slash, two or three, and a few names have one of their own.
        let by_front = || {
            let facts = self.facts_of(self.line_of(name.split_once('/')?.0, name)?)?;
            // One slash after a card with one face is a name of the player's own, as in `Island/Swamp dual`.
            (facts.faces.len() > 1 || name.contains("//")).then_some(facts)
        };
        self.line_of(name, name).map_or_else(by_front, |line| self.facts_of(line))
    }

    /// The card of a line, or the card that the line is another name for.
    fn facts_of(&self, line: &str) -> Option<Facts> {
        match line.split_once(ALIAS).filter(|(alias, _)| !alias.contains('\t')) {
            Some((_, name)) => Facts::parse(self.line_of(front(name), name)?),
            None => Facts::parse(line),
        }
    }

    /// Of the lines with this front, the one that is most like the whole name.
    fn line_of(&self, front_name: &str, whole: &str) -> Option<&str> {
        let (wanted, body) = (fold(front_name), self.body());
        let (mut low, mut high) = (0, body.len());
        while low < high {
            let middle = low + (high - low) / 2;
            let before = body.as_bytes()[low..middle].iter().rposition(|&byte| byte == b'\n');
            let start = before.map_or(low, |end| low + end + 1);
            let line = body[start..].lines().next().unwrap_or_default();
            if key(line) < wanted { low = (start + line.len() + 1).min(high) } else { high = start }
        }
        let unlikeness = |line: &&str| {
            let name = name_in(line);
            (
                name != whole,
                !name.eq_ignore_ascii_case(whole),
                fold(name) != fold(whole),
                name.len(),
            )
        };
        // A blank in a name folds away, but the card with it is not the token without it.
        let has_same_blanks = |line: &&str| !name_in(line).contains('_') || whole.contains('_');
        let alike = body[low..].lines().take_while(|line| key(line) == wanted);
        alike.filter(has_same_blanks).min_by_key(unlikeness)
    }

    fn card_lines(&self) -> impl Iterator<Item = &str> {
        self.body().lines().filter(|line| !line[name_in(line).len()..].starts_with(ALIAS))
    }

    /// The names that have all these words. It reads the whole table.
    pub(crate) fn search(&self, words: &str) -> Vec<&str> {
        let words = fold_words(words);
        self.card_lines().map(name_in).filter(|name| has_words(name, &words)).collect()
    }

    /// The names that are a few slips of the finger from this one, the nearest first.
    pub(crate) fn near(&self, name: &str) -> Vec<&str> {
        let wanted = fold(name);
        let allowed = (wanted.len() / 4).min(3);
        let comparable = self.card_lines().map(|line| (key(line), name_in(line)));
        let comparable = comparable.filter(|(own, _)| own.len().abs_diff(wanted.len()) <= allowed);
        let mut near: Vec<_> =
            comparable.map(|(own, name)| (strsim::osa_distance(&own, &wanted), name)).collect();
        near.retain(|&(slips, _)| slips <= allowed);
        near.sort_unstable();
        near.into_iter().map(|(_, name)| name).collect()
    }

    /// Every card's facts. Unlike a look-up, this reads the whole table.
    pub(crate) fn each(&self) -> impl Iterator<Item = Facts> {
        self.card_lines().filter_map(Facts::parse).map(|facts| self.completed(facts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_tables_are_whole_and_every_card_in_them_is_found() {
        for game in CardGame::ALL {
            let table = Table::read(Table::built_in(game).text().into(), game).unwrap();
            assert_eq!(table.each().count() as u64, table.cards());
            for (facts, line) in table.each().zip(table.card_lines()) {
                assert_eq!(facts.line(), line);
                assert_eq!(table.find(&facts.name()), Some(facts), "{line}");
            }
        }
        assert_eq!(Table::built_in(CardGame::Magic).each().filter(Facts::is_land).count(), 1232);
    }

    #[test]
    fn names_are_found_as_lists_spell_them() {
        let table = Table::built_in(CardGame::Magic);
        for (typed, name) in [
            ("fire/ice", "Fire // Ice"),
            ("Fire /// Ice", "Fire // Ice"),
            ("Stomp", "Bonecrusher Giant // Stomp"),
            ("LIGHTNING BOLT", "Lightning Bolt"),
            ("Æther Vial", "Aether Vial"),
            ("Lim-Dul's Vault", "Lim-Dûl's Vault"),
            ("wasteland", "Wasteland"),
            ("Waste Land", "Waste Land"),
            ("rampant-growth", "Rampant Growth"),
            ("SP//dr, Piloted by Peni", "SP//dr, Piloted by Peni"),
        ] {
            assert_eq!(table.find(typed).map(|facts| facts.name()).as_deref(), Some(name));
        }
        for unknown in
            ["", "0", "Lightning", "Goblin", "zzzz", "/", "Island/Swamp dual", "\u{10ffff}"]
        {
            assert_eq!(table.find(unknown), None, "{unknown}");
        }
    }
}
