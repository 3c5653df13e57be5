//! What the manual says is accepted is answered, and what lies past it is refused by name.

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, run, run_with};

#[test]
fn a_long_deep_condition_is_answered() {
    let clauses = vec!["(a >= 1 and b >= 0)"; 3000].join(" or ");
    let need = format!("{}{clauses}{}", "not (".repeat(200), ")".repeat(200));
    assert!(need.len() > 64 << 10);
    assert_eq!(
        exact(&format!("multivariate --game magic --group a=4 --group b=4 --need '{need}'")),
        "38962/97527"
    );
}

#[test]
fn the_deepest_nesting_fits_the_stack_in_every_part_of_an_answer() {
    let need = format!("{}a{}", "(b or (a and ".repeat(249), ")) in hand".repeat(249));
    let text = run(&format!(
        "multivariate --game magic --group a=2 --group b=2 --need '{need}' --mulligans 1 --explain"
    ))
    .answer();
    assert_says(&text, &["without 39.95%"]);
}

const TWO_GROUPS: &str = "multivariate --game magic --group a=4 --group b=4";

/// The condition `a`, put `depth` times between `before` and `after`.
fn nested(before: &str, after: &str, depth: usize) -> String {
    format!("{TWO_GROUPS} --need '{}a{}'", before.repeat(depth), after.repeat(depth))
}

#[test]
fn functions_nest_a_hundred_deep() {
    let least = |depth| format!("{}a{} >= 1", "min(".repeat(depth), ", 9)".repeat(depth));
    let least = |depth| format!("{TWO_GROUPS} --need '{}'", least(depth));
    for line in [least(100), nested("if(", ")>0", 100)] {
        assert_says(&run(&format!("{line} --mulligans 1 --explain")).answer(), &["39.95%"]);
    }
    for line in [least(101), nested("if(", ")>0", 101)] {
        assert_says(&run(&line).refusal(), &["limit of 500 levels", "min, max or if as 5"]);
    }
}

#[test]
fn functions_side_by_side_do_not_deepen_a_label() {
    let wide = ["min(a, 1)"; 600].join(" + ");
    let rows = exact(&format!("{TWO_GROUPS} --need '{wide} >= 1 as wide' --need 'not wide'"));
    assert_eq!(rows, "38962/97527 58565/97527");
}

#[test]
fn nested_equalities_of_truths_do_not_grow() {
    for after in [")=1", ")=0", ")!=0", ")!=1", ")=1..2"] {
        assert_eq!(exact(&nested("if(", after, 80)), "38962/97527", "{after}");
    }
    let chain: String = (0..60).map(|n| format!(" --need 'n{n}=1 as n{}'", n + 1)).collect();
    let rows = exact(&format!("{TWO_GROUPS} --need 'a as n0'{chain}"));
    assert_eq!(rows, ["38962/97527"; 61].join(" "));
}

#[test]
fn nested_equalities_of_counts_do_not_grow() {
    let twice = exact(&format!("{TWO_GROUPS} --need 'a and b <= 1'"));
    assert_eq!(exact(&nested("if(", ")+b=1", 6)), twice);
    assert_eq!(exact(&nested("if(", ")+b=1", 40)), twice);
}

#[test]
fn a_list_of_four_mebibytes_is_read() {
    let list: String = (0..200_000).map(|card| format!("1 Card number {card:07}\n")).collect();
    assert!(list.len() > 4 << 20);
    let ran = run_with(
        "at-least --list - --card 'card number 0000007' --hand 8 --format value --fraction",
        list,
    );
    assert_eq!(ran.answer(), "1/25000\n");
}

#[test]
fn a_million_rows_are_answered() {
    let rows = run("at-least --deck 1..1000000 --copies 1 --hand 1 --format value").answer();
    assert_eq!((rows.lines().count(), rows.lines().last()), (1_000_000, Some("0.000001")));
}

#[test]
fn sizes_are_refused_with_their_limit() {
    for (line, limit) in [
        ("at-least --deck 1000..9999 --copies 1..999 --hand 1..999", "limit of 2000000"),
        (
            "at-least --deck 20000000 --copies 10000000 --hand 10000000 --want 5000000",
            "size limit of 6000000",
        ),
        ("at-least --deck 1000000 --copies 300000 --hand 1..100000", "size limit of one answer"),
        ("single --deck 1000000 --copies 300000 --hand 100000", "--want"),
        ("choose 1000000000000 500000000000", "size limit"),
        (
            "multivariate --deck 1000 --hand 100 --group a=100:20+ --group b=100:20+ --mulligans 1 \
             --mulligan-rule swap",
            "too many distinct opening hands",
        ),
        ("at-least --deck 60 --copies 4 --hand 7 --games 50000 --times 20000+", "--times nearer"),
        ("wait --deck 9000 --group a=1 --group b=1", "--limit"),
    ] {
        assert_says(&run(line).refusal(), &[limit]);
    }
    let long = format!("{}a", "a or ".repeat(60_000));
    assert_says(
        &run_with("multivariate --game magic --group a=4 --needs -", long).refusal(),
        &["256 KiB"],
    );
    assert_says(&run_with("deck -", "1 Island\n".repeat(1 << 20)).refusal(), &["8 MiB"]);
}

#[test]
fn turns_and_steps_of_effects_are_refused_with_their_limit() {
    let ask = |turn: u64, steps: usize| {
        format!(
            "multivariate --deck 1000 --hand 1 --draws-per-turn 0 --turn {turn} --group a=1 \
             --group e=1 --need a:1+ --effect 'e: {}'",
            vec!["draw 0"; steps].join(", ")
        )
    };
    assert_eq!(exact(&ask(200, 1)), "1/1000");
    assert_eq!(exact(&ask(1, 400)), "1/1000");
    assert_says(&run(&ask(201, 1)).refusal(), &["limit of 200 turns", "lower --turn"]);
    assert_says(&run(&ask(1, 3000)).refusal(), &["3000 steps, past the limit of 400"]);
}

#[test]
fn exploding_states_are_refused_with_a_hint() {
    let groups: String = (0..40).map(|group| format!("--group g{group}=10 ")).collect();
    let terms: Vec<String> =
        (0..40u64).map(|group| format!("{}*g{group}", (group + 7).pow(9) % 999_999_937)).collect();
    let line = format!(
        "multivariate --deck 400 --hand 60 {groups} --need '{} >= 30000000000'",
        terms.join(" + ")
    );
    assert_says(&run(&line).refusal(), &["work limit", "join cards that do one job"]);
}

#[test]
fn slots_that_no_split_fills_are_refused_without_trying_each() {
    let even: String = (0..40).map(|group| format!("--group g{group}=0,2,4,6 ")).collect();
    let ran = run(&format!("best --deck 300 --hand 7 {even} --slots 121"));
    assert_says(&ran.refusal(), &["no split fills --slots"]);
}

#[test]
fn a_large_distribution_is_averaged_over_the_sides() {
    let ask = |flags: &str| {
        run(&format!("single --deck 4000 --copies 1000 --hand 1000 --on average {flags}")).answer()
    };
    let all = ask("--format value");
    assert_eq!(all.lines().count(), 1001);
    assert_eq!(all.lines().nth(250), ask("--want 250 --format value").lines().next());
}

#[test]
fn huge_hands_and_searches_are_played_like_small_ones() {
    let deck = "multivariate --deck 30000000 --group a=20000000 --group e=1";
    let held = "--holding 'a=10000000; e' --effect 'e: draw 1' --need 'a>10000000'";
    assert_eq!(exact(&format!("{deck} {held}")), "10000000/19999999");
    let search = "--holding e --effect 'e: search 400000 a' --need 'a>=400000'";
    assert_eq!(exact(&format!("{deck} {search}")), "1");
}
