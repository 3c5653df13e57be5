//! Lines that are no plain ability: landcycling, auras on lands, tolls, and rules that last.

use super::ability::plain_ability;
use super::entry::land_types;
use super::steps::{add, steps};
use super::text::{FaceText, counted, fits, number, parts, sentences};
use crate::cards::{
    Ability, Assumption, Colors, Condition, Cost, LandTypes, Makes, ManaStep, Rule, When,
};

/// The abilities of a line that has a wording of its own, and what they assume.
pub(super) fn abilities(line: &str, card: FaceText) -> Option<(Vec<Ability>, Option<Assumption>)> {
    let tap_for = |kinds| Ability::free(When::Tap, ManaStep::add_one(Makes::These(kinds)));
    if line == "{t}: add one mana of any color that a land an opponent controls could produce." {
        let colors = Ability { condition: Some(Condition::Multiplayer), ..tap_for(Colors::FIVE) };
        let abilities = vec![tap_for(Colors::GENERIC), colors];
        return Some((abilities, Some(Assumption::OpponentsColors)));
    }
    if line.starts_with("~ is the chosen type") && card.is("land") {
        return Some((vec![tap_for(Colors::FIVE)], Some(Assumption::ChosenColor)));
    }
    if fits("*cycling {*}", line) {
        return Some((line.split(", ").map(landcycling).collect::<Option<_>>()?, None));
    }
    let [found] = parts("when ~ enters, sacrifice it. when you do, *.", line)?;
    let (steps, assumed) = steps(found, card.types)?;
    Some((vec![plain_ability(When::TapOnce, steps)], assumed))
}

fn landcycling(keyword: &str) -> Option<Ability> {
    let [kind, price] = parts("*cycling *", keyword)?;
    let search = format!("search your library for a {kind} card, put it into your hand");
    let ability = plain_ability(When::Discard, steps(&search, "")?.0);
    Some(Ability { price: Some(Cost::parse(price)?), ..ability })
}

/// An aura on a land, as if the aura itself were tapped for what it adds.
pub(super) fn land_aura(line: &str, card: FaceText) -> Option<(Ability, Option<Assumption>)> {
    let land = card.text.lines().find_map(|line| line.trim().strip_prefix("enchant "))?;
    let condition = match land.trim_end_matches(" you control") {
        "land" => None,
        kind => Some(Condition::AnyOf(land_types(kind)?)),
    };
    let more = "whenever enchanted * is tapped for mana, its controller adds an additional *.";
    let (price, mana) = match parts(more, line) {
        Some([_, mana]) => (None, mana),
        // The land's own mana is given up for this.
        None => {
            (Some(Cost::generic(1)), parts::<1>("enchanted land has \"{t}: add *.\"", line)?[0])
        }
    };
    let (steps, assumed) = add(mana)?;
    Some((Ability { price, when: When::Tap, steps, condition }, assumed))
}

/// What must be paid to play the card or to keep it, where that is mana or lands.
pub(super) fn toll(line: &str) -> Option<(Ability, Option<Assumption>)> {
    let wordings = [
        "as an additional cost to cast ~, *.",
        "if ~ would enter, * instead. if you do, put ~ onto the battlefield. if you don't, put it into its owner's graveyard.",
        "when ~ enters, sacrifice it unless you *.",
        "when ~ enters, *.",
    ];
    let [toll] = wordings.iter().find_map(|wording| parts(wording, line))?;
    let toll = sentences(toll).next()?;
    let mut ability = plain_ability(When::Play, vec![]);
    let (step, lands) = match toll.split_once(' ')? {
        ("pay", mana) => {
            return Some((Ability { price: Some(Cost::parse(mana)?), ..ability }, None));
        }
        ("you", "may discard a land card") if line.starts_with("if ") => {
            (ManaStep::DiscardLand, "a land")
        }
        ("discard", "a card") if line.starts_with("as ") => {
            return Some((ability, Some(Assumption::ConditionMet)));
        }
        ("discard", "a land card") => (ManaStep::DiscardLand, "a land"),
        ("sacrifice", lands) => (ManaStep::SacrificeLand, lands),
        ("return", lands) => {
            (ManaStep::ReturnLand, parts::<2>("* you control to * owner's hand", lands)?[0])
        }
        _ => return None,
    };
    let (count, lands) = counted(lands)?;
    ability.steps = vec![step; count.into()];
    // A land that must be untapped has not made its mana.
    ability.price = lands.starts_with("untapped ").then(|| Cost::generic(count.into()));
    match lands.trim_start_matches("untapped ") {
        "land" | "lands" => Some((ability, None)),
        "non-lair land" => Some((ability, Some(Assumption::NoDrawback))),
        kind => land_types(kind).map(|_| (ability, Some(Assumption::NoDrawback))),
    }
}

/// What a line makes hold while its card is in play.
pub(super) fn rules(line: &str) -> Option<Vec<Rule>> {
    if let Some([who, count, _, _]) =
        parts("* may play * additional land* on each of * turns.", line)
    {
        let count = number(count).filter(|_| fits("you|each player", who))?;
        return Some(vec![Rule::ExtraDrop; count.into()]);
    }
    if let Some([kind]) = parts("each land is * in addition to its other land types.", line) {
        return Some(vec![Rule::LandsAre(land_types(kind)?)]);
    }
    Some(vec![match line {
        "lands you control are every basic land type in addition to their other types." => {
            Rule::LandsAre(LandTypes(Colors::FIVE.0))
        }
        "lands you control have \"{t}: add one mana of any color.\"" => {
            Rule::LandsMake(Colors::FIVE)
        }
        "when you play another land, sacrifice ~." => Rule::UntilNextLand,
        _ => return None,
    }])
}
