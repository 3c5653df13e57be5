//! The forms that a residual can have.

use std::rc::Rc;

use super::numbers::Number;
use crate::exact::engine::layout::Segments;
use crate::exact::event::Weight;
use crate::exact::matching::Shortfall;

/// The number of a residual, within one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::exact) struct State(pub(in crate::exact::engine) u32);

impl State {
    pub(in crate::exact) const FALSE: Self = Self(0);
    pub(in crate::exact) const TRUE: Self = Self(1);

    pub(super) fn decided(holds: bool) -> Self {
        Self(holds.into())
    }
}

/// Whether any or all of some parts must hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Junction {
    Any,
    All,
}

impl Junction {
    /// The part that changes nothing: TRUE among `All`, and FALSE among `Any`.
    pub(super) fn neutral(self) -> State {
        State::decided(self == Self::All)
    }

    /// The part that decides the whole.
    pub(super) fn decisive(self) -> State {
        State::decided(self == Self::Any)
    }
}

/// A residual. Each `u32` that names a list, a matching or a casting is an index into the table of
/// those in [`super::Residuals`], and `next` is how many of its piles have been taken.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Decided(bool),
    /// The terms still to come must add up to `at_least`.
    Sum {
        list: u32,
        at_least: i128,
    },
    /// The roles of a `separate` are still `short` of cards.
    Separate {
        matching: u32,
        next: u32,
        short: Shortfall,
    },
    /// A cost is not paid yet, and these packed plans may still pay it.
    Cast {
        casting: u32,
        next: u32,
        plans: Rc<[u64]>,
    },
    /// All or any of the parts must hold. They are sorted, so that equal joins are one node.
    Join {
        junction: Junction,
        parts: Rc<[State]>,
    },
    Number(Number),
}

/// The terms of a sum from one pile on, in the order of their steps. It is a linked list, so that
/// sums which end alike share their ends.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Terms {
    pub(super) term: Weight,
    pub(super) segments: Segments,
    pub(super) rest: Option<u32>,
    /// The least and the most that the whole list can add up to.
    pub(super) least: i128,
    pub(super) most: i128,
}
