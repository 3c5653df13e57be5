//! Cards that act, against the plain search of `support::best_play` and against what can be asked without them.

mod in_play;
mod simulated;

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::best_play::{Effect, LAND, Player, Step};
use crate::support::deals::{
    Card, Cards, Condition, Deck, Ratio, Term, Window, condition, splits, sum,
};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run};
use crate::support::seeded::seeded;

const HAND: usize = 2;

fn step() -> impl Strategy<Value = Step> {
    let (cards, names) = (select(vec![1, 1, 1, 2, 2, 2, 3]), select(vec![1u8, 2, 4, 3]));
    let step = prop_oneof![
        4 => cards.clone().prop_map(Step::Draw),
        1 => cards.clone().prop_map(Step::Mill),
        2 => (cards.clone(), 0..3usize, prop::option::of(names.clone())).prop_map(|(cards, take, names)| Step::Look(cards, take, names)),
        2 => cards.clone().prop_map(Step::Scry),
        2 => cards.clone().prop_map(Step::Order),
        2 => (1..3usize, names.clone()).prop_map(|(take, names)| Step::Search(take, names)),
        2 => (1..3usize, names.clone()).prop_map(|(take, names)| Step::SearchToPlay(take, names)),
        2 => (1..3usize, prop::option::of(names)).prop_map(|(cards, names)| Step::Discard(cards, names)),
        1 => (1..3usize).prop_map(Step::Return),
        3 => select(vec![Step::DiscardHand, Step::Shuffle, Step::Shuffle, Step::ShuffleHand, Step::BottomHand]),
    ];
    (step, prop::bool::weighted(0.15))
        .prop_map(|(step, may)| if may { Step::May(step.into()) } else { step })
}

pub fn effects() -> impl Strategy<Value = Vec<Effect>> {
    let (pay, once) = (
        select(vec![None, None, Some(1), Some(1), Some(2)]),
        select(vec![None, None, Some(""), Some("supporter")]),
    );
    let steps = prop_oneof![9 => prop::collection::vec(step(), 1..4), 1 => Just(vec![])];
    let onto = prop::option::weighted(0.3, select(vec![1u8, 1, 2, 4]));
    let effect =
        (select(vec![1u8, 2, 2, 2, 3, 4]), pay, onto, once, prop::bool::weighted(0.2), steps);
    prop::collection::vec(
        effect.prop_map(|(cards, pay, onto, once, bars_draws, steps)| Effect {
            onto,
            cards,
            pay,
            once,
            bars_draws,
            steps,
        }),
        1..3,
    )
}

/// Of 6 to 8 cards. The plain search has millions of states on larger ones.
fn deck() -> impl Strategy<Value = Deck> {
    ([1..3usize, 1..3usize, 1..3usize, 0..2usize], 6..=8usize).prop_map(|(counts, size)| {
        let mut deck = Deck { cards: vec![], flags: String::new() };
        for (pile, (name, names)) in
            [("a/basic", 1), ("b/energy", 2), ("c/land", LAND), ("a/b/basic/energy", 3)]
                .into_iter()
                .enumerate()
        {
            deck.cards.extend(vec![Card { pile: pile as u8, names }; counts[pile]]);
            deck.flags += &format!(" --group {name}={}", counts[pile]);
        }
        deck.cards.resize(size.max(deck.cards.len()), Card { pile: 9, names: 0 });
        deck.flags += &format!(" --deck {}", deck.cards.len());
        deck
    })
}

/// Most random conditions are not worth playing for, so some plain wishes are mixed in.
pub fn goal() -> impl Strategy<Value = Condition> {
    let any = || condition(vec![Window::Hand, Window::Turn(1), Window::Turn(2), Window::Deck]);
    let wish = || {
        (select(vec![1u8, 4, 5]), 1..4usize)
            .prop_map(|(names, count)| Condition::Short(names, count, "+"))
    };
    prop_oneof![
        any(),
        (wish(), wish()).prop_map(|(a, b)| Condition::And(
            a.into(),
            Condition::Within(b.into(), Window::Turn(1)).into()
        )),
        (wish(), wish()).prop_map(|(a, b)| Condition::And(
            a.into(),
            Condition::Within(b.into(), Window::Deck).into()
        )),
        wish(),
        Just(Condition::Value(vec![Term::Count(2, 1), Term::Count(1, LAND)])),
        sum(any()).prop_map(Condition::Value),
    ]
}

fn flags(deck: &Deck, effects: &[Effect], goal: &Condition) -> String {
    let effects: String = effects.iter().map(Effect::to_string).collect();
    format!("multivariate {} --hand {HAND} {} {effects}", deck.flags, goal.flag())
}

proptest! {
    #![proptest_config(seeded(100))]
    #[test]
    fn best_play_equals_a_plain_search(
        (deck, effects, goal) in (deck(), effects(), goal()),
        (turns, goes_second, extra, prizes) in (select(vec![2usize, 2, 2, 3]), any::<bool>(), 0..2usize, 0..2usize),
        (mulligans, is_pokemon) in (prop::bool::weighted(0.3), prop::bool::weighted(0.4)),
    ) {
        let draws: Vec<usize> = (0..turns).map(|turn| usize::from(turn > 0 || goes_second || is_pokemon)).collect();
        if HAND + draws.iter().sum::<usize>() + extra + prizes > deck.cards.len() {
            return Ok(());
        }
        let (basics, bars_first_supporter) = (u8::from(is_pokemon), is_pokemon && !goes_second);
        let player = Player { effects: &effects, goal: &goal, draws, extra, prizes, basics, energy: 2 * basics, bars_first_supporter };
        let hands = splits(&deck.cards, HAND);
        let mut starts = vec![];
        for (hand, library) in &hands {
            starts.push([*hand, Cards::new(), *library]);
            let bottomed = splits(hand, 1).into_iter().filter(|_| mulligans);
            starts.extend(bottomed.map(|(bottom, kept)| [kept, bottom, *library]));
        }
        let worths = player.worths(&starts);
        let by_hand = || worths.chunks(worths.len() / hands.len());
        let going_on: Vec<Ratio> = by_hand().map(|own| own[1..].iter().copied().max().unwrap_or(Ratio::new(0, 1))).collect();
        let expected: Vec<Ratio> = by_hand().map(|own| own[0].max(Ratio::mean(&going_on))).collect();

        let side = if goes_second { "draw" } else { "play" };
        let rules = format!("--turn {turns} --on {side} --extra {extra} --prizes {prizes} --mulligans {}", u8::from(mulligans));
        let game = if is_pokemon { "--game pokemon --mulligan-rule london" } else { "" };
        let line = format!("{} {rules} {game}", flags(&deck, &effects, &goal));
        prop_assert_eq!(Ratio::parse(&exact(&line)), Ratio::mean(&expected), "{}", line);
    }
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn no_effect_lowers_a_chance((deck, effects, goal) in (deck(), effects(), goal())) {
        let worth = |effects: &[Effect]| Ratio::parse(&exact(&format!("{} --turn 2", flags(&deck, effects, &goal))));
        prop_assert!(worth(&effects) >= worth(&effects[1..]) && worth(&effects[1..]) >= worth(&[]));
    }

    #[test]
    fn draw_one_is_a_cantrip_and_a_search_fills_a_role([a, b, tutors] in [1..9usize, 1..9, 0..6], turn in 1..4usize) {
        let deck = format!("multivariate --game yugioh --turn {turn} --group a={a} --group b={b}");
        let with = |effect: &str| exact(&format!("{deck} --group x={tutors} --need 'a>=2 and b' --effect 'x: {effect}'"));
        prop_assert_eq!(with("draw 1"), exact(&format!("{deck} --cantrips {tutors} --need 'a>=2 and b'")));
        // With one copy of a, no search can find a second.
        if a > 1 {
            prop_assert_eq!(with("search [a, b]"), exact(&format!("{deck} --group x={tutors} --need 'separate(2 [a, x], [b, x])'")));
        }
    }
}

const PONDER: &str = "--game magic --group land=18 --group ponder=4 --need land:2+ \
    --effect 'ponder: pay 1, order 3, may shuffle, draw 1'";

#[test]
fn the_answer_restates_each_effect_and_names_the_best_first_play() {
    let said = out(&format!("multivariate {PONDER} --turn 2 --holding 'land; ponder; 5 other'"));
    assert_says(
        &said,
        &[
            "Holding land; ponder; 5 other",
            "ponder (1 mana): put the top 3 cards back in any order; you may shuffle; draw 1 card",
            "Left out the graveyard",
            "with best play 88.68%",
            "without effects 32.08%",
            "Best first play: ponder.",
        ],
    );
    let risky = "multivariate --game yugioh --group a=9 --group pot=3 --group brick=2 --need 'a and not brick' \
        --effect 'pot: draw 2' --holding 'a; pot; 3 other'";
    assert_says(&out(risky), &["no effect 100.00% pot 88.74%", "Best first play: no effect."]);
}

#[test]
fn other_commands_get_effects_as_they_get_any_rule() {
    let pots = "--game yugioh --group pot=3 --effect 'pot: once, look 6 take 1'";
    let one =
        |starters: u32| exact(&format!("multivariate {pots} --group s={starters} --need s:1+"));
    assert_eq!(exact(&format!("at-least {pots} --copies 8..9")), format!("{} {}", one(8), one(9)));
    assert_eq!(exact(&format!("best {pots} --group s=8..9 --mean 'if(s)' --top 1")), one(9));
    assert_eq!(
        out(&format!(
            "solve {pots} --group s --for s --need s:1+ --target {} --format value",
            one(9)
        )),
        "9\n"
    );
    let kept = exact(&format!("keep {PONDER} --turn 2 --holding 'land; ponder; 5 other'"));
    assert!(kept.starts_with("1753394469/1977212965 "), "{kept}");
}

#[test]
fn a_library_can_run_out() {
    let deck = "multivariate --deck 12 --hand 3 --group a=2 --group x=10 --need a:2+ --effect";
    assert_eq!(exact(&format!("{deck} 'x: draw 1000000000000'")), "1");
    assert_eq!(exact(&format!("{deck} 'x: shuffle hand, draw 99'")), "1");
    assert_eq!(exact(&format!("{deck} 'x: mill 99, draw 1'")), "1/22");
    // What is on the bottom stays there.
    assert_eq!(exact(&format!("{deck} 'x: look 99 take 0, draw 99'")), "1/22");
}

#[test]
fn cards_of_no_use_are_worth_finding_to_pay_a_discard() {
    let question = "multivariate --deck 20 --group a=1 --group x=1 --group ball=1 --need a:1+ \
        --holding 'x; ball' --effect 'x: search 2 junk' --effect 'ball: discard 2, search a'";
    assert_eq!(exact(&format!("{question} --group junk=2")), "1");
    assert_eq!(exact(&format!("{question} --group junk=1")), "0");
}

#[test]
fn keep_names_the_cards_and_the_better_choice() {
    let jund =
        "keep --list decks/mana/jund.txt --turn 3 --need 'land>=3 and bolt' --taken 1 --holding";
    let said = out(&format!("{jund} '2 Swamp; Forest; Bolt; Tarmogoyf; 2 Terminate'"));
    assert_says(
        &said,
        &["keep Terminate 100.00%", "For this goal alone: keep, and bottom Terminate."],
    );
    assert_says(&out(&format!("{jund} '7 other'")), &["For this goal alone: mulligan."]);
    let swap = out(
        "keep --game lorcana --turn 2 --group a=8 --group b=8 --holding '2 a; 5 other' --csv --percent",
    );
    assert_says(
        &swap,
        &[
            "holding,choice,seen,cards,probability,better",
            ",keep,8,,15.09,no",
            ",mulligan,8,a; 5 other,69.88,yes",
        ],
    );
    let last = run("keep --game magic --group land=24:2+ --holding '3 land; 4 other' --taken 3");
    assert_says(&last.err, &["no mulligan is left"]);
    assert_says(&last.answer(), &["keep, and bottom 3 other."]);
}

#[test]
fn a_known_hand_serves_any_command() {
    let held = "--game magic --copies 24 --holding '2 copies; 3 other'";
    let rest = exact("single --deck 55 --copies 22 --hand 2");
    assert_eq!(exact(&format!("single {held} --turn 3")), format!("0 0 {rest} 0 0 0"));
    assert_eq!(exact(&format!("single {held} --draws 2")), format!("0 0 {rest} 0 0 0"));
    assert_eq!(exact(&format!("wait {held} --want 3")), exact("wait --deck 55 --copies 22"));
    let mana = "mana decks/mana/jund.txt --card Bolt --holding";
    assert_eq!(
        [exact(&format!("{mana} 'Cliffs; 6 other'")), exact(&format!("{mana} 'Ravine; 6 other'"))],
        ["1", "0"]
    );
}

#[test]
fn bad_hands_and_effects_name_their_mend() {
    let deck = "--game magic --group a=6 --group a.b=2 --group pot=3";
    for (flags, phrase) in [
        ("--effect 'pot draw 2'", "then ':' and their steps"),
        ("--effect 'pot: look 3'", "expected 'take'"),
        ("--effect 'pot: tutor a'", "write 'search' here pot: tutor a ^^^^^"),
        ("--effect 'pot: once per turn, draw 1'", "write 'once'"),
        ("--effect 'pot: draw 1 discard 1'", "expected ','"),
        ("--effect 'pot: search'", "the cards to search for"),
        ("--effect 'pot: search z'", "'z'"),
        ("--effect 'pot: pay 1, draw 1'", "cards named land"),
        ("--effect 'pot: draw 1' --cantrips 2", "'cantrip: draw 1'"),
        ("--effect 'pot: draw 1' --given pot:1+", "in hand"),
        ("--effect 'pot: draw 1' --given 'pot by turn 2' --turn 2", "only at the opening hand"),
        ("--effect 'pot: draw 1' --need 'a in prizes' --prizes 1", "no meaning with --effect"),
        ("--effect 'pot: draw 1' --turn 1 --draws-per-turn 0 --extra 9999", "raise --deck"),
        ("--effect 'pot: draw 1' --turn 999 --draws-per-turn 0", "limit of 200 turns"),
        ("--effect 'pot: order 60, draw 1' --exact", "known cards on top"),
        ("--effect 'pot: order 60, draw 1'", "known cards on top"),
        ("--effect 'pot: pay {Q}, draw 1'", "'pay {1}{G}'"),
        ("--effect 'pot: search a to hand'", "'search basic to play'"),
        ("--effect pot", "has no built-in recipe"),
        ("--effect 'pot: bottom 2'", "'bottom hand'"),
        ("--effect 'pot: no draw'", "'no draws'"),
        ("--holding 'a; 6 other'", "'other a' or 'b'"),
        ("--holding '2 pot, 5 other'", "semicolons part the cards"),
        ("--holding '4 pot'", "has 4 of 'pot', but the deck has 3"),
        ("--holding 'pot=1..2'", "one count"),
        ("--holding pot --mulligans 1", "`hyper keep`"),
        ("--holding pot --hand 7", "drop --hand"),
    ] {
        assert_says(
            &run(&format!("multivariate {deck} --need 'a>=3 and b' {flags}")).refusal(),
            &[phrase],
        );
    }
    assert_says(
        &run(&format!("multivariate {deck} --need 'a by turn 3' --effect 'pot: draw 1'")).refusal(),
        &["give --turn 3"],
    );
    assert_says(&run(&format!("keep {deck}")).refusal(), &["which hand?"]);
    assert_says(
        &run("keep --game yugioh --group a=6 --holding '5 a'").refusal(),
        &["has no mulligan"],
    );
}

#[test]
fn a_card_that_a_discard_names_can_be_worth_less_than_a_blank() {
    let line = "multivariate --deck 6 --group x=1 --group c=1 --group g=1 --group h=2 --holding 'x; c; g; other' \
        --need 'g and h' --effect 'x: discard 1, discard 1 c, draw 1, discard 1'";
    assert_eq!(exact(line), "1");
}

#[test]
fn an_optional_discard_of_named_cards_gains_nothing() {
    let with = |first: &str| {
        exact(&format!(
            "multivariate --deck 60 --group a=6 --group b=4 --group land=4 --group a/b=1 --hand 3 --turn 2 --on draw \
             --mean 3*b --effect 'b: once, {first}, discard 2' --effect 'b: pay 1, draw 3, search a, draw 1'"
        ))
    };
    assert_eq!(with("may discard 2 a"), with("may discard 2"));
}

#[test]
fn it_does_not_matter_which_of_two_spare_cards_a_search_can_thin_out() {
    for spare in ["p", "q"] {
        let line = format!(
            "multivariate --deck 6 --group x=1 --group y=1 --group p=1 --group q=1 --group g=1 --group h=1 \
             --holding 'x; y' --extra 1 --need 'g and h' --effect '[p, q]: play' --effect 'x: search {spare}' \
             --effect 'y: shuffle hand, search g'"
        );
        assert_eq!(exact(&line), "1/2", "{spare}");
    }
}

#[test]
fn a_second_copy_can_meet_a_deadline_and_so_free_both_to_be_discarded() {
    // The player waits for turn 2, and misses in 45 of 630 orders of the next five cards.
    let line = "multivariate --deck 12 --group a=2 --group b=2 --group w=2 --holding '2 a; w' --turn 2 --on play \
        --need '(a>=1 or a>=2 by turn 1) and b>=1' --effect 'w: discard hand, draw 4'";
    assert_eq!(exact(line), "13/14");
}

#[test]
fn a_card_that_a_mulligan_bottoms_is_in_the_deck() {
    let kept = "keep --game magic --group a=2 --holding '2 a; 5 other' --taken 1 --mulligans 1 --need 'a in deck'";
    assert_eq!(exact(kept), "1");
}

#[test]
fn any_card_includes_those_that_nothing_names() {
    let question = "multivariate --deck 40 --hand 5 --group a=3 --group p=3 --group b=4";
    let answer = |step: &str, flags: &str| {
        exact(&format!("{question} --need 'a and b' --effect 'p: {step}' {flags}"))
    };
    assert_eq!(answer("discard 2 any, draw 2", ""), answer("discard 2, draw 2", ""));
    for holding in ["", "--holding 'p; a; 3 other'"] {
        for step in ["discard 2 any and not p, draw 2", "look 3 take 1 any and not a"] {
            let with_every_card_named = format!("--group x=30 {}", holding.replace("other", "x"));
            assert_eq!(answer(step, holding), answer(step, &with_every_card_named), "{step}");
        }
    }
}
