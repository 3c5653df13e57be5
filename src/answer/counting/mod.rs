//! What every kind of answer is made with: [`rows`] runs a sweep, and [`counter`] gives the figure of
//! one of its situations.

pub(super) mod bottoming;
pub(super) mod cores;
pub(crate) mod counter;
pub(super) mod estimate;
mod left_out;
mod route;
pub(crate) mod rows;
pub(super) mod threads;
pub(super) mod values;
