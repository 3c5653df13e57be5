//! What one face of a card does about mana, in a few general words.
//!
//! The table, `--treat` and `hyper cards NAME` all spell it the same way. A simulation plays it as
//! it stands, and counting takes from it what lands do alone, one mana each.

use super::cost::{Colors, Cost, Purposes};
use super::land::LandTypes;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mana {
    /// When the card can first be tapped. A creature is `Never`, which means from the next turn.
    pub(crate) entry: Entry,
    pub(crate) abilities: Vec<Ability>,
    /// What holds while the card is in play.
    pub(crate) rules: Vec<Rule>,
    /// Where these words are not the card. With none, they are exact.
    pub(crate) assumed: Vec<Assumption>,
}

/// When a card enters untapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Entry {
    #[default]
    Always,
    Never,
    AtMostOthers(u8),
    AtLeastOthers(u8),
    /// So many other lands are in play, each of any of these types.
    With(u8, LandTypes),
    /// There are two or more opponents.
    Multiplayer,
    /// The hand holds a land of any of these types.
    Revealing(LandTypes),
    /// A land is untapped. This is how an aura on a land makes its mana at once.
    OnUntappedLand,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ability {
    /// Mana to pay for it. When the card is played, this comes on top of the card's own cost.
    pub(crate) price: Option<Cost>,
    pub(crate) when: When,
    /// In the order in which they happen.
    pub(crate) steps: Vec<ManaStep>,
    pub(crate) condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    /// As the card is cast, or played as a land. A card with several is played for any one of them.
    Play,
    /// By tapping it, so once a turn.
    Tap,
    /// By tapping it and using it up, as with Lotus Petal, Mana Vault or a fetch land.
    TapOnce,
    /// By using it up without a tap, so also on the turn that a creature enters.
    Once,
    /// By giving it up from the hand, in place of playing it, as with a landcycler.
    Discard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ManaStep {
    /// So much mana, for this turn. Each mana is of any of the kinds.
    Add(Vec<Makes>, Purposes),
    /// So much mana of any one colour.
    AddOneColor(u8),
    /// One mana of any of these kinds that keeps until it is used, as a Treasure does.
    Keep(Colors),
    Find(Find),
    /// A land of the hand may be put into play, tapped or by its own rule.
    Drop {
        is_tapped: bool,
    },
    /// The next three are prices: the ability cannot be used without another land for them.
    ReturnLand,
    SacrificeLand,
    DiscardLand,
}

/// The kinds that one mana can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Makes {
    These(Colors),
    /// Colourless, where the list marks no commander.
    CommandersColors,
    /// What the other lands in play could make, as with Reflecting Pool.
    LikeLands,
}

/// A search of the library for one land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Find {
    /// The land has any of these types. With none, it is any land.
    pub(crate) types: LandTypes,
    pub(crate) only_basic: bool,
    /// How the land enters, beside its own rule. With `None` it goes to the hand.
    pub(crate) entry: Option<Entry>,
}

/// What must be so for an ability to be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// A land of any of these types is in play.
    AnyOf(LandTypes),
    /// For each of these words, a land with it in its type line is in play: `Mine`, `Power-Plant`.
    EachOf(Vec<String>),
    /// So many lands are in play, itself included.
    Lands(u8),
    Multiplayer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Every land has these types too, and so makes their colours.
    LandsAre(LandTypes),
    /// Every land can also be tapped for one mana of any of these kinds.
    LandsMake(Colors),
    /// One more land may be played each turn. Azusa has this twice.
    ExtraDrop,
    /// The card leaves when another land is played, as City of Traitors does.
    UntilNextLand,
}

/// A way in which the model of a card is not the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Assumption {
    /// Some of its mana, which has a condition or a price other than life, is left out.
    PlainMana,
    /// It makes one mana, where the card can make more.
    OneMana,
    /// It makes its colours without the mana that it filters.
    Filter,
    /// A colour that is chosen once is the one needed.
    ChosenColor,
    /// A creature type that is chosen or named is the one needed, as with Cavern of Souls.
    ChosenType,
    /// Several opponents have lands of every colour, as with Exotic Orchard.
    OpponentsColors,
    /// The counters that its mana uses up never run out, as with Gemstone Mine.
    Counters,
    /// What its mana asks for is so, as it nearly always is.
    ConditionMet,
    /// It makes colourless for the commander's colours where the list marks no commander.
    CommandersColors,
    /// It can enter untapped, but is taken as tapped.
    Tapped,
    /// It enters untapped on the first turns, which is taken to be among the first lands.
    ByLands,
    /// What it costs to play or to keep is left out.
    NoDrawback,
    /// What it does for or to other lands is left out.
    Alone,
    /// Its mana is not modelled at all.
    NoMana,
    /// Its search for a land is not modelled at all.
    NoSearch,
    /// The discount that it gives to other spells is not modelled.
    NoDiscount,
    /// It can be had for less than its cost or for something else, which is not modelled.
    OtherCost,
    /// It is cheap and digs for lands, but no card is drawn or looked at.
    Digs,
    /// It has words but no cost, so it is never played.
    NoCost,
}

impl Entry {
    pub(crate) fn is_tapped_as_first_land(self) -> bool {
        matches!(self, Self::Never | Self::AtLeastOthers(1..) | Self::With(1.., _))
    }
}

impl Assumption {
    /// Whether it names something that a card does and that no words stand for.
    pub(crate) fn is_unmodelled(self) -> bool {
        matches!(
            self,
            Self::NoMana | Self::NoSearch | Self::NoDiscount | Self::OtherCost | Self::Digs
        )
    }
}

impl Mana {
    /// The assumptions stay in ascending order, each once.
    pub(crate) fn assume(&mut self, assumption: Assumption) {
        if let Err(place) = self.assumed.binary_search(&assumption) {
            self.assumed.insert(place, assumption);
        }
    }

    fn steps(&self) -> impl Iterator<Item = &ManaStep> {
        self.abilities.iter().flat_map(|ability| &ability.steps)
    }

    /// Whether it makes mana or finds a land, in a way that is modelled or not.
    pub(crate) fn ramps(&self) -> bool {
        let is_ramp = |one: &Assumption| matches!(one, Assumption::NoMana | Assumption::NoSearch);
        !self.abilities.is_empty() || self.assumed.iter().any(is_ramp)
    }

    pub(crate) fn searches(&self) -> bool {
        self.steps().any(|step| matches!(step, ManaStep::Find(_)))
    }

    pub(crate) fn makes_commanders_colors(&self) -> bool {
        let has_them = |mana: &[Makes]| mana.contains(&Makes::CommandersColors);
        self.steps().any(|step| matches!(step, ManaStep::Add(mana, _) if has_them(mana)))
    }

    /// The searches by which a land trades itself for another, for no mana.
    pub(crate) fn fetches(&self) -> impl Iterator<Item = Find> {
        self.abilities.iter().filter_map(Ability::fetch)
    }
}

impl Ability {
    /// An ability with one step, and no price or condition.
    pub(crate) fn free(when: When, step: ManaStep) -> Self {
        Self { price: None, when, steps: vec![step], condition: None }
    }

    /// Its search, if it is that of a fetch land.
    pub(crate) fn fetch(&self) -> Option<Find> {
        let is_free = self.price.is_none() && self.condition.is_none();
        match (self.when, &self.steps[..]) {
            (When::TapOnce | When::Once, &[ManaStep::Find(find)]) if is_free => {
                find.entry.and(Some(find))
            }
            _ => None,
        }
    }
}

impl ManaStep {
    /// One mana, for any purpose.
    pub(crate) fn add_one(makes: Makes) -> Self {
        Self::Add(vec![makes], Purposes::default())
    }
}
