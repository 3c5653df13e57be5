//! Whether a question is counted or estimated. Only the question and its deck decide that.

use super::request::{Exactness, Request};
use crate::fault::{Fault, Limit, Result, Unplayable};
use crate::simulate::Sampling;

/// This many games are good to half a point.
const DEFAULT_GAMES: u64 = 40_000;
const MAX_GAMES: u64 = 100_000_000;

/// How every row of an answer gets its figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// It is counted, as the same flags would have it for any deck.
    Count,
    /// It is counted, though the same flags may give an estimate for another deck.
    CountForThisDeck,
    /// The search among effects is given up early, and the whole question is then simulated.
    CountIfQuick,
    Simulate(Sampling),
}

/// What the choice of a method depends on, beyond the flags.
pub(super) struct Grounds {
    pub(super) has_cast: bool,
    pub(super) has_effects: bool,
    /// Whether a simulation was asked for, or the deck has mana for a cast that counting leaves out.
    pub(super) must_simulate: bool,
    pub(super) unplayable: Option<Unplayable>,
}

impl Method {
    pub(super) fn choose(request: &Request, grounds: &Grounds) -> Result<Self> {
        let asked = &request.method;
        let may_estimate = match asked.exactness {
            Exactness::Exact => false,
            Exactness::WhereCountable => grounds.has_cast || !request.effects.is_empty(),
            Exactness::Simulate => true,
        };
        if !may_estimate {
            let has_flags = asked.samples.is_some() || asked.seed.is_some();
            return if has_flags { Err(Fault::SamplesWithoutEstimate) } else { Ok(Self::Count) };
        }
        let games = asked.samples.unwrap_or(DEFAULT_GAMES);
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Limit::Samples { games, most: MAX_GAMES }.into());
        }
        match (grounds.must_simulate, grounds.unplayable) {
            (true, Some(why)) => {
                Err(Fault::Unplayable { why, is_asked: asked.exactness == Exactness::Simulate })
            }
            (true, None) => Ok(Self::Simulate(Sampling { games, seed: asked.seed.unwrap_or(0) })),
            (false, None) if grounds.has_effects => Ok(Self::CountIfQuick),
            (false, _) => Ok(Self::CountForThisDeck),
        }
    }
}
