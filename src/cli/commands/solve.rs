//! `hyper solve`.

use anyhow::Result;

use super::Command;
use crate::answer::solve::{self, Target};
use crate::cli::flags::{self, Joined, switch, valued};
use crate::cli::{given::Given, session::Session};
use crate::fault::Fault;
use crate::scenario::search_for;

pub(super) const COMMAND: Command = Command {
    name: "solve",
    about: "How many copies, turns or cards it takes to reach a chance",
    examples: &[
        "hyper solve --for copies --target 90% --game magic --turn 3 --want 3",
        "hyper solve --for deck --largest --target 80% --copies 12 --hand 5",
        "hyper solve --for land --target 75% --game magic --group land:2..4",
    ],
    everyday: "for target largest game deck copies hand want turn group format",
    flags: || {
        let own = vec![
            valued("for", "X", "copies, hand, turn, extra, games, deck or a group's name"),
            switch("largest", "The largest X that reaches the target"),
        ];
        flags::of_question([own, flags::hits(), flags::needs_and_means()].joined())
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let unknown: String = given.one("for").ok_or(Fault::NoUnknown)?;
    let target = Target { figure: given.target()?, largest: given.is_set("largest") };
    let mut request = session.request(given)?;
    search_for(&mut request, &unknown)?;
    session.ask(given, &request, |session, scenario| {
        let answer = solve::answer(scenario, &mut session.context, given.extras(), target.clone())?;
        session.print(given, &answer)?;
        session.missed = answer.missed();
        Ok(())
    })
}
