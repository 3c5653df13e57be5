//! The builds of `--swaps`, ranked by how often a deck's spells are cast on time.

use rustc_hash::FxHashMap;

use super::known::Known;
use super::payments::play_together;
use crate::answer::best::{Entry, Order, Ranking, rank};
use crate::answer::chance::Chance;
use crate::answer::counting::counter::Counter;
use crate::answer::{Context, Extras};
use crate::fault::{Fault, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::{ListedSpell, Scenario};

pub(crate) struct ManaBases<'a>(pub(crate) Ranking<'a>);

/// The spells that have one cost, and the position of the first one's goal.
type Costing<'a> = (usize, Vec<&'a ListedSpell>);

/// `proposer` is the same question by lands alone, if that is to choose the builds to simulate.
pub(crate) fn answer<'a>(
    scenario: &'a Scenario,
    proposer: Option<&'a Scenario>,
    context: &mut Context,
    extras: Extras,
    has_picks: bool,
    order: Order,
) -> Result<ManaBases<'a>> {
    let costs = by_cost(scenario, has_picks);
    let known = Known::new();
    let counter = &mut Counter::new(scenario, context, Extras { working: false, ..extras });
    let ranking = rank(counter, proposer, order, None, |counter, point| {
        let (mut chances, mut identity) = (vec![], vec![]);
        let deck = counter.situation_for(costs[0].0, point)?;
        let cast =
            |spell: &ListedSpell| (spell.cost.clone(), deck.get(Key::Turn).unwrap_or(spell.turn()));
        let casts: Vec<_> = costs.iter().map(|(_, spells)| cast(spells[0])).collect();
        let mut played = play_together(counter, &deck, &casts)?.into_iter();
        for (goal, spells) in &costs {
            let situation = counter.situation_for(*goal, point)?;
            let copies = spells.iter().map(|spell| situation.copies_in_play(spell.card)).sum();
            // Most builds differ in nothing that one cost sees.
            let (rules, lands) = (
                [Key::On, Key::Mulligans, Key::Turn].map(|key| situation.get(key)),
                situation.identity(),
            );
            let chance = played.next().map(Ok).unwrap_or_else(|| {
                known.or_count((*goal, rules, lands.clone()), || {
                    counter.engine().renew_budget();
                    counter.figure(&situation)
                })
            });
            chances.push((copies, chance?));
            // A land with a spell on its other face changes how much a cost counts.
            identity.extend([lands, vec![(Default::default(), [copies, 0])]]);
        }
        let mean = Figure::mean(&chances).ok_or(Fault::NoSpells)?;
        Ok((deck, Entry { chance: Chance::alone(mean), identity }))
    })?;
    Ok(ManaBases(ranking))
}

fn by_cost(scenario: &Scenario, has_picks: bool) -> Vec<Costing<'_>> {
    let mut costs = FxHashMap::<_, Costing<'_>>::default();
    for (position, spell) in scenario.ranked_spells(has_picks) {
        let cost = (&spell.cost.symbols[..], spell.cost.purposes);
        costs.entry(cost).or_insert((position, vec![])).1.push(spell);
    }
    let mut costs: Vec<_> = costs.into_values().collect();
    costs.sort_by_key(|&(position, _)| position);
    costs
}
