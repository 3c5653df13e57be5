//! The one place that chooses the route to a count.

use crate::exact::Route;
use crate::inputs::Key;
use crate::scenario::{Method, Scenario, Situation, Sweep};

/// Up to this many hits, a pass over one group is as quick as its tails.
const FEW_HITS: u64 = 64;
/// Up to this many piles, listing the hands is quicker than counting them by class.
const FEW_PILES: usize = 8;
/// Up to this many decks, a pass for each is quicker than making a polynomial.
const FEW_DECKS: u64 = 100;

/// `decks` is how many decks the sweep asks the same question of: see [`decks_in`].
pub(crate) fn choose(situation: &Situation<'_>, decks: u64) -> Route {
    let (scenario, shuffle) = (situation.scenario, &situation.shuffle);
    if situation.binding.sampling.is_some() {
        return Route::Simulation;
    }
    if scenario.is_one_group() {
        return Route::OneGroup;
    }
    if situation.plays_effects {
        return Route::Search { is_brief: scenario.method == Method::CountIfQuick };
    }
    if let Some(policy) = scenario.policy.as_ref().filter(|_| situation.has_choices()) {
        let bottoms_nothing = situation.mulligans <= situation.free_mulligans();
        let gains_from_classes =
            policy.at_random || (bottoms_nothing && shuffle.piles.len() > FEW_PILES);
        let is_by_rule = !scenario.mulligans_by_swap() && !policy.keeps.is_empty();
        return if is_by_rule && gains_from_classes {
            Route::HandsByClass
        } else {
            Route::EachHand
        };
    }
    match shuffle.piles[..] {
        _ if !shuffle.held.is_empty() => Route::Pass,
        [pile] if pile.cards > FEW_HITS => Route::Tails,
        _ if decks > FEW_DECKS => Route::Polynomial { decks },
        _ => Route::Pass,
    }
}

/// How many of a sweep's points differ only in the number of cards in each pile.
pub(super) fn decks_in(scenario: &Scenario, sweep: &Sweep<'_>) -> u64 {
    // Where spells are cast, a swap also changes which lands can be fetched.
    if sweep.builds.is_some() && scenario.assumed.is_some() {
        return 1;
    }
    let sizes_piles = |key| {
        matches!(key, Key::Deck | Key::Copies | Key::Group(_) | Key::With(_) | Key::Without(_))
    };
    let others = scenario.inputs.iter().filter(|input| input.is_swept() && !sizes_piles(input.key));
    sweep.len as u64 / others.map(|input| input.axis().len()).product::<u64>()
}
