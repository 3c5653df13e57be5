//! Wall time and peak memory of whole processes.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
const LEAST_ROUNDS: usize = 7;
const MOST_ROUNDS: usize = 1001;
const TIME_PER_RACE: Duration = Duration::from_secs(4);

pub struct Program {
    path: PathBuf,
    arguments: Vec<String>,
}

impl Program {
    /// The program is looked up once, so that no run pays for searching the path.
    pub fn new<const N: usize>(name: &str, arguments: [&str; N]) -> Self {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let found = std::env::split_paths(&folders)
            .map(|folder| folder.join(name))
            .find(|path| path.is_file());
        Self { path: found.unwrap_or(name.into()), arguments: arguments.map(String::from).into() }
    }

    pub fn hyper(line: &str) -> Self {
        Self {
            path: env!("CARGO_BIN_EXE_hyper").into(),
            arguments: shlex::split(line).expect("balanced quotes"),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // Cargo's library path would make every program search it for libc.
        command.args(&self.arguments).env_remove("LD_LIBRARY_PATH").env_remove("HYPER_GAME");
        command.env("HYPER_CARDS", format!("{TESTS}/no-such-folder"));
        command.current_dir(TESTS).stdin(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub fn output(&self) -> Option<String> {
        let output = self.command().output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    }

    fn milliseconds(&self) -> f64 {
        let mut command = self.command();
        command.stdout(Stdio::null());
        let start = Instant::now();
        let status = command.status().expect("a program that starts");
        let elapsed = start.elapsed();
        assert!(status.success(), "{} failed", self.path.display());
        elapsed.as_secs_f64() * 1000.0
    }

    pub fn peak_megabytes(&self) -> Option<f64> {
        let mut time = Command::new("/usr/bin/time");
        let output = time
            .current_dir(TESTS)
            .args(["-f", "%M"])
            .arg(&self.path)
            .args(&self.arguments)
            .stdout(Stdio::null())
            .output()
            .ok()?;
        let kibibytes: f64 =
            String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

/// Each program's median in milliseconds. They take turns, so that noise falls on both alike.
pub fn in_turn(programs: [&Program; 2]) -> [f64; 2] {
    let mut times = [vec![], vec![]];
    let start = Instant::now();
    while times[0].len() < LEAST_ROUNDS
        || (times[0].len() < MOST_ROUNDS && start.elapsed() < TIME_PER_RACE)
    {
        for (times, program) in times.iter_mut().zip(programs) {
            times.push(program.milliseconds());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn shown(megabytes: Option<f64>) -> String {
    megabytes.map_or("?".into(), |megabytes| format!("{megabytes:.1}"))
}
