//! `--treat 'NAME=FACTS'`: the user's own facts for a card.
//!
//! The facts are a kind, the words of [`super::words`], or a kind, a semicolon and words. A kind is
//! a cost or `land`, and `land COLOURS [tapped]` is short for the words of a plain land.

use std::str::FromStr;

use super::cost::Cost;
use super::facts::{Face, Facts};
use super::mana::{Assumption, Mana};
use super::words::WordsError;

#[derive(Clone, Debug)]
pub(crate) struct Treatment {
    pub(crate) name: String,
    /// The text that follows the `=`.
    pub(crate) written: String,
    treated_as: TreatedAs,
}

#[derive(Clone, Debug)]
enum TreatedAs {
    /// With no words, a spell keeps its own.
    Spell(Cost, Option<Mana>),
    /// `land COLOURS`, after which the card is no other land.
    OnlyLand(Mana),
    /// `land; WORDS`, which may be said of each face of a land that has two.
    Land(Mana),
    /// The card keeps its own cost and kind.
    Itself(Mana),
}

const FORMS: &str = "NAME=COST, NAME=land COLOURS [tapped] or NAME=WORDS";

#[derive(Debug, thiserror::Error)]
pub(crate) enum TreatmentError {
    #[error(
        "expected {FORMS}, as in 'Murktide Regent={{U}}{{U}}', 'Arcane Signet=land UB tapped' or \
         'Sol Ring=tap: add C C'; the colours are W, U, B, R, G and C, and `hyper manual cards` \
         has the words"
    )]
    Form,
    #[error("{0}. Write {FORMS}; `hyper manual cards` has the words")]
    Words(#[from] WordsError),
}

impl FromStr for Treatment {
    type Err = TreatmentError;

    fn from_str(text: &str) -> Result<Self, TreatmentError> {
        let (name, written) = text.rsplit_once('=').ok_or(TreatmentError::Form)?;
        let (name, written) = (name.trim(), written.trim());
        let (kind, words) = match written.split_once(';') {
            Some((kind, words)) => (kind, Some(words)),
            None => (written, None),
        };
        let plain_land = |colors: &str, entry: &str| {
            let more = words.unwrap_or_default();
            format!("{entry}; tap: add {colors}; {more}").parse().map(TreatedAs::OnlyLand)
        };
        let lower = kind.to_lowercase().replace(['{', '}'], "");
        let treated_as = match (&lower.split_whitespace().collect::<Vec<_>>()[..], words) {
            _ if name.is_empty() => return Err(TreatmentError::Form),
            (["land"], Some(words)) => TreatedAs::Land(words.parse()?),
            (["land", colors], _) => plain_land(colors, "")?,
            (["land", colors, entry @ ("tapped" | "untapped")], _) => plain_land(colors, entry)?,
            ([] | ["land", ..], _) => return Err(TreatmentError::Form),
            _ => match Cost::parse(kind) {
                Some(cost) => TreatedAs::Spell(cost, words.map(str::parse).transpose()?),
                None => TreatedAs::Itself(written.parse()?),
            },
        };
        Ok(Self { name: name.into(), written: written.into(), treated_as })
    }
}

impl Treatment {
    /// What `--treat` would say to give a face the mana that it has, if it has anything to say.
    pub(crate) fn words_for(face: &Face) -> Option<String> {
        match face.words() {
            // A bare `land` is refused, as its colours were more likely forgotten than meant.
            words if words == "land" => Some("land; untapped".into()),
            words => Some(words).filter(|words| !words.is_empty()),
        }
    }

    /// The facts of `card` once it is treated so. `face` is the one that was named, if one was.
    pub(crate) fn apply(&self, card: &str, known: Option<Facts>, face: Option<usize>) -> Facts {
        let only_named = Face { name: card.into(), types: "Spell".into(), ..Face::default() };
        let mut facts = known.unwrap_or(Facts { faces: vec![only_named], ..Facts::default() });
        let face = &mut facts.faces[face.unwrap_or(0)];
        match &self.treated_as {
            TreatedAs::Itself(mana) => face.mana = mana.clone(),
            TreatedAs::Spell(cost, mana) => {
                if face.is_land || face.types.is_empty() {
                    (face.types, face.is_land, face.mana) =
                        ("Spell".into(), false, Mana::default());
                }
                face.cost = Some(cost.clone().of_spell(&face.types));
                // The cost that the user states is the one to be paid.
                face.mana.assumed.retain(|&one| one != Assumption::OtherCost);
                if let Some(mana) = mana {
                    face.mana = mana.clone();
                }
            }
            TreatedAs::Land(mana) if face.is_land => face.mana = mana.clone(),
            TreatedAs::Land(mana) | TreatedAs::OnlyLand(mana) => make_land(&mut facts, mana),
        }
        facts
    }
}

/// A spell with a land on its back stays a spell too. Any other card is now only this land.
fn make_land(facts: &mut Facts, mana: &Mana) {
    let at = facts.faces.iter().position(|face| face.is_land);
    for face in facts.faces.iter_mut().filter(|face| face.is_land) {
        (face.is_land, face.mana) = (false, Mana::default());
    }
    if at.is_none() {
        facts.faces.truncate(1);
    }
    let face = &mut facts.faces[at.unwrap_or(0)];
    (face.is_land, face.mana, face.cost) = (true, mana.clone(), None);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Table;

    #[test]
    fn the_words_of_every_card_give_that_card_again() {
        for facts in Table::built_in(crate::game::CardGame::Magic).each() {
            for (at, face) in facts.faces.iter().enumerate() {
                let Some(words) = Treatment::words_for(face) else { continue };
                let treatment: Treatment = format!("card={words}").parse().expect(&words);
                let mut blank = facts.clone();
                blank.faces[at].mana = Mana::default();
                assert_eq!(treatment.apply("card", Some(blank), Some(at)), facts);
            }
        }
    }
}
