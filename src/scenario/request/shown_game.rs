//! The game that lists show, for a question that names none and gives no hand.

use super::{DeckRequest, Drawing, NamedList, On, Request};
use crate::condition::{Condition, Window};
use crate::deck::game_of_names;
use crate::fault::{Fault, Result};
use crate::game::{self, CardGame, FirstDraw, GAMES, Game};
use crate::inputs::Key;
use crate::scenario::Scenario;

/// A Magic list of such a size may be a large Limited deck, or a deck of 60 that lacks some cards.
/// It gets no odds that nobody asked for.
const BETWEEN_FORMATS: std::ops::Range<u64> = 50..60;

/// The lists' game, if the question would otherwise have no hand.
pub(crate) fn in_place_of_hand(request: &Request) -> Result<Option<&'static Game>> {
    match request.drawing {
        _ if request.game.is_some() || request.has_draws() => Ok(None),
        Drawing::Needed => of_lists(&request.deck),
        Drawing::IfShown => {
            let mut sizes = request.deck.lists.iter().map(|named| named.list.library_size());
            let is_unsure = sizes.any(|size| BETWEEN_FORMATS.contains(&size));
            let game = of_lists(&request.deck).unwrap_or(None);
            Ok(game.filter(|game| !(is_unsure && game.is(&game::LIMITED))))
        }
        Drawing::OnlyIfGiven => Ok(None),
    }
}

/// The game whose limits on sizes and copies apply. It is inferred from the lists only for a
/// question that compares decks.
pub(crate) fn for_limits(request: &Request) -> Option<&'static Game> {
    let compares_builds =
        request.goal.has_constraints || request.searched.is_some() || request.has(Key::Swaps);
    request.game.or_else(|| compares_builds.then(|| of_lists(&request.deck).ok()?)?)
}

/// The lists' game, if the question gives `--hand` in place of a game, and that game's rules would
/// draw a different number of cards.
pub(super) fn drawn_otherwise(request: &Request, scenario: &Scenario) -> Option<&'static Game> {
    let hands = request
        .counts
        .get(&Key::Hand)
        .filter(|hands| request.game.is_none() && !hands.is_swept())?;
    let mut windows = scenario.conditions().flat_map(Condition::windows);
    let has_turns = scenario.inputs.find(Key::Turn).is_some()
        || windows.any(|window| matches!(window, Window::ByTurn(_)));
    // A number that no game opens with is simply the cards drawn.
    if !has_turns && !GAMES.iter().any(|game| game.hands[0] == hands.least()) {
        return None;
    }
    let game = of_lists(&request.deck).ok()??;
    let has_own_rules = request.first_draw.is_some() || request.has(Key::DrawsPerTurn);
    let may_go_first = scenario.sides.iter().any(|&on| on != On::Draw) || scenario.sides.is_empty();
    let first_draw_differs = game.first_draw == FirstDraw::Neither
        || (game.first_draw == FirstDraw::Both && may_go_first);
    (!game.hands.contains(&hands.least()) || (has_turns && first_draw_differs && !has_own_rules))
        .then_some(game)
}

/// The game that all the lists show, or `None` if one shows none. Lists of different games are
/// refused.
fn of_lists(deck: &DeckRequest) -> Result<Option<&'static Game>> {
    let mut shown: Option<&'static Game> = None;
    for named in &deck.lists {
        let Some(game) = of_list(named, deck)? else { return Ok(None) };
        if let Some(earlier) = shown.filter(|earlier| !earlier.is(game)) {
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
        CardGame::Pokemon if list.library_size() == game::POCKET.deck => &game::POCKET,
        CardGame::Magic if list.commander_zone().is_some() => &game::COMMANDER,
        CardGame::Magic if list.library_size() < game::MAGIC.deck => &game::LIMITED,
        _ => cards.preset(),
    }))
}
