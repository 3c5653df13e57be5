//! What a game allows of a deck: its size, and the copies of a card.

use super::Deck;
use crate::deck::{CardId, copy_limit};
use crate::game::Game;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::inputs::{Inputs, Point};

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
