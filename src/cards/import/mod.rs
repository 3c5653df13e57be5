//! Reads a service's file into a table, one card at a time. The content says which service it is.

mod archive;
mod lorcana;
mod pokemon;
mod scryfall;
mod yugioh;

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

use flate2::bufread::MultiGzDecoder;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::table::{Draft, Table};
use crate::game::CardGame;

const GZIP: &[u8] = b"\x1f\x8b";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BUFFER: usize = 1 << 16;
/// No game has a fifth as many cards or printings.
const MOST_CARDS: usize = 200_000;
/// One object at a file's top level is held whole. YGOPRODeck's reply, the largest, is half of this.
const MOST_BYTES_OF_OBJECT: u64 = 64 << 20;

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
    TooLarge,
    Unreadable(io::Error),
}

#[derive(Default)]
struct Drafts {
    magic: Draft,
    ygoprodeck: Draft,
    yaml_yugi: Draft,
    pokemon: pokemon::Printings,
    lorcana: Draft,
    skipped: Vec<String>,
    /// Why the reading was stopped, where the file is well-formed so far.
    refusal: Option<ImportError>,
    /// How many more bytes the object that is being read may take.
    bytes_left: Rc<Cell<u64>>,
}

/// A text in several languages.
#[derive(Deserialize)]
struct English {
    en: Option<String>,
}

/// The fields by which an object at the top level shows its source.
#[derive(Deserialize)]
struct Marks<'a> {
    /// Scryfall's objects say what they are.
    object: Option<String>,
    /// YGOPRODeck's reply and LorcanaJSON's file each hold all the cards.
    #[serde(borrow)]
    data: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    cards: Option<Vec<&'a RawValue>>,
    /// Every card of YAML Yugi has this.
    card_type: Option<IgnoredAny>,
}

/// Ends a source early once one object has taken too many bytes.
struct Bounded<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.by_ref().take(self.1.get()).read(buffer)?;
        self.1.update(|left| left - read as u64);
        Ok(read)
    }
}

/// The cards of a file, before they become a table.
pub(crate) struct Import {
    draft: Draft,
    pub(crate) game: CardGame,
    source: &'static str,
    /// The names of the cards that were left out, as they lack what every card has.
    pub(crate) skipped: Vec<String>,
}

impl Import {
    /// `date` is that of the import, and `file` is named in the table's source. The table keeps what
    /// an `older` one has and the file lacks.
    pub(crate) fn table(mut self, date: &str, file: &str, older: Option<&Table>) -> Table {
        older.into_iter().for_each(|older| self.draft.keep_from(older));
        self.draft.finish(self.game, date, &format!("{}, from {file}", self.source))
    }
}

pub(crate) fn import(source: impl Read) -> Result<Import, ImportError> {
    let mut source = buffered(source)?;
    let mut drafts = Drafts::default();
    if source.fill_buf()?.starts_with(GZIP) {
        drafts.read(buffered(MultiGzDecoder::new(source))?)?;
    } else {
        drafts.read(source)?;
    }
    let Drafts { magic, ygoprodeck, yaml_yugi, pokemon, lorcana, skipped, .. } = drafts;
    let sources = [
        (magic, CardGame::Magic, "Scryfall"),
        (ygoprodeck, CardGame::Yugioh, "YGOPRODeck"),
        (yaml_yugi, CardGame::Yugioh, "YAML Yugi"),
        (pokemon.draft(), CardGame::Pokemon, "TCGdex"),
        (lorcana, CardGame::Lorcana, "LorcanaJSON"),
    ];
    let mut read = sources.into_iter().filter(|(draft, ..)| draft.len() > 0);
    match (read.next(), read.next()) {
        (Some((draft, game, source)), None) => Ok(Import { draft, game, source, skipped }),
        _ => Err(ImportError::Foreign),
    }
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
        if archive::is_archive(source.fill_buf()?) {
            return archive::read(source, &mut self.pokemon, &mut self.skipped);
        }
        if source.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            source.consume(BYTE_ORDER_MARK.len());
        }
        let first = source.fill_buf()?.iter().copied().find(|byte| !byte.is_ascii_whitespace());
        self.bytes_left.set(MOST_BYTES_OF_OBJECT);
        let source = BufReader::with_capacity(BUFFER, Bounded(source, self.bytes_left.clone()));
        let mut json = serde_json::Deserializer::from_reader(source);
        let outcome = match first {
            None => return Err(ImportError::Empty),
            Some(b'[') => json.deserialize_seq(&mut *self).and_then(|()| json.end()),
            Some(b'{') => json.into_iter::<Box<RawValue>>().try_for_each(|top| self.take(&top?)),
            Some(_) => return Err(ImportError::Foreign),
        };
        if self.bytes_left.get() == 0 {
            return Err(ImportError::TooLarge);
        }
        outcome.map_err(|error| match (self.refusal.take(), error.classify()) {
            (Some(refusal), _) => refusal,
            (_, Category::Eof) => ImportError::Cut,
            (_, Category::Io) => io::Error::from(error).into(),
            _ if self.cards() == 0 => ImportError::Foreign,
            _ => ImportError::Broken { line: error.line(), cards: self.cards() },
        })
    }

    fn cards(&self) -> usize {
        [&self.magic, &self.ygoprodeck, &self.yaml_yugi, &self.lorcana].map(Draft::len).iter().sum()
    }

    /// Takes one object from the top level. It comes as text, so that a malformed card fails by
    /// itself and the rest of the file can still be read.
    fn take<E: Error>(&mut self, text: &RawValue) -> Result<(), E> {
        self.bytes_left.set(MOST_BYTES_OF_OBJECT);
        // Scryfall's files are by far the largest, so a card of theirs is parsed only once.
        let card =
            parsed::<scryfall::Object>(text).filter(|it| it.object.as_deref() == Some("card"));
        if let Some(card) = card {
            return self.add(text, |drafts| card.add_to(&mut drafts.magic));
        }
        let marks: Marks<'_> =
            serde_json::from_str(text.get()).map_err(|_| E::custom("no card"))?;
        match (marks.object.as_deref(), marks.data, marks.cards) {
            (Some("card"), ..) => self.add(text, |_| None),
            (Some("list" | "bulk_data"), ..) => self.refuse(ImportError::ScryfallPage),
            (None, Some(cards), _) => cards.into_iter().try_for_each(|text| {
                self.add(text, |all| {
                    parsed::<yugioh::ProDeckCard>(text)?.add_to(&mut all.ygoprodeck)
                })
            }),
            (None, _, Some(cards)) => cards.into_iter().try_for_each(|text| {
                self.add(text, |all| parsed::<lorcana::LorcanaCard>(text)?.add_to(&mut all.lorcana))
            }),
            // Once the file has shown itself to be YAML Yugi's, any object in it is meant as a card.
            (None, ..) if marks.card_type.is_some() || self.yaml_yugi.len() > 0 => {
                self.add(text, |all| parsed::<yugioh::YamlCard>(text)?.add_to(&mut all.yaml_yugi))
            }
            _ => Err(E::custom("no card")),
        }
    }

    /// Has `add` add a card to a draft, and notes its name if that fails.
    fn add<E: Error>(
        &mut self,
        card: &RawValue,
        add: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Result<(), E> {
        if add(self).is_none() {
            let card: Value = parsed(card).unwrap_or_default();
            let name = card["name"].as_str().or(card["name"]["en"].as_str());
            self.skipped.push(name.unwrap_or("?").into());
        }
        if self.cards() + self.skipped.len() > MOST_CARDS {
            self.refuse(ImportError::TooLarge)
        } else {
            Ok(())
        }
    }

    fn refuse<E: Error>(&mut self, why: ImportError) -> Result<(), E> {
        self.refusal = Some(why);
        Err(E::custom("refused"))
    }
}

fn parsed<T: DeserializeOwned>(object: &RawValue) -> Option<T> {
    serde_json::from_str(object.get()).ok()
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
                import(&text[..]).unwrap().table("2026-01-01", "stdin", None)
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
            let imported = import(Trickle(&bytes)).unwrap().table("2026-01-01", "stdin", None);
            assert!(imported.find("Cinder Pup").is_some());
        }
    }
}
