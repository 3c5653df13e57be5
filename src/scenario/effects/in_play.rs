//! The cards that a game's own rules put into play: Magic's lands, and Pokémon's Basics, evolutions and
//! Energy.

use std::collections::BTreeMap;

use super::effect::Effect;
use crate::cards::{Colors, Entry, Selector};
use crate::deck::{CardId, Named, Pool};
use crate::exact;
use crate::scenario::names::Names;

/// Gives the piles of some names.
pub(super) type PilesOf<'a> = &'a dyn Fn(&[Named]) -> Vec<usize>;

pub(crate) struct Lands {
    pub(crate) all: Named,
    pub(super) tapped: Named,
    /// For each coloured symbol of any price, the lands that can pay it.
    paying: Vec<(Colors, Vec<Named>)>,
}

impl Lands {
    /// A land with no facts enters untapped, and makes any colour.
    pub(super) fn new(all: Named, effects: &[Effect], names: &mut Names<'_>) -> Self {
        let pool = &*names.pool;
        let (members, lands): (Vec<_>, Vec<_>) = pool
            .lists()
            .map(|list| (pool.members(all.target, list), pool.lands(list, &[])))
            .collect();
        let unknown: Vec<CardId> = pool.all_cards().filter(|&card| !pool.is_land(card)).collect();
        // Counting takes a land that asks to see another for tapped, but it is not always so.
        let is_revealing = |card: &CardId| {
            let mut faces = pool.knowledge.facts(*card).into_iter().flat_map(|facts| facts.lands());
            faces.any(|face| matches!(face.mana.entry, Entry::Revealing(_)))
        };
        let revealing: Vec<CardId> = pool.all_cards().filter(is_revealing).collect();
        let tapped = names.pool.picked("tapped land", |list, card| {
            members[list.0].contains(&card)
                && lands[list.0].is_always_tapped(card)
                && !revealing.contains(&card)
        });
        let prices = effects.iter().flat_map(|effect| &effect.written.mana);
        let symbols: BTreeMap<Colors, u64> = prices.flat_map(|(cost, _)| cost.colored()).collect();
        let of_any_color = names.pool.picked(&all.label, |list, card| {
            members[list.0].contains(&card) && unknown.contains(&card)
        });
        let paying = symbols.into_keys().map(|colors| {
            let making = names.by_facts(Selector::Makes(colors)).ok();
            (colors, making.into_iter().chain([of_any_color.clone()]).collect())
        });
        Self { paying: paying.collect(), all, tapped }
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = &[Named]> {
        let paying = self.paying.iter().map(|(_, lands)| &lands[..]);
        [&self.all, &self.tapped].map(std::slice::from_ref).into_iter().chain(paying)
    }

    pub(super) fn paying(&self, symbol: Colors) -> &[Named] {
        let own = self.paying.iter().find(|(own, _)| *own == symbol);
        own.map_or(std::slice::from_ref(&self.all), |(_, lands)| lands)
    }
}

/// Some evolutions, and the cards that they evolve from.
struct Line {
    evolutions: Named,
    bases: Named,
}

/// Each part is there only if it can make a difference, as it tells more cards apart.
#[derive(Default)]
pub(crate) struct Pokemon {
    basics: Option<Named>,
    pub(super) energy: Option<Named>,
    lines: Vec<Line>,
    /// Whether an effect can take more from the hand than its price, so that a card is safer in play.
    is_hand_at_risk: bool,
}

impl Pokemon {
    pub(super) fn new(effects: &[Effect], has_later_turns: bool, names: &mut Names<'_>) -> Self {
        let is_hand_at_risk = effects.iter().any(|Effect { written, .. }| {
            let has_price = written.steps.first().is_some_and(|step| step.price() > 0);
            written.steps.iter().skip(has_price.into()).any(exact::EffectStep::takes_from_hand)
        });
        let (basics, pool) = (names.basic_pokemon(), &*names.pool);
        let named = effects
            .iter()
            .flat_map(|it| it.written.cards.iter().chain(it.written.onto.iter().flatten()));
        let matter: Vec<CardId> = match is_hand_at_risk && has_later_turns {
            true => pool.library_cards().collect(),
            false => named.flat_map(|cards| pool.members_anywhere(cards.target)).collect(),
        };
        let lines = evolution_lines(matter, has_later_turns, pool).into_iter().map(
            |(evolutions, bases)| {
                let mut named = |cards: Vec<CardId>| {
                    names.pool.picked("Pokémon", |_, card| cards.contains(&card))
                };
                Line { evolutions: named(evolutions), bases: named(bases) }
            },
        );
        let lines = lines.collect();
        let energy = is_hand_at_risk.then(|| names.find("energy").ok()).flatten();
        Self { basics, energy, lines, is_hand_at_risk }
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = &Named> {
        self.basics
            .iter()
            .chain(&self.energy)
            .chain(self.lines.iter().flat_map(|line| [&line.evolutions, &line.bases]))
    }

    /// Adds the plays that need no effect, and lets an evolution be played only onto what it evolves
    /// from. Each effect keeps its position. Returns the piles that the Active Pokémon is chosen from.
    pub(super) fn add_rules(
        &self,
        effects: &mut Vec<exact::Effect>,
        energy_mark: u32,
        piles_of: PilesOf<'_>,
    ) -> Vec<usize> {
        let piles = |named: &Named| piles_of(std::slice::from_ref(named));
        let (written, basics) =
            (effects.len(), self.basics.as_ref().map(piles).unwrap_or_default());
        let is_active_felt = effects.iter().any(|effect| {
            effect.steps.iter().any(exact::EffectStep::takes_from_hand)
                || effect.cards.iter().any(|pile| basics.contains(pile))
        });
        for line in &self.lines {
            let (evolutions, bases) = (piles(&line.evolutions), piles(&line.bases));
            // The evolutions of each written effect move to a copy of it that has the `onto`.
            for at in 0..written {
                let effect = &mut effects[at];
                let is_own = |pile: &mut usize| effect.onto.is_none() && evolutions.contains(pile);
                let cards: Vec<usize> = effect.cards.extract_if(.., is_own).collect();
                let evolving = exact::Effect { cards, onto: Some(bases.clone()), ..effect.clone() };
                effects.extend(Some(evolving).filter(|it| !it.cards.is_empty()));
            }
            effects.push(exact::Effect {
                cards: evolutions,
                onto: Some(bases),
                ..Default::default()
            });
        }
        // The search can put off benching a Basic unless something evolves from it, so those go apart.
        let is_base =
            |pile: &usize| effects.iter().flat_map(|it| &it.onto).any(|it| it.contains(pile));
        let (bases, others): (Vec<usize>, Vec<usize>) =
            basics.iter().partition(|pile| is_base(pile));
        let benched = [bases, if self.is_hand_at_risk { others } else { vec![] }];
        effects.extend(benched.map(|cards| exact::Effect { cards, ..Default::default() }));
        effects.extend(self.energy.iter().map(|energy| exact::Effect {
            cards: piles(energy),
            marks: energy_mark,
            barred_by: energy_mark,
            ..Default::default()
        }));
        if is_active_felt { basics } else { vec![] }
    }
}

/// The evolutions among some cards, in groups that share the cards that they evolve from, each with
/// those cards. These may be evolutions in turn. In a game of one turn, nothing can be evolved from.
fn evolution_lines(
    mut open: Vec<CardId>,
    has_later_turns: bool,
    pool: &Pool,
) -> Vec<(Vec<CardId>, Vec<CardId>)> {
    let named = |name: &str| -> Vec<CardId> {
        let is_it = |card: &CardId| pool.knowledge.facts(*card).is_some_and(|it| it.name() == name);
        pool.library_cards().filter(|card| has_later_turns && is_it(card)).collect()
    };
    let mut by_base: BTreeMap<&str, Vec<CardId>> = BTreeMap::new();
    while let Some(card) = open.pop() {
        let Some(base) = pool.knowledge.facts(card).and_then(|facts| facts.earlier_stage()) else {
            continue;
        };
        let evolutions = by_base.entry(base).or_default();
        if !evolutions.contains(&card) {
            evolutions.push(card);
            open.extend(named(base));
        }
    }
    by_base.into_iter().map(|(base, evolutions)| (evolutions, named(base))).collect()
}
