//! `hyper table`.

use anyhow::Result;

use super::Command;
use crate::answer::grid;
use crate::cli::flags::{self, Joined, switch, valued};
use crate::cli::{given::Given, session::Session};
use crate::counts::Counts;
use crate::inputs::Key;
use crate::present::Long;
use crate::render::Format;
use crate::scenario::{On, Request, Scenario};

pub(super) const COMMAND: Command = Command {
    name: "table",
    about: "The same questions as a grid, such as copies by turn",
    examples: &[
        "hyper table --game magic --copies 1..12",
        "hyper table --game magic --copies 20..27 --want turn",
        "hyper table --deck 40 --copies 1..3 --hand 5..10 --csv",
    ],
    everyday: "game deck copies hand want turn on need rows columns format",
    flags: || {
        let own = vec![
            valued("rows", "INPUT", "The input that runs down the grid"),
            valued("columns", "INPUT", "The input that runs across it"),
            switch("long", "One row for each cell, in place of a grid"),
        ];
        flags::of_question([own, flags::hits(), flags::needs_and_means()].joined())
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?;
    if matches!(given.format(), Format::Csv | Format::Tsv) {
        session.note_library_sizes(&request);
    }
    if request.deck.groups.is_empty()
        && request.goal.needs.is_empty()
        && request.goal.means.is_empty()
        && !request.has_hits()
    {
        request.counts.insert(Key::Copies, Counts::range(1..=4));
    }
    let wanted = grid::Wanted { rows: given.one("rows"), columns: given.one("columns") };
    add_default_turns(&mut request, !wanted.names(Key::Turn));
    session.ask(given, &request, |session, scenario| {
        let answer = grid::answer(scenario, &mut session.context, given.extras(), &wanted)?;
        session.check_targets(given, scenario, answer.chances.figures())?;
        if given.is_set("long") {
            session.print(given, &Long(answer))
        } else {
            session.print(given, &answer)
        }
    })
}

/// Where the grid would lack an axis, it takes ten turns on both sides. With effects it takes
/// three, as each turn multiplies the games to search.
fn add_default_turns(request: &mut Request, only_if_they_matter: bool) {
    let sweeps_hand = request.counts.get(&Key::Hand).is_some_and(Counts::is_swept);
    if request.swept_inputs() >= 2
        || sweeps_hand
        || request.has(Key::Turn)
        || request.has(Key::Draws)
    {
        return;
    }
    request
        .counts
        .insert(Key::Turn, Counts::range(if request.effects.is_empty() { 1..=10 } else { 1..=3 }));
    if request.on.is_empty() {
        request.on = vec![On::Play, On::Draw];
    }
    let is_idle = |scenario: Scenario| !scenario.depends_on(Key::Turn);
    if only_if_they_matter && Scenario::new(request, &mut vec![]).is_ok_and(is_idle) {
        request.counts.remove(&Key::Turn);
    }
}
