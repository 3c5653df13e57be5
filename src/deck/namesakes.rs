//! Different cards that share a name: a pitch colour or a card number tells them apart.

use std::borrow::Cow;

use crate::counts::is_digits;
use crate::fold::as_typed;
use crate::game::{DIGIMON, Game, ONE_PIECE};

const PITCHES: [&str; 3] = ["red", "yellow", "blue"];

/// How the sets start in the games whose rules go by number. Other games' numbers are printings.
const SETS: [(&str, Option<&Game>); 10] = [
    ("OP", Some(&ONE_PIECE)),
    ("EB", Some(&ONE_PIECE)),
    ("PRB", Some(&ONE_PIECE)),
    ("BT", Some(&DIGIMON)),
    ("EX", Some(&DIGIMON)),
    ("RB", Some(&DIGIMON)),
    ("AD", Some(&DIGIMON)),
    ("LM", Some(&DIGIMON)),
    ("ST", None),
    ("P", None),
];

/// Pokémon's exports write a symbol where the card has a word.
const ENERGIES: [(&str, &str); 9] = [
    ("{G}", "Grass"),
    ("{R}", "Fire"),
    ("{W}", "Water"),
    ("{L}", "Lightning"),
    ("{P}", "Psychic"),
    ("{F}", "Fighting"),
    ("{D}", "Darkness"),
    ("{M}", "Metal"),
    ("{Y}", "Fairy"),
];

/// The pitch colour that a word is, in lower case.
pub(super) fn pitch(word: &str) -> Option<&'static str> {
    PITCHES.into_iter().find(|pitch| pitch.eq_ignore_ascii_case(word))
}

/// The pitch colour that a mark gives by its word, its initial or its value.
pub(super) fn pitch_of_mark(mark: &str) -> Option<&'static str> {
    let is_meant = |&(value, pitch): &(u8, &str)| {
        mark.parse() == Ok(value)
            || [pitch, &pitch[..1]].iter().any(|word| word.eq_ignore_ascii_case(mark))
    };
    (1..).zip(PITCHES).find(is_meant).map(|(_, pitch)| pitch)
}

fn set_of(number: &str) -> Option<&'static (&'static str, Option<&'static Game>)> {
    let (set, place) = number.split_once('-')?;
    // An alternate artwork adds `_P1`.
    let place =
        place.split('_').next().filter(|place| is_digits(place) && matches!(place.len(), 2 | 3));
    let letters = set.trim_end_matches(|next: char| next.is_ascii_digit());
    place.and(SETS.iter().find(|(own, _)| own.eq_ignore_ascii_case(letters)))
}

/// Whether a word is a card number, such as `OP01-016`.
pub(super) fn is_card_number(word: &str) -> bool {
    set_of(word).is_some()
}

/// The rest of a name, and the pitch colour or card number at one of its ends.
fn split(name: &str) -> Option<(&str, &str)> {
    let unbracketed = |word| str::trim_matches(word, ['(', ')', '[', ']']);
    let last = name.rsplit_once(' ').filter(|&(_, word)| {
        is_card_number(unbracketed(word))
            || (word.starts_with('(') && pitch(unbracketed(word)).is_some())
    });
    let first = || {
        name.split_once(' ')
            .map(|(word, rest)| (rest, word))
            .filter(|&(_, word)| is_card_number(unbracketed(word)))
    };
    let (rest, mark) = last.or_else(first)?;
    Some((rest.trim_matches([' ', '-']), unbracketed(mark)))
}

pub(super) fn pitch_in(name: &str) -> Option<&'static str> {
    pitch(split(name)?.1)
}

pub(super) fn number_in(name: &str) -> Option<&str> {
    Some(split(name).map_or(name, |(_, mark)| mark)).filter(|mark| is_card_number(mark))
}

/// The game that a name's number shows. Both have starter sets, with numbers of different length.
pub(super) fn game_of_number(name: &str) -> Option<&'static Game> {
    let number = number_in(name)?;
    match *set_of(number)? {
        ("ST", _) if number.split(['-', '_']).nth(1)?.len() == 3 => Some(&ONE_PIECE),
        ("ST", _) => Some(&DIGIMON),
        (_, game) => game,
    }
}

/// A name as the card itself has it, where an export writes a symbol in braces.
pub(super) fn without_braces(name: &str) -> Cow<'_, str> {
    if !name.contains('{') {
        return name.into();
    }
    let name = name.replace("{*}", "◇");
    ENERGIES.iter().fold(name, |name, (symbol, word)| name.replace(symbol, word)).into()
}

/// A name with words for all its symbols, as a player types it.
pub(super) fn in_words(name: &str) -> Cow<'_, str> {
    let name = without_braces(name);
    if name.is_ascii() { name } else { as_typed(&name).into() }
}

/// What players call the card, and its namesakes too.
pub(super) fn shared_name(name: &str) -> Cow<'_, str> {
    let Some(kind) = name.strip_suffix(" Energy") else {
        return split(name).map_or(name, |(rest, _)| rest).into();
    };
    let kind = kind.strip_prefix("Basic ").unwrap_or(kind);
    let word = ENERGIES.iter().find(|(symbol, word)| [symbol, word].contains(&&kind));
    word.map_or(name.into(), |(_, word)| format!("{word} Energy").into())
}
