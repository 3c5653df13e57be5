use super::outcomes;
use super::player::Player;
use crate::exact::play::{Cards, Kinds, Pursuit};
use crate::exact::{
    Action, Effect, EffectStep, InPlay, Logic, Pile, Placed, Rules, Shuffle, Test, Weight,
};
use crate::simulate::slots::Dice;

/// Four each of two cards that are wanted and of two that dig for them, and 14 blanks.
const DECK: [u64; 5] = [4, 4, 4, 4, 14];
const HAND: [u64; 5] = [0, 0, 2, 2, 1];

fn effects() -> Vec<Effect> {
    let step = |action| EffectStep { action, only: None, is_optional: false };
    let ponder = vec![
        step(Action::Order(3)),
        EffectStep { is_optional: true, ..step(Action::Shuffle) },
        step(Action::Draw(1)),
    ];
    let loot = vec![step(Action::Scry(2)), step(Action::Draw(2)), step(Action::Discard(2))];
    [(2, ponder), (3, loot)]
        .map(|(pile, steps)| Effect { cards: vec![pile], steps, ..Effect::default() })
        .into()
}

/// Plays a game in which chance follows one seed for so many reveals, and then another. Returns every
/// position that the player reached, with the cards that were revealed in it.
fn game(player: &mut Player, seed: u64, shared: usize, other_seed: u64) -> Vec<(Pursuit, Cards)> {
    let (mut seen, mut reveals) = (vec![], 0);
    let mut all_dice = [seed, other_seed].map(|seed| Dice::new(seed, 0, 0));
    let reveal = |kinds: &Kinds, now: &Pursuit, cards: u64| {
        let dice = &mut all_dice[usize::from(reveals >= shared)];
        reveals += usize::from(cards > 0);
        seen.push((*now, outcomes::pick(kinds, now.at.library, cards, dice)));
        seen[seen.len() - 1].1
    };
    player.play(&HAND, &HAND, reveal).unwrap();
    seen
}

#[test]
fn games_that_differ_only_in_unseen_cards_get_the_same_choices_until_those_are_seen() {
    let piles = DECK[..4].iter().map(|&cards| Pile { cards, most: cards }).collect();
    let (shuffle, effects) = (Shuffle { deck: DECK.iter().sum(), piles, held: vec![] }, effects());
    let rules = Rules {
        effects: &effects,
        in_play: &InPlay::default(),
        turns: 1,
        first_turn_draws: 0,
        later_turn_draws: 1,
        extra: 0,
        prizes: 3,
        first_turn_marks: 0,
    };
    let has = |pile| {
        let test =
            Test::Sum { terms: [Weight { pile, per_card: 1, if_seen: 0 }].into(), at_least: 1 };
        Logic::Leaf(Placed {
            places: 0..0,
            late: 0..0,
            until: u64::MAX,
            is_of_library: false,
            test,
        })
    };
    let mut choices_compared = 0;
    for simplifications in 0..=2 {
        // Each game has a player of its own, which has seen other games before.
        let mut players = [(); 2].map(|()| {
            let mut player = Player::new(
                &shuffle,
                &rules,
                Logic::All(vec![has(0), has(1)]),
                &[(HAND.into(), HAND.into())],
            )
            .unwrap();
            (0..simplifications).for_each(|_| player.give_up_plan());
            player
        });
        for seed in 0..60 {
            let shared = seed as usize % 4;
            let one = game(&mut players[0], seed, shared, 1000 + seed);
            let other = game(&mut players[1], seed, shared, 2000 + seed);
            for (one, other) in one.iter().zip(&other) {
                assert!(one.0 == other.0, "seed {seed}");
                choices_compared += 1;
                if one.1 != other.1 {
                    break;
                }
            }
        }
    }
    assert!(choices_compared > 1000, "{choices_compared}");
}
