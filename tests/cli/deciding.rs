//! `solve`, `best` and `wait`, against scans of the plain questions.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::deals::{Ratio, Window, condition};
use crate::support::dialogue::{ask, exact};
use crate::support::program::{assert_says, out, run};
use crate::support::seeded::seeded;

/// Some columns of an answer. A refusal has no rows, and an empty cell is an empty text.
fn columns<const N: usize>(line: &str, names: [&str; N]) -> [Vec<String>; N] {
    let answer = ask(&format!("{line} --fraction"));
    let text = |cell: &Value| match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    };
    let rows = answer["rows"].as_array().into_iter().flatten();
    names.map(|name| rows.clone().map(|row| text(row.get(name).expect(name))).collect())
}

fn column(line: &str, name: &str) -> Vec<String> {
    let [cells] = columns(line, [name]);
    cells
}

/// Each value of a sweep with its chance, exact and as printed.
fn scan(sweep: &str, unknown: &str) -> Vec<(u64, Ratio, String)> {
    let [values, above, below, printed] =
        columns(sweep, [unknown, "numerator", "denominator", "probability"]);
    let exact = |row: usize| Ratio::parse(&format!("{}/{}", above[row], below[row]));
    (0..values.len())
        .map(|row| (values[row].parse().unwrap(), exact(row), printed[row].clone()))
        .collect()
}

/// `sweep` gives the plain question for some values of the unknown; `range` has those searched.
fn assert_solve_equals_scan(
    solve: &str,
    sweep: impl Fn(&str) -> String,
    (unknown, range): (&str, &str),
    (tenths, largest): (usize, bool),
) {
    let rows = scan(&sweep(range), unknown);
    let mut reaching = rows.iter().filter(|(_, chance, _)| *chance >= Ratio::new(tenths, 10));
    let expected = if largest { reaching.next_back() } else { reaching.next() };
    let end = if largest { "--largest" } else { "" };
    let line = format!("solve --for {unknown} --target {tenths}/10 {solve} {end}");
    let ran = run(&format!("{line} --format value"));
    let code = if rows.is_empty() { 2 } else { i32::from(expected.is_none()) };
    let value = expected.map(|(value, ..)| value.to_string()).unwrap_or_default();
    assert_eq!((ran.out.trim(), ran.code), (&*value, Some(code)), "{line}");

    let [miss, chance] =
        columns(&line, ["near_miss", "near_miss_probability"]).map(|cells| cells.concat());
    let Some(&(value, ..)) = expected else {
        // Out of reach, the near miss is a value with the highest chance.
        let highest = rows.iter().map(|(_, chance, _)| chance).max();
        let named = rows.iter().find(|(value, ..)| value.to_string() == miss);
        assert_eq!(
            named.map(|(_, exact, printed)| (exact, printed)),
            highest.zip(Some(&chance)),
            "{line}"
        );
        return;
    };
    let next = if largest { Some(value + 1) } else { value.checked_sub(1) };
    let next = next.and_then(|next| scan(&sweep(&next.to_string()), unknown).pop());
    let is_cut_off = next.as_ref().is_some_and(|(_, chance, _)| *chance >= Ratio::new(tenths, 10));
    let next = next.map(|(value, _, printed)| (value.to_string(), printed)).unwrap_or_default();
    assert_eq!((miss, chance), next, "{line}");
    assert_eq!(ran.err.contains("cut the search off"), is_cut_off, "{line}");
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
        let sweep = |values: &str| format!("at-least {known} --{unknown} {values}");
        assert_solve_equals_scan(if bounded { &swept } else { &known }, sweep, (unknown, &range), (tenths, largest));
    }

    #[test]
    fn solving_for_a_group_equals_a_scan(
        need in condition(vec![Window::Hand, Window::Turn(2)]),
        (tenths, largest, mulligans) in (1..10usize, any::<bool>(), 0..2u8),
        range in select(vec!["", "=0..1", "=2..3,7"]),
    ) {
        let known = format!("--deck 14 --hand 3 --turn 3 --group b=1 --group c=2 --mulligans {mulligans} --need '{need}'");
        let sweep = |values: &str| format!("multivariate {known} --group a={values}");
        let searched = range.strip_prefix('=').unwrap_or("0..14");
        assert_solve_equals_scan(&format!("{known} --group a{range}"), sweep, ("a", searched), (tenths, largest));
    }

    /// One group takes a closed form; the same question as a need is counted draw by draw.
    #[test]
    fn waiting_for_one_group_equals_waiting_for_a_need(
        (copies, want, hand, limit) in (0..8u64, 0..4u64, 0..5u64, 0..25u64),
        on in select(vec!["play", "average"]),
    ) {
        let shared = format!("wait --deck 20 --hand {hand} --on {on} --limit {limit} --cost 1.5");
        let names = ["probability", "mean_draws", "median_draws", "mean_cost"];
        let as_need = columns(&format!("{shared} --group a={copies}:{want}+"), names);
        prop_assert_eq!(as_need[0].len(), 1);
        prop_assert_eq!(columns(&format!("{shared} --copies {copies} --want {want}"), names), as_need);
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
fn further_copies_of_a_single_card_are_still_one_name() {
    let past_the_range = "solve --for a --target 1% --largest --game magic --group a=0..1 \
                          --group b=1 --need 'unique([a,b])>=2'";
    assert_says(&out(past_the_range), &["outside the range 2 2.27%"]);
    let tron = "solve --for copies --list decks/misread/tron.txt --game magic --target 50%";
    let whole_tag = run(&format!("{tron} --card tron --given 'unique(tron)=3' --want 4"));
    assert_says(&whole_tag.refusal(), &["tell the --card's copies apart"]);
}

#[test]
fn a_range_that_cuts_the_search_off_is_named() {
    let ran = run("solve --for copies --target 50% --game magic --copies 20..30");
    assert_says(&ran.err, &["the range 20 to 30 cut the search off", "copies 19"]);
    assert!(!ran.answer().contains("one step short"));
}

#[test]
fn solve_searches_huge_ranges_and_lists() {
    let solve = |flags: &str| out(&format!("solve {flags} --format value"));
    assert_eq!(
        solve("--for deck --largest --target 1/1000000000 --copies 1 --hand 1"),
        "1000000000\n"
    );
    assert_eq!(solve("--for copies --target 50% --deck 999999999999 --hand 1"), "500000000000\n");
    assert_eq!(
        solve("--for copies --target 80% --list decks/forum.txt --card bolt --hand 7"),
        solve("--for copies --target 80% --deck 58 --hand 7")
    );
    assert_eq!(
        solve("--for shock --with shock --target 50% --list decks/forum.txt --card shock --hand 7"),
        "2\n"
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

proptest! {
    #![proptest_config(seeded(25))]
    #[test]
    fn slots_keep_just_the_splits_that_fill_them(
        counts in [(); 3].map(|()| select(vec!["0..3", "2,4,6", "5,0..1", "1,1", "3..3"])),
        slots in select(vec!["0", "5", "7", "4..6", "13,3"]),
    ) {
        let groups = format!("--deck 20 --hand 3 --group a={} --group b={} --group c={} --turn 1..2", counts[0], counts[1], counts[2]);
        let fills = |row: &&str| {
            let sum: u64 = row.split(',').skip(1).take(3).map(|count| count.parse::<u64>().unwrap()).sum();
            match slots {
                "4..6" => (4..=6).contains(&sum),
                _ => slots.split(',').any(|slots| slots == sum.to_string()),
            }
        };
        let all = out(&format!("best {groups} --top 999 --csv --no-header"));
        let expected: Vec<&str> = all.lines().filter(fills).collect();
        let ran = run(&format!("best {groups} --slots {slots} --top 4 --csv --no-header"));
        if expected.is_empty() {
            assert_says(&ran.refusal(), &["no split fills"]);
        } else {
            prop_assert_eq!(ran.out.lines().collect::<Vec<_>>(), &expected[..expected.len().min(4)]);
        }
    }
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
