//! The worked cases of `tests/cases/`, whose answers were computed without this program.
//!
//! The note of a `refused` case is what its message must say. `LOW..HIGH` is an estimate in percent.

use crate::support::program::{TESTS, assert_says, run};

/// The cases allow a point either way for 100,000 games. A fifth of those games is quicker, and gets
/// this much more.
const FEWER_GAMES: (&str, f64) = ("--samples 20000", 0.3);

fn check_estimates(command: &str, ranges: &str) {
    let fewer = command.replace("--samples 100000", FEWER_GAMES.0);
    let answer = run(&format!("{fewer} --format value --percent")).answer();
    assert_eq!(answer.lines().count(), ranges.split(' ').count(), "{command}");
    let slack = if fewer == command { 0.0 } else { FEWER_GAMES.1 };
    for (figure, range) in answer.lines().zip(ranges.split(' ')) {
        let (low, high) = range.split_once("..").unwrap();
        let [figure, low, high] = [figure, low, high].map(|text| text.parse::<f64>().unwrap());
        assert!((low - slack..=high + slack).contains(&figure), "{command}: {figure}");
    }
}

fn check(file: &str) {
    let cases = std::fs::read_to_string(format!("{TESTS}/cases/{file}.tsv")).unwrap();
    assert!(cases.lines().count() > 1);
    for case in cases.lines().skip(1) {
        let [command, expected, note] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        if expected.contains("..") {
            check_estimates(command, expected);
            continue;
        }
        let format = match command.split(' ').next() {
            _ if command.contains("--format") => "",
            Some("choose") => "",
            Some("solve") => "--format value",
            _ => "--format value --fraction",
        };
        let ran = run(&format!("{command} {format}"));
        match expected {
            "refused" => assert_says(&ran.refusal(), &[note]),
            _ => assert_eq!(ran.answer().trim().replace('\n', " "), expected, "{command}"),
        }
    }
}

#[test]
fn calculator() {
    check("calculator");
}

#[test]
fn conditions() {
    check("conditions");
}

#[test]
fn lists() {
    check("lists");
}

#[test]
fn decisions() {
    check("decisions");
}

#[test]
fn speed() {
    check("speed");
}

#[test]
fn corrections() {
    check("corrections");
}

#[test]
fn mana() {
    check("mana");
}

#[test]
fn facts() {
    check("facts");
}

#[test]
fn in_play() {
    check("in-play");
}

#[test]
fn names() {
    check("names");
}

#[test]
fn ramp() {
    check("ramp");
}

#[test]
fn meant() {
    check("meant");
}

#[test]
fn values() {
    check("values");
}

#[test]
fn play() {
    check("play");
}

#[test]
fn games() {
    check("games");
}

#[test]
fn real_size() {
    check("real-size");
}

#[test]
fn pace() {
    check("pace");
}

#[test]
fn advice() {
    check("advice");
}

#[test]
fn big_mana() {
    check("big-mana");
}

#[test]
fn one_figure() {
    check("one-figure");
}
