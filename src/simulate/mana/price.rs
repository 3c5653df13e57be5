//! Mana, and whether some of it covers a cost.

use super::amounts::Lanes;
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
        match only_for == Purposes::default() {
            true => Self { colors, ..Self::default() },
            false => Self { colors: Colors::NONE, restricted: colors, only_for },
        }
    }

    /// The kinds that it can be for a price. With none, it cannot be spent on that.
    pub(super) fn colors_for(self, price: &Price) -> Colors {
        let is_allowed = !self.restricted.is_empty() && self.only_for.allows(&price.cost);
        if is_allowed { self.all_colors() } else { self.colors }
    }

    pub(super) fn all_colors(self) -> Colors {
        self.colors.or(self.restricted)
    }
}

pub(super) type Units = tinyvec::TinyVec<[Unit; 12]>;

/// A cost, as what a set of mana must have to pay it.
#[derive(Clone, Debug)]
pub(super) struct Price {
    /// The first of the costs that it was made from, which says what the mana is spent on.
    cost: Cost,
    pub(super) size: usize,
    /// For each of these sets of kinds, so many of the mana must be able to be one of them. By
    /// Hall's theorem that is also enough. The smallest sets come first.
    pub(super) needs: Vec<(Colors, usize)>,
    /// The size and the needs again, in the form that is quick to test.
    pub(super) lanes: Vec<Lanes>,
}

impl Price {
    /// The price of paying all these costs together.
    pub(super) fn new(costs: &[&Cost]) -> Self {
        let symbols = || costs.iter().flat_map(|cost| &cost.symbols);
        let colored = || symbols().filter(|(colors, _)| *colors != Colors::ANY);
        let mut needs = vec![];
        for set in (1..=u8::MAX).map(Colors) {
            let within = colored().filter(|(colors, _)| colors.or(set) == set);
            let (kinds, count) = within.fold((Colors::NONE, 0), |(kinds, count), symbol| {
                (kinds.or(symbol.0), count + symbol.1 as usize)
            });
            needs.extend((kinds == set).then_some((set, count)));
        }
        needs.sort_by_key(|(set, _)| set.0.count_ones());
        let cost = costs.first().map_or_else(|| Cost::generic(0), |&cost| cost.clone());
        let size = symbols().map(|(_, count)| *count as usize).sum();
        Self { cost, size, lanes: Lanes::of(size, &needs), needs }
    }

    /// Whether all mana that pays this price also pays the other.
    pub(super) fn includes(&self, other: &Self) -> bool {
        let is_met = |&(set, count): &(Colors, usize)| {
            self.needs.iter().any(|&(own, own_count)| own.or(set) == set && own_count >= count)
        };
        let is_as_free = self.cost.purposes.0 & !other.cost.purposes.0 == 0;
        self.size >= other.size && is_as_free && other.needs.iter().all(is_met)
    }

    pub(super) fn is_paid_by(&self, mana: &[Unit]) -> bool {
        mana.len() >= self.size && self.is_covered_by(mana.iter().map(|unit| unit.colors_for(self)))
    }

    /// Whether some of this mana pays it. Each mana is the kinds that it can be.
    pub(super) fn is_covered_by(&self, mana: impl Iterator<Item = Colors> + Clone) -> bool {
        self.lanes.iter().all(|lanes| lanes.count(mana.clone()).covers(lanes.needed))
    }
}
