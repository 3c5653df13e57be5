//! Valid words, tables and imports, damaged at random. Nothing may panic, and what is accepted must
//! read back as it was written.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::facts::Facts;
use super::import::import;
use super::mana::Mana;
use super::table::Table;
use crate::game::CardGame;

const TABLES: [&str; 2] = [
    include_str!("../../tests/cards/format-1/magic.tsv"),
    include_str!("../../tests/cards/format-2/magic.tsv"),
];
const OTHER_LINES: [&str; 2] = [
    "Mossling\tBasic Pokémon — Grass\t\thp=80\tprinted=b-9|80|Basic Pokémon\tprinted=a-7|50|Basic Pokémon",
    "Moss Bat\tEffect Monster — DARK Winged Beast\t\tarchetype=Moss\tlevel=2",
];
const IMPORTS: [&str; 4] = [
    include_str!("../../tests/cards/scryfall.jsonl"),
    include_str!("../../tests/cards/ygoprodeck.json"),
    include_str!("../../tests/cards/yaml-yugi.json"),
    include_str!("../../tests/cards/lorcanajson.json"),
];
const TCGDEX_SET: &str = include_str!("../../tests/cards/tcgdex-set.txt");
const TCGDEX_CARD: &str = include_str!("../../tests/cards/tcgdex-card.txt");
const PIECES: [&str; 18] = [
    "",
    "\t",
    "\\t",
    "\\n",
    " // ",
    "=",
    "|",
    ";",
    ":",
    ",",
    "\"",
    "{",
    "é",
    "0",
    "99999999999999999999",
    "tap",
    " if ",
    "null",
];

/// One of the texts, with a few stretches replaced by pieces that mean something to its reader.
fn damaged(texts: Vec<&'static str>) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..6usize, select(&PIECES[..]));
    (select(texts), prop::collection::vec(edit, 1..4)).prop_map(|(text, edits)| {
        let mut text: Vec<char> = text.chars().collect();
        for (at, length, piece) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + length), piece.chars());
        }
        text.into_iter().collect()
    })
}

fn lines() -> Vec<&'static str> {
    TABLES.iter().flat_map(|table| table.lines().skip(7)).chain(OTHER_LINES).collect()
}

fn words() -> Vec<&'static str> {
    let lines = include_str!("tables/magic.tsv").lines().step_by(7);
    lines.filter_map(|line| line.split("\tmana=").nth(1)?.split('\t').next()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn words_for_mana_read_back(text in damaged(words())) {
        if let Ok(mana) = text.parse::<Mana>() {
            prop_assert_eq!(mana.to_string().parse::<Mana>().ok(), Some(mana));
        }
    }

    #[test]
    fn a_line_of_either_format_keeps_its_name(line in damaged(lines())) {
        if let Some(facts) = Facts::parse(&line) {
            facts.as_printed(&["a-7".into()]);
            prop_assert!(line.starts_with(&facts.name()));
        }
    }

    #[test]
    fn a_changed_table_is_refused_or_has_its_cards(text in damaged(TABLES.into())) {
        if let Ok(table) = Table::read(text.into_bytes(), CardGame::Magic) {
            prop_assert!(table.each().all(|facts| table.find(&facts.name()).is_some()));
        }
    }

    #[test]
    fn an_import_gives_a_table_that_opens_whole(text in damaged(IMPORTS.into())) {
        assert_opens_whole(text.as_bytes());
    }

    #[test]
    fn an_archive_gives_a_table_that_opens_whole(
        set in prop_oneof![Just(TCGDEX_SET.to_owned()), damaged(vec![TCGDEX_SET])],
        card in damaged(vec![TCGDEX_CARD]),
        (at, byte) in (0..8000usize, any::<u8>()),
    ) {
        let mut archive = tar::Builder::new(vec![]);
        for (path, text) in [("a/b.ts", &*set), ("a/b/7.ts", &card), ("a/b/8.ts", TCGDEX_CARD)] {
            let mut header = tar::Header::new_ustar();
            header.set_size(text.len() as u64);
            archive.append_data(&mut header, format!("x/data/{path}"), text.as_bytes()).unwrap();
        }
        let mut bytes = archive.into_inner().unwrap();
        bytes.get_mut(at).into_iter().for_each(|own| *own = byte);
        assert_opens_whole(&bytes);
    }
}

fn assert_opens_whole(file: &[u8]) {
    if let Ok(imported) = import(file) {
        let made = imported.table("2026-01-01", "stdin", None);
        let table = Table::read(made.text().into(), made.game).unwrap();
        assert_eq!(table.each().count() as u64, table.cards(), "{}", table.text());
    }
}
