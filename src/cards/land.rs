//! The basic land types.

use std::fmt;

use super::cost::Colors;

/// A set of the basic land types, and the supertype Basic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LandTypes(pub(crate) u8);

/// The types' names, in the order of the colours that they make.
const TYPES: [&str; 6] = ["Plains", "Island", "Swamp", "Mountain", "Forest", "Basic"];

impl LandTypes {
    pub(crate) const BASIC: Self = Self(1 << 5);

    /// The types that a text names, in upper or lower case, singular or plural.
    pub(super) fn named_in(text: &str) -> Self {
        let mut types = Self::default();
        for word in text.split(|next: char| !next.is_ascii_alphabetic()) {
            let singular = word.trim_end_matches('s');
            let is_named =
                |name: &&str| [word, singular].iter().any(|it| name.eq_ignore_ascii_case(it));
            types.0 |= TYPES.iter().position(is_named).map_or(0, |at| 1 << at);
        }
        types
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn without_basic(self) -> Self {
        Self(self.0 & !Self::BASIC.0)
    }

    /// What a land makes just by having these types.
    pub(crate) fn colors(self) -> Colors {
        Colors(self.without_basic().0)
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        (0..TYPES.len()).filter(move |at| self.0 >> at & 1 == 1).map(|at| TYPES[at])
    }

    /// Reads `Swamp,Mountain`, in upper or lower case.
    pub(super) fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self::default(), |all, word| {
            let at = TYPES.iter().position(|name| name.eq_ignore_ascii_case(word.trim()))?;
            Some(Self(all.0 | 1 << at))
        })
    }
}

impl fmt::Display for LandTypes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.names().collect::<Vec<_>>().join(","))
    }
}
