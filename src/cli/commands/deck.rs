//! `hyper deck`.

use anyhow::Result;

use super::Command;
use crate::answer::overview;
use crate::cli::flags::{self, Joined};
use crate::cli::{given::Given, session::Session};
use crate::fault::Fault;
use crate::inputs::Key;
use crate::present::Differences;
use crate::scenario::{Drawing, Request, RowCards};

pub(super) const COMMAND: Command = Command {
    name: "deck",
    about: "A list as it was read, with the odds of each card and tag",
    examples: &[
        "printf '4 Lightning Bolt\\n56 Mountain\\n' > bolt.txt",
        "hyper deck bolt.txt --game magic --turn 3",
    ],
    everyday: "file game hand turn tag with without long format",
    flags: || {
        let long =
            flags::switch("long", "With several lists: every card, not only those that differ");
        flags::of_question_without_groups(
            [vec![flags::list_files(), flags::want(), long], flags::games()].joined(),
        )
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request_about_lists(given)?;
    request.goal.cards = RowCards::All;
    if !request.has(Key::Turn) && !request.has(Key::Extra) && request.on.is_empty() {
        request.drawing = Drawing::IfShown;
    }
    let notes = session.context.notes.len();
    let outcome = show(given, session, &request);
    // A list that is too short for its game's hand can still be looked at.
    if request.drawing == Drawing::IfShown && outcome.as_ref().is_err_and(is_impossible) {
        session.context.notes.truncate(notes);
        return show(given, session, &Request { drawing: Drawing::OnlyIfGiven, ..request });
    }
    outcome
}

fn is_impossible(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Fault::Impossible(_) | Fault::NoRowPossible(_) | Fault::GameHasNoMulligan(_))
    )
}

fn show(given: &Given, session: &mut Session, request: &Request) -> Result<()> {
    session.ask(given, request, |session, scenario| {
        let answer = overview::answer(scenario, &mut session.context, given.is_set("explain"))?;
        if !answer.has_hand() && given.target()?.is_some() {
            return Err(Fault::TargetWithoutChances.into());
        }
        if scenario.deck.pool.libraries().len() > 1 && !given.is_set("long") {
            session.print(given, &Differences(&answer))?;
        } else {
            session.print(given, &answer)?;
        }
        session.check_targets(given, scenario, answer.figures())
    })
}
