//! What staple cards do, in the language of `--effect`. The rows are in `recipes.tsv`.

use super::facts::Facts;
use crate::fold::fold;
use crate::game::CardGame;

/// One way to play a card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) game: CardGame,
    pub(crate) card: &'static str,
    pub(crate) steps: &'static str,
    /// How the steps differ from the card, if they are only near it.
    pub(crate) differs: Option<&'static str>,
    /// The name of the Ability that it is, which only some printings of a Pokémon may have.
    pub(crate) ability: Option<&'static str>,
}

impl Recipe {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        include_str!("recipes.tsv").lines().skip(1).filter_map(Self::parse)
    }

    /// The recipes of a card, as it is printed.
    pub(crate) fn of(game: CardGame, card: &Facts) -> Vec<Self> {
        let key = fold(&card.faces[0].name);
        let is_printed =
            |recipe: &Self| recipe.ability.is_none_or(|own| card.ability.as_deref() == Some(own));
        let own = Self::all().filter(|recipe| recipe.game == game && fold(recipe.card) == key);
        own.filter(is_printed).collect()
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut fields = line.split('\t');
        let name = fields.next()?;
        let game = CardGame::ALL.into_iter().find(|game| game.name() == name)?;
        let (card, steps) = (fields.next()?, fields.next()?);
        let differs = fields.next().filter(|how| !how.is_empty());
        Some(Self { game, card, steps, differs, ability: fields.next() })
    }
}
