//! TCGdex's database, as GitHub serves it: a tar archive of TypeScript files, each with one object.
//!
//! A set is `data/SERIES/SET.ts`, and each of its cards is `data/SERIES/SET/NUMBER.ts`.

use std::io::Read;

use serde::de::DeserializeOwned;

use super::pokemon::Printings;
use super::{ImportError, MOST_CARDS};

/// The largest card of the database takes under 20 kB.
const MOST_BYTES_OF_FILE: u64 = 1 << 20;
/// The whole database takes a few hundred megabytes.
const MOST_BYTES: u64 = 1 << 30;
/// The parser recurses for each bracket, so a record with more than this is not read.
const MOST_BRACKETS: usize = 1000;

/// Whether these first bytes are those of a tar archive.
pub(super) fn is_archive(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}

/// Adds the archive's sets and printings, and the paths of the records that cannot be read.
pub(super) fn read(
    source: impl Read,
    printings: &mut Printings,
    skipped: &mut Vec<String>,
) -> Result<(), ImportError> {
    let mut archive = tar::Archive::new(source.take(MOST_BYTES));
    let outcome = archive.entries()?.try_for_each(|entry| {
        let mut entry = entry?;
        let path = entry.path()?.to_string_lossy().replace('\\', "/");
        let Some(parts) = parts_of_record(&path) else { return Ok(()) };
        let mut bytes = vec![];
        entry.by_ref().take(MOST_BYTES_OF_FILE).read_to_end(&mut bytes)?;
        let added = match parts[..] {
            [series, set] => object(&bytes).map(|own| printings.add_set([series, set], own)),
            [series, set, number] => {
                object(&bytes).map(|card| printings.add([series, set], number, card))
            }
            _ => Some(()),
        };
        skipped.extend(added.is_none().then(|| parts.join("/")));
        if printings.len() + skipped.len() > MOST_CARDS {
            Err(ImportError::TooLarge)
        } else {
            Ok(())
        }
    });
    // An archive ends with empty blocks, so one that was cut between two files has none left. Reading
    // on to the end also has gzip check its sum.
    let mut rest = archive.into_inner();
    let ending = outcome.and_then(|()| Ok(std::io::copy(&mut rest, &mut std::io::sink())?));
    match ending {
        _ if rest.limit() == 0 => Err(ImportError::TooLarge),
        Ok(0) | Err(ImportError::Unreadable(_)) => Err(ImportError::Cut),
        ending => ending.map(drop),
    }
}

/// The names in a record's path after `data`. The cards of the Pocket app are another game's.
fn parts_of_record(path: &str) -> Option<Vec<&str>> {
    let parts = path.strip_suffix(".ts")?.split('/').skip_while(|part| *part != "data").skip(1);
    let parts: Vec<&str> = parts.collect();
    (!parts.first()?.contains("Pocket")).then_some(parts)
}

/// The object that a file assigns. It is JSON5, once it has no joined strings and no fields such as
/// `set: Set`, whose value is an identifier.
fn object<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (_, assigned) = str::from_utf8(bytes).ok()?.split_once('=')?;
    let is_identifier =
        |value: &str| !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_alphabetic());
    let lines = assigned[..=assigned.rfind('}')?].lines().filter(|line| {
        line.split_once(':').is_none_or(|(_, value)| !is_identifier(value.trim_matches([' ', ','])))
    });
    let literal = lines.map(str::trim).collect::<Vec<_>>().join("\n");
    let literal = literal.replace("\" +\n\"", "").replace("\" + \"", "");
    let is_shallow = literal.matches(['{', '[']).count() <= MOST_BRACKETS;
    json5::from_str(is_shallow.then_some(&literal)?).ok()
}
