//! `cast()`: a library's lands sorted by what they can do for a cost.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::cards::Cost;
use crate::deck::{CardId, Lands};
use crate::exact::{Bits, Cast, LandUse};

/// A library's lands, sorted into kinds that one cost cannot tell apart.
pub(super) struct LandKinds {
    /// Each symbol of the cost as the mana that pays it, with how often it occurs.
    symbols: Vec<(Bits, u64)>,
    /// For each kind, the ways to use such a land, and its cards.
    pub(crate) kinds: Vec<(Vec<LandUse>, Vec<CardId>)>,
}

impl LandKinds {
    /// `turn` is the turn of the cast, if it is the same in every row.
    pub(crate) fn new(lands: &Lands, cost: &Cost, turn: Option<u64>) -> Self {
        let symbols: Vec<_> =
            cost.symbols.iter().map(|&(kinds, count)| (kinds.payers().0, count)).collect();
        let mut uses = lands.uses_for(cost);
        Cast::simplify(&symbols, turn == Some(cost.size()), &mut uses);
        let mut kinds: BTreeMap<Vec<LandUse>, Vec<CardId>> = BTreeMap::new();
        for (uses, (card, _)) in uses.into_iter().zip(&lands.uses) {
            kinds.entry(uses).or_default().push(*card);
        }
        Self { symbols, kinds: kinds.into_iter().collect() }
    }

    /// The test that the cost can be paid. `piles` has the piles of each kind, since other tests
    /// may have split a kind into several.
    pub(crate) fn test(&self, piles: &[Vec<usize>]) -> Arc<Cast> {
        let kinds = self.kinds.iter().zip(piles);
        let lands =
            kinds.flat_map(|((uses, _), piles)| piles.iter().map(|&pile| (pile, uses.clone())));
        Arc::new(Cast::new(self.symbols.clone(), lands.collect()))
    }
}
