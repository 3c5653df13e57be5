//! The sources of each colour that a deck holds, and those that its spells need.
//!
//! The need is Frank Karsten's measure: the fewest untapped sources, among as many lands as the
//! deck has, that give a spell its symbols of that colour in enough of the games where the lands
//! come on time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::spell::{Casting, Lack, target};
use crate::answer::counting::counter::Counter;
use crate::answer::search::first_past;
use crate::cards::Colors;
use crate::deck::Inventory;
use crate::exact::{
    BottomOver, Event, Fraction, Logic, London, Mulligans, Pile, Placed, Redraw, Route, Shuffle,
    Test, Weight,
};
use crate::fault::Result;
use crate::scenario::{LandQuestion, Point};

/// The piles of Karsten's deck: the sources, and the other lands.
const SOURCES: [usize; 1] = [0];
const LANDS: [usize; 2] = [0, 1];

/// The sources of one colour for one spell.
pub(crate) struct Sources {
    /// Two colours for a hybrid symbol.
    pub(crate) colors: Colors,
    pub(crate) spell: Arc<str>,
    /// A land that enters tapped is no source for a spell on the first turn.
    pub(crate) lands: u64,
    pub(crate) tapped_lands: u64,
    /// The cheaper cards that make or find the colour. Each counts as half a source.
    pub(crate) helpers: u64,
    pub(crate) needed: u64,
}

impl Sources {
    /// It is negative where there are sources to spare.
    pub(crate) fn lacking(&self) -> f64 {
        self.needed as f64 - self.lands as f64 - self.helpers as f64 / 2.0
    }
}

/// For each colour, the sources for the judged spell that lacks the most. The single colours come
/// first, and a hybrid symbol is there only if it is short. Each casting also learns its [`Lack`].
pub(super) fn of_deck(
    counter: &mut Counter<'_, '_>,
    deck: &Point,
    inventory: &Inventory<'_>,
    castings: &mut [Casting<'_>],
) -> Result<Vec<Sources>> {
    let (mut needs, mut hardest) = (BTreeMap::new(), BTreeMap::<Colors, Sources>::new());
    for casting in castings.iter_mut().filter(|casting| casting.turn <= inventory.land_count()) {
        let (cost, turn, mut own) = (&casting.spell.cost, casting.turn, vec![]);
        for (colors, symbols) in cost.colored() {
            let needed = match needs.get(&(symbols, turn)) {
                Some(&needed) => needed,
                None => fewest_enough(counter, deck, inventory.land_count(), symbols, turn)?,
            };
            needs.insert((symbols, turn), needed);
            let is_simulated = counter.dealer.sampling.is_some();
            let helpers = if is_simulated { inventory.helpers_for(colors, cost) } else { 0 };
            let tapped_lands = if turn == 1 { inventory.tapped_lands_for(colors, cost) } else { 0 };
            let lands = inventory.lands_for(colors, cost) - tapped_lands;
            own.push(Sources {
                colors,
                spell: casting.name.clone(),
                lands,
                tapped_lands,
                helpers,
                needed,
            });
        }
        let scarcest = own.iter().max_by(|a, b| a.lacking().total_cmp(&b.lacking()));
        casting.lack = scarcest.and_then(|scarcest| match scarcest.lacking() {
            lacking if lacking > scarcest.tapped_lands as f64 => Some(Lack::Color(scarcest.colors)),
            lacking if lacking > 0.0 => Some(Lack::Tapped),
            _ if own.len() > 1 => Some(Lack::ColorMix),
            _ => (inventory.tapped_lands_for(scarcest.colors, cost) > 0).then_some(Lack::Tapped),
        });
        for sources in own.into_iter().filter(|_| casting.is_judged) {
            if hardest.get(&sources.colors).is_none_or(|known| sources.lacking() > known.lacking())
            {
                hardest.insert(sources.colors, sources);
            }
        }
    }
    let mut all: Vec<Sources> = hardest.into_values().collect();
    all.retain(|sources| sources.colors.names().count() == 1 || sources.lacking() > 0.0);
    all.sort_by_key(|sources| sources.colors.names().count());
    Ok(all)
}

/// The fewest of so many `lands` that must be sources, to have `symbols` of them by `turn`. The deck's
/// size, its side and its mulligans are those of the point.
fn fewest_enough(
    counter: &mut Counter<'_, '_>,
    deck: &Point,
    lands: u64,
    symbols: u64,
    turn: u64,
) -> Result<u64> {
    let like = counter.dealer.deal_lands(deck, &LandQuestion::Come { lands: turn, turn })?;
    first_past(lands, |sources| {
        let piles = [sources, lands - sources].map(|cards| Pile { cards, most: lands });
        let shuffle = Shuffle { deck: like.room.deck, piles: piles.into(), held: vec![] };
        let (mut both, mut on_time) = (vec![], vec![]);
        for &side in &like.sides {
            let has_lands = like.event(&like.binding.goal, side)?;
            let has_sources = counting(&has_lands, &SOURCES, Some(symbols));
            let has_lands = counting(&has_lands, &LANDS, None);
            let aims = [Logic::All(vec![has_sources, has_lands.clone()]), has_lands];
            let policy =
                like.mulligans_on(side)?.map_or(Mulligans::none(&shuffle, side.hand), karstens);
            counter.engine().renew_budget();
            let mut chances =
                counter.engine().play(&shuffle, &policy, None, &aims, Route::EachHand)?.aims;
            on_time.extend(chances.pop());
            both.extend(chances.pop());
        }
        Ok(Fraction::sum(&both) >= Fraction::sum(&on_time).times(&target(turn)))
    })
}

/// The report's mulligans for Karsten's deck. As in his tables, the player picks which lands go.
fn karstens(policy: Mulligans) -> Mulligans {
    let Redraw::London(London { free, bottom_over, .. }) = &policy.redraw else { return policy };
    let lands_over =
        bottom_over.iter().take(1).map(|rule| BottomOver { piles: LANDS.into(), held: rule.held });
    Mulligans {
        redraw: Redraw::London(London {
            free: *free,
            bottom_over: lands_over.collect(),
            at_random: false,
        }),
        keeps: policy.keeps.iter().map(|keep| counting(keep, &LANDS, None)).collect(),
        ..policy
    }
}

/// An event about the number of lands, restated for these piles, and perhaps for another number.
fn counting(event: &Event, piles: &[usize], wanted: Option<u64>) -> Event {
    event.map(|leaf| match &leaf.test {
        Test::Sum { terms, at_least } => {
            let like = terms.first().copied();
            let terms = piles.iter().filter_map(|&pile| Some(Weight { pile, ..like? })).collect();
            Placed {
                test: Test::Sum { terms, at_least: wanted.map_or(*at_least, i128::from) },
                ..leaf.clone()
            }
        }
        _ => leaf.clone(),
    })
}
