//! A few cards or mana in ascending order, so that the same ones make the same board.
//!
//! A zone has a fixed size, as the search copies and compares millions of them. One that fills up
//! stays full, and the search then gives its game up.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Eq)]
pub(super) struct Zone<T, const ROOM: usize> {
    len: u8,
    items: [T; ROOM],
}

impl<T: Copy + Default, const ROOM: usize> Default for Zone<T, ROOM> {
    fn default() -> Self {
        Self { len: 0, items: [T::default(); ROOM] }
    }
}

impl<T, const ROOM: usize> std::ops::Deref for Zone<T, ROOM> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len.into()]
    }
}

impl<T: PartialEq, const ROOM: usize> PartialEq for Zone<T, ROOM> {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl<T: Hash, const ROOM: usize> Hash for Zone<T, ROOM> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash_slice(self, state);
    }
}

impl<T: Copy + Default + Ord, const ROOM: usize> Zone<T, ROOM> {
    pub(super) fn is_full(&self) -> bool {
        usize::from(self.len) == ROOM
    }

    pub(super) fn insert(&mut self, item: T) {
        if self.is_full() {
            return;
        }
        let mut at = usize::from(self.len);
        while at > 0 && self.items[at - 1] > item {
            self.items[at] = self.items[at - 1];
            at -= 1;
        }
        (self.items[at], self.len) = (item, self.len + 1);
    }

    /// Takes one copy out, if there is one.
    pub(super) fn remove(&mut self, item: T) {
        let Some(found) = self.iter().position(|other| *other == item).filter(|_| !self.is_full())
        else {
            return;
        };
        for at in found..self.len.into() {
            self.items[at] = self.items[at + 1];
        }
        self.len -= 1;
    }
}
