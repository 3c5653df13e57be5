//! The inputs of a question. Each is a column of the answer, and can have several values.

/// Which input is meant. The order is that of the columns, and a number is a position among the
/// uses of a repeated flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    List,
    Deck,
    Card,
    Copies,
    Group(usize),
    Without(usize),
    With(usize),
    /// The lands that a mana report's deck is filled up to.
    Lands,
    Want,
    Hand,
    Turn,
    On,
    Extra,
    Cantrips,
    Mulligans,
    FreeMulligans,
    BottomOver(usize),
    Need,
    Given,
    Limit,
    Cost,
    Draws,
    FirstDraw,
    DrawsPerTurn,
    Prizes,
    SwapAtMost,
    Bottom,
    Treat,
    Count,
    Mean,
    Games,
    Times,
    Swaps,
    Among,
    Holding,
    Taken,
    Effect,
    /// Whether the row keeps a known hand or takes a mulligan.
    Choice,
}

impl Key {
    /// The name of the input's flag, without its dashes. All groups share `group`.
    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Deck => "deck",
            Self::Card => "card",
            Self::Copies => "copies",
            Self::Group(_) => "group",
            Self::Without(_) => "without",
            Self::With(_) => "with",
            Self::Lands => "lands",
            Self::Want => "want",
            Self::Hand => "hand",
            Self::Turn => "turn",
            Self::On => "on",
            Self::Extra => "extra",
            Self::Cantrips => "cantrips",
            Self::Mulligans => "mulligans",
            Self::FreeMulligans => "free-mulligans",
            Self::BottomOver(_) => "bottom-over",
            Self::Need => "need",
            Self::Given => "given",
            Self::Limit => "limit",
            Self::Cost => "cost",
            Self::Draws => "draws",
            Self::FirstDraw => "first-draw",
            Self::DrawsPerTurn => "draws-per-turn",
            Self::Prizes => "prizes",
            Self::SwapAtMost => "swap-at-most",
            Self::Bottom => "bottom",
            Self::Treat => "treat",
            Self::Count => "count",
            Self::Mean => "mean",
            Self::Games => "games",
            Self::Times => "times",
            Self::Swaps => "swaps",
            Self::Among => "among",
            Self::Holding => "holding",
            Self::Taken => "taken",
            Self::Effect => "effect",
            Self::Choice => "choice",
        }
    }

    pub(crate) fn column(self) -> String {
        // The column `mean` is the answer itself.
        if self == Self::Mean { "sum".into() } else { self.flag().replace('-', "_") }
    }
}
