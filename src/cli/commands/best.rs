//! `hyper best`.

use anyhow::Result;

use super::Command;
use crate::answer::best;
use crate::cli::flags::{self, Joined, counts};
use crate::cli::{given::Given, session::Session};
use crate::scenario::Asks;

pub(super) const COMMAND: Command = Command {
    name: "best",
    about: "The best split of a deck, or the best cards to swap",
    examples: &[
        "hyper best --game magic --group land=18..30:2..4 --top 3",
        "hyper best --game yugioh --group a=1..12:1+ --group b=1..12:2+ --slots 15",
    ],
    everyday: "group need mean slots list swaps among top game turn format",
    flags: || {
        let slots = counts("slots", "S", "Only splits whose swept groups add up to S");
        flags::of_question(
            [vec![slots, flags::top()], flags::swaps(), flags::needs_and_means()].joined(),
        )
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?;
    request.goal.asks = Asks::Condition;
    request.goal.has_constraints = true;
    session.ask(given, &request, |session, scenario| {
        let (extras, order, slots) = (given.extras(), given.order(), given.one("slots"));
        let answer = best::answer(scenario, &mut session.context, extras, order, slots)?;
        session.print(given, &answer)?;
        match answer.unmet {
            Some(note) => session.missed.push(note),
            None => session.check_targets(given, scenario, answer.chances.figures())?,
        }
        Ok(())
    })
}
