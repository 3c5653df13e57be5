//! What pitch colours and card numbers say, in any format: a tag, the game, and the leader.

use rustc_hash::FxHashMap;

use super::{CardLine, DeckList, Doubt, Reading, Zone};
use crate::deck::namesakes::{game_of_number, pitch, pitch_in};
use crate::game::{FLESH_AND_BLOOD, ONE_PIECE};

pub(super) fn settle(list: &mut DeckList, reading: &Reading<'_>) {
    part_by_pitch_tags(&mut list.cards);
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
    if reading.game.or(list.game).is_some_and(|game| game.is(&ONE_PIECE)) {
        guess_leader(list);
    }
}

/// A colour is a category like any other, unless one name comes in several.
fn part_by_pitch_tags(cards: &mut [CardLine]) {
    let tagged = |card: &CardLine| {
        card.tags.iter().find_map(|tag| pitch(tag)).filter(|_| pitch_in(&card.name).is_none())
    };
    let mut first_seen = FxHashMap::default();
    let mut pitches = cards.iter().filter_map(|card| Some((card.name.clone(), tagged(card)?)));
    if pitches.any(|(name, pitch)| *first_seen.entry(name).or_insert(pitch) != pitch) {
        for card in cards {
            card.name += &tagged(card).map(|pitch| format!(" ({pitch})")).unwrap_or_default();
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
