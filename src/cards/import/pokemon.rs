//! Pokémon's cards, as TCGdex's database has them: one object for each printing, and one for each set. Fields
//! that are not named here are skipped.
//!
//! Printings of one name may be different cards. A name has the facts of its newest printing, and
//! keeps those of the others with the codes that lists give them, such as `TWM 128`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::English;
use crate::cards::facts::{Facts, Printing, printing_code};
use crate::cards::fields::{of_one_face, one_line};
use crate::cards::rules::finds_cards;
use crate::cards::table::Draft;
use crate::fold::has_word;
use crate::game::CardGame;

const BASIC_ENERGY: &str = "Grass Fire Water Lightning Psychic Fighting Darkness Metal Fairy";
/// The last words of the names of Pokémon that have a rule box.
const RULE_BOXES: &str = "ex EX GX V VMAX VSTAR UNION BREAK ◇";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Set {
    release_date: String,
    tcg_online: Option<String>,
    abbreviations: Option<Abbreviations>,
}

#[derive(Deserialize)]
struct Abbreviations {
    official: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record {
    name: English,
    category: String,
    stage: Option<String>,
    evolve_from: Option<English>,
    hp: Option<u64>,
    #[serde(default)]
    types: Vec<String>,
    trainer_type: Option<String>,
    /// What a Trainer or an Energy does.
    effect: Option<English>,
    #[serde(default)]
    abilities: Vec<Ability>,
}

#[derive(Deserialize)]
struct Ability {
    name: Option<English>,
    effect: Option<English>,
}

/// One printing, without its texts.
struct PokemonCard {
    /// The folder of its set.
    set: String,
    number: String,
    record: Record,
    finds_cards: bool,
    /// The name of an Ability that draws or searches.
    ability: Option<String>,
}

/// The printings and sets that have been read, which may come in any order.
#[derive(Default)]
pub(super) struct Printings {
    by_name: BTreeMap<String, Vec<PokemonCard>>,
    sets: BTreeMap<String, Set>,
    count: usize,
}

impl Printings {
    pub(super) fn add_set(&mut self, folder: [&str; 2], set: Set) {
        self.sets.insert(folder.join("/"), set);
        self.count += 1;
    }

    /// A card that has no English name is left out.
    pub(super) fn add(&mut self, folder: [&str; 2], number: &str, mut record: Record) {
        let name = plain_name(record.name.en.as_deref().unwrap_or_default());
        let finds = |text: Option<English>| {
            text.and_then(|text| text.en).is_some_and(|text| finds_cards(CardGame::Pokemon, &text))
        };
        let ability = (record.abilities.drain(..))
            .find_map(|ability| finds(ability.effect).then_some(ability.name?.en?))
            .map(|name| one_line(&name).replace('’', "'").replace('|', ""));
        let finds_cards = finds(record.effect.take()) || ability.is_some();
        if !name.is_empty() {
            let (set, number) = (folder.join("/"), number.into());
            let card = PokemonCard { set, number, record, finds_cards, ability };
            self.by_name.entry(name).or_default().push(card);
            self.count += 1;
        }
    }

    /// How many records are held.
    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn draft(mut self) -> Draft {
        for cards in self.by_name.values_mut() {
            let released =
                |card: &PokemonCard| self.sets.get(&card.set).map(|set| &set.release_date);
            cards.sort_by_key(|card| {
                (Reverse(released(card)), card.set.clone(), card.number.clone())
            });
        }
        let mut draft = Draft::default();
        for facts in self.by_name.iter().filter_map(|(name, cards)| self.facts(name, cards)) {
            draft.add(&facts, 0);
        }
        draft
    }

    /// `cards` are the printings of one name, the newest first.
    fn facts(&self, name: &str, cards: &[PokemonCard]) -> Option<Facts> {
        let mut printings: Vec<Printing> = vec![];
        for card in cards {
            let own = self.printed(name, card, cards)?;
            let printing = Printing::of(&own, self.codes(card));
            match printings
                .iter_mut()
                .find(|known| known.is_like(&printing) && known.ability == own.ability)
            {
                Some(known) => known.codes.extend(printing.codes),
                None => printings.push(printing),
            }
        }
        let mut facts = self.printed(name, &cards[0], cards)?;
        facts.archetypes.extend(name.split_once("'s ").map(|(owner, _)| format!("{owner}'s")));
        facts.finds_cards = cards[0].finds_cards;
        let earlier = cards.iter().find_map(|card| card.record.evolve_from.as_ref()?.en.as_deref());
        facts.evolves_from = earlier.map(plain_name).filter(|name| self.by_name.contains_key(name));
        if printings.len() > 1 {
            facts.printings = printings;
        }
        Some(facts)
    }

    /// The facts of one printing. Its namesakes fill in a type that the data leaves out.
    fn printed(&self, name: &str, card: &PokemonCard, namesakes: &[PokemonCard]) -> Option<Facts> {
        match &*card.record.category {
            "Energy" => {
                // The data marks some Special Energy as normal, so the name decides.
                let kind = name.strip_suffix(" Energy").filter(|kind| has_word(BASIC_ENERGY, kind));
                let kind = if kind.is_some() { "Basic Energy" } else { "Special Energy" };
                Facts::of_one_face(name, kind, &[])
            }
            "Pokemon" => {
                let kind = format!("{} Pokémon", self.stage(card, namesakes));
                let details = [card.record.types.clone(), rule_box(name)].concat();
                let (hp, ability) = (card.record.hp, card.ability.clone());
                Facts::of_one_face(name, &kind, &details).map(|own| Facts { hp, ability, ..own })
            }
            _ => {
                // Old Tools were printed as Items, so the newest printing that has a type decides.
                let kind = namesakes.iter().find_map(|other| other.record.trainer_type.clone());
                Facts::of_one_face(name, "Trainer", kind.as_slice())
            }
        }
    }

    /// Where the data has no stage, it follows from what the card evolves from.
    fn stage<'a>(&self, card: &'a PokemonCard, namesakes: &'a [PokemonCard]) -> &'a str {
        let mut all = [card].into_iter().chain(namesakes);
        if let Some(stage) = all.find_map(|other| other.record.stage.as_deref()) {
            return if stage == "Baby" { "Basic" } else { stage };
        }
        let Some(earlier) =
            namesakes.iter().find_map(|other| other.record.evolve_from.as_ref()?.en.as_ref())
        else {
            return "Basic";
        };
        let earlier = self
            .by_name
            .get(&plain_name(earlier))
            .and_then(|cards| cards[0].record.stage.as_deref());
        if earlier == Some("Stage1") { "Stage2" } else { "Stage1" }
    }

    /// The codes by which lists name a printing. Some sets have had two abbreviations.
    fn codes(&self, card: &PokemonCard) -> Vec<String> {
        let Some(set) = self.sets.get(&card.set) else { return vec![] };
        let official = set.abbreviations.iter().flat_map(|all| &all.official);
        let sets = set.tcg_online.iter().chain(official);
        let mut codes: Vec<_> = sets.map(|set| printing_code(set, &card.number)).collect();
        codes.dedup();
        codes
    }
}

/// A name as lists have it. The hyphen tells an old Pokémon-EX from a Pokémon ex in any case of
/// letters, and a Supporter's subtitle is no part of its name.
fn plain_name(name: &str) -> String {
    let name = of_one_face(&one_line(name).replace('’', "'"));
    let name = name.split_once(" (").map_or(&*name, |(name, _)| name);
    let energy = name.strip_prefix("Basic ").filter(|rest| rest.ends_with(" Energy"));
    match name.rsplit_once(' ') {
        Some((first, last @ ("EX" | "GX"))) => format!("{first}-{last}"),
        _ => energy.unwrap_or(name).into(),
    }
}

/// The words of a type line that say which rule box a Pokémon has, if any.
fn rule_box(name: &str) -> Vec<String> {
    let first = name.split(' ').next().filter(|word| has_word("Mega Radiant", word));
    let last = name.rsplit([' ', '-']).next().filter(|word| has_word(RULE_BOXES, word));
    let mut words: Vec<String> = first.into_iter().chain(last).map(String::from).collect();
    words.extend((!words.is_empty()).then(|| "(Rule Box)".into()));
    words
}
