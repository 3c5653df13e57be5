//! Long sums of hypergeometric terms, by binary splitting: each half of a range is summed on its
//! own and the two are joined, so that most products are of small numbers.
//!
//! Each range of terms keeps its common factor as prime exponents, so the only numbers that are
//! multiplied out are the ones that do not cancel.

use std::ops::RangeInclusive;

use super::factors::{Factors, Product, Run, align};
use super::fraction::Fraction;
use super::natural::Natural;

/// How many terms are summed by plain arithmetic before splitting takes over.
const BLOCK: usize = 64;

/// Term i + 1 over term i is (K − i)(n − i) / ((i + 1)(N − K − n + i + 1)).
pub(super) struct Ratios {
    above: [Run; 2],
    below: [Run; 2],
}

impl Ratios {
    /// The ratios from term `first` on, where `copies + seen ≤ deck`.
    pub(super) fn new(deck: u64, copies: u64, seen: u64, first: u64) -> Self {
        Self {
            above: [Run::Down(copies - first), Run::Down(seen - first)],
            below: [Run::Up(first + 1), Run::Up(deck - copies - seen + first + 1)],
        }
    }

    /// The numerator and the denominator of the ratio that is `step` terms after the first.
    pub(super) fn at(&self, step: u64) -> (u128, u128) {
        let both = |[a, b]: [Run; 2]| u128::from(a.at(step)) * u128::from(b.at(step));
        (both(self.above), both(self.below))
    }
}

/// A range of terms, each divided by the term before the range. They add up to `multiple` times a
/// common factor.
struct Span {
    multiple: Natural,
    /// The primes of the common factor and of the last term, in ascending order.
    powers: Vec<Power>,
}

/// A prime's exponent in a span's common factor, and in its last term.
#[derive(Clone, Copy)]
struct Power {
    prime: u64,
    common: i32,
    last: i32,
}

impl Span {
    fn new(multiple: Natural, common: &Factors, last: &Factors) -> Self {
        let mut powers = vec![];
        align(
            common.powers(),
            last.powers(),
            |power| power.0,
            |prime, common, last| {
                let exponent =
                    |power: Option<(u64, i32)>| power.map_or(0, |(_, exponent)| exponent);
                powers.push(Power { prime, common: exponent(common), last: exponent(last) });
            },
        );
        Self { multiple, powers }
    }

    /// Joins this range with the one that follows it.
    fn then(self, next: Self) -> Self {
        let mut powers = Vec::with_capacity(self.powers.len() + next.powers.len());
        let (mut own_scale, mut next_scale) = (Product::default(), Product::default());
        align(
            &self.powers,
            &next.powers,
            |power| power.prime,
            |prime, own, next| {
                let [own, next] =
                    [own, next].map(|power| power.unwrap_or(Power { prime, common: 0, last: 0 }));
                let next_common = own.last + next.common;
                let power = Power {
                    prime,
                    common: own.common.min(next_common),
                    last: own.last + next.last,
                };
                own_scale.times(prime, own.common - power.common);
                next_scale.times(prime, next_common - power.common);
                if power.common != 0 || power.last != 0 {
                    powers.push(power);
                }
            },
        );
        Self {
            multiple: self.multiple * own_scale.value() + next.multiple * next_scale.value(),
            powers,
        }
    }
}

/// Joins the next `count` spans in a balanced tree.
fn join(spans: &mut impl Iterator<Item = Span>, count: usize) -> Option<Span> {
    if count <= 1 {
        return spans.next();
    }
    let first = join(spans, count / 2)?;
    Some(first.then(join(spans, count - count / 2)?))
}

/// The chance of a range of hits, all of which must be possible. Its denominator divides C(deck,
/// seen).
pub(super) fn sum(deck: u64, copies: u64, seen: u64, hits: RangeInclusive<u64>) -> Fraction {
    let (first, steps) = (*hits.start(), hits.end() - hits.start());
    let ratios = Ratios::new(deck, copies, seen, first);
    let above = Factors::of_blocks(ratios.above, steps, BLOCK);
    let below = Factors::of_blocks(ratios.below, steps, BLOCK);
    let count = above.len();
    let starts = (0..steps).step_by(BLOCK);
    let mut blocks = starts.zip(above).zip(below).map(|((start, above), below)| {
        let (mut multiple, mut term) = (Natural::ZERO, Natural::ONE);
        for step in start..steps.min(start + BLOCK as u64) {
            let (times, over) = ratios.at(step);
            term *= times;
            multiple = multiple * over + &term;
        }
        Span::new(multiple, &Factors::default().over(&below), &above.over(&below))
    });
    let first_term =
        Factors::binomial(copies, first).times(&Factors::binomial(deck - copies, seen - first));
    let mut all = Span::new(Natural::ONE, &first_term, &first_term);
    if let Some(rest) = join(&mut blocks, count) {
        all = all.then(rest);
    }
    // Factors were not cancelled within a block, so the common factor still has a small
    // denominator. The sum counts hands, so `multiple` divides by that exactly.
    let common = |sign: i32| -> Factors {
        all.powers.iter().map(|power| (power.prime, (sign * power.common).max(0))).collect()
    };
    let scale = common(1).over(&Factors::binomial(deck, seen));
    let multiple = &all.multiple / common(-1).numerator();
    Fraction::new(multiple * scale.numerator(), scale.denominator())
}
