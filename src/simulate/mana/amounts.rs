//! Amounts of mana for several sets of kinds at once, which a processor adds in one step.

use std::array::from_fn;

use crate::cards::Colors;

/// How many amounts are followed: the mana in all, and then as many as five colours have sets.
const LANES: usize = 32;
/// This number stands for an amount that has no simple bound.
pub(super) const PLENTY: u8 = u8::MAX;

/// An amount of mana in each lane. The first lane is the mana in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Amounts([u8; LANES]);

/// The set of kinds that each lane counts, and how much of it a price needs.
#[derive(Clone, Debug)]
pub(super) struct Lanes {
    sets: [u8; LANES],
    pub(super) needed: Amounts,
}

pub(super) fn capped(count: impl TryInto<u8>) -> u8 {
    count.try_into().unwrap_or(PLENTY)
}

impl Amounts {
    pub(super) const PLENTY: Self = Self([PLENTY; LANES]);

    pub(super) fn in_all(self) -> u8 {
        self.0[0]
    }

    pub(super) fn with_in_all(mut self, mana: u8) -> Self {
        self.0[0] = mana;
        self
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    /// Plenty stays plenty, and no amount falls below 0.
    pub(super) fn minus(self, other: Self) -> Self {
        self.zip(other, |own, other| if own == PLENTY { own } else { own.saturating_sub(other) })
    }

    #[inline]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, u8::max)
    }

    #[inline]
    pub(super) fn at_most(self, most: u8) -> Self {
        self.zip(Self([most; LANES]), u8::min)
    }

    #[inline]
    pub(super) fn covers(self, other: Self) -> bool {
        self.max(other) == self
    }

    #[inline]
    fn zip(mut self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Lanes {
    /// The lanes of a price of this `size`. Its `needs` are spread over as many `Lanes` as they fill,
    /// and a price with none still gets one.
    pub(super) fn of(size: usize, needs: &[(Colors, usize)]) -> Vec<Self> {
        let of_some = |needs: &[(Colors, usize)]| {
            let mut lanes = [(Colors::EVERY_KIND, size)].into_iter().chain(needs.iter().copied());
            let lanes: [_; LANES] = from_fn(|_| lanes.next().unwrap_or_default());
            let needed = Amounts(lanes.map(|(_, count)| capped(count)));
            Self { sets: lanes.map(|(set, _)| set.0), needed }
        };
        if needs.is_empty() {
            vec![of_some(needs)]
        } else {
            needs.chunks(LANES - 1).map(of_some).collect()
        }
    }

    /// One mana that can be any of these kinds.
    #[inline]
    pub(super) fn one(&self, colors: Colors) -> Amounts {
        Amounts(self.sets).zip(Amounts([colors.0; LANES]), |set, colors| (set & colors).min(1))
    }

    #[inline]
    pub(super) fn count(&self, mana: impl Iterator<Item = Colors>) -> Amounts {
        mana.fold(Amounts::default(), |all, colors| all.plus(self.one(colors)))
    }

    /// The least that each lane loses where a price of this `size` and with these `needs` is paid.
    pub(super) fn spent_on(&self, size: usize, needs: &[(Colors, usize)]) -> Amounts {
        let each = needs.iter().map(|&(kinds, count)| {
            let if_within = |set: u8, count: u8| if kinds.0 & !set == 0 { count } else { 0 };
            Amounts(self.sets).zip(Amounts([capped(count); LANES]), if_within)
        });
        each.fold(Amounts::default(), Amounts::max).with_in_all(capped(size))
    }
}
