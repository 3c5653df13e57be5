//! A line on standard error for work that lasts over a second, if that is a terminal.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::console::{Console, is_dumb, print_aside};
use crate::question::Progress;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

/// Dropping it clears the line.
pub(super) struct Indicator {
    progress: Arc<Progress>,
    /// Closing the channel stops the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Indicator {
    pub(super) fn start(console: &Console) -> Self {
        let progress = Arc::new(Progress::default());
        let painter = (console.stderr_is_terminal && !is_dumb()).then(|| {
            let (stop, stopped) = mpsc::channel();
            let progress = progress.clone();
            let thread = thread::Builder::new().spawn(move || paint(&progress, &stopped));
            Some((stop, thread.ok()?))
        });
        Self { progress, painter: painter.flatten() }
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// A writer that clears the line before its output could run into it.
    pub(super) fn around(self, out: impl Write) -> impl Write {
        let is_file = self.painter.is_some()
            && std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
        Guarded { indicator: self, out, is_file }
    }

    fn stop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Drop for Indicator {
    fn drop(&mut self) {
        self.stop();
    }
}

fn paint(progress: &Progress, stopped: &mpsc::Receiver<()>) {
    let start = Instant::now();
    let mut pause = QUIET_START;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let doing = match (progress.rows_done.load(Relaxed), progress.rows.load(Relaxed)) {
            (done, rows) if done == rows && rows > 0 => "writing".into(),
            (_, 0 | 1) => "working".into(),
            (done, rows) => format!("counting row {done} of {rows}"),
        };
        print_aside(&format!("\r{doing}, {} s\x1b[K", start.elapsed().as_secs()));
        pause = REFRESH;
    }
    if pause == REFRESH {
        print_aside("\r\x1b[K");
    }
}

struct Guarded<W> {
    indicator: Indicator,
    out: W,
    /// A pipe may end on the same terminal, as with a pager, but a file cannot.
    is_file: bool,
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_file {
            self.indicator.stop();
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
