//! `hyper at-least`, `at-most`, `single` and `multivariate`.

use anyhow::Result;

use crate::answer::{chance, distribution};
use crate::cli::args::{Hits, Multivariate};
use crate::cli::reply::{Reply, ask};
use crate::cli::session::Session;
use crate::condition::Relation;
use crate::scenario::{Asks, Want};

pub(super) fn of_hits(args: &Hits, relation: Relation, session: &mut Session) -> Result<()> {
    let mut request = args.question.request(session)?;
    args.hits.add_to(&mut request);
    args.games.add_to(&mut request);
    request.goal.asks = Asks::Hits;
    request.goal.relation = relation;
    if relation == Relation::Exactly && request.goal.want.is_none() {
        request.goal.want = Some(Want::Each);
        return ask(session, request, &args.question.output, &every_count);
    }
    ask(session, request, &args.question.output, &chances)
}

pub(super) fn of_conditions(args: &Multivariate, session: &mut Session) -> Result<()> {
    let mut request = args.request(session)?;
    request.goal.asks = Asks::Condition;
    ask(session, request, &args.question.output, &chances)
}

fn chances(reply: &mut Reply<'_>) -> Result<()> {
    let answer = chance::answer(&mut reply.counter())?;
    reply.print(&answer, &answer.working)?;
    reply.check_targets(answer.figures());
    Ok(())
}

fn every_count(reply: &mut Reply<'_>) -> Result<()> {
    let answer = distribution::answer(&mut reply.counter())?;
    if !reply.style.format.is_for_people() {
        answer.check_every_value()?;
    }
    reply.print(&answer, &answer.working)?;
    reply.check_targets(answer.figures());
    Ok(())
}
