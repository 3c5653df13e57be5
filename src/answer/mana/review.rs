//! All that people read of one deck's mana: its commanders and its mana by turn, its sources, its
//! spells and its flaws.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::flaws::{self, Flaw};
use super::payments::Payments;
use super::sources::{Demands, Sources};
use super::spell::{Casting, Detail, Spell, Verdict};
use crate::answer::counting::counter::Counter;
use crate::answer::counting::rows::Row;
use crate::answer::{Context, Extras};
use crate::cards::Cost;
use crate::deck::{Inventory, Regression};
use crate::fault::{Fault, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::note::RowName;
use crate::scenario::{Input, ListedSpell, Scenario, Situation};

/// The turns for which the mana is shown.
const TURNS: RangeInclusive<u64> = 1..=6;
/// A commander is followed for this many turns from the first on which it can be cast, and at most
/// this far past the turn that it costs.
const COMMANDERS_TURNS: usize = 6;
const TURNS_PAST_COST: u64 = 3;
/// How many costs a short report shows.
const WORST_COSTS: usize = 4;
/// Tapped lands are judged up to this turn. Later, a player can mostly plan around them.
const LAST_EARLY_TURN: u64 = 4;

pub(crate) struct Review<'a> {
    /// The inputs that tell this deck and side from the others.
    pub(crate) name: RowName,
    /// The worst comes first.
    pub(crate) flaws: Vec<Flaw>,
    pub(crate) commanders: Vec<(Arc<str>, Curve)>,
    /// As much mana as the turn's number, and one more. Both are empty for a part of a deck.
    pub(crate) mana: Curve,
    pub(crate) ahead: Curve,
    pub(crate) lands: u64,
    pub(crate) regression: Option<Regression>,
    pub(crate) sources: Vec<Sources>,
    /// Every row, in the order of the report.
    pub(crate) spells: Vec<Spell<'a>>,
    /// The spells to show, in groups that share a cost: all of them one by one, or the worst few.
    pub(crate) shown: Vec<Vec<usize>>,
    /// On time, over the copies of the spells that have no other cost, unless the turn is swept.
    pub(crate) mean: Option<Figure>,
}

pub(crate) type Curve = Vec<OnTurn>;

pub(crate) struct OnTurn {
    pub(crate) turn: u64,
    pub(crate) chance: Figure,
    /// The exact figure beside an estimate.
    pub(crate) lands_alone: Option<Figure>,
}

/// Whether a report is about all of a deck's spells, each on its own turn, and all of its hands.
fn is_whole(scenario: &Scenario, detail: Detail) -> bool {
    !detail.has_picks && scenario.turns_are_costs() && scenario.holding.is_empty()
}

/// The casts that show when a spell comes down, if it is a commander.
pub(super) fn commanders_casts(deck: &Situation<'_>, spell: &ListedSpell) -> Vec<(Cost, u64)> {
    let is_shown =
        spell.is_first_face && deck.is_commander(spell.card) && deck.scenario.turns_are_costs();
    let turns =
        (1..=spell.turn() + TURNS_PAST_COST).take_while(|&turn| is_shown && deck.reaches(turn));
    turns.map(|turn| (spell.cost.clone(), turn)).collect()
}

/// The casts that show the mana by turn: on time, and a turn ahead.
pub(super) fn mana_casts(deck: &Situation<'_>, detail: Detail) -> Vec<(Cost, u64)> {
    let turns = TURNS.filter(|&turn| is_whole(deck.scenario, detail) && deck.reaches(turn));
    turns.flat_map(|turn| [turn, turn + 1].map(|mana| (Cost::generic(mana), turn))).collect()
}

pub(super) struct Reviewer<'a, 'r, 'c> {
    counter: &'r mut Counter<'a, 'c>,
    payments: &'r Payments,
    /// The question without simulation, and its chances.
    counted: &'a Scenario,
    lands_alone: Payments,
    detail: Detail,
}

/// One deck and side, in the report's own scenario and in the counted one.
struct Deck<'a> {
    own: Situation<'a>,
    counted: Situation<'a>,
}

impl<'a, 'r, 'c> Reviewer<'a, 'r, 'c> {
    pub(crate) fn new(
        counter: &'r mut Counter<'a, 'c>,
        payments: &'r Payments,
        counted: &'a Scenario,
        detail: Detail,
    ) -> Self {
        Self { counter, payments, counted, lands_alone: Payments::new(), detail }
    }

    /// `rows` are those of one deck and side.
    pub(crate) fn review(&mut self, rows: &[&Row<Casting<'a>>]) -> Result<Review<'a>> {
        let (scenario, point) = (self.counter.scenario, &rows[0].point);
        let deck = Deck {
            own: self.counter.situation(point)?,
            counted: Counter::new(self.counted, &mut Context::default(), Extras::default())
                .situation(point)?,
        };
        let inventory = deck.own.inventory();
        let card = scenario.inputs.find(Key::Card).ok_or(Fault::NoSpells)?;
        let spells = rows.iter().map(|row| Spell {
            name: card.text(card.value(&row.point)).into(),
            casting: row.figures.clone(),
            lands_alone: None,
            scarcest: None,
        });
        let mut spells: Vec<Spell<'a>> = spells.collect();
        let sources = self.sources(&deck, &inventory, &mut spells)?;
        let shown = self.shown(&spells);
        for &first in shown.iter().map(|group| &group[0]) {
            let Casting { spell, turn, .. } = spells[first].casting;
            spells[first].lands_alone = self.beside_estimate(&deck, &spell.cost, turn)?;
        }
        let (mana, ahead): (Vec<_>, Vec<_>) = mana_casts(&deck.own, self.detail)
            .into_iter()
            .partition(|(cost, turn)| cost.size() == *turn);
        let (mana, ahead) = (self.curve(&deck, &mana)?, self.curve(&deck, &ahead)?);
        let mut flaws = flaws::of_colors(scenario, &inventory, &spells, &sources);
        if is_whole(scenario, self.detail) {
            let fourth = mana.get(3).filter(|fourth| !fourth.chance.is_lower_bound());
            let fourth = fourth.map(|fourth| fourth.chance.value().approximate());
            flaws.extend(fourth.and_then(|fourth| flaws::of_land_count(&inventory, fourth)));
            flaws.extend(flaws::of_tapped_lands(
                scenario,
                &inventory,
                self.delayed(&deck, &spells)?,
            ));
        }
        flaws.sort_by(|a, b| b.harm.total_cmp(&a.harm));
        let mut name = scenario.inputs.name_of(point);
        name.retain(|(input, _)| ![Key::Card, Key::Turn].map(Key::column).contains(input));
        Ok(Review {
            name,
            flaws,
            commanders: self.commanders(&deck, &spells)?,
            mana,
            ahead,
            lands: inventory.land_count(),
            regression: inventory.regression(|_| true).filter(|_| is_whole(scenario, self.detail)),
            sources,
            shown,
            mean: self.mean(&spells),
            spells,
        })
    }

    /// The sources of each colour. Each spell also learns which of its colours is scarcest.
    fn sources(
        &mut self,
        deck: &Deck<'a>,
        inventory: &Inventory<'_>,
        spells: &mut [Spell<'a>],
    ) -> Result<Vec<Sources>> {
        let scenario = self.counter.scenario;
        // The sources that a deck needs are a matter of all its hands, and of each spell's own turn.
        if !scenario.holding.is_empty() || !scenario.turns_are_costs() {
            return Ok(vec![]);
        }
        let mut demands = Demands::new(&deck.counted, inventory, scenario.sampling().is_some());
        for spell in spells.iter_mut().filter(|spell| spell.casting.verdict != Verdict::OtherCost) {
            spell.scarcest = demands.add(self.counter.context, &spell.name, spell.casting.spell)?;
        }
        Ok(demands.hardest())
    }

    fn shown(&self, spells: &[Spell<'a>]) -> Vec<Vec<usize>> {
        if self.detail.shows_every_spell() {
            return (0..spells.len()).map(|at| vec![at]).collect();
        }
        let casting = |at: usize| &spells[at].casting;
        let mut order: Vec<usize> =
            (0..spells.len()).filter(|&at| casting(at).verdict != Verdict::OtherCost).collect();
        let key = |at: usize| {
            (&casting(at).spell.cost.symbols, casting(at).turn, casting(at).on_time.value())
        };
        let worst_first =
            |a: &usize, b: &usize| casting(*b).shortfall().total_cmp(&casting(*a).shortfall());
        order.sort_by(|a, b| worst_first(a, b).then(key(*a).cmp(&key(*b))));
        let groups = order.chunk_by(|a, b| key(*a) == key(*b));
        groups.take(WORST_COSTS).map(<[usize]>::to_vec).collect()
    }

    /// A card counts by its first face that has a cost, unless its faces were picked.
    fn mean(&self, spells: &[Spell<'a>]) -> Option<Figure> {
        let castings = spells.iter().map(|spell| &spell.casting).filter(|casting| {
            self.detail.has_picks
                || (casting.spell.is_first_face && casting.verdict != Verdict::OtherCost)
        });
        let chances: Vec<_> =
            castings.map(|casting| (casting.copies, casting.on_time.clone())).collect();
        let is_turn_swept =
            self.counter.scenario.inputs.find(Key::Turn).is_some_and(Input::is_swept);
        Figure::mean(&chances).filter(|_| !is_turn_swept)
    }

    fn commanders(
        &mut self,
        deck: &Deck<'a>,
        spells: &[Spell<'a>],
    ) -> Result<Vec<(Arc<str>, Curve)>> {
        let mut commanders = vec![];
        for Spell { name, casting, .. } in spells {
            let mut casts = vec![];
            for (cost, turn) in commanders_casts(&deck.own, casting.spell) {
                let chance = self.payments.of_cost(self.counter, &deck.own, &cost, turn)?;
                // A commander that is never cast is shown from the turn that it costs.
                casts.extend(
                    (!chance.value().is_zero() || turn >= casting.turn).then_some((cost, turn)),
                );
            }
            casts.truncate(COMMANDERS_TURNS);
            if !casts.is_empty() {
                commanders.push((name.clone(), self.curve(deck, &casts)?));
            }
        }
        Ok(commanders)
    }

    fn curve(&mut self, deck: &Deck<'a>, casts: &[(Cost, u64)]) -> Result<Curve> {
        let each = casts.iter().map(|&(ref cost, turn)| {
            let chance = self.payments.of_cost(self.counter, &deck.own, cost, turn)?;
            Ok(OnTurn { turn, chance, lands_alone: self.beside_estimate(deck, cost, turn)? })
        });
        each.collect()
    }

    /// The exact chance for lands alone, where the report is simulated and that can be counted.
    fn beside_estimate(
        &mut self,
        deck: &Deck<'a>,
        cost: &Cost,
        turn: u64,
    ) -> Result<Option<Figure>> {
        if self.counter.scenario.sampling().is_none() {
            return Ok(None);
        }
        let counter = &mut Counter::new(self.counted, self.counter.context, Extras::default());
        match self.lands_alone.of_cost(counter, &deck.counted, cost, turn) {
            Err(Fault::TooBig(_) | Fault::TooBigToCount { .. }) => Ok(None),
            figure => figure.map(Some),
        }
    }

    /// The share of the early spells that have their lands on time, but not the mana.
    fn delayed(&mut self, deck: &Deck<'a>, spells: &[Spell<'a>]) -> Result<f64> {
        let (mut delayed, mut copies) = (0.0, 0.0);
        let counter = &mut Counter::new(self.counted, self.counter.context, Extras::default());
        for Spell { casting, .. } in spells {
            let is_judged = matches!(casting.verdict, Verdict::Ok | Verdict::Late);
            if is_judged && casting.turn <= LAST_EARLY_TURN {
                let (lands, turn) = (casting.spell.cost.size(), casting.turn);
                let with_lands = self.lands_alone.of_lands(counter, &deck.counted, lands, turn)?;
                let lost = with_lands.value().approximate() - casting.enough.value().approximate();
                delayed += lost * casting.copies as f64;
                copies += casting.copies as f64;
            }
        }
        Ok(delayed / copies.max(1.0))
    }
}
