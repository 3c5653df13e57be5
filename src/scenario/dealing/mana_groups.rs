//! A library's mana cards, as a simulation takes them.

use crate::cards::Facts;
use crate::deck::{CardId, ListId, Pool};
use crate::fault::{Limit, Result};
use crate::simulate::{CardIx, ManaCards, PileMana};

/// The mana cards that a list's library may hold, in groups that a simulation cannot tell apart.
pub(super) struct ManaGroups {
    cards: ManaCards,
    /// Each group's position among `cards`, and its cards, ascending.
    pub(crate) groups: Vec<(CardIx, Vec<CardId>)>,
}

impl ManaGroups {
    /// The library has no copy of the `absent` lands, so no search finds them.
    pub(crate) fn new(pool: &Pool, list: ListId, absent: &[CardId]) -> Result<Self> {
        let usable = |card: CardId| {
            let facts = pool.knowledge.facts(card).filter(|facts| ManaCards::has_use_for(facts))?;
            Some((card, facts))
        };
        let held = pool
            .library_cards()
            .filter(|card| pool.may_hold(list, *card) && !absent.contains(card));
        let (ids, library): (Vec<CardId>, Vec<&Facts>) = held.filter_map(usable).unzip();
        let commanders =
            pool.library(list).commanders().filter_map(|(card, _)| Some(usable(card)?.1));
        let made = ManaCards::new(&library, &commanders.collect::<Vec<_>>(), pool.setting(list));
        let (cards, positions) = made.ok_or(Limit::ManaCards)?;
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        positions
            .into_iter()
            .zip(ids)
            .for_each(|(at, card)| groups.entry(at).or_default().push(card));
        Ok(Self { cards, groups: groups.into_iter().collect() })
    }

    /// `piles_of` gives the piles of each group in turn.
    pub(crate) fn on_piles(
        self,
        piles: usize,
        piles_of: impl Iterator<Item = Vec<usize>>,
    ) -> PileMana {
        let mut of_piles = vec![None; piles];
        for ((card, _), piles) in self.groups.iter().zip(piles_of) {
            piles.into_iter().for_each(|pile| of_piles[pile] = Some(*card));
        }
        PileMana { cards: self.cards, of_piles }
    }
}
