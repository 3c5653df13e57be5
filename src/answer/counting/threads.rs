//! The threads that share long work.

use std::sync::{LazyLock, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Each thread has as much stack as the main one, which deep conditions need.
const STACK_BYTES: usize = 8 << 20;

/// A thread for each core, or `None` where there is one core or threads cannot be started.
static THREADS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let threads = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok();
    threads.filter(|threads| threads.current_num_threads() > 1)
});

/// How many threads share the work. Asking starts them.
pub(crate) fn count() -> usize {
    THREADS.as_ref().map_or(1, ThreadPool::current_num_threads)
}

/// Does each job on whichever thread is free, and returns the results in order.
pub(crate) fn map<J: Sync, T: Send + Sync>(jobs: &[J], work: impl Fn(&J) -> T + Sync) -> Vec<T> {
    let results: Vec<OnceLock<T>> = jobs.iter().map(|_| OnceLock::new()).collect();
    do_each(jobs.len(), &|job| _ = results[job].set(work(&jobs[job])));
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// This function is not generic, so that rayon's code is compiled once for all kinds of job.
fn do_each(jobs: usize, work: &(dyn Fn(usize) + Sync)) {
    match &*THREADS {
        Some(threads) => {
            threads.install(|| (0..jobs).into_par_iter().with_max_len(1).for_each(work))
        }
        None => (0..jobs).for_each(work),
    }
}
