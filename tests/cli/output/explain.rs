//! `--explain`: it ends in the figure that was shown, and a spreadsheet takes its formulas.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::program::{assert_says, run};
use crate::support::seeded::seeded;

/// The ranges outside which Excel's HYPGEOM.DIST gives #NUM!.
fn spreadsheet_takes([hits, seen, copies, deck]: [u64; 4]) -> bool {
    (1..=deck).contains(&seen)
        && (1..=deck).contains(&copies)
        && ((seen + copies).saturating_sub(deck)..=seen.min(copies)).contains(&hits)
}

#[test]
fn a_decimal_comma_puts_semicolons_in_formulas() {
    for (command, formula) in [
        ("at-least", "=1 - HYPGEOM.DIST(0; 7; 4; 60; TRUE)"),
        ("at-most --want 1", "=HYPGEOM.DIST(1; 7; 4; 60; TRUE)"),
        ("single", "=HYPGEOM.DIST(k; 7; 4; 60; FALSE)"),
    ] {
        for format in ["table", "csv", "markdown", "html"] {
            let flags = format!(
                "--deck 60 --hand 7 --copies 4 --explain --decimal-comma --format {format}"
            );
            let ran = run(&format!("{command} {flags}"));
            assert_says(&(ran.out + &ran.err), &[formula]);
        }
    }
}

#[test]
fn the_sides_are_named_as_the_game_names_them() {
    let ran = run("at-least --game yugioh --copies 3 --on average --explain");
    assert_says(&ran.answer(), &["Going first, half of the time:", "Going second, half"]);
}

#[test]
fn a_mean_over_spells_says_that_it_has_no_working() {
    for flag in ["--summary", "--swaps 1 --among Swamp"] {
        let ran = run(&format!("mana decks/mana/jund.txt --exact --explain {flag}"));
        assert_says(&ran.err, &["adds nothing to --summary or --swaps"]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn every_formula_is_one_that_a_spreadsheet_takes(
        command in select(vec!["at-least", "at-most", "single"]),
        (copies, hand, want) in (0..=6u64, 0..=6u64, 0..=7u64),
    ) {
        let ran = run(&format!("{command} --deck 6 --copies {copies} --hand {hand} --want {want} --explain --format value"));
        let is_certain = ["0\n", "1\n"].contains(&&*ran.out);
        let formula = ran.err.split_once("HYPGEOM.DIST(").map(|(_, rest)| {
            let mut numbers = rest.split(", ").map(|number| number.parse().unwrap());
            [(); 4].map(|()| numbers.next().unwrap())
        });
        prop_assert!(formula.map_or(is_certain, spreadsheet_takes), "{ran:?}");
    }
}

#[test]
fn the_working_reaches_the_figure_shown() {
    let questions = [
        "at-least --copies 3",
        "at-most --copies 3 --given copies:1+",
        "multivariate --group a=3 --group b=4 --need 'a and b by turn 2'",
        "multivariate --group a=3 --group b=4 --need a:1+ --given b:1",
        "multivariate --group a=3 --group b=4 --need a:1+ --given b:1 --keep a:1+",
        "at-least --copies 3 --mulligans 2",
        "wait --copies 3 --limit 4",
        "wait --group a=3 --group b=4 --cost 1.5",
    ];
    for (question, on) in questions.iter().flat_map(|line| [(line, "play"), (line, "average")]) {
        let ran = run(&format!("{question} --deck 20 --hand 3 --on {on} --explain --format value"));
        let steps = ran.err.split("Without mulligans").next().unwrap().lines();
        let last = steps.rev().find(|line| !line.starts_with("In a spreadsheet")).unwrap();
        assert!(last.ends_with(&format!("= {}", ran.out.trim())), "{ran:?}");
        if on == "average" {
            assert_says(&ran.err, &["On the play, half of the time:", "On the draw, half"]);
        }
    }
}
