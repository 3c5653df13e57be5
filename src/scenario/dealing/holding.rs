//! `--holding`: a known hand, in place of the opening hand.

use std::sync::Arc;

use super::lower::Set;
use crate::deck::{CardId, Pool, Target};
use crate::english::card_list;
use crate::exact::Shuffle;
use crate::fault::{Fault, Impossible, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::scenario::Scenario;
use crate::scenario::deck::RowLibrary;
use crate::scenario::deck::changes;
use crate::scenario::deck::piles::CardPile;
use crate::scenario::inputs::{InputList, Point};
use crate::scenario::names::Names;
use crate::scenario::request::Request;

const OTHER: &str = "other";

/// One part of a known hand, such as `2 land`.
pub(crate) struct Held {
    /// The card or tag, or `None` for `other`: any cards that the question does not name.
    pub(crate) target: Option<Target>,
    pub(crate) label: Arc<str>,
    pub(crate) count: u64,
}

pub(crate) fn read(
    request: &Request,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Held>> {
    let (mut hand, mut written) = (vec![], vec![]);
    for change in changes::counted(names.pool, &request.holding) {
        if change.counts.is_swept() {
            return Err(Fault::HoldingRange(change.name));
        }
        let (name, count) = (change.name, change.counts.least());
        changes::check_no_commas(names.pool, Key::Holding, &name)?;
        let is_other =
            fold(&name).trim_end_matches('s') == OTHER && !names.pool.has_whole_name(&name);
        let target = match one_card(names.pool, &name) {
            _ if is_other => None,
            Some(card) => Some(Target::Card(card)),
            None => Some(names.find_for(Key::Holding, &name)?.target),
        };
        let label = target.map_or(OTHER.into(), |target| names.pool.named(target).label);
        written.push((name, count));
        hand.push(Held { target, label, count });
    }
    let written = card_list(written.iter().map(|(name, count)| (&**name, *count)));
    inputs.add_choice(Key::Holding, written.into_iter().map(Arc::from).collect());
    Ok(hand)
}

/// The card or group that has exactly this name. It wins over a tag of the same name.
fn one_card(pool: &Pool, name: &str) -> Option<CardId> {
    match pool.is_listed() {
        true => pool.whole_card(name).filter(|&card| pool.is_in_library(card)),
        false => pool.library_cards().find(|&card| pool.label(card).eq_ignore_ascii_case(name)),
    }
}

/// The cards that a part of the hand may be.
fn cards(pool: &Pool, target: Target, library: &RowLibrary) -> Vec<CardId> {
    let mut cards = library.members(pool, target);
    cards.retain(|&card| pool.may_hold(library.list, card));
    cards
}

/// The pile of the cards that a hand calls `other`. That is mostly the rest of the deck, which counts
/// as one more pile after the last. Where a question about `land` and `nonland` leaves no rest, they
/// are the spells that it tells from no others.
pub(super) fn pile_of_others(scenario: &Scenario, sets: &[Set], piles: &[CardPile]) -> usize {
    if let Some(pile) = piles.iter().position(|pile| pile.has_unnamed) {
        return pile;
    }
    let pool = &scenario.deck.pool;
    let has_rest = scenario.inputs.counts(Key::Deck).is_some()
        || pool.library_cards().any(|card| piles.iter().all(|pile| !pile.cards.contains(&card)));
    let is_nonland = |set: &Set| matches!(&set.names[..], [name] if &*name.label == "nonland");
    let is_only_nonland =
        |pile: &usize| sets.iter().all(|set| set.piles.contains(pile) == is_nonland(set));
    (0..piles.len()).find(|pile| !has_rest && is_only_nonland(pile)).unwrap_or(piles.len())
}

/// The pile of each part of the hand.
pub(crate) fn piles(
    hand: &[Held],
    pool: &Pool,
    library: &RowLibrary,
    piles: &[CardPile],
    others: usize,
) -> Result<Vec<usize>> {
    let pile_of =
        |card: &CardId| piles.iter().position(|pile| pile.cards.contains(card)).unwrap_or(others);
    let each = hand.iter().map(|held| {
        let cards = held.target.map_or(vec![], |target| cards(pool, target, library));
        let cards = library.present_or_all(&cards);
        let pile = cards.first().map_or(others, pile_of);
        if cards.iter().any(|card| pile_of(card) != pile) {
            return Err(Fault::HoldingToldApart {
                name: held.label.to_string(),
                cards: pool.labels(&cards),
            });
        }
        Ok(pile)
    });
    each.collect()
}

/// How many cards the hand holds of each pile, and then of the rest of the deck.
pub(crate) fn counts(
    scenario: &Scenario,
    point: &Point,
    library: &RowLibrary,
    piles: &[usize],
    shuffle: &Shuffle,
) -> Result<Vec<u64>> {
    let Scenario { holding: hand, deck, inputs, .. } = scenario;
    if hand.is_empty() {
        return Ok(vec![]);
    }
    let named: Vec<_> = hand
        .iter()
        .filter_map(|held| Some((held, cards(&deck.pool, held.target?, library))))
        .collect();
    // Where `--copies` sets the number of a list's hits, only its pile knows how many there are.
    for (part, cards) in
        named.iter().filter(|_| !deck.is_listed() || inputs.counts(Key::Copies).is_none())
    {
        let within = named.iter().filter(|(_, own)| own.iter().all(|card| cards.contains(card)));
        let (held, copies) =
            (within.map(|(held, _)| held.count).sum(), deck.count(cards, inputs, point));
        if held > copies {
            return Err(Impossible::HoldsTooMany {
                name: Some(part.label.to_string()),
                held,
                copies,
            }
            .into());
        }
    }
    let mut counts = vec![0; shuffle.piles.len() + 1];
    for (part, &pile) in hand.iter().zip(piles) {
        counts[pile] += part.count;
        let copies = shuffle.cards_of(pile);
        if counts[pile] > copies {
            let name = part.target.and(shuffle.piles.get(pile)).map(|_| part.label.to_string());
            return Err(Impossible::HoldsTooMany { name, held: counts[pile], copies }.into());
        }
    }
    Ok(counts)
}
