//! Answers the points of a sweep in order, on every core once the work has proved to be long.
//!
//! The other threads work in rounds. One that meets a limit gives up, and the rest of the sweep is
//! answered alone. So the answers, their order and the refusals are those of one thread.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::counter::Counter;
use super::threads;
use crate::answer::Context;
use crate::exact::Engine;
use crate::fault::{Fault, Result};
use crate::note::Note;
use crate::scenario::{Point, Sweep};

/// Threads start after this much work, in the engine's units of about a nanosecond.
const WORK_ALONE: u64 = 10_000_000;
/// A thread takes about this much work at a time, so that starting on it costs little beside it.
const WORK_OF_JOB: u64 = 10_000_000;
/// A round has this many jobs for each thread, so that none waits long for the others at its end.
const JOBS_OF_THREAD: usize = 16;
/// The work of dealing a point, which the engine does not count.
const WORK_OF_POINT: u64 = 1000;

thread_local! {
    /// A thread keeps its engine between jobs, for what that has cached.
    static ENGINE: Cell<Option<Engine>> = const { Cell::new(None) };
}

/// How much of a sweep has been answered, and the work that this took.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    pub(crate) points: u64,
    pub(super) work: u64,
}

/// A point's answer, the work that it took and the notes that it gave.
type Done<T> = (Result<T>, u64, Vec<Note>);

/// `take` gets each point with its answer, in the order in which the sweep visits them. Until
/// `may_share` says yes, the points are answered alone, so their pace is the same on any machine.
pub(super) fn answer_all<'a, T: Send + Sync>(
    counter: &mut Counter<'a, '_>,
    sweep: &Sweep<'a>,
    answer: impl Fn(&mut Counter<'a, '_>, &Point) -> Result<T> + Sync,
    may_share: impl Fn(Pace) -> Result<bool>,
    mut take: impl FnMut(&Point, Result<T>) -> Result<()>,
) -> Result<()> {
    let (mut pace, mut round) = (Pace::default(), vec![]);
    let (mut threads, mut has_asked_for_threads) = (1, false);
    sweep.visit(&mut |point| {
        let is_last = point.number == 0;
        if !has_asked_for_threads && !is_last && pace.work > WORK_ALONE && may_share(pace)? {
            (threads, has_asked_for_threads) = (threads::count(), true);
        }
        round.push(point.clone());
        let mut jobs = vec![];
        if threads > 1 {
            let most_jobs = JOBS_OF_THREAD * threads;
            let points_of_job = (WORK_OF_JOB * pace.points).div_ceil(pace.work) as usize;
            if round.len() < most_jobs * points_of_job && !is_last {
                return Ok(());
            }
            let points_of_job = round.len().div_ceil(most_jobs);
            jobs = share(counter, &round.chunks(points_of_job).collect::<Vec<_>>(), &answer);
        }
        let mut shared = jobs.into_iter().flatten();
        for point in round.drain(..) {
            let (result, work, notes) = shared.next().flatten().unwrap_or_else(|| {
                threads = 1;
                measured(counter, &point, &answer)
            });
            pace = Pace { points: pace.points + 1, work: pace.work + work };
            counter.context.notes.extend(notes);
            take(&point, result)?;
        }
        Ok(())
    })
}

/// The answers of each job. A point has none if a thread met a limit on it, or had before.
fn share<'a, T: Send + Sync>(
    like: &Counter<'a, '_>,
    jobs: &[&[Point]],
    answer: &(impl Fn(&mut Counter<'a, '_>, &Point) -> Result<T> + Sync),
) -> Vec<Vec<Option<Done<T>>>> {
    let (scenario, extras, decks) = (like.scenario, like.extras, like.decks);
    let sampling = like.dealer.sampling;
    let (progress, has_given_up) = (&like.context.progress, AtomicBool::new(false));
    let do_job = |points: &&[Point]| {
        let engine = ENGINE.take().unwrap_or_else(Engine::assisting);
        let mut context = Context { engine, progress: progress.clone(), notes: vec![] };
        let mut counter = Counter::new(scenario, &mut context, extras);
        (counter.decks, counter.dealer.sampling) = (decks, sampling);
        let each = points.iter().map(|point| {
            if has_given_up.load(Relaxed) {
                return None;
            }
            match measured(&mut counter, point, answer) {
                (result @ (Ok(_) | Err(Fault::Impossible(_))), work, _) => {
                    Some((result, work, std::mem::take(&mut counter.context.notes)))
                }
                _ => {
                    has_given_up.store(true, Relaxed);
                    None
                }
            }
        });
        let answers = each.collect();
        ENGINE.set(Some(context.engine).filter(|_| !has_given_up.load(Relaxed)));
        answers
    };
    threads::map(jobs, do_job)
}

/// Answers a point with the whole work limit. Its notes stay with the counter.
fn measured<'a, T>(
    counter: &mut Counter<'a, '_>,
    point: &Point,
    answer: &impl Fn(&mut Counter<'a, '_>, &Point) -> Result<T>,
) -> Done<T> {
    let before = counter.engine().work_done();
    counter.engine().renew_budget();
    let result = answer(counter, point);
    let is_done = matches!(result, Ok(_) | Err(Fault::Impossible(_)));
    counter.context.progress.rows_done.fetch_add(is_done.into(), Relaxed);
    (result, counter.engine().work_done() - before + WORK_OF_POINT, vec![])
}
