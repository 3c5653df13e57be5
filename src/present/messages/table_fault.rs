//! What can be wrong with a table of cards, or with the file that one is imported from.

use crate::cards::{Damage, ImportError, StoreError};
use crate::english::cards;
use crate::present::cards::import_advice;

pub(super) fn store(error: &StoreError) -> String {
    match error {
        StoreError::Damaged { path, game, damage } => {
            let (cause, mend) = match damage {
                Damage::NoTable => ("is no table of cards".into(), ""),
                Damage::Changed => {
                    ("is damaged: it was cut or changed after its import".into(), "")
                }
                Damage::Newer(version) => {
                    (format!("has format {version}, from a newer hyper"), "upgrade hyper, or ")
                }
            };
            let (path, advice) = (path.display(), import_advice(*game));
            format!("{path} {cause}; {mend}{advice}, or delete it to use the built-in table")
        }
        StoreError::Unreadable { path, cause } => {
            format!(
                "{}: cannot read this table of cards ({cause}); mend or delete it, or set \
                 HYPER_CARDS to another folder",
                path.display()
            )
        }
        StoreError::Unwritable { path, cause } => {
            format!(
                "{}: cannot write the table ({cause}); set HYPER_CARDS to a folder that you \
                 can write to",
                path.display()
            )
        }
        StoreError::NoFolder => {
            "there is no data folder to keep the table in; set HYPER_CARDS to one".into()
        }
    }
}

pub(crate) fn import(error: &ImportError) -> String {
    let cause = match error {
        ImportError::Empty => "the file is empty; download it again".into(),
        ImportError::Cut => "the file is cut short or damaged; download it again".into(),
        ImportError::Foreign => {
            "this is none of the files that can be imported: Scryfall's bulk data, YAML Yugi's \
             cards.json, a reply of YGOPRODeck's cardinfo.php, TCGdex's database as .tar.gz, or \
             LorcanaJSON's allCards.json; `hyper manual cards` has their addresses"
                .into()
        }
        ImportError::Broken { line, cards: read } => {
            format!("line {line} is no whole card, after {}; download the file again", cards(read))
        }
        ImportError::ScryfallPage => {
            "this is a page of Scryfall's API, not its bulk data; download a bulk file such as \
             Oracle Cards"
                .into()
        }
        ImportError::TooLarge => {
            "this is far larger than any game's cards; `hyper manual cards` names the files to give"
                .into()
        }
        ImportError::Unreadable(cause) => format!("cannot read it as a file ({cause})"),
    };
    format!("{cause}. No table was changed")
}
