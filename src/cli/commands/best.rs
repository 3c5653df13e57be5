//! `hyper best`.

use anyhow::Result;

use super::Command;
use crate::answer::best;
use crate::cli::flags::{self, counts, valued};
use crate::cli::{given::Given, session::Session};
use crate::counts::parse_count;
use crate::scenario::Asks;

const DEFAULT_TOP: u64 = 10;

pub(super) const COMMAND: Command = Command {
    name: "best",
    about: "Which split of the deck gives the best chance",
    examples: &[
        "hyper best --game magic --group land=18..30:2..4 --top 3",
        "hyper best --game yugioh --group a=1..12:1+ --group b=1..12:2+ --slots 15",
    ],
    everyday: "group need slots top game deck hand turn on format",
    flags: || {
        let own = vec![
            counts("slots", "S", "Only splits whose swept groups add up to S"),
            valued("top", "N", "How many rows to show (default 10)").value_parser(parse_count),
        ];
        flags::of_question([own, flags::needs()].concat())
    },
    run,
};

fn run(given: &Given<'_>, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?;
    request.goal.asks = Asks::Condition;
    let scenario = session.scenario(given, &request)?;
    let top = given.one("top").unwrap_or(DEFAULT_TOP).try_into().unwrap_or(usize::MAX);
    let answer =
        best::answer(&scenario, &mut session.context, given.extras(), top, given.one("slots"))?;
    session.print(given, &answer)?;
    session.check_target(given, answer.chances.values());
    Ok(())
}
