//! A Magic deck's cards with their copies, and what can be said of its mana without a shuffle.

use super::ids::CardId;
use super::lands::{Lands, Setting};
use crate::cards::{Assumption, Colors, Cost, Entry, Face, Facts, Makes, ManaStep, When};

/// A card is cheap up to this mana value, by Frank Karsten's definition.
const CHEAP: u64 = 2;
/// Lands that make any colour make it one of the deck's if they are more than one land in this many.
const LANDS_PER_SOURCE: u64 = 6;
/// A deck is taken to put its largest creatures into play if one card in this many can do so.
const CARDS_PER_CHEAT: u64 = 15;
/// Those are the creatures of this mana value or more.
const LARGE: u64 = 7;

pub(crate) struct Inventory<'a> {
    /// The library's cards that have facts, each with its copies.
    pub(crate) cards: Vec<(CardId, &'a Facts, u64)>,
    pub(crate) size: u64,
    pub(crate) lands: Lands,
    pub(crate) setting: Setting,
}

/// The lands that Frank Karsten's regression gives for a curve, and what it rests on.
pub(crate) struct Regression {
    pub(crate) lands: f64,
    pub(crate) mean_mana_value: f64,
    /// The cheap cards that draw or ramp.
    pub(crate) helpers: u64,
}

impl<'a> Inventory<'a> {
    fn copies(&self, is_counted: impl Fn(CardId, &'a Facts) -> bool) -> u64 {
        let counted = self.cards.iter().filter(|&&(card, facts, _)| is_counted(card, facts));
        counted.map(|(.., copies)| copies).sum()
    }

    /// A spell with a land on its back counts too.
    pub(crate) fn land_count(&self) -> u64 {
        self.copies(|_, facts| facts.is_land())
    }

    /// The other cards that do a land's job: mana for free, or a land for one mana.
    pub(crate) fn land_stand_ins(&self) -> u64 {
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

    /// Whether the deck does not mean to cast a spell for its printed cost.
    pub(crate) fn has_other_cost(&self, facts: &Facts, face: &Face) -> bool {
        face.cost
            .as_ref()
            .is_some_and(|cost| self.has_cheaper_use(facts, face) || self.lacks_color_of(cost))
    }

    /// The share of the spells that have a cheaper use.
    pub(crate) fn share_with_cheaper_use(&self) -> f64 {
        let spells = self.copies(|_, facts| !facts.is_land()).max(1);
        self.copies(|_, facts| !facts.is_land() && self.has_cheaper_use(facts, &facts.faces[0]))
            as f64
            / spells as f64
    }

    /// The lands that always enter tapped, or fetch a land that does, with their copies.
    pub(crate) fn tapped_lands(&self) -> impl Iterator<Item = (CardId, u64)> {
        let is_tapped = |face: &Face| {
            face.mana.entry == Entry::Never
                || face.mana.fetches().any(|find| find.entry == Some(Entry::Never))
        };
        let lands = self.cards.iter().filter(|(_, facts, _)| facts.faces[0].is_land);
        lands.filter(move |(_, facts, _)| facts.lands().all(is_tapped)).map(|one| (one.0, one.2))
    }

    /// The basic lands, each with its copies and the mana that it makes.
    pub(crate) fn basic_lands(&self) -> impl Iterator<Item = (CardId, u64, Colors)> {
        let basics =
            self.cards.iter().filter(|(_, facts, _)| facts.is_land() && facts.has_type("basic"));
        basics.map(|&(card, _, copies)| (card, copies, self.lands.made_by(card)))
    }

    /// The regression of "How Many Lands Do You Need in Your Deck? An Updated Analysis" (2022), over
    /// the spells that `is_counted` takes. As there, other sizes than 60 scale all but the helpers.
    pub(crate) fn regression(&self, is_counted: impl Fn(&Facts) -> bool) -> Option<Regression> {
        let is_spell = |facts: &Facts| !facts.faces[0].is_land && is_counted(facts);
        let spells = self.cards.iter().filter(|(_, facts, _)| is_spell(facts));
        let value = |facts: &Facts| facts.mana_value().unwrap_or(0);
        let total: f64 =
            spells.map(|(_, facts, copies)| value(facts) as f64 * *copies as f64).sum();
        let count = Some(self.copies(|_, facts| is_spell(facts))).filter(|&count| count > 0)?;
        let mean = total / count as f64;
        let helpers = self.copies(|_, facts| {
            let ramps = value(facts) <= CHEAP && facts.faces[0].mana.ramps();
            !facts.is_land() && (facts.is_cheap_draw || ramps)
        });
        let for_curve = match self.setting.commanders_colors {
            Some(_) if self.size > 90 => 31.42 + 3.13 * mean,
            _ => (19.59 + 1.9 * mean) * self.size as f64 / 60.0,
        };
        Some(Regression {
            lands: for_curve - 0.28 * helpers as f64,
            mean_mana_value: mean,
            helpers,
        })
    }
}
