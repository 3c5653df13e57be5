//! Sums, their distributions and means, needs that build on each other, targets, and games.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::deals::{Condition, Game, Ratio, Window, condition, deck, shuffles, sum};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};
use crate::support::seeded::seeded;

const YUGIOH: &str = "--game yugioh --group starter=12 --group trap=9 --group brick=2";

fn in_seven_cards() -> BoxedStrategy<Condition> {
    condition(vec![Window::Turn(1), Window::Hand, Window::First(5), Window::Cards(4, 7)])
}

proptest! {
    #![proptest_config(seeded(250))]
    #[test]
    fn distributions_and_means_equal_enumeration(
        deck in deck(7..=7),
        (on, sides) in select(vec![("play", vec![false]), ("average", vec![false, true])]),
        terms in sum(in_seven_cards()),
        given in prop::option::weighted(0.4, in_seven_cards()),
    ) {
        let (number, mut values) = (Condition::Value(terms), vec![]);
        for places in shuffles(&deck) {
            for &draws_on_turn_one in &sides {
                let game = Game { places: &places, hand: 2, turn: 2, extra: 0, draws_on_turn_one, draws_per_turn: 1, prizes: 0 };
                if given.as_ref().is_none_or(|given| given.holds(&game)) {
                    values.push(number.value(&game));
                }
            }
        }
        let given = given.map(|given| format!("--given '{given}'")).unwrap_or_default();
        let flags = format!("{} --hand 2 --turn 2 --on {on} {given}", deck.flags);
        let (single, mean) = (format!("single {flags} --count '{number}'"), format!("multivariate {flags} --mean '{number}'"));
        if let Some(&most) = values.iter().max() {
            let share = |value| Ratio::new(values.iter().filter(|&&own| own == value).count(), values.len()).to_string();
            prop_assert_eq!(exact(&single), (0..=most).map(share).collect::<Vec<_>>().join(" "), "{}", single);
            prop_assert_eq!(exact(&mean), Ratio::new(values.iter().sum(), values.len()).to_string(), "{}", mean);
        } else {
            assert_says(&(run(&single).refusal() + &run(&mean).refusal()), &["given can never hold"]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn games_equal_listing_every_run(copies in 0..=5usize, games in 0..7u32, (low, more) in (0..8u32, 0..8u32)) {
        let chance_of = |run: u32| (0..games).fold(Ratio::new(1, 1), |all, game| {
            all.times(Ratio::new(if run >> game & 1 == 1 { copies } else { 5 - copies }, 5))
        });
        for (times, range) in [(format!("{low}..{}", low + more), low..=low + more), (format!("{low}+"), low..=99), (format!("{low}-"), 0..=low)] {
            let runs = (0..1u32 << games).filter(|run| range.contains(&run.count_ones()));
            let expected = runs.map(chance_of).fold(Ratio::new(0, 1), Ratio::plus);
            let line = format!("at-least --deck 5 --hand 1 --copies {copies} --games {games} --times {times}");
            prop_assert_eq!(exact(&line), expected.to_string(), "{}", line);
        }
    }
}

#[test]
fn a_count_of_one_name_is_its_copies() {
    let of = |flags: &str| exact(&format!("single --game magic --turn 3 {flags}"));
    assert_eq!(of("--group land=24 --count land"), of("--copies 24"));
    assert_eq!(of("--group land=24 --count 'land in next 9'"), of("--copies 24"));
    let wait = |flags: &str| exact(&format!("wait --game magic --want 2 {flags}"));
    assert_eq!(
        wait("--group a=4 --group b=4 --count 'if(a) + if(b)'"),
        exact("wait --game magic --group a=4 --group b=4")
    );
}

#[test]
fn people_get_the_values_that_occur_and_the_deviation() {
    let bridge = out(
        "single --deck 52 --hand 13 --group a=4 --group k=4 --group q=4 --group j=4 --count '4*a + 3*k + 2*q + j'",
    );
    assert_says(&bridge, &["mean 10.00 standard deviation 4.13"]);
    let heavy = format!("single {YUGIOH} --count '1000000000*brick'");
    assert_says(&out(&heavy), &["0 76.28%", "1000000000 22.44%", "2000000000 1.28%"]);
    assert_says(&run(&format!("{heavy} --csv")).refusal(), &["--want 0..10"]);
}

#[test]
fn a_label_stands_for_its_condition() {
    let ask = |flags: &str| {
        exact(&format!(
            "multivariate {YUGIOH} --turn 3 --need 'starter and not brick given trap as opens' {flags}"
        ))
    };
    for (with_label, in_full) in [
        ("--need 'opens or trap>=2'", "--need '(starter and not brick) or trap>=2'"),
        ("--need 'not Opens in hand'", "--need 'not (starter and not brick) in hand'"),
        ("--need 'opens + trap >= 2'", "--need 'if(starter and not brick) + trap >= 2'"),
        ("--need 'trap given opens'", "--need 'trap given starter and not brick'"),
    ] {
        assert_eq!(ask(with_label), ask(in_full));
    }
    for (needs, note) in [
        ("'trap by turn 2 as x' --need 'x in hand'", "'in hand' changes nothing"),
        ("'trap as x given brick'", "or a given"),
    ] {
        assert_says(&run(&format!("multivariate {YUGIOH} --need {needs}")).err, &[note]);
    }
    let shadowed = run(&format!(
        "multivariate {YUGIOH} --need 'trap>=2 as trap' --need 'trap>=1' --format value --fraction"
    ));
    assert_says(&shadowed.err, &["took 'trap' as the cards 'trap'"]);
    assert!(shadowed.answer().ends_with(&(exact("at-least --game yugioh --copies 9") + "\n")));
    assert_says(
        &run(&format!("multivariate {YUGIOH} --need 'trap as opens at 90%'")).err,
        &["ends like a target"],
    );
}

#[test]
fn a_needs_file_is_a_test_suite_whose_failures_are_named() {
    let needs = "starter at 80% as opens\ntrap>=2 given opens at 0.5 as backed\nbrick=0\n";
    let ran = run_with(&format!("multivariate {YUGIOH} --needs - --csv --percent"), needs);
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (Some(1), "note: 'backed' has 27.36%, below its target of 50%\n")
    );
    assert_says(
        &ran.out,
        &[
            "need,seen,probability,target,met",
            "opens,5,85.06,80.00,yes",
            "backed,5,27.36,50.00,no",
            "brick=0,5,76.28,,",
        ],
    );
    let swept = run("at-least --game magic --copies 1..4 --target 30%");
    assert_says(&swept.err, &["in 2 of 4 rows: copies 1 (11.67%); copies 2 (22.15%)"]);
    let grid = run_with(&format!("table {YUGIOH} --needs - --turn 1..2"), needs);
    assert_says(&grid.err, &["with turn 2, 'backed' has"]);
    assert_says(&grid.out, &["27.36% NO"]);
    let solved =
        "solve --for a --game yugioh --group a --need 'a at 50%' --need 'a at 90%' --format value";
    assert_eq!(out(solved), "5\n14\n");
}

#[test]
fn needs_beside_a_mean_are_columns_each_played_for_itself() {
    let flags = "--game magic --turn 3 --group land=24 --group drop=8 --mulligans 1";
    let csv = out(&format!(
        "multivariate {flags} --mean 'land as lands' --mean drop --need 'drop>=2 as land' --csv"
    ));
    let alone = out(&format!("multivariate {flags} --need 'drop>=2' --format value"));
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "deck,land,drop,hand,turn,on,mulligans,sum,seen,mean,land_2");
    assert!(
        lines.len() == 3
            && lines[1].contains(",lands,")
            && lines[1..].iter().all(|line| line.ends_with(alone.trim()))
    );
    let short = run("multivariate --game magic --group land=24 --mean land --target 3");
    assert_eq!(
        (short.code, short.err.as_str()),
        (Some(1), "note: the mean is below the target of 3\n")
    );
}

#[test]
fn constraints_drop_builds_and_the_nearest_is_named_where_none_is_left() {
    let best = "best --game yugioh --group starter=4..20 --group trap=4..20 --slots 24 --need 'starter at 90% as opens'";
    let csv = out(&format!("{best} --need 'trap>=2' --csv --percent --top 99"));
    assert_says(&csv, &["need,seen,probability,opens 40,14,10,5,trap>=2,5,36.69,90.00"]);
    assert_eq!(csv.lines().count(), 1 + 7);
    assert_eq!(
        exact(&format!("{best} --need 'trap at 60%' --top 1")),
        exact("at-least --game yugioh --copies 17")
    );
    let unmet = run(&format!("{best} --need 'trap>=2 at 80%' --format value"));
    assert_eq!((unmet.code, unmet.out.as_str()), (Some(1), ""));
    assert_says(
        &unmet.err,
        &[
            "nearest (starter 9, trap 15), 'opens' has 74.18%, below its target of 90% and 'trap>=2' has 63.09%",
        ],
    );
}

#[test]
fn bad_sums_and_labels_name_their_mend() {
    for (flags, phrase) in [
        ("--need 'late and trap' --need 'starter as late'", "'late' labels a later need"),
        ("--need 'me or trap as me'", "'me' is this need's own label"),
        ("--need 'trap as x' --need 'brick as x' --mean x", "labels several earlier needs"),
        ("--need 'trap as x' --need '[x, brick]>=2'", "no set of cards"),
        (
            "--need 'trap given brick>2 at 9% as x' --need 'trap at 1%'",
            "'x' cannot be held to its target",
        ),
        ("--mean trap --games 3", "cannot go with --games"),
        ("--mean trap --group a=1:1+", "a test on a --group"),
        ("--mean 'trap>=2'", "if(...) around a condition"),
        ("--mean trap --target 90%", "a plain number"),
        ("--need trap:1+ --times 2", "add --games"),
        ("--need trap:1+ --games 1000000", "allows --games up to"),
        ("--need trap:1+ --given 'brick at 5%'", "only a need takes"),
        (
            "--need 'trap given brick' --mulligan-rule london --mulligans 1",
            "say which hands you keep",
        ),
    ] {
        assert_says(&run(&format!("multivariate {YUGIOH} {flags}")).refusal(), &[phrase]);
    }
    assert_says(&run("single --game magic --copies 4 --games 2").refusal(), &["add --want"]);
    assert_says(
        &run("single --game magic --copies 4 --count copies").refusal(),
        &["takes the place of"],
    );
    for step in ["x{} and x{}", "not x{}"] {
        let lines =
            (0..600).map(|at| format!("{} as x{}\n", step.replace("{}", &at.to_string()), at + 1));
        let needs = "trap as x0\n".to_owned() + &lines.collect::<String>();
        assert_says(
            &run_with(&format!("multivariate {YUGIOH} --needs -"), needs).refusal(),
            &["build on fewer labels"],
        );
    }
    let deep = format!("{}trap{}", "min(3, if(1 <= ".repeat(45), "))".repeat(45));
    assert_eq!(
        exact(&format!("multivariate {YUGIOH} --mean '{deep}'")),
        exact("at-least --game yugioh --copies 9")
    );
}
