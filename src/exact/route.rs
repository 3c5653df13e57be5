//! The routes to a count. Those that count give the same exact figure, and differ only in what
//! they are quick at.

/// `answer::route::choose` picks one for each row, and only one that suits it: the engine does not
/// check that again. A quick route may still find that it gains nothing and give way to a plain one,
/// so every count also reports the route that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The hypergeometric formula, for the hits of one group and nothing else.
    OneGroup,
    /// A few tails of that formula, for a condition on one very large group. It gives way to
    /// [`Self::Pass`].
    Tails,
    /// One pass of the engine over the piles, which counts any condition.
    Pass,
    /// That pass as a polynomial in the sizes of the piles, which this many decks will share. It
    /// gives way to [`Self::Pass`].
    Polynomial { decks: u64 },
    /// Mulligans, with every distinct opening hand played out.
    EachHand,
    /// The same, with one hand played for all that differ only in piles that can be exchanged. It
    /// gives way to [`Self::EachHand`].
    TwinHands,
    /// Mulligans by rule, with hands told apart only as far as the rules tell them apart. It gives
    /// way to [`Self::TwinHands`].
    HandsByClass,
    /// A search over every play of the cards that have effects. A brief one is given up early, as an
    /// estimate can take its place.
    Search { is_brief: bool },
    /// No count at all: the figure is an estimate from played games.
    Simulation,
}
