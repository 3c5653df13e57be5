//! `hyper solve`.

use anyhow::Result;

use crate::answer::solve;
use crate::cli::{args::Solve, reply::ask, session::Session};
use crate::fault::Fault;
use crate::scenario::search_for;

pub(super) fn run(args: &Solve, session: &mut Session) -> Result<()> {
    let unknown = args.unknown.as_ref().ok_or(Fault::NoUnknown)?;
    let mut request = args.multivariate.request(session)?;
    args.hits.add_to(&mut request);
    search_for(&mut request, unknown)?;
    ask(session, request, &args.multivariate.question.output, &|reply| {
        let answer = solve::answer(&mut reply.counter(), args.largest)?;
        reply.print(&answer, &answer.working)?;
        reply.session.missed = answer.missed();
        Ok(())
    })
}
