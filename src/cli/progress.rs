//! A progress bar on standard error, for work that lasts over a second.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::answer::Progress;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// The thread that keeps the bar up to date. Dropping it clears the bar.
struct Indicator {
    stop: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Indicator {
    /// Returns `None` if no thread can be had; the work then goes on unseen.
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
    let (bar, mut pause) = (ProgressBar::no_length(), QUIET_START);
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let (template, done, all) = stage(progress);
        bar.set_style(style(template));
        bar.update(|state| {
            state.set_len(all);
            state.set_pos(done.min(all));
        });
        pause = REFRESH;
    }
    bar.finish_and_clear();
}

/// Returns the template of the bar, how much is done, and how much there is to do.
fn stage(progress: &Progress) -> (&'static str, u64, u64) {
    let Progress { rows_done, rows, games_done, games } = progress;
    let [rows_done, rows, games_done, games] =
        [rows_done, rows, games_done, games].map(|count| count.load(Relaxed));
    if rows > 0 && rows_done == rows {
        ("{spinner} writing", 0, 0)
    } else if rows > 1 {
        ("working {wide_bar} {pos} of {len} rows, {eta} left", rows_done, rows)
    } else if games > 0 {
        ("playing {wide_bar} {pos} of {len} games, {eta} left", games_done, games)
    } else {
        ("{spinner} working, {elapsed}", 0, 0)
    }
}

/// A bar for the bytes of a file, whose length may be unknown. Dropping it clears it.
pub(super) fn of_reading(length: Option<u64>, is_shown: bool) -> ProgressBar {
    let template = match length {
        Some(_) => "reading {wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left",
        None => "{spinner} reading: {decimal_bytes}",
    };
    let target = if is_shown { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    ProgressBar::with_draw_target(length, target).with_style(style(template))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}

/// A writer that clears the bar before its output could run into it.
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
