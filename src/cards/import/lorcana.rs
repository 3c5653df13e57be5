//! Lorcana's cards, as the Great Illuminary's data has them. Fields that are not named here are
//! skipped.

use serde::Deserialize;

use crate::cards::cost::Cost;
use crate::cards::facts::Facts;
use crate::cards::fields::titled;
use crate::cards::table::Draft;

#[derive(Deserialize)]
pub(crate) struct LorcanaCard {
    name: String,
    title: Option<String>,
    cost: u8,
    inkwell: bool,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    colors: Vec<String>,
    #[serde(default)]
    classifications: Vec<String>,
}

impl LorcanaCard {
    /// Adds the card, or returns `None` if it has no name.
    pub(super) fn add_to(self, draft: &mut Draft) -> Option<()> {
        let name = match self.title {
            Some(title) => format!("{} - {title}", self.name),
            None => self.name,
        };
        let ink = if self.inkwell { "Inkable" } else { "Uninkable" };
        let kind = if self.kind == "glimmer" { "character" } else { &self.kind };
        let details = self.colors.iter().chain(&self.classifications).map(|word| titled(word));
        let kind = format!("{ink} {}", titled(kind));
        let mut facts = Facts::of_one_face(&name, &kind, &details.collect::<Vec<_>>())?;
        facts.faces[0].cost = Cost::parse(&self.cost.to_string());
        draft.add(&facts, 0);
        Some(())
    }
}
