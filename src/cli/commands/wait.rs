//! `hyper wait`.

use anyhow::Result;

use super::Command;
use crate::answer::wait;
use crate::cli::flags::{self, Joined, valued};
use crate::cli::{given::Given, session::Session};
use crate::counts::{CountError, Counts};
use crate::exact::Fraction;
use crate::inputs::{FlagSet, Key};

/// A longer price is taken for a count, and refused as one.
const LONGEST_PRICE: usize = 39;

pub(super) const COMMAND: Command = Command {
    name: "wait",
    about: "How many draws until you see it, and what they cost",
    examples: &[
        "hyper wait --game magic --copies 24 --want 4",
        "hyper wait --deck 28 --copies 2 --limit 4 --cost 2",
    ],
    everyday: "deck copies want limit cost game hand group need format",
    flags: || {
        let cost = valued("cost", "C", "The price of each draw, the hit included (default 1)");
        let own = [flags::count_flags(FlagSet::Wait), vec![cost.value_parser(parse_cost)]];
        let mut sections =
            flags::of_question([own.joined(), flags::hits(), flags::needs()].joined());
        // A wait only draws.
        sections.retain(|(heading, _)| *heading != "Estimates");
        sections.push(("Estimates", vec![flags::exact()]));
        sections.iter_mut().for_each(|(_, flags)| flags.retain(|flag| flag.get_id() != "effect"));
        sections
    },
    run,
};

#[derive(Clone)]
enum Cost {
    Counts(Counts),
    Price(Fraction),
}

fn parse_cost(text: &str) -> Result<Cost, CountError> {
    let is_price = text.contains(['.', '/']) && text.len() <= LONGEST_PRICE;
    match Fraction::parse(text).filter(|_| is_price) {
        Some(price) => Ok(Cost::Price(price)),
        None => text.parse().map(Cost::Counts),
    }
}

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let mut request = session.request(given)?;
    match given.one("cost") {
        Some(Cost::Counts(counts)) => request.counts.extend([(Key::Cost, counts)]),
        Some(Cost::Price(price)) => request.price = Some(price),
        None => {}
    }
    if request.game.is_none() && !request.has(Key::Draws) {
        request.counts.entry(Key::Hand).or_insert(Counts::one(0));
    }
    session.ask(given, &request, |session, scenario| {
        let answer = wait::answer(scenario, &mut session.context, given.extras())?;
        session.print(given, &answer)?;
        session.check_targets(given, scenario, answer.figures())
    })
}
