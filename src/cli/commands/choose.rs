//! `hyper choose`.

use anyhow::Result;

use crate::answer::choose;
use crate::cli::{args::Choose, session::Session};
use crate::present::Presentation;
use crate::render::Format;

pub(super) fn run(args: &Choose, session: &mut Session) -> Result<()> {
    let mut style = args.formats.style(&session.console)?;
    // One number needs no table around it.
    if style.format == Format::Table && !args.n.is_swept() && !args.k.is_swept() {
        style.format = Format::Value;
    }
    session.show_progress();
    let answer = choose::answer(args.n.clone(), args.k.clone())?;
    session.print(&Presentation::plain(&answer), &style)
}
