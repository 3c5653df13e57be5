//! What staple cards do, in the language of `--effect`. The rows are in `recipes.tsv`.

use super::fields::front;
use crate::fold::fold;
use crate::game::CardGame;

/// One way to play a card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) game: CardGame,
    pub(crate) card: &'static str,
    pub(crate) steps: &'static str,
    /// How the steps differ from the card, if they are only near it.
    pub(crate) differs: Option<&'static str>,
}

impl Recipe {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        include_str!("recipes.tsv").lines().skip(1).filter_map(Self::parse)
    }

    /// The recipes of a card, by its whole name or that of its front.
    pub(crate) fn of(game: CardGame, card: &str) -> Vec<Self> {
        let key = fold(front(card));
        Self::all()
            .filter(|recipe| recipe.game == game && fold(front(recipe.card)) == key)
            .collect()
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut fields = line.split('\t');
        let name = fields.next()?;
        let game = CardGame::ALL.into_iter().find(|game| game.name() == name)?;
        Some(Self { game, card: fields.next()?, steps: fields.next()?, differs: fields.next() })
    }
}
