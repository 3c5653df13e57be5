//! `hyper keep`.

use anyhow::Result;

use crate::answer::keep;
use crate::cli::{args::Keep, reply::ask, session::Session};
use crate::inputs::Key;

pub(super) fn run(args: &Keep, session: &mut Session) -> Result<()> {
    let mut request = args.question.request(session)?;
    args.hits.add_to(&mut request);
    args.needs.add_to(&mut request, session)?;
    args.mean.add_to(&mut request);
    request.set(Key::Taken, &args.taken);
    request.mulligan.judges_hand = true;
    ask(session, request, &args.question.output, &|reply| {
        let answer = keep::answer(&mut reply.counter())?;
        reply.print(&answer, &answer.working)?;
        reply.check_targets(answer.figures());
        Ok(())
    })
}
