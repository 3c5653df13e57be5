//! The way from a request to its printed answer, which every question about a deck takes.

use anyhow::{Result, bail};

use super::args::sets::OutputFlags;
use super::session::Session;
use crate::answer::Extras;
use crate::answer::counting::counter::Counter;
use crate::answer::targets::{self, Compared};
use crate::answer::working::Working;
use crate::fault::Fault;
use crate::inputs::Key;
use crate::note::Note;
use crate::present::{self, Presentation, Report};
use crate::render::{Format, Style};
use crate::scenario::{Method, Request, Scenario};

/// A question that has been checked, with all that a command needs to answer it.
pub(super) struct Reply<'a> {
    pub(super) session: &'a mut Session,
    pub(super) scenario: &'a Scenario,
    pub(super) style: Style,
    pub(super) extras: Extras,
}

/// Checks a request, and has a command answer it. If effects prove too many to count quickly, the
/// command answers again by simulation, so that all its rows are estimates of the same games.
pub(super) fn ask(
    session: &mut Session,
    mut request: Request,
    output: &OutputFlags,
    answer: &dyn Fn(&mut Reply<'_>) -> Result<()>,
) -> Result<()> {
    let (style, extras) = prepare(session, &mut request, output)?;
    let earlier_notes = session.context.notes.len();
    loop {
        let scenario = &scenario(&request, style.format, &mut session.context.notes)?;
        match answer(&mut Reply { session, scenario, style, extras }) {
            Err(error)
                if scenario.method == Method::CountIfQuick
                    && matches!(error.downcast_ref(), Some(Fault::TooBigToCount { .. })) =>
            {
                session.context.notes.truncate(earlier_notes);
                request = request.simulated();
            }
            outcome => return outcome,
        }
    }
}

/// Takes in the flags about the output.
pub(super) fn prepare(
    session: &mut Session,
    request: &mut Request,
    output: &OutputFlags,
) -> Result<(Style, Extras)> {
    output.add_to(request)?;
    let style = output.style(&session.console)?;
    session.show_progress();
    let has_prizes = request.counts.get(&Key::Prizes).is_some_and(|prizes| prizes.most() > 0);
    if has_prizes && request.has_hits() && request.effects.is_empty() {
        session.context.notes.push(Note::PrizesChangeNothing);
    }
    Ok((style, Extras { comparisons: style.format.is_for_people(), working: output.explain }))
}

pub(super) fn scenario(
    request: &Request,
    format: Format,
    notes: &mut Vec<Note>,
) -> Result<Scenario> {
    let scenario = Scenario::new(request, notes)?;
    if request.deck.is_strict
        && let Some(at) = notes.iter().position(Note::doubts_the_deck)
    {
        let doubt = present::messages::note::words(&notes.remove(at));
        bail!("{doubt}; --strict refuses this, so mend it or drop --strict");
    }
    // People read these in the answer itself.
    if !format.has_room_for_text() {
        let near = Some(scenario.effects.near()).filter(|near| !near.is_empty());
        notes.extend(near.map(Note::NearRecipes));
        let unplayed =
            Some(&scenario.effects).filter(|it| !it.is_empty() && !it.without_recipe.is_empty());
        notes.extend(unplayed.map(|it| Note::WithoutRecipe(it.without_recipe.clone())));
        notes.extend(
            scenario
                .assumed
                .clone()
                .filter(|assumed| !assumed.names().is_empty())
                .map(Note::Assumed),
        );
    }
    Ok(scenario)
}

impl<'a> Reply<'a> {
    pub(super) fn counter(&mut self) -> Counter<'a, '_> {
        Counter::new(self.scenario, &mut self.session.context, self.extras)
    }

    pub(super) fn print(&mut self, report: &dyn Report, working: &Working<'_>) -> Result<()> {
        let working = present::working::lines(working, self.style.decimal_comma);
        let answer = Presentation { report, method: self.scenario.method, working };
        if self.style.format == Format::Value {
            self.session.context.notes.extend(answer.sureness(false).map(Note::Estimate));
        }
        self.session.print(&answer, &self.style)
    }

    /// Notes the figures that miss their targets, which also sets the exit code.
    pub(super) fn check_targets<'f>(&mut self, figures: impl Iterator<Item = Compared<'f>>) {
        let (missed, doubt) = targets::check(self.scenario, figures);
        self.session.context.notes.extend(doubt);
        self.session.missed = missed;
    }
}
