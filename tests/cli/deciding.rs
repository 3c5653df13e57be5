//! `solve`, `best` and `wait`, against scans of the plain questions.

use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Ratio, Window, condition};
use crate::run::{assert_says, exact, out, run, seeded};

/// One column of a command's CSV.
fn column(line: &str, name: &str) -> Vec<String> {
    let text = run(&format!("{line} --csv --fraction")).out;
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let at = reader.headers().unwrap().iter().position(|header| header == name);
    reader.records().map(|row| row.unwrap()[at.unwrap()].to_owned()).collect()
}

fn assert_solve_equals_scan(solve: &str, sweep: &str, unknown: &str, tenths: usize, largest: bool) {
    let chances = column(sweep, "numerator").into_iter().zip(column(sweep, "denominator"));
    let reaches = chances
        .map(|(above, below)| Ratio::parse(&format!("{above}/{below}")) >= Ratio::new(tenths, 10));
    let values = column(sweep, unknown);
    let mut reaching =
        values.iter().zip(reaches).filter(|(_, reaches)| *reaches).map(|(value, _)| value);
    let expected = if largest { reaching.next_back() } else { reaching.next() };
    let line = format!(
        "solve --for {unknown} --target {tenths}/10 {solve} {} --format value",
        if largest { "--largest" } else { "" }
    );
    let ran = run(&line);
    let code = if values.is_empty() { 2 } else { i32::from(expected.is_none()) };
    assert_eq!(
        (ran.out.trim(), ran.code),
        (expected.map_or("", String::as_str), Some(code)),
        "{line}"
    );
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn solving_one_group_equals_a_scan(
        unknown in select(vec!["copies", "hand", "turn", "extra", "deck"]),
        want in select(vec!["0", "1", "2", "5", "turn"]),
        values in [1..25u64, 0..9u64, 0..8u64, 0..4u64, 0..2u64],
        (tenths, largest, bounded) in (0..=10usize, any::<bool>(), any::<bool>()),
    ) {
        let known = ["deck", "copies", "hand", "turn", "extra"].into_iter().zip(values).filter(|(flag, _)| *flag != unknown);
        let known = known.map(|(flag, value)| format!("--{flag} {value} ")).collect::<String>() + &format!("--want {want}");
        let bounded = bounded || unknown == "deck";
        let range = if bounded { "3..9,12,20..30".into() } else { format!("{}..{}", u8::from(unknown == "turn"), values[0]) };
        let swept = format!("{known} --{unknown} {range}");
        assert_solve_equals_scan(if bounded { &swept } else { &known }, &format!("at-least {swept}"), unknown, tenths, largest);
    }

    #[test]
    fn solving_for_a_group_equals_a_scan(
        need in condition(vec![Window::Hand, Window::Turn(2)]),
        (tenths, largest, mulligans) in (1..10usize, any::<bool>(), 0..2u8),
    ) {
        let known = format!("--deck 14 --hand 3 --turn 3 --group b=3 --group a.c=2 --mulligans {mulligans} --need '{need}'");
        assert_solve_equals_scan(&format!("{known} --group a"), &format!("multivariate {known} --group a=0..14"), "a", tenths, largest);
    }

    /// One group takes a closed form; the same question as a need is counted draw by draw.
    #[test]
    fn waiting_for_one_group_equals_waiting_for_a_need(
        (copies, want, hand, limit) in (0..8u64, 0..4u64, 0..5u64, 0..25u64),
        on in select(vec!["play", "average"]),
    ) {
        let shared = format!("wait --deck 20 --hand {hand} --on {on} --limit {limit} --cost 1.5");
        for name in ["probability", "mean_draws", "median_draws", "mean_cost"] {
            let as_need = column(&format!("{shared} --group a={copies}:{want}+"), name);
            prop_assert_eq!(as_need.len(), 1);
            prop_assert_eq!(column(&format!("{shared} --copies {copies} --want {want}"), name), as_need);
        }
    }
}

#[test]
fn solve_reports_the_near_miss_and_sweeps_the_rest() {
    let line = "solve --for copies --target 50% --game magic --turn 4..5 --want turn";
    assert_eq!(column(line, "copies"), ["22", "25"]);
    assert_eq!(column(line, "near_miss"), ["21", "24"]);
    let missed = run("solve --for land --target 95% --game magic --group land:2..4");
    assert_eq!(missed.code, Some(1));
    assert_says(&missed.err, &["95% is out of reach", "land 25, with 77.84%"]);
}

#[test]
fn solve_searches_huge_ranges_and_lists() {
    assert_eq!(
        exact("solve --for deck --largest --target 1/1000000000 --copies 1 --hand 1"),
        "1000000000"
    );
    assert_eq!(
        exact("solve --for copies --target 50% --deck 999999999999 --hand 1"),
        "500000000000"
    );
    let plain = exact("solve --for copies --target 80% --deck 58 --hand 7");
    assert_eq!(
        exact("solve --for copies --target 80% --list decks/forum.txt --card bolt --hand 7"),
        plain
    );
    assert_eq!(
        exact(
            "solve --for shock --with shock --target 50% --list decks/forum.txt --card shock --hand 7"
        ),
        "2"
    );
}

#[test]
fn best_sorts_the_splits_that_fill_the_slots() {
    let groups = "--game yugioh --group a=1..12:1+ --group b=1..12:2+ --group fixed=2";
    let chance = |a: usize| {
        Ratio::parse(&exact(&format!(
            "multivariate --game yugioh --group {a}:1+ --group {}:2+",
            15 - a
        )))
    };
    let mut expected: Vec<usize> = (3..=12).collect();
    expected.sort_by_cached_key(|&a| std::cmp::Reverse(chance(a)));
    let expected: Vec<String> = expected.iter().map(usize::to_string).collect();
    assert_eq!(column(&format!("best {groups} --slots 15 --top 99"), "a"), expected);
    assert_eq!(column(&format!("best {groups} --slots 15 --top 2"), "a"), expected[..2]);
    assert_eq!(column(&format!("best {groups}"), "a").len(), 10);
}

#[test]
fn wait_gives_its_figures_and_each_draw() {
    assert_eq!(
        out("wait --deck 28 --copies 2 --limit 4 --cost 2 --csv --decimals 3"),
        "deck,copies,want,hand,limit,cost,seen,probability,mean_draws,median_draws,mean_cost\n28,2,1,0,4,2,0,0.270,3.582,4,7.164\n"
    );
    assert_eq!(column("wait --deck 28 --copies 1", "median_draws"), ["14"]);
    assert_says(&out("wait --deck 4 --copies 1"), &["1 25.00% 25.00%", "4 25.00% 100.00%"]);
    assert_eq!(exact("wait --deck 1000000000000 --copies 1"), "1000000000001/2");
}

#[test]
fn wait_takes_what_is_given_and_mulligans() {
    assert_eq!(exact("wait --deck 10 --hand 3 --copies 1 --given copies:0"), "4");
    // A hand of one, redrawn once for free unless it is the hit: the wait is 2, 9 times in 16.
    assert_eq!(exact("wait --deck 4 --hand 1 --copies 1 --mulligans 1 --free-mulligans 1"), "9/8");
    let within = column("wait --game magic --copies 4 --limit 2 --mulligans 3", "probability");
    assert_eq!(
        within,
        column("at-least --game magic --copies 4 --extra 2 --mulligans 3", "probability")
    );
}
