//! The spells of a mana report, which of them it judges, and its goals: to cast each of them.

use crate::cards::{Colors, Cost, Selector};
use crate::condition::{self, Condition, CountTest, Relation, Window};
use crate::deck::{CardId, Inventory, Library, ListId, Named, Pool, Target, face_named};
use crate::fault::{Fault, Result};
use crate::game::LIMITED;
use crate::inputs::Key;
use crate::scenario::dealing::LandQuestion;
use crate::scenario::deck::is_draft_pool;
use crate::scenario::goal::Goal;
use crate::scenario::inputs::{Choice, InputList, Values};
use crate::scenario::names::Names;
use crate::scenario::request::{Request, RowCards};

/// A card, and which of its faces.
type CardFace = (CardId, usize);

pub(crate) struct Spells {
    /// Every spell of the lists, the cheapest first.
    all: Vec<ListedSpell>,
    /// The spells that get a row: those of `--card`, or else all.
    pub(crate) each: Vec<ListedSpell>,
    pub(crate) has_picks: bool,
    /// For each list, whether it is a draft pool, which gets its lands unasked.
    pub(super) are_pools: Vec<bool>,
    lands: Named,
    /// The goal of a deck that is dealt for whatever casts.
    pub(in crate::scenario) any_cast: Goal,
}

/// One face of a card of the deck, with the cost of casting it.
#[derive(Clone)]
pub(crate) struct ListedSpell {
    pub(crate) card: CardId,
    /// How an input names it.
    choice: Choice,
    pub(crate) cost: Cost,
    /// Whether this is the first of the card's faces that have a cost.
    pub(crate) is_first_face: bool,
    /// For each list as it was given, whether its deck does not mean to pay this cost, and whether it
    /// has the card. So no change of lands changes which spells are judged.
    other_cost_in: Vec<bool>,
    listed_in: Vec<bool>,
}

impl ListedSpell {
    /// It is `None` for a face without a cost.
    fn new(
        request: &Request,
        pool: &Pool,
        lists: &[Inventory<'_>],
        (card, face): CardFace,
    ) -> Option<Self> {
        let ((name, cost), facts) = (cost(pool, (card, face))?, pool.knowledge.facts(card)?);
        let has_other_cost = |list: &Inventory<'_>| {
            // A list that has yet to get its lands lacks no colour.
            let has_its_lands =
                !request.has(Key::Lands) && list.size >= LIMITED.deck && list.land_count() > 0;
            list.has_cheaper_use(facts, &facts.faces[face])
                || (has_its_lands && list.lacks_color_of(cost))
        };
        let is_listed = |library: &Library| {
            library.count(card) > 0 || library.commanders().any(|(own, _)| own == card)
        };
        let priced = priced_faces(pool, card);
        let is_alone = priced.len() == 1 && face == 0;
        Some(Self {
            card,
            choice: if is_alone { Choice::of(pool, Target::Card(card)) } else { name.into() },
            cost: cost.clone(),
            is_first_face: priced[0].1 == face,
            other_cost_in: lists.iter().map(has_other_cost).collect(),
            listed_in: pool.libraries().map(is_listed).collect(),
        })
    }

    pub(crate) fn has_other_cost(&self, list: ListId) -> bool {
        self.other_cost_in[list.0]
    }
}

impl Spells {
    /// It is `None` unless the request is for a mana report. In a ranking of builds each row covers all
    /// the spells, so they do not become an input.
    pub(in crate::scenario) fn new(
        request: &Request,
        names: &mut Names<'_>,
        inputs: &mut InputList,
    ) -> Result<Option<Self>> {
        let RowCards::Spells(picks) = &request.goal.cards else { return Ok(None) };
        let lands = names.by_facts(Selector::Land)?;
        let mut picked_faces = vec![];
        for name in picks {
            picked_faces.extend(picked(name, names)?);
        }
        let pool = &*names.pool;
        let mut faces: Vec<CardFace> =
            pool.cards_in_play().into_iter().flat_map(|card| priced_faces(pool, card)).collect();
        faces.sort_by_key(|&face| cost(pool, face).map(|(name, cost)| (cost.turn(), name)));
        let as_given = |list| Inventory::new(pool, list, |card| pool.library(list).count(card));
        let lists: Vec<Inventory<'_>> = pool.lists().map(as_given).collect();
        let listed = |faces: Vec<CardFace>| -> Vec<_> {
            faces.into_iter().filter_map(|it| ListedSpell::new(request, pool, &lists, it)).collect()
        };
        let all = listed(faces);
        let each = if picks.is_empty() { all.clone() } else { listed(picked_faces) };
        if each.is_empty() {
            return Err(Fault::NoSpells);
        }
        if !request.has(Key::Swaps) {
            let choices = each.iter().map(|spell| spell.choice.clone()).collect();
            inputs.add(Key::Card, Values::Choice(choices));
            inputs.add(Key::Copies, Values::Derived);
        }
        let are_pools = lists.iter().map(|list| is_draft_pool(request, list.size)).collect();
        let any_cast = Goal::new(cast(&Cost::generic(1)));
        Ok(Some(Self { all, each, has_picks: !picks.is_empty(), are_pools, lands, any_cast }))
    }

    pub(in crate::scenario) fn goals(&self) -> Vec<Goal> {
        self.each.iter().map(|spell| Goal::new(cast(&spell.cost))).collect()
    }

    pub(in crate::scenario) fn goal_of(&self, question: &LandQuestion) -> Goal {
        let (condition, turn) = match *question {
            LandQuestion::Pay(ref cost, turn) => (cast(cost), turn),
            LandQuestion::Come { lands, turn } => {
                (CountTest::Is(Relation::AtLeast, lands).of(self.lands.clone()), turn)
            }
        };
        Goal::new(condition.within(Some(Window::ByTurn(turn))))
    }

    /// Whether a spell with a row counts towards a list's spells on time.
    pub(crate) fn is_judged(&self, spell: &ListedSpell, list: ListId) -> bool {
        self.has_picks || self.is_meant(spell, list)
    }

    /// The spells that a list means to cast, whatever `--card` picks.
    pub(crate) fn meant(&self, list: ListId) -> impl Iterator<Item = &ListedSpell> {
        self.all.iter().filter(move |spell| self.is_meant(spell, list))
    }

    /// Whether a spell is the first face of its card and has no other cost. Where that leaves a list
    /// none, all first faces count.
    fn is_meant(&self, spell: &ListedSpell, list: ListId) -> bool {
        let is_paid = |spell: &ListedSpell| spell.is_first_face && !spell.has_other_cost(list);
        let has_any = || self.all.iter().any(|other| other.listed_in[list.0] && is_paid(other));
        is_paid(spell) || (spell.is_first_face && !has_any())
    }

    /// The colours that a list's spells need, and those that were picked.
    pub(in crate::scenario) fn colors(&self, list: ListId) -> Colors {
        let is_own =
            |spell: &&ListedSpell| spell.listed_in[list.0] || !spell.listed_in.contains(&true);
        let picks = self.each.iter().filter(|_| self.has_picks);
        self.meant(list)
            .chain(picks)
            .filter(is_own)
            .flat_map(|spell| spell.cost.colored())
            .fold(Colors::NONE, |all, (own, _)| all.or(own))
    }
}

fn cast(cost: &Cost) -> Condition<Named> {
    let spell = condition::Spell { card: None, cost: Some(cost.clone()) };
    Condition::Cast(condition::Spells::new(vec![spell]))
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
