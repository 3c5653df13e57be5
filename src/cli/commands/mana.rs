//! `hyper mana`.

use anyhow::Result;

use crate::answer::mana::spell::Detail;
use crate::answer::mana::{self, swaps};
use crate::cli::reply::{Reply, ask};
use crate::cli::{args::Mana, session::Session};
use crate::fault::Fault;
use crate::game::Bottom;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::{Request, RowCards, Scenario};

pub(super) fn run(args: &Mana, session: &mut Session) -> Result<()> {
    let mut request = args.game.request()?;
    args.lists.add_to(&mut request, &args.files, session)?;
    if request.deck.lists.is_empty() {
        return Err(Fault::NoList.into());
    }
    args.swaps.add_to(&mut request);
    args.estimates.add_to(&mut request);
    request.set(Key::Turn, &args.on_turn);
    request.set(Key::Mulligans, &args.mulligans);
    request.goal.cards = RowCards::Spells(args.card.clone());
    request.mulligan.karsten = Some(Bottom::Random);
    if request.has(Key::Swaps) {
        return ask(session, request, &args.output, &|reply| rank_swaps(args, reply));
    }
    if args.swaps.stepwise {
        return Err(Fault::StepsWithoutSwaps.into());
    }
    session.context.notes.extend(args.swaps.top.map(|_| Note::TopWithoutSwaps));
    ask(session, request, &args.output, &|reply| report(args, reply))
}

fn rank_swaps(args: &Mana, reply: &mut Reply<'_>) -> Result<()> {
    let Reply { request, scenario, extras, .. } = *reply;
    // Only a user who asks for a simulation waits for that of every build.
    let is_unasked = scenario.sampling().is_some() && !args.estimates.simulate;
    let proposer =
        is_unasked.then(|| Scenario::new(&request.counted(), &mut vec![])).transpose()?;
    let (context, has_picks, order) =
        (&mut reply.session.context, !args.card.is_empty(), args.swaps.order());
    let answer = swaps::answer(scenario, proposer.as_ref(), context, extras, has_picks, order)?;
    reply.print(&answer)?;
    reply.check_targets(answer.0.chances.figures());
    Ok(())
}

/// For comparison, a report also has lands alone, and a changed list has its original.
fn report(args: &Mana, reply: &mut Reply<'_>) -> Result<()> {
    let Reply { request, scenario, extras, .. } = *reply;
    let detail = Detail { has_picks: !args.card.is_empty(), is_long: args.long };
    // The notes and faults of these further scenarios are those of the question's own.
    let quietly =
        |request: &Request| extras.comparisons.then(|| Scenario::new(request, &mut vec![]).ok())?;
    let counted = quietly(&request.counted());
    let unchanged = request.unchanged().and_then(|request| {
        let alike =
            if scenario.sampling().is_some() { request.simulated() } else { request.counted() };
        quietly(&alike).zip(quietly(&request.counted()))
    });

    let context = &mut reply.session.context;
    let mut answer =
        mana::answer(scenario, counted.as_ref().unwrap_or(scenario), context, extras, detail)?;
    if let Some((scenario, counted)) = &unchanged
        && let Ok(before) = mana::answer(scenario, counted, context, extras, detail)
    {
        answer.compare_with(before);
    }
    reply.print(&answer)?;
    reply.check_targets(answer.figures());
    Ok(())
}
