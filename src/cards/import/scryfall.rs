//! Scryfall's card objects, as its bulk data has them. Fields that are not named here are skipped.

use serde::Deserialize;

use crate::cards::cost::{Colors, Cost};
use crate::cards::facts::{Face, Facts};
use crate::cards::fields::{of_one_face, one_line};
use crate::cards::rules;
use crate::cards::table::{Draft, FRONT_ONLY};
use crate::fold::has_word;

/// Layouts of things that are never in a deck.
const NO_CARDS: [&str; 4] = ["token", "double_faced_token", "emblem", "art_series"];

/// An object at a file's top level. A card with one face has that face's fields itself.
#[derive(Deserialize)]
pub(super) struct Object {
    pub(super) object: Option<String>,
    name: Option<String>,
    layout: Option<String>,
    lang: Option<String>,
    set_type: Option<String>,
    promo_types: Option<Vec<String>>,
    color_identity: Option<Vec<String>>,
    mana_cost: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    printed_name: Option<String>,
    flavor_name: Option<String>,
    card_faces: Option<Vec<CardFace>>,
}

#[derive(Deserialize)]
struct CardFace {
    name: Option<String>,
    mana_cost: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    printed_name: Option<String>,
    flavor_name: Option<String>,
}

impl Object {
    /// Adds the card, or returns `None` if it lacks what every card has.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        let layout = self.layout.unwrap_or_default();
        let Self { name, mana_cost, type_line, oracle_text, printed_name, flavor_name, .. } = self;
        let own = CardFace { name, mana_cost, type_line, oracle_text, printed_name, flavor_name };
        let mut printed = self.card_faces.filter(|faces| !faces.is_empty()).unwrap_or(vec![own]);
        let front_types = printed[0].type_line.as_deref().unwrap_or_default();
        if NO_CARDS.contains(&&*layout) || front_types.starts_with("Token") || front_types == "Card"
        {
            return Some(());
        }
        // A playtest card, a joke or a card of a boxed challenge may borrow a real card's name.
        let may_borrow_name = matches!(self.set_type.as_deref(), Some("funny" | "memorabilia"))
            || self.promo_types.iter().flatten().any(|kind| kind == "playtest");
        let mut rank = u8::from(may_borrow_name);
        match &*layout {
            // A reversible card has one card on both sides.
            "reversible_card" => {
                printed.truncate(1);
                rank = FRONT_ONLY;
            }
            // A prepare spell is cast only as a copy, by the permanent, and never from the hand.
            "prepare" => printed[1..].iter_mut().for_each(|spell| spell.mana_cost = None),
            _ => {}
        }
        let mut facts =
            Facts { is_split: layout == "split" || layout == "aftermath", ..Facts::default() };
        for (index, face) in printed.iter().enumerate() {
            // The back of a card that transforms is never played from the hand.
            facts.faces.push(face.facts(index == 0 || layout == "modal_dfc")?);
        }
        if facts.faces[0].types.is_empty() {
            return None;
        }
        // Reading the text is the slow part, so a card's further printings are spared it.
        if draft.wants(&facts.name(), rank) {
            for (face, printed) in facts.faces.iter_mut().zip(&printed) {
                face.mana = rules::mana(face, printed.oracle_text.as_deref().unwrap_or_default());
            }
            rules::read_roles(&mut facts, printed[0].oracle_text.as_deref().unwrap_or_default());
        }
        let identity = Colors::parse(&self.color_identity.unwrap_or_default().concat());
        if facts.has_type("legendary") {
            facts.identity = identity.filter(|&identity| identity != facts.colors());
        }
        draft.add(&facts, rank);
        if self.lang.is_none_or(|language| language == "en") {
            for alias in
                printed.iter().flat_map(|face| [&face.printed_name, &face.flavor_name]).flatten()
            {
                draft.add_alias(&one_line(alias), &facts.name());
            }
        } else if let Some(front) = &printed[0].printed_name {
            // Only the front is kept, as lists name it, and a back may be named as another card is.
            draft.add_translation(one_line(front), &facts.name());
        }
        Some(())
    }
}

impl CardFace {
    fn facts(&self, is_played: bool) -> Option<Face> {
        let clean = |text: &Option<String>| of_one_face(text.as_deref().unwrap_or_default());
        let (name, types) = (clean(&self.name), clean(&self.type_line));
        let is_land = has_word(types.split(" — ").next()?, "Land");
        let cost = self.mana_cost.as_deref().and_then(Cost::parse).filter(|_| !is_land);
        let is_land = is_land && is_played;
        (!name.is_empty()).then(|| Face { name, types, cost, is_land, ..Face::default() })
    }
}
