//! The threads that share long work.

use std::sync::LazyLock;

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
pub(crate) fn map<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> T + Sync) -> Vec<T> {
    match &*THREADS {
        Some(threads) => threads.install(|| jobs.par_iter().with_max_len(1).map(&work).collect()),
        None => jobs.iter().map(work).collect(),
    }
}
