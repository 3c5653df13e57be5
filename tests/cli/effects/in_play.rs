//! Cards in play, by questions small enough to work out, and what an answer with effects says.

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};

const LINE: &str = "4 Dreepy TWM 128\n4 Drakloak TWM 129\n2 Dragapult ex TWM 130\n4 Judge POR 76\n\
    4 Poké Pad POR 81\n2 Fezandipiti ex ASC 142\n2 Boss's Orders MEG 114\n38 Fire Energy MEE 2\n";

fn chance(list: &str, flags: &str) -> String {
    run_with(&format!("multivariate --list - --format value --fraction {flags}"), list).answer()
}

#[test]
fn a_price_takes_lands_of_its_colours_and_each_land_pays_once() {
    let lands = "--group w/land=1 --group u/land=1 --group wu/land=1 \
        --treat 'w=land W' --treat 'u=land U' --treat 'wu=land WU'";
    for (held, prices, both_cast) in [
        ("w; wu", ["{W}", "{U}"], "1"),
        ("w; u", ["{W}", "{W}"], "0"),
        ("u; wu", ["{W/U}", "{W}"], "1"),
        ("u; wu", ["{1}{W}", "0"], "1"),
        ("u; wu", ["{W}{W}", "0"], "0"),
    ] {
        // Two spells must be cast on turn 2, as the second is played onto the first of turn 1.
        let line = format!(
            "multivariate --game magic --deck 20 --draws-per-turn 0 --turn 2 {lands} --group egg=2 \
             --group x=1 --group y=1 --group g=2 --holding '{held}; 2 egg; x; y' --need 'g>=2' \
             --effect 'egg: play' --effect 'x: pay {}, onto egg, search g' \
             --effect 'y: pay {}, onto egg, search g'",
            prices[0], prices[1]
        );
        assert_eq!(exact(&line), both_cast, "{held}: {prices:?}");
    }
}

#[test]
fn a_fetch_land_that_finds_its_land_tapped_casts_nothing_at_once() {
    let list = "4 Evolving Wilds\n4 Polluted Delta\n10 Island\n4 Opt\n38 Grizzly Bears\n";
    let with = |land| {
        chance(list, &format!("--holding '{land}; Opt; 5 Bears' --need island:1+ --effect opt"))
    };
    assert_eq!(with("Wilds"), "0\n");
    assert_ne!(with("Delta"), "0\n");
}

#[test]
fn an_ability_holds_only_for_its_printings_and_only_onto_an_earlier_turns_card() {
    let ask = |list: &str, turn: u32, effect: &str| {
        chance(list, &format!("--prizes 0 --turn {turn} --need judge:1+ {effect}"))
    };
    let list =
        "Pokémon:\n4 Dreepy TWM 128\n4 Drakloak TWM 129\n4 Boss's Orders\n4 Judge\n44 Rare Candy\n";
    assert_eq!(ask(list, 1, "--effect drakloak"), ask(list, 1, ""));
    assert_ne!(ask(list, 2, "--effect drakloak"), ask(list, 2, ""));
    assert_eq!(
        ask(list, 2, "--effect drakloak"),
        ask(list, 2, "--effect 'drakloak: look 2 take 1'")
    );
    let older = list.replace("TWM 129", "FST 129");
    let ran = run_with("multivariate --list - --turn 2 --need judge:1+ --effect drakloak", older);
    assert_says(&ran.refusal(), &["no built-in recipe"]);
}

#[test]
fn the_answer_fits_a_screen_and_names_only_the_cards_that_it_misses() {
    let line = "multivariate --list - --on second --turn 2 --need 'drakloak>=2' --effect all --samples 300";
    let said = run_with(line, LINE).answer();
    assert!(said.lines().count() <= 24, "{said}");
    assert_says(
        &said,
        &[
            "No recipe Fezandipiti ex. To play one",
            "--effect 'Fezandipiti ex: search CARD'",
            "Drakloak: its Ability acts only on the turn when it is played",
            "an opponent's mulligans",
            "with these effects",
        ],
    );
    assert!(!said.contains("Boss") && !said.contains("Rule Box"), "{said}");
    let line = line.replace("--turn 2", "--turn 1");
    let explained = run_with(&format!("{line} --explain"), LINE).answer();
    assert_says(&explained, &["Poké Pad: take a Pokémon without a Rule Box from the deck"]);
    assert_says(&run_with(&format!("{line} --csv"), LINE).err, &["no recipe: Fezandipiti ex"]);

    let list = "4 Sol Ring\n4 Opt\n20 Island\n32 Grizzly Bears\n";
    let said = run_with("multivariate --list - --need 'land>=3' --effect all", list).answer();
    assert_says(&said, &["Left out the mana of Sol Ring", "with best play"]);
}

#[test]
fn too_many_kinds_of_card_are_refused_for_that_in_every_method() {
    let ask = |kinds: usize, method: &str| {
        let groups: String = (0..kinds).map(|it| format!(" --group g{it}=4:1+")).collect();
        run(&format!("multivariate --deck 99 --hand 7{groups} --effect 'g0: draw 1' {method}"))
    };
    for method in ["", "--exact", "--simulate"] {
        let refusal = ask(19, method).refusal();
        assert_says(&refusal, &["too many kinds of card", "18 kinds of 4 copies"]);
        assert!(!refusal.contains("--simulate") && !refusal.contains("work limit"), "{refusal}");
    }
    ask(18, "--simulate --samples 10").answer();
}

#[test]
fn one_more_effect_does_not_make_the_player_worse() {
    let deck = "multivariate --game pokemon --on second --turn 2 --simulate --samples 3000 --format value \
        --group basic=6 --group basic/egg=4 --group bird=4 --group poffin=4 --group ball=4 --group judge=4 \
        --group x=4 --need 'egg>=2 by turn 1 and bird>=2' --effect 'poffin: search 2 egg to play' \
        --effect 'ball: discard 2, search [egg, bird]' --effect 'judge: once supporter, shuffle hand, draw 6'";
    let figure = |more: &str| out(&format!("{deck} {more}")).trim().parse::<f64>().unwrap();
    let (before, after) = (figure(""), figure("--effect 'x: look 7 take 3, discard 1, scry 2'"));
    assert!(after > before + 0.02, "{before} {after}");
}

#[test]
fn a_fetch_land_pays_with_no_land_that_was_taken_out() {
    let list = "20 Evolving Wilds\n4 Island\n4 Forest\n12 Opt\n20 Grizzly Bears\n";
    let ask = |effect: &str| {
        chance(list, &format!("--without Island=4 --turn 3 --need forest:1+ {effect}"))
    };
    assert_eq!(ask("--effect opt"), ask(""));
}

#[test]
fn a_basic_that_a_baby_evolves_into_is_played_without_one() {
    let list = "Pokémon:\n8 Snorlax\n4 Switch\n48 Rare Candy\n";
    let ask = |effect: &str| chance(list, &format!("--turn 1 --need switch:1+ {effect}"));
    assert_ne!(ask("--effect 'Snorlax: draw 2'"), ask(""));
}

#[test]
fn the_player_plans_for_a_searcher_that_finds_another() {
    let line = "at-least --deck 40 --copies 1 --group map=1 --group field=1 --holding 'map; 4 other' \
        --effect 'map: discard 1, search field' --effect 'field: search copies' --simulate --samples 50";
    assert_eq!(out(&format!("{line} --format value")), "1\n");
}
