//! `hyper at-least`.

use super::Command;
use crate::cli::flags::{self, Joined};
use crate::condition::Relation;

pub(super) const COMMAND: Command = Command {
    name: "at-least",
    about: "Chance of drawing at least some copies",
    examples: &[
        "hyper at-least --deck 60 --copies 4 --hand 7",
        "hyper at-least --game magic --copies 24 --want 4 --turn 4 --on both",
        "hyper at-least --game yugioh --copies 6..12 --csv",
    ],
    everyday: flags::EVERYDAY_HITS,
    flags: || flags::of_question([flags::hits(), flags::games()].joined()),
    run: |given, session| {
        let request = session.request(given)?.counting_hits(Relation::AtLeast);
        session.answer_chances(given, &request)
    },
};
