//! Mana, and whether some of it covers a cost.

use crate::cards::{Colors, Cost, Purposes};

/// One mana, whose kind is left open until it is spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Unit {
    /// The kinds that it can be for any cost.
    pub(super) colors: Colors,
    /// More kinds that it can be, for the spells of `only_for`.
    pub(super) restricted: Colors,
    pub(super) only_for: Purposes,
}

impl Unit {
    pub(super) fn new(colors: Colors, only_for: Purposes) -> Self {
        match only_for.is_empty() {
            true => Self { colors, ..Self::default() },
            false => Self { colors: Colors::NONE, restricted: colors, only_for },
        }
    }

    /// The kinds that it can be for a price. With none, it cannot be spent on that.
    pub(super) fn colors_for(self, price: &Price) -> Colors {
        if self.only_for.0 & price.purposes.0 != 0 { self.all_colors() } else { self.colors }
    }

    pub(super) fn all_colors(self) -> Colors {
        self.colors.or(self.restricted)
    }
}

/// A cost, as what a set of mana must have to pay it.
#[derive(Clone, Debug)]
pub(super) struct Price {
    /// What the mana is spent on.
    purposes: Purposes,
    pub(super) size: usize,
    /// For each of these sets of kinds, so many of the mana must be able to be one of them. By
    /// Hall's theorem that is also enough. The first is every kind, and then the smallest sets come
    /// first: {1}{W}{U} needs three mana, one white, one blue, and two that are white or blue.
    pub(super) needs: Vec<(Colors, usize)>,
}

impl Price {
    /// The price of paying all these costs together. The first says what the mana is spent on.
    pub(super) fn new(costs: &[&Cost]) -> Self {
        let symbols = || costs.iter().flat_map(|cost| &cost.symbols);
        let colored = || symbols().map(|&(kinds, _)| kinds).filter(|&kinds| kinds != Colors::ANY);
        let mut sets = vec![];
        for kinds in colored() {
            let joined: Vec<Colors> = sets.iter().map(|&set| kinds.or(set)).collect();
            sets.extend(joined.into_iter().chain([kinds]));
            sets.sort_unstable_by_key(|set| (set.0.count_ones(), *set));
            sets.dedup();
        }
        let within = |set: Colors| {
            let own = symbols().filter(|(kinds, _)| set.covers(*kinds));
            (set, own.map(|&(_, count)| count as usize).sum())
        };
        let needs: Vec<_> = [Colors::EVERY_KIND].into_iter().chain(sets).map(within).collect();
        let purposes = costs.first().map(|cost| cost.purposes).unwrap_or_default();
        Self { purposes, size: needs[0].1, needs }
    }

    /// The kinds that its symbols ask for.
    pub(super) fn colors(&self) -> Colors {
        self.needs[1..].last().map_or(Colors::NONE, |&(all, _)| all)
    }

    /// Whether all mana that pays this price also pays the other.
    pub(super) fn includes(&self, other: &Self) -> bool {
        let is_met = |&(set, count): &(Colors, usize)| {
            self.needs.iter().any(|&(own, own_count)| set.covers(own) && own_count >= count)
        };
        self.size >= other.size
            && self.purposes.0 & !other.purposes.0 == 0
            && other.needs.iter().all(is_met)
    }

    /// How many of this mana can be spent on the price as one of these kinds.
    pub(super) fn payers(&self, kinds: Colors, mana: &[Unit]) -> usize {
        mana.iter().filter(|unit| unit.colors_for(self).meets(kinds)).count()
    }

    pub(super) fn is_paid_by(&self, mana: &[Unit]) -> bool {
        mana.len() >= self.size
            && self.needs.iter().all(|&(kinds, count)| self.payers(kinds, mana) >= count)
    }
}
