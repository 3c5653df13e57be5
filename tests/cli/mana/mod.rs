//! The mana report, and cards picked by their facts.

mod advice;
mod cast;
mod report;

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};

const JUND: &str = "decks/mana/jund.txt";

/// The "needed" of the first colour.
fn sources_needed(list: &str, flags: &str) -> u64 {
    let report = run_with(&format!("mana - {flags}"), list).answer();
    let line = report.lines().find(|line| line.starts_with("black")).unwrap();
    line.split_whitespace().nth(2).unwrap().parse().unwrap()
}

/// From "How Many Sources Do You Need to Consistently Cast Your Spells? A 2022 Update".
#[test]
fn sources_needed_are_those_of_karstens_table() {
    let costs = ["B", "1B", "2B", "3B", "4B", "BB", "1BB", "2BB", "3BB", "BBB", "1BBB", "BBBB"];
    for (game, cards, lands, table) in [
        ("magic", 60, 25, [14, 13, 12, 10, 9, 21, 18, 16, 15, 23, 21, 24]),
        ("limited", 40, 17, [9, 9, 8, 7, 6, 14, 12, 11, 10, 16, 14, 17]),
        ("commander", 99, 41, [19, 19, 18, 16, 15, 30, 28, 26, 23, 36, 33, 39]),
    ] {
        let list = format!("{} Duress\n5 Swamp\n{} Plains\n", cards - lands, lands - 5);
        let needed = costs
            .map(|cost| sources_needed(&list, &format!("--game {game} --treat Duress={cost}")));
        assert_eq!(needed, table, "{game}");
    }
}

#[test]
fn programs_get_each_face_with_the_lists_spelling() {
    let list = "4 lightning bolt\n4 Esika, God of the Tree\n28 Relentless Rats\n24 Mountain\n";
    let csv = run_with("mana - --csv --mulligans 0 --decimals 4", list).answer();
    insta::assert_snapshot!(csv);
}

#[test]
fn a_fetch_land_finds_only_what_the_library_has() {
    let list = "4 Duress\n4 Evolving Wilds\n1 Swamp\n51 Mountain\n";
    let line = "at-least --list - --hand 1 --card 'makes(B)' --without Swamp=0..1 --format value --fraction";
    assert_eq!(run_with(line, list).answer(), "1/12\n0\n");
}

#[test]
fn a_sideboard_beside_a_singleton_library_is_its_commander() {
    let lands = ["Command Tower", "Island", "Swamp"].map(|land| format!("1 {land}\n")).concat();
    let spells: String = (0..96).map(|number| format!("1 Spell {number}\n")).collect();
    let list = format!("{lands}{spells}SB: 1 Nicol Bolas, the Ravager\n");
    let report = run_with("mana - --treat 'Spell 0=1'", list).answer();
    assert_says(&report, &["Commander, as the list shows", "commander cast by turn"]);
}

#[test]
fn cards_are_picked_by_their_facts() {
    let list =
        "1 Malakir Rebirth\n2 Llanowar Elves\n4 Fireball\n8 Forest\n16 Land Tax\n32 Dismember\n";
    for (name, copies) in [
        ("land", 9),
        ("nonland", 54),
        ("instants", 33),
        ("type(elf)", 2),
        ("type(elves)", 2),
        ("type(forest)", 8),
        ("mv(1)", 22),
        ("mv(2..3)", 32),
        ("color(B)", 33),
        ("makes(B)", 1),
    ] {
        let line =
            format!("single --list - --hand 63 --card '{name}' --want {copies} --format value");
        assert_eq!(run_with(&line, list).answer(), "1\n", "{name}");
    }
    let tagged = format!("at-least --list {JUND} --hand 1 --tag 'early=mv(1);basic' --card early");
    assert_eq!(exact(&tagged), "7/30");
    assert_eq!(
        exact(&format!("at-least --list {JUND} --hand 1 --tag land=Swamp --card land")),
        "1/30"
    );
    assert_eq!(
        exact(&format!("mana {JUND} --card Terminate --tag land=Swamp")),
        exact(&format!("mana {JUND} --card Terminate"))
    );
}

#[test]
fn unknown_cards_and_assumptions_are_named() {
    let list = "4 Shock\n4 Sol Ring\n4 Cavern of Souls\n4 Mountian\n44 Mountain\n";
    let ran = run_with("mana - --csv --exact", list);
    assert_says(
        &ran.err,
        &["'Mountian' is not among the known cards", "Cavern of Souls", "Sol Ring"],
    );
    let ran = run_with(
        "multivariate --list - --turn 1 --need 'cast(Shock)' --treat 'Mountian=land R' --exact",
        list,
    );
    assert_eq!(ran.err, "");
    assert_says(
        &ran.out,
        &["Treated Mountian=land R", "Assumed Sol Ring", "Cavern of Souls: the creature type"],
    );
    assert_eq!(run_with("at-least --list - --hand 7 --card Shock", list).err, "");
}

#[test]
fn groups_can_be_treated_as_lands() {
    let groups = "multivariate --game magic --group s=14 --group m=10 --turn 2";
    assert_eq!(
        exact(&format!("{groups} --treat 's=land B' --treat 'm=land R' --need 'cast({{B}}{{R}})'")),
        exact(&format!("{groups} --need 's and m'"))
    );
}

#[test]
fn questions_without_a_meaning_are_refused() {
    let need = format!("multivariate --list {JUND} --game magic --need");
    for (line, says) in [
        (format!("{need} 'cast(Terminate)'"), "add --turn 3"),
        (format!("{need} 'cast(Terminate) in hand'"), "write 'by turn 3'"),
        (format!("{need} 'cast(Swamp)' --turn 1"), "no known cost"),
        (format!("{need} 'cast(Termnate)' --turn 1"), "did you mean 'Terminate'"),
        (format!("{need} 'cast({{Q}})' --turn 1"), "cost"),
        (format!("{need} 'land>1' --keep 'cast(Terminate)'"), "count the lands"),
        (format!("{need} 'type(goblins)>1'"), "in the singular"),
        (format!("{need} 'lnad>1'"), "did you mean 'land'"),
        (format!("{need} 'mv(x)>1'"), "mv(1..3)"),
        (format!("{need} 'makes(BR)>1'"), "[makes(B), makes(R)]"),
        (format!("wait --list {JUND} --turn 1 --need 'cast(Terminate)'"), "hyper table"),
        (format!("mana {JUND} --with land"), "name the card"),
        (format!("mana {JUND} --card Swamp"), "no known cost"),
        (format!("mana {JUND} --treat Swamp=land"), "NAME=land COLOURS"),
        (format!("mana {JUND} --game yugioh"), "Magic"),
        ("mana decks/hearthstone.txt".into(), "list of Magic cards"),
        ("multivariate --game magic --group a=4 --turn 1 --need 'cast({B})'".into(), "--treat"),
    ] {
        assert_says(&run(&line).refusal(), &[says]);
    }
}

#[test]
fn ten_coloured_symbols_are_counted_over_fifteen_lands_that_ask_for_types() {
    let lands = "Glacial Fortress; Drowned Catacomb; Dragonskull Summit; Rootbound Crag; \
        Sunpetal Grove; Isolated Chapel; Sulfur Falls; Woodland Cemetery; Clifftop Retreat; \
        Hinterland Harbor; Prairie Stream; Sunken Hollow; Smoldering Marsh; Cinder Glade; \
        Canopy Vista; Hallowed Fountain; Watery Grave; Blood Crypt; Stomping Ground; \
        Temple Garden; Godless Shrine; Steam Vents; Overgrown Tomb; Sacred Foundry; Breeding Pool; \
        Flooded Strand; Polluted Delta; Bloodstained Mire; Wooded Foothills; Windswept Heath; \
        Plains; Island; Swamp; Mountain; Forest; Command Tower; City of Brass; Mana Confluence; \
        Path of Ancestry";
    let lands: String = lands.split("; ").map(|land| format!("1 {land}\n")).collect();
    let list = format!("Commander\n1 Progenitus\nDeck\n60 Shock\n{lands}");
    let ran = run_with("mana - --game commander --card Progenitus --format value", list);
    assert_eq!(ran.answer(), "0.078289404625476\n");
}

#[test]
fn a_grid_of_lands_alone_says_so_in_either_layout() {
    for layout in ["", "--long"] {
        let grid = "table --list examples/rock.txt --turn 2..3 --need 'cast({1}{B})' --exact";
        assert_says(&out(&format!("{grid} {layout}")), &["counts one mana from each land"]);
    }
}
