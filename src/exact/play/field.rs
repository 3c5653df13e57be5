//! The cards in play. They matter for two things: a land pays a price, and some effects are played
//! onto a card.
//!
//! A card in play is *ready* or *resting*, and every card is ready at the start of a turn. A card that
//! can be played onto rests for the turn when it is played. So does a land that enters tapped, and a
//! land rests once it has paid.
//!
//! Cards that can do the same in play share a *place*: an Island and a Tundra do, if every price is
//! blue. A set of cards in play is packed like any other, with a field for each place.

use super::cards::{Cards, KindSet, Kinds, Parts};
use super::position::Position;
use super::rules::Rules;
use crate::exact::engine::Shuffle;
use crate::exact::limits::TooBig;

#[derive(Clone)]
pub(super) struct Field {
    pub(super) places: Kinds,
    /// For each pile, the place of one such card as a land and as a card to play onto, if it has any.
    as_land: Vec<Cards>,
    as_base: Vec<Cards>,
    tapped: Vec<usize>,
    /// The places of the lands.
    pub(super) lands: KindSet,
}

/// For each kind of symbol, the places of the lands that can pay one, and how many there are to pay.
pub(super) type Price = Vec<(KindSet, u64)>;

impl Field {
    pub(super) fn new(shuffle: &Shuffle, rules: &Rules<'_>) -> Result<Self, TooBig> {
        let symbols = rules.effects.iter().flat_map(|effect| &effect.mana).map(|(lands, _)| lands);
        let bases = rules.effects.iter().flat_map(|effect| &effect.onto);
        // A place is known by whether it is for lands, and by the symbols or effects that accept it.
        let mut places: Vec<((bool, Vec<bool>), u64)> = vec![];
        let mut place_of = |pile: usize, is_land: bool, accepted: Vec<bool>| {
            let key = (is_land, accepted);
            let at = places.iter().position(|(own, _)| *own == key).unwrap_or(places.len());
            places.extend((at == places.len()).then_some((key, 0)));
            places[at].1 += shuffle.cards_of(pile);
            at
        };
        let mut of_piles = vec![];
        for pile in 0..shuffle.piles.len() {
            let pays = symbols.clone().map(|lands| lands.contains(&pile)).collect();
            let land = rules.in_play.lands.contains(&pile).then(|| place_of(pile, true, pays));
            let takes: Vec<bool> = bases.clone().map(|cards| cards.contains(&pile)).collect();
            of_piles.push([land, takes.contains(&true).then(|| place_of(pile, false, takes))]);
        }
        let places = Kinds::of_sizes(places.iter().map(|(_, cards)| (*cards).max(1)), 0)?;
        let [as_land, as_base] = [0, 1].map(|role| -> Vec<Cards> {
            of_piles.iter().map(|own| own[role].map_or(0, |at| places.all[at].of(1))).collect()
        });
        let lands = as_land.iter().fold(0, |all, &land| all | places.set_in(land));
        Ok(Self { places, as_land, as_base, tapped: rules.in_play.tapped.clone(), lands })
    }

    pub(super) fn price(&self, symbols: &[(Vec<usize>, u64)]) -> Price {
        symbols
            .iter()
            .map(|(lands, count)| (self.places_of(&self.as_land, lands), *count))
            .collect()
    }

    /// The places that these piles have as cards to play onto.
    pub(super) fn bases(&self, piles: &[usize]) -> KindSet {
        self.places_of(&self.as_base, piles)
    }

    fn places_of(&self, of_piles: &[Cards], piles: &[usize]) -> KindSet {
        piles.iter().fold(0, |all, &pile| all | self.places.set_in(of_piles[pile]))
    }

    /// The piles that have one of these places as cards to play onto.
    pub(super) fn piles_at(&self, bases: KindSet) -> Vec<usize> {
        (0..self.as_base.len()).filter(|&pile| self.as_base[pile] & bases != 0).collect()
    }

    /// Whether it makes no difference which land is played.
    pub(super) fn are_lands_alike(&self) -> bool {
        let lands = (0..self.as_land.len()).filter(|&pile| self.as_land[pile] != 0);
        let mut each =
            lands.map(|it| (self.as_land[it], self.as_base[it], self.tapped.contains(&it)));
        each.next().is_none_or(|first| each.all(|other| other == first))
    }

    /// Puts so many cards of a pile into play. `gives_mana` is false for a land that is played for its
    /// own effect.
    pub(super) fn enter(&self, at: &mut Position, pile: usize, cards: u64, gives_mana: bool) {
        // The blanks come after the piles, and have no place.
        at.resting += cards * self.as_base.get(pile).unwrap_or(&0);
        if let Some(land) = self.as_land.get(pile).filter(|_| gives_mana) {
            *(if self.tapped.contains(&pile) { &mut at.resting } else { &mut at.ready }) +=
                cards * land;
        }
    }

    /// Whether these lands can pay a price. By Hall's theorem they can, if every choice of its kinds of
    /// symbol has as many lands that can pay one of them as there are to pay.
    pub(super) fn can_pay(&self, price: &[(KindSet, u64)], lands: Cards) -> bool {
        (1..1usize << price.len()).all(|choice| {
            let chosen = price.iter().enumerate().filter(|(at, _)| choice >> at & 1 == 1);
            let (payers, count) =
                chosen.fold((0, 0), |all, (_, own)| (all.0 | own.0, all.1 + own.1));
            self.places.size(lands & payers) >= count
        })
    }

    /// Every different set of the ready lands that pays a price of so much `mana`.
    pub(super) fn payments(&self, price: &Price, mana: u64, ready: Cards) -> Result<Parts, TooBig> {
        if mana == 0 {
            return Ok([0].into_iter().collect());
        }
        let mut each = self.places.parts(ready & self.lands, mana)?;
        each.retain(|&lands| self.can_pay(price, lands));
        Ok(each)
    }
}
