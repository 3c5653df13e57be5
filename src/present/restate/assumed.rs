//! Where the model of mana is not the cards, in words.

use crate::cards::{Assumption, Uncounted};
use crate::deck::Assumed;

/// What is done to a card of this kind.
pub(crate) fn taken_as(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::PlainMana => "some of its mana is not modelled",
        Assumption::OneMana => "one mana, though it can make more",
        Assumption::Filter => "makes its colours without help",
        Assumption::ChosenColor => "the colour chosen is the one needed",
        Assumption::ChosenType => "the creature type is the one needed",
        Assumption::OpponentsColors => "any colour with several opponents, else generic",
        Assumption::Counters => "its counters never run out",
        Assumption::ConditionMet => "its condition is met",
        Assumption::CommandersColors => "colourless when no commander is marked",
        Assumption::Tapped => "always enters tapped",
        Assumption::ByLands => "untapped as one of the first lands, whatever the turn",
        Assumption::NoDrawback => "its price or drawback is left out",
        Assumption::Alone => "what it does to other lands is left out",
        Assumption::NoMana => "its mana is not modelled",
        Assumption::NoSearch => "its land search is not modelled",
        Assumption::NoDiscount => "its discount is not modelled",
        Assumption::OtherCost => "its other cost is not modelled",
        Assumption::Digs => "digs for lands, which is not modelled",
        Assumption::NoCost => "never played, as it has no known cost",
    }
}

/// What `--exact` does with a card of this kind.
pub(crate) fn counted_as(uncounted: Uncounted) -> &'static str {
    match uncounted {
        Uncounted::NoLand => "left out, as it is no land",
        Uncounted::MoreMana => "one free mana at most",
        Uncounted::Reveal => "enters tapped, with no card revealed",
    }
}

pub(crate) const SEARCHING: &str = "a target is always left, and the deck is not thinned";

/// What was assumed, and of which cards.
pub(crate) fn lines(assumed: &Assumed) -> Vec<(&'static str, String)> {
    let uncounted = assumed.uncounted.iter().map(|(&one, cards)| (counted_as(one), cards));
    let others = assumed.cards.iter().map(|(&one, cards)| (taken_as(one), cards));
    let mut lines: Vec<_> =
        uncounted.chain(others).map(|(words, cards)| (words, cards.join("; "))).collect();
    if !assumed.restricted.is_empty() {
        let words = "its restricted mana is left out, as it cannot pay for each of the spells";
        lines.push((words, assumed.restricted.join("; ")));
    }
    if assumed.has_searches {
        let cards = if assumed.is_simulated { "land searches" } else { "fetch lands" };
        lines.push((SEARCHING, cards.into()));
    }
    if assumed.is_simulated {
        lines.push(("no card is drawn by an effect", "the deck".into()));
    }
    lines
}

pub(crate) fn sentences(assumed: &Assumed) -> Vec<String> {
    lines(assumed).into_iter().map(|(words, cards)| format!("{cards}: {words}")).collect()
}

pub(crate) const SEVERAL_OPPONENTS: &str = "; for one opponent, --game duel";
