//! The machines that have been built, kept for later rows and later questions.

use rustc_hash::FxHashMap;

use super::Shuffle;
use super::layout::{Layout, Segments, Shape};
use super::machine::Machine;
use crate::exact::limits::{Budget, TooBig};

const MOST_MACHINES: usize = 256;
const MOST_BYTES: usize = 64 << 20;

/// What two layouts must have in common to share a machine.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    shape: Shape,
    most_of_each_pile: Vec<u64>,
    open_to: Vec<Segments>,
    hand: u64,
}

/// Names a machine until the next call of [`Machines::for_layouts`], which may empty the cache.
#[derive(Clone, Copy)]
pub(in crate::exact) struct MachineId(usize);

#[derive(Default)]
pub(in crate::exact) struct Machines {
    all: Vec<Machine>,
    known: FxHashMap<Key, MachineId>,
}

impl Machines {
    /// A machine for each layout. If any must be built and the cache is full, it is emptied first.
    pub(super) fn for_layouts(
        &mut self,
        shuffle: &Shuffle,
        layouts: &[Layout],
        budget: &mut Budget,
    ) -> Result<Vec<MachineId>, TooBig> {
        let most: Vec<u64> = shuffle.piles.iter().map(|pile| pile.most).collect();
        let key = |layout: &Layout| Key {
            shape: layout.shape.clone(),
            most_of_each_pile: most.clone(),
            open_to: layout.open_to.clone(),
            hand: layout.hand,
        };
        let found = layouts.iter().map(|layout| self.find(&key(layout), &layout.lengths));
        if let Some(all_found) = found.collect() {
            return Ok(all_found);
        }
        let bytes: usize = self.all.iter().map(Machine::bytes).sum();
        if self.all.len() >= MOST_MACHINES || bytes > MOST_BYTES {
            *self = Self::default();
        }
        let mut ids = vec![];
        for layout in layouts {
            let key = key(layout);
            if let Some(id) = self.find(&key, &layout.lengths) {
                ids.push(id);
                continue;
            }
            let id = MachineId(self.all.len());
            self.all.push(Machine::new(layout, &most, budget)?);
            self.known.insert(key, id);
            ids.push(id);
        }
        Ok(ids)
    }

    fn find(&self, key: &Key, lengths: &[u64]) -> Option<MachineId> {
        self.known.get(key).copied().filter(|id| self.all[id.0].covers(lengths))
    }

    pub(in crate::exact) fn get(&mut self, id: MachineId) -> &mut Machine {
        &mut self.all[id.0]
    }
}
