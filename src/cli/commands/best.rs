//! `hyper best`.

use anyhow::Result;

use crate::answer::best;
use crate::cli::{args::Best, reply::ask, session::Session};
use crate::scenario::Asks;

pub(super) fn run(args: &Best, session: &mut Session) -> Result<()> {
    let mut request = args.multivariate.request(session)?;
    args.swaps.add_to(&mut request);
    request.goal.asks = Asks::Condition;
    request.goal.has_constraints = true;
    ask(session, request, &args.multivariate.question.output, &|reply| {
        let answer = best::answer(&mut reply.counter(), args.swaps.order(), args.slots.clone())?;
        reply.print(&answer, &answer.chances.working)?;
        match answer.unmet {
            Some(note) => reply.session.missed.push(note),
            None => reply.check_targets(answer.chances.figures()),
        }
        Ok(())
    })
}
