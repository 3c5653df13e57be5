//! The search with its pruning against the search without it, on decks of 9 to 30 cards. The plain
//! player of `tests/support` checks the rules themselves, but can take only 8 cards.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{Action, Effect, EffectStep, InPlay, Rules, Search};
use crate::exact::limits::Budget;
use crate::exact::{Event, Fraction, Logic, Pile, Placed, Role, Shuffle, Test, Weight};

/// A question that takes the search without pruning more work than this is passed over.
const MOST_WORK: u64 = 10_000_000;
const PILES: usize = 4;

fn piles() -> impl Strategy<Value = Vec<usize>> {
    select(vec![vec![0], vec![0], vec![1], vec![2], vec![3], vec![0, 1], vec![1, 3], vec![1, 2]])
}

fn step() -> impl Strategy<Value = EffectStep<Vec<usize>>> {
    let few = || select(vec![1, 1, 2]);
    let action = prop_oneof![
        4 => few().prop_map(Action::Draw),
        1 => few().prop_map(Action::Mill),
        2 => (2..4u64, 0..3u64).prop_map(|(cards, take)| Action::Look { cards, take }),
        2 => few().prop_map(Action::Scry),
        2 => (2..4u64).prop_map(Action::Order),
        2 => few().prop_map(Action::Search),
        2 => few().prop_map(Action::SearchToPlay),
        3 => few().prop_map(Action::Discard),
        1 => few().prop_map(Action::Return),
        3 => select(vec![Action::DiscardHand, Action::Shuffle, Action::Shuffle, Action::ShuffleHand, Action::BottomHand]),
    ];
    (action, piles(), any::<bool>(), prop::bool::weighted(0.25)).prop_map(
        |(action, piles, is_named, is_optional)| {
            let is_named = match action {
                Action::Look { .. } | Action::Discard(_) => is_named,
                _ => matches!(action, Action::Search(_) | Action::SearchToPlay(_)),
            };
            EffectStep { action, only: is_named.then_some(piles), is_optional }
        },
    )
}

fn effect() -> impl Strategy<Value = Effect> {
    let cards = select(vec![vec![2], vec![2], vec![1], vec![1, 2], vec![3], vec![0]]);
    let marks = select(vec![(0, 0), (0, 0), (0, 0), (4, 8), (8, 4)]);
    let symbol = (select(vec![vec![0, 3], vec![0, 3], vec![3], vec![0]]), select(vec![1, 1, 1, 2]));
    let mana = prop_oneof![2 => Just(vec![]), 3 => prop::collection::vec(symbol, 1..3)];
    let onto = || prop::option::weighted(0.3, piles());
    let parts =
        (cards, mana, onto(), select(vec![0, 1, 1, 2]), marks, prop::collection::vec(step(), 1..4));
    let with_steps = parts.prop_map(|(cards, mana, onto, once, (marks, barred_by), steps)| {
        // An effect that is neither paid for nor limited makes the unpruned search too long.
        let once: u32 = once.max((mana.is_empty() && onto.is_none()).into());
        Effect { cards, mana, onto, marks: once | marks, barred_by: once | barred_by, steps }
    });
    let quiet = (piles(), onto(), select(vec![0, 0, 16])).prop_map(|(cards, onto, once)| Effect {
        cards,
        onto,
        marks: once,
        barred_by: once,
        ..Effect::default()
    });
    prop_oneof![2 => with_steps, 1 => quiet]
}

fn in_play() -> impl Strategy<Value = InPlay> {
    let tapped = select(vec![vec![], vec![], vec![3]]);
    let starters = select(vec![vec![], vec![], vec![1], vec![0, 2]]);
    (select(vec![vec![3], vec![3], vec![0, 3]]), tapped, starters)
        .prop_map(|(lands, tapped, starters)| InPlay { lands, tapped, starters })
}

fn goal() -> impl Strategy<Value = Event> {
    let placed =
        |test, until| Placed { places: 0..0, late: 0..0, until, is_of_library: false, test };
    let sum = move || {
        let deadline = select(vec![u64::MAX, u64::MAX, u64::MAX, 1, 1, 2]);
        (piles(), 1..4i128, deadline).prop_map(move |(piles, at_least, until)| {
            let terms = piles.into_iter().map(|pile| Weight { pile, per_card: 1, if_seen: 0 });
            placed(Test::Sum { terms: terms.collect(), at_least }, until)
        })
    };
    let test = move || sum().prop_map(Logic::Leaf);
    let roles = [vec![0, 1], vec![1, 3]].map(|piles| Role { wanted: 2, piles });
    prop_oneof![
        2 => test(),
        3 => (test(), test()).prop_map(|(a, b)| Logic::All(vec![a, b])),
        1 => (test(), test()).prop_map(|(a, b)| Logic::Any(vec![a, b])),
        2 => (test(), test(), test()).prop_map(|(a, b, c)| Logic::All(vec![Logic::Any(vec![a, b]), c])),
        2 => (test(), test()).prop_map(|(a, b)| Logic::All(vec![a, Logic::Not(b.into())])),
        1 => (test(), test()).prop_map(|(a, b)| Logic::Total(vec![(2, a), (1, b)])),
        1 => (test(), sum()).prop_map(|(a, b)| {
            Logic::All(vec![a, Logic::Leaf(Placed { until: u64::MAX, is_of_library: true, ..b })])
        }),
        1 => Just(Logic::Leaf(placed(Test::Separate(roles.into()), u64::MAX))),
    ]
}

#[test]
fn pruning_changes_no_value_and_spares_most_positions() {
    // In a deck with few blanks, a discard must often take a card that matters.
    let deck = (prop::array::uniform4(2..5u64), prop_oneof![1..4u64, 8..15u64]);
    let hand = prop::array::uniform5(0..3u64);
    let turns = (1..4u64, 0..2u64, 0..2u64, select(vec![0, 0, 2, 5]));
    let question = (deck, hand, (prop::collection::vec(effect(), 1..6), in_play()), goal(), turns);
    let positions = [(); 2].map(|()| std::cell::Cell::new(0));
    let outcome = TestRunner::new(crate::seeded(2000)).run(&question, |question| {
        let (
            (counts, blanks),
            dealt,
            (effects, in_play),
            goal,
            (turns, first_turn_draws, extra, prizes),
        ) = question;
        let size = counts.iter().sum::<u64>() + blanks;
        prop_assume!(dealt[PILES] <= blanks && dealt.iter().sum::<u64>() + prizes < size);
        let piles = counts.map(|cards| Pile { cards, most: cards }).into();
        let shuffle = Shuffle { deck: size, piles, held: vec![] };
        let rules = Rules {
            effects: &effects,
            in_play: &in_play,
            turns,
            first_turn_draws,
            later_turn_draws: 1,
            extra,
            prizes,
            first_turn_marks: u32::from(first_turn_draws == 0 && extra == 1),
        };
        let mut kept = dealt;
        kept[PILES] = kept[PILES].min(1);
        let worth = |prunes: bool, mut budget| {
            let mut search = Search::new(&shuffle, &rules, std::slice::from_ref(&goal)).unwrap();
            search.pruning.take_if(|_| !prunes);
            let worth = search.worth(0, &dealt, &kept, &mut budget);
            let worth = Fraction::new(worth.ok()?, search.denominator().clone());
            positions[usize::from(prunes)].update(|sum| sum + search.known.len());
            Some(worth)
        };
        let whole = worth(false, Budget::within(MOST_WORK));
        prop_assume!(whole.is_some());
        let pruned = worth(true, Budget::default());
        prop_assert_eq!(pruned, whole);
        Ok(())
    });
    outcome.unwrap();
    let [whole, pruned] = positions.map(std::cell::Cell::into_inner);
    assert!(pruned > 1000 && whole > 5 * pruned, "{pruned} of {whole} positions");
}
