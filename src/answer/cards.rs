//! The tables at hand, and what they know of a card.

use std::path::PathBuf;
use std::sync::Arc;

use crate::cards::{Facts, Recipe, Table, Tables};
use crate::fault::{Fault, Result};
use crate::game::CardGame;

pub(crate) struct Shelf {
    /// Each game's table, and the file of an imported one.
    pub(crate) tables: Vec<(Arc<Table>, Option<PathBuf>)>,
}

pub(crate) struct KnownCard {
    pub(crate) table: Arc<Table>,
    pub(crate) facts: Facts,
    /// The other games that have a card of this name.
    pub(crate) namesakes: Vec<CardGame>,
}

pub(crate) struct Recipes(pub(crate) Vec<Recipe>);

pub(crate) fn recipes(games: &[CardGame]) -> Recipes {
    Recipes(Recipe::all().filter(|recipe| games.contains(&recipe.game)).collect())
}

pub(crate) fn shelf(tables: &Tables, games: &[CardGame]) -> Result<Shelf> {
    let mut shelf = Shelf { tables: vec![] };
    for &game in games {
        let table = tables.of(game)?;
        let path = tables.path(game).filter(|_| !table.is_built_in);
        shelf.tables.push((table, path));
    }
    Ok(shelf)
}

/// By its whole name, or else by words that only one name has.
pub(crate) fn card(tables: &Tables, games: &[CardGame], name: &str) -> Result<KnownCard> {
    let at_hand: Vec<Arc<Table>> =
        shelf(tables, games)?.tables.into_iter().map(|(table, _)| table).collect();
    let find = |name: &str| {
        let mut found = at_hand.iter().filter_map(|table| {
            Some((table.clone(), table.find(name).or_else(|| table.other_artwork(name))?))
        });
        let (table, facts) = found.next()?;
        Some(KnownCard { table, facts, namesakes: found.map(|(table, _)| table.game).collect() })
    };
    if let Some(card) = find(name) {
        return Ok(card);
    }
    let candidates: Vec<String> =
        at_hand.iter().flat_map(|table| table.search(name)).map(String::from).collect();
    if let [only] = &candidates[..]
        && let Some(card) = find(only)
    {
        return Ok(card);
    }
    let near = at_hand.iter().flat_map(|table| table.near(name)).map(String::from).collect();
    Err(Fault::NoSuchCard { name: name.into(), candidates, near })
}
