//! Commanders that a list of any format leaves unmarked, or marks together with a companion.

use super::{CardLine, DeckList, Doubt, Reading, SideboardGuess, Zone};
use crate::game::{BRAWL, COMMANDER};

/// Magic's companions. None of them can be one of two commanders.
pub(in crate::deck) const COMPANIONS: [&str; 10] = [
    "Gyruda, Doom of Depths",
    "Jegantha, the Wellspring",
    "Kaheera, the Orphanguard",
    "Keruga, the Macrosage",
    "Lurrus of the Dream-Den",
    "Lutri, the Spellchaser",
    "Obosh, the Preypiercer",
    "Umori, the Collector",
    "Yorion, Sky Nomad",
    "Zirda, the Dawnwaker",
];

pub(super) fn settle(list: &mut DeckList, reading: &Reading<'_>) {
    if reading.guess == SideboardGuess::Auto {
        take_commander_from_main_zone(list, reading);
    }
    take_brawl_commanders_from_sideboard(list, reading);
    set_companion_apart(list, reading);
}

/// Cockatrice has no zone for a commander, so a deck may have it among the others. It is the card
/// on the deck's banner, or else the only card that could be a commander.
fn take_commander_from_main_zone(list: &mut DeckList, reading: &Reading<'_>) {
    let Some(banner) = &list.banner else { return };
    let game = list.game.or(list.may_hide_commander().then_some(&COMMANDER));
    let is_one_too_many = game.is_some_and(|game| game.allows(list.library_size() - 1, 1));
    if !is_one_too_many || list.size_of(Zone::Commander) > 0 {
        return;
    }
    let may_command = |card: &&mut CardLine| {
        (card.zone, card.count) == (Zone::Library, 1)
            && reading.facts(&card.name).is_some_and(|facts| {
                facts.has_type("legendary")
                    && (facts.has_type("creature") || facts.has_type("planeswalker"))
            })
    };
    let mut legends: Vec<&mut CardLine> = list.cards.iter_mut().filter(may_command).collect();
    if legends.len() > 1 {
        legends.retain(|card| card.name == *banner);
    }
    if let [commander] = &mut legends[..] {
        commander.zone = Zone::Commander;
        let doubt = Doubt::CommanderInMainZone(commander.name.clone());
        list.remark(None, doubt);
    }
}

/// A deck of 59 cards and a sideboard of 1 could be of any format, unless the game is given.
fn take_brawl_commanders_from_sideboard(list: &mut DeckList, reading: &Reading<'_>) {
    let commanders = list.size_of(Zone::Sideboard);
    if reading.game.or(list.game).is_some_and(|game| game.is(&BRAWL))
        && list.size_of(Zone::Commander) == 0
        && commanders <= 2
        && matches!(list.library_size(), 58 | 59)
    {
        let sideboard = list.cards.iter_mut().filter(|card| card.zone == Zone::Sideboard);
        sideboard.for_each(|card| card.zone = Zone::Commander);
    }
}

/// MTGO keeps a companion in the sideboard with the commanders, and other exports copy that.
fn set_companion_apart(list: &mut DeckList, reading: &Reading<'_>) {
    let zone = match list.size_of(Zone::Commander) {
        0 if list.has_room_for_commanders() => Zone::Sideboard,
        _ => Zone::Commander,
    };
    if !matches!(list.size_of(zone), 2 | 3) {
        return;
    }
    let is_companion = |card: &&mut CardLine| {
        card.zone == zone
            && reading.facts(&card.name).is_some_and(|facts| COMPANIONS.contains(&&*facts.name()))
    };
    if let Some(companion) = list.cards.iter_mut().rfind(is_companion) {
        companion.zone = Zone::Companion;
        let doubt = Doubt::Companion(companion.name.clone());
        list.remark(None, doubt);
    }
}
