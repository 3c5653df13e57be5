//! What the engine counts: logic over tests, each on the piles' cards in some places of a shuffle.

use std::ops::Range;
use std::rc::Rc;

use super::cast::Cast;
use super::limits::{MAX_LINKED_ROLES, TooBig};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Logic<T> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Leaf(T),
}

pub(crate) type Event = Logic<Placed>;

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    /// Counted from 0.
    pub(crate) places: Range<u64>,
    /// Those of them that are drawn on the turn of a cast.
    pub(crate) late: Range<u64>,
    pub(crate) test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// The terms, one per pile at most, add up to `at_least` or more.
    Sum {
        terms: Rc<[Weight]>,
        at_least: i128,
    },
    /// Each role gets its own cards. Build it with [`Test::separate`].
    Separate(Rc<[Role]>),
    Cast {
        cast: Rc<Cast>,
        turn: u64,
    },
}

/// What one pile adds to a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Weight {
    pub(crate) pile: usize,
    pub(crate) per_card: i128,
    /// Added once if any card of the pile is there.
    pub(crate) if_seen: i128,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Role {
    pub(crate) wanted: u64,
    /// Ascending.
    pub(crate) piles: Vec<usize>,
}

impl Weight {
    pub(super) fn value(self, cards: u64) -> i128 {
        self.per_card * i128::from(cards) + if cards > 0 { self.if_seen } else { 0 }
    }
}

impl Test {
    /// In written order, with repeats.
    pub(super) fn piles(&self) -> Vec<usize> {
        match self {
            Self::Sum { terms, .. } => terms.iter().map(|term| term.pile).collect(),
            Self::Separate(roles) => roles.iter().flat_map(|role| &role.piles).copied().collect(),
            Self::Cast { cast, .. } => cast.lands.iter().map(|(pile, _)| *pile).collect(),
        }
    }

    /// Roles that share no pile never compete, so they become tests of their own.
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
    /// Whether, once it holds, more cards can never undo it.
    pub(crate) fn only_rises(&self) -> bool {
        self.moves_only(1)
    }

    fn moves_only(&self, direction: i128) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().all(|part| part.moves_only(direction))
            }
            Self::Not(inner) => inner.moves_only(-direction),
            Self::Leaf(Placed { test: Test::Separate(_) | Test::Cast { .. }, .. }) => direction > 0,
            Self::Leaf(Placed { test: Test::Sum { terms, .. }, .. }) => terms
                .iter()
                .all(|term| term.per_card * direction >= 0 && term.value(1) * direction >= 0),
        }
    }
}

impl Role {
    pub(super) fn has(&self, pile: usize) -> bool {
        self.piles.binary_search(&pile).is_ok()
    }
}

impl<T> Logic<T> {
    pub(crate) fn try_map<U, E>(
        &self,
        change: &mut impl FnMut(&T) -> Result<U, E>,
    ) -> Result<Logic<U>, E> {
        let mut each = |parts: &[Self]| -> Result<Vec<_>, E> {
            parts.iter().map(|part| part.try_map(change)).collect()
        };
        Ok(match self {
            Self::All(parts) => Logic::All(each(parts)?),
            Self::Any(parts) => Logic::Any(each(parts)?),
            Self::Not(inner) => Logic::Not(Box::new(inner.try_map(change)?)),
            Self::Leaf(leaf) => Logic::Leaf(change(leaf)?),
        })
    }

    pub(crate) fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Logic<U> {
        let Ok(mapped) = self.try_map(&mut |leaf| Ok::<_, std::convert::Infallible>(change(leaf)));
        mapped
    }

    pub(crate) fn leaves(&self) -> Vec<&T> {
        let (mut leaves, mut open) = (vec![], vec![self]);
        while let Some(logic) = open.pop() {
            match logic {
                Self::All(parts) | Self::Any(parts) => open.extend(parts.iter().rev()),
                Self::Not(inner) => open.push(inner),
                Self::Leaf(leaf) => leaves.push(leaf),
            }
        }
        leaves
    }

    pub(super) fn holds(&self, leaf_holds: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(leaf_holds)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(leaf_holds)),
            Self::Not(inner) => !inner.holds(leaf_holds),
            Self::Leaf(leaf) => leaf_holds(leaf),
        }
    }
}
