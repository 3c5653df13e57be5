//! Cards picked by their facts: `land`, `type(elf)`, `mv(1..3)`, `color(R)`, `makes(B)`, `hp(0..70)`,
//! `level(1..4)`.

use std::fmt;
use std::ops::RangeInclusive;

use super::cost::Colors;
use super::facts::Facts;
use crate::counts::{parse_count, parse_range};
use crate::exact::MAX_NUMBER;
use crate::fold::{fold, has_word};
use crate::game::CardGame;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    /// Any land, which includes a spell with a land on its back.
    Land,
    Nonland,
    Type(String),
    /// What `type()` means for the name of a Yu-Gi-Oh! archetype.
    Archetype(String),
    Number(Number, RangeInclusive<u64>),
    Color(Colors),
    Makes(Colors),
}

/// A number that is printed on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    /// Magic's mana value, and the cost in other games.
    Cost,
    Hp,
    Level,
}

impl Number {
    const ALL: [Self; 3] = [Self::Cost, Self::Hp, Self::Level];

    fn function(self) -> &'static str {
        match self {
            Self::Cost => "mv",
            Self::Hp => "hp",
            Self::Level => "level",
        }
    }

    fn of(self, facts: &Facts) -> Option<u64> {
        match self {
            Self::Cost => facts.mana_value().filter(|_| !facts.is_land()),
            Self::Hp => facts.hp,
            Self::Level => facts.level,
        }
    }
}

/// What stands between the parentheses is not what the function takes.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SelectorError {
    #[error("type() takes a word of the type line, as in type(elf)")]
    Type,
    #[error("{0}() takes a number or a range, as in {0}(2), {0}(1..3) or {0}(4+)")]
    Number(&'static str),
    #[error(
        "give one colour, as W, U, B, R, G or C; for either of two, write a set such as \
         [makes(B), makes(R)]"
    )]
    Color,
}

const BASIC_POKEMON: &str = "basic pokemon";

/// The types of a game that need no `type()`.
fn bare_types(game: CardGame) -> &'static str {
    match game {
        CardGame::Magic => {
            "basic creature instant sorcery artifact enchantment planeswalker battle land"
        }
        CardGame::Yugioh => "monster spell trap",
        CardGame::Pokemon => {
            "pokemon basic stage1 stage2 trainer supporter item tool stadium energy"
        }
        CardGame::Lorcana => "inkable uninkable character action song item location",
    }
}

impl Selector {
    pub(crate) const FUNCTIONS: [&str; 8] =
        ["type", "mv", "cost", "color", "colour", "makes", "hp", "level"];

    /// Reads a call such as `mv(2)`. Returns `None` if the text calls none of the functions.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, SelectorError>> {
        let (function, argument) = text.trim().strip_suffix(')')?.split_once('(')?;
        let argument = argument.trim().trim_matches(['"', '“', '”']).trim();
        let color =
            || Colors::parse_one(argument.trim_matches(['{', '}'])).ok_or(SelectorError::Color);
        Some(match &*function.trim().to_ascii_lowercase() {
            "type" if argument.is_empty() => Err(SelectorError::Type),
            "type" => Ok(Self::of_type(&argument.to_lowercase())),
            "color" | "colour" => color().map(Self::Color),
            "makes" => color().map(Self::Makes),
            other => {
                let other = if other == "cost" { Number::Cost.function() } else { other };
                let number = Number::ALL.into_iter().find(|own| own.function() == other)?;
                let selector = values(argument).map(|values| Self::Number(number, values));
                selector.ok_or(SelectorError::Number(number.function()))
            }
        })
    }

    fn of_type(word: &str) -> Self {
        match &*fold(word) {
            "land" => Self::Land,
            "nonland" => Self::Nonland,
            _ => Self::Type(word.into()),
        }
    }

    /// A word for a type of card, also in the plural, if the game has that type.
    pub(crate) fn of_word(word: &str, game: CardGame) -> Option<Self> {
        let word = fold(word).replace("sorceries", "sorcery").replace("energies", "energy");
        let word = word.strip_suffix('s').unwrap_or(&word);
        match game {
            CardGame::Magic if word == "spell" || word == "nonland" => Some(Self::Nonland),
            _ => has_word(bare_types(game), word).then(|| Self::of_type(word)),
        }
    }

    pub(crate) fn type_words(game: CardGame) -> impl Iterator<Item = &'static str> {
        bare_types(game).split(' ')
    }

    /// What the selector means in a game, or `None` if that game's cards have no such fact.
    pub(crate) fn in_game(self, game: CardGame) -> Option<Self> {
        match (&self, game) {
            (Self::Type(words), CardGame::Pokemon) => Some(match &*fold(words) {
                "basic" => Self::Type(BASIC_POKEMON.into()),
                stage @ ("stage1" | "stage2") => Self::Type(stage.into()),
                _ => self,
            }),
            (Self::Number(Number::Hp, _), _) => (game == CardGame::Pokemon).then_some(self),
            (Self::Number(Number::Level, _), _) => (game == CardGame::Yugioh).then_some(self),
            (Self::Type(_), _) | (_, CardGame::Magic) | (Self::Number(..), CardGame::Lorcana) => {
                Some(self)
            }
            _ => None,
        }
    }

    /// A card with no facts is only `nonland`. What a land makes depends on the deck, so
    /// [`Self::Makes`] picks nothing here.
    pub(crate) fn picks(&self, facts: Option<&Facts>) -> bool {
        let Some(facts) = facts else { return *self == Self::Nonland };
        match self {
            Self::Land => facts.is_land(),
            Self::Nonland => !facts.is_land(),
            Self::Type(words) => facts.has_type(words),
            Self::Archetype(name) => facts.is_of_archetype(name),
            Self::Number(number, values) => {
                number.of(facts).is_some_and(|value| values.contains(&value))
            }
            Self::Color(Colors::COLORLESS) => !facts.is_land() && facts.colors().is_empty(),
            Self::Color(color) => facts.colors().meets(*color),
            Self::Makes(_) => false,
        }
    }
}

/// Reads the values of `2`, `1..3`, `4+` or `2-`.
fn values(text: &str) -> Option<RangeInclusive<u64>> {
    if let Some(least) = text.strip_suffix('+') {
        return Some(parse_count(least).ok()?..=MAX_NUMBER);
    }
    match text.strip_suffix('-') {
        Some(most) => Some(0..=parse_count(most).ok()?),
        None => parse_range(text).ok(),
    }
}

/// Shows the selector as a user would write it.
impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Land => write!(out, "land"),
            Self::Nonland => write!(out, "nonland"),
            Self::Type(words) if words == BASIC_POKEMON => write!(out, "basic"),
            Self::Type(word)
                if CardGame::ALL.iter().any(|&game| has_word(bare_types(game), word)) =>
            {
                write!(out, "{word}")
            }
            Self::Type(words) | Self::Archetype(words) => write!(out, "type({words})"),
            Self::Number(number, values) => {
                let function = number.function();
                match (*values.start(), *values.end()) {
                    (least, MAX_NUMBER) => write!(out, "{function}({least}+)"),
                    (least, most) if least == most => write!(out, "{function}({least})"),
                    (least, most) => write!(out, "{function}({least}..{most})"),
                }
            }
            Self::Color(color) => write!(out, "color({color})"),
            Self::Makes(color) => write!(out, "makes({color})"),
        }
    }
}
