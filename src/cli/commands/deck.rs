//! `hyper deck`.

use anyhow::Result;

use crate::answer::overview;
use crate::cli::{args::Deck, reply::ask, session::Session};
use crate::fault::Fault;
use crate::inputs::Key;
use crate::scenario::{Drawing, Request, RowCards};

pub(super) fn run(args: &Deck, session: &mut Session) -> Result<()> {
    let mut request = args.deal.request(&args.files, session)?;
    if request.deck.lists.is_empty() {
        return Err(Fault::NoList.into());
    }
    args.games.add_to(&mut request);
    args.effect.add_to(&mut request);
    args.estimates.add_to(&mut request);
    request.goal.want = args.want.clone();
    request.goal.cards = RowCards::All;
    if request.has(Key::Turn) || request.has(Key::Extra) || !request.on.is_empty() {
        return show(args, request, session);
    }
    let notes = session.context.notes.len();
    match show(args, Request { drawing: Drawing::IfShown, ..request.clone() }, session) {
        // A list that is too short for its game's hand can still be looked at.
        Err(error) if is_impossible(&error) => {
            session.context.notes.truncate(notes);
            show(args, Request { drawing: Drawing::OnlyIfGiven, ..request }, session)
        }
        outcome => outcome,
    }
}

fn is_impossible(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Fault::Impossible(_) | Fault::NoRowPossible(_) | Fault::GameHasNoMulligan(_))
    )
}

fn show(args: &Deck, request: Request, session: &mut Session) -> Result<()> {
    ask(session, request, &args.output, &|reply| {
        let answer = overview::answer(&mut reply.counter(), args.long)?;
        if !answer.has_hand() && reply.scenario.target.is_some() {
            return Err(Fault::TargetWithoutChances.into());
        }
        reply.print(&answer, &answer.working)?;
        reply.check_targets(answer.figures());
        Ok(())
    })
}
