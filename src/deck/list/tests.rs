use std::collections::BTreeMap;

use base64::Engine;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::cli::decode::decode;

fn read_list(text: &str, guess: SideboardGuess) -> Result<DeckList, ListError> {
    super::read_list(text, &Reading { guess, game: None, tables: &crate::cards::Tables::default() })
}

fn read(text: &str) -> DeckList {
    read_list(text, SideboardGuess::Auto).unwrap_or_else(|error| panic!("{error:?} in:\n{text}"))
}

/// `4 Name #tag (zone)` for each line, joined by ` | `.
fn summary(list: &DeckList) -> String {
    let lines = list.cards.iter().map(|card| {
        let tags: String = card.tags.iter().map(|tag| format!(" #{tag}")).collect();
        let zone =
            if card.zone == Zone::Library { String::new() } else { format!(" ({})", card.zone) };
        format!("{} {}{tags}{zone}", card.count, card.name)
    });
    lines.collect::<Vec<_>>().join(" | ")
}

#[test]
fn lists_that_need_no_guess_are_read_without_remark() {
    for (text, expected) in [
        (
            "4x A\nx4 B\nC x2\n4 x D\n2 X Head Cannon\n1 N\n3\tE\nSwamp: 18",
            "4 A | 4 B | 2 C | 4 D | 2 X Head Cannon | 1 N | 3 E | 18 Swamp",
        ),
        (
            "1 A (SET) 12p *F*\n1 B (plst) EMA-43 *E* [Ramp] ^Buy,#0066ff^\n1 C (SLD) 1★ (F)",
            "1 A | 1 B #Ramp | 1 C",
        ),
        (
            "1 Hazmat Suit (Used)\n1 Maliss <P> White Rabbit\n1 70,000 Light-Years",
            "1 Hazmat Suit (Used) | 1 Maliss <P> White Rabbit | 1 70,000 Light-Years",
        ),
        ("1 Fort #1 (LOB) 5 #2 #Win Con\n1 A #2 drop", "1 Fort #1 #2 #Win Con | 1 A #2 drop"),
        (
            "1 Circle of Protection: Red\n1 Deck: The Game",
            "1 Circle of Protection: Red | 1 Deck: The Game",
        ),
        (
            "1 A [Ramp,Sideboard]\n1 B [Maybeboard{noDeck},Ramp]\n1 C [Ramp,Cut{noDeck}]",
            "1 A #Ramp | 1 B #Ramp (maybeboard) | 1 C #Ramp #Cut",
        ),
        (
            "Companion\n1 Y\n\nMazzo\n4 Y\n\nサイドボード\n1 Y",
            "1 Y (companion) | 4 Y | 1 Y (sideboard)",
        ),
        ("// COMMANDER\n1 A\n\n9 B", "1 A (commander) | 9 B"),
        (
            "Commander (1)\n1 A\nCreatures (2)\n2 B\nSideboard (1)\n1 C\nLands (3)\n3 D",
            "1 A (commander) | 2 B #Creatures | 1 C (sideboard) | 3 D #Lands",
        ),
        (
            "Commander: A, the B\n4 C\nSideboard: 2 D",
            "1 A, the B (commander) | 4 C | 2 D (sideboard)",
        ),
        (
            "Lands\n4 A\nSideboard\nCreatures\n2 B\nSpells\n1 C",
            "4 A #Lands | 2 B #Creatures (sideboard) | 1 C #Spells (sideboard)",
        ),
        ("//Maybe\n1 A\n//Maybeboard\n1 B\n//Main\n1 C", "1 A #Maybe | 1 B (maybeboard) | 1 C"),
        (
            "// 2 Maindeck\n// 2 Creature\n2 A\n// 1 Sideboard\nSB: 1 B",
            "2 A #Creature | 1 B (sideboard)",
        ),
        (
            "NAME:x\n4 [SET:72+] A\nSB: 1 [M10:1] B\nLAYOUT MAIN:(1,1)(NONE,false,50)|([SET:72+])",
            "4 A | 1 B (sideboard)",
        ),
        (
            "[metadata]\nName=1 x\n[Commander]\n1 A|SET\n[MAIN]\n2 B|SET|1\n[Planes]\n1 C",
            "1 A (commander) | 2 B | 1 C (not in deck)",
        ),
        ("2 Drops:\n4 A\n**Lands**\n2 B", "4 A #2 Drops | 2 B #Lands"),
        (
            "Pokémon: 1\n* 4 Mew ex MEW 12a\n\nEnergy: 5\n3 Fire Energy 2\n2 Fire Energy SVE 10 PH\nTotal Cards: 9",
            "4 Mew ex #Pokémon | 3 Fire Energy #Energy | 2 Fire Energy #Energy",
        ),
        (
            "Pokémon:\n2 Porygon2 PR-SV 12\nDeck\n1 Pokégear 3.0 ABC 7\n4 Boss's Orders (Ghetsis) ABC 8",
            "2 Porygon2 #Pokémon | 1 Pokégear 3.0 | 4 Boss's Orders",
        ),
        (
            "4 Elsa - Snow Queen\n2 Elsa - Spirit of Winter",
            "4 Elsa - Snow Queen | 2 Elsa - Spirit of Winter",
        ),
        ("\"1 Krenko, Mob Boss\",,\n4 Shock,,", "1 Krenko, Mob Boss | 4 Shock"),
        (
            "sep=;\nQTY ; card name ;Board\n4,0;A;Main\n2;B;side\n1;C;tokens\n4;Total;",
            "4 A | 2 B (sideboard) | 1 C (not in deck)",
        ),
        (
            "Count\tName\tTags\n2\tA, B\tx, y\n\tSideboard\t\n1\tC\t",
            "2 A, B #x #y | 1 C (sideboard)",
        ),
        ("1 A\n:\n1 Pipe | Dream\n1 [x](y) *z* w", "1 A | 1 Pipe | Dream | 1 [x](y) *z* w"),
        ("4 A\nTotal: 4\n2 B\nTotal: 2\nTotal: 6", "4 A | 2 B"),
        ("7 Colored Fish x3\n7 Colored Fish: 2", "3 7 Colored Fish | 2 7 Colored Fish"),
        ("1 A (Commander)\n4 B\nSideboard 2\n2 C", "1 A (commander) | 4 B | 2 C (sideboard)"),
        ("4 Lands\n4 A", "4 Lands | 4 A"),
        ("Tokens\n2 Goblin\nLands\n4 A", "2 Goblin (not in deck) | 4 A #Lands"),
        (
            "// Tokens\n1 Raise the Alarm\n\nEquipment (1)\n1 Skullclamp",
            "1 Raise the Alarm #Tokens | 1 Skullclamp #Equipment",
        ),
        (
            "Leaders\n1 | A | B\n\nBase\n1 | C\n\n3 | D",
            "1 A | B (leader) | 1 C (not in deck) | 3 D",
        ),
        (
            "4 A\nDigi-Eggs (4):\n4 B\nScheme Deck\n2 C",
            "4 A | 4 B (not in deck) | 2 C (not in deck)",
        ),
        ("Champions:\n3 A\n3 B", "3 A #Champions | 3 B #Champions"),
        ("3 Total War\n20 agenda points (between 20 and 21)\n3 cards total", "3 Total War"),
        ("(2) A\n[3] B\nC (x4)\n2x (5) D", "2 A | 3 B | 4 C | 2 D"),
        ("1 A (Set10 #3)\n1 B+|M13|1\n1 C*\n1 D (XLN) 6 *", "1 A | 1 B | 1 C | 1 D"),
        ("4 A\nhttps://example.com/deck\nDeck code: CEBAIAIFB4WDANQIAEAQ", "4 A"),
        ("4 A\n# 2x B", "4 A"),
        ("6 LANDS\n6 A\n3 CREATURES\n3 C", "6 A #LANDS | 3 C #CREATURES"),
        ("4 A ••\n4 Maindeck\n24 tix", "4 A"),
        ("4 A\nSIDEBOARD==========\n1 B", "4 A | 1 B (sideboard)"),
        ("4 A\n-----MARKET-----\n1 B", "4 A | 1 B (sideboard)"),
        ("[Leader]\n1 A\n[Base]\n1 B\n[Deck]\n3 C", "1 A (leader) | 1 B (not in deck) | 3 C"),
        ("3 Forest (1)\n3 Forest (2)", "3 Forest | 3 Forest"),
        ("Name,Qty\nA,4E+00\nB,1.20E+01", "4 A | 12 B"),
        (
            "#main\n12345\n#extra\n!side\n#pickup\n12345#\n#spare\n7777",
            "1 12345 | 1 7777 (not in deck)",
        ),
        ("Card,Main,Side\nA,2,2\nB,,3", "2 A (sideboard) | 2 A | 3 B (sideboard)"),
        ("amount,card_name,is_sideboard\n2,A,0\n3,B,1", "2 A | 3 B (sideboard)"),
        ("Name,Copies,Deck\nA,3,Burn\nB,1,Extra", "3 A | 1 B (extra deck)"),
        ("A,4\n\"B, C\",2", "4 A | 2 B, C"),
        ("\n<!DOCTYPE d><deck><CARDS quantity=' 2' SIDEBOARD='False' name='A'/></deck>", "2 A"),
        (
            "#created by x\n#main\n00012345\n12345 --Name\n#extra\n777777\n!side\n12345",
            "1 12345 | 1 12345 | 1 777777 (extra deck) | 1 12345 (sideboard)",
        ),
    ] {
        let list = read(text);
        assert_eq!(summary(&list), expected);
        assert!(list.remarks.is_empty(), "{text}: {:?}", list.remarks);
    }
}

#[test]
fn every_guess_is_remarked() {
    for (text, size, remark) in [
        ("40 A\n\n15 B", 40, "as the sideboard"),
        ("20 A\n\n10 B\n\n10 C\n\n\n\n2 D\n\n1 E\n", 40, "as the sideboard"),
        ("My deck\n\n20 A\n20 B\n\n15 C", 40, "as the sideboard"),
        ("1 A\n\n50 B\n49 C", 99, "as the commander"),
        ("50 B\n48 C\n\n1 A\n1 D\n\nSIDEBOARD:\n3 E", 98, "as the commander"),
        ("Deck\n60 A\n\n15 B", 75, "the last 15 cards"),
        ("3 A\n37 B\n\n15 C\n\n15 D", 70, "add --game yugioh"),
        ("46 Mossling ABC 9\n\n14 Fire Energy SVE 2", 60, "a Pokémon set and number"),
        ("2024 Burn\n4 A", 2028, "if that is a title"),
        ("4 A\n\nMy sideboard:\n4 B", 8, "are in the library"),
        ("Name,Qty,Sideboard\nA,3,1\nB,57,0", 60, "one more copy"),
        ("Spells\n4 A\nBurn\n4 B", 8, "took 'Burn' as a heading"),
        ("Spells\n4 A\nShock\n4 B", 9, "1 line without a count"),
        ("3 A\nPot of Greed\n3 B", 7, "without a count"),
        ("4 A\nSol Ring (C21) 263\n4 C", 9, "without a count"),
        ("Sol Ring\nPonder\n4 A", 6, "2 lines without a count"),
        ("A\nB\nC\nD\nE\n30 Forest", 35, "5 lines without a count"),
        ("A [2]\nB [3]", 5, "as its count"),
        ("50 Nami (OP01-016)\nOP01-001", 50, "as the leader"),
        ("23 Opt\n17 Island\n\n30 Shock", 40, "as the sideboard"),
        ("Name,Qty\nA,4\nTokens,\nB,1", 4, "not shuffled in"),
        ("4 A\n4 B\nthanks for reading", 8, "skipped 'thanks for reading'"),
        ("A\n1996 World Champion\nB\nSideboard\nC", 3, "each is one card"),
        ("A 4\nB 20", 24, "as its count"),
        ("1 Commander\n1 A\n\n3 C", 3, "as a heading"),
        ("1 A\n98 B\n\nSIDEBOARD:\n1 C\n\n1 D", 99, "as the commander"),
        ("Lands (24)\n20 A", 20, "says 24, but 20"),
        ("4 A\nSideboard\n1 B\n// vs control\n2 C", 4, "as part of the sideboard"),
        ("//Burn\n4 A\n//Maybeboard\n1 B\n//Lands\n2 C", 6, "to end the maybeboard"),
        ("1 cool deck:\n[deck=Burn]4 A[/deck]", 4, "outside [deck]"),
        ("1xOP01-001\n50xOP01-016", 50, "as the leader"),
        ("Pokémon: 1\n4 Mew MEW 1\nTotal Cards: 4\n1 Z", 4, "follows the total"),
        ("#main\n12345\n", 1, "cut off"),
    ] {
        let list = read(text);
        assert_eq!(list.library_size(), size, "{text}");
        assert!(
            list.remarks
                .iter()
                .any(|made| crate::present::messages::list::doubt(&made.doubt).contains(remark)),
            "{text}: {:?}",
            list.remarks
        );
    }
}

#[test]
fn blank_lines_open_no_sideboard_outside_the_rule_or_when_told() {
    let size = |text, guess| read_list(text, guess).unwrap().library_size();
    assert_eq!(size("39 A\n\n15 B", SideboardGuess::Auto), 54);
    assert_eq!(size("44 A\n\n16 B", SideboardGuess::Auto), 60);
    assert_eq!(size("20 A\n20 B\n\n10 C\n\n10 D", SideboardGuess::Auto), 60);
    assert_eq!(size("40 A\n\n15 B", SideboardGuess::None), 55);
    assert_eq!(size("9 A\n9 B\n\n3 C\n\n20 D", SideboardGuess::LastBlock), 21);
}

#[test]
fn what_would_lose_a_card_is_an_error_with_its_line() {
    for (text, line) in [
        ("4 A\n4", Some(2)),
        ("4 A\n: 4", Some(2)),
        ("4\tA\t2\tB", Some(1)),
        ("4 A, 4 B, 52 C", Some(1)),
        ("Name,Menge\nA,4", Some(2)),
        ("4 A\n1 B (M21) 159 foil", Some(2)),
        ("4 A\n1 B [Commander{top}] my favourite", Some(2)),
        ("4 A\n\x1b[32m1 B\x1b[0m\n4 C", Some(2)),
        ("A,4,burn\nB,20,land", Some(1)),
        ("4 A\n-1 B\n4 C", Some(2)),
        ("4 A\n4B\n4 C", Some(2)),
        ("4 A\n99999999999999999999 B", Some(2)),
        ("Name,Qty\nA,4.5E+00", Some(2)),
        ("My deck\nmoxfield.com/decks/abc", Some(2)),
        ("CEBAIAIFB4WDANQIAEAQGDAUDAQSIJZUAIAQCBIFAEAQCBAA", Some(1)),
        ("[\n  {\"name\": \"A\", \"count\": 4}\n]", None),
        ("Commander\n1 A\n1 B\n1 C\n1 D", Some(5)),
        ("Pokémon: 1\n4 Mew MEW 1\nTotal Cards: 60", Some(3)),
        ("Name,Qty\n\nA,two", Some(3)),
        ("Qty,Name\n1,Krenko, Mob Boss", Some(2)),
        ("Qty,Name\n1,\"A\n2,B", Some(2)),
        ("Name;Qty\nA;4\nB", Some(3)),
        ("<Deck>\n<Cards Name='A'/></Deck>", Some(2)),
        ("<Deck><Cards Quantity='1' Name='A'/>", None),
        (&"<a>".repeat(100_000), None),
        ("[deck]4 A\n4 B", None),
        ("ydke://ryPeAK8j", None),
        ("ydke://ryPeAK8j!!!", None),
        ("AAEBAf0EAA==", None),
        ("Sideboard\n4 A", None),
    ] {
        let error = read_list(text, SideboardGuess::Auto).expect_err(text);
        assert_eq!(error.line, line, "{text}: {:?}", error.problem);
    }
}

const NAMES: [&str; 14] = [
    "1996 World Champion",
    "70,000 Light-Years from Home",
    "+2 Mace",
    "SP//dr, Piloted by Peni",
    "B.F.M. (Big Furry Monster)",
    "Maliss <P> White Rabbit",
    "Winged Dragon, Guardian of the Fortress #1",
    "Henzie \"Toolbox\" Torre",
    "N",
    "Fire // Ice",
    "Dandân",
    "Gaea's Might",
    "Circle of Protection: Red",
    "Elsa - Snow Queen",
];

type Cards = Vec<(&'static str, u64)>;

/// A format's opening, library line, text before the sideboard, sideboard line and ending.
/// `@` is the count, `$` the name, `%` the name quoted for CSV and `&` the name escaped for XML.
const FORMATS: [[&str; 5]; 15] = [
    ["About\nName 4 Colour\n\nDeck\n", "@ $ (ELD) 12p\n", "\nSideboard\n", "@ $ (M21) 1\n", ""],
    ["", "@ $\n", "\nSIDEBOARD:\n", "@ $\n", ""],
    ["", "$ x@\n", "Sideboard\n", "x@ $\n", ""],
    ["", "@ $ (PLST) EMA-43 *F* #!Win Con #Ramp\n", "\nSIDEBOARD:\n", "@ $ (M20) 69\n", ""],
    ["", "@x $ (m13) 5 [Ramp,Land{top}] ^Buy,#0066ff^\n", "", "@x $ [Ideas{noDeck}]\n", ""],
    ["//NAME: x\n//Spells\n", "@ [C20#4] $ <cost=2G;> # fine\n", "//Sideboard\n", "SB: @ $\n", ""],
    ["Creature:\n", "@x $\n", "\nMaybeboard\n", "@x $ *F*\n", ""],
    ["[metadata]\nName=x\n[Main]\n", "@ $|M13|1\n", "[sideboard]\n", "@ $|M13\n", ""],
    ["NAME:x\n", "@ [THS:72+] $\n", "", "SB:  @ [THS] $\n", ""],
    ["[deck]Spells\n", "@ $\n", "Sideboard\n", "@ $\n", "[/deck]"],
    ["Trainer:\nPokémon:\n", "* @ $ TEF 12a\n", "Sideboard\n", "@ $ SVI 1\n", ""],
    ["### x\n# Class: Mage\n", "# @x (3) $\n", "", "#   @x (1) $\n", "#\nAAEBAf0EAA==\n"],
    ["My deck,,\nBoard,Name,Quantity\n", "main,%,@\n", ",,\n", "side,%,@\n", ""],
    [
        "<Deck>\n",
        "<Cards Quantity='@' Sideboard='false' Name=\"&\"/>\n",
        "",
        "<Cards Quantity='@' Sideboard='true' Name=\"&\"/>",
        "</Deck>",
    ],
    [
        "<cockatrice_deck><zone name='main'>",
        "<card number='@' name=\"&\"/>",
        "</zone><zone name='side'>",
        "<card number='@' name=\"&\"/>",
        "</zone></cockatrice_deck>",
    ],
];

fn lines(pattern: &str, cards: &Cards) -> String {
    let line = |&(name, count): &(&str, u64)| -> String {
        let fill = |character| match character {
            '@' => count.to_string(),
            '$' => name.into(),
            '%' => format!("\"{}\"", name.replace('"', "\"\"")),
            '&' => name.replace('<', "&lt;").replace('"', "&quot;"),
            _ => character.to_string(),
        };
        pattern.chars().map(fill).collect()
    };
    cards.iter().map(line).collect()
}

fn cards() -> impl Strategy<Value = Cards> {
    prop::collection::vec((select(&NAMES[..]), 1..25u64), 1..12)
}

fn tally<'a>(cards: impl Iterator<Item = (&'a str, u64)>) -> BTreeMap<String, u64> {
    let mut tally = BTreeMap::new();
    cards.for_each(|(name, count)| *tally.entry(name.to_owned()).or_default() += count);
    tally
}

fn library(list: &DeckList) -> BTreeMap<String, u64> {
    tally(
        list.cards
            .iter()
            .filter(|card| card.zone == Zone::Library)
            .map(|card| (&*card.name, card.count)),
    )
}

fn saved(text: &str, way: usize) -> Vec<u8> {
    match way {
        0 => text.into(),
        1 => format!("\u{feff}{}", text.replace('\n', " \r\n")).into(),
        2 => {
            let marked = format!("\u{feff}{}", text.replace('\n', "\r"));
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        _ => encoding_rs::WINDOWS_1252.encode(&text.replace('\n', "\n\n")).0.into(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]
    #[test]
    fn a_deck_in_any_format_reads_back_as_its_library(main in cards(), side in cards(), way in 0..4usize) {
        for [opening, main_line, middle, side_line, ending] in FORMATS {
            let text = [opening, &lines(main_line, &main), middle, &lines(side_line, &side), ending].concat();
            let list = read(&decode(&saved(&text, way)).unwrap());
            prop_assert_eq!(library(&list), tally(main.iter().copied()), "{}", text);
        }
    }

    #[test]
    fn passcodes_read_back_from_files_and_links(parts in [(); 3].map(|()| prop::collection::vec(1000..100_000_000u32, 1..50))) {
        let names: Vec<String> = parts[0].iter().map(u32::to_string).collect();
        let [main, extra, side] = parts.clone().map(|codes| codes.iter().map(|code| format!("{code:08}\n")).collect::<String>());
        let encoded = parts.map(|codes| base64::prelude::BASE64_STANDARD.encode(codes.iter().flat_map(|code| code.to_le_bytes()).collect::<Vec<_>>()));
        for text in [format!("#main\n{main}#extra\n{extra}!side\n{side}"), format!("ydke://{}!", encoded.join("!"))] {
            prop_assert_eq!(library(&read(&text)), tally(names.iter().map(|name| (&**name, 1))));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]
    #[test]
    fn damaged_lists_are_read_or_refused_at_a_line_that_exists(
        pieces in subsequence(FORMATS.concat(), 0..8).prop_shuffle(),
        main in cards(),
        damage in prop::collection::vec((any::<usize>(), any::<u8>()), 0..4),
    ) {
        let mut bytes: Vec<u8> = pieces.iter().flat_map(|piece| lines(piece, &main[..1].to_vec()).into_bytes()).collect();
        for (at, byte) in damage {
            bytes.insert(at % (bytes.len() + 1), byte);
        }
        let Ok(text) = decode(&bytes) else { return Ok(()) };
        match read_list(&text, SideboardGuess::Auto) {
            Ok(list) => prop_assert!(list.library_size() > 0 && list.cards.iter().all(|card| !card.name.is_empty())),
            Err(error) => prop_assert!(error.line.is_none_or(|line| line <= text.lines().count())),
        }
    }
}
