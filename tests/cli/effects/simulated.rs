//! Effects under `--simulate`: the player against best play, and what works with it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{effects, goal};
use crate::support::best_play::Effect;
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, command, finish, out, run};
use crate::support::seeded::seeded;

/// A question on a deck of 20 to 60 cards, with any steps, prizes, deadlines, negations and means.
fn question() -> impl Strategy<Value = String> {
    let deck = (select(vec![20, 30, 40, 60]), 2..7, 2..7, 4..9, 0..3);
    let rules = (
        3..8,
        2..4,
        select(vec!["play", "draw"]),
        select(vec![0, 0, 3]),
        select(vec!["", "--game pokemon"]),
    );
    (deck, rules, effects(), goal()).prop_map(|(deck, rules, effects, goal)| {
        let ((size, a, b, lands, both), (hand, turn, on, prizes, game)) = (deck, rules);
        let effects: String = effects.iter().map(Effect::to_string).collect();
        format!(
            "multivariate --deck {size} --group a/basic={a} --group b={b} --group c/land={lands} \
             --group a/b/basic={both} --hand {hand} --turn {turn} --on {on} --prizes {prizes} {game} {} {effects}",
            goal.flag()
        )
    })
}

/// For each question in which effects matter: by how many points the estimate is under best play, and
/// its margin. A mean over 1 is taken as 100 points.
fn shortfalls(questions: usize, games: u64) -> Vec<(f64, f64, String)> {
    let (mut runner, mut all) = (TestRunner::new(seeded(1)), vec![]);
    while all.len() < questions {
        let line = question().new_tree(&mut runner).unwrap().current();
        let figure = |line: &str| {
            run(&format!("{line} --exact --format value")).out.trim().parse::<f64>().ok()
        };
        let without = line.split(" --effect").next().and_then(figure);
        let Some(best) =
            figure(&line).filter(|best| without.is_some_and(|without| *best > without + 0.01))
        else {
            continue;
        };
        let json = out(&format!("{line} --simulate --samples {games} --seed {} --json", all.len()));
        let row = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["rows"][0];
        let estimate = row.get("probability").or(row.get("mean")).unwrap().as_f64().unwrap();
        let points = 100.0 / best.max(1.0);
        all.push(((best - estimate) * points, row["margin"].as_f64().unwrap() * points, line));
    }
    all
}

/// Two and a half margins are five standard deviations, which chance alone passes in one of 7,000
/// runs of 300 questions.
fn assert_near_best_play(all: &[(f64, f64, String)]) {
    let mean = all.iter().map(|(short, ..)| short).sum::<f64>() / all.len() as f64;
    let worst = all.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!(
        "{} questions: {mean:.3} points under best play on average; at worst {worst:?}",
        all.len()
    );
    for (short, margin, line) in all {
        assert!((-2.5 * margin..2.0 + margin).contains(short), "{short} points under: {line}");
    }
    assert!(mean < 0.5, "{mean}");
}

#[test]
fn the_player_is_near_best_play_and_never_above_it() {
    assert_near_best_play(&shortfalls(12, 8000));
}

#[test]
#[ignore = "takes minutes, and gives the manual's figures"]
fn the_player_is_near_best_play_on_many_questions() {
    assert_near_best_play(&shortfalls(300, 40_000));
}

#[test]
fn a_mean_that_runs_its_cards_out_is_played_near_best() {
    let line = "multivariate --deck 20 --group a/basic=3 --group b=2 --group c/land=8 --group a/b/basic=2 \
                --hand 6 --turn 3 --on draw --effect 'b: draw 2, scry 2' --format value \
                --mean '2*max(3*[a, c]) + 2*max(max([a, b, c], turn + turn, unique([a, b, c])), 2*b)'";
    let [best, played] = ["--exact", "--simulate"].map(|how| out(&format!("{line} {how}")));
    let [best, played] = [best, played].map(|figure| figure.trim().parse::<f64>().unwrap());
    assert!(played > 0.99 * best, "{played} for {best}");
}

const POTS: &str = "--game yugioh --group a=6 --group b=6 --effect 'pot: once, look 6 take 1'";
const PONDER: &str =
    "--game magic --group land=18 --group ponder=4 --turn 2 --need land:2+ --effect ponder";

#[test]
fn every_kind_of_question_is_near_its_exact_answer() {
    for line in [
        format!("table {POTS} --group pot=0..3 --on both --need 'a and b' --long"),
        format!("best {POTS} --group pot=1,3 --need 'a and b' --on average"),
        format!("at-least {POTS} --group pot=3 --copies 2 --given 'a in hand'"),
        format!("multivariate {PONDER} --holding 'land; ponder; 5 other'"),
        format!("multivariate {PONDER} --keep land:1..5 --bottom random"),
        format!(
            "keep {PONDER} --holding 'land; ponder; 5 other' --mulligans 1 --keep land:1..5 --bottom random"
        ),
    ] {
        let [counted, played] = ["", "--simulate --samples 10000"]
            .map(|how| out(&format!("{line} {how} --format value")));
        assert_eq!(counted.lines().count(), played.lines().count(), "{line}");
        for (counted, played) in counted.lines().zip(played.lines()) {
            let [counted, played] = [counted, played].map(|text| text.parse::<f64>().unwrap());
            assert!((counted - played).abs() < 0.02, "{line}: {played} for {counted}");
        }
    }
}

#[test]
fn an_estimate_says_what_it_is_and_is_the_same_on_any_number_of_cores() {
    let line = "multivariate --list decks/games/dragapult.txt --on average --turn 2 --given 'basic in hand' \
        --need 'dreepy>=2 by turn 1 and drakloak>=2' --simulate --samples 2000 \
        --effect poffin --effect 'ultra ball' --effect drakloak";
    let [one, three] =
        ["1", "3"].map(|cores| finish(command(line).env("RAYON_NUM_THREADS", cores), b"").answer());
    assert_eq!(one, three);
    assert_says(&one, &["effects ≈", "good for this question"]);
}

#[test]
fn a_free_draw_does_not_go_round_for_ever() {
    let deck = "multivariate --game magic --group a=4 --group b=4 --turn 4 --need 'a and b'";
    let counted: f64 = out(&format!("{deck} --cantrips 16 --format value")).trim().parse().unwrap();
    let cantrips = ["w", "x", "y", "z"]
        .map(|name| format!("--group {name}=4 --effect '{name}: draw 1'"))
        .join(" ");
    let played: f64 = out(&format!("{deck} {cantrips} --simulate --samples 20000 --format value"))
        .trim()
        .parse()
        .unwrap();
    assert!((counted - played).abs() < 0.01, "{played} for {counted}");
}

#[test]
fn a_refusal_prints_the_command_that_estimates() {
    let line = "at-least --game magic --deck 2000 --copies 4 --group x=4 --effect 'x: mill 900, draw 1' --want 2 --group y=4 --effect 'y: scry 1'";
    let refusal = run(&format!("{line} --fraction")).refusal();
    assert_eq!(refusal.lines().last().unwrap(), format!("  hyper {line} --simulate"));
}

#[test]
fn a_mill_that_nothing_depends_on_changes_nothing() {
    let deck = "multivariate --game yugioh --group a=3 --group b=3 --group pot=3 --need 'a and b' --effect";
    assert_eq!(
        exact(&format!("{deck} 'pot: once, mill 10, draw 2'")),
        exact(&format!("{deck} 'pot: once, draw 2'"))
    );
}
