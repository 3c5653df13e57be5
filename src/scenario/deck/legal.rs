//! What a game allows of a deck: its size, and the copies of a card.

use std::collections::BTreeSet;

use super::Deck;
use crate::counts::Counts;
use crate::deck::{CardId, copy_limit};
use crate::game::Game;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::inputs::{Inputs, Point};

/// Notes on the cards of `--with` that a Commander deck may not have. A mana report also looks at the
/// sideboard, as it tries the lands there.
pub(crate) fn forbidden(
    deck: &Deck,
    inputs: &Inputs,
    game: &Game,
    has_sideboard: bool,
) -> Vec<Note> {
    let (pool, mut notes) = (&deck.pool, vec![]);
    for list in pool.lists() {
        let (Some(allowed), library) = (pool.commanders_colors(list), pool.library(list)) else {
            continue;
        };
        let least = |adds: bool, card: CardId| -> u64 {
            let own = deck.adjustments.iter().filter(|it| it.adds == adds && it.cards == [card]);
            own.filter_map(|change| inputs.counts(change.key)).map(Counts::least).sum()
        };
        let put_in =
            deck.adjustments.iter().filter(|change| change.adds).map(|it| (it.cards[0], 0));
        let sideboard = library.sideboard().filter(|_| has_sideboard).map(|(card, _)| (card, 1));
        let (mut off_color, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        for (card, more) in put_in.chain(sideboard) {
            let copies = (library.count(card) + least(true, card).max(more))
                .saturating_sub(least(false, card));
            if pool.knowledge.facts(card).is_some_and(|facts| !allowed.covers(facts.identity())) {
                off_color.insert(card);
            } else if copy_limit(pool, game, card).is_some_and(|most| copies > most) {
                repeated.insert(card);
            }
        }
        let labels = |cards: BTreeSet<CardId>| {
            (!cards.is_empty()).then(|| pool.labels(&Vec::from_iter(cards)))
        };
        notes.extend(labels(off_color).map(Note::OutsideCommandersColors));
        notes.extend(labels(repeated).map(Note::NotSingleton));
    }
    notes
}

/// Notes on what the varying inputs have made illegal in one row. `counted` is the card whose
/// copies `--copies` sets.
pub(crate) fn illegal(
    deck: &Deck,
    inputs: &Inputs,
    game: &'static Game,
    point: &Point,
    size: u64,
    counted: Option<CardId>,
) -> Vec<Note> {
    let varies =
        |key| inputs.find(key).is_some_and(|input| input.is_swept() || input.is_searched());
    let mut notes = vec![];
    let changes =
        || deck.adjustments.iter().filter(|change| deck.is_listed() && varies(change.key));
    let commanders =
        deck.pool.libraries().map(|library| library.commanders().count()).max().unwrap_or(0);
    if (varies(Key::Deck) || changes().next().is_some()) && !game.allows(size, commanders as u64) {
        notes.push(Note::IllegalSize {
            row: inputs.name_of(point),
            size,
            can_swap: !varies(Key::Deck),
            game,
        });
    }
    let added = changes()
        .filter(|change| change.adds)
        .map(|change| (change.cards[0], deck.count(&change.cards, inputs, point)));
    for (card, copies) in added.chain(counted.zip(inputs.get(Key::Copies, point))) {
        if let Some(most) = copy_limit(&deck.pool, game, card).filter(|&most| copies > most) {
            let (row, card) = (inputs.name_of(point), deck.pool.label(card).clone());
            notes.push(Note::IllegalCopies { row, card, copies, most, game });
        }
    }
    notes
}
