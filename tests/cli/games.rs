//! The cards, rules and words of Pokémon, Yu-Gi-Oh! and Lorcana, and effects by name.

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, command, finish, out, run, run_with};

const JUND: &str = "--list decks/mana/jund.txt";
const DRAGON: &str = "--list decks/games/dragon.txt";
const BRANDED: &str = "--list decks/games/branded.ydk";

/// How many cards of a list a name picks, and the notes.
fn copies(list: &str, name: &str) -> (String, String) {
    let ran =
        run_with(&format!("at-least --list - --hand 1 --prizes 0 --card '{name}' --csv"), list);
    let (header, row) = ran.out.split_once('\n').unwrap_or_else(|| panic!("{name}: {}", ran.err));
    let from_end = header.rsplit(',').position(|column| column == "copies").unwrap();
    (row.trim().rsplit(',').nth(from_end).unwrap().into(), ran.err)
}

#[test]
fn each_games_cards_are_picked_by_their_facts() {
    let pokemon = "Pokémon: 4\n1 Charizard ex OBF 125\n2 Charizard ex MEW 6\n4 Riolu SVI 112\n8 Mewtwo-EX NXD 54\n\
        Trainer: 2\n16 Air Balloon BLK 79\n32 Boss's Orders (Ghetsis) PAL 172\n\
        Energy: 2\n64 Basic {R} Energy SVE 2\n128 Telepathic {P} Energy POR 88\n";
    let yugioh = "1 Elemental HERO Stratos\n2 Tri-Brigade Kitt\n4 Tri-Brigade Fraktall\n8 Tri-Brigade Nervall\n16 Terraforming\n";
    let lorcana = "1 Let It Go\n2 Maleficent - Sorceress\n4 Be Prepared\n";
    for (list, picks) in [
        (
            pokemon,
            &[
                ("basic", 12),
                ("type(basic)", 12),
                ("stage2", 3),
                ("type(stage 2)", 3),
                ("tool", 16),
                ("supporters", 32),
                ("type(basic energy)", 64),
                ("type(special energy)", 128),
                ("type(rule box)", 11),
                ("hp(0..70)", 4),
            ][..],
        ),
        (
            yugioh,
            &[
                ("type(warrior)", 1),
                ("type(beast)", 2),
                ("type(beast-warrior)", 4),
                ("type(winged beast)", 8),
                ("type(tri-brigade)", 14),
                ("level(1..2)", 10),
                ("spell", 16),
            ],
        ),
        (lorcana, &[("song", 5), ("type(character)", 2), ("inkable", 3), ("mv(5+)", 5)]),
    ] {
        for (name, expected) in picks {
            assert_eq!(copies(list, name).0, expected.to_string(), "{name}");
        }
    }
    assert_eq!(copies(pokemon, "type(fire)").1, "");
    assert_eq!(copies(pokemon, "hp(0..70)").1, "");
    assert_says(
        &copies(&pokemon.replace("SVI 112", "ZZZ 1"), "hp(0..70)").1,
        &["printings of 'Riolu' differ"],
    );
    assert_says(
        &copies(&format!("{yugioh}1 Made-Up Beast\n"), "monster").1,
        &["'Made-Up Beast' is not among"],
    );
    assert_says(&run(&format!("at-least {DRAGON} --card 'level(4)'")).refusal(), &["--tag"]);
}

#[test]
fn a_ydk_deck_has_names_beside_its_passcodes() {
    assert_says(
        &out("deck decks/games/branded.ydk"),
        &["2 Fallen of Albaz 23.72%", "deck of 40 cards"],
    );
    let csv = out("deck decks/games/branded.ydk --csv");
    assert!(
        csv.contains(",68468459,2,1,5,5,0.237179487179487,card,library,,Fallen of Albaz\n"),
        "{csv}"
    );
}

#[test]
fn a_tag_can_be_every_other_card() {
    let list = "1 Island\n2 Ponder\n4 Not of This World\n";
    let tagged = |tags: &str| {
        let line = format!("at-least --list - --hand 1 --card x {tags} --format value --fraction");
        run_with(&line, list)
    };
    for (tags, expected) in [
        ("--tag 'x = not land'", "6/7"),
        ("--tag 'x = not y' --tag 'y = not Ponder'", "2/7"),
        ("--tag 'x = Not of This World'", "4/7"),
    ] {
        assert_eq!(tagged(tags).answer().trim(), expected, "{tags}");
    }
    assert_says(&tagged("--tag 'x = not x'").refusal(), &["through itself"]);
}

#[test]
fn the_figure_after_mulligans_comes_first_and_the_deal_beside_it() {
    let four = "at-least --game pokemon --group basic=12 --group basic.dreepy=4 --count dreepy";
    assert_says(&out(four), &["dealt again", "after mulligans 49.36%", "as dealt 39.95%"]);
    assert_eq!(exact(&format!("{four} --mulligans 0")), "38962/97527");
    assert_says(
        &out(&format!("table {DRAGON} --card dreepy --turn 0..1")),
        &["57.05%", "As dealt", "39.95%"],
    );
    assert_eq!(run(&format!("at-least {DRAGON} --card dreepy --target 50%")).code, Some(0));
    assert_says(
        &out("deck decks/games/dragon.txt"),
        &["chance as dealt prized", "Dreepy 57.05% 39.95%", "mulligan: no Basic", "29.98%"],
    );
    let prized = out(&format!(
        "multivariate {DRAGON} --need 'fezandipiti in prizes' --given 'basic in hand' --format value --percent"
    ));
    assert_says(&out("deck decks/games/dragon.txt"), &[&format!("11.67% {}%", prized.trim())]);
}

#[test]
fn each_game_is_spoken_to_in_its_own_words() {
    let said = [
        out("at-least --game onepiece --copies 4 --mulligans 1 --on both"),
        out(&format!(
            "at-least {DRAGON} --card dreepy --on first --effect 'ultra ball' --effect iono"
        )),
        out(&format!("at-least {BRANDED} --card aluber --effect prosperity")),
    ];
    for word in ["London", "mana", "on the play", "library"] {
        assert!(said.iter().all(|text| !text.contains(word)), "{word}: {said:?}");
    }
    assert_says(&said[1], &["no Supporter on turn 1", "an opponent's mulligans"]);
    assert_says(&said[2], &["Extra Deck"]);
}

#[test]
fn a_siding_plan_that_leaves_an_illegal_size_gets_a_note() {
    let sided = |plan: &str| run(&format!("at-least {BRANDED} --card aluber {plan}")).err;
    assert_says(
        &sided("--without '3 Veiler' --with '2 Droll'"),
        &["has 39 cards, where Yu-Gi-Oh! has 40 to 60"],
    );
    assert_eq!(sided("--without '3 Veiler' --with '3 Droll & Lock Bird'"), "");
}

#[test]
fn a_recipe_is_its_steps_and_steps_that_are_given_win() {
    let question = format!("multivariate {BRANDED} --need '\"branded fusion\" and albaz'");
    let with = |effects: &str| exact(&format!("{question} {effects}"));
    let aluber = "--effect 'aluber: once, once summon, search type(branded) and [spell, trap]'";
    let others = "--effect allure --effect prosperity --effect opening --effect shrouded";
    let (with_all, without_aluber) = (with("--effect all"), with(others));
    assert_eq!(with_all, with(&format!("{aluber} {others}")));
    assert_eq!(with("--effect all --effect 'aluber: play'"), without_aluber);
    assert_ne!(with_all, without_aluber);
    // The words about recipes are the same for a question that is quicker to count.
    let question = format!("multivariate {BRANDED} --need '\"branded fusion\"'");
    assert_says(
        &out(&format!("{question} --effect all --explain")),
        &[
            "Pot of Prosperity (once a turn and no other draws that turn)",
            "Pot of Prosperity: always for 6 cards",
            "No recipe",
        ],
    );
    assert_says(&run(&format!("{question} --effect all --csv")).err, &["only near their cards"]);
    assert_says(&run(&format!("{question} --effect veiler")).refusal(), &["no built-in recipe"]);
    assert_says(&out("cards Ponder"), &["Effect pay {U}, order 3, may shuffle, draw 1"]);
}

#[test]
fn people_see_a_side_by_their_games_name_and_programs_by_one_name() {
    let grid = "table --game yugioh --copies 3 --turn 1..2 --on both";
    assert_says(&out(&format!("{grid} --format table")), &["turn first second"]);
    assert!(out(&format!("{grid} --csv")).starts_with("turn,on_play,on_draw\n"));
    assert_says(&out(&format!("{grid} --long --csv")), &[",play,", ",draw,"]);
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

fn share(list: &str, card: &str) -> String {
    let line =
        format!("at-least --list - --hand 1 --prizes 0 --card '{card}' --format value --fraction");
    run_with(&line, list).answer().trim().into()
}

#[test]
fn an_ordinary_pokemon_export_is_no_guess_however_it_writes_its_cards() {
    for list in [
        "4 Dreepy TWM 128\n1 Ditto {*} LOT 154\n5 Basic {P} Energy SVE 5\n50 Switch SVI 194\n",
        "4 Dreepy TWM-128 : H\n1 Ditto ◇ LOT-154\n5 Psychic Energy - Basic\n50 Switch\n",
        "4 Dreepy TWM 128\n1 Ditto Prism Star\n5 Psychic Energy\n50 Switch\n",
    ] {
        for (card, chance) in [("basic", "1/12"), ("Ditto Prism Star", "1/60"), ("psychic", "1/12")]
        {
            assert_eq!(share(list, card), chance, "{list}: {card}");
        }
        assert_eq!(run_with("at-least --list - --card dreepy --strict", list).err, "");
    }
}

#[test]
fn printings_that_differ_are_two_cards_to_their_facts_and_one_to_their_name() {
    let list = "--list decks/misread/two-printings.txt";
    assert_eq!(exact(&format!("at-least {list} --hand 1 --card charmander")), "1/15");
    assert_eq!(exact(&format!("multivariate {list} --hand 7 --need 'unique(basic)>=2'")), "0");
    assert_eq!(
        exact(&format!("at-least {list} --hand 1 --card charmander --without Charmander=3")),
        "1/57"
    );
    let csv = out("deck decks/misread/two-printings.txt --csv");
    let rows: Vec<_> = csv.lines().filter(|row| row.contains("Charmander")).collect();
    assert!(
        rows.len() == 1 && rows[0].contains("Charmander,4,") && rows[0].contains(",card,"),
        "{csv}"
    );
}

#[test]
fn a_near_passcode_is_another_artwork_and_any_other_fails_strict() {
    let ask = |passcode: &str| {
        let list = format!("#main\n14558127\n{passcode}\n{}#extra\n", "89631139\n".repeat(38));
        run_with("at-least --list - --card 'Ash Blossom' --hand 1 --strict --format value", list)
    };
    assert_says(&ask("14558137").err, &["14558137 for another artwork of Ash Blossom"]);
    assert_eq!(ask("14558137").answer(), "0.05\n");
    assert_says(&ask("14558138").refusal(), &["'14558138' is not among the known cards"]);
    let list = "56 Island\n4 Lightnig Bolt\nSideboard\n1 Pyroblats\n1 Duress\n1 Opt\n";
    assert_says(&run_with("deck - --game magic", list).err, &["'Lightnig Bolt' and 'Pyroblats'"]);
}

#[test]
fn an_archetype_covers_the_cards_with_its_words_in_their_name() {
    let list = "1 Elemental HERO Stratos\n1 A Hero Lives\n2 Tenpai Dragon Paidra\n";
    assert_eq!([share(list, "type(hero)"), share(list, "type(tenpai dragon)")], ["1/4", "1/2"]);
    let ran = run_with("at-least --list - --hand 1 --card 'type(tenpai)'", list);
    assert_says(&ran.refusal(), &["did you mean type(Tenpai Dragon)"]);

    // YGOPRODeck gives a card only one archetype.
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |line: &str, input: &str| {
        finish(command(line).env("HYPER_CARDS", folder.path()), input.as_bytes())
    };
    let card = |id, name| {
        format!(
            r#"{{"id": {id}, "name": "Elemental HERO {name}", "type": "Effect Monster", "archetype": "Elemental HERO"}}"#
        )
    };
    in_folder(
        "cards --import -",
        &format!(r#"{{"data": [{}, {}]}}"#, card(100, "Stratos"), card(200, "Moss")),
    )
    .answer();
    let ask =
        "at-least --list - --game yugioh --hand 1 --card moss --effect stratos --format value";
    assert_eq!(in_folder(ask, "3 Elemental HERO Stratos\n1 Elemental HERO Moss\n").answer(), "1\n");
}

#[test]
fn a_lorcana_list_shows_its_uninkable_cards_and_its_costs() {
    let list = "8 Be Prepared\n12 Lilo - Galactic Hero\n40 Let It Go\n";
    assert_says(
        &run_with("deck -", list).answer(),
        &["8 uninkable", "12 cost(3)", "40 cost(5)", "8 cost(7)"],
    );
}

#[test]
fn the_recipes_are_listed() {
    assert_says(&out("cards --recipes --game pokemon"), &["Nest Ball search basic to play"]);
    assert!(out("cards --recipes --csv").contains("\nmagic,Opt,\"pay {U}, scry 1, draw 1\",,\n"));
}
