//! Yu-Gi-Oh!'s cards, as YGOPRODeck's `cardinfo.php` and YGOJSON have them. Fields that are not named
//! here are skipped.

use serde::Deserialize;

use crate::cards::facts::Facts;
use crate::cards::fields::{of_one_face, titled};
use crate::cards::table::Draft;
use crate::fold::has_word;

/// YGOJSON's words that a card prints otherwise than with one capital.
const SPELLINGS: [(&str, &str); 6] = [
    ("wingedbeast", "Winged Beast"),
    ("beastwarrior", "Beast-Warrior"),
    ("seaserpent", "Sea Serpent"),
    ("divinebeast", "Divine-Beast"),
    ("creatorgod", "Creator God"),
    ("quickplay", "Quick-Play"),
];

/// Archetypes that are left out, as `type(warrior)` must mean the type.
const ALSO_TYPES: &str = "Warrior Fusion Synchro Xyz Pendulum Counter";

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
    /// Each artwork has a passcode of its own.
    card_images: Option<Vec<Image>>,
}

#[derive(Deserialize)]
struct Image {
    id: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct JsonCard {
    name: String,
    passwords: Vec<String>,
    card_type: String,
    monster_card_types: Vec<String>,
    classifications: Vec<String>,
    #[serde(rename = "type")]
    race: Option<String>,
    attribute: Option<String>,
    /// The kind of a spell or trap.
    subcategory: Option<String>,
    level: Option<u64>,
    series: Vec<String>,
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
        let artworks = self.card_images.iter().flatten().map(|image| image.id);
        add(draft, facts, artworks.chain([self.id]));
        Some(())
    }
}

impl JsonCard {
    /// Adds the card with a type line like YGOPRODeck's, or returns `None` if it lacks one.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        let mut kind = self.monster_card_types;
        kind.retain(|word| !self.classifications.contains(word));
        kind.extend(self.classifications);
        kind.push(self.card_type.clone());
        kind.extend(matches!(&*self.card_type, "spell" | "trap").then(|| "card".into()));
        let kind: Vec<String> = kind.iter().map(|word| spelled(word)).collect();
        let attribute = self.attribute.map(|word| word.to_uppercase());
        let others = self.race.iter().chain(&self.subcategory).map(|word| spelled(word));
        let details: Vec<String> = attribute.into_iter().chain(others).collect();
        let mut facts = Facts::of_one_face(&self.name, &kind.join(" "), &details)?;
        facts.level = self.level;
        facts.archetypes = self.series.iter().map(|name| of_one_face(name)).collect();
        add(draft, facts, self.passwords.iter().filter_map(|digits| digits.parse().ok()));
        Some(())
    }
}

fn spelled(word: &str) -> String {
    let own = SPELLINGS.iter().find(|(plain, _)| *plain == word);
    own.map_or_else(|| titled(word), |(_, spelling)| (*spelling).into())
}

fn add(draft: &mut Draft, mut facts: Facts, passcodes: impl Iterator<Item = u64>) {
    facts.archetypes.retain(|name| !has_word(ALSO_TYPES, name));
    draft.add(&facts, 0);
    passcodes.for_each(|passcode| draft.add_alias(&passcode.to_string(), &facts.name()));
}
