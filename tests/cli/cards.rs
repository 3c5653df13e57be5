//! `hyper cards`: looking a card up, imports, and the stored table. The samples' cards are made up.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use crate::support::program::{Ran, TESTS, assert_says, command, finish, out, run, run_with};

const SCRYFALL: &str = include_str!("../cards/scryfall.jsonl");
const YGOPRODECK: &str = include_str!("../cards/ygoprodeck.json");
const YAML_YUGI: &str = include_str!("../cards/yaml-yugi.json");
const LORCANAJSON: &str = include_str!("../cards/lorcanajson.json");
const TCGDEX_SET: &str = include_str!("../cards/tcgdex-set.txt");
const TCGDEX_CARD: &str = include_str!("../cards/tcgdex-card.txt");
const YDK: &str = "#main\n1001\n1001\n1002\n2001\n3001\n3001\n9\n#extra\n!side\n3001\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(command(line).env("HYPER_CARDS", self.0.path().join("new")), input.as_ref())
    }

    fn import(&self, input: impl AsRef<[u8]>) -> Ran {
        self.run("cards --import - --format value", input)
    }

    fn table(&self) -> std::path::PathBuf {
        self.0.path().join("new/magic.tsv")
    }

    /// Without the header, which has the date.
    fn cards(&self) -> String {
        std::fs::read_to_string(self.table()).unwrap().split_once("\n\n").unwrap().1.into()
    }
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(vec![], Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_card_is_found_by_its_name_or_its_words() {
    assert_says(
        &out("cards Blackcleave Cliffs"),
        &["black or red", "at most 2 other lands", "Modelled exactly"],
    );
    assert_says(&out("cards 'cavern of souls'"), &["Makes colourless", "assumed"]);
    assert_says(&out("cards Blightstep"), &["Searstep Pathway: Land. Makes red"]);
    assert_says(&out("cards"), &["magic", "2026-08-22", "yugioh", "pokemon", "lorcana"]);
    assert_says(&run("cards Lightnig Bolt").refusal(), &["did you mean 'Lightning Bolt'"]);
    assert_says(&run("cards Liliana").refusal(), &["give more of the name"]);
}

#[test]
fn every_form_of_scryfalls_file_gives_one_table() {
    let folder = Folder::new();
    let ran = folder.import(SCRYFALL);
    assert_says(&ran.err, &["in place of"]);
    assert_eq!(ran.answer(), "7\n");
    let cards = folder.cards();
    insta::assert_snapshot!(cards);
    let array = format!(
        "\u{feff}[\r\n{}\r\n]\r\n",
        SCRYFALL.lines().rev().collect::<Vec<_>>().join(",\r\n")
    );
    for form in [gzipped(SCRYFALL), gzipped(&array), array.into_bytes()] {
        folder.import(form).answer();
        assert_eq!(folder.cards(), cards);
    }
    let list = "30 Cinder Pup\n30 Quiet Fen\n";
    assert_eq!(
        folder.run("at-least --list - --hand 1 --card land --format value", list).answer(),
        "0.5\n"
    );
}

/// TCGdex's archive, with two printings of one Pokémon, a broken record, and files that are no cards.
fn tcgdex() -> Vec<u8> {
    let older = TCGDEX_CARD.replace("90", "60").replace("draw a card", "heal it");
    let files = [
        ("data/Fen/Fen/007.ts", TCGDEX_CARD.into()),
        ("data/Fen/Fen.ts", TCGDEX_SET.into()),
        ("data/Fen/Old.ts", TCGDEX_SET.replace("FEN", "OLD").replace("2026", "2020")),
        ("data/Fen/Old/3.ts", older),
        (
            "data/Fen/Old/2.ts",
            TCGDEX_CARD.replace("Mossback", "Mossling").replace("Stage1", "Basic"),
        ),
        ("data/Fen/Old/4.ts", TCGDEX_CARD[..200].into()),
        ("data/Pokémon TCG Pocket/A/1.ts", TCGDEX_CARD.replace("Mossback", "Pocket")),
        ("data-asia/Fen/Fen/1.ts", TCGDEX_CARD.replace("Mossback", "Asia")),
    ];
    let mut archive = tar::Builder::new(GzEncoder::new(vec![], Compression::fast()));
    for (path, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive
            .append_data(&mut header, format!("database-master/{path}"), text.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

#[test]
fn each_games_published_file_imports_as_its_table() {
    let folder = Folder::new();
    let ran = folder.import(tcgdex());
    assert_says(&ran.err, &["skipped 1 card", "Fen/Old/4"]);
    assert_eq!(
        [ran, folder.import(YAML_YUGI), folder.import(LORCANAJSON)].map(Ran::answer),
        ["2\n", "3\n", "2\n"]
    );
    for (name, says) in [
        (
            "Mossback",
            &["Stage1 Pokémon — Grass", "90; older printings have 60", "Evolves from Mossling"][..],
        ),
        (
            "1001",
            &["Tuner Effect Monster — EARTH Winged Beast", "Level 1", "Archetype Moss Knight"],
        ),
        ("2002", &["Spell Card — Quick-Play"]),
        ("'Moss Knight Beta'", &["Moss☆Knight β"]),
        ("'Moss - Slow Grower'", &["Uninkable Character — Amber Emerald Storyborn {2}"]),
    ] {
        assert_says(&folder.run(&format!("cards {name}"), "").answer(), says);
    }
    // Only the newer printing has the Ability that draws.
    let notes = |printing: &str| {
        let list = format!("Pokémon: 2\n4 Mossback {printing}\n4 Mossling OLD 2\n");
        folder.run("at-least --list - --hand 1 --prizes 0 --card mossling --effect 'mossling: play' --csv", list).err
    };
    assert_says(&notes("FEN 7"), &["no recipe: Mossback"]);
    assert!(!notes("OLD 3").contains("no recipe"));
}

#[test]
fn a_merge_keeps_the_cards_and_names_that_the_file_lacks() {
    let folder = Folder::new();
    let front = r#"{"object": "card", "name": "Bonecrusher Giant // Stomp", "layout": "adventure", "card_faces":
        [{"name": "Bonecrusher Giant", "mana_cost": "{7}", "type_line": "Creature"}, {"name": "Stomp"}]}"#;
    folder.run("cards --import - --merge", format!("{SCRYFALL}{front}")).answer();
    for (name, says) in [
        ("Cinder Pup", "Creature"),
        ("Lightning Bolt", "{R}"),
        ("Stomp", "Creature {7}"),
        ("Stomp", "{1}{R}"),
    ] {
        assert_says(&folder.run(&format!("cards {name}"), "").answer(), &[says]);
    }
    let names = |table: &str| {
        table
            .lines()
            .skip(7)
            .map(|it| it.split('\t').next().unwrap().to_owned())
            .collect::<BTreeSet<_>>()
    };
    let merged = std::fs::read_to_string(folder.table()).unwrap();
    assert!(names(&merged).is_superset(&names(include_str!("../../src/cards/tables/magic.tsv"))));
}

#[test]
fn a_cut_or_wrong_file_loses_nothing() {
    let folder = Folder::new();
    folder.import(SCRYFALL).answer();
    let (cards, zipped) = (folder.cards(), gzipped(SCRYFALL));
    let first = SCRYFALL.lines().next().unwrap();
    for (input, says) in [
        (&b""[..], "empty"),
        (&SCRYFALL.as_bytes()[..SCRYFALL.len() - 9], "cut short"),
        (format!("[{first},").as_bytes(), "cut short"),
        (&zipped[..zipped.len() - 4], "cut short"),
        (&YGOPRODECK.as_bytes()[..200], "cut short"),
        (&YAML_YUGI.as_bytes()[..500], "cut short"),
        (&LORCANAJSON.as_bytes()[..500], "cut short"),
        (&tcgdex()[..500], "cut short"),
        (&tcgdex()[..tcgdex().len() - 4], "cut short"),
        (format!("{{\"data\": \"{}\"}}", " ".repeat(65 << 20)).as_bytes(), "far larger"),
        (format!("{first}\n{{]\n").as_bytes(), "line 2"),
        (b"4 Lightning Bolt\n", "none of the files"),
        (b"[]", "none of the files"),
        (b"{\"data\": 5}", "none of the files"),
        (b"{\"object\": \"bulk_data\", \"type\": \"oracle_cards\"}", "download a bulk file"),
    ] {
        assert_says(&folder.import(input).refusal(), &[says, "No table was changed"]);
        assert_eq!(folder.cards(), cards);
    }
    assert_eq!(folder.table().parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn a_malformed_card_is_skipped_and_named() {
    let folder = Folder::new();
    for fields in [
        r#""layout": "normal""#,
        r#""type_line": null"#,
        r#""type_line": ["Land"]"#,
        r#""type_line": "Land", "color_identity": 5"#,
        r#""card_faces": [{"type_line": "Land"}]"#,
    ] {
        let preview = format!(r#"{{"object": "card", "name": "Preview", {fields}}}"#);
        let ran = folder.import(format!("{preview}\n{SCRYFALL}"));
        assert_says(&ran.err, &["skipped 1 card", "'Preview'"]);
        assert_eq!(ran.answer(), "7\n");
    }
    let malformed = r#"[{"id": 5, "name": "Typeless"}, {"id": "x", "type": "Trap Card"}, "#;
    let ran = folder.import(YGOPRODECK.replacen('[', malformed, 1));
    assert_says(&ran.err, &["skipped 2 cards", "'Typeless'"]);
    assert_eq!(ran.answer(), "3\n");
}

#[test]
fn an_import_removes_the_draft_of_a_killed_one_but_not_of_a_running_one() {
    let folder = Folder::new();
    folder.import(SCRYFALL).answer();
    let [killed, running, users] = [".hyper-draft-killed", ".hyper-draft-running", "magic.tsv.new"]
        .map(|name| folder.table().with_file_name(name));
    for path in [&killed, &running, &users] {
        std::fs::write(path, "hyper cards 1\n").unwrap();
    }
    let held = std::fs::File::open(&running).unwrap();
    held.lock().unwrap();
    folder.import(SCRYFALL).answer();
    assert_eq!([killed, running, users].map(|path| path.exists()), [false, true, true]);
}

#[test]
fn a_damaged_table_is_named_with_its_mend() {
    let folder = Folder::new();
    folder.import(SCRYFALL).answer();
    let whole = std::fs::read_to_string(folder.table()).unwrap();
    for (text, says) in [
        (&whole[..whole.len() - 5], "is damaged"),
        (&whole.replace("{R}", "{G}"), "is damaged"),
        (&whole.replace("hyper cards 3", "hyper cards 4"), "newer hyper"),
        ("", "no table of cards"),
    ] {
        std::fs::write(folder.table(), text).unwrap();
        assert_says(
            &folder.run("mana decks/mana/jund.txt", "").refusal(),
            &["magic.tsv", says, "delete it"],
        );
        folder.run("at-least --list decks/mana/jund.txt --hand 7 --card Swamp --csv", "").answer();
    }
    folder.import(SCRYFALL).answer();
}

/// Each file is spelled as the first release of its format had it, and must never be remade.
#[test]
fn a_table_of_each_format_opens() {
    for (format, name, says) in [
        (1, "Quiet Fen", &["black or green", "at most 2 other lands"][..]),
        (1, "Humming Pebble", &["its mana is not modelled"]),
        (2, "Quiet Fen", &["black or green", "at most 2 other lands"]),
        (2, "Humming Pebble", &["Tapped for {1}, makes blue and black"]),
        (2, "Cinder Pup", &["red for creature or dragon spells"]),
        (2, "Moth Meadow", &["digs for lands", "1 Plains in the hand", "at least 5 lands"]),
        (2, "Long Furrow", &["finds any basic land", "goes to the hand"]),
    ] {
        let mut line = command(&format!("cards '{name}'"));
        let ran = finish(line.env("HYPER_CARDS", format!("{TESTS}/cards/format-{format}")), b"");
        assert_says(&ran.answer(), says);
    }
}

#[test]
fn a_table_of_format_1_takes_what_it_lacks_from_the_built_in_one() {
    let cards = "Bonecrusher Giant // Stomp\tCreature — Giant\t{2}{R}\n\
                 Gemstone Mine\tLand\t\tland=C untapped assumed:plain-mana\n\
                 Sol Ring\tArtifact\t{5}\tmana\n";
    let mut checksum = flate2::Crc::new();
    checksum.update(cards.as_bytes());
    let table = format!("hyper cards 1\ngame\tmagic\nchecksum\t{:08x}\n\n{cards}", checksum.sum());
    let folder = Folder::new();
    std::fs::create_dir(folder.table().parent().unwrap()).unwrap();
    std::fs::write(folder.table(), table).unwrap();
    for (name, says) in [
        ("Stomp", &["Instant", "{1}{R}"][..]),
        ("Gemstone Mine", &["Makes any colour"]),
        ("Sol Ring", &["{5}", "tap: add C C"]),
    ] {
        assert_says(&folder.run(&format!("cards {name}"), "").answer(), says);
    }
    folder.run("cards Lightning Bolt", "").refusal();
}

#[test]
fn a_table_of_format_2_takes_evolutions_and_abilities_from_the_built_in_one() {
    let cards = "Drakloak\tStage1 Pokémon — Dragon\t\thp=90\tprinted=twm-129|90|Stage1 Pokémon — Dragon\t\
                 printed=fst-129 new-1|90|Stage1 Pokémon — Psychic\n\
                 Dreepy\tBasic Pokémon — Dragon\t\thp=40\n";
    let mut checksum = flate2::Crc::new();
    checksum.update(cards.as_bytes());
    let table =
        format!("hyper cards 2\ngame\tpokemon\nchecksum\t{:08x}\n\n{cards}", checksum.sum());
    let folder = Folder::new();
    std::fs::create_dir(folder.table().parent().unwrap()).unwrap();
    std::fs::write(folder.table().with_file_name("pokemon.tsv"), table).unwrap();
    assert_says(
        &folder.run("cards Drakloak", "").answer(),
        &["Evolves from Dreepy", "look 2 take 1"],
    );
    assert_says(&folder.run("cards Dreepy", "").answer(), &["HP 40"]);
    let list = "Pokémon: 2\n4 Drakloak NEW 1\n16 Dreepy TWM 128\n";
    let ask = "at-least --list - --hand 1 --prizes 0 --card 'type(psychic)' --format value";
    assert_eq!(folder.run(ask, list).answer(), "0.2\n");
}

#[test]
fn a_card_is_called_exact_only_if_nothing_is_left_out() {
    for (name, says) in [
        ("Eye of Ugin", "Always assumed: its discount is not modelled"),
        ("Field of Ruin", "Always assumed: its land search is not modelled"),
        ("Ancient Tomb", "With --exact: one free mana at most"),
        ("Graven Cairns", "With --exact: makes its colours without help"),
        ("Rupture Spire", "With --exact: its price or drawback is left out"),
        ("Port Town", "With --exact: enters tapped"),
        ("Cultivate", "With --exact: left out, as it is no land"),
        ("Evolving Wilds", "a target is always left"),
    ] {
        let said = out(&format!("cards {name}"));
        assert_says(&said, &[says, "Words for --treat"]);
        assert!(!said.contains("exactly"), "{said}");
    }
}

#[test]
fn a_count_names_the_cards_that_it_leaves_out() {
    let said = |cards: &str| {
        let list: String = cards.split("; ").map(|card| format!("4 {card}\n")).collect();
        run_with(
            "multivariate --list - --game magic --turn 2 --need 'cast({G})' --csv --exact",
            list,
        )
        .err
    };
    assert_says(
        &said("Forest; Sol Ring; Ancient Tomb; Cultivate; Goblin Electromancer"),
        &[
            "Sol Ring; Cultivate: left out, as it is no land",
            "Ancient Tomb: one free mana at most",
            "Goblin Electromancer: its discount is not modelled",
        ],
    );
    assert!(!said("Forest; Wooded Foothills; Graven Cairns").contains("left out"));
    assert!(!said("Forest; Taiga; Shock").contains("assumed"));
}

/// A question about three lands and four other cards, of which the hand holds all.
fn treated(treatment: &str, need: &str) -> Ran {
    let list = "3 Blightstep Pathway\n4 Grizzly Bears\n";
    let question = "multivariate --list - --game magic --hand 7 --turn 1 --format value";
    run_with(&format!("{question} --exact --treat '{treatment}' --need '{need}'"), list)
}

#[test]
fn a_card_is_treated_in_the_words_of_the_table() {
    for (treatment, need, chance) in [
        ("Blightstep Pathway=land G", "cast({R})", "0"),
        ("Blightstep Pathway=land {W}{U}", "cast({U})", "1"),
        ("Blightstep Pathway=land; tap: add G", "if(cast({R})) + if(cast({G})) = 2", "1"),
        ("Searstep Pathway=TAP: ADD g", "cast({R}) or cast({W})", "0"),
        ("Searstep Pathway=tap: add any for artifact, creature", "cast({G})", "0"),
        ("Grizzly Bears={G}; tap: add G", "cast(Grizzly Bears)", "0"),
        ("Grizzly Bears=land; tap: add G if 2 lands", "cast({G})", "0"),
        ("Grizzly Bears=land G; tapped", "cast({G})", "0"),
        ("Grizzly Bears=tap: add G", "cast({G})", "0"),
    ] {
        assert_eq!(treated(treatment, need).answer().trim(), chance, "{treatment}");
    }
    assert_says(&treated("Grizzly Bears=land CC", "cast({C})").err, &["one free mana at most"]);
}

#[test]
fn words_that_cannot_be_read_are_named_with_their_mend() {
    for (words, says) in [
        ("tap: add Q", &["'q'", "letters of WUBRGC"][..]),
        ("tap: add", &["a word is missing", "1 to 20 mana"]),
        ("tap: make G", &["'make g'", "add MANA"]),
        ("tap", &["'tap'", "steps"]),
        ("taped", &["'taped'", "`tapped`"]),
        ("{99} tap: add G", &["'{99}'", "at most 20"]),
        ("tap: add 300 of one color", &["'300'", "from 1 to 20"]),
        ("tap: add G for goblins", &["'goblins'", "creature"]),
        ("tap: add G if é", &["'é'", "5 lands"]),
        ("play: find basic land", &["'find basic land'", "to hand"]),
        ("play: find Gate tapped", &["'gate'", "basic land types"]),
        ("land G tapped; untapped", &["'untapped'", "only one"]),
        ("{G}; assumed:much", &["'much'", "no-mana"]),
        ("land G tapped now", &["NAME=land COLOURS"]),
        ("", &["NAME=COST"]),
    ] {
        assert_says(&treated(&format!("Grizzly Bears={words}"), "land").refusal(), says);
    }
}

#[test]
fn passcodes_get_names_and_types_from_an_import() {
    let folder = Folder::new();
    let copies = |name: &str| {
        folder.run(
            &format!("at-least --list - --hand 1 --card '{name}' --format value --fraction"),
            YDK,
        )
    };
    assert_says(&copies("monster").refusal(), &["--tag"]);
    let without_names = || {
        let csv = folder.run("deck - --csv", YDK).answer();
        csv.lines().map(|row| row.rsplit_once(',').unwrap().0.to_owned()).collect::<Vec<_>>()
    };
    let before = without_names();
    assert_eq!(folder.import(YGOPRODECK).answer(), "3\n");
    for (name, chance) in [
        ("monster", "3/7"),
        ("spell", "1/7"),
        ("trap", "2/7"),
        ("type(tuner)", "3/7"),
        ("level(1)", "3/7"),
        ("type(Moss Knight)", "4/7"),
        ("Moss Knight Squire", "3/7"),
        ("1001", "2/7"),
    ] {
        assert_eq!(copies(name).answer().trim(), chance, "{name}");
    }
    assert_says(&copies("trap").err, &["'9' is not among the known cards"]);
    assert_says(&folder.run("deck -", YDK).answer(), &["Moss Knight Squire", "Sudden Pitfall"]);
    assert_eq!(without_names(), before);
}
