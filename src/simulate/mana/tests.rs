use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::reference::Game;
use super::{Cast, Drawn, ManaCards, Searcher, TooLong};
use crate::cards::{Cost, Face, Facts, Purposes};
use crate::deck::Setting;

/// A card is its faces, parted by `//`, and a face is `TYPES | COST | WORDS`.
const LANDS: [&str; 30] = [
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
];

const SPELLS: [&str; 24] = [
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
];

const COSTS: [&str; 16] = [
    "U", "UG", "UB", "1BB", "UBG", "UUBB", "2", "1UU", "2G", "GGG", "2UG", "4", "2CC", "1UUGG",
    "4U", "6",
];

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
fn searched(game: &Game<'_>, casts: &[(Cost, u64)]) -> Vec<Result<bool, TooLong>> {
    let setting = Setting { commanders_colors: None, is_multiplayer: false };
    let library: Vec<&Facts> = game.library.iter().collect();
    let (cards, positions) = ManaCards::new(&library, &[], setting).unwrap();
    let casts: Vec<Cast> =
        casts.iter().map(|(cost, turn)| Cast::new(&cards, cost, *turn)).collect();
    let mut searcher = Searcher::new(&cards, u32::MAX.into());
    let mut drawn = game.drawn.to_vec();
    drawn.sort_by_key(|&(_, turn)| turn);
    searcher.start_game(drawn.iter().map(|&(card, turn)| Drawn { card: positions[card], turn }));
    casts.iter().map(|cast| searcher.can_pay(cast)).collect()
}

/// A library with three basic lands, and some cards of it with the turns on which they are drawn.
fn game(cards: usize, turns: u64) -> impl Strategy<Value = (Vec<&'static str>, Vec<(usize, u64)>)> {
    let kinds = (subsequence(&LANDS[3..], 3), subsequence(&SPELLS[..], 3));
    let library = kinds.prop_map(|(lands, spells)| {
        LANDS[..3].iter().chain(&lands).chain(&spells).copied().collect()
    });
    let turn = prop_oneof![2 => Just(1), 1 => 1..=turns];
    (library, prop::collection::vec((0..9usize, turn), 3..=cards))
}

fn cast(turns: u64) -> impl Strategy<Value = (Cost, u64)> {
    (select(&COSTS[..]), any::<bool>(), 1..=turns).prop_map(|(cost, is_creature, turn)| {
        (of_spell(Cost::parse(cost).unwrap(), is_creature), turn)
    })
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn the_search_agrees_with_a_plain_one(
        (library, drawn) in game(6, 4),
        casts in prop::collection::vec(cast(4), 4),
    ) {
        let library: Vec<Facts> = library.into_iter().map(card).collect();
        let game = Game { library: &library, drawn: &drawn };
        let plain: Vec<_> = casts.iter().map(|(cost, turn)| Ok(game.can_pay(cost, *turn))).collect();
        prop_assert_eq!(searched(&game, &casts), plain);
    }

    #[test]
    fn a_mana_card_in_place_of_a_blank_never_loses_a_game(
        (library, drawn) in game(10, 6),
        cast in cast(6),
    ) {
        let (library, casts): (Vec<Facts>, _) = (library.into_iter().map(card).collect(), [cast]);
        let without = searched(&Game { library: &library, drawn: &drawn[1..] }, &casts);
        let with = searched(&Game { library: &library, drawn: &drawn }, &casts);
        prop_assert!(with[0].as_ref().unwrap() >= without[0].as_ref().unwrap());
    }
}

#[test]
fn the_worked_example_is_paid_only_with_its_island() {
    let library = [LANDS[0], SPELLS[0], SPELLS[1], LANDS[1]].map(card);
    let (drawn, casts) = ([(0, 1), (1, 1), (2, 1), (3, 1)], [(Cost::parse("1UU").unwrap(), 2)]);
    assert_eq!(searched(&Game { library: &library, drawn: &drawn }, &casts), [Ok(true)]);
    assert_eq!(searched(&Game { library: &library, drawn: &drawn[..3] }, &casts), [Ok(false)]);
}

/// Whether a cost can be paid on turn 3 with these cards, each drawn on its turn.
fn is_paid_on_turn_3(cost: &str, cards: &[(&str, u64)]) -> bool {
    let library: Vec<Facts> = cards.iter().map(|&(text, _)| card(text)).collect();
    let drawn: Vec<_> = cards.iter().map(|&(_, turn)| turn).enumerate().collect();
    let game = Game { library: &library, drawn: &drawn };
    searched(&game, &[(Cost::parse(cost).unwrap(), 3)]) == [Ok(true)]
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
