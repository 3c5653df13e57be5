//! Typed answers, notes and faults in English. Each kind of answer is a [`Report`].
//!
//! [`restate`] says what was asked, and [`columns`] gives a row's inputs; every kind uses both.

mod cards;
mod chance;
pub(crate) mod chart;
mod charting;
mod choose;
mod columns;
mod deck;
mod distribution;
mod estimated;
mod grid;
mod keep;
mod mana;
pub(crate) mod messages;
mod needs;
mod plays;
mod presentation;
mod ranking;
pub(crate) mod report;
mod restate;
mod solve;
mod wait;
pub(crate) mod working;

pub(crate) use presentation::Presentation;
pub(crate) use report::Report;
