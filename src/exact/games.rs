//! The chance that something happens so many times in several independent games.

use std::ops::RangeInclusive;

use super::cost;
use super::engine::Engine;
use super::fraction::Fraction;
use super::limits::TooBig;
use super::natural::{Natural, Size};

/// The largest size of the result's denominator. A larger fraction takes seconds to reduce.
const MAX_BITS: u64 = 1_000_000;

impl Engine {
    /// The chance that the number of successes in `games` games is within `times`, if each game
    /// succeeds with `chance`.
    pub(crate) fn in_games(
        &mut self,
        chance: &Fraction,
        games: u64,
        times: RangeInclusive<u64>,
    ) -> Result<Fraction, TooBig> {
        if chance.is_zero() || chance.is_one() {
            let certain = if chance.is_one() { games } else { 0 };
            return Ok(Fraction::whole(times.contains(&certain).into()));
        }
        let chance = chance.reduced();
        let (hits, all) = (chance.numerator(), chance.denominator());
        if all.bits().saturating_mul(games) > MAX_BITS {
            return Err(TooBig::Games { most: MAX_BITS / all.bits() });
        }
        let misses = all - hits;
        let outcomes = all.pow(games as usize);
        let mut fewer_than = |count: u64| -> Result<Natural, TooBig> {
            // Sum the terms below `count`, or subtract those from `count` up, whichever are fewer.
            let from_the_top = (games + 1).saturating_sub(count);
            let terms = count.min(from_the_top);
            // Each term takes a product and a quotient, which costs as much as several more.
            let work = terms * 8 * cost::product(outcomes.bits(), all.bits() + 64);
            self.budget.spend(work).map_err(|_| TooBig::Times)?;
            Ok(match count <= from_the_top {
                true => first_terms(hits, &misses, games, terms),
                false => &outcomes - &first_terms(&misses, hits, games, terms),
            })
        };
        let up_to_the_end = fewer_than(times.end().saturating_add(1))?;
        let ways = &up_to_the_end - &fewer_than(*times.start())?;
        Ok(Fraction::new(ways, outcomes))
    }
}

/// The sum of C(games, k) × hits^k × misses^(games − k), for each k below `terms`.
fn first_terms(hits: &Natural, misses: &Natural, games: u64, terms: u64) -> Natural {
    let (mut sum, mut term) = (Natural::ZERO, misses.pow(games as usize));
    for k in 0..terms {
        sum += &term;
        term = term * (hits * (games - k)) / (misses * (k + 1));
    }
    sum
}
