//! Cards that act, played as well as they can be: a search in time order, over chance and choice.
//!
//! A [`position`] is all that the player knows. [`search`] gives its value: the mean over what is
//! seen next, or the best of the choices. What keeps the positions few is [`outlook`], which
//! forgets all that the [`prospect`] shows can no longer matter, and [`goal`], which keeps only
//! what is still open.
//!
//! Every card is played at most once, and never comes back, so every game ends.

mod cards;
mod goal;
mod outlook;
mod position;
mod prospect;
mod rules;
mod search;
mod value;

pub(crate) use rules::{Action, Effect, MAX_ONCE_NAMES, Rules, Step};
pub(super) use search::Search;
