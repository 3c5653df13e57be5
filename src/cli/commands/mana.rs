//! `hyper mana`.

use anyhow::Result;

use super::Command;
use crate::answer::spell::Detail;
use crate::answer::{mana, mana_base};
use crate::cli::flags::{self, Joined, repeated};
use crate::cli::{given::Given, session::Session};
use crate::fault::Fault;
use crate::game::Bottom;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::{Request, RowCards, Scenario};

pub(super) const COMMAND: Command = Command {
    name: "mana",
    about: "Whether a Magic deck's mana works, and what to change",
    examples: &[
        "printf '20 Counterspell\\n16 Shock\\n14 Island\\n10 Mountain\\n' > ur.txt",
        "hyper mana ur.txt",
        "hyper mana ur.txt --without Mountain=4 --with 'Steam Vents=4'",
        "hyper mana ur.txt --swaps 4 --stepwise --among 'land; Steam Vents'",
    ],
    everyday: "file long card turn on with without swaps stepwise among",
    flags: || {
        let card = repeated("card", "NAME", "Only this spell, tag or type, or 'commander'");
        let mulligans =
            flags::counts("mulligans", "M", "Take at most M of Frank Karsten's mulligans");
        vec![
            (
                "Question",
                vec![
                    flags::list_files(),
                    card,
                    flags::switch("long", "Every spell, and every assumption by name"),
                    flags::game(),
                    flags::counts("turn", "T", "On this turn, and not the turn that a spell costs"),
                    flags::side(),
                    flags::holding(),
                    mulligans,
                ],
            ),
            ("Builds", [flags::swaps(), vec![flags::top()]].joined()),
            ("Deck lists", flags::lists()),
            ("Estimates", flags::estimates()),
            ("Output", [flags::formats(), flags::figures()].joined()),
        ]
    },
    run,
};

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request_about_lists(given)?;
    let picks = request.goal.cards.names().to_vec();
    let has_picks = !picks.is_empty();
    request.goal.cards = RowCards::Spells(picks);
    request.mulligan.karsten = Some(Bottom::Random);
    if request.has(Key::Swaps) {
        return session.ask(given, &request, |session, scenario| {
            let (context, extras, order) = (&mut session.context, given.extras(), given.order());
            // Only a user who asks for a simulation waits for that of every build.
            let is_unasked = scenario.sampling().is_some() && !given.is_set("simulate");
            let proposer =
                is_unasked.then(|| Scenario::new(&request.counted(), &mut vec![])).transpose()?;
            let answer =
                mana_base::answer(scenario, proposer.as_ref(), context, extras, has_picks, order)?;
            session.print(given, &answer)?;
            session.check_targets(given, scenario, answer.0.chances.figures())
        });
    }
    if given.is_set("stepwise") {
        return Err(Fault::StepsWithoutSwaps.into());
    }
    session.context.notes.extend(given.one::<u64>("top").map(|_| Note::TopWithoutSwaps));
    let detail = Detail { has_picks, is_long: given.is_set("long") };
    session.ask(given, &request, |session, scenario| {
        report(given, session, &request, scenario, detail)
    })
}

/// For comparison, a report also has lands alone, and a changed list has its original.
fn report(
    given: &Given,
    session: &mut Session,
    request: &Request,
    scenario: &Scenario,
    detail: Detail,
) -> Result<()> {
    let extras = given.extras();
    // The notes and faults of these further scenarios are those of the question's own.
    let quietly =
        |request: &Request| extras.comparisons.then(|| Scenario::new(request, &mut vec![]).ok())?;
    let counted = quietly(&request.counted());
    let unchanged = request.unchanged().and_then(|request| {
        let alike =
            if scenario.sampling().is_some() { request.simulated() } else { request.counted() };
        quietly(&alike).zip(quietly(&request.counted()))
    });

    let context = &mut session.context;
    let mut answer =
        mana::answer(scenario, counted.as_ref().unwrap_or(scenario), context, extras, detail)?;
    if let Some((scenario, counted)) = &unchanged
        && let Ok(before) = mana::answer(scenario, counted, context, extras, detail)
    {
        answer.compare_with(before);
    }
    session.print(given, &answer)?;
    session.check_targets(given, scenario, answer.figures())
}
