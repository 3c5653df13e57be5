//! Formats, sweeps, grids and exit codes.

mod charts;
mod explain;

use std::io::Read;
use std::process::Stdio;

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, command, finish, out, run};
use crate::support::seeded::seeded;

const FOUR_OF: &str = "at-least --deck 60 --copies 4 --hand 7";

fn header(line: &str) -> String {
    out(&format!("{line} --csv")).lines().next().unwrap().into()
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn every_format_carries_the_same_value(deck in 30..200u64, copies in 3..12u64, hand in 5..12u64, want in 0..3u64) {
        let ask = |flags: &str| out(&format!("single --deck {deck} --copies {copies} --hand {hand} --want {want} {flags}"));
        let (value, fraction) = (ask("--format value"), ask("--format value --fraction"));
        let (value, (above, below)) = (value.trim(), fraction.trim().split_once('/').unwrap());
        let row = format!("{deck},{copies},{want},{hand},{hand},{value},{above},{below}\n");
        prop_assert_eq!(ask("--format tsv --fraction --no-header"), row.replace(',', "\t"));
        prop_assert_eq!(ask("--csv --fraction --no-header"), row);
        let json: serde_json::Value = serde_json::from_str(&ask("--json --fraction")).unwrap();
        prop_assert_eq!(&json["rows"][0]["probability"], &serde_json::from_str::<serde_json::Value>(value).unwrap());
        prop_assert_eq!((json["rows"][0]["numerator"].as_str(), json["rows"][0]["denominator"].as_str()), (Some(above), Some(below)));
        let percent = format!("{}%", ask("--format value --percent --decimals 6").trim());
        prop_assert!(ask("--decimals 6").contains(&percent) && ask("--format markdown --decimals 6").contains(&percent));
    }
}

#[test]
fn one_answer_restates_the_question_and_shows_its_neighbours() {
    let text = out("at-least --game magic --copies 4 --turn 1");
    assert_says(
        &text,
        &[
            "60 cards (Magic)",
            "7 cards by turn 1 on the play",
            "no draw on turn 1",
            "Mulligans none",
        ],
    );
    assert_says(
        &text,
        &["at least 1 39.95% 1 in 2.50 █", "exactly 1 33.63%", "fewer than 1 60.05%"],
    );
    assert_says(&out("at-least --deck 20 --copies 3 --hand 1"), &["15.00% 1 in 6.67 3/20"]);
    assert_says(
        &out("at-least --game pokemon --copies 4"),
        &["6 cards of the deck are prizes", "add --group basic=N"],
    );
}

#[test]
fn a_chance_never_shows_as_certain_unless_it_is() {
    for format in ["table", "markdown"] {
        let text = out(&format!(
            "at-least --deck 100000 --copies 0,1,99999,100000 --hand 1 --format {format}"
        ));
        assert_says(&text, &[" 0.00%", "<0.01%", ">99.99%", "100.00%"]);
    }
    assert_says(
        &out("at-least --deck 1000 --copies 1,999 --hand 1 --decimals 0"),
        &["<1%", ">99%"],
    );
}

#[test]
fn columns_follow_the_flags() {
    assert_eq!(header(FOUR_OF), "deck,copies,want,hand,seen,probability");
    assert_eq!(
        header("at-least --game mtg --copies 4 --on first"),
        "deck,copies,want,hand,turn,on,seen,probability"
    );
    assert_eq!(
        header("single --game mtg --copies 4"),
        "deck,copies,want,hand,seen,probability,at_most,at_least,mean"
    );
    assert_eq!(
        header(
            "multivariate --game ygo --group a=1 --group a=2 --group 3 --group hand=1 --extra 1 --need a:1"
        ),
        "deck,a,a_2,group3,hand_2,hand,extra,need,seen,probability"
    );
    let average =
        out("at-least --game hearthstone --copies 2 --on average --csv --no-header --decimals 2");
    assert_eq!(average, "30,2,1,3.5,1,average,4.5,0.28\n");
}

#[test]
fn no_name_is_given_to_two_columns() {
    let wait = "wait --deck 9 --group mean_draws=2 --group median_draws=1";
    assert_eq!(
        header(wait),
        "deck,mean_draws_2,median_draws_2,hand,seen,probability,mean_draws,median_draws,mean_cost"
    );
    let json: serde_json::Value = serde_json::from_str(&out(&format!("{wait} --json"))).unwrap();
    assert_eq!(json["rows"][0].as_object().unwrap().len(), 9);
    assert_eq!(json["rows"][0]["mean_draws_2"], 2);
    for (flags, expected) in [
        ("--group turn_1=1..2 --turn 1..2", "turn_1_2,turn_1,turn_2"),
        ("--copies 1..2 --turn 1,1,1", "copies,turn_1,turn_1_2,turn_1_3"),
        (
            "--group a=1..2 --need 'a:1 as x' --need 'a:2 as x' --need 'a:0 as x_2'",
            "a,need_x,need_x_3,need_x_2",
        ),
    ] {
        assert_eq!(header(&format!("table --game magic {flags}")), expected);
    }
    // Where nothing clashes, the group keeps its name.
    assert!(
        header("multivariate --game magic --group mean_draws=2").starts_with("deck,mean_draws,")
    );
}

#[test]
fn the_distribution_runs_from_zero_and_has_its_mean() {
    assert_eq!(exact("single --deck 10 --copies 8 --hand 5"), "0 0 0 2/9 5/9 2/9");
    assert_eq!(exact("single --deck 4 --copies 1 --hand 1 --on average"), "5/8 3/8");
    assert_says(&out("single --game magic --copies 24"), &["3 30.87% 72.08% 58.79%", "mean 2.80"]);
}

#[test]
fn impossible_rows_are_left_out_with_one_note() {
    let ran = run("at-least --deck 5 --copies 4..7 --hand 1 --format value");
    assert_eq!((ran.err.lines().count(), ran.out.as_str()), (1, "0.8\n1\n"));
    assert_says(&ran.err, &["left out 2 impossible", "6 copies"]);
    assert_eq!(
        out("table --deck 5 --copies 5..6 --hand 5..6 --csv"),
        "copies,hand_5,hand_6\n5,1,\n6,,\n"
    );
}

#[test]
fn a_table_picks_its_axes() {
    let classic = out("table --game magic --csv --percent --decimals 0");
    assert!(classic.starts_with("on,copies,turn_1,turn_2,turn_3,turn_4,turn_5,turn_6,turn_7,turn_8,turn_9,turn_10\nplay,1,12,13,"));
    assert!(classic.ends_with("draw,4,44,49,53,57,60,63,67,69,72,75\n"));
    assert_eq!(header("table --game magic --copies 1..2 --want 1..2"), "copies,want_1,want_2");
    assert_eq!(header("table --deck 60 --copies 4 --hand 1..2"), "hand,probability");
    assert_eq!(
        header("table --game magic --turn 1..2 --rows turn"),
        "turn,copies_1,copies_2,copies_3,copies_4"
    );
    assert_eq!(
        header("table --game magic --turn 1..2 --on both --columns on"),
        "turn,copies,on_play,on_draw"
    );
    assert_eq!(
        header("table --game magic --long"),
        "deck,copies,want,hand,turn,on,seen,probability"
    );
    assert_eq!(out("table --game magic --format value").lines().count(), 80);
}

#[test]
fn wide_output_is_split_to_fit_and_loses_no_figure() {
    for (line, figures) in
        [("--copies 1..12", 240), ("--copies 20..27 --want turn", 160), ("--turn 1..40", 160)]
    {
        let text = out(&format!("table --game magic {line}"));
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        assert_eq!(text.matches('%').count(), figures);
    }
    assert_eq!(out("table --game magic --copies 1..12").matches("\ncopies").count(), 2);
}

#[test]
fn spreadsheet_flags() {
    let text = out(&format!("{FOUR_OF} --csv --decimal-comma --bom --percent"));
    assert_eq!(text, "\u{feff}deck;copies;want;hand;seen;probability\n60;4;1;7;7;39,95\n");
}

#[test]
fn colour_is_only_for_the_terminal_format() {
    let coloured = |flags: &str| {
        finish(command(&format!("table --game magic {flags}")).env("NO_COLOR", "1"), b"")
            .answer()
            .contains('\x1b')
    };
    assert!(coloured("--color always") && coloured("--color=always"));
    assert!(out("table --game magic --color always").contains("\x1b[48;5;"));
    assert!(
        !coloured("")
            && !coloured("--color always --csv")
            && !coloured("--color always --format markdown")
    );
}

#[test]
fn the_working_has_binomials_and_a_formula_and_stays_out_of_machine_output() {
    assert_says(
        &out(&format!("{FOUR_OF} --explain")),
        &["C(60, 7) = 386206920", "231917400", "=1 - HYPGEOM.DIST(0, 7, 4, 60, TRUE)"],
    );
    assert_says(
        &out(&format!("{FOUR_OF} --want 4 --explain")),
        &["C(4, 4) x C(56, 3) = 1 x 27720", "27720 / 386206920"],
    );
    let ran = run("single --deck 60 --copies 4 --hand 7 --want 2 --explain --format value");
    assert_says(&ran.err, &["=HYPGEOM.DIST(2, 7, 4, 60, FALSE)"]);
    assert_eq!(ran.out.lines().count(), 1);
}

#[test]
fn a_target_is_compared_exactly() {
    let code = |flags: &str| run(&format!("{FOUR_OF} {flags}")).code.unwrap();
    assert_eq!(
        [code("--target 38962/97527"), code("--target 0.3"), code("--target 39.95%")],
        [0, 0, 1]
    );
    assert_eq!(code("--target 30% --want 1..2"), 1);
}

#[test]
fn the_game_comes_from_the_environment_unless_a_flag_says_otherwise() {
    let with_game = |game: &str, flags: &str| {
        finish(
            command(&format!("at-least --copies 3 --format value --fraction {flags}"))
                .env("HYPER_GAME", game),
            b"",
        )
    };
    assert_eq!(with_game("YGO", "").answer(), "667/1976\n");
    assert_eq!(with_game("chess", "--game yugioh").answer(), "667/1976\n");
    assert_says(&with_game("chess", "").refusal(), &["HYPER_GAME", "magic"]);
}

#[test]
fn a_closed_pipe_is_silent() {
    let rows = "at-least --deck 999 --copies 1..150 --hand 1..150";
    for line in
        [rows, &format!("{rows} --csv"), &format!("{rows} --json"), "generate bash", "generate man"]
    {
        let mut child =
            command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ended = command(FOUR_OF).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&ended.stderr), &["cannot write"]);
}

#[test]
fn long_labelled_needs_are_restated_in_a_line_each() {
    let need = "(Bolt and land:2..4) or (Tarmogoyf and land:2..4) or (Liliana and land:3..4) or (Terminate and land:2..3)";
    let line = format!(
        "multivariate --list decks/mana/jund.txt --need '{need} as a' --need 'not ({need}) as b'"
    );
    assert!(out(&line).lines().count() <= 13);
    assert_says(&out(&format!("{line} --explain")), &["at least 1 Terminate and 2 to 3 land"]);
}

#[test]
fn a_decimal_comma_reaches_deviations_and_targets() {
    let sum = "single --game magic --group a=9 --count '2*a' --simulate --samples 1000";
    assert_says(&out(&format!("{sum} --decimal-comma")), &["standard deviation ≈1,"]);
    let missed = "at-least --game magic --copies 1 --target 33.5% --format svg --decimal-comma";
    assert_says(&run(missed).out, &["11,67%, below 33,5%"]);
}
