//! Where the model of mana is not the cards, in words.

use crate::cards::{Assumption, Colors};
use crate::deck::Assumed;

/// What is done to a land of this kind.
pub(super) fn taken_as(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::PlainMana => "only mana with no condition or price counts",
        Assumption::OneMana => "one mana, though it can make more",
        Assumption::Filter => "makes its colours without help",
        Assumption::ChosenColor => "the colour chosen is the one needed",
        Assumption::CommandersColors => "makes the commander's colours",
        Assumption::Tapped => "always enters tapped",
        Assumption::NoDrawback => "its price or drawback is left out",
        Assumption::Alone => "what it does to other lands is left out",
    }
}

pub(super) const FETCHING: &str = "a target is always left, and the deck is not thinned";
pub(super) const NOT_A_LAND: &str = "its mana is not counted, as it is no land";

/// What was assumed, and of which cards.
pub(super) fn lines(assumed: &Assumed) -> Vec<(&'static str, String)> {
    let mut lines = vec![];
    for (&assumption, lands) in &assumed.lands {
        let each = lands.iter().map(|(name, makes)| match (assumption, *makes) {
            (Assumption::PlainMana, Colors::NONE) => format!("{name} (none)"),
            (Assumption::PlainMana, makes) => format!("{name} ({makes})"),
            _ => name.to_string(),
        });
        let words = match assumption {
            Assumption::CommandersColors if assumed.lacks_commander => {
                "colourless, as no commander is marked"
            }
            _ => taken_as(assumption),
        };
        lines.push((words, each.collect::<Vec<_>>().join("; ")));
    }
    if assumed.has_fetch_lands {
        lines.push((FETCHING, "fetch lands".into()));
    }
    if !assumed.not_lands.is_empty() {
        lines.push((NOT_A_LAND, assumed.not_lands.join("; ")));
    }
    lines
}

pub(super) fn sentences(assumed: &Assumed) -> Vec<String> {
    lines(assumed).into_iter().map(|(words, cards)| format!("{cards}: {words}")).collect()
}
