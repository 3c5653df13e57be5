//! The program as a user runs it.

mod cases;
mod conditions;
mod deciding;
mod docs;
mod errors;
mod limits;
mod lists;
mod mixes;
mod model;
mod mulligans;
mod output;
mod run;
mod shape;
mod snapshots;
mod working;
