//! `hyper solve`.

use anyhow::Result;

use crate::answer::solve::{self, Target};
use crate::cli::{args::Solve, reply::ask, session::Session};
use crate::fault::Fault;
use crate::scenario::search_for;

pub(super) fn run(args: &Solve, session: &mut Session) -> Result<()> {
    let unknown = args.unknown.as_ref().ok_or(Fault::NoUnknown)?;
    let mut request = args.multivariate.request(session)?;
    args.hits.add_to(&mut request);
    search_for(&mut request, unknown)?;
    ask(session, request, &args.multivariate.question.output, &|reply| {
        let target = Target { figure: reply.request.goal.target.clone(), largest: args.largest };
        let answer =
            solve::answer(reply.scenario, &mut reply.session.context, reply.extras, target)?;
        reply.print(&answer)?;
        reply.session.missed = answer.missed();
        Ok(())
    })
}
