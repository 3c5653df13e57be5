//! The goals of a mana report: each spell of the deck, cast on the turn that it costs.

use crate::cards::{Cost, Selector};
use crate::condition::{Condition, CountTest, Relation, Spell, Spells, Window};
use crate::deck::{CardId, Inventory, Named, Pool, Target, face_named};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::scenario::Scenario;
use crate::scenario::dealing::binding::Binding;
use crate::scenario::dealing::situation::Situation;
use crate::scenario::goal::{Goal, ListedSpell};
use crate::scenario::inputs::{Choice, InputList, Point, Values};
use crate::scenario::names::Names;

/// A card, and which of its faces.
type CardFace = (CardId, usize);

/// A goal for each spell of `picks`, or with no picks for every spell, the cheapest first. In a
/// ranking of builds each row covers all the spells, so they do not become an input.
pub(crate) fn goals(
    picks: &[String],
    is_ranking: bool,
    names: &mut Names<'_>,
    inputs: &mut InputList,
) -> Result<Vec<Goal>> {
    let land = names.by_facts(Selector::Land)?;
    let mut faces: Vec<CardFace> = vec![];
    for name in picks {
        faces.extend(picked(name, names)?);
    }
    let pool = &*names.pool;
    if picks.is_empty() {
        faces =
            pool.cards_in_play().into_iter().flat_map(|card| priced_faces(pool, card)).collect();
        faces.sort_by_key(|&face| cost(pool, face).map(|(name, cost)| (cost.size().max(1), name)));
    }
    let (mut goals, mut choices) = (vec![], vec![]);
    for (card, face) in faces {
        let Some((name, cost)) = cost(pool, (card, face)) else { continue };
        let priced = priced_faces(pool, card);
        let (is_first_face, lands) = (priced[0].1 == face, land.clone());
        let spell = ListedSpell { card, cost: cost.clone(), is_first_face, face, lands };
        goals.push(Goal { spell: Some(spell), ..Goal::new(cast(cost)) });
        let is_alone = priced.len() == 1 && face == 0;
        choices.push(if is_alone { Choice::of(pool, Target::Card(card)) } else { name.into() });
    }
    if goals.is_empty() {
        return Err(Fault::NoSpells);
    }
    if !is_ranking {
        inputs.add(Key::Card, Values::Choice(choices));
        inputs.add(Key::Copies, Values::Derived);
    }
    Ok(goals)
}

fn cast(cost: &Cost) -> Condition<Named> {
    Condition::Cast(Spells::new(vec![Spell { card: None, cost: Some(cost.clone()) }]))
}

impl Situation<'_> {
    /// The same deck and side of a mana report, with the goal of paying a cost on a turn. Beside that
    /// goal is the test for having as many lands.
    pub(crate) fn paying(&self, cost: &Cost, turn: u64) -> Result<Self> {
        let lands = self.goal.spell.as_ref().ok_or(Fault::NoSpells)?.lands.clone();
        let (has_lands, deadline) =
            (CountTest::Is(Relation::AtLeast, cost.size()).of(lands), Some(Window::ByTurn(turn)));
        let goal = Goal {
            beside: vec![has_lands.within(deadline)],
            ..Goal::new(cast(cost).within(deadline))
        };
        let binding = Binding::new(self.scenario, &self.binding.library, &goal, &mut vec![])?;
        Self::new(self.scenario, &self.point, self.goal, binding.into())
    }

    /// Whether the deck has cards enough for a turn.
    pub(crate) fn reaches(&self, turn: u64) -> bool {
        self.sides.iter().all(|side| side.by_turn(turn) <= self.room.drawable())
    }

    pub(crate) fn is_commander(&self, card: CardId) -> bool {
        let library = self.scenario.deck.pool.library(self.binding.library.list);
        library.commanders().any(|(own, _)| own == card)
    }

    pub(crate) fn inventory(&self) -> Inventory<'_> {
        self.scenario.inventory(&self.point)
    }

    pub(crate) fn has_other_cost(&self, spell: &ListedSpell) -> bool {
        self.scenario.has_other_cost(&self.inventory(), spell)
    }
}

impl Scenario {
    fn inventory(&self, point: &Point) -> Inventory<'_> {
        let (Self { deck, inputs, .. }, library) = (self, self.library_at(point));
        let cards = deck.pool.library_cards().filter_map(|card| {
            let copies = Some(deck.count(&[card], inputs, point)).filter(|&copies| copies > 0)?;
            Some((card, deck.pool.knowledge.facts(card)?, copies))
        });
        Inventory {
            cards: cards.collect(),
            size: deck.size(inputs, point).map_or(0, |size| size.cards),
            lands: deck.pool.lands(library.list, &library.absent_lands),
            setting: deck.pool.setting(library.list),
        }
    }

    fn has_other_cost(&self, inventory: &Inventory<'_>, spell: &ListedSpell) -> bool {
        let facts = self.deck.pool.knowledge.facts(spell.card);
        facts.is_some_and(|facts| inventory.has_other_cost(facts, &facts.faces[spell.face]))
    }

    /// The spells by which builds are ranked, each with its goal's position: the first face of each
    /// card that has no other cost before any swap. Where that leaves none, all of them count.
    pub(crate) fn ranked_spells(&self, has_picks: bool) -> Vec<(usize, &ListedSpell)> {
        let spells =
            self.goals.iter().enumerate().filter_map(|(at, goal)| Some((at, goal.spell.as_ref()?)));
        let spells: Vec<_> = spells.filter(|(_, spell)| spell.is_first_face || has_picks).collect();
        let inventory = self.inventory(&self.inputs.origin());
        let mut paid = spells.clone();
        paid.retain(|(_, spell)| has_picks || !self.has_other_cost(&inventory, spell));
        if paid.is_empty() { spells } else { paid }
    }
}

/// The name and the cost of a face, if it has a cost.
fn cost(pool: &Pool, (card, face): CardFace) -> Option<(&str, &Cost)> {
    let face = &pool.knowledge.facts(card)?.faces[face];
    Some((&face.name, face.cost.as_ref()?))
}

fn priced_faces(pool: &Pool, card: CardId) -> Vec<CardFace> {
    let faces = pool.knowledge.facts(card).map_or(0, |facts| facts.faces.len());
    (0..faces).map(|face| (card, face)).filter(|&face| cost(pool, face).is_some()).collect()
}

/// The faces with a cost that a name picks. A face's own name picks just that face.
fn picked(name: &str, names: &mut Names<'_>) -> Result<Vec<CardFace>> {
    let cards = names.cards_or_face(Key::Card, name)?;
    let pool = &*names.pool;
    let mut faces: Vec<CardFace> =
        cards.iter().flat_map(|&card| priced_faces(pool, card)).collect();
    faces.retain(|&(card, face)| {
        let named = pool.knowledge.facts(card).and_then(|facts| face_named(facts, name));
        named.is_none_or(|named| named == face)
    });
    match cards[..] {
        _ if !faces.is_empty() => Ok(faces),
        [card] => Err(Fault::NoCost(pool.label(card).to_string())),
        _ => Err(Fault::NoCost(name.into())),
    }
}
