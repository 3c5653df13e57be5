//! The lands of one library, each with every way to use it. What a land fetches depends on the rest.

use super::ids::CardId;
use crate::cards::{Colors, Condition, Cost, Entry, Face, Facts, Makes, Purposes};
use crate::exact::{LandUse, Untapped};

#[derive(Default)]
pub(crate) struct Lands {
    /// The ways in which each land can be played, in ascending order of card.
    pub(crate) uses: Vec<(CardId, Vec<Use>)>,
}

/// One way to use a land, and the spells that its mana may pay for.
type Use = (LandUse, Purposes);

/// What a land may depend on beyond the library.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting {
    /// `None` where no commander is marked.
    pub(crate) commanders_colors: Option<Colors>,
    pub(crate) is_multiplayer: bool,
}

impl Lands {
    /// No search finds the `absent` cards.
    pub(super) fn new(library: &[(CardId, &Facts)], absent: &[CardId], setting: Setting) -> Self {
        // In the library a card is its front, so no search finds the land on a back.
        let fronts = || {
            library
                .iter()
                .filter(|(card, _)| !absent.contains(card))
                .map(|(_, facts)| &facts.faces[0])
        };
        let mut lands = Self::default();
        for &(card, facts) in library.iter().filter(|(_, facts)| facts.is_land()) {
            let mut uses = vec![];
            for face in facts.lands() {
                uses.extend(own_uses(face, setting));
                for find in face.mana.fetches() {
                    let entry = untapped(find.entry.unwrap_or_default(), setting);
                    let delay = untapped(face.mana.entry, setting).and(entry);
                    let found = fronts().filter(|face| find.can_find(face));
                    let found = found.flat_map(|face| own_uses(face, setting));
                    uses.extend(found.map(|(one, purposes)| {
                        (LandUse { untapped: one.untapped.and(delay), ..one }, purposes)
                    }));
                }
            }
            lands.uses.push((card, uses));
        }
        lands
    }

    /// For each land in turn, the ways in which it can be used towards this cost.
    pub(crate) fn uses_for(&self, cost: &Cost) -> Vec<Vec<LandUse>> {
        let allowed = |(one, purposes): &Use| purposes.allows(cost).then_some(*one);
        self.uses.iter().map(|(_, uses)| uses.iter().filter_map(allowed).collect()).collect()
    }

    /// The lands that can make or fetch any of this mana for this cost.
    pub(crate) fn making(&self, colors: Colors, cost: &Cost) -> impl Iterator<Item = CardId> {
        let makes =
            move |(one, purposes): &Use| purposes.allows(cost) && colors.meets(Colors(one.makes));
        self.uses.iter().filter(move |(_, uses)| uses.iter().any(makes)).map(|(card, _)| *card)
    }

    /// Whether no mana of a land, or of what it fetches, can be had on the turn when it is played.
    pub(crate) fn is_always_tapped(&self, land: CardId) -> bool {
        let uses = self.uses.iter().filter(|(card, _)| *card == land).flat_map(|(_, uses)| uses);
        let mut making = uses.map(|(one, _)| one).filter(|one| one.makes != 0).peekable();
        making.peek().is_some() && making.all(|one| one.untapped == Untapped::NEVER)
    }

    /// All that a land can make or fetch, for any spell.
    pub(crate) fn made_by(&self, land: CardId) -> Colors {
        let uses = self.uses.iter().filter(|(card, _)| *card == land).flat_map(|(_, uses)| uses);
        let free = uses.filter(|(_, purposes)| purposes.is_empty());
        free.fold(Colors::NONE, |all, (one, _)| all.or(Colors(one.makes)))
    }
}

/// The first use makes no mana, since any land can be in play just for its types or its number.
fn own_uses(face: &Face, setting: Setting) -> Vec<Use> {
    let untapped = untapped(face.mana.entry, setting);
    let idle = LandUse { types: face.land_types().0, untapped, ..LandUse::default() };
    let mut uses = vec![(idle, Purposes::default())];
    for ability in &face.mana.abilities {
        let Some((mana, purposes)) = ability.counted_mana() else { continue };
        let allowed = match ability.condition {
            Some(Condition::AnyOf(types)) => LandUse { needs: types.0, ..idle },
            Some(Condition::Lands(fewest_lands)) => LandUse { fewest_lands, ..idle },
            Some(Condition::Multiplayer) if !setting.is_multiplayer => continue,
            _ => idle,
        };
        for makes in mana {
            let (colors, fewest_lands) = match makes {
                Makes::These(colors) => (colors, 0),
                Makes::CommandersColors => {
                    (setting.commanders_colors.unwrap_or(Colors::COLORLESS), 0)
                }
                // Counting does not follow which kinds the other lands make.
                Makes::LikeLands => (Colors::GENERIC, 2),
            };
            let is_snow = face.is_snow() && !colors.is_empty();
            let makes = if is_snow { colors.or(Colors::SNOW) } else { colors }.0;
            let fewest_lands = allowed.fewest_lands.max(fewest_lands);
            uses.push((LandUse { makes, fewest_lands, ..allowed }, purposes));
        }
    }
    uses
}

fn untapped(entry: Entry, setting: Setting) -> Untapped {
    match entry {
        Entry::Always | Entry::OnUntappedLand => Untapped::ALWAYS,
        Entry::Multiplayer if setting.is_multiplayer => Untapped::ALWAYS,
        Entry::Never | Entry::Multiplayer | Entry::Revealing(_) => Untapped::NEVER,
        Entry::AtMostOthers(most) => Untapped { others: (0, most), ..Untapped::ALWAYS },
        Entry::AtLeastOthers(fewest) => {
            Untapped { others: (fewest, Untapped::ANY), ..Untapped::ALWAYS }
        }
        Entry::With(count, types) => Untapped { with: (count, types.0), ..Untapped::ALWAYS },
    }
}
