//! `hyper mana`.

use anyhow::Result;

use crate::answer::counting::counter::Counter;
use crate::answer::mana::{self, Detail, Summary, swaps};
use crate::answer::targets;
use crate::answer::working::Working;
use crate::cli::reply::{self, Reply, ask};
use crate::cli::{args::Mana, session::Session};
use crate::fault::Fault;
use crate::inputs::Key;
use crate::note::Note;
use crate::render::Format;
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
    request.set(Key::Lands, &args.lands);
    request.goal.cards = RowCards::Spells(args.card.clone());
    if args.output.explain && (args.summary || request.has(Key::Swaps)) {
        session.context.notes.push(Note::NoWorkingForMeanOfSpells);
    }
    if request.has(Key::Swaps) {
        return ask(session, request, &args.output, &|reply| rank_swaps(args, reply));
    }
    if args.swaps.stepwise {
        return Err(Fault::StepsWithoutSwaps.into());
    }
    session.context.notes.extend(args.swaps.top.map(|_| Note::TopWithoutSwaps));
    if args.summary {
        return summary(args, request, session);
    }
    ask(session, request, &args.output, &|reply| report(args, reply))
}

fn rank_swaps(args: &Mana, reply: &mut Reply<'_>) -> Result<()> {
    let answer = swaps::answer(&mut reply.counter(), args.swaps.order())?;
    reply.print(&answer, &answer.0.chances.working)?;
    reply.check_targets(answer.0.chances.figures());
    Ok(())
}

fn report(args: &Mana, reply: &mut Reply<'_>) -> Result<()> {
    let is_reviewed = reply.extras.comparisons || reply.style.format == Format::Json;
    let detail = Detail { is_reviewed, is_long: args.long, is_summary: false };
    let answer = mana::answer(&mut reply.counter(), detail)?;
    for review in answer.reviews.iter().filter(|_| !is_reviewed) {
        reply
            .session
            .context
            .notes
            .extend(review.added.clone().map(|it| Note::LandsAdded(review.name.clone(), it)));
    }
    reply.print(&answer, &answer.working)?;
    reply.check_targets(answer.figures().into_iter());
    Ok(())
}

/// Each list is a question of its own, so that its row is what its own report says. But if one of
/// them needs an estimate, all get one.
fn summary(args: &Mana, mut request: Request, session: &mut Session) -> Result<()> {
    let (style, extras) = reply::prepare(session, &mut request, &args.output)?;
    let is_simulated =
        |own: Request| Scenario::new(&own, &mut vec![]).is_ok_and(|it| it.sampling().is_some());
    if request.for_each_list().any(is_simulated) {
        request = request.simulated();
    }
    let scenarios = request
        .for_each_list()
        .map(|own| reply::scenario(&own, style.format, &mut session.context.notes));
    let scenarios = scenarios.collect::<Result<Vec<_>>>()?;
    let detail = Detail { is_reviewed: true, is_long: false, is_summary: true };
    let answers = scenarios
        .iter()
        .map(|own| mana::answer(&mut Counter::new(own, &mut session.context, extras), detail));
    let summary = Summary(answers.collect::<Result<_, _>>()?);
    Reply { session, scenario: &scenarios[0], style, extras }
        .print(&summary, &Working::default())?;
    for (scenario, answer) in scenarios.iter().zip(&summary.0) {
        let (missed, doubt) = targets::check(scenario, answer.figures().into_iter());
        session.context.notes.extend(doubt);
        session.missed.extend(missed);
    }
    Ok(())
}
