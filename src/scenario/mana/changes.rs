//! The deck of a point in a mana report, and the changes of its lands that the report may try.

use std::collections::BTreeMap;

use crate::cards::{Assumption, Facts};
use crate::deck::{CardId, Inventory};
use crate::fault::{Impossible, Result};
use crate::game::{LIMITED, MAGIC};
use crate::inputs::Key;
use crate::scenario::Scenario;
use crate::scenario::deck::swaps::{Candidate, Rules, basic_lands};
use crate::scenario::inputs::Point;
use crate::scenario::swapped::{Build, Move, Moved};

/// A draft pool has at most this many lands.
const FEW_LANDS: u64 = 5;

/// How many more copies a deck has of some cards, or how many fewer.
pub(crate) type LandChange = BTreeMap<CardId, i64>;

/// The lands that a change may move, each with the fewest and the most copies that it may add.
pub(crate) type LandOffers = Vec<(CardId, i64, i64)>;

impl Scenario {
    /// How many copies of a card are in a point's library or among its commanders.
    pub(crate) fn copies_in_play(&self, card: CardId, point: &Point) -> u64 {
        self.deck.count(&[card], &self.inputs, point) + self.copies_as_commander(card, point)
    }

    pub(crate) fn copies_as_commander(&self, card: CardId, point: &Point) -> u64 {
        let commanders = self.deck.pool.library(self.list_at(point)).commanders();
        commanders.filter(|(own, _)| *own == card).map(|(_, copies)| copies).sum()
    }

    pub(crate) fn inventory(&self, point: &Point) -> Inventory<'_> {
        let copies = |card| self.deck.count(&[card], &self.inputs, point);
        Inventory::new(&self.deck.pool, self.list_at(point), copies)
    }

    /// The same point with this change of its deck, in place of any that it had.
    pub(crate) fn changed(&self, point: &Point, change: &LandChange) -> Point {
        let moves = |sign: i64| {
            let own = change.iter().filter(move |(_, copies)| copies.signum() == sign);
            let each = own.map(|(&card, copies)| Move {
                what: Moved::Card(card),
                name: self.deck.pool.label(card).clone(),
                count: copies.unsigned_abs(),
                alike: Default::default(),
            });
            each.collect()
        };
        point.with_build(Some(Build { outs: moves(-1), ins: moves(1) }.into()))
    }

    /// The change that undoes `--with` and `--without`, if they make one other deck of one list.
    pub(crate) fn undoing_changes(&self, point: &Point) -> Option<LandChange> {
        let mut change = LandChange::new();
        for adjustment in &self.deck.adjustments {
            let counts = self.inputs.counts(adjustment.key).filter(|counts| !counts.is_swept())?;
            let copies = i64::try_from(counts.least()).ok()?;
            *change.entry(adjustment.cards[0]).or_default() +=
                if adjustment.adds { -copies } else { copies };
        }
        let library = self.deck.pool.library(self.list_at(point));
        let is_a_deck = library.size >= LIMITED.deck && !self.has_lands_to_add();
        (!change.is_empty() && self.deck.pool.libraries().len() == 1 && is_a_deck).then_some(change)
    }

    fn has_lands_to_add(&self) -> bool {
        self.inputs.find(Key::Lands).is_some()
    }

    /// How many basic lands a point's deck is to get: for `--lands`, or to make a draft pool a deck.
    pub(crate) fn lands_to_add(&self, point: &Point) -> Result<Option<u64>> {
        let inventory = self.inventory(point);
        let held = inventory.land_count();
        if let Some(wanted) = self.inputs.get(Key::Lands, point) {
            return Ok(Some(
                wanted.checked_sub(held).ok_or(Impossible::MoreLandsHeld { held, wanted })?,
            ));
        }
        let is_pool = self.spells()?.are_pools[self.list_at(point).0] && held <= FEW_LANDS;
        Ok(LIMITED.deck.checked_sub(inventory.size).filter(|_| is_pool && self.holding.is_empty()))
    }

    /// The basic lands of the colours that a point's spells need, or else any one basic land.
    pub(crate) fn useful_basics(&self, point: &Point) -> Result<Vec<CardId>> {
        let (pool, list) = (&self.deck.pool, self.list_at(point));
        let allowed = pool.commanders_colors(list);
        let colors_of =
            |card: &CardId| pool.knowledge.facts(*card).map(Facts::identity).unwrap_or_default();
        let all: Vec<_> = basic_lands(pool)
            .filter(|it| allowed.is_none_or(|all| all.is_empty() || all.covers(colors_of(it))))
            .collect();
        let colors = self.spells()?.colors(list);
        let useful: Vec<_> =
            all.iter().copied().filter(|card| colors.meets(colors_of(card))).collect();
        Ok(if useful.is_empty() { all.into_iter().take(1).collect() } else { useful })
    }

    /// What the advice may do to a point's lands, with up to `most` cards. It is as careful as an
    /// unasked `--swaps`, and more: it leaves the lands that have another use, and the last copy of a
    /// land that a card can search for. It brings in no land whose model is kinder than the card.
    pub(crate) fn land_offers(&self, point: &Point, most: u64) -> Result<LandOffers> {
        let (pool, list, inventory) = (&self.deck.pool, self.list_at(point), self.inventory(point));
        let rules = Rules {
            game: Some(self.limits.unwrap_or(&MAGIC)),
            list,
            colors: Some(self.spells()?.colors(list)),
            is_simulated: false,
            is_shortlist: false,
        };
        let is_of_other_list = |card: CardId| {
            let has_it = |library: &crate::deck::Library| {
                library.count(card) > 0 || library.sideboard().any(|(own, _)| own == card)
            };
            !has_it(pool.library(list)) && pool.libraries().any(has_it)
        };
        let mut offers = vec![];
        for card in
            pool.library_cards().filter(|&card| pool.is_land(card) && pool.may_hold(list, card))
        {
            let Some(facts) = pool.knowledge.facts(card) else { continue };
            let held = self.deck.count(&[card], &self.inputs, point);
            let Candidate { spare, room, .. } =
                Candidate::new(pool, &rules, card, held, most, false);
            let is_kinder =
                |one| !matches!(one, Assumption::ByLands | Assumption::CommandersColors);
            let is_plain = facts
                .lands()
                .all(|face| !face.is_understated(false) && !face.always_assumed().any(is_kinder));
            let is_offered = is_plain
                && facts.faces[0].is_land
                && (held == 0 || !facts.has_type("legendary"))
                && (facts.has_type("basic") || held > 0 || !is_of_other_list(card));
            let kept = if inventory.has_other_use(facts) {
                held
            } else {
                inventory.can_find(facts).into()
            };
            let spare = spare.min(held.saturating_sub(kept)).min(most);
            offers.push((card, -(spare as i64), if is_offered { room as i64 } else { 0 }));
        }
        offers.retain(|&(_, fewest, most)| fewest < most);
        Ok(offers)
    }
}
