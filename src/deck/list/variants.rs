//! What pitch colours and card numbers say, in any format: a tag, the game, and the leader.

use rustc_hash::FxHashMap;

use super::{CardLine, DeckList, Doubt, Reading, Zone};
use crate::deck::namesakes::{game_of_number, pitch, pitch_in, pitch_of_mark};
use crate::fold::fold;
use crate::game::{FLESH_AND_BLOOD, ONE_PIECE, POCKET, POKEMON};

pub(super) fn settle(list: &mut DeckList, reading: &Reading<'_>) {
    part_by_hints(&mut list.cards, reading);
    let mut pitched = 0;
    for card in &mut list.cards {
        if let Some(pitch) = pitch_in(&card.name) {
            card.tags.push(pitch.into());
            pitched += 1;
        }
    }
    let names = list.names();
    let by_number = names.iter().find_map(|name| game_of_number(name));
    let is_shown = |game| {
        2 * names.iter().filter(|name| game_of_number(name).is_some_and(|own| own.is(game))).count()
            > names.len()
    };
    let by_pitch = (2 * pitched > names.len()).then_some(&FLESH_AND_BLOOD);
    list.game = list.game.or(by_number.filter(|game| is_shown(game))).or(by_pitch);
    if list.game.is_some_and(|game| game.is(&POKEMON)) && list.library_size() == POCKET.deck {
        list.game = Some(&POCKET);
    }
    if reading.game.or(list.game).is_some_and(|game| game.is(&ONE_PIECE)) {
        guess_leader(list);
    }
}

/// The name, and what may be its pitch: after a dash, in a mark, or as a tag or a heading.
fn hinted_pitch(card: &CardLine) -> Option<(&str, &'static str)> {
    let after_dash =
        card.name.rsplit_once(" - ").and_then(|(name, word)| Some((name, pitch(word)?)));
    let of_tag =
        |tag: &String| pitch(tag).or_else(|| pitch_of_mark(fold(tag).strip_prefix("pitch")?));
    let beside =
        || Some((&*card.name, card.pitch_hint.or_else(|| card.tags.iter().find_map(of_tag))?));
    after_dash.or_else(beside).filter(|_| pitch_in(&card.name).is_none())
}

/// A colour may be any category, and a number an artwork, unless one name comes in several.
fn part_by_hints(cards: &mut [CardLine], reading: &Reading<'_>) {
    let mut first_seen = FxHashMap::default();
    let is_pitched = reading.game.is_some_and(|game| game.is(&FLESH_AND_BLOOD))
        || cards.iter().filter_map(hinted_pitch).any(|(name, pitch)| {
            *first_seen.entry(name).or_insert(pitch) != pitch && reading.facts(name).is_none()
        });
    for card in cards.iter_mut().filter(|_| is_pitched) {
        if let Some((name, pitch)) = hinted_pitch(card) {
            card.name = format!("{name} ({pitch})");
        }
    }
}

fn guess_leader(list: &mut DeckList) {
    if list.library_size() != ONE_PIECE.deck + 1 || list.size_of(Zone::Leader) > 0 {
        return;
    }
    let mut library = list.cards.iter_mut().filter(|card| card.zone == Zone::Library);
    let ends = [library.next(), library.next_back()];
    let single = ends.into_iter().flatten().find(|card| card.count == 1);
    if let Some(leader) = single {
        leader.zone = Zone::Leader;
        let doubt = Doubt::Leader(leader.name.clone());
        list.remark(None, doubt);
    }
}
