//! `hyper wait`.

use anyhow::Result;

use crate::answer::wait;
use crate::cli::args::{Cost, Wait};
use crate::cli::{reply::ask, session::Session};
use crate::counts::Counts;
use crate::inputs::Key;
use crate::note::Note;

pub(super) fn run(args: &Wait, session: &mut Session) -> Result<()> {
    let mut request = args.deal.request(&[], session)?;
    args.hits.add_to(&mut request);
    args.needs.add_to(&mut request, session)?;
    args.group.add_to(&mut request);
    args.exact.add_to(&mut request);
    request.set(Key::Limit, &args.limit);
    match args.cost.clone() {
        Some(Cost::Counts(counts)) => request.set(Key::Cost, &Some(counts)),
        Some(Cost::Price(price)) => request.price = Some(price),
        None => {}
    }
    if request.has(Key::Draws) && !request.has(Key::Limit) {
        session.context.notes.push(Note::DrawsBeforeWait);
    }
    if request.game.is_none() && !request.has(Key::Draws) {
        request.counts.entry(Key::Hand).or_insert(Counts::one(0));
    }
    ask(session, request, &args.output, &|reply| {
        let answer = wait::answer(&mut reply.counter())?;
        reply.print(&answer, &answer.working)?;
        reply.check_targets(answer.figures());
        Ok(())
    })
}
