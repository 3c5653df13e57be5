//! Signs that a valid question is not the one that was meant.

use std::collections::BTreeSet;

use super::shown_game;
use super::{Request, RowCards};
use crate::cards::Selector;
use crate::condition::Condition;
use crate::deck::{CardId, ListId, Pool, Target, Zone};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::Scenario;

pub(crate) fn note_all(request: &Request, scenario: &Scenario, notes: &mut Vec<Note>) {
    if scenario.deck.is_listed() {
        missing_facts(request, &scenario.deck.pool, notes);
        notes.extend(untagged_in_later_lists(scenario));
        notes.extend(shown_game::drawn_otherwise(request, scenario).map(Note::GameDrawsOtherwise));
    } else {
        notes.extend(unique_of_one_group(scenario));
    }
    if request.goal.has_constraints && scenario.goals.len() > 1 && !scenario.asks_means() {
        notes.push(Note::NeedsRankedTogether);
    }
    notes.extend(scenario.conditions().filter_map(Condition::idle_window).map(Note::IdleWindow));
    let games = scenario.inputs.counts(Key::Games).filter(|_| request.searched != Some(Key::Games));
    if let Some((games, times)) = games.zip(scenario.times.as_ref())
        && *times.range().start() > games.most()
    {
        notes.push(Note::MoreTimesThanGames { times: *times.range().start(), games: games.most() });
    }
    for key in [Key::Turn, Key::Extra] {
        if request.has(key) && !scenario.depends_on(key) {
            notes.push(Note::ChangesNothing(key));
        }
    }
}

/// Notes the cards whose facts the table lacks, so that none is silently taken for a spell.
fn missing_facts(request: &Request, pool: &Pool, notes: &mut Vec<Note>) {
    // An unknown passcode has no name either. An overview is there to check a list, unless hardly any
    // of its names are meant as those of real cards.
    let known = pool.all_cards().filter(|&card| pool.knowledge.facts(card).is_some()).count();
    let is_overview = matches!(request.goal.cards, RowCards::All)
        && 5 * known >= pool.all_cards().count()
        && !request.deck.lists.iter().any(|named| named.list.is_in_other_language());
    let is_felt = pool.knowledge.is_used || pool.has_numeric_names() || is_overview;
    let Some(game) = pool.knowledge.game().filter(|_| is_felt) else { return };
    let asks_costs =
        pool.selectors().any(|one| matches!(one, Selector::Number(..) | Selector::Color(_)));
    let (mut unknown, mut half_known) = (vec![], vec![]);
    let mut cards = pool.cards_in_play();
    let artworks = cards.iter().map(|&card| (pool.spelling(Target::Card(card)), pool.label(card)));
    let artworks = artworks.filter(|(passcode, _)| pool.knowledge.is_other_artwork(passcode));
    let artworks: Vec<_> =
        artworks.map(|(passcode, name)| (passcode.clone(), name.clone())).collect();
    notes.extend((!artworks.is_empty()).then_some(Note::OtherArtworks(artworks)));
    // Tokens and the like are kept elsewhere, and are in no table.
    let left_out = pool.libraries().flat_map(|library| &library.left_out).filter(|_| is_overview);
    cards.extend(left_out.filter(|(.., zone)| *zone != Zone::Elsewhere).map(|(card, ..)| *card));
    for card in cards {
        match pool.knowledge.facts(card) {
            None => unknown.push(pool.label(card).clone()),
            Some(facts) if asks_costs && facts.is_half_known() => {
                half_known.push(pool.label(card).clone())
            }
            Some(_) => {}
        }
    }
    if !unknown.is_empty() {
        // A remark on such a list gives the mend, and its names would only bury that.
        notes.push(if request.deck.lists.iter().all(|named| named.list.is_in_other_language()) {
            Note::UntranslatedCards(unknown.len())
        } else {
            Note::UnknownCards { game, cards: unknown }
        });
    }
    let unsure: BTreeSet<CardId> =
        pool.selectors().flat_map(|one| pool.knowledge.unsure(one)).collect();
    if !unsure.is_empty() {
        notes.push(Note::PrintingsDiffer(pool.labels(&Vec::from_iter(unsure))));
    }
    if !half_known.is_empty() {
        notes.push(Note::HalfKnownCards(half_known));
    }
}

/// Notes the cards that only later lists have and that no named tag covers, since the tags may have
/// been written for the first list alone.
fn untagged_in_later_lists(scenario: &Scenario) -> Option<Note> {
    let pool = &scenario.deck.pool;
    pool.lists().nth(1)?;
    let sets = scenario.conditions().flat_map(Condition::sets);
    let named: Vec<Target> = sets.flat_map(|(names, _)| names).map(|name| name.target).collect();
    named.iter().find(|target| matches!(target, Target::Tag(tag) if pool.is_own_tag(*tag)))?;
    let mut untagged: BTreeSet<CardId> = BTreeSet::new();
    for list in pool.lists().skip(1) {
        let covered: BTreeSet<CardId> =
            named.iter().flat_map(|&target| pool.members(target, list)).collect();
        let is_new = |card: &CardId| {
            pool.library(list).count(*card) > 0 && pool.library(ListId(0)).count(*card) == 0
        };
        untagged.extend(pool.library_cards().filter(is_new).filter(|card| !covered.contains(card)));
    }
    untagged.first()?;
    Some(Note::UntaggedInLaterLists(
        untagged.into_iter().map(|card| pool.label(card).clone()).collect(),
    ))
}

/// Notes a `unique` of a single group. A group's cards have no names, so it counts as 1 at most.
fn unique_of_one_group(scenario: &Scenario) -> Option<Note> {
    let sets = scenario.conditions().flat_map(Condition::sets);
    let mut alone =
        sets.filter(|(names, unique)| *unique && names.len() == 1).map(|(names, _)| &names[0]);
    let group = alone.find(|name| scenario.deck.pool.members(name.target, ListId(0)).len() == 1)?;
    Some(Note::UniqueOfOneGroup(group.label.clone()))
}
