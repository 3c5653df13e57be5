//! The numbers of cards, tags and lists.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TagId(pub(super) usize);

/// A list's position on the command line. Groups are list 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ListId(pub(crate) usize);

impl CardId {
    /// A group's cards, without those of its parts.
    pub(crate) fn of_group(group: usize) -> Self {
        Self(group)
    }
}
