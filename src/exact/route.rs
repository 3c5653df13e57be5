//! The routes to a count. Those that count give the same exact figure, and differ only in what
//! they are quick at. Each quick route says what it gains over the plain one.

/// `answer::counting::route::choose` picks one for each row, and only one that suits it: the engine
/// does not check that again. A quick route may still find that it gains nothing and give way to a
/// plain one, so every count also reports the route that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// One pass of the engine over the piles, which counts any condition.
    Pass,
    /// The hypergeometric formula, for the hits of one group and nothing else. A table of copies by
    /// cards drawn takes about 60% of the time of a pass for each cell.
    OneGroup,
    /// A few tails of that formula, for a condition on one very large group. No deck of a game gains
    /// from it, but the race against PARI/GP does: a pass takes 60 times as long for 100,000 cards,
    /// and is refused for a million. It gives way to [`Self::Pass`].
    Tails,
    /// A pass as a polynomial in the sizes of the piles, which this many decks will share. `best`
    /// finds the curve of a 60-card deck 50 times sooner by it. It gives way to [`Self::Pass`].
    Polynomial { decks: u64 },
    /// Mulligans, with every distinct opening hand played out.
    EachHand,
    /// Mulligans by rule, with hands told apart only as far as the rules tell them apart. Without it
    /// the mana of a Commander deck cannot be counted. It gives way to [`Self::EachHand`].
    HandsByClass,
    /// A search over every play of the cards that have effects, which nothing else counts. A brief
    /// one is given up early, as an estimate can take its place.
    Search { is_brief: bool },
    /// No count at all: the figure is an estimate from played games.
    Simulation,
}
