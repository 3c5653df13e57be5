//! The words that lists use for their sections and headings, as [`fold`] spells them.

use unicode_normalization::UnicodeNormalization;

use super::Zone;
use crate::fold::fold;

const SECTIONS: [(Zone, &str); 6] = [
    (
        Zone::Library,
        "deck main maindeck mainboard decklist library mazzo mazo baralho デッキ колода 덱 套牌",
    ),
    (
        Zone::Sideboard,
        "sideboard sideboards sidedeck side sb wishboard banquillo reserve reserva サイドボード 사이드보드 备牌",
    ),
    (Zone::Commander, "commander commanders comandante commandant kommandeur 統率者 командир"),
    (Zone::Companion, "companion compagno companero compagnon gefahrte companheiro 相棒"),
    (Zone::Maybeboard, "maybeboard considering"),
    (Zone::ExtraDeck, "extradeck"),
];

/// These are sections on a line of their own, but a player may also name a category so.
const BARE_SECTIONS: [(Zone, &str); 3] = [
    (Zone::ExtraDeck, "extra"),
    (Zone::Leader, "leader"),
    (Zone::Elsewhere, "stickers attractions contraptions planes schemes"),
];

const CARD_TYPES: &str = "land creature spell instant sorcery sorceries artifact enchantment \
    planeswalker battle other otherspell noncreaturespell instantsandsorceries instantsandsorc \
    monster trap character action song item location event stage supporter stadium pokemon trainer \
    energy dresseur energie entrenador energia allenatore treinador";

/// Empty for the many lines that cannot be one of these words, which saves folding them.
fn key(text: &str) -> String {
    let may_be_word = text.len() < 40 && !text.bytes().any(|byte| byte.is_ascii_digit());
    // Composed again, as the words above are.
    if may_be_word { fold(text).nfc().collect() } else { String::new() }
}

fn has(words: &str, key: &str) -> bool {
    !key.is_empty() && words.split(' ').any(|word| word == key)
}

fn find(sections: &[(Zone, &str)], heading: &str) -> Option<Zone> {
    let key = key(heading);
    sections.iter().find(|(_, words)| has(words, &key)).map(|&(zone, _)| zone)
}

pub(super) fn section(heading: &str) -> Option<Zone> {
    find(&SECTIONS, heading)
}

pub(super) fn bare_section(heading: &str) -> Option<Zone> {
    section(heading).or_else(|| find(&BARE_SECTIONS, heading))
}

/// The zone that a card's first category puts it in.
pub(super) fn category_zone(category: &str) -> Option<Zone> {
    let board = ["sideboard", "maybeboard", "commander", "companion"].contains(&&*fold(category));
    board.then(|| section(category)).flatten()
}

fn is_one_of(words: &str, heading: &str) -> bool {
    let key = key(heading);
    let key = key.strip_suffix("cards").filter(|stem| !stem.is_empty()).unwrap_or(&key);
    has(words, key) || key.strip_suffix('s').is_some_and(|singular| has(words, singular))
}

pub(super) fn is_pokemon(heading: &str) -> bool {
    is_one_of("pokemon", heading)
}

pub(super) fn is_card_type(heading: &str) -> bool {
    is_one_of(CARD_TYPES, heading)
}

/// Whether a user who types this means many cards.
pub(crate) fn is_kind_of_card(name: &str) -> bool {
    is_card_type(name) || is_one_of("basic nonland", name)
}

/// Whether a heading that is no section still speaks of one.
pub(super) fn mentions_section(heading: &str) -> bool {
    let key = fold(heading);
    ["sideboard", "sidedeck", "extradeck", "maybeboard"].iter().any(|section| key.contains(section))
}

pub(super) fn is_total(label: &str) -> bool {
    let totals = "total totals sum cards totalcards cardstotal grandtotal totaldecartes \
        totaldecartas cartastotales cartetotali totalecarte karteninsgesamt kartengesamt";
    has(totals, &key(label))
}

/// The labels of lines that describe the list, such as `NAME: Burn`.
pub(super) fn is_about(label: &str) -> bool {
    has("name deckname title author creator format date layoutmain layoutsideboard", &key(label))
}
