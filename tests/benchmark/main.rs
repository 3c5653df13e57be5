//! `cargo bench`: times whole processes in turn against exact peers, then against larger inputs.
//!
//! It exits with 1 if a peer disagrees, a target is missed, or it has compared nothing. A missing peer
//! is skipped. `cargo bench -- WORD` runs only the rows with that word in their name. Rows such as
//! `ponder` are named after their notes in `tests/cases`.

mod growth;
mod measure;

use std::path::Path;
use std::process::ExitCode;

use measure::{Program, in_turn};

const SIMPLEST: &str = "at-least --deck 60 --copies 4 --hand 7";
const BATCH: u32 = 10_000;
const GRID: &str = "table --deck 99 --copies 1..60 --hand 1..60 --want 3 --csv --decimals 6";
const SWEEP: &str =
    "at-least --deck 100..199 --copies 1..100 --hand 1..100 --want 3 --csv --decimals 6";

/// Two programs, and the most that the first may take for each second of the other.
struct Race {
    work: &'static str,
    ours: Program,
    rival: &'static str,
    theirs: Program,
    /// Whether the two must print the same.
    same_answer: bool,
    most_ratio: f64,
    most_megabytes: Option<f64>,
}

/// The command of a row in `tests/cases`, by the name with which its note starts.
fn case(name: &str) -> &'static str {
    let files = [
        include_str!("../cases/speed.tsv"),
        include_str!("../cases/pace.tsv"),
        include_str!("../cases/real-size.tsv"),
    ];
    let is_named =
        |row: &&str| row.rsplit('\t').next().and_then(|note| note.split(". ").next()) == Some(name);
    let row = files.into_iter().flat_map(str::lines).find(is_named).expect("a row of that name");
    row.split('\t').next().unwrap_or(row)
}

fn races(folder: &Path) -> Vec<Race> {
    let against_gp = |work: &'static str, ours: &str, call: &str, most_ratio, most_megabytes| {
        let script = folder.join(format!("{}.gp", work.replace([' ', ','], "-")));
        std::fs::write(&script, format!("{}\n{call};\nquit\n", include_str!("peer.gp")))
            .expect("a scratch file");
        let theirs = Program::new("gp", ["-q", "-f", "-s", "64M", &script.to_string_lossy()]);
        Race {
            work,
            ours: Program::hyper(ours),
            rival: "PARI/GP",
            theirs,
            same_answer: true,
            most_ratio,
            most_megabytes,
        }
    };
    let against_icepool = |work| Race {
        work,
        ours: Program::hyper(&format!("{} --format value --fraction", case(work))),
        rival: "icepool",
        theirs: Program::new(
            &python(),
            [concat!(env!("CARGO_MANIFEST_DIR"), "/tests/benchmark/peer.py"), work],
        ),
        same_answer: true,
        most_ratio: 1.0 / 20.0,
        most_megabytes: None,
    };
    let against = |work, ours: &str, rival, theirs, most_ratio, most_megabytes| Race {
        work,
        ours: Program::hyper(ours),
        rival,
        theirs,
        same_answer: false,
        most_ratio,
        most_megabytes,
    };
    let on_list = |work, line: &str, most_ratio, most_megabytes| {
        against(
            work,
            line,
            "one question",
            Program::hyper(SIMPLEST),
            most_ratio,
            Some(most_megabytes),
        )
    };
    let pace = |work, most_ratio| {
        against(work, case(work), "one question", Program::hyper(SIMPLEST), most_ratio, Some(300.0))
    };
    let batch = folder.join("batch.hyper");
    let lines = (0..BATCH).map(|at| {
        format!(
            "at-least --deck {} --copies {} --hand {}\n",
            60 + at % 40,
            1 + at / 40 % 25,
            1 + at / 1000
        )
    });
    std::fs::write(&batch, lines.collect::<String>()).expect("a scratch file");
    let (tail, numbers) = (case("tail-1e6"), "(10^6, 300000, 10^5, 30100)");
    vec![
        against_gp(
            "one question",
            &format!("{SIMPLEST} --format value --fraction"),
            "print(at_least(60, 4, 7, 1))",
            1.0,
            None,
        ),
        against_gp("60 by 60 grid", GRID, "grid(99, 60, 3)", 1.0 / 2.0, None),
        against_gp("a million rows", SWEEP, "sweep(100, 199, 100, 3)", 1.0 / 4.0, Some(350.0)),
        against_icepool("twelve-groups"),
        against_icepool("eighteen-pairs"),
        against_icepool("curve"),
        against_icepool("five-colours"),
        against_gp("tail-1e6, digits", tail, &format!("tail_digits{numbers}"), 1.0, Some(100.0)),
        against_gp(
            "tail-1e6, as a need",
            "multivariate --deck 1000000 --hand 100000 --group 300000:30100+ --format value",
            &format!("tail_digits{numbers}"),
            1.0,
            Some(100.0),
        ),
        against_gp(
            "tail-1e6, fraction",
            &format!("{tail} --fraction"),
            &format!("tail_fraction{numbers}"),
            1.5,
            None,
        ),
        against(
            "mana-base",
            &format!("{} --format value", case("mana-base")),
            "one question",
            Program::hyper(SIMPLEST),
            10.0,
            None,
        ),
        pace("tags-keep", 20.0),
        pace("lands-random", 30.0),
        pace("tags-best", 250.0),
        pace("lands-best", 100.0),
        pace("combos-best", 1500.0),
        pace("curve-builds", 100.0),
        against(
            "10,000 questions",
            &format!("run '{}' --format value", batch.display()),
            "one question",
            Program::hyper(&format!("{SIMPLEST} --format value")),
            f64::from(BATCH) / 30.0,
            Some(15.0),
        ),
        pace("pots", 200.0),
        pace("ponder", 500.0),
        pace("prizes", 500.0),
        on_list("two-drakloak", case("two-drakloak"), 1000.0, 500.0),
        on_list("charizard", case("charizard"), 1000.0, 500.0),
        on_list("all-pots", case("all-pots"), 1000.0, 500.0),
        on_list("cantrips-4", case("cantrips-4"), 5000.0, 500.0),
        on_list(
            "Pokémon, all effects",
            "multivariate --list examples/dragapult.txt --on second --turn 2 --effect all \
             --need 'dreepy>=2 by turn 1 and drakloak>=2'",
            2000.0,
            500.0,
        ),
        on_list("mana, 60 cards", "mana examples/rock.txt", 500.0, 200.0),
        on_list("mana, a draft pool", "mana examples/pool.txt", 20.0, 200.0),
        on_list("mana, Jund, counted", "mana decks/mana/jund.txt --fraction", 20.0, 200.0),
        on_list("mana, Jund, 1 swap", "mana decks/mana/jund.txt --swaps 1", 500.0, 200.0),
        on_list("mana, five colours", "mana decks/five-colours.txt", 500.0, 200.0),
        on_list(
            "commander by turn",
            "table --list decks/ramp/sultai.txt --turn 3..7 --need 'cast(commander)' --keep karsten",
            1000.0,
            100.0,
        ),
        on_list("mana, Commander", "mana decks/ramp/abzan.txt", 1000.0, 100.0),
        on_list(
            "mana, 8 steps",
            "mana decks/ramp/abzan.txt --swaps 8 --stepwise --among 'land; Temple Garden; Overgrown Tomb'",
            5000.0,
            500.0,
        ),
    ]
}

/// The interpreter itself: a version manager's wrapper script would slow the peer unfairly.
fn python() -> String {
    let found = Program::new("python3", ["-c", "import sys; print(sys.executable)"]).output();
    found.map_or("python3".into(), |path| path.trim().into())
}

/// How to install a peer, if it is not there.
fn missing(rival: &str) -> Option<&'static str> {
    let (probe, install) = match rival {
        "icepool" => (Program::new("python3", ["-c", "import icepool"]), "pip install icepool"),
        "PARI/GP" => (Program::new("gp", ["--version-short"]), "apt install pari-gp"),
        _ => return None,
    };
    probe.output().is_none().then_some(install)
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let (mut all_hold, mut compared) = (true, 0);
    println!(
        "{:20}{:>10}{:>8}  {:14}{:>10}{:>8}{:>9}",
        "work", "hyper ms", "MB", "against", "ms", "ratio", "at most"
    );
    let word = std::env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or_default();
    let races = races(folder.path()).into_iter().filter(|race| race.work.contains(&word));
    for Race { work, ours, rival, theirs, same_answer, most_ratio, most_megabytes } in races {
        if let Some(install) = missing(rival) {
            println!("{work:20}skipped: {rival} is missing; get it with `{install}`");
            continue;
        }
        let agrees = ours
            .output()
            .zip(theirs.output())
            .is_some_and(|(ours, theirs)| !same_answer || (ours == theirs && !ours.is_empty()));
        compared += usize::from(same_answer);
        let [our_time, their_time] = in_turn([&ours, &theirs]);
        let (ratio, megabytes) = (our_time / their_time, ours.peak_megabytes());
        let is_small = most_megabytes.is_none_or(|most| megabytes.is_some_and(|used| used < most));
        let verdict = match (agrees, ratio <= most_ratio && is_small) {
            (false, _) => "THE ANSWERS DIFFER",
            (_, false) => "MISSED",
            _ => "",
        };
        all_hold &= verdict.is_empty();
        let megabytes = measure::shown(megabytes);
        println!(
            "{work:20}{our_time:10.2}{megabytes:>8}  {rival:14}{their_time:10.2}{ratio:8.3}{most_ratio:9.3} {verdict}"
        );
    }
    if growth::NAME.contains(&word) {
        growth::print(folder.path());
    }
    if Program::new("true", []).peak_megabytes().is_none() {
        println!("\nPeak memory needs GNU time; install it with `apt install time`.");
    }
    let lacks_peers = compared == 0 && word.is_empty();
    if lacks_peers {
        println!("\nNo peer was found, so no answer was compared.");
    }
    ExitCode::from(u8::from(!all_hold || lacks_peers))
}
