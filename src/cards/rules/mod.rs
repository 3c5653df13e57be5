//! From a card's rules text to what it does about mana.
//!
//! A line that bears on mana is either understood or leaves an [`Assumption`], so a new wording
//! is never quietly taken for exact. Mana that depends on the game is never understood.
//!
//! Take `{1}, {T}: Add {G}{G}. If you attacked this turn, add {G} more.` [`text`] puts it in one
//! spelling. [`reader`] hands the line to [`ability`], which reads the price, and has [`steps`]
//! read the first sentence. Nothing fits the second, so [`unread`] names it. The
//! words are `{1} tap: add G G; assumed:plain-mana`.

mod ability;
mod entry;
mod finds;
mod reader;
mod roles;
mod special;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod unread;

pub(super) use self::finds::finds_cards;
use self::text::FaceText;
use super::{Assumption, Face, Facts, Mana};
use crate::game::CardGame;

/// A name, a tab and the words, for each card that the patterns cannot read.
const CORRECTIONS: &str = include_str!("../corrections.tsv");

/// Gives a card the roles that its front's rules text shows.
pub(super) fn read_roles(facts: &mut Facts, text: &str) {
    let front = &facts.faces[0];
    let (types, text) = (front.types.to_lowercase(), text::plain(&front.name, text));
    let card = FaceText { types: &types, text: &text };
    facts.attacks = roles::attacks(card);
    // What a fetch land finds already shows in the colours that it makes.
    facts.finds_cards = finds_cards(CardGame::Magic, &text)
        && !(front.is_land && front.mana.fetches().next().is_some());
    if let Some(cost) = &front.cost {
        (facts.is_cheap_draw, facts.cheats) =
            (roles::is_cheap_draw(card, cost), roles::cheats(card, cost));
    }
}

/// What a face with this rules text does about mana.
pub(super) fn mana(face: &Face, text: &str) -> Mana {
    let correction = |line: &'static str| line.strip_prefix(&face.name)?.strip_prefix('\t');
    let is_played = face.is_land || face.cost.is_some();
    if let Some(words) = CORRECTIONS.lines().find_map(correction).filter(|_| is_played) {
        return words.parse().expect("a test reads every correction");
    }
    let (types, text) = (face.types.to_lowercase(), text::plain(&face.name, text));
    let card = FaceText { types: &types, text: &text };
    let mut mana = reader::read(face, card);
    let has_other_cost = face.cost.as_ref().is_some_and(|cost| roles::has_other_cost(card, cost));
    mana.assumed.extend(has_other_cost.then_some(Assumption::OtherCost));
    // Reading the words back sorts the assumptions, and keeps out of the table a joke card that goes
    // past the limits of the words.
    let unmodelled = |_| Mana { assumed: vec![Assumption::NoMana], ..Mana::default() };
    mana.to_string().parse().unwrap_or_else(unmodelled)
}
