//! Lorcana's cards, as LorcanaJSON's `allCards.json` has them. Fields that are not named here are
//! skipped.

use serde::Deserialize;

use crate::cards::cost::Cost;
use crate::cards::facts::Facts;
use crate::cards::rules::finds_cards;
use crate::cards::table::Draft;
use crate::game::CardGame;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LorcanaCard {
    full_name: String,
    set_code: String,
    cost: u8,
    inkwell: bool,
    #[serde(rename = "type")]
    kind: String,
    /// Two inks are joined by a hyphen.
    color: String,
    #[serde(default)]
    subtypes: Vec<String>,
    #[serde(default)]
    full_text: String,
}

impl LorcanaCard {
    /// Adds the card, or returns `None` if it has no name.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        // The cards of a quest are in no player's deck.
        if self.set_code.starts_with('Q') {
            return Some(());
        }
        let kind = format!("{} {}", if self.inkwell { "Inkable" } else { "Uninkable" }, self.kind);
        let details: Vec<_> =
            self.color.split('-').map(String::from).chain(self.subtypes).collect();
        let mut facts = Facts::of_one_face(&self.full_name, &kind, &details)?;
        facts.faces[0].cost = Cost::parse(&self.cost.to_string());
        facts.finds_cards = finds_cards(CardGame::Lorcana, &self.full_text);
        draft.add_unless_known(&facts);
        Some(())
    }
}
