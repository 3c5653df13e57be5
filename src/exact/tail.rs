//! Long sums of hypergeometric terms, by binary splitting.
//!
//! Each range of terms keeps its common factor as prime exponents, so the only numbers that are
//! multiplied out are the ones that do not cancel.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::factors::{Factors, Run};
use super::fraction::Fraction;
use super::hypergeometric::Hypergeometric;

/// Terms summed by plain arithmetic before splitting takes over.
const BLOCK: usize = 64;

/// Term i + 1 over term i is (K − i)(n − i) / ((i + 1)(N − K − n + i + 1)).
pub(super) struct Ratios {
    above: [Run; 2],
    below: [Run; 2],
}

impl Ratios {
    /// The ratios from term `first` on, where `copies + seen ≤ deck`.
    pub(super) fn from(Hypergeometric { deck, copies, seen }: Hypergeometric, first: u64) -> Self {
        Self {
            above: [Run::Down(copies - first), Run::Down(seen - first)],
            below: [Run::Up(first + 1), Run::Up(deck - copies - seen + first + 1)],
        }
    }

    pub(super) fn at(&self, step: u64) -> (u128, u128) {
        let both = |[a, b]: [Run; 2]| u128::from(a.at(step)) * u128::from(b.at(step));
        (both(self.above), both(self.below))
    }
}

/// A range of terms, relative to the term before it.
struct Span {
    /// The terms add up to `common * multiple`.
    common: Factors,
    multiple: BigUint,
    last_term: Factors,
}

impl Span {
    fn then(self, next: Self) -> Self {
        let next_common = self.last_term.times(&next.common);
        let common = self.common.common(&next_common);
        Self {
            multiple: self.multiple * self.common.over(&common).numerator()
                + next.multiple * next_common.over(&common).numerator(),
            last_term: self.last_term.times(&next.last_term),
            common,
        }
    }
}

fn join(spans: &mut impl Iterator<Item = Span>, count: usize) -> Option<Span> {
    if count <= 1 {
        return spans.next();
    }
    let first = join(spans, count / 2)?;
    Some(first.then(join(spans, count - count / 2)?))
}

/// The chance of a range inside the support. Its denominator divides C(deck, seen).
pub(super) fn sum(draw: Hypergeometric, hits: RangeInclusive<u64>) -> Fraction {
    let (first, steps) = (*hits.start(), hits.end() - hits.start());
    let ratios = Ratios::from(draw, first);
    let above = Factors::of_blocks(ratios.above, steps, BLOCK);
    let below = Factors::of_blocks(ratios.below, steps, BLOCK);
    let count = above.len();
    let starts = (0..steps).step_by(BLOCK);
    let mut blocks = starts.zip(above).zip(below).map(|((start, above), below)| {
        let (mut multiple, mut term) = (BigUint::ZERO, BigUint::ONE);
        for step in start..steps.min(start + BLOCK as u64) {
            let (times, over) = ratios.at(step);
            term *= times;
            multiple = multiple * over + &term;
        }
        Span { common: Factors::default().over(&below), multiple, last_term: above.over(&below) }
    });
    let first_term = Factors::binomial(draw.copies, first)
        .times(&Factors::binomial(draw.deck - draw.copies, draw.seen - first));
    let mut all =
        Span { common: first_term.clone(), multiple: BigUint::ONE, last_term: first_term };
    if let Some(rest) = join(&mut blocks, count) {
        all = all.then(rest);
    }
    // A block does not cancel within itself, which leaves a small divisor. The sum is whole.
    let multiple = all.multiple / all.common.denominator();
    let whole_common = all.common.over(&all.common.common(&Factors::default()));
    let scale = whole_common.over(&Factors::binomial(draw.deck, draw.seen));
    Fraction::new((multiple * scale.numerator()).into(), scale.denominator().into())
}
