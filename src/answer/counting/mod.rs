//! What every kind of answer is made with: [`rows`] runs a sweep, and [`counter`] gives the figure of
//! one of its situations.

pub(super) mod bottoming;
pub(super) mod cores;
pub(crate) mod counter;
pub(super) mod estimate;
pub(super) mod route;
pub(crate) mod rows;
pub(super) mod threads;
pub(super) mod values;
