use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;

use super::reference::Game;
use super::shortcuts::Shortcut;
use super::{Cast, GaveUp, ManaCards, Outcome, Searcher};
use crate::cards::{Cost, Face, Facts, Purposes};
use crate::deck::Setting;

/// A card is its faces, parted by `//`, and a face is `TYPES | COST | WORDS`.
const LANDS: [&str; 36] = [
    "Basic Land Forest | | tap: add G",
    "Basic Land Island | | tap: add U",
    "Basic Land Swamp | | tap: add B",
    "Land Forest Island | | tap: add UG",
    "Land Swamp Island | | tap: add UB",
    "Land | | tap once: find Swamp,Island untapped",
    "Land Forest Island | | tapped; tap: add UG",
    "Land | | at-most:1; tap: add UG",
    "Land | | at-least:2; tap: add UG",
    "Land | | with:1:Forest; tap: add UG",
    "Land | | revealing:Forest,Island; tap: add UG",
    "Land | | tap: add G; tap: add U if Island",
    "Land | | tap once: find Forest,Island untapped",
    "Land | | tap once: find basic land tapped",
    "Land | | tap once: find basic land at-least:2",
    "Land | | tap: add C; {1} tap once: find basic land tapped, find basic land tapped",
    "Land | | tap: add C; {1} discard: find basic land to hand",
    "Land | | tapped; play: return land; tap: add U G",
    "Land | | tap: add C C",
    "Land | | tap: add C C; until next land",
    "Land | | tap: add C C if 3 lands",
    "Land | | tap: add C; {G/U} tap: add UG UG",
    "Land | | tap: add like-lands",
    "Land | | tap: add C; lands are Island",
    "Land | | tap: add C; tap: add UG for creature",
    "Land | | tapped; tap: add G; tap once: add U U",
    "Land Mine | | tap: add C; tap: add C C if each Tower",
    "Land Tower | | tap: add C; tap: add C C C if each Mine",
    "Land | | tap: add G // Land | | tap: add U",
    "Sorcery | {G} | play: find basic land to hand // Land | | tapped; tap: add G",
    "Land | | tapped; play: add UBG; tap: add C",
    "Land | | play: return land; tap: add UB",
    "Land | | tapped; play: sacrifice land, sacrifice land; tap: add 3 of one color",
    "Land | | tap: add C C C for creature",
    "Land | | tap: add C; {1} tap: add UBG",
    "Land | | tap: add C; {2} tap: drop tapped",
];

const SPELLS: [&str; 31] = [
    "Artifact | {1} | tap: add C C",
    "Artifact | {2} | {1} tap: add U G",
    "Artifact | {2} | tapped; tap: add UG",
    "Artifact | {0} | tap: add U",
    "Artifact | {0} | play: discard land; tap: add UG",
    "Artifact | {0} | tap once: add UG",
    "Artifact | {0} | tap once: add 2 of one color",
    "Artifact | {1} | {1} tap once: find land to hand",
    "Artifact | {2} | tap: add C; lands make UG",
    "Artifact | {1} | tap: keep C",
    "Creature | {G} | tapped; tap: add G",
    "Creature | {1}{G} | once: find basic land tapped",
    "Creature | {2} | discard: add G",
    "Creature | {5} | {1} discard: find Island to hand",
    "Enchantment | {G} | on-untapped-land; tap: add G",
    "Enchantment | {G} | extra drop",
    "Sorcery | {1}{G} | play: find Forest untapped",
    "Sorcery | {1}{G} | play: find basic land tapped, find basic land to hand",
    "Sorcery | {2} | play: find land tapped",
    "Sorcery | {U} | play: add U U U",
    "Sorcery | {U} | play: keep UG",
    "Sorcery | {G} | play: drop",
    "Sorcery | {U}{G} | play: drop tapped, keep C",
    "Sorcery | {G} | play: sacrifice land, find land untapped",
    "Sorcery | {1}{G} | play: drop, drop, drop",
    "Creature | {2}{G} | extra drop; extra drop",
    "Creature | {G} | tapped; {2} tap: sacrifice land, find land tapped",
    "Creature | {1} | play: return land; tap: add C",
    "Artifact | {1} | tap once: add C C C",
    "Artifact | {4} | tap: add C C C",
    "Artifact | {3} | tap: add UBG",
];

/// The coloured symbols of a cost.
const SYMBOLS: [&str; 12] = ["", "", "", "U", "G", "UG", "UB", "BB", "UBG", "GGG", "CC", "UUBB"];

fn card(text: &str) -> Facts {
    let face = |text: &str| {
        let [types, cost, words] = text.split('|').collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        let (is_land, mana) = (types.contains("Land"), words.parse().unwrap());
        let cost = Cost::parse(cost).map(|cost| of_spell(cost, types.contains("Creature")));
        Face { types: types.trim().into(), cost, is_land, mana, ..Face::default() }
    };
    let mut facts = Facts::default();
    facts.faces = text.split("//").map(face).collect();
    facts
}

fn of_spell(mut cost: Cost, is_creature: bool) -> Cost {
    cost.purposes = Purposes(is_creature.into());
    cost
}

/// Asks one searcher about each cast in turn, as a game with several casts does.
fn searched(
    game: &Game<'_>,
    casts: &[(Cost, u64)],
    switched_off: &[Shortcut],
    most_boards: u64,
) -> Vec<Outcome> {
    let library: Vec<&Facts> = game.library.iter().collect();
    let (cards, positions) = ManaCards::new(&library, &[], Setting::default()).unwrap();
    let casts: Vec<Cast> =
        casts.iter().map(|(cost, turn)| Cast::new(&cards, cost, *turn)).collect();
    let mut searcher = Searcher::without(&cards, switched_off).with_limit(most_boards);
    let mut drawn = game.drawn.to_vec();
    drawn.sort_by_key(|&(_, turn)| turn);
    searcher.start_game(drawn.iter().map(|&(card, turn)| (positions[card], turn)));
    casts.iter().map(|cast| searcher.can_pay(cast)).collect()
}

fn outcome(game: &Game<'_>, cast: &(Cost, u64)) -> Outcome {
    searched(game, std::slice::from_ref(cast), &[], 50_000)[0]
}

/// A library with three basic lands, and some cards of it with the turns on which they are drawn.
fn game(cards: usize, turns: u64) -> impl Strategy<Value = (Vec<&'static str>, Vec<(usize, u64)>)> {
    let kinds = (subsequence(&LANDS[3..], 3), subsequence(&SPELLS[..], 3));
    let library = kinds.prop_map(|(lands, spells)| {
        LANDS[..3].iter().chain(&lands).chain(&spells).copied().collect()
    });
    let turn = prop_oneof![Just(1), 1..=turns];
    (library, prop::collection::vec((0..9usize, turn), 3..=cards))
}

/// A cost with these symbols, and generic mana up to this size.
fn cost(symbols: &str, size: u64, is_creature: bool) -> Cost {
    let generic = size.saturating_sub(symbols.len() as u64);
    of_spell(Cost::parse(&format!("{generic}{symbols}")).unwrap(), is_creature)
}

fn cast(mana: u64, turns: u64) -> impl Strategy<Value = (Cost, u64)> {
    (select(&SYMBOLS[..]), 1..=mana, any::<bool>(), 1..=turns)
        .prop_map(|(symbols, size, is_creature, turn)| (cost(symbols, size, is_creature), turn))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_search_agrees_with_a_plain_one(
        (library, drawn) in game(6, 4),
        casts in prop::collection::vec(cast(6, 4), 4),
    ) {
        let library: Vec<Facts> = library.into_iter().map(card).collect();
        let game = Game { library: &library, drawn: &drawn };
        let plain = casts.iter().map(|(cost, turn)| if game.can_pay(cost, *turn) { Outcome::Paid } else { Outcome::NotPaid });
        prop_assert_eq!(searched(&game, &casts, &[], u64::MAX), plain.collect::<Vec<_>>());
    }

    #[test]
    fn a_mana_card_in_place_of_a_blank_never_loses_a_game(
        (library, drawn) in game(12, 8),
        cast in cast(10, 8),
    ) {
        let library: Vec<Facts> = library.into_iter().map(card).collect();
        let without = outcome(&Game { library: &library, drawn: &drawn[1..] }, &cast);
        let with = outcome(&Game { library: &library, drawn: &drawn }, &cast);
        prop_assert_ne!((without, with), (Outcome::Paid, Outcome::NotPaid));
    }

    #[test]
    fn an_easier_cost_is_paid_whenever_a_harder_one_is(
        (library, drawn) in game(12, 8),
        (symbols, turn) in (select(&SYMBOLS[3..]), 1..=8u64),
    ) {
        let library: Vec<Facts> = library.into_iter().map(card).collect();
        let game = Game { library: &library, drawn: &drawn };
        let sizes = symbols.len() as u64..=16;
        let paid = sizes.rev().find(|&size| outcome(&game, &(cost(symbols, size, false), turn)) == Outcome::Paid);
        for size in paid.into_iter().flat_map(|most| symbols.len() as u64..=most) {
            for easier in [(cost(symbols, size, true), turn), (cost(&symbols[1..], size, false), turn), (cost(symbols, size, false), turn + 1)] {
                prop_assert_ne!(outcome(&game, &easier), Outcome::NotPaid, "{:?}", easier);
            }
        }
    }
}

/// A wrong shortcut shows at the edge, so each game is asked for every amount of mana. The plain rules
/// then have to agree on the most that is paid, and on the least that is not.
#[test]
fn the_shortcuts_agree_with_the_plain_rules() {
    let some_off = prop_oneof![Just(vec![]), subsequence(&Shortcut::ALL[..], 0..=3)];
    let games = (game(12, 8), select(&SYMBOLS[..]), any::<bool>(), 1..=8u64, some_off);
    let (compared, largest) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let tried = TestRunner::new(crate::seeded(600)).run(
        &games,
        |(game, symbols, is_creature, turn, off)| {
            let library: Vec<Facts> = game.0.into_iter().map(card).collect();
            let game = Game { library: &library, drawn: &game.1 };
            let casts: Vec<_> =
                (1..=16).map(|size| (cost(symbols, size, is_creature), turn)).collect();
            let quick = searched(&game, &casts, &off, 50_000);
            let edge = quick.iter().position(|&own| own != Outcome::Paid).unwrap_or(16);
            for at in edge.saturating_sub(1)..(edge + 1).min(16) {
                let plain = searched(&game, &casts[at..=at], &Shortcut::ALL, 20_000)[0];
                if ![plain, quick[at]].contains(&Outcome::GaveUp(GaveUp::Boards)) {
                    prop_assert_eq!(quick[at], plain, "{} mana", at + 1);
                    compared.set(compared.get() + 1);
                    largest.set(largest.get().max(at + 1));
                }
            }
            Ok(())
        },
    );
    tried.unwrap();
    assert!(compared.get() > 800 && largest.get() == 16, "{compared:?} up to {largest:?}");
}

#[test]
fn the_worked_example_is_paid_only_with_its_island() {
    let library = [LANDS[0], SPELLS[0], SPELLS[1], LANDS[1]].map(card);
    let (drawn, cast) = ([(0, 1), (1, 1), (2, 1), (3, 1)], (Cost::parse("1UU").unwrap(), 2));
    assert_eq!(outcome(&Game { library: &library, drawn: &drawn }, &cast), Outcome::Paid);
    assert_eq!(outcome(&Game { library: &library, drawn: &drawn[..3] }, &cast), Outcome::NotPaid);
}

#[test]
fn a_search_that_reaches_its_limit_is_neither_paid_nor_unpaid() {
    let library = [LANDS[0], LANDS[1], SPELLS[23], LANDS[17]].map(card);
    let game = Game { library: &library, drawn: &[(0, 1), (1, 1), (2, 1), (3, 1)] };
    let given_up =
        |turn, most| searched(&game, &[(cost("", 9, false), turn)], &Shortcut::ALL, most)[0];
    assert_eq!(given_up(3, 10), Outcome::GaveUp(GaveUp::Boards));
    assert_eq!(given_up(400, 10_000), Outcome::GaveUp(GaveUp::Moves));
}

/// Whether a cost can be paid on turn 3 with these cards, each drawn on its turn.
fn is_paid_on_turn_3(cost: &str, cards: &[(&str, u64)]) -> bool {
    let library: Vec<Facts> = cards.iter().map(|&(text, _)| card(text)).collect();
    let drawn: Vec<_> = cards.iter().map(|&(_, turn)| turn).enumerate().collect();
    let game = Game { library: &library, drawn: &drawn };
    outcome(&game, &(Cost::parse(cost).unwrap(), 3)) == Outcome::Paid
}

#[test]
fn a_land_copies_the_mana_of_one_that_is_about_to_leave() {
    let copier = ("Land | | tap: add like-lands", 1);
    let leaver = ("Land | | tap: add C C; until next land", 1);
    assert!(is_paid_on_turn_3("1CCC", &[copier, leaver, (LANDS[0], 3)]));
}

#[test]
fn a_land_that_is_returned_can_be_played_on_its_other_face() {
    let two_faces = ("Land | | tap: add G // Land | | tap: add U", 1);
    let returner = ("Land | | tapped; play: return land; tap: add U G", 1);
    let elf = ("Creature | {G} | tapped; tap: add G", 1);
    assert!(is_paid_on_turn_3("UUGG", &[two_faces, returner, elf]));
}
