//! The same cards in a kinder game, where every mana is of every kind and no land asks for the type
//! of another.
//!
//! What cannot be paid there cannot be paid at all. Most lands are alike there, so that is found out
//! far sooner.

use super::cards::{Ability, BoardChange, ManaCard};
use super::price::Unit;
use crate::cards::{Colors, Entry, When};

pub(super) fn blur(card: &mut ManaCard) {
    let blurred = |colors: Colors| if colors.is_empty() { colors } else { Colors::EVERY_KIND };
    let unit = |unit: Unit| Unit { colors: blurred(unit.all_colors()), ..Unit::default() };
    let entry = |entry: Entry| match entry {
        Entry::Never | Entry::AtMostOthers(_) | Entry::AtLeastOthers(_) => entry,
        _ => Entry::Always,
    };
    let has_conditional_mana =
        card.is_like_lands || !std::mem::take(&mut card.one_mana_if).is_empty();
    card.one_mana = unit(card.one_mana);
    if has_conditional_mana {
        (card.one_mana.colors, card.is_like_lands) = (Colors::EVERY_KIND, false);
    }
    (card.entry, card.could_make, card.lands_make) =
        (entry(card.entry), blurred(card.could_make), blurred(card.lands_make));
    for ability in card.plays.iter_mut().chain(&mut card.discards).chain(&mut card.abilities) {
        ability.adds.iter_mut().for_each(|own| *own = unit(*own));
        ability.condition.any_of = 0;
        for step in &mut ability.steps {
            if let BoardChange::Find(_, Some(own)) = step {
                *own = entry(*own);
            }
        }
    }
    // An ability that only changes the kinds of mana is of no use here.
    let plain_mana = usize::from(card.one_mana != Unit::default());
    let only_filters = |ability: &Ability| {
        ability.when == When::Tap
            && ability.only_adds_mana()
            && ability.adds.len() <= ability.price.size + plain_mana
    };
    card.abilities.retain(|ability| !only_filters(ability));
    card.abilities.dedup_by(|a, b| {
        (a.when, a.condition, a.price.size, &a.adds, &a.steps)
            == (b.when, b.condition, b.price.size, &b.adds, &b.steps)
    });
}
