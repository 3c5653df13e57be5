//! Reads a service's file into a table, one card at a time. The content says which service it is.

pub(super) mod lorcana;
pub(super) mod pokemon;
pub(super) mod scryfall;
pub(super) mod yugioh;

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use serde::de::{DeserializeOwned, Deserializer, Error, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::table::{Draft, Table};
use crate::game::CardGame;

const GZIP: &[u8] = b"\x1f\x8b";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BUFFER: usize = 1 << 16;

#[derive(Debug)]
pub(crate) enum ImportError {
    Empty,
    Cut,
    /// The file is no JSON, or JSON of another kind.
    Foreign,
    /// The file began with cards, but this line is something else.
    Broken {
        line: usize,
        cards: usize,
    },
    /// Scryfall's reply to a search, or its list of bulk files, in place of a bulk file.
    ScryfallPage,
    /// TCGdex's printings without their sets, which say which printing is the newest.
    NoSets,
    Unreadable(io::Error),
}

pub(crate) struct Import {
    pub(crate) table: Table,
    /// The names of the cards that were left out, as they lack what every card has.
    pub(crate) skipped: Vec<String>,
}

#[derive(Default)]
struct Drafts {
    magic: Draft,
    ygoprodeck: Draft,
    ygojson: Draft,
    pokemon: pokemon::Printings,
    lorcana: Draft,
    skipped: Vec<String>,
    is_page: bool,
}

/// `date` is that of the import, and `file` is named in the table's source.
pub(crate) fn import(source: impl Read, date: &str, file: &str) -> Result<Import, ImportError> {
    let mut source = buffered(source)?;
    let mut drafts = Drafts::default();
    let outcome = if source.fill_buf()?.starts_with(GZIP) {
        drafts.read(buffered(MultiGzDecoder::new(source))?)
    } else {
        drafts.read(source)
    };
    let Drafts { magic, ygoprodeck, ygojson, pokemon, lorcana, skipped, is_page } = drafts;
    if is_page {
        return Err(ImportError::ScryfallPage);
    }
    outcome?;
    if pokemon.lacks_sets() {
        return Err(ImportError::NoSets);
    }
    let sources = [
        (magic, CardGame::Magic, "Scryfall"),
        (ygoprodeck, CardGame::Yugioh, "YGOPRODeck"),
        (ygojson, CardGame::Yugioh, "YGOJSON"),
        (pokemon.draft(), CardGame::Pokemon, "TCGdex"),
        (lorcana, CardGame::Lorcana, "the Great Illuminary"),
    ];
    let mut read = sources.into_iter().filter(|(draft, ..)| draft.len() > 0);
    let (Some((draft, game, source)), None) = (read.next(), read.next()) else {
        return Err(ImportError::Foreign);
    };
    let table = draft.finish(game, date, &format!("{source}, from {file}"));
    Ok(Import { table, skipped })
}

/// Returns a reader whose first buffer is full, however few bytes a pipe gives at a time.
fn buffered(mut source: impl Read) -> io::Result<BufReader<impl Read>> {
    let mut start = vec![];
    source.by_ref().take(BUFFER as u64).read_to_end(&mut start)?;
    Ok(BufReader::with_capacity(BUFFER, io::Cursor::new(start).chain(source)))
}

impl From<io::Error> for ImportError {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            // The last two are how a damaged gzip stream fails.
            io::ErrorKind::UnexpectedEof
            | io::ErrorKind::InvalidInput
            | io::ErrorKind::InvalidData => Self::Cut,
            _ => Self::Unreadable(cause),
        }
    }
}

impl Drafts {
    fn read(&mut self, mut source: BufReader<impl Read>) -> Result<(), ImportError> {
        if source.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            source.consume(BYTE_ORDER_MARK.len());
        }
        let first = source.fill_buf()?.iter().copied().find(|byte| !byte.is_ascii_whitespace());
        let mut json = serde_json::Deserializer::from_reader(source);
        let outcome = match first {
            None => return Err(ImportError::Empty),
            Some(b'[') => json.deserialize_seq(&mut *self).and_then(|()| json.end()),
            Some(b'{') => json.into_iter::<Box<RawValue>>().try_for_each(|top| self.take(&top?)),
            Some(_) => return Err(ImportError::Foreign),
        };
        let cards = [&self.magic, &self.ygoprodeck, &self.ygojson, &self.lorcana].map(Draft::len);
        let cards = cards.iter().sum::<usize>() + self.pokemon.len();
        outcome.map_err(|error| match error.classify() {
            Category::Eof => ImportError::Cut,
            Category::Io => io::Error::from(error).into(),
            _ if cards == 0 => ImportError::Foreign,
            _ => ImportError::Broken { line: error.line(), cards },
        })
    }

    /// Takes one object from the top level. It comes as text, so that a malformed card fails by
    /// itself and the rest of the file can still be read.
    fn take<E: Error>(&mut self, text: &RawValue) -> Result<(), E> {
        let Ok(mut top) = serde_json::from_str::<scryfall::Object>(text.get()) else {
            if field(text, "object").as_deref() != Some("card") {
                return Err(E::custom("no card"));
            }
            self.skip(text);
            return Ok(());
        };
        match (top.object.as_deref(), top.data.take()) {
            (Some("card"), _) => {
                if top.add_to(&mut self.magic).is_none() {
                    self.skip(text);
                }
            }
            (Some("list" | "bulk_data"), _) => {
                self.is_page = true;
                return Err(E::custom("a page"));
            }
            (None, Some(cards)) => {
                for text in cards {
                    let card = parsed::<yugioh::ProDeckCard>(text);
                    if card.and_then(|card| card.add_to(&mut self.ygoprodeck)).is_none() {
                        self.skip(text);
                    }
                }
            }
            (None, None) => return self.take_by_its_fields(text),
            _ => return Err(E::custom("no card")),
        }
        Ok(())
    }

    /// The objects of the other sources do not say what they are, but each has a field of its own.
    fn take_by_its_fields<E: Error>(&mut self, text: &RawValue) -> Result<(), E> {
        let object: Value = parsed(text).unwrap_or_default();
        let has = |key| object.get(key).is_some();
        let added = if has("passwords") {
            parsed(text).and_then(|card: yugioh::JsonCard| card.add_to(&mut self.ygojson))
        } else if has("inkwell") {
            parsed(text).and_then(|card: lorcana::LorcanaCard| card.add_to(&mut self.lorcana))
        } else if has("localId") {
            parsed(text).and_then(|card| self.pokemon.add(card))
        } else if has("releaseDate") {
            parsed(text).map(|set| self.pokemon.add_set(set))
        } else {
            return Err(E::custom("no card"));
        };
        if added.is_none() {
            self.skip(text);
        }
        Ok(())
    }

    fn skip(&mut self, card: &RawValue) {
        self.skipped.push(field(card, "name").unwrap_or_else(|| "?".into()));
    }
}

fn parsed<T: DeserializeOwned>(object: &RawValue) -> Option<T> {
    serde_json::from_str(object.get()).ok()
}

/// One text field of an object, whatever is wrong with the others.
fn field(object: &RawValue, key: &str) -> Option<String> {
    Some(parsed::<Value>(object)?[key].as_str()?.into())
}

/// An array is read element by element, as it may not fit in memory.
impl<'de> Visitor<'de> for &mut Drafts {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an array of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cards: A) -> Result<(), A::Error> {
        while let Some(card) = cards.next_element::<Box<RawValue>>()? {
            self.take(&card)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use serde_json::json;

    use super::*;

    /// A pipe that gives one byte at a time.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    /// Imports made-up cards in both orders, which must give one table.
    fn table_of(cards: &[Value]) -> Table {
        let [forwards, backwards] =
            [cards.iter().collect::<Vec<_>>(), cards.iter().rev().collect()].map(|cards| {
                let text = serde_json::to_vec(&cards).unwrap();
                import(&text[..], "2026-01-01", "stdin").unwrap().table
            });
        assert_eq!(forwards.text(), backwards.text());
        forwards
    }

    /// A sorcery with this name and cost, and with the fields of `more`.
    fn card(name: &str, cost: &str, mut more: Value) -> Value {
        for (field, text) in
            [("object", "card"), ("name", name), ("mana_cost", cost), ("type_line", "Sorcery")]
        {
            more[field] = text.into();
        }
        more
    }

    #[test]
    fn a_playtest_card_does_not_displace_a_real_one() {
        for mark in [
            json!({"set_type": "masters", "promo_types": ["playtest"]}),
            json!({"set_type": "funny"}),
            json!({"set_type": "memorabilia"}),
        ] {
            let table = table_of(&[card("Gust", "{5}", mark), card("Gust", "{G}", json!({}))]);
            assert_eq!(table.find("Gust").unwrap().mana_value(), Some(1));
        }
    }

    #[test]
    fn an_adventure_has_a_cost_and_a_prepare_spell_has_none() {
        for (layout, has_cost) in [("adventure", true), ("prepare", false)] {
            let faces = [card("Pupil", "{2}", json!({})), card("Gust", "{G}", json!({}))];
            let whole = card("Pupil // Gust", "", json!({"layout": layout, "card_faces": faces}));
            let facts = table_of(&[whole]).find("Pupil").unwrap();
            assert_eq!(facts.mana_value(), Some(2));
            assert_eq!(facts.faces[1].cost.is_some(), has_cost, "{layout}");
        }
    }

    #[test]
    fn names_in_other_languages_are_kept_but_displace_no_english_one() {
        let printing = |name, language: &str, printed: &str| {
            card(name, "{1}", json!({"lang": language, "printed_name": printed}))
        };
        let faces = [printing("Pupil", "de", "Schüler"), printing("Gust", "de", "Böe")];
        let table = table_of(&[
            printing("Gust", "de", "Böe"),
            printing("Gust", "ja", "突風"),
            printing("Gust", "en", "Squall"),
            printing("Poison", "de", "Gust"),
            printing("Poison", "fr", "Squall"),
            card("", "", json!({"lang": "de", "layout": "prepare", "card_faces": faces})),
        ]);
        for typed in ["Gust", "Squall", "Böe", "突風"] {
            assert_eq!(table.find(typed).unwrap().name(), "Gust", "{typed}");
        }
        assert_eq!(table.find("Schüler // Böe").unwrap().name(), "Pupil // Gust");
        assert_eq!(table.cards(), 3);
    }

    #[test]
    fn short_reads_change_nothing() {
        let card = r#"{"object": "card", "name": "Cinder Pup", "type_line": "Creature"}"#;
        let text = format!("\u{feff}\r\n [{card}]");
        let mut zipped = flate2::write::GzEncoder::new(vec![], flate2::Compression::fast());
        zipped.write_all(text.as_bytes()).unwrap();
        for bytes in [text.into_bytes(), zipped.finish().unwrap()] {
            let imported = import(Trickle(&bytes), "2026-01-01", "stdin").unwrap();
            assert!(imported.table.find("Cinder Pup").is_some());
        }
    }
}
