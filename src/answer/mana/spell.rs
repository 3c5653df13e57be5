//! One spell of a mana report on one turn, and whether it is late.

use std::sync::Arc;

use crate::cards::Colors;
use crate::exact::Fraction;
use crate::figure::{Figure, Reach};
use crate::scenario::ListedSpell;

#[derive(Clone)]
pub(crate) struct Casting<'a> {
    pub(crate) spell: &'a ListedSpell,
    pub(crate) name: Arc<str>,
    pub(crate) copies: u64,
    pub(crate) turn: u64,
    /// Whether it counts towards the deck's spells on time.
    pub(crate) is_judged: bool,
    pub(crate) on_time: Figure,
    /// The chance of as much mana as it costs, of any colour.
    pub(crate) enough: Figure,
    /// The chance of being on time in those games, if there are any.
    pub(crate) given_enough: Option<Figure>,
    pub(crate) verdict: Verdict,
    /// The rest is only in a review: the exact figure beside an estimate, and what the spell lacks.
    pub(crate) lands_alone: Option<Figure>,
    pub(crate) lack: Option<Lack>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Ok,
    /// Even with enough mana, it has the right mana less often than its [`target`].
    Late,
    /// Its figures are only lower bounds, which do not show that it is on time.
    Unknown,
    /// The deck does not mean to pay its printed cost.
    OtherCost,
}

/// Why a spell would miss its target, by the sources that the deck has and those that it needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lack {
    /// This colour is the shortest of sources.
    Color(Colors),
    /// There are sources enough, but too many of them enter tapped.
    Tapped,
    /// Each of its colours has sources enough, but they come together too seldom.
    ColorMix,
}

/// Frank Karsten's (89 + turn)%, which stops short of certainty.
pub(crate) fn target(turn: u64) -> Fraction {
    Fraction::new((89 + turn).min(99).into(), 100u64.into())
}

impl Verdict {
    /// The verdict on a spell whose cost the deck means to pay.
    pub(super) fn of(enough: &Figure, given_enough: Option<&Figure>, turn: u64) -> Self {
        match given_enough.map(|given| given.reach(&target(turn))) {
            Some(Reach::Short) => Self::Late,
            Some(Reach::Unknown) => Self::Unknown,
            None if enough.is_lower_bound() => Self::Unknown,
            Some(Reach::Reached) | None => Self::Ok,
        }
    }
}

impl Casting<'_> {
    /// By how much it misses its target, as a chance. It is negative for a spell that is not late.
    pub(crate) fn shortfall(&self) -> f64 {
        let given = self.given_enough.as_ref().filter(|_| self.verdict != Verdict::Unknown);
        given.map_or(-1.0, |given| target(self.turn).approximate() - given.value().approximate())
    }

    pub(crate) fn is_late(&self) -> bool {
        self.is_judged && self.verdict == Verdict::Late
    }
}
