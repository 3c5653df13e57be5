//! What a card's rules text says of how a deck uses it, beside its mana.

use super::text::{FaceText, fits};
use crate::cards::Cost;

/// The card itself costs less or something else, or does its work without being cast.
const OTHER_COSTS: &str = "*~ costs * less to cast*|*rather than pay ~'s mana cost*|\
    *you may cast ~ without paying*|*begin the game with*|*reveal ~ from your opening hand*|\
    whenever *return ~ from your graveyard to the battlefield*|\
    when *return ~ from your graveyard to the battlefield*|\
    *at the beginning *return ~ from your graveyard to the battlefield*|\
    landfall — *return ~ from your graveyard to the battlefield*|\
    discard ~:*|when ~ is put into your graveyard from your library*";
const OTHER_COST_KEYWORDS: &str = "convoke|delve|improvise|assist|undaunted|affinity for *|\
    * offering|emerge *|evoke*|suspend *|prototype *|dredge *|aftermath|\
    *cycling—*|madness—*";
/// Each of these is followed by a cost, which counts if it is less than the card's own.
const PRICED_KEYWORDS: &str = "*cycling|madness|mayhem|*ninjutsu|sneak|miracle|foretell|plot|warp|\
    impending *|web-slinging|dash|blitz|mutate|spectacle|surge|prowl|freerunning|transmute|unearth";
/// A face-down creature costs this much.
const FACE_DOWN: u64 = 3;

/// Ways to put a creature card of any size into play.
const CHEATS: &str = "*return*creature card*graveyard to the battlefield*|\
    *put*creature card*onto the battlefield*|*creature card, put it onto the battlefield*|\
    *put *creature, *card*onto the battlefield*|\
    *reveal a creature card*onto the battlefield*|*enchant creature card in a graveyard*|\
    *creature cards from their graveyard*onto the battlefield*";
const MOST_CHEATS_COST: u64 = 5;

const DRAWS: &str = "*draw a card*|*draw two cards*|*draw three cards*|*draws cards*|\
    *draws two cards*|*draws three cards*";

/// Whether a spell can be had for less than its cost, or for something else.
pub(super) fn has_other_cost(card: FaceText, cost: &Cost) -> bool {
    let is_less =
        |price: &str| Cost::parse(price).is_some_and(|own| own.mana_value < cost.mana_value);
    let is_cheaper = |line: &str| {
        let Some(start) = line.find('{') else { return false };
        let (keyword, rest) = line.split_at(start);
        let (price, after) = rest.split_once(", ").unwrap_or((rest, ""));
        let is_from_hand = fits("discard ~:*|exile ~ from your hand:*", after);
        (is_from_hand || fits(PRICED_KEYWORDS, keyword.trim()))
            && is_less(price.trim_end_matches(['.', ' ']))
    };
    card.says(OTHER_COST_KEYWORDS)
        || card.text.lines().any(|line| fits(OTHER_COSTS, line) || is_cheaper(line))
        || (card.says("morph*|megamorph*|disguise*") && cost.mana_value > FACE_DOWN)
}

/// Whether a spell puts creatures into play, however much they cost.
pub(super) fn cheats(card: FaceText, cost: &Cost) -> bool {
    let is_limited = fits("*mana value * or less*|*mana value x*|*power * or less*", card.text);
    cost.mana_value <= MOST_CHEATS_COST
        && !is_limited
        && card.text.lines().any(|line| fits(CHEATS, line))
}

/// Whether a land can become a creature.
pub(super) fn attacks(card: FaceText) -> bool {
    let animates =
        |line| fits("*become* *creature*still a land*", line) && !fits("*target*become*", line);
    card.is("land") && card.text.lines().any(animates)
}

/// Whether it is a cheap card draw spell, as Frank Karsten defines that for his count of lands.
pub(super) fn is_cheap_draw(card: FaceText, cost: &Cost) -> bool {
    let has = |words: &[&str]| words.iter().all(|word| card.text.contains(word));
    let draws = fits(DRAWS, card.text)
        && !fits("*{4}*|*blood token*|*investigate*", card.text)
        && (!card.is("creature") || has(&["when", "enters"]));
    let looks = !card.is("creature")
        && has(&["look", "library", "put", "your hand"])
        && !fits("*pay *|*pays*", card.text);
    let cycles_for_one = card.text.lines().any(|line| {
        let price = line.split_once("cycling").map(|(_, price)| price.trim());
        price.is_some_and(|price| {
            price.starts_with('—') || Cost::parse(price).is_some_and(|own| own.size() == 1)
        })
    });
    cycles_for_one || (cost.mana_value <= 2 && (draws || looks))
}
