//! `--effect CARD` and `--effect all`: the built-in recipes of a deck's cards.

use std::collections::BTreeSet;

use super::effect::{self, Effect};
use crate::cards::{Recipe, Selector};
use crate::condition::{Name, starts_a_step};
use crate::deck::{CardId, NameError, Named, Pool, Target};
use crate::fault::{Cause, Fault, Result};
use crate::fold::{fold, fold_words, has_words};
use crate::game::CardGame;
use crate::scenario::names::Names;
use crate::scenario::request::{Request, Written};

/// Whether a value of `--effect` only names cards. One that has a step but lacks its colon does not.
pub(super) fn has_no_steps(written: &Written, names: &mut Names<'_>) -> bool {
    let text = written.text.trim();
    let seems_steps = text.contains(':') || text.split(' ').skip(1).any(starts_a_step);
    !text.is_empty() && (!seems_steps || names.pool.has_whole_name(text) || is_a_recipe(text))
}

fn is_a_recipe(name: &str) -> bool {
    Recipe::all().any(|recipe| fold(recipe.card) == fold(name))
}

/// `asked` are the values of `--effect` that have no steps. The cards of the user's `own` effects get
/// no recipe. Each effect comes with the text that it was read from.
pub(crate) fn read(
    request: &Request,
    asked: &[&Written],
    own: &[Effect],
    names: &mut Names<'_>,
) -> Result<Vec<(Written, Effect)>> {
    let mut recipes = vec![];
    if asked.is_empty() {
        return Ok(recipes);
    }
    names.pool.learn()?;
    let game = names.pool.knowledge.game().or(request.game.and_then(|game| game.cards));
    let own_cards = own.iter().flat_map(|effect| &effect.written.cards);
    let own_cards = own_cards.flat_map(|cards| names.pool.members_anywhere(cards.target));
    let mut done: BTreeSet<CardId> = own_cards.collect();
    for written in asked {
        let (name, is_all) = (written.text.trim(), fold(&written.text) == "all");
        let cards: Vec<CardId> = if is_all {
            names.pool.library_cards().collect()
        } else {
            let found = names.find(name.trim_matches('"'));
            let at_fault = |error| written.fault(Cause::Name(error), 0..written.text.len());
            let target = found.map_err(at_fault)?.target;
            names.pool.members_anywhere(target)
        };
        let of_card = |card| of_card(names.pool, game, card, is_all);
        if !is_all && cards.iter().all(|&card| of_card(card).is_empty() && !done.contains(&card)) {
            return Err(Fault::NoRecipe(name.into()));
        }
        // The artworks and printings of one card share an effect.
        let mut by_recipe: Vec<(Recipe, Vec<CardId>)> = vec![];
        for card in cards.into_iter().filter(|&card| done.insert(card)) {
            for recipe in of_card(card) {
                match by_recipe.iter_mut().find(|(known, _)| *known == recipe) {
                    Some((_, alike)) => alike.push(card),
                    None => by_recipe.push((recipe, vec![card])),
                }
            }
        }
        for (recipe, cards) in by_recipe {
            recipes.push(effect_of(recipe, &cards, names)?);
        }
    }
    Ok(recipes)
}

/// A card's recipes. A group has no facts, so it goes by its name: the whole name of a card, or
/// else, unless `needs_whole_name`, words that only one card with a recipe has.
fn of_card(
    pool: &Pool,
    game: Option<CardGame>,
    card: CardId,
    needs_whole_name: bool,
) -> Vec<Recipe> {
    if pool.is_listed() {
        let facts = game.zip(pool.knowledge.facts(card));
        return facts.map_or(vec![], |(game, facts)| Recipe::of(game, facts));
    }
    // An Ability depends on a printing, and often on what the card evolves from.
    let is_usable =
        |recipe: &Recipe| recipe.ability.is_none() && game.is_none_or(|game| recipe.game == game);
    let of_game = || Recipe::all().filter(is_usable);
    let labels: Vec<String> = pool.label(card).split('/').map(fold_words).collect();
    let is_whole = |recipe: &Recipe| labels.iter().any(|label| fold(label) == fold(recipe.card));
    let mut found: Vec<Recipe> = of_game().filter(is_whole).collect();
    if found.is_empty() && !needs_whole_name {
        let is_part = |recipe: &Recipe| labels.iter().any(|label| has_words(recipe.card, label));
        found = of_game().filter(is_part).collect();
    }
    if found.iter().all(|recipe| recipe.card == found[0].card) { found } else { vec![] }
}

fn effect_of(recipe: Recipe, cards: &[CardId], names: &mut Names<'_>) -> Result<(Written, Effect)> {
    let label = names.pool.label(cards[0]).clone();
    let origin = format!("the recipe of {}", recipe.card);
    let written = Written { origin, text: format!("\"{}\": {}", recipe.card, recipe.steps) };
    let mut effect = effect::read(&written, names, &mut find_for_recipe)?;
    effect.recipe = Some(recipe);
    effect.written.cards = vec![match cards {
        [only] => names.pool.named(Target::Card(*only)),
        _ => names.pool.picked(&label, |_, card| cards.contains(&card)),
    }];
    Ok((written, effect))
}

/// A recipe names a card in full, and the deck may lack it. In a deck of groups, a group that is
/// named for a type stands for that type.
fn find_for_recipe(names: &mut Names<'_>, name: &Name) -> std::result::Result<Named, NameError> {
    let text = &*name.text;
    if let Some(Ok(selector)) = Selector::parse(text) {
        let word = selector.to_string();
        let is_group = !names.pool.is_listed() && names.pool.has_whole_name(&word);
        return names.find(if is_group { &word } else { text });
    }
    if text.chars().all(|letter| letter.is_ascii_lowercase()) {
        return match text {
            "any" => Ok(effect::any_card(names)),
            _ => names.find(text),
        };
    }
    let pool = &*names.pool;
    let is_it = |card: &CardId| {
        let own = pool.knowledge.facts(*card).map(|facts| facts.name());
        fold(own.as_deref().unwrap_or(pool.label(*card))) == fold(text)
    };
    let cards: Vec<CardId> = pool.library_cards().filter(is_it).collect();
    Ok(names.pool.picked(text, |_, card| cards.contains(&card)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Facts, Tables};
    use crate::condition::{Pick, parse_effect};

    fn picks(pick: &Pick, game: CardGame, card: &Facts) -> bool {
        match pick {
            Pick::Any(parts) => parts.iter().any(|part| picks(part, game, card)),
            Pick::All(parts) => parts.iter().all(|part| picks(part, game, card)),
            Pick::Not(inner) => !picks(inner, game, card),
            Pick::Name(Name { text, .. }) => {
                match Selector::parse(text)
                    .map(std::result::Result::unwrap)
                    .or(Selector::of_word(text, game))
                {
                    Some(selector) => selector.in_game(game).expect(text).picks(Some(card)),
                    None => text == "any" || card.name() == *text,
                }
            }
        }
    }

    /// Each alternative of a step must find something, so that no word of it is misspelt.
    fn assert_finds(pick: &Pick, recipe: &Recipe, cards: &[Facts]) {
        assert!(cards.iter().any(|card| picks(pick, recipe.game, card)), "{recipe:?}: {pick:?}");
        match pick {
            Pick::Any(parts) | Pick::All(parts) => {
                parts.iter().for_each(|part| assert_finds(part, recipe, cards))
            }
            Pick::Not(inner) => assert_finds(inner, recipe, cards),
            Pick::Name(_) => {}
        }
    }

    #[test]
    fn every_recipe_parses_and_names_cards_of_its_games_table() {
        assert_eq!(
            Recipe::all().count() + 1,
            include_str!("../../cards/recipes.tsv").lines().count()
        );
        for game in CardGame::ALL {
            let table = Tables::default().of(game).unwrap();
            let cards: Vec<Facts> = table.each().collect();
            for recipe in Recipe::all().filter(|recipe| recipe.game == game) {
                let card = table.find(recipe.card).expect(recipe.card);
                assert_eq!(card.faces[0].name, recipe.card);
                let mut printings = card.as_printed(&[]).into_iter().chain([card]);
                assert!(
                    printings
                        .any(|own| own.finds_cards && Recipe::of(game, &own).contains(&recipe)),
                    "{recipe:?}"
                );
                let text = format!("\"{}\": {}", recipe.card, recipe.steps);
                let effect = parse_effect(&text, true).expect(&text);
                let named = effect.steps.iter().flat_map(|step| step.only.iter().flatten());
                named.for_each(|pick| assert_finds(pick, &recipe, &cards));
            }
        }
    }
}
