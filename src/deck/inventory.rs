//! A Magic deck's cards with their copies, and what can be said of its mana without a shuffle.

use super::ids::{CardId, ListId};
use super::lands::{Lands, Setting};
use super::list::Zone;
use super::list::commanders::COMPANIONS;
use super::pool::Pool;
use crate::cards::{Assumption, Colors, Cost, Entry, Face, Facts, Makes, ManaStep, When};

/// A card is cheap up to this mana value, by Frank Karsten's definition.
const CHEAP: u64 = 2;
/// Lands that make any colour make it one of the deck's if they are more than one land in this many.
const LANDS_PER_SOURCE: u64 = 6;
/// A deck is taken to put its largest creatures into play if one card in this many can do so.
const CARDS_PER_CHEAT: u64 = 15;
/// Those are the creatures of this mana value or more.
const LARGE: u64 = 7;
/// In his regression a spell with a land on its back is this much of a land: if the land always
/// enters tapped, and if it can enter untapped.
const SHARE_OF_LAND: [f64; 2] = [0.38, 0.74];
/// A deck is built to cast its spells unless this share of them have another cost.
const MOSTLY_UNPAID: f64 = 0.4;

pub(crate) struct Inventory<'a> {
    /// The library's cards that have facts, each with its copies.
    pub(crate) cards: Vec<(CardId, &'a Facts, u64)>,
    pub(crate) size: u64,
    pub(crate) lands: Lands,
    pub(crate) setting: Setting,
    has_companion: bool,
}

/// The lands that Frank Karsten's regression gives for a curve, and what it rests on.
pub(crate) struct Regression {
    pub(crate) lands: f64,
    /// The lands that the deck has, as he counts them.
    pub(crate) held: f64,
    pub(crate) mean_mana_value: f64,
    /// The cheap cards that draw or ramp.
    pub(crate) helpers: u64,
}

impl<'a> Inventory<'a> {
    /// The inventory of a list's library, with so many `copies` of each card.
    pub(crate) fn new(pool: &'a Pool, list: ListId, copies: impl Fn(CardId) -> u64) -> Self {
        let (held, absent): (Vec<_>, Vec<_>) =
            pool.library_cards().partition(|&card| copies(card) > 0);
        let known =
            held.iter().filter_map(|&card| Some((card, pool.knowledge.facts(card)?, copies(card))));
        let mut outside = pool
            .library(list)
            .left_out
            .iter()
            .filter(|(.., zone)| matches!(zone, Zone::Companion | Zone::Sideboard));
        Self {
            cards: known.collect(),
            size: held.iter().map(|&card| copies(card)).sum(),
            lands: pool.lands(list, &absent),
            setting: pool.setting(list),
            has_companion: outside.any(|(card, ..)| COMPANIONS.contains(&&**pool.label(*card))),
        }
    }

    fn copies(&self, is_counted: impl Fn(CardId, &'a Facts) -> bool) -> u64 {
        let counted = self.cards.iter().filter(|&&(card, facts, _)| is_counted(card, facts));
        counted.map(|(.., copies)| copies).sum()
    }

    /// A spell with a land on its back counts too.
    pub(crate) fn land_count(&self) -> u64 {
        self.copies(|_, facts| facts.is_land())
    }

    /// The other cards that do a land's job: mana for free, or a land for one mana.
    fn land_stand_ins(&self) -> u64 {
        let stands_in = |face: &Face| {
            face.mana.abilities.iter().any(|ability| {
                let own = face.cost.as_ref().filter(|_| ability.when != When::Discard);
                let price: u64 = own.into_iter().chain(&ability.price).map(Cost::size).sum();
                price <= u64::from(matches!(ability.steps[..], [ManaStep::Find(_)]))
            })
        };
        self.copies(|_, facts| !facts.is_land() && stands_in(&facts.faces[0]))
    }

    /// The lands that can make or fetch any of these colours for this cost.
    pub(crate) fn lands_for(&self, colors: Colors, cost: &Cost) -> u64 {
        let making: Vec<CardId> = self.lands.making(colors, cost).collect();
        self.copies(|card, _| making.contains(&card))
    }

    /// Those of them that enter tapped as the first land, or fetch a land that does.
    pub(crate) fn tapped_lands_for(&self, colors: Colors, cost: &Cost) -> u64 {
        let is_tapped = |face: &Face| {
            face.mana.entry.is_tapped_as_first_land()
                || face
                    .mana
                    .fetches()
                    .any(|find| find.entry.is_some_and(Entry::is_tapped_as_first_land))
        };
        let making: Vec<CardId> = self.lands.making(colors, cost).collect();
        self.copies(|card, facts| making.contains(&card) && facts.lands().all(is_tapped))
    }

    /// Whether some card of the deck can search for this land.
    pub(crate) fn can_find(&self, land: &Facts) -> bool {
        let faces = self.cards.iter().flat_map(|(_, facts, _)| &facts.faces);
        let mut steps = faces.flat_map(|face| &face.mana.abilities).flat_map(|one| &one.steps);
        steps.any(|step| matches!(step, ManaStep::Find(find) if find.can_find(&land.faces[0])))
    }

    /// Whether a land is in the deck for more than its mana: it can attack, it is an artifact, or it has
    /// a type that such a land counts, as Basilisk Gate counts every Gate.
    pub(crate) fn has_other_use(&self, land: &Facts) -> bool {
        let front = &land.faces[0];
        let (_, kinds) = front.types.split_once(" — ").unwrap_or_default();
        let counts_it = |_, other: &Facts| {
            other.lands().any(|face| face.is_understated(true))
                && kinds.split_whitespace().any(|kind| other.has_type(kind))
        };
        land.attacks
            || land.has_type("artifact")
            || (front.land_types().is_empty() && self.copies(counts_it) > 0)
    }

    /// The other cards that cost less than this cost, and make or find any of these colours for it.
    /// A land that counting does not take for a source, such as Myriad Landscape, is among them.
    pub(crate) fn helpers_for(&self, colors: Colors, cost: &Cost) -> u64 {
        let making: Vec<CardId> = self.lands.making(colors, cost).collect();
        let helps = |face: &Face| {
            let mut abilities = face.mana.abilities.iter();
            abilities.any(|ability| {
                let own = face.cost.as_ref().filter(|_| ability.when != When::Discard);
                let price = own.into_iter().chain(&ability.price).map(Cost::size).max();
                price.unwrap_or(0) < cost.size()
                    && ability.steps.iter().any(|step| self.gives(step, cost).meets(colors))
            })
        };
        self.copies(|card, facts| !making.contains(&card) && facts.faces.iter().any(helps))
    }

    /// The kinds of mana for a cost that a step makes, or that the land which it finds can make.
    fn gives(&self, step: &ManaStep, cost: &Cost) -> Colors {
        let kinds = |makes: &Makes| match makes {
            Makes::These(colors) => *colors,
            Makes::CommandersColors => self.setting.commanders_colors.unwrap_or(Colors::COLORLESS),
            Makes::LikeLands => Colors::NONE,
        };
        match step {
            ManaStep::Add(mana, only_for) if only_for.allows(cost) => {
                mana.iter().map(kinds).fold(Colors::NONE, Colors::or)
            }
            ManaStep::AddOneColor(_) => Colors::FIVE,
            ManaStep::Keep(colors) => *colors,
            ManaStep::Find(find) => {
                let found =
                    self.cards.iter().filter(|(_, facts, _)| find.can_find(&facts.faces[0]));
                found.map(|(card, ..)| self.lands.made_by(*card)).fold(Colors::NONE, Colors::or)
            }
            _ => Colors::NONE,
        }
    }

    /// Whether a cost has a symbol of a colour that the deck does not play. A deck plays the colours
    /// that its cards name when they tap for mana. A few cards that make any colour are not enough.
    pub(crate) fn lacks_color_of(&self, cost: &Cost) -> bool {
        let faces = self.cards.iter().flat_map(|(_, facts, _)| &facts.faces);
        let taps = faces.flat_map(|face| &face.mana.abilities).filter(|one| one.when == When::Tap);
        let made = taps.flat_map(|ability| &ability.steps).map(|step| self.gives(step, cost));
        let named =
            made.filter(|made| made.or(Colors::FIVE) != *made).fold(Colors::NONE, Colors::or);
        cost.colored().any(|(colors, _)| {
            let least =
                if colors.meets(Colors::FIVE) { self.land_count() / LANDS_PER_SOURCE } else { 0 };
            !named.meets(colors) && self.lands_for(colors, cost) <= least
        })
    }

    /// Whether a spell can be had for less or for something else, or the deck puts it into play.
    pub(crate) fn has_cheaper_use(&self, facts: &Facts, face: &Face) -> bool {
        let is_cheated = face.cost.as_ref().is_some_and(|cost| cost.mana_value >= LARGE)
            && facts.has_type("creature")
            && self.copies(|_, facts| facts.cheats) * CARDS_PER_CHEAT >= self.size;
        face.mana.assumed.contains(&Assumption::OtherCost)
            || face.mana.abilities.iter().any(|ability| ability.when == When::Discard)
            || facts.is_land()
            || is_cheated
    }

    /// Whether the deck is built to cast its spells from lands, which is what his regression is about.
    fn casts_its_spells(&self) -> bool {
        let is_unpaid = |facts: &Facts| {
            let front = &facts.faces[0];
            self.has_cheaper_use(facts, front)
                || front.cost.as_ref().is_some_and(|cost| self.lacks_color_of(cost))
        };
        let spells = self.copies(|_, facts| !facts.is_land());
        let unpaid = self.copies(|_, facts| !facts.is_land() && is_unpaid(facts));
        (unpaid as f64) < MOSTLY_UNPAID * spells as f64 && self.land_stand_ins() < self.land_count()
    }

    /// The regression of "How Many Lands Do You Need in Your Deck? An Updated Analysis" (2022). As
    /// there, other sizes than 60 scale all but the helpers.
    pub(crate) fn regression(&self) -> Option<Regression> {
        let sum = |each: &dyn Fn(&Facts) -> f64| -> f64 {
            self.cards.iter().map(|(_, facts, copies)| each(facts) * *copies as f64).sum()
        };
        let value =
            |facts: &Facts| facts.mana_value().filter(|_| !facts.faces[0].is_land).unwrap_or(0);
        let spells = self.copies(|_, facts| !facts.faces[0].is_land);
        let mean = sum(&|facts| value(facts) as f64) / spells as f64;
        let helpers = self.copies(|_, facts| {
            let ramps = value(facts) <= CHEAP && facts.faces[0].mana.ramps();
            !facts.is_land() && (facts.is_cheap_draw || ramps)
        });
        let held = sum(&|facts| match facts.lands().next() {
            None => 0.0,
            Some(_) if facts.faces[0].is_land => 1.0,
            Some(back) => SHARE_OF_LAND[usize::from(back.mana.entry == Entry::Always)],
        });
        let scale = self.size as f64 / 60.0;
        let for_curve = match self.setting.commanders_colors {
            Some(_) if self.size > 90 => 31.42 + 3.13 * mean,
            _ => (19.59 + 1.9 * mean) * scale,
        };
        let for_companion = if self.has_companion { 0.27 * scale } else { 0.0 };
        let lands = for_curve + for_companion - 0.28 * helpers as f64;
        self.casts_its_spells().then_some(Regression {
            lands,
            held,
            mean_mana_value: mean,
            helpers,
        })
    }
}
