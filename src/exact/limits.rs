//! The sizes past which counting is refused, and the budget that enforces them.
//!
//! Work is counted, not timed, so a question is answered or refused alike on every machine.

/// The largest deck or count. Factoring sieves to the square root, which this keeps small.
pub(crate) const MAX_NUMBER: u64 = 1_000_000_000_000;
pub(crate) const MAX_BITS: u64 = 6_000_000;
/// One unit of work is roughly a nanosecond.
pub(super) const MAX_WORK: u64 = 5_000_000_000;
/// Vectors and hash tables overshoot when they grow, so this is well under the promised 1 GiB.
const MAX_BYTES: usize = 400 << 20;
pub(crate) const MAX_LINKED_ROLES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TooBig {
    /// The size of the count of hands.
    Bits(u64),
    States,
    /// Distinct opening hands, or the work of playing them out.
    Hands,
    /// The positions of a game in which cards act.
    Plays,
    /// The kinds of card in such a game, whose counts must fit one word.
    Kinds,
    /// The cards on top of its library whose order the player knows.
    KnownOnTop {
        most: u32,
    },
    /// Roles of one `separate` that share cards.
    Roles(usize),
    /// The states of a `cast` whose lands ask for each other's types.
    Lands,
    /// The symbols of a mana cost.
    Cost,
    /// The terms of the sum for `--times`, which are many where it is far from both 0 and all.
    Times,
    /// The fraction for `--games`, with the most games that this chance allows.
    Games {
        most: u64,
    },
}

pub(crate) fn check_bits(bits: u64) -> Result<(), TooBig> {
    if bits > MAX_BITS {
        return Err(TooBig::Bits(bits));
    }
    Ok(())
}

impl TooBig {
    /// The budget knows only that there were too many states; its user may know what made them.
    pub(crate) fn blamed_on(self, cause: Self) -> Self {
        if self == Self::States { cause } else { self }
    }
}

/// The work and the memory that one row of an answer may take.
pub(super) struct Budget {
    limit: u64,
    /// The work on the row in hand.
    spent: u64,
    /// The work on the rows before it.
    earlier: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::within(MAX_WORK)
    }
}

impl Budget {
    pub(super) fn within(limit: u64) -> Self {
        Self { limit, spent: 0, earlier: 0 }
    }

    pub(super) fn renew(&mut self) {
        *self = Self { spent: 0, earlier: self.total(), ..*self };
    }

    pub(super) fn add_earlier(&mut self, work: u64) {
        self.earlier = self.earlier.saturating_add(work);
    }

    pub(super) fn total(&self) -> u64 {
        self.earlier.saturating_add(self.spent)
    }

    pub(super) fn spend(&mut self, work: u64) -> Result<(), TooBig> {
        self.spend_holding(work, 0)
    }

    /// Spends work on a count whose tables now take so many bytes.
    pub(super) fn spend_holding(&mut self, work: u64, bytes: usize) -> Result<(), TooBig> {
        self.spent = self.spent.saturating_add(work);
        if self.spent > self.limit || bytes > MAX_BYTES {
            return Err(TooBig::States);
        }
        Ok(())
    }
}
