//! Yu-Gi-Oh!'s cards, as YGOPRODeck's `cardinfo.php` and YAML Yugi's `cards.json` have them. Fields
//! that are not named here are skipped.

use serde::Deserialize;

use super::English;
use crate::cards::facts::Facts;
use crate::cards::fields::of_one_face;
use crate::cards::rules::finds_cards;
use crate::cards::table::Draft;
use crate::fold::has_word;
use crate::game::CardGame;

/// Archetypes that are left out, as `type(warrior)` must mean the type.
const ALSO_TYPES: &str = "Warrior Fusion Synchro Xyz Pendulum Counter";
/// Monsters of these kinds have an effect.
const ALWAYS_EFFECT: &str = "Flip Union Gemini Spirit Toon";

#[derive(Deserialize)]
pub(super) struct ProDeckCard {
    id: u64,
    name: String,
    #[serde(rename = "type")]
    kind: String,
    race: Option<String>,
    attribute: Option<String>,
    level: Option<u64>,
    archetype: Option<String>,
    desc: Option<String>,
    /// Each artwork has a passcode of its own.
    card_images: Option<Vec<Image>>,
}

#[derive(Deserialize)]
struct Image {
    id: u64,
}

#[derive(Deserialize)]
pub(super) struct YamlCard {
    name: English,
    password: Option<u64>,
    /// A card that has no passcode goes by these in a `.ydk` list.
    fake_password: Option<Passcodes>,
    card_type: String,
    /// Such as `Dragon / Tuner / Effect`.
    monster_type_line: Option<String>,
    attribute: Option<String>,
    /// The kind of a spell or trap.
    property: Option<String>,
    level: Option<u64>,
    #[serde(default)]
    series: Vec<String>,
    text: Option<English>,
    pendulum_effect: Option<English>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Passcodes {
    One(u64),
    Several(Vec<u64>),
}

impl ProDeckCard {
    /// Adds the card, or returns `None` if it lacks what every card has.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        if self.kind == "Token" {
            return Some(());
        }
        let details: Vec<String> = self.attribute.into_iter().chain(self.race).collect();
        let mut facts = Facts::of_one_face(&self.name, &self.kind, &details)?;
        // This service gives a rank as a level, and a Link Monster the level 0.
        facts.level = self.level.filter(|_| !facts.has_type("xyz") && !facts.has_type("link"));
        facts.archetypes.extend(self.archetype.as_deref().map(of_one_face));
        facts.finds_cards = finds_cards(CardGame::Yugioh, &self.desc.unwrap_or_default());
        let artworks = self.card_images.iter().flatten().map(|image| image.id);
        add(draft, facts, artworks.chain([self.id]));
        Some(())
    }
}

impl YamlCard {
    /// Adds the card with a type line like YGOPRODeck's, or returns `None` if it lacks a name.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        let line = self.monster_type_line.unwrap_or_default();
        let mut words = line.split('/').map(str::trim).filter(|word| !word.is_empty());
        let race = words.next().map(String::from);
        let mut kind: Vec<&str> = words.collect();
        // The oldest monsters were printed without the word for this.
        if race.is_some() && kind.iter().all(|word| has_word(ALWAYS_EFFECT, word)) {
            kind.push(if kind.is_empty() { "Normal" } else { "Effect" });
        }
        kind.push(&self.card_type);
        kind.extend(race.is_none().then_some("Card"));
        let details: Vec<_> = self.attribute.into_iter().chain(race).chain(self.property).collect();
        let mut facts = Facts::of_one_face(&self.name.en?, &kind.join(" "), &details)?;
        facts.level = self.level;
        facts.archetypes = self.series.iter().map(|name| of_one_face(name)).collect();
        facts.archetypes.dedup();
        let mut texts =
            self.text.into_iter().chain(self.pendulum_effect).filter_map(|text| text.en);
        facts.finds_cards = texts.any(|text| finds_cards(CardGame::Yugioh, &text));
        let fakes = match self.fake_password {
            Some(Passcodes::One(passcode)) => vec![passcode],
            Some(Passcodes::Several(passcodes)) => passcodes,
            None => vec![],
        };
        add(draft, facts, self.password.into_iter().chain(fakes));
        Some(())
    }
}

fn add(draft: &mut Draft, mut facts: Facts, passcodes: impl Iterator<Item = u64>) {
    facts.archetypes.retain(|name| !name.is_empty() && !has_word(ALSO_TYPES, name));
    draft.add(&facts, 0);
    passcodes.for_each(|passcode| draft.add_alias(&passcode.to_string(), &facts.name()));
}
