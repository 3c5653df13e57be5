//! The sources of each colour that a deck holds, and those that its spells need.
//!
//! The need is Frank Karsten's measure: the fewest untapped sources, among as many lands as the
//! deck has, that give a spell its symbols of that colour in enough of the games where the lands
//! come on time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::spell::target;
use crate::answer::counting::counter::Counter;
use crate::answer::search::first_past;
use crate::answer::{Context, Extras};
use crate::cards::Colors;
use crate::deck::Inventory;
use crate::fault::Result;
use crate::scenario::{ListedSpell, Situation, SourcesQuestion, Sweep};

/// The sources of one colour for one spell.
pub(crate) struct Sources {
    /// Two colours for a hybrid symbol.
    pub(crate) colors: Colors,
    pub(crate) spell: Arc<str>,
    pub(crate) lands: u64,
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

/// Gathers what the spells of one deck ask of each colour.
pub(super) struct Demands<'a> {
    deck: &'a Situation<'a>,
    inventory: &'a Inventory<'a>,
    counts_helpers: bool,
    needed: BTreeMap<SourcesQuestion, u64>,
    /// For each colour, the spell that lacks the most.
    hardest: BTreeMap<Colors, Sources>,
}

impl<'a> Demands<'a> {
    pub(crate) fn new(
        deck: &'a Situation<'a>,
        inventory: &'a Inventory<'a>,
        counts_helpers: bool,
    ) -> Self {
        Self { deck, inventory, counts_helpers, needed: BTreeMap::new(), hardest: BTreeMap::new() }
    }

    /// Returns the spell's scarcest colour, and how many sources that lacks.
    pub(crate) fn add(
        &mut self,
        context: &mut Context,
        name: &Arc<str>,
        spell: &ListedSpell,
    ) -> Result<Option<(Colors, f64)>> {
        let (inventory, cost, turn) = (self.inventory, &spell.cost, spell.turn());
        let (lands, mut scarcest) = (inventory.land_count(), None::<(Colors, f64)>);
        for (colors, symbols) in cost.colored().filter(|_| turn <= lands) {
            let question = SourcesQuestion { lands, symbols, turn };
            let needed = match self.needed.get(&question) {
                Some(&needed) => needed,
                None => fewest_enough(context, self.deck, &question)?,
            };
            self.needed.insert(question, needed);
            let helpers = if self.counts_helpers { inventory.helpers_for(colors, cost) } else { 0 };
            let lands = inventory.lands_for(colors, cost);
            let own = Sources { colors, spell: name.clone(), lands, helpers, needed };
            if scarcest.is_none_or(|(_, lacking)| own.lacking() > lacking) {
                scarcest = Some((colors, own.lacking()));
            }
            if self.hardest.get(&colors).is_none_or(|known| own.lacking() > known.lacking()) {
                self.hardest.insert(colors, own);
            }
        }
        Ok(scarcest)
    }

    /// The single colours come first. A hybrid symbol is worth a line only where it is short.
    pub(super) fn hardest(self) -> Vec<Sources> {
        let mut all: Vec<Sources> = self.hardest.into_values().collect();
        all.retain(|sources| sources.colors.names().count() == 1 || sources.lacking() > 0.0);
        all.sort_by_key(|sources| sources.colors.names().count());
        all
    }
}

fn fewest_enough(
    context: &mut Context,
    like: &Situation<'_>,
    question: &SourcesQuestion,
) -> Result<u64> {
    let scenario = question.scenario(like)?;
    let counter = &mut Counter::new(&scenario, context, Extras::default());
    let mut fewest = 0;
    Sweep::new(&scenario.inputs)?.visit(&mut |point| {
        fewest = first_past(question.lands, |sources| {
            let mut point = point.clone();
            let searched = scenario.inputs.iter().filter(|input| input.is_searched());
            searched.for_each(|input| input.set(&mut point, sources));
            counter.engine().renew_budget();
            let situation = counter.situation(&point)?;
            Ok(counter.goal(&situation)?.chance.value() >= &target(question.turn))
        })?;
        Ok(())
    })?;
    Ok(fewest)
}
