//! Whole numbers of any size. They stay off the heap while they fit 128 bits, as most counts do.

use dashu_int::ops::{BitTest, Gcd};

/// A whole number from 0 up. Subtracting a larger number, or dividing by 0, panics.
pub(crate) type Natural = dashu_int::UBig;

/// The size of a number, which is what limits and charges of work go by.
pub(super) trait Size {
    fn bits(&self) -> u64;
}

impl Size for Natural {
    fn bits(&self) -> u64 {
        self.bit_len() as u64
    }
}

pub(crate) fn power_of_ten(exponent: u32) -> Natural {
    Natural::from(10u8).pow(exponent as usize)
}

/// The least common multiple of numbers above 0.
pub(super) fn lcm<'a>(numbers: impl IntoIterator<Item = &'a Natural>) -> Natural {
    numbers.into_iter().fold(Natural::ONE, |all, next| &all / (&all).gcd(next) * next)
}
