//! `--simulate` against the exact figures, and what an estimate says of itself.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::deals::{Condition, Window, condition, deck, sum};
use crate::support::program::{assert_says, command, finish, out, run, run_with};
use crate::support::seeded::seeded;

const SULTAI: &str = "--list decks/ramp/sultai.txt";
const FOUR_OF: &str = "at-least --deck 60 --copies 4 --hand 7";

/// The figure and the margin of each row.
fn estimates(line: &str, input: &str) -> Vec<(f64, f64)> {
    let json = run_with(&format!("{line} --simulate --json"), input).answer();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let each = json["rows"].as_array().unwrap().iter().map(|row| {
        let figure = row.get("probability").or(row.get("mean")).unwrap();
        (figure.as_f64().unwrap(), row["margin"].as_f64().unwrap())
    });
    each.collect()
}

/// Two margins are four standard deviations, which chance alone passes once in 16,000 times.
fn agrees_with_counting(line: &str, input: &str) -> Result<(), TestCaseError> {
    let counted = run_with(&format!("{line} --format value"), input);
    if counted.code != Some(0) {
        assert_says(&counted.refusal(), &["given can never hold"]);
        return Ok(());
    }
    let played = estimates(&format!("{line} --samples 6000"), input);
    prop_assert_eq!(counted.out.lines().count(), played.len());
    for (exact, (figure, margin)) in counted.out.lines().zip(played) {
        let exact: f64 = exact.parse().unwrap();
        prop_assert!((figure - exact).abs() <= 2.0 * margin, "{line}: {figure} for {exact}");
    }
    Ok(())
}

fn goal(windows: Vec<Window>) -> impl Strategy<Value = Condition> {
    prop_oneof![3 => condition(windows.clone()), 1 => sum(condition(windows)).prop_map(Condition::Value)]
}

/// These lands make one mana each, so counting leaves nothing of them out.
const PLAIN_LANDS: [&str; 9] = [
    "Blood Crypt",
    "Rakdos Guildgate",
    "Blackcleave Cliffs",
    "Haunted Ridge",
    "Dragonskull Summit",
    "Smoldering Marsh",
    "Blazemire Verge",
    "Bloodstained Mire",
    "Fabled Passage",
];

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn conditions_windows_givens_and_means_agree_with_counting(
        deck in deck(9..=12),
        goal in goal(vec![Window::Turn(1), Window::Hand, Window::Prizes, Window::Deck, Window::Next(1), Window::Cards(2, 5)]),
        given in prop::option::weighted(0.4, select(vec!["a in hand", "b <= 1", "not c in prizes"])),
        on in select(vec!["play", "draw", "average"]),
    ) {
        let given = given.map(|given| format!("--given '{given}'")).unwrap_or_default();
        let line = format!("multivariate {} --hand 3 --turn 2,3 --prizes 2 --on {on} {} {given}", deck.flags, goal.flag());
        agrees_with_counting(&line, "")?;
    }

    #[test]
    fn mulligans_agree_with_counting(
        deck in deck(9..=12),
        goal in goal(vec![Window::Turn(1), Window::Hand]),
        keep in select(vec!["a:1..2", "a and b", "[b, c] >= 2"]),
        (most, free) in (1..4, 0..2),
        bottom in select(vec!["", "--bottom-over a=1", "--bottom-over b=0 --bottom-over a=1"]),
    ) {
        let policy = format!("--keep '{keep}' --mulligans {most} --free-mulligans {free} {bottom} --bottom random");
        agrees_with_counting(&format!("multivariate {} --hand 4 --turn 3 {policy} {}", deck.flags, goal.flag()), "")?;
    }

    #[test]
    fn a_known_hand_is_bottomed_as_when_counting(
        hand in select(vec!["3 land; bolt; 3 other", "5 land; 2 bolt", "2 land; 2 bolt; 3 other"]),
        rules in select(vec![
            "--keep karsten",
            "--keep land:2..5",
            "--keep land:2..5 --bottom random",
            "--keep land:2..5 --bottom-over bolt=0",
            "--keep land:2..5 --bottom-over land=2 --bottom-over bolt=1",
        ]),
        need in select(vec!["bolt:1+", "bolt or land>=4"]),
        effect in select(vec!["", "--effect 'bolt: draw 1'"]),
        taken in 1..=2,
    ) {
        // With no mulligan left, the only row is that of keeping.
        agrees_with_counting(&format!(
            "keep --game magic --group land=24 --group bolt=4 --turn 2 --holding '{hand}' \
             --taken {taken} --mulligans {taken} {rules} --need '{need}' {effect}"
        ), "")?;
    }

    #[test]
    fn casts_from_plain_lands_agree_with_counting(
        lands in subsequence(&PLAIN_LANDS[..], 4),
        cost in select(vec!["B", "BR", "1BB", "BRR", "2BR"]),
        mulligans in select(vec!["", "--keep karsten"]),
    ) {
        let lands: String = lands.iter().map(|land| format!("4 {land}\n")).collect();
        let list = format!("36 Shock\n4 Swamp\n4 Mountain\n{lands}");
        agrees_with_counting(&format!("multivariate --list - --turn 2..4 --need 'cast({cost})' {mulligans}"), &list)?;
    }
}

#[test]
fn the_margin_covers_the_exact_figure_about_95_times_in_100() {
    const SEEDS: usize = 600;
    let question = "multivariate --deck 60 --group a=9 --hand 7";
    for goal in ["--need a:2+", "--mean a"] {
        let exact: f64 = out(&format!("{question} {goal} --format value")).trim().parse().unwrap();
        let lines = (0..SEEDS).map(|seed| format!("{question} {goal} --seed {seed}\n"));
        let rows =
            run_with("run - --simulate --samples 400 --csv --no-header", lines.collect::<String>());
        let rows = rows.answer();
        let covers = |row: &&str| {
            let [margin, _, figure, ..] = row.rsplit(',').collect::<Vec<_>>()[..] else { panic!() };
            (figure.parse::<f64>().unwrap() - exact).abs() <= margin.parse().unwrap()
        };
        let covered = rows.lines().filter(covers).count() * 100 / SEEDS;
        assert!((92..=98).contains(&covered), "{goal}: {covered}");
    }
}

#[test]
fn the_margin_of_a_mean_allows_for_a_large_value_that_is_rare() {
    let question = "multivariate --game edh --group a=4 --mean '100*if(a>=4)'";
    let exact: f64 = out(&format!("{question} --format value")).trim().parse().unwrap();
    let covers = |seed: &u32| {
        let (figure, margin) =
            estimates(&format!("{question} --samples 5000 --seed {seed}"), "")[0];
        (figure - exact).abs() <= margin
    };
    assert!((0..40).filter(covers).count() >= 38);
}

#[test]
fn a_simulated_search_says_between_which_values_its_answer_lies() {
    for question in [
        "solve --for copies --deck 5000 --hand 7 --target 90%",
        "solve --for deck --largest --copies 400 --hand 7 --target 50%",
    ] {
        let exact: u64 = out(&format!("{question} --format value")).trim().parse().unwrap();
        let notes = run(&format!("{question} --simulate --samples 2000")).err;
        let range = notes.split_once("anywhere from ").unwrap().1.split_once(';').unwrap().0;
        let (low, high) = range.split_once(" to ").unwrap();
        let range = low.parse::<u64>().unwrap()..=high.parse().unwrap();
        assert!(range.contains(&exact) && range.count() < 600, "{notes}");
    }
}

#[test]
fn the_seed_alone_decides_the_games() {
    let line = format!(
        "table {SULTAI} --turn 3..4 --need 'cast(commander)' --simulate --samples 3000 --csv"
    );
    let on_threads =
        |threads| finish(command(&line).env("RAYON_NUM_THREADS", threads), b"").answer();
    assert_eq!(on_threads("1"), on_threads("3"));
    assert_ne!(on_threads("1"), out(&format!("{line} --seed 1")));
    // A stored estimate must stay true on every machine and in later releases.
    assert_eq!(out(&format!("{FOUR_OF} --simulate --format value")), "0.3982\n");
}

#[test]
fn builds_play_the_same_shuffles() {
    // With fresh shuffles, 200 games would often rank a deck above one with a land more.
    let line = format!("multivariate {SULTAI} --turn 4 --need land:4+ --samples 200");
    for seed in 0..10 {
        let figure = |lands: u8| {
            let changes = format!("--without Rats={lands} --with Forest={lands} --seed {seed}");
            estimates(&format!("{line} {changes}"), "")[0].0
        };
        assert!([0, 1, 2].map(figure).is_sorted());
    }
}

#[test]
fn an_estimate_is_marked_for_people_and_for_programs() {
    let people = out(&format!("{FOUR_OF} --simulate"));
    assert_says(
        &people,
        &["at least 1 ≈", "from 40000 games", "within 0.5 points, 95 times in 100"],
    );
    assert!(!people.contains("fraction") && !out(FOUR_OF).contains('≈'));
    assert_says(&out(&format!("{FOUR_OF} --simulate --csv")), &["seen,probability,samples,margin"]);
    let rare = out("at-least --deck 1000000 --copies 1 --hand 1 --simulate --samples 100");
    assert!(rare.contains("≈0%") && !rare.contains("never"), "{rare}");
    let chart =
        out("table --game magic --copies 4 --turn 1..3 --simulate --samples 100 --format svg");
    assert_says(&chart.to_lowercase(), &["estimated chance"]);
}

#[test]
fn what_lies_within_the_margin_is_noted() {
    for (line, says) in [
        (format!("{FOUR_OF} --target 40%"), "within its margin of the target"),
        ("solve --for copies --target 40% --deck 60 --hand 7".into(), "anywhere from 4 to 5"),
        (
            "solve --game magic --group a --for a --mean a --need 'a at 39.9%' --target 0.41"
                .into(),
            "within its margin of the target",
        ),
        ("best --deck 60 --hand 7 --group land=24..26:2..4".into(), "their order is unsure"),
        (format!("{FOUR_OF} --given copies:2+"), "rests on few"),
        (
            "keep --game magic --group a=59 --holding '7 a' --need a:1+ --keep a:1+".into(),
            "either may be better",
        ),
    ] {
        assert_says(&run(&format!("{line} --simulate --samples 1000")).err, &[says]);
    }
    assert_eq!(run(&format!("{FOUR_OF} --target 20% --simulate --samples 1000")).err, "");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_mend() {
    for (flags, says) in [
        ("--simulate --samples 0", "from 1 to the limit of 100000000"),
        ("--simulate --samples 100000001", "from 1 to the limit of 100000000"),
        ("--samples 10", "use --simulate"),
        ("--simulate --seed -1", "a whole number"),
        ("--simulate --mulligans 1", "--keep karsten"),
        ("--simulate --keep copies:1+ --mulligan-rule swap", "cards of a swap"),
        ("--simulate --keep copies:1+ --bottom best", "--bottom-over"),
        ("--simulate --given copies:5+", "held in none of the 40000 games"),
        ("--keep karsten --keep copies:1+", "give it alone"),
    ] {
        assert_says(&run(&format!("{FOUR_OF} {flags}")).refusal(), &[says]);
    }
    assert_says(&run("wait --deck 60 --copies 4 --simulate").refusal(), &["--simulate"]);
}

#[test]
fn a_question_too_big_to_count_is_offered_an_estimate() {
    let groups: String = (0..26).map(|group| format!(" --group g{group}=2")).collect();
    let pairs: Vec<_> =
        (0..26).map(|group| format!("g{group} and g{}", (group + 7) % 26)).collect();
    let line = format!(
        "multivariate --game magic --turn 3{groups} --need '{}' --keep g0:1+ --format value",
        pairs.join(" or ")
    );
    assert_says(&run(&line).refusal(), &["--simulate"]);
    assert!(out(&format!("{line} --simulate --samples 100")).starts_with("0."));
}

#[test]
fn a_counted_cast_names_the_mana_that_it_leaves_out() {
    let hand = "Forest; Swamp; Sol Ring; Farseek; Cultivate; Damnation; Counterspell";
    let line = format!("keep {SULTAI} --turn 4 --need 'cast(commander)' --holding '{hand}'");
    let counted = out(&format!("{line} --exact"));
    assert_says(&counted, &["No verdict", "Sol Ring, Farseek and Cultivate", "without --exact"]);
    assert_says(&out(&format!("{line} --samples 500")), &["keep ≈100.0%", "alone: keep."]);
}
