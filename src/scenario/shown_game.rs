//! The game that lists show, for a question that names none and gives no hand.

use super::request::{DeckRequest, NamedList};
use crate::deck::game_of_names;
use crate::fault::{Fault, Result};
use crate::game::{self, CardGame, Game};

/// `None` unless every list shows one and the same game.
pub(super) fn of_lists(deck: &DeckRequest) -> Result<Option<&'static Game>> {
    let mut shown: Option<&'static Game> = None;
    for named in &deck.lists {
        let Some(game) = of_list(named, deck)? else { return Ok(None) };
        if let Some(earlier) = shown.filter(|earlier| earlier.title != game.title) {
            return Err(Fault::ListsShowGames(earlier, game));
        }
        shown = Some(game);
    }
    Ok(shown)
}

fn of_list(
    NamedList { list, .. }: &NamedList,
    deck: &DeckRequest,
) -> Result<Option<&'static Game>> {
    if list.game.is_some() {
        return Ok(list.game);
    }
    let by_names = match deck.treatments[..] {
        [] => game_of_names(&deck.tables, &list.names())?,
        _ => Some(CardGame::Magic),
    };
    Ok(by_names.map(|cards| match cards {
        CardGame::Yugioh => &game::YUGIOH,
        CardGame::Magic if list.commander_zone().is_some() => &game::COMMANDER,
        CardGame::Magic if list.library_size() < game::MAGIC.deck => &game::LIMITED,
        CardGame::Magic => &game::MAGIC,
    }))
}
