//! What is wrong with a deck's mana, and the change that would mend it.
//!
//! Each flaw has a harm, which is roughly the share of spells that it makes late. So the flaws can be
//! ranked, and the first thing to change is the mend of the worst.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sources::Sources;
use super::spell::{Spell, Verdict};
use crate::cards::Colors;
use crate::deck::Inventory;
use crate::scenario::Scenario;

/// Colours are only a slight flaw while the spells miss their targets by less than this, on average,
/// and at most this share of them are late.
const SLIGHT_SHORTFALL: f64 = 0.02;
const FEW_LATE: f64 = 0.34;
/// A deck of 60 has too few lands if it is this far under the regression, which is one and a half
/// times the regression's own error, and if it has four mana on turn 4 less often than this:
/// with one opponent, and with the free mulligan and the first draw of a game with several.
const LANDS_UNDER: f64 = 4.0;
const USUAL_FOURTH_MANA: [f64; 2] = [0.62, 0.88];
/// A deck is not judged by its curve or its missing colours if this share of its spells have a
/// cheaper use. It is built to cast little.
const MOSTLY_UNPAID: f64 = 0.4;
/// Tapped lands are a flaw where they delay this share of the early spells, and are this share of the
/// lands.
const MOST_DELAYED: f64 = 0.1;
const MOST_TAPPED: f64 = 0.25;
/// Spells whose colours nothing makes are a flaw from this share of the deck's spells.
const MOST_UNMADE: f64 = 0.25;

pub(crate) struct Flaw {
    pub(super) harm: f64,
    pub(crate) cause: Cause,
}

pub(crate) enum Cause {
    /// `colors` is the scarcest colour of the late spells, if the sources were counted.
    Color {
        colors: Option<Colors>,
        is_slight: bool,
        mend: ColorMend,
    },
    FewLands {
        more: u64,
    },
    /// `commonest` is the tapped land with the most copies.
    Tapped {
        lands: u64,
        commonest: Arc<str>,
    },
    /// So many spells are left out for a colour that nothing makes.
    Unmade {
        spells: usize,
    },
}

pub(crate) enum ColorMend {
    /// So many of a basic land can be spared, for the basic land of the scarce colour.
    Basics { out: Arc<str>, count: u64 },
    /// No colour has sources to spare, so this basic land, or else any land, should make more colours.
    Duals { out: Option<Arc<str>> },
}

pub(super) fn of_colors(
    scenario: &Scenario,
    inventory: &Inventory<'_>,
    spells: &[Spell<'_>],
    sources: &[Sources],
) -> Vec<Flaw> {
    let mut flaws = vec![];
    let with = |verdict| spells.iter().filter(move |spell| spell.casting.verdict == verdict);
    let copies: f64 = spells.iter().map(|spell| spell.casting.copies.max(1) as f64).sum();
    let share = |spell: &Spell<'_>| spell.casting.copies.max(1) as f64 / copies;

    let unmade = || {
        with(Verdict::OtherCost).filter(|spell| inventory.lacks_color_of(&spell.casting.spell.cost))
    };
    let harm: f64 = unmade().map(share).sum();
    if harm >= MOST_UNMADE && inventory.share_with_cheaper_use() < MOSTLY_UNPAID {
        flaws.push(Flaw { harm, cause: Cause::Unmade { spells: unmade().count() } });
    }

    let mut harms: BTreeMap<Option<Colors>, f64> = BTreeMap::new();
    for spell in with(Verdict::Late) {
        let colors = spell.scarcest.map(|(colors, _)| colors);
        *harms.entry(colors).or_default() += spell.casting.shortfall() * share(spell);
    }
    if let Some((&colors, _)) = harms.iter().max_by(|a, b| a.1.total_cmp(b.1)) {
        let are_few = with(Verdict::Late).count() as f64 <= FEW_LATE * spells.len() as f64;
        let is_slight = are_few && harms.values().sum::<f64>() < SLIGHT_SHORTFALL;
        let (harm, mend) = (harms.values().sum(), color_mend(scenario, inventory, sources, colors));
        flaws.push(Flaw { harm, cause: Cause::Color { colors, is_slight, mend } });
    }
    flaws
}

fn color_mend(
    scenario: &Scenario,
    inventory: &Inventory<'_>,
    sources: &[Sources],
    scarce: Option<Colors>,
) -> ColorMend {
    let Some(scarce) = scarce else { return ColorMend::Duals { out: None } };
    let lacking = |colors: Colors| {
        let own = sources.iter().filter(|sources| sources.colors.meets(colors));
        own.map(Sources::lacking).fold(f64::MIN, f64::max)
    };
    let others = inventory.basic_lands().filter(|(.., makes)| !makes.meets(scarce));
    let Some((card, copies, makes)) = others.min_by(|a, b| lacking(a.2).total_cmp(&lacking(b.2)))
    else {
        return ColorMend::Duals { out: None };
    };
    let out = scenario.deck.pool.label(card).clone();
    match (lacking(scarce).ceil().min(-lacking(makes)) as u64).min(copies) {
        0 => ColorMend::Duals { out: Some(out) },
        count => ColorMend::Basics { out, count },
    }
}

/// `fourth_mana` is the chance of four mana on turn 4.
pub(super) fn of_land_count(inventory: &Inventory<'_>, fourth_mana: f64) -> Option<Flaw> {
    // Spells with another cost would raise the curve, and free mana is as good as a land.
    let paid = inventory.regression(|facts| !inventory.has_other_cost(facts, &facts.faces[0]))?;
    let usual = paid.lands.min(inventory.regression(|_| true)?.lands);
    let under = usual - (inventory.land_count() + inventory.land_stand_ins()) as f64;
    let is_short = under >= LANDS_UNDER * (inventory.size as f64 / 60.0).sqrt();
    let harm = USUAL_FOURTH_MANA[usize::from(inventory.setting.is_multiplayer)] - fourth_mana;
    (is_short && harm > 0.0 && inventory.share_with_cheaper_use() < MOSTLY_UNPAID)
        .then_some(Flaw { harm, cause: Cause::FewLands { more: under.round() as u64 } })
}

/// `delayed` is the share of the early spells that have their lands on time, but not the mana.
pub(super) fn of_tapped_lands(
    scenario: &Scenario,
    inventory: &Inventory<'_>,
    delayed: f64,
) -> Option<Flaw> {
    let lands: u64 = inventory.tapped_lands().map(|(_, copies)| copies).sum();
    let worth = |card| inventory.lands.made_by(card).each().count();
    let (card, _) = inventory
        .tapped_lands()
        .min_by_key(|&(card, copies)| (std::cmp::Reverse(copies), worth(card).abs_diff(2)))?;
    let is_flaw =
        delayed >= MOST_DELAYED && lands as f64 >= MOST_TAPPED * inventory.land_count() as f64;
    let cause = Cause::Tapped { lands, commonest: scenario.deck.pool.label(card).clone() };
    // Any deck with two colours has some delay, so only the rest is the flaw's.
    is_flaw.then_some(Flaw { harm: delayed - MOST_DELAYED / 2.0, cause })
}
