//! Conditions against the enumeration of ordered deals.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::deals::{Condition, Deck, Game, Ratio, Window, condition, deck, shuffles};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run};
use crate::support::seeded::seeded;

/// `None` where the given never holds.
fn enumerate(
    deck: &Deck,
    rules: &[Game<'_>],
    need: &Condition,
    given: Option<&Condition>,
) -> Option<Ratio> {
    let (mut wins, mut games) = (0, 0);
    for places in shuffles(deck) {
        for game in rules.iter().map(|rules| Game { places: &places, ..*rules }) {
            if given.is_none_or(|given| given.holds(&game)) {
                games += 1;
                wins += usize::from(need.holds(&game));
            }
        }
    }
    (games > 0).then(|| Ratio::new(wins, games))
}

fn compare(flags: &str, need: &Condition, given: Option<&Condition>, expected: &[Option<Ratio>]) {
    let given = given.map(|given| format!("--given '{given}'")).unwrap_or_default();
    let line = format!("multivariate {flags} --need '{need}' {given}");
    let expected: Vec<String> = expected.iter().flatten().map(Ratio::to_string).collect();
    match &expected[..] {
        [] => assert_says(&run(&line).refusal(), &["given can never hold"]),
        _ => assert_eq!(exact(&line), expected.join(" "), "{line}"),
    }
}

fn in_seven_cards() -> impl Strategy<Value = Condition> {
    use Window::*;
    condition(vec![
        Turn(0),
        Turn(1),
        Turn(3),
        Hand,
        First(0),
        First(1),
        First(5),
        Cards(2, 3),
        Cards(4, 7),
    ])
}

proptest! {
    #![proptest_config(seeded(400))]
    /// The turn is swept, so rows that share their work are tested too.
    #[test]
    fn any_condition_equals_enumeration(
        deck in deck(7..=7),
        (hand, extra) in (1..4usize, 0..2usize),
        (on, sides) in select(vec![("play", vec![false]), ("draw", vec![true]), ("average", vec![false, true])]),
        need in in_seven_cards(),
        given in prop::option::weighted(0.4, in_seven_cards()),
    ) {
        let expected = [0, 2, 3].map(|turn| {
            let rules = sides.iter().map(|&draws_on_turn_one| Game { places: &[], hand, turn, extra, draws_on_turn_one, draws_per_turn: 1, prizes: 0 });
            enumerate(&deck, &rules.collect::<Vec<_>>(), &need, given.as_ref())
        });
        let flags = format!("{} --hand {hand} --turn 0,2,3 --extra {extra} --on {on}", deck.flags);
        compare(&flags, &need, given.as_ref(), &expected);
    }
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn the_rule_flags_equal_enumeration(
        deck in deck(8..=8),
        (hand, turn, draws_per_turn, prizes) in (0..2usize, 0..3usize, 0..3usize, 0..2usize),
        (first_draw, who_draws) in select(vec![("second", [false, true]), ("both", [true, true]), ("neither", [false, false])]),
        need in condition(vec![Window::Turn(1), Window::Turn(2), Window::Hand, Window::Prizes, Window::Deck, Window::Next(1), Window::Next(2)]),
    ) {
        let rules = who_draws.map(|draws_on_turn_one| Game { places: &[], hand, turn, extra: 0, draws_on_turn_one, draws_per_turn, prizes });
        let flags = format!(
            "{} --hand {hand} --turn {turn} --on average --first-draw {first_draw} --draws-per-turn {draws_per_turn} --prizes {prizes}",
            deck.flags
        );
        compare(&flags, &need, None, &[enumerate(&deck, &rules, &need, None)]);
    }

    #[test]
    fn mid_game_draws_equal_enumeration(
        deck in deck(7..=7),
        draws in 0..5usize,
        need in condition(vec![Window::First(2), Window::Next(2)]).prop_filter("no turn", |need| !need.to_string().contains("turn")),
    ) {
        let rules = Game { places: &[], hand: 0, turn: 0, extra: draws, draws_on_turn_one: false, draws_per_turn: 1, prizes: 0 };
        compare(&format!("{} --game magic --draws {draws}", deck.flags), &need, None, &[enumerate(&deck, &[rules], &need, None)]);
    }
}

proptest! {
    #![proptest_config(seeded(30))]
    #[test]
    fn prizes_equal_enumeration(
        deck in deck(9..=9).prop_filter("few orders", |deck| deck.cards.iter().filter(|card| card.names == 0).count() >= 3),
        [prized, other] in [(); 2].map(|()| condition(vec![Window::Hand, Window::Prizes, Window::Cards(2, 3)])),
    ) {
        let need = Condition::And(Condition::Within(prized.into(), Window::Prizes).into(), other.into());
        let rules = Game { places: &[], hand: 2, turn: 1, extra: 0, draws_on_turn_one: true, draws_per_turn: 1, prizes: 6 };
        compare(&format!("{} --game pokemon --hand 2 --turn 1", deck.flags), &need, None, &[enumerate(&deck, &[rules], &need, None)]);
    }

    #[test]
    fn swept_groups_equal_single_questions(need in in_seven_cards()) {
        let ask = |part: &str, other: &str| exact(&format!(
            "multivariate --deck 20 --hand 4 --turn 2 --group a=5 --group a.b={part} --group c={other} --need '{need}'"
        ));
        let singles = ["0", "1", "4"].map(|part| ["0", "2"].map(|other| ask(part, other)));
        prop_assert_eq!(ask("0,1,4", "0,2"), singles.concat().join(" "));
    }

    /// Past 64 hits one pile is summed as tails; a second, empty pile sends it to the machine.
    #[test]
    fn tails_of_one_pile_equal_the_machine(low in 0..70u64, more in 0..9u64, times in 1..4u64) {
        let ask = |also: &str| exact(&format!(
            "multivariate --deck 300 --hand 100 --group a=120 --group b=0 \
             --need '{times}*a + unique(a) = {}..{} or a > 48 and a != 50 {also}'", low * times, (low + more) * times
        ));
        prop_assert_eq!(ask(""), ask("or b"));
    }
}

#[test]
fn few_cards_in_a_huge_window_are_counted_from_the_cards_side() {
    let both = "multivariate --deck 1000000000000 --hand 500000000000 --group 1:1 --group 1:1";
    assert_eq!(exact(both), "499999999999/1999999999998");
    let union = "multivariate --deck 5000 --hand 2000 --group a=3 --group b=4 --need 'a + b >= 3'";
    assert_eq!(exact(union), exact("at-least --deck 5000 --hand 2000 --copies 7 --want 3"));
}

#[test]
fn a_groups_test_counts_its_parts_but_not_its_namesakes() {
    let parts =
        "multivariate --game magic --group land=24:2+ --group land.red=10 --group red.basic=4";
    assert_eq!(exact(parts), exact("at-least --game magic --copies 24 --want 2"));
    let namesakes =
        run("multivariate --game magic --group w=4:1+ --group w/u=4 --format value --fraction");
    assert_says(&namesakes.err, &["counts that pile alone"]);
    assert_eq!(namesakes.answer(), "38962/97527\n");
}

#[test]
fn adding_names_that_overlap_is_noted() {
    let ran = |need: &str| {
        run(&format!(
            "multivariate --game magic --group a=4 --group a/b=2 --group c=3 --need '{need}'"
        ))
        .err
    };
    assert_says(&ran("a + b >= 2"), &["both 'a' and 'b'", "twice"]);
    assert_eq!(ran("a + c >= 2") + &ran("[a, b] >= 2") + &ran("a > b"), "");
}

#[test]
fn the_working_lists_few_cases_and_sums_up_many() {
    let few = out("multivariate --deck 8 --hand 2 --group bolt=4:1 --group land=3:1 --explain");
    assert_says(
        &few,
        &["Piles: 4 bolt; 3 land; 1 other", "C(4, 1) x C(3, 1) x C(1, 0) = 12", "12 / 28 = 3/7"],
    );
    let many = out(
        "multivariate --game magic --turn 3 --group a=9 --group b=9 --need 'a in hand and b' --explain",
    );
    assert_says(&many, &["1..7 | 8..9", "C(60, 7) x C(53, 2)", "too many to list"]);
}

#[test]
fn words_show_how_a_condition_was_read() {
    for (need, words) in [
        ("a and b<2", "at least 1 a and fewer than 2 b"),
        ("a or b and not c", "at least 1 a or (at least 1 b and no c)"),
        ("a and b by turn 2", "at least 1 a among all cards seen and at least 1 b by turn 2"),
        ("unique([a, b]) = 2..3", "2 to 3 different (a or b)"),
        ("2*a + 1 > turn", "2 per a plus 1 being more than the turn's number"),
        ("separate(2 a, b)", "separate cards for [2 a, 1 b]"),
    ] {
        let groups = "--game magic --turn 2 --group a=4 --group b=4 --group c=4";
        assert_says(&out(&format!("multivariate {groups} --need '{need}'")), &[words]);
    }
}

#[test]
fn only_the_cards_that_are_counted_are_said_to_be_seen() {
    let lands = "--game magic --group land=24";
    let one = out(&format!("multivariate {lands} --on draw --need 'land>=3 by turn 3'"));
    assert_says(&one, &["Seen 10 cards by turn 3 on the draw (hand of 7)"]);
    let idle = run(&format!("multivariate {lands} --turn 2..3 --extra 1 --need 'land in hand'"));
    assert_says(&idle.err, &["the turn changes nothing", "the extra cards change nothing"]);
    assert!(!idle.answer().contains("by turn"));

    let table = format!("table {lands} --need 'land>=2 by turn 2' --need 'land>=3 by turn 3'");
    assert_says(&out(&table), &["Need by side need play draw", "by turn 2 and by turn 3"]);
    assert!(out(&format!("{table} --csv")).starts_with("need,on_play,on_draw\n"));
    assert!(out(&format!("{table} --turn 1..10 --on both --csv")).starts_with("on,need,turn_1,"));
    assert_says(&out(&format!("{table} --need land:1+")), &["need by turn"]);
}
