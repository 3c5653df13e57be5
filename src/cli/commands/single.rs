//! `hyper single`.

use anyhow::Result;

use super::Command;
use crate::answer::distribution;
use crate::cli::flags::{self, Joined};
use crate::cli::{given::Given, session::Session};
use crate::condition::Relation;
use crate::scenario::Want;

pub(super) const COMMAND: Command = Command {
    name: "single",
    about: "Chance of exactly some copies, or of every count",
    examples: &[
        "hyper single --deck 60 --copies 24 --hand 7",
        "hyper single --game limited --copies 17 --want 3",
    ],
    everyday: flags::EVERYDAY_HITS,
    flags: || flags::of_question([flags::hits(), flags::games()].joined()),
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?.counting_hits(Relation::Exactly);
    if request.goal.want.is_some() {
        return session.answer_chances(given, &request);
    }
    request.goal.want = Some(Want::Each);
    session.ask(given, &request, |session, scenario| {
        let answer = distribution::answer(scenario, &mut session.context, given.extras())?;
        if !given.format().is_for_people() {
            answer.check_every_value()?;
        }
        session.print(given, &answer)?;
        session.check_targets(given, scenario, answer.figures())
    })
}
