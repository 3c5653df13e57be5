//! The deck and the question that the player meant: names, tags, games and the first minute.

use crate::run::{assert_says, exact, out, run, run_with};

const JUND: &str = "--list decks/mana/jund.txt";
const FRACTION: &str = "--format value --fraction";

fn one_card(list: &str, flags: &str) -> crate::run::Ran {
    run_with(&format!("at-least --list - --draws 1 {flags} {FRACTION}"), list)
}

#[test]
fn namesakes_stay_apart_and_their_bare_name_is_all_of_them() {
    for list in [
        "1 Nami (OP01-016)\n2 Nami (ST01-007)\n4 Otama (OP01-006)",
        "1 OP01-016 Nami\n2x ST01-007 Nami\n4 OP01-006 Otama",
        "1 [OP01-016] Nami\n2 [ST01-007] Nami\n4 [OP01-006] Otama",
        "Nami OP01-016 x1\nNami ST01-007 x2\nOtama OP01-006 x4",
        "Name,Qty,Number\nNami,1,OP01-016\nNami,2,ST01-007\nOtama,4,OP01-006",
    ] {
        assert_eq!(one_card(list, "--card ST01-007").answer(), "2/7\n", "{list}");
        let all = one_card(list, "--card nami");
        assert_says(&all.err, &["took 'nami' as all of"]);
        assert_eq!(all.answer(), "3/7\n", "{list}");
        assert_says(
            &one_card(list, "--card Otama --with Nami").refusal(),
            &["give more of the name"],
        );
    }
    for list in [
        "(1) Snatch (Red)\n(2) Snatch (BLUE)\n(4) Pummel (red)",
        "1 Snatch (1)\n2 Snatch (3)\n4 Pummel (R)",
        "1 Snatch - Red\n2 Snatch - Blue\n4 Pummel - Red",
        "Pitch 1:\n1 Snatch\n4 Pummel\nPitch 3:\n2 Snatch",
        "1 Snatch [red]\n2 Snatch [blue]\n4 Pummel [red]",
        "Count,Name,Pitch\n1,Snatch,1\n2,Snatch,3\n4,Pummel,red",
    ] {
        assert_eq!(
            one_card(list, "--card 'Snatch (blue)' --card red").answer(),
            "2/7\n5/7\n",
            "{list}"
        );
    }
}

#[test]
fn a_tags_file_serves_decks_that_lack_its_cards() {
    let line = format!("at-least {JUND} --tags - --card x --draws 1 {FRACTION}");
    let ran = run_with(&line, "x = Bolt; Ponder; Pondr; Brainstrom\ny = Opt\n");
    assert_says(&ran.err, &["'Pondr' and 'Brainstrom', which no list"]);
    assert_eq!((ran.err.lines().count(), &*ran.out), (1, "1/15\n"));
    assert_says(&run_with(&format!("{line} --strict"), "x = Pondr").refusal(), &["--strict"]);
    assert_says(&run(&format!("deck {JUND} --tag x=Pondr")).refusal(), &["nothing is named"]);
    let part = one_card("4 Tropical Island\n4 Opt", "--tag x=Island --card x");
    assert_says(&part.err, &["took 'Island' as 'Tropical Island'"]);
}

#[test]
fn a_comparison_names_the_new_cards_that_no_tag_covers() {
    let line = format!("at-least {JUND} - --tag burn=Bolt --card burn --game magic --csv");
    let ran = run_with(&line, "4 Lightning Bolt\n4 Shock\n52 Swamp\n");
    assert_says(&ran.err, &["only a later list has 'Shock', which"]);
}

#[test]
fn a_card_list_is_as_if_each_had_its_own_flag() {
    let ask = |flags: &str| out(&format!("at-least {JUND} --card Swamp --draws 3 --csv {flags}"));
    assert_eq!(
        ask("--without '2 Tarmogoyf; Bolt;' --with '3x Swamp;Opt=0..1'"),
        ask("--without Tarmogoyf=2 --without Bolt --with Swamp=3 --with Opt=0..1")
    );
    assert_eq!(
        one_card("3 7 Colored Fish\n2 Other", "--card Other --without '7 Colored Fish'").answer(),
        "1/2\n"
    );
}

#[test]
fn a_tag_is_taken_out_where_it_does_not_matter_which_cards_go() {
    let ask = format!("at-least {JUND} --draws 1 --without");
    assert_eq!(exact(&format!("{ask} 'land=4; Swamp' --card land")), "19/55");
    for (flags, says) in [
        ("land=4 --card Swamp", "tells apart"),
        ("'land=23; 2 Swamp' --card Bolt", "takes out 25 of 'land'"),
        (
            "'a=6; b=6' --tag 'a=Bolt;Swamp' --tag 'b=Bolt;Dark' --tag 'c=a;b' --card c",
            "share cards",
        ),
    ] {
        assert_says(&run(&format!("{ask} {flags}")).refusal(), &[says]);
    }
}

#[test]
fn taking_out_a_commander_that_was_guessed_changes_nothing() {
    let ask = "at-least --list decks/misread/commander-first-unmarked.txt --card Forest --draws 1";
    assert_eq!(exact(&format!("{ask} --without Yarok")), "20/99");
}

#[test]
fn a_list_shows_its_game_and_a_hand_that_differs_is_noted() {
    let commander = "at-least --list decks/mana/grixis-commander.txt --card land --turn 3";
    assert_eq!(exact(commander), exact(&format!("{commander} --game edh")));
    assert_says(&run(&format!("{commander} --hand 7")).err, &["--game commander"]);
    assert_says(
        &run("at-least --list decks/misread/ydk-extra-sections.ydk --card 55144522 --hand 4").err,
        &["--game yugioh"],
    );
    assert_eq!(run(&format!("at-least {JUND} --card land --turn 3 --hand 7")).err, "");
    assert_says(&out("decks/mana/jund.txt"), &["39.95%", "60 cards, for Magic. Left out: 6 cards"]);
    assert_says(&out("decks/misread/ydk-extra-sections.ydk"), &["a library of 4 cards."]);
    assert_says(&out("decks/misread/runes-and-battlefields.txt"), &["for Riftbound"]);
    assert!(out("decks/mana/jund.txt --csv").contains("probability"));
}

#[test]
fn a_legal_list_gets_no_note_even_when_strict() {
    for (game, list) in [
        ("yugioh", "3 A\n39 B"),
        ("commander", "Commander\n1 A\n1 B\n\nDeck\n98 C"),
        ("magic", "[shop]\nCredits=9\n[metadata]\nName=x\n[main]\n80 A|SET"),
        (
            "fab",
            "Hero: A\nWeapons: B\n\n(3) C (red)\n(57) D (blue)\n\nSee the full deck at: https://example.com/1",
        ),
    ] {
        let ran = run_with(&format!("deck - --strict --game {game}"), list);
        assert_eq!((ran.code, &*ran.err), (Some(0), ""), "{list}");
    }
    assert_says(&run_with("deck - --strict --game yugioh", "61 A").refusal(), &["40 to 60"]);
}

#[test]
fn each_preset_is_a_row_of_flags() {
    for (game, flags) in [
        ("fab", "--deck 60 --hand 4 --first-draw neither --draws-per-turn 4"),
        (
            "swu --mulligans 1",
            "--deck 50 --hand 6 --first-draw neither --draws-per-turn 2 --mulligans 1 --free-mulligans 1",
        ),
        (
            "digimon --given 'copies in prizes'",
            "--deck 50 --hand 5 --prizes 5 --given 'copies in prizes'",
        ),
        (
            "riftbound --mulligans 1",
            "--deck 39 --hand 4 --first-draw both --mulligans 1 --mulligan-rule swap --swap-at-most 2",
        ),
        ("duel --mulligans 1", "--deck 99 --hand 7 --first-draw second --mulligans 1"),
        (
            "brawl --mulligans 1",
            "--deck 99 --hand 7 --first-draw second --mulligans 1 --free-mulligans 1",
        ),
        ("snap", "--deck 12 --hand 3 --first-draw both"),
        ("pocket", "--deck 20 --hand 5 --first-draw both"),
    ] {
        let ask =
            |flags: &str| exact(&format!("at-least --copies 2 --turn 1..3 --on both {flags}"));
        assert_eq!(ask(&format!("--game {game}")), ask(flags), "{game}");
    }
}

#[test]
fn draws_are_mid_game_whatever_the_game() {
    let ask = "at-least --game pokemon --deck 8 --copies 2 --draws 5";
    assert_eq!(exact(ask), exact("at-least --deck 8 --copies 2 --hand 5"));
    assert!(out(&format!("{ask} --csv")).starts_with("deck,copies,want,draws,seen,probability\n"));
    assert_eq!(out("solve --for draws --target 50% --deck 10 --copies 1 --format value"), "5\n");
    for clash in [
        "--turn 2",
        "--hand 7",
        "--on draw",
        "--keep copies:1+",
        "--given 'copies in hand'",
        "--want turn",
    ] {
        assert_says(&run(&format!("{ask} {clash}")).refusal(), &["middle of a game"]);
    }
}

#[test]
fn another_calculators_words_lead_to_a_command_that_works() {
    for (typed, meant) in [
        ("40 3 5", "at-least --deck 40 --copies 3 --hand 5"),
        ("at-least 40 3 5 2 --csv", "at-least --deck 40 --copies 3 --hand 5 --want 2 --csv"),
        ("exactly", "single --deck 60 --copies 4 --hand 7 --want 1"),
        ("exactly 60 4 7 2", "single --deck 60 --copies 4 --hand 7 --want 2"),
        ("mulligan", "at-least --game magic --copies 4 --mulligans 1"),
        ("--population 40 --successes 3 --sample=5", "at-least --deck 40 --copies 3 --hand 5"),
        (
            "at-least --game ygo --copies 3 --going-second",
            "at-least --game ygo --copies 3 --on second",
        ),
    ] {
        assert!(run(typed).refusal().ends_with(&format!("\n  hyper {meant}\n")), "{typed}");
        out(meant);
    }
}

#[test]
fn hints_use_the_users_own_names() {
    let commas = run(&format!("deck {JUND} --tag 'kill=Bolt, Terminate'")).refusal();
    assert_says(&commas, &["write 'kill=Bolt; Terminate'"]);
    let basics = "at-least --list decks/misread/energy-symbol.txt --game pocket --card 'Nest Ball' --given 'basic in hand'";
    assert_says(&run(basics).refusal(), &["--tag 'basic=Pikachu ex'"]);
    out(&format!("{basics} --tag 'basic=Pikachu ex'"));
    assert!(
        !run(&format!("solve {JUND} --card Bolt --for Bolt --target 1/2"))
            .refusal()
            .contains("--group")
    );
    let unique = run("multivariate --game magic --group tron=12 --need 'unique(tron)>=2'");
    assert_says(&unique.err, &["--group tron/a=4"]);
}

#[test]
fn long_labelled_needs_are_restated_in_a_line_each() {
    let need = "(Bolt and land:2..4) or (Tarmogoyf and land:2..4) or (Liliana and land:3..4) or (Terminate and land:2..3)";
    let line = format!("multivariate {JUND} --need '{need} as a' --need 'not ({need}) as b'");
    assert!(out(&line).lines().count() <= 13);
    assert_says(&out(&format!("{line} --explain")), &["at least 1 Terminate and 2 to 3 land"]);
}

#[test]
fn a_guess_leads_to_the_command_that_was_meant() {
    for (guess, meant) in [
        ("at-least 2 --deck 40 --copies 3 --hand 5", "at-least --want 2 --deck 40"),
        ("at-least --game ygo --copies 3 --min 2", "--copies 3 --want 2"),
        ("at-least --game ygo --copies 3 --going second", "--copies 3 --on second"),
        ("at-least --game ygo --copies 3 --on coin", "--copies 3 --on average"),
        ("multivariate --game ygo --copies 9,6 --want 1,2", "--game ygo --group 9:1+ --group 6:2+"),
        (&format!("at-least {JUND} --card '[instant, sorcery]'"), "--count '[instant, sorcery]'"),
    ] {
        assert_says(&run(guess).refusal(), &[meant]);
    }
    let swamps =
        |with: &str| out(&format!("at-least {JUND} --card land --with '{with}' --format value"));
    assert_eq!(swamps("0..4 Swamp"), swamps("Swamp=0..4"));
    assert_says(&run("at-least --game ygo --copies 3 --times 4 --games 3").err, &["4 of 3 games"]);
    assert_says(&out("at-least -h"), &["first", "second"]);
}
