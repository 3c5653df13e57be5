//! A pass whose result says how many cards of each class lie in each segment, for mulligans that
//! know a hand only by its classes. Each class gets its own copy of every segment, and a pile's
//! cards can lie only in the copies of its class.

use super::layout::{Layout, SegmentTest, Segments};
use super::machine::WinsByCounts;
use super::{Engine, Shuffle};
use crate::exact::event::Event;
use crate::exact::limits::TooBig;

/// The result of such a pass.
pub(in crate::exact) struct ByClass {
    /// The places in each segment.
    pub(in crate::exact) lengths: Vec<u64>,
    /// The segment that holds the opening hand, if any test looks at it.
    pub(in crate::exact) hand_segment: Option<usize>,
    /// The classes that the event asks about, each with how many of its cards are in piles that the
    /// pass took.
    pub(in crate::exact) classes: Vec<(usize, u64)>,
    /// The winning ways to choose cards of those piles. The counts go class by class, and within a
    /// class segment by segment.
    pub(in crate::exact) wins: WinsByCounts,
}

impl Engine {
    /// `class_of` gives each pile's class. Each test must look at all of the hand or at none of it.
    pub(in crate::exact) fn by_class(
        &mut self,
        shuffle: &Shuffle,
        event: &Event,
        class_of: &[usize],
        hand: u64,
    ) -> Result<ByClass, TooBig> {
        let plain = Layout::of(event, 0)?;
        let mut classes: Vec<usize> = event
            .leaves()
            .iter()
            .flat_map(|leaf| leaf.test.piles())
            .map(|pile| class_of[pile])
            .collect();
        classes.sort_unstable();
        classes.dedup();
        let segments = plain.lengths.len();
        if classes.len() * segments >= Segments::BITS as usize {
            return Err(TooBig::States);
        }
        let in_every_class =
            |own: Segments| (0..classes.len()).map(|at| own << (at * segments)).sum();
        let of_class = |class: &usize| match classes.binary_search(class) {
            Ok(at) => ((1 << segments) - 1) << (at * segments),
            Err(_) => 0,
        };
        let layout = Layout {
            shape: plain.shape.map(|test| SegmentTest {
                segments: in_every_class(test.segments),
                late: in_every_class(test.late),
                ..test.clone()
            }),
            hand: 0,
            lengths: plain.lengths.repeat(classes.len()),
            places: vec![],
            open_to: class_of.iter().map(of_class).collect(),
        };
        let machine = self.machine_for(shuffle, &layout)?;
        let (taken, wins) =
            self.machines.get(machine).by_usage(&shuffle.counts(), &mut self.budget)?;
        let counted = |class: usize| {
            let piles = taken.iter().filter(|&&pile| class_of[pile] == class);
            (class, piles.map(|&pile| shuffle.piles[pile].cards).sum())
        };
        Ok(ByClass {
            hand_segment: plain.places.iter().position(|runs| runs[0].start < hand),
            classes: classes.iter().copied().map(counted).collect(),
            lengths: plain.lengths,
            wins,
        })
    }
}
