//! Flags in random company: most mixes are answered, and none crashes.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;

use crate::support::program::run;
use crate::support::seeded::seeded;

/// A question about the names a and b, then flags that only it takes.
const QUESTIONS: [&str; 20] = [
    "at-least --card a | --want 0..2 | --card b",
    "at-most --card a --card b | --want 9",
    "single --card a | --want 1",
    "multivariate --need 'a or b in hand' | --need a:0 | --need 'unique([a, b]) = 2 as both'",
    "table --card a --turn 1..2 | --want turn | --long | --columns turn",
    "table --need 'a by turn 2' | --need 'separate(a, b)' | --rows need",
    "solve --for extra --target 0.5 --card a | --largest | --want 2",
    "solve --for turn --target 1/3 --need 'a and b' | --largest",
    "best --need 'a >= b' --need b:1 | --top 1",
    "single --count 'min(a, 2) + if(b in hand)' | --want 1 --games 0..2",
    "multivariate --mean 'max(a, b)' | --need 'a at 10% as x' | --mean '2*a in hand'",
    "table --mean 'a + if(b)' --turn 1..2 | --need b:1+ | --long",
    "solve --for turn --target 0.5 --mean a | --need 'b at 1%'",
    "best --need 'a at 1%' --extra 0..1 | --mean b | --need 'b given a in hand'",
    "at-least --count 'a + b' --games 3 | --times 1- | --want 1..2",
    "at-least --card a --effect 'b: look 2 take 1' | --want 2 | --effect 'a: once, discard 1, draw 2'",
    "multivariate --mean a --holding 'b; other' | --effect 'b: scry 1, draw 1'",
    "keep --need a:2+ --holding 'b; 6 other' | --taken 0..1 | --mean a",
    "wait --card a --limit 0..3 | --cost 0.5 | --want 2",
    "wait --need 'a and b' --limit 2 | --cost 1,2",
];
const DECKS: [&str; 6] = [
    "--game magic --group a=4 --group b=0..2",
    "--game hearthstone --group a=2..3 --group a.b=1",
    "--game commander --group a/b=3 --group b=9",
    "--deck 9..10 --hand 0..2 --group a=2 --group b=1",
    "--list decks/forum.txt --hand 7 --tag a=mountain --tag 'b=a;bolt' --with mountain=0..1",
    "--list decks/arena.txt --list decks/sheet.csv --game lorcana --tag a=mountain --tag b=bolt",
];
/// At most one of each line is given.
const OTHERS: [&str; 8] = [
    "--on average | --on both | --on draw",
    "--turn 0..2 | --turn 3",
    "--extra 0,1 | --cantrips 2 | --prizes 0..1 | --draws-per-turn 0,2 | --first-draw neither",
    "--mulligans 0..1 | --keep a:1+ | --keep b:0 --mulligan-rule london --free-mulligans 1 \
     | --mulligans 1 --mulligan-rule swap | --mulligans 1 --mulligan-rule london --bottom-over a=0",
    "--given a:1+ | --given b:1-",
    "--csv | --json | --format markdown | --format value | --format html | --format svg",
    "--explain",
    "--fraction | --decimals 0 | --no-header | --decimal-comma | --target 1",
];
const CASES: u32 = 600;

fn choices(line: &'static str) -> Vec<&'static str> {
    line.split(" | ").collect()
}

fn line() -> impl Strategy<Value = String> {
    let question = select(&QUESTIONS[..]).prop_flat_map(|question| {
        let mut own = choices(question);
        (Just(own.remove(0)), subsequence(own.clone(), 0..=own.len()))
    });
    let others = OTHERS.map(|line| prop::option::weighted(0.3, select(choices(line))));
    (question, select(&DECKS[..]), others).prop_map(|((question, own), deck, others)| {
        let others: Vec<&str> = others.into_iter().flatten().collect();
        format!("{question} {} {deck} {}", own.join(" "), others.join(" "))
    })
}

#[test]
fn any_mix_of_flags_is_answered_or_refused_and_most_are_answered() {
    let answered = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&line(), |line| {
        let ran = run(&line);
        let is_refusal = ran.code == Some(2) && ran.out.is_empty() && ran.err.contains("error: ");
        let is_answer = matches!(ran.code, Some(0 | 1)) && !ran.out.is_empty();
        prop_assert!(is_refusal || is_answer, "{line}: {ran:?}");
        answered.set(answered.get() + u32::from(is_answer));
        Ok(())
    });
    outcome.unwrap();
    assert!(answered.get() > CASES * 2 / 3, "only {} were answered", answered.get());
}
