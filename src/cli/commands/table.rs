//! `hyper table`.

use anyhow::Result;

use crate::answer::grid;
use crate::cli::{args::Table, reply::ask, session::Session};
use crate::counts::Counts;
use crate::inputs::Key;
use crate::scenario::{Input, On, Request, Scenario};

pub(super) fn run(args: &Table, session: &mut Session) -> Result<()> {
    let output = &args.multivariate.question.output;
    let mut request = args.multivariate.request(session)?;
    args.hits.add_to(&mut request);
    if request.deck.groups.is_empty()
        && request.goal.needs.is_empty()
        && request.goal.means.is_empty()
        && !request.has_hits()
    {
        request.counts.insert(Key::Copies, Counts::range(1..=4));
    }
    let wanted =
        grid::Wanted { rows: args.rows.clone(), columns: args.columns.clone(), is_long: args.long };
    add_default_turns(&mut request, !wanted.names(Key::Turn));
    ask(session, request, output, &|reply| {
        let answer = grid::answer(&mut reply.counter(), &wanted)?;
        reply.check_targets(answer.chances.figures());
        reply.print(&answer, &answer.chances.working)
    })
}

/// Where the grid would lack an axis, it takes ten turns on both sides. With effects it takes
/// three, as each turn multiplies the games to search.
fn add_default_turns(request: &mut Request, only_if_they_matter: bool) {
    let sweeps_hand = request.counts.get(&Key::Hand).is_some_and(Counts::is_swept);
    if sweeps_hand || request.has(Key::Turn) || request.has(Key::Draws) {
        return;
    }
    let mut with_turns = request.clone();
    let turns = Counts::range(if request.effects.is_empty() { 1..=10 } else { 1..=3 });
    with_turns.counts.insert(Key::Turn, turns);
    if with_turns.on.is_empty() {
        with_turns.on = vec![On::Play, On::Draw];
    }
    if let Ok(scenario) = Scenario::new(&with_turns, &mut vec![]) {
        let is_axis =
            |input: &&Input| input.is_swept() && !matches!(input.key, Key::Turn | Key::On);
        if scenario.inputs.iter().filter(is_axis).count() >= 2 {
            return;
        }
        if only_if_they_matter && !scenario.depends_on(Key::Turn) {
            with_turns.counts.remove(&Key::Turn);
        }
    }
    *request = with_turns;
}
