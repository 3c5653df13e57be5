//! Typed answers, notes and faults in English. Each kind of answer is a [`Report`].
//!
//! [`restate`] says what was asked, and [`columns`] gives a row's inputs; every kind uses both.

mod assumed;
mod card_mana;
mod cards;
mod chance;
pub(crate) mod chart;
mod charting;
mod choose;
mod columns;
mod condition;
mod differences;
mod distribution;
mod estimated;
mod fault;
mod grid;
mod keep;
mod limit;
pub(crate) mod list;
mod mana;
mod name_fault;
mod needs;
pub(crate) mod note;
mod overview;
mod plays;
mod ranking;
pub(crate) mod report;
mod restate;
mod review;
mod route;
mod solve;
mod table_fault;
mod verdict;
mod wait;
mod working;

pub(crate) use differences::Differences;
pub(crate) use estimated::Estimated;
pub(crate) use grid::Long;
pub(crate) use report::Report;
