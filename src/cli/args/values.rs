//! The values of flags that are more than a number, a name or a path.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

use crate::cli::manual::PAGES;
use crate::condition::{CountTest, parse_count_test};
use crate::counts::{CountError, Counts, parse_count};
use crate::exact::Fraction;
use crate::game::{GAMES, Game};
use crate::scenario::{CardChange, Want};

const MAX_DECIMALS: u64 = 1000;
/// A longer price is taken for a count, and refused as one.
const LONGEST_PRICE: usize = 39;

/// The cards of one flag, as in `2 Swamp; Bolt`.
pub(in crate::cli) type CardList = Vec<CardChange>;
/// The names of one flag, as in `Swamp; Forest`.
pub(in crate::cli) type NameList = Vec<String>;

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum Sides {
    #[value(alias = "first")]
    Play,
    #[value(alias = "second")]
    Draw,
    Both,
    Average,
}

#[derive(Clone)]
pub(in crate::cli) enum Cost {
    Counts(Counts),
    Price(Fraction),
}

impl FromStr for Cost {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        let is_price = text.contains(['.', '/']) && text.len() <= LONGEST_PRICE;
        match Fraction::parse(text).filter(|_| is_price) {
            Some(price) => Ok(Self::Price(price)),
            None => text.parse().map(Self::Counts),
        }
    }
}

/// Has a command read `-1` as a value and not as a flag, so that the error can say what is wrong.
pub(super) fn taking_negative_numbers(command: Command) -> Command {
    command.mut_args(|flag| {
        let takes_values = flag.get_action().takes_values();
        flag.allow_negative_numbers(takes_values)
    })
}

pub(super) fn game() -> impl TypedValueParser<Value = &'static Game> {
    let names =
        GAMES.iter().map(|game| PossibleValue::new(game.names[0]).aliases(&game.names[1..]));
    PossibleValuesParser::new(names).try_map(|name| Game::named(&name).ok_or("no such game"))
}

pub(super) fn want(text: &str) -> Result<Want, CountError> {
    if text.eq_ignore_ascii_case("turn") { Ok(Want::Turn) } else { text.parse().map(Want::Counts) }
}

/// Returns the test, and its text as written.
pub(super) fn times(text: &str) -> Result<(CountTest, String), &'static str> {
    let test = parse_count_test(text.trim())
        .map_err(|_| "expected a test such as 1+ (at least), 2- (at most), 2 or 2..4")?;
    Ok((test, text.trim().into()))
}

pub(super) fn swaps(text: &str) -> Result<Counts, &'static str> {
    let most =
        parse_count(text).map_err(|_| "expected one whole number, the most cards to swap")?;
    Ok(Counts::one(most))
}

pub(super) fn name_list(text: &str) -> Result<NameList, &'static str> {
    let names = text.split(';').map(str::trim).filter(|name| !name.is_empty());
    let names: NameList = names.map(String::from).collect();
    if names.is_empty() { Err("expected a tag, or cards as in 'Swamp; Forest'") } else { Ok(names) }
}

pub(super) fn card_change(text: &str) -> Result<CardChange, CountError> {
    let (name, counts) =
        text.rsplit_once('=').map_or((text, None), |(name, counts)| (name, Some(counts)));
    if name.trim().is_empty() {
        return Err(CountError::Malformed(text.into()));
    }
    // One number in front may be a part of the name, which only the deck can tell. A range is not.
    if let (None, Some((first, name))) = (counts, name.trim().split_once(' '))
        && let Ok(counts) = first.trim_end_matches(['x', 'X']).parse::<Counts>()
        && counts.is_swept()
    {
        return Ok(CardChange { name: name.trim().into(), counts: Some(counts) });
    }
    Ok(CardChange { name: name.trim().into(), counts: counts.map(str::parse).transpose()? })
}

pub(super) fn card_list(text: &str) -> Result<CardList, String> {
    let each = text.trim_end_matches([';', ' ']).split(';').map(|part| match part.trim() {
        "" => Err("expected cards, as in '2 Swamp; Bolt'".into()),
        _ => card_change(part).map_err(|error| error.to_string()),
    });
    each.collect()
}

pub(super) fn seed(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number below 2^64")
}

pub(super) fn decimals(text: &str) -> Result<u32, String> {
    match parse_count(text) {
        Ok(places) if places <= MAX_DECIMALS => Ok(places as u32),
        _ => Err(format!("expected a number of places from 0 to {MAX_DECIMALS}")),
    }
}

/// Takes any text, as the start of a topic will do, but tells completions of the whole topics.
#[derive(Clone)]
pub(super) struct Topic;

impl TypedValueParser for Topic {
    type Value = String;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, text: &OsStr) -> Result<String, clap::Error> {
        Ok(text.to_string_lossy().into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PAGES.iter().map(|(topic, _)| PossibleValue::new(topic))))
    }
}
