//! What each command does with its flags: it makes a request, has it answered, and prints that.

mod best;
mod cards;
mod chances;
mod choose;
mod deck;
mod keep;
mod mana;
mod solve;
mod table;
mod wait;

use anyhow::Result;

use super::args::Question;
use super::session::Session;
use crate::condition::Relation;

pub(super) fn run(question: &Question, session: &mut Session) -> Result<()> {
    match question {
        Question::AtLeast(args) => chances::of_hits(args, Relation::AtLeast, session),
        Question::AtMost(args) => chances::of_hits(args, Relation::AtMost, session),
        Question::Single(args) => chances::of_hits(args, Relation::Exactly, session),
        Question::Multivariate(args) => chances::of_conditions(args, session),
        Question::Table(args) => table::run(args, session),
        Question::Deck(args) => deck::run(args, session),
        Question::Mana(args) => mana::run(args, session),
        Question::Solve(args) => solve::run(args, session),
        Question::Best(args) => best::run(args, session),
        Question::Keep(args) => keep::run(args, session),
        Question::Wait(args) => wait::run(args, session),
        Question::Cards(args) => cards::run(args, session),
        Question::Choose(args) => choose::run(args, session),
    }
}
