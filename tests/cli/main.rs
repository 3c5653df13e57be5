//! The program as a user runs it, with a file or a folder for each command or subject.

#[path = "../support/mod.rs"]
mod support;

mod cards;
mod cases;
mod counting;
mod deciding;
mod docs;
mod effects;
mod errors;
mod estimates;
mod flags;
mod games;
mod library;
mod limits;
mod lists;
mod mana;
mod names;
mod one_figure;
mod output;
mod run;
mod shape;
mod snapshots;
mod swaps;
