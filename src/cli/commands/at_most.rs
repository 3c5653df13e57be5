//! `hyper at-most`.

use super::Command;
use crate::cli::flags::{self, Joined};
use crate::condition::Relation;

pub(super) const COMMAND: Command = Command {
    name: "at-most",
    about: "Chance of drawing at most some copies",
    examples: &[
        "hyper at-most --deck 40 --copies 2 --hand 5 --want 0",
        "hyper at-most --game magic --copies 24 --want 2 --turn 4",
    ],
    everyday: flags::EVERYDAY_HITS,
    flags: || flags::of_question([flags::hits(), flags::games()].joined()),
    run: |given, session| {
        let request = session.request(given)?.counting_hits(Relation::AtMost);
        session.answer_chances(given, &request)
    },
};
