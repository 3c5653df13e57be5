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
        let (context, order) = (&mut reply.session.context, args.swaps.order());
        let answer =
            best::answer(reply.scenario, context, reply.extras, order, args.slots.clone())?;
        reply.print(&answer)?;
        match answer.unmet {
            Some(note) => reply.session.missed.push(note),
            None => reply.check_targets(answer.chances.figures()),
        }
        Ok(())
    })
}
