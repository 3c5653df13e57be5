//! Exact counting. Nothing here knows a card's name, reads a file or touches a float.

mod binomial;
mod cast;
mod cost;
mod decimal;
mod engine;
mod event;
mod factors;
mod fraction;
mod games;
mod hypergeometric;
mod limits;
mod logic;
mod matching;
mod mulligan;
mod natural;
pub(crate) mod play;
mod route;
mod tail;

pub(crate) use binomial::{binomial_bits, choose};
pub(crate) use cast::{Bits, Cast, LandUse, Untapped};
pub(crate) use engine::{Deals, Engine, Pile, Shuffle};
pub(crate) use event::{Event, Placed, Test, Weight};
pub(crate) use fraction::Fraction;
pub(crate) use hypergeometric::Hypergeometric;
pub(crate) use limits::{MAX_BITS, MAX_LINKED_ROLES, MAX_NUMBER, TooBig, check_bits};
pub(crate) use logic::{Bounds, Logic};
pub(crate) use matching::Role;
pub(crate) use mulligan::{BottomOver, Choices, Holding, London, Mulligans, Played, Redraw, Start};
pub(crate) use natural::{Natural, power_of_ten};
pub(crate) use play::{Action, Effect, EffectStep, InPlay, MAX_MARKS, Rules};
pub(crate) use route::Route;
