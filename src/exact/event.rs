//! What the engine counts: logic over tests, each of which looks at some places of a shuffle.

use std::ops::Range;
use std::sync::Arc;

use super::cast::Cast;
use super::limits::{MAX_LINKED_ROLES, TooBig};
use super::logic::{Bounds, Logic};
use super::matching::{Role, fills_roles};

/// A truth or a number that depends on how the deck was shuffled.
pub(crate) type Event = Logic<Placed>;

/// A test, and which cards of the game it looks at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placed {
    /// The places in the shuffled deck, counted from 0.
    pub(crate) places: Range<u64>,
    /// Those of the places that are drawn on the turn of a cast.
    pub(crate) late: Range<u64>,
    /// If cards have effects, places mean nothing. The test then counts the cards at the end of
    /// this turn, where 0 is the opening hand and `u64::MAX` is the end of the game.
    pub(crate) until: u64,
    /// Whether, if cards have effects, it counts the library's cards and not the player's.
    pub(crate) is_of_library: bool,
    pub(crate) test: Test,
}

/// A question about how many cards of each pile there are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// The terms, one per pile at most, add up to `at_least` or more.
    Sum { terms: Arc<[Weight]>, at_least: i128 },
    /// Each role gets its own cards. Build it with [`Test::separate`].
    Separate(Arc<[Role]>),
    /// The lands can pay a cost on this turn.
    Cast { cast: Arc<Cast>, turn: u64 },
}

/// What one pile adds to a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Weight {
    pub(crate) pile: usize,
    pub(crate) per_card: i128,
    /// Added once if any card of the pile is there.
    pub(crate) if_seen: i128,
}

impl Weight {
    pub(super) fn value(self, cards: u64) -> i128 {
        self.per_card * i128::from(cards) + if cards > 0 { self.if_seen } else { 0 }
    }
}

impl Test {
    /// By how much a sum exceeds what it needs, with `held` cards of each pile. It is negative if
    /// the test fails. Any other test has a surplus of 0 if it passes and −1 if it fails.
    pub(crate) fn surplus(&self, held: &dyn Fn(usize) -> u64) -> i128 {
        match self {
            Self::Sum { terms, at_least } => {
                terms.iter().map(|term| term.value(held(term.pile))).sum::<i128>() - at_least
            }
            Self::Separate(roles) => i128::from(fills_roles(roles, held)) - 1,
            // A hand alone has no turns in which to play lands, so it casts nothing.
            Self::Cast { .. } => -1,
        }
    }

    /// The bounds of the surplus, if each pile has anything from 0 to `most` cards.
    pub(crate) fn bounds(&self, most: &dyn Fn(usize) -> u64) -> Bounds {
        self.bounds_between(&|_| 0, most)
    }

    /// The bounds of the surplus, if each pile has anything from `fewest` to `most` cards.
    pub(crate) fn bounds_between(
        &self,
        fewest: &dyn Fn(usize) -> u64,
        most: &dyn Fn(usize) -> u64,
    ) -> Bounds {
        let Self::Sum { terms, at_least } = self else { return Bounds::PASS_OR_FAIL };
        let mut bounds = Bounds::at(-at_least);
        for term in terms.iter() {
            // A term is a straight line from one card on, so its extremes are among these three.
            let (fewest, most) = (fewest(term.pile), most(term.pile));
            let [few, some, all] = [fewest, fewest.max(1).min(most), most].map(|n| term.value(n));
            bounds.least += few.min(some).min(all);
            bounds.most += few.max(some).max(all);
        }
        bounds
    }

    /// The piles that the test mentions, in written order and with repeats.
    pub(super) fn piles(&self) -> Vec<usize> {
        match self {
            Self::Sum { terms, .. } => terms.iter().map(|term| term.pile).collect(),
            Self::Separate(roles) => roles.iter().flat_map(|role| &role.piles).copied().collect(),
            Self::Cast { cast, .. } => cast.lands.iter().map(|(pile, _)| *pile).collect(),
        }
    }

    /// The condition that each role gets its own cards. Roles that share no pile never compete, so
    /// they become tests of their own.
    pub(crate) fn separate(roles: Vec<Role>) -> Result<Logic<Self>, TooBig> {
        let mut linked: Vec<Vec<Role>> = vec![];
        for role in roles.into_iter().filter(|role| role.wanted > 0) {
            let shares = |other: &Role| other.piles.iter().any(|pile| role.has(*pile));
            let rivals = linked.extract_if(.., |group| group.iter().any(shares));
            let mut group: Vec<Role> = rivals.flatten().collect();
            match group.iter_mut().find(|other| other.piles == role.piles) {
                Some(twin) => twin.wanted += role.wanted,
                None => group.push(role),
            }
            linked.push(group);
        }
        let tests = linked.into_iter().map(|group| match &group[..] {
            [role] => {
                let terms = role.piles.iter().map(|&pile| Weight { pile, per_card: 1, if_seen: 0 });
                Ok(Logic::Leaf(Self::Sum { terms: terms.collect(), at_least: role.wanted.into() }))
            }
            _ if group.len() > MAX_LINKED_ROLES => Err(TooBig::Roles(group.len())),
            _ => Ok(Logic::Leaf(Self::Separate(group.into()))),
        });
        Ok(Logic::All(tests.collect::<Result<_, _>>()?))
    }
}

impl Event {
    /// Whether more cards can never lower it, or make it false once it holds.
    pub(crate) fn only_rises(&self) -> bool {
        self.moves_only(1)
    }

    /// Whether it casts with lands that ask for each other's types.
    pub(crate) fn asks_for_land_types(&self) -> bool {
        let asks =
            |leaf: &&Placed| matches!(&leaf.test, Test::Cast { cast, .. } if cast.asks_for_types());
        self.leaves().iter().any(asks)
    }

    /// Whether more cards can move it only up, for a `direction` of 1, or only down, for −1.
    fn moves_only(&self, direction: i128) -> bool {
        match self {
            Self::Total(parts) => {
                parts.iter().all(|(times, part)| part.moves_only(direction * times.signum()))
            }
            // A number that moves one way can enter a bounded range, and then leave it.
            Self::InRange { most, .. } if *most < i128::MAX => false,
            Self::Not(inner) => inner.moves_only(-direction),
            Self::Leaf(leaf) | Self::Surplus(leaf) if leaf.is_of_library => false,
            Self::Leaf(leaf) | Self::Surplus(leaf) => match &leaf.test {
                Test::Sum { terms, .. } => terms
                    .iter()
                    .all(|term| term.per_card * direction >= 0 && term.value(1) * direction >= 0),
                _ => direction > 0,
            },
            _ => self.parts().into_iter().all(|part| part.moves_only(direction)),
        }
    }
}
