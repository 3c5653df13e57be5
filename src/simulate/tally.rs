//! What some games came to.

use std::collections::BTreeMap;

use crate::exact::{Fraction, Natural};
use crate::figure::{Figure, Sample, TELLING_DOUBT};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// For each value that an aim had, in how many games. A truth has the values 0 and 1.
    by_value: BTreeMap<u128, u64>,
    /// How many of those games were given up, and count as lost though they may be won.
    pub(crate) unsettled: u64,
    /// Whether the player of some games looked only a few plays ahead.
    pub(super) is_short_sighted: bool,
    /// The highest value that the aim can have.
    highest: u128,
}

impl Tally {
    pub(super) fn up_to(highest: u128) -> Self {
        Self { highest, ..Self::default() }
    }

    pub(crate) fn is_lower_bound(&self) -> bool {
        self.is_short_sighted || self.unsettled * TELLING_DOUBT >= self.games().max(1)
    }

    pub(super) fn add(&mut self, value: u128, games: u64) {
        *self.by_value.entry(value).or_default() += games;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.unsettled += other.unsettled;
        self.is_short_sighted |= other.is_short_sighted;
        self.highest = self.highest.max(other.highest);
        other.by_value.into_iter().for_each(|(value, games)| self.add(value, games));
    }

    pub(crate) fn games(&self) -> u64 {
        self.by_value.values().sum()
    }

    /// Each value that occurred, ascending, with its share of the games.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (u128, Fraction)> {
        let all = self.games();
        self.by_value
            .iter()
            .map(move |(&value, &games)| (value, Fraction::new(games.into(), all.into())))
    }

    /// The estimate of the aim's mean, for which there must have been a game.
    pub(crate) fn mean(&self) -> Figure {
        let (mut sum, mut squares, games) = (Natural::ZERO, Natural::ZERO, self.games());
        for (&value, &count) in &self.by_value {
            let total = Natural::from(value) * count;
            squares += &total * value;
            sum += &total;
        }
        let mean = Fraction::new(sum, games.into());
        let variance = Fraction::new(squares, games.into()).minus(&mean.times(&mean));
        let middle = mean.approximate();
        let distances = self.by_value.keys().map(|&value| (value as f64 - middle).abs());
        Figure::of_games(Sample {
            mean,
            variance,
            games,
            highest: self.highest,
            farthest: distances.fold(0.0, f64::max),
            unsettled: self.unsettled,
            is_lower_bound: self.is_lower_bound(),
        })
    }
}
