//! The routes that only large questions take, against the same questions on the plain routes, which
//! are tested against enumeration elsewhere.

use proptest::prelude::*;

use crate::support::deals::{Condition, Window, condition, sum};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, command, finish, run, run_with};
use crate::support::seeded::seeded;

const TAILS: &str = "tails of the hypergeometric formula";
const PASS: &str = "one pass over the piles";
const POLYNOMIAL: &str = "one polynomial";
const HANDS_BY_CLASS: &str = "opening hands as the keep rules tell them apart";

/// The exact answers of a question that must be counted by this route.
#[track_caller]
fn by(route: &str, line: &str) -> String {
    let ran = run(&format!("{line} --format value --fraction --explain"));
    assert_says(&ran.err, &[&format!("Counted by {route}")]);
    ran.answer().trim().replace('\n', " ")
}

#[test]
fn tails_equal_the_formula_and_a_pass() {
    let deck = "--deck 900 --hand 200";
    let formula =
        by("the hypergeometric formula", &format!("at-least {deck} --copies 300 --want 70"));
    let need = format!("multivariate {deck} --group a=300 --group b=1 --need");
    assert_eq!(by(TAILS, &format!("{need} 'a>=70'")), formula);
    assert_eq!(
        by(TAILS, &format!("{need} 'a:60..65 or not a<70'")),
        by(PASS, &format!("{need} '(a:60..65 or not a<70) and b<2'"))
    );
}

#[test]
fn cores_do_not_decide_a_refusal() {
    // A forecast refuses this one, and says how many builds its pace would allow.
    let line = "mana decks/five-colours.txt --swaps 2 --format value";
    let with = |threads| finish(command(line).env("RAYON_NUM_THREADS", threads), b"").refusal();
    assert_eq!(with("1"), with("3"));
}

proptest! {
    #![proptest_config(seeded(3))]
    /// A long sweep becomes a polynomial, and is shared among threads.
    #[test]
    fn a_long_sweep_equals_its_rows_asked_alone(
        parts in prop::array::uniform3(condition(vec![Window::Hand, Window::Turn(2), Window::Cards(6, 9)])),
        terms in prop::option::of(sum(condition(vec![Window::Turn(3)]))),
        picks in prop::collection::vec(0..7usize.pow(4), 12),
    ) {
        let [a, b, c] = parts;
        let need = format!("a by turn 1 and ({a} or b by turn 2) and ({b} or {c} or c by turn 3)");
        let goal = terms.map_or(format!("--need '{need}'"), |terms| format!("--mean '{}' --given '{need}'", Condition::Value(terms)));
        let ask = |route, counts: [String; 4]| {
            let groups = ["a", "b", "c", "a/c"].iter().zip(counts).map(|(name, count)| format!(" --group {name}={count}"));
            by(route, &format!("multivariate --game magic --turn 4 {goal} {}", groups.collect::<String>()))
        };
        let all = ask(POLYNOMIAL, ["1..7"; 4].map(String::from));
        let all: Vec<&str> = all.split(' ').collect();
        for pick in picks {
            prop_assert_eq!(all[pick], ask(PASS, [343, 49, 7, 1].map(|place| (pick / place % 7 + 1).to_string())), "{}", goal);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]
    /// With free mulligans nothing is bottomed, so a kept hand is a window.
    #[test]
    fn hands_by_class_equal_windows(counts in prop::array::uniform10(1..6usize), fewest in 1..4usize) {
        let groups: String = counts.iter().enumerate().map(|(at, count)| format!(" --group p{at}/t{}/u{}={count}", at % 3, at % 4)).collect();
        let deck = format!("multivariate --game commander --turn 3 --group land=30 {groups}");
        let (need, keep) = ("t0 and u1 and t2 by turn 2 and separate(t1, u2, u3) and land>=3", format!("land>={fewest} in hand"));
        let mean = format!("--need '{need} as n' --need '{keep} as k' --mean 'if(n and k)' --mean 'if(not k)' --mean n");
        let parts: Vec<_> = exact(&format!("{deck} {mean}")).split(' ').map(crate::support::deals::Ratio::parse).collect();
        let played = by(HANDS_BY_CLASS, &format!("{deck} --need '{need}' --keep '{keep}'"));
        prop_assert_eq!(played, parts[0].plus(parts[1].times(parts[2])).to_string());
    }
}

#[test]
fn threads_change_neither_the_order_nor_the_notes() {
    let sweep = "at-least --deck 100..140 --copies 90..120 --hand 1..40 --want 20";
    let all = run(&format!("{sweep} --csv --no-header"));
    let lines = (100..=140).map(|deck| sweep.replace("100..140", &deck.to_string()));
    assert_eq!(
        all.out,
        run_with("run - --csv --no-header", lines.collect::<Vec<_>>().join("\n")).out
    );
    assert!(
        all.err.contains("left out 8400 impossible combinations; in the first, 101 copies"),
        "{}",
        all.err
    );
}
