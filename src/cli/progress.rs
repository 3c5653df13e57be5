//! A progress line on standard error, for work that lasts over a second.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::console::{print_aside, stderr_width};
use crate::answer::Progress;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
const MEGABYTE: u64 = 1_000_000;

/// The thread that paints the progress line. Dropping it clears the line.
struct Indicator {
    stop: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Indicator {
    /// `None` if no thread can be had; the work then goes on unseen.
    fn start(progress: Arc<Progress>) -> Option<Self> {
        let (stop, stopped) = mpsc::channel();
        let painter = thread::Builder::new().spawn(move || paint(&progress, &stopped)).ok()?;
        Some(Self { stop, painter: Some(painter) })
    }
}

impl Drop for Indicator {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.painter.take().map(JoinHandle::join);
    }
}

fn paint(progress: &Progress, stopped: &Receiver<()>) {
    let (start, mut pause, mut shown) = (Instant::now(), QUIET_START, 0);
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let mut line = format!("{}, {} s", words(progress), start.elapsed().as_secs());
        // A line that wrapped could not be written over.
        if let Some(width) = stderr_width() {
            line.truncate(width.saturating_sub(1));
        }
        print_aside(&format!("\r{line:shown$}"));
        (pause, shown) = (REFRESH, line.len());
    }
    if shown > 0 {
        print_aside(&format!("\r{:shown$}\r", ""));
    }
}

fn words(progress: &Progress) -> String {
    let load = |count: &AtomicU64| count.load(Relaxed);
    match (load(&progress.bytes_done), load(&progress.bytes)) {
        (0, _) => match (load(&progress.rows_done), load(&progress.rows), load(&progress.games)) {
            (done, rows @ 1.., _) if done == rows => "writing".into(),
            (_, 0 | 1, 0) => "working".into(),
            (_, 0 | 1, games) => {
                format!("playing: {} of {games} games", load(&progress.games_done).min(games))
            }
            (done, rows, _) => format!("counting: {done} of {rows} rows"),
        },
        (done, 0) => format!("reading: {} MB", done / MEGABYTE),
        (done, bytes) => format!("reading: {} of {} MB", done / MEGABYTE, bytes / MEGABYTE),
    }
}

/// A writer that clears the line before its output could run into it.
pub(super) struct Guarded<W> {
    indicator: Option<Indicator>,
    out: W,
    /// A pipe may end on the same terminal, as with a pager, but a file cannot.
    is_file: bool,
}

impl<W> Guarded<W> {
    pub(super) fn new(out: W) -> Self {
        Self { indicator: None, out, is_file: false }
    }

    pub(super) fn show(&mut self, progress: &Arc<Progress>) {
        if self.indicator.is_none() {
            self.indicator = Indicator::start(progress.clone());
            self.is_file = std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
        }
    }

    pub(super) fn hide(&mut self) {
        self.indicator = None;
    }
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_file {
            self.indicator = None;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
