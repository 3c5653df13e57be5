//! How many cards lie in each segment, packed so that adding two and checking the room is cheap.

use super::layout::Segments;
use crate::exact::limits::TooBig;

/// The most combinations of counts that a machine keeps a slot for.
const MAX_SLOTS: u64 = 1 << 22;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// One field per segment, each with a spare bit above it.
    fields: u64,
    /// The same counts in mixed radix.
    pub(super) slot: u32,
}

struct Field {
    room: u64,
    shift: u32,
    mask: u64,
    stride: u32,
}

/// The room in each segment.
pub(super) struct Space {
    fields: Vec<Field>,
    /// Added to a usage, this carries into a spare bit exactly where a segment is overfull.
    bias: u64,
    spare_bits: u64,
    pub(super) slots: usize,
}

impl Space {
    pub(super) fn new(rooms: impl Iterator<Item = u64>) -> Result<Self, TooBig> {
        let mut space = Self { fields: vec![], bias: 0, spare_bits: 0, slots: 1 };
        let mut shift = 0;
        for room in rooms {
            if (space.slots as u64).saturating_mul(room + 1) > MAX_SLOTS {
                return Err(TooBig::States);
            }
            let width = u64::BITS - room.leading_zeros();
            let mask = (1 << width) - 1;
            space.fields.push(Field { room, shift, mask, stride: space.slots as u32 });
            space.bias |= (mask - room) << shift;
            space.spare_bits |= 1 << (shift + width);
            space.slots *= room as usize + 1;
            shift += width + 1;
        }
        Ok(space)
    }

    pub(super) fn rooms(&self) -> impl Iterator<Item = u64> {
        self.fields.iter().map(|field| field.room)
    }

    pub(super) fn room_in(&self, segments: Segments) -> u64 {
        among(self.rooms(), segments)
    }

    pub(super) fn counts(&self, usage: Usage) -> impl Iterator<Item = u64> + Clone {
        self.fields.iter().map(move |field| (usage.fields >> field.shift) & field.mask)
    }

    pub(super) fn cards_in(&self, usage: Usage, segments: Segments) -> u64 {
        among(self.counts(usage), segments)
    }

    /// Both together, if they fit.
    #[inline]
    pub(super) fn add(&self, a: Usage, b: Usage) -> Option<Usage> {
        let fields = a.fields + b.fields;
        ((fields + self.bias) & self.spare_bits == 0)
            .then_some(Usage { fields, slot: a.slot + b.slot })
    }

    /// Every way for at most `cards` cards to lie in some segments, the fewest cards first.
    pub(super) fn spreads(&self, cards: u64, segments: Segments) -> Vec<(Usage, u64)> {
        let mut spreads = vec![(Usage::default(), 0)];
        let open = self.fields.iter().enumerate().filter(|(index, _)| segments >> index & 1 == 1);
        for (_, field) in open {
            for index in 0..spreads.len() {
                let (usage, used) = spreads[index];
                for count in 1..=field.room.min(cards - used) {
                    let fields = usage.fields + (count << field.shift);
                    let slot = usage.slot + count as u32 * field.stride;
                    spreads.push((Usage { fields, slot }, used + count));
                }
            }
        }
        spreads.sort_by_key(|&(_, used)| used);
        spreads
    }
}

fn among(counts: impl Iterator<Item = u64>, segments: Segments) -> u64 {
    counts.enumerate().filter(|(index, _)| segments >> index & 1 == 1).map(|(_, count)| count).sum()
}
