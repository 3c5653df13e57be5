//! Lists, tags and needs as files, and names as untrusted text.

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};

const FORUM: &str = "--list decks/forum.txt --hand 7";

#[test]
fn deck_shows_what_was_read_and_what_was_left_out() {
    let text = out("deck decks/moxfield.txt --hand 7");
    assert_says(
        &text,
        &[
            "40 cards in decks/moxfield.txt",
            "3 Opt 44.78% Card Advantage; Cheap",
            "7 Cheap 77.09%",
            "2 Negate sideboard",
        ],
    );
    assert!(!out("deck decks/misread/searcher-tag.txt").contains('%'));
    assert_eq!(
        run_with("deck - --hand 1 --csv", "1 A #x\n3 B\nSB: 2 A").answer(),
        "list,deck,card,copies,want,hand,seen,probability,kind,zone,tags,name\n\
         stdin,4,A,1,1,1,1,0.25,card,library,x,A\n\
         stdin,4,B,3,1,1,1,0.75,card,library,,B\n\
         stdin,4,x,1,1,1,1,0.25,tag,library,,x\n\
         stdin,4,A,2,,,,,left out,sideboard,,A\n"
    );
}

#[test]
fn names_resolve_by_whole_name_then_face_then_words() {
    let list = "1 Fire // Ice\n2 Fire Elemental\n3 Ice Age Fire Drake\n4 Island #Lands\n5 Tropical Island #Lands\nSB: 1 Negate\n";
    let ask = |card: &str| {
        run_with(
            &format!("at-least --list - --hand 1 --card '{card}' --format value --fraction"),
            list,
        )
    };
    for (card, chance) in [
        ("fire", "1/15"),
        ("elemental", "2/15"),
        ("fire drake", "1/5"),
        ("ISLAND", "4/15"),
        ("land", "3/5"),
    ] {
        assert_eq!(ask(card).answer().trim(), chance, "{card}");
    }
    assert_says(&ask("negate").refusal(), &["not in the library (sideboard)"]);
    assert_says(&ask("elementl").refusal(), &["did you mean 'Fire Elemental'"]);
    assert_says(
        &run_with("at-least --list - --hand 1 --card bolt", "1 Red Bolt\n1 Blue Bolt").refusal(),
        &["'Red Bolt' or 'Blue Bolt'"],
    );
}

#[test]
fn a_word_for_a_type_of_card_is_not_quietly_one_card() {
    let list = "4 Land Grant\n6 Basic Moss Power\n2 Boss's Moss\n";
    let ask = |card: &str| {
        run_with(
            &format!("at-least --list - --hand 1 --card {card} --format value --fraction"),
            list,
        )
    };
    assert_says(&ask("land").refusal(), &["--tag 'land="]);
    assert_says(&ask("basic").refusal(), &["--tag 'basic="]);
    assert_says(&ask("creatures").refusal(), &["does not know", "--tag"]);
    assert_eq!(ask("boss").answer(), "1/6\n");
}

#[test]
fn tags_name_cards_and_other_tags_in_any_order() {
    let tags = "--tag 'any=burn;Ash Zealot' --tag 'burn=bolt;shock;bolt' --tag 'lands=rat colony'";
    assert_eq!(
        exact(&format!("at-least {FORUM} {tags} --card any --card lands")),
        exact("at-least --deck 58 --hand 7 --copies 12,46")
    );
    assert_says(&run(&format!("deck {FORUM} --tag a=b --tag b=a")).refusal(), &["through itself"]);
    assert_says(
        &run_with(&format!("deck {FORUM} --tags -"), "# mine\n\nburn=blot\n").err,
        &["'blot' (for 'Lightning Bolt'?)"],
    );
}

#[test]
fn tags_and_needs_files_read_alike_however_they_were_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (tagged, needed) = (
        format!("at-least {FORUM} --card brûlé --tags -"),
        format!("multivariate {FORUM} --needs -"),
    );
    for (line, file) in [
        (&tagged, b"br\xfbl\xe9=bolt;shock".to_vec()),
        (&tagged, utf16("\u{feff}# burn\r\n\r\n  BRULE = Lightning Bolt ;\tSHOCK ; \r\n")),
        (&needed, "\u{feff};;\rBOLT Or “shock” # either\r".into()),
        (&needed, utf16("\u{feff}[bolt, shock]\n")),
    ] {
        let ran = run_with(&format!("{line} --format value --fraction"), file);
        assert_eq!(ran.answer().trim(), exact("at-least --deck 58 --hand 7 --copies 8"));
    }
    assert_says(&run_with(&needed, utf16("[bolt, shock]\n")).refusal(), &["save it", "UTF-8"]);
    assert_says(&run_with(&needed, "bolt\nshock or\n").refusal(), &["stdin:2", "shock or ^"]);
}

#[test]
fn files_give_a_limited_number_of_tags_and_needs() {
    for (flag, line) in [("--tags", "a=b\n"), ("--needs", "bolt\n")] {
        let ran = run_with(&format!("multivariate {FORUM} {flag} -"), line.repeat(1_600_000));
        assert_says(&ran.refusal(), &["stdin:200001", "past the limit of 200000"]);
    }
}

#[test]
fn a_list_in_windows_1251_reads_rightly() {
    let list = encoding_rs::WINDOWS_1251.encode("4 Удар Молнии\n6 Гора\n").0;
    let ran = run_with("at-least --list - --hand 1 --card гора --format value", list);
    assert_eq!(ran.answer(), "0.6\n");
}

#[test]
fn passcodes_are_names_in_conditions() {
    let ran = run_with(
        "multivariate --list - --hand 2 --need '05318639 >= 2' --format value --fraction",
        "#main\n5318639\n5318639\n12345\n!side\n",
    );
    assert_eq!(ran.answer(), "1/3\n");
}

#[test]
fn with_and_without_change_the_library() {
    let sided = "at-least --list decks/moxfield.txt --hand 7 --card interaction --without opt=0..2 --with negate=2";
    assert_eq!(exact(sided), exact("at-least --deck 42,41,40 --hand 7 --copies 6"));
    let new = run(&format!(
        "at-least {FORUM} --with Fogg=2 --tag 'x=fogg;bolt' --card x --format value --fraction"
    ));
    assert_says(&new.err, &["'Fogg' is not in the list, so it is a new card"]);
    assert_eq!(new.answer().trim(), exact("at-least --game magic --copies 6"));
    assert_eq!(
        exact(&format!("at-least {FORUM} --with lands=2 --card lands")),
        exact("at-least --game magic --copies 26")
    );
    assert_says(
        &run(&format!("deck {FORUM} --without lands")).refusal(),
        &["is a tag", "'Mountain'"],
    );
    assert_says(&run(&format!("deck {FORUM} --deck 40")).refusal(), &["smaller than the 58"]);
}

#[test]
fn two_decks_are_shown_by_what_differs_and_as_fractions_on_request() {
    let line = "deck decks/forum.txt decks/sheet.csv --hand 7";
    assert_says(&out(line), &["Shock 4 41.10% 0 0.00% -41.10", "--long shows all"]);
    assert_says(&out(&format!("{line} --fraction")), &["Shock 4 2491/6061 0 0 -41.10"]);
}

#[test]
fn several_lists_are_compared_and_a_missing_name_counts_zero() {
    let both = "--list decks/forum.txt --list decks/sheet.csv --hand 7";
    assert_eq!(exact(&format!("at-least {both} --card shock")), "2491/6061 0");
    assert_says(
        &out(&format!("at-least {both} --card shock")),
        &["58 4 41.10%", "26 0 0.00% -41.10"],
    );
    let table = format!("table {both} --need 'bolt:1+ as burn' --need 'shock:1+ as shock'");
    assert_says(&out(&table), &["vs first", "shock 41.10% 0.00% -41.10"]);
    assert!(
        out(&format!("{table} --csv"))
            .starts_with("need,list_decks/forum.txt,list_decks/sheet.csv\nburn,")
    );
}

#[test]
fn a_list_that_is_not_the_games_size_is_noted() {
    assert_says(
        &run("deck decks/forum.txt --game magic").err,
        &["library of 58", "Magic has at least 60"],
    );
    assert_eq!(run("deck decks/forum.txt --game magic --deck 60").err, "");
}

#[test]
fn an_unmarked_commander_is_suspected_until_one_is_taken_out() {
    let list: String = (0..100).map(|card| format!("1 Card {card}\n")).collect();
    assert_says(&run_with("deck -", &list).err, &["100 cards", "no commander is marked"]);
    assert_eq!(run_with("deck - --game commander --without 'card 7'", &list).err, "");
}

#[test]
fn names_stay_text_in_every_format() {
    let list = "1 =SUM(A1)\n1 +2 Mace\n1 a_b *c* <img>x #@tag\n1 Evil\x1b[31m\u{9b}\u{202e}\n1 Henzie \"Toolbox\", Torre\n";
    let shown = |flags: &str| run_with(&format!("deck - --hand 1 {flags}"), list).answer();
    assert_says(
        &shown("--csv"),
        &[",'=SUM(A1),", ",'+2 Mace,", ",'@tag", "\"Henzie \"\"Toolbox\"\", Torre\""],
    );
    assert_says(&shown("--format markdown"), &[r"a\_b \*c\* \<img\>x"]);
    let json: serde_json::Value = serde_json::from_str(&shown("--json")).unwrap();
    assert_eq!(json["rows"][3]["card"], "Evil\x1b[31m\u{9b}\u{202e}");
    let refusal = run_with("at-least --list - --hand 1 --card 'nothing\x1b'", list).refusal();
    for text in ["--csv", "--format tsv", "--json", "--format markdown --explain", "--explain"]
        .map(shown)
        .into_iter()
        .chain([refusal])
    {
        assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}']), "{text:?}");
    }
    let headers = out(
        "table --game magic --group a=4 --need 'a:1 as =x|y' --need a:2 --turn 1..2 --format markdown",
    );
    assert_says(&headers, &[r"| =x\|y |"]);
}

#[test]
fn files_that_are_no_lists_are_refused() {
    assert_says(&run("deck decks/missing.txt").refusal(), &["missing.txt: no such file"]);
    assert_says(&run("deck decks").refusal(), &["cannot read it as a file"]);
    assert_says(&run_with("deck -", "").refusal(), &["empty"]);
    assert_says(
        &run_with("deck -", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").refusal(),
        &["not a text file"],
    );
    assert_says(&run_with("deck -", "4 Shock\n\n4.5 Bolt\n").refusal(), &["stdin:3", "'4.5 Bolt'"]);
}

/// The chance that a list's top card is a Forest, and what is said of the list.
fn forest_on_top(list: &str, flags: &str) -> (String, String) {
    let ask = "at-least --list - --card Forest --hand 1 --format value --fraction";
    let ran = run_with(&format!("{ask} {flags}"), list);
    (ran.out.trim().into(), ran.err)
}

/// The cards that a list leaves out, each as `Name: zone`.
fn left_out(list: &str, flags: &str) -> Vec<String> {
    let csv = run_with(&format!("deck - --csv {flags}"), list).answer();
    let rows = csv.lines().filter_map(|row| row.split_once(",left out,"));
    let name = |row: &str| row.splitn(3, ',').nth(2).unwrap().replace('"', "");
    let first_word = |name: String| name.split([' ', ',']).next().unwrap().to_string();
    rows.map(|(row, zone)| {
        format!("{}: {}", first_word(name(row)), zone.split(',').next().unwrap())
    })
    .collect()
}

/// A library of this size that is mostly single cards.
fn singles(size: u64) -> String {
    (20..size).map(|card| format!("1 Card {card}\n")).collect::<String>() + "20 Forest\n"
}

#[test]
fn a_display_commander_is_no_part_of_the_deck() {
    let ask = "at-least --list decks/facts/display-commander.txt --card Mountain --hand 1";
    assert_eq!(exact(&format!("{ask} --strict")), "4/11");
}

#[test]
fn a_cockatrice_deck_may_hold_its_commander_in_the_main_zone() {
    let deck = include_str!("../decks/facts/commander-in-main.cod");
    let (chance, said) = forest_on_top(deck, "");
    assert_eq!(chance, "20/99");
    assert_says(&said, &["'Tatyova, Benthic Druid' out of the main zone, as the commander"]);
    assert_eq!(forest_on_top(deck, "--sideboard none").0, "1/5");
    assert_eq!(forest_on_top(&deck.replace(">commander<", ">legacy<"), "").0, "1/5");

    let land_on_banner = |deck: &str| deck.replace(">Tatyova, Benthic Druid<", ">Forest<");
    let two_legends = deck.replace("Command Tower", "Azusa, Lost but Seeking");
    assert_eq!(left_out(&land_on_banner(deck), ""), ["Tatyova: commander"]);
    assert_eq!(left_out(&two_legends, ""), ["Tatyova: commander"]);
    assert!(left_out(&land_on_banner(&two_legends), "").is_empty());
    let duel = run_with("deck -", deck.replace(">commander<", ">duel<")).answer();
    assert_says(&duel, &["99 cards in stdin (Duel Commander, as the list shows)"]);
}

#[test]
fn a_companion_is_no_second_commander() {
    let (lurrus, isamaru) = ("1 Lurrus of the Dream-Den\n", "1 Isamaru, Hound of Konda\n");
    let partners = "1 Tymna the Weaver\n1 Ravos, Soultender\n";
    for (list, expected) in [
        (format!("{}\n{lurrus}{isamaru}", singles(99)), "Lurrus: companion; Isamaru: commander"),
        (
            format!("Commander\n{isamaru}{lurrus}\n{}", singles(99)),
            "Isamaru: commander; Lurrus: companion",
        ),
        (
            format!("{}Sideboard\n{partners}{lurrus}", singles(98)),
            "Tymna: sideboard; Ravos: sideboard; Lurrus: companion",
        ),
        (format!("{}\n{lurrus}", singles(99)), "Lurrus: commander"),
        (
            format!("{}Sideboard\n{lurrus}{isamaru}", singles(60)),
            "Lurrus: sideboard; Isamaru: sideboard",
        ),
    ] {
        assert_eq!(left_out(&list, "").join("; "), expected);
        let said = run_with("deck - --game duel", &list).err;
        assert_eq!(said.contains("where Duel Commander has"), expected.contains("Lurrus: side"));
    }
}

#[test]
fn duel_and_brawl_allow_their_sizes_and_partners() {
    let partners = "Commander\n1 Tymna the Weaver\n1 Ravos, Soultender\n\n";
    for (game, size, is_legal) in
        [("duel", 98, true), ("duel", 58, false), ("brawl", 98, true), ("brawl", 58, true)]
    {
        let ran = run_with(
            &format!("deck - --strict --game {game}"),
            partners.to_owned() + &singles(size),
        );
        assert_eq!(ran.code == Some(0), is_legal, "{game} {size}");
    }
    let mtgo = singles(59) + "\n1 Isamaru, Hound of Konda\n";
    assert_eq!(left_out(&mtgo, "--game brawl"), ["Isamaru: commander"]);
}

#[test]
fn a_list_that_is_taken_for_commander_is_told_the_flag_for_one_opponent() {
    let ask = "at-least --list decks/facts/display-commander.txt --card Mountain";
    let said = ["Commander", "for one opponent, --game duel"];
    assert_says(&out(ask), &said);
    assert!(!out(&format!("{ask} --game commander")).contains("opponent"));
}

#[test]
fn an_export_in_another_language_is_told_so() {
    let mend = ["not in English", "export it in English, or import Scryfall's All Cards"];
    for list in [
        "Deck\n36 Blitzschlag (M11) 149\n24 Gebirge (M11) 242\n",
        "Deck\n36 Foudre\n24 Forêt\n",
        "デッキ\n36 稲妻\n24 山\n",
        "덱\n36 번개\n24 숲\n",
    ] {
        for question in ["mana -", "deck -", "at-least --list - --card land"] {
            assert_says(&run_with(question, list).err, &mend);
        }
        let with_facts = "at-least --list - --game magic --card land";
        let said = run_with(with_facts, list).err;
        assert_says(&said, &["2 cards are not known in the list's language"]);
        assert!(!said.contains("spelling"));
        assert_eq!(run_with(&format!("{with_facts} --strict"), list).code, Some(2));
        run_with("deck - --hand 7 --strict", list).answer();
    }
    for (line, list) in
        [("deck -", "4 Shock\n32 Opt\n24 Wald\n"), ("deck - --game yugioh", "37 Kuriboh\n3 Wald\n")]
    {
        assert!(!run_with(line, list).err.contains("English"), "{list}");
    }
}
