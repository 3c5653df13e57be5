//! `hyper keep`.

use anyhow::Result;

use super::Command;
use crate::answer::keep;
use crate::cli::flags::{self, Joined};
use crate::cli::{given::Given, session::Session};
use crate::inputs::FlagSet;

pub(super) const COMMAND: Command = Command {
    name: "keep",
    about: "Keep or mulligan this hand, and what to put back",
    examples: &[
        "hyper keep --game magic --group land=24:3+ --turn 3 --holding 'land; 6 other'",
        "hyper keep --game lorcana --group a=8 --group b=8 --holding '2 a; 5 other'",
    ],
    everyday: "holding need mean taken game list group turn on effect format",
    flags: || {
        let own =
            [flags::count_flags(FlagSet::Keep), flags::hits(), flags::needs(), vec![flags::mean()]];
        flags::of_question(own.joined())
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?;
    request.mulligan.judges_hand = true;
    session.ask(given, &request, |session, scenario| {
        let answer = keep::answer(scenario, &mut session.context, given.extras())?;
        session.print(given, &answer)?;
        session.check_targets(given, scenario, answer.figures())
    })
}
