//! Binds a goal to a library: sorts the cards into piles, and turns conditions on names into tests
//! on those piles.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::holding;
use super::land_kinds::LandKinds;
use super::lower::{Binder, CastKey, Leaf, PileSum, Set};
use super::mana_groups::ManaGroups;
use crate::cards::Cost;
use crate::condition::{Condition, Window};
use crate::deck::Pool;
use crate::exact::{Cast, Effect, InPlay, Logic};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::deck::RowLibrary;
use crate::scenario::deck::piles::{self, CardPile, Effort, Mention, PileKind};
use crate::scenario::{Goal, Scenario};
use crate::simulate::{PileMana, Sampling};

/// One goal, and the rest of the question, restated in terms of piles. Rows that differ only in
/// their numbers share a binding. Piles are referred to by their position in `piles`.
pub(crate) struct Binding {
    pub(crate) library: RowLibrary,
    pub(crate) piles: Vec<CardPile>,
    /// Every set of names that the question counts. The hits, if there are any, come first.
    pub(crate) sets: Vec<Set>,
    pub(crate) goal: Logic<Leaf>,
    /// The number that is compared with `--want`.
    pub(crate) hits: Option<PileSum>,
    /// All that the user has given, for the scenario and for the goal.
    pub(crate) given: Option<Logic<Leaf>>,
    pub(crate) redraw: Option<Redraw>,
    /// The conditions of `--keep`, in order.
    pub(crate) keeps: Vec<Logic<Leaf>>,
    /// The piles of each `--bottom-over`.
    pub(crate) bottom_over: Vec<Vec<usize>>,
    /// The pile of each part of a known hand.
    pub(crate) held: Vec<usize>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) in_play: InPlay,
    casts: Vec<(Cost, Arc<Cast>)>,
    /// The mana cards of the piles. There are none unless a cast is simulated.
    pub(crate) mana: PileMana,
    /// The games that are played, or `None` if the piles are for counting.
    pub(crate) sampling: Option<Sampling>,
    /// The result of [`Self::kinds`], which is worked out when first asked for.
    kinds: OnceLock<Vec<Arc<PileKind>>>,
}

/// Pokémon's redraw, in terms of piles.
pub(crate) struct Redraw {
    pub(super) has_basic: Logic<Leaf>,
    /// That the hand has a Basic, and that all else which is given holds.
    pub(crate) given: Logic<Leaf>,
    pub(crate) basics: Vec<usize>,
}

impl Binding {
    pub(crate) fn new(
        scenario: &Scenario,
        library: &RowLibrary,
        goal: &Goal,
        sampling: Option<Sampling>,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (keeps, bottom_over) = match &scenario.policy {
            Some(policy) => (&policy.keeps[..], &policy.bottom_over[..]),
            None => (&[][..], &[][..]),
        };
        let givens = || scenario.given.iter().chain(&goal.given);
        let conditions =
            || [&goal.condition].into_iter().chain(givens()).chain(&scenario.redraw).chain(keeps);
        let bottom_over = || bottom_over.iter().map(|(name, _)| std::slice::from_ref(name));
        let (mut sets, mut set_of) = (Vec::<Set>::new(), FxHashMap::default());
        for (names, unique) in conditions()
            .flat_map(Condition::sets)
            .chain(bottom_over().chain(scenario.effects.sets()).map(|names| (names, false)))
        {
            let index = *set_of.entry(names).or_insert(sets.len());
            if index == sets.len() {
                sets.push(Set { names: names.to_vec(), unique, piles: vec![] });
            }
            sets[index].unique |= unique;
        }
        let mut casts = vec![];
        for (cost, window) in conditions().flat_map(Condition::casts) {
            casts.extend(cost.ways()?.into_iter().map(|way| (way, window)));
        }
        let kinds = land_kinds(scenario, library, goal, &casts);

        let mut effort = Effort::default();
        let mut mentions = mentions(scenario, library, &sets, &kinds, &mut effort)?;
        let mana_groups = (sampling.is_some() && !casts.is_empty())
            .then(|| ManaGroups::new(&scenario.deck.pool, library.list, &library.absent_lands))
            .transpose()?;
        for (_, cards) in mana_groups.iter().flat_map(|mana| &mana.groups) {
            mentions.push(Mention { cards: cards.clone(), ..Mention::default() });
        }
        let (mut piles, piles_of) =
            piles::split(&mentions, &scenario.deck, library, &scenario.inputs)?;
        let mut piles_of = piles_of.into_iter();
        sets.iter_mut().zip(&mut piles_of).for_each(|(set, piles)| set.piles = piles);
        let tests = kinds
            .iter()
            .map(|own| own.test(&piles_of.by_ref().take(own.kinds.len()).collect::<Vec<_>>()));
        let casts = casts.into_iter().zip(tests).collect();
        let mana = mana_groups.map(|mana| mana.on_piles(piles.len(), piles_of)).unwrap_or_default();
        if scenario.replaced_copies().is_some() {
            let [pile] = sets[0].piles[..] else { return Err(Fault::CopiesToldApart) };
            piles[pile].most = piles::most_of(&scenario.inputs, Key::Copies);
        }

        let mut binder = Binder { sets: &sets, set_of, piles: &piles, casts, effort, notes };
        let hits = goal.hits.as_ref().map(|hits| binder.sum(&hits.sum, hits.window)).transpose()?;
        let mut given: Vec<_> =
            givens().map(|given| binder.lower(given, None)).collect::<Result<_>>()?;
        let given = if given.len() > 1 { Some(Logic::All(given)) } else { given.pop() };
        let mut redraw = None;
        if let Some(has_basic) = &scenario.redraw {
            let basics = binder.piles_of(has_basic.sets()[0].0).to_vec();
            let has_basic = binder.lower(has_basic, None)?;
            let given = Logic::All(given.iter().chain([&has_basic]).cloned().collect());
            redraw = Some(Redraw { has_basic, given, basics });
        }
        let goal = binder.lower(&goal.condition, None)?;
        let keeps = keeps.iter().map(|keep| binder.lower(keep, Some(Window::Hand)));
        let keeps = keeps.collect::<Result<_>>()?;
        let bottom_over = bottom_over().map(|name| binder.piles_of(name).to_vec()).collect();
        let (effects, in_play) =
            scenario.effects.on_piles(&|names| binder.piles_of(names).to_vec());
        let others = holding::pile_of_others(scenario, &sets, &piles);
        let held = holding::piles(&scenario.holding, &scenario.deck.pool, library, &piles, others)?;
        let casts = binder.casts.into_iter().map(|((cost, _), cast)| (cost, cast)).collect();
        Ok(Self {
            library: library.clone(),
            piles,
            sets,
            goal,
            hits,
            given,
            redraw,
            keeps,
            bottom_over,
            held,
            effects,
            in_play,
            casts,
            mana,
            sampling,
            kinds: OnceLock::new(),
        })
    }

    /// The cost that one of this binding's casts tests.
    pub(super) fn cost_of(&self, cast: &Arc<Cast>) -> Cost {
        let own = self.casts.iter().find(|(_, own)| Arc::ptr_eq(own, cast));
        own.map_or(Cost::generic(0), |(cost, _)| cost.clone())
    }

    /// How the question treats each pile. Unlike a pile's position, this can be compared between
    /// bindings.
    pub(crate) fn kinds(&self) -> &[Arc<PileKind>] {
        self.kinds.get_or_init(|| {
            let one_name = |pile: &CardPile| pile.is_one_name.then_some(pile.cards[0]);
            let each = self
                .piles
                .iter()
                .map(|pile| PileKind { name: one_name(pile), ..PileKind::default() });
            let mut kinds: Vec<PileKind> = each.collect();
            for (index, set) in self.sets.iter().enumerate() {
                set.piles.iter().for_each(|&pile| kinds[pile].sets.push(index));
            }
            for (pile, uses) in self.casts.iter().flat_map(|(_, cast)| cast.lands()) {
                kinds[*pile].uses.push(uses.clone());
            }
            for (pile, _) in
                self.mana.of_piles.iter().enumerate().filter(|(_, card)| card.is_some())
            {
                kinds[pile].mana_card = Some(self.piles[pile].cards[0]);
            }
            kinds.into_iter().map(Arc::new).collect()
        })
    }
}

/// For each cast, the library's lands sorted by what they can do for its cost.
fn land_kinds(
    scenario: &Scenario,
    library: &RowLibrary,
    goal: &Goal,
    casts: &[CastKey],
) -> Vec<LandKinds> {
    if casts.is_empty() {
        return vec![];
    }
    // Builds that have the same kinds of land, even with no copies, share the engine's work.
    let lands_of = if scenario.deck.swaps.is_some() { Pool::possible_lands } else { Pool::lands };
    let lands = lands_of(&scenario.deck.pool, library.list, &library.absent_lands);
    let turns = scenario
        .inputs
        .find(Key::Turn)
        .filter(|input| !input.is_searched())
        .and_then(|input| input.counts());
    let only_turn = turns.filter(|turns| turns.len() == 1).map(|turns| turns.least());
    let own_turn = goal.turn_of_cost().filter(|_| scenario.turns_are_costs()).or(only_turn);
    let each = casts.iter().map(|(cost, window)| match *window {
        Some(Window::ByTurn(turn)) => LandKinds::new(&lands, cost, Some(turn)),
        _ => LandKinds::new(&lands, cost, own_turn),
    });
    each.collect()
}

/// The mentions by which cards are sorted into piles: one for each set of names, and then one for
/// each kind of land of each cast.
fn mentions(
    scenario: &Scenario,
    library: &RowLibrary,
    sets: &[Set],
    kinds: &[LandKinds],
    effort: &mut Effort,
) -> Result<Vec<Mention>> {
    let mut mentions = vec![];
    for (index, set) in sets.iter().enumerate() {
        let mut cards = vec![];
        for name in &set.names {
            let members = library.members(&scenario.deck.pool, name.target);
            effort.add(members.len())?;
            cards.extend(members);
        }
        let is_resized = index == 0 && scenario.replaced_copies().is_some();
        let has_unnamed = set.names.iter().any(|name| scenario.deck.pool.has_unnamed(name.target));
        mentions.push(Mention { cards, has_unnamed, unique: set.unique, is_resized });
    }
    for (_, cards) in kinds.iter().flat_map(|own| &own.kinds) {
        effort.add(cards.len())?;
        mentions.push(Mention { cards: cards.clone(), ..Mention::default() });
    }
    Ok(mentions)
}
