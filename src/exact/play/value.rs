//! Exact values without a gcd at every step.
//!
//! All values are over one denominator, which grows whenever a division would leave a remainder.
//! That happens only a few dozen times. A value remembers which denominator it was made over, and
//! is brought up to date when it is next used. Most values that a search meets are small whole
//! numbers, and those need no arithmetic on large ones.

use std::borrow::Cow;

use dashu_int::ops::{DivRem, Gcd};

use crate::exact::natural::{Natural, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Whole(u32),
    /// A position in [`Values::stored`].
    Stored(u32),
}

/// A numerator, and how often the denominator had grown when it was made.
#[derive(Default)]
struct Dated {
    numerator: Natural,
    era: usize,
}

/// A sum of values, each taken some number of times.
#[derive(Default)]
pub(super) struct Sum {
    whole: Natural,
    rest: Dated,
}

pub(super) struct Values {
    /// For each era, the factor that brings its numerators up to date. The first denominator was
    /// 1, so the first factor is the denominator of today.
    since: Vec<Natural>,
    stored: Vec<Dated>,
}

impl Dated {
    fn update(&mut self, since: &[Natural]) -> &mut Natural {
        if self.era + 1 < since.len() {
            *self = Self { numerator: &self.numerator * &since[self.era], era: since.len() - 1 };
        }
        &mut self.numerator
    }
}

impl Values {
    pub(super) fn new() -> Self {
        Self { since: vec![Natural::ONE], stored: vec![] }
    }

    pub(super) fn denominator(&self) -> &Natural {
        &self.since[0]
    }

    pub(super) fn whole(&mut self, value: i128) -> Value {
        match u32::try_from(value) {
            Ok(small) => Value::Whole(small),
            Err(_) => self.store(Dated { numerator: value.unsigned_abs().into(), era: 0 }),
        }
    }

    fn store(&mut self, value: Dated) -> Value {
        self.stored.push(value);
        Value::Stored(self.stored.len() as u32 - 1)
    }

    /// Roughly the memory that the values take.
    pub(super) fn bytes(&self) -> usize {
        self.stored.len() * (64 + self.denominator().bits() as usize / 8)
    }

    fn update(&mut self, value: Value) {
        if let Value::Stored(at) = value {
            self.stored[at as usize].update(&self.since);
        }
    }

    /// The numerator of a value that is up to date.
    fn current(&self, value: Value) -> Cow<'_, Natural> {
        match value {
            Value::Whole(1) => Cow::Borrowed(self.denominator()),
            Value::Whole(whole) => Cow::Owned(self.denominator() * whole),
            Value::Stored(at) => Cow::Borrowed(&self.stored[at as usize].numerator),
        }
    }

    pub(super) fn numerator(&mut self, value: Value) -> Natural {
        self.update(value);
        self.current(value).into_owned()
    }

    pub(super) fn is_more(&mut self, value: Value, other: Value) -> bool {
        match (value, other) {
            (Value::Whole(value), Value::Whole(other)) => value > other,
            // A value of 0 is never stored.
            (Value::Whole(0), _) => false,
            (_, Value::Whole(0)) => true,
            _ => {
                self.update(value);
                self.update(other);
                self.current(value) > self.current(other)
            }
        }
    }

    pub(super) fn larger(&mut self, value: Value, other: Value) -> Value {
        if self.is_more(other, value) { other } else { value }
    }

    /// `sum += times × value`.
    pub(super) fn add(&mut self, sum: &mut Sum, times: &Natural, value: Value) {
        if let Value::Whole(whole) = value {
            sum.whole += times * whole;
            return;
        }
        self.update(value);
        *sum.rest.update(&self.since) += times * &*self.current(value);
    }

    /// `sum / by`. If that leaves a remainder, the denominator grows by just enough to avoid it.
    pub(super) fn divide(&mut self, Sum { whole, mut rest }: Sum, by: &Natural) -> Value {
        if rest.numerator.is_zero()
            && let (quotient, remainder) = (&whole).div_rem(by)
            && remainder.is_zero()
            && let Ok(small) = quotient.try_into()
        {
            return Value::Whole(small);
        }
        let sum = rest.update(&self.since);
        *sum += whole * self.denominator();
        let (mut numerator, remainder) = (&*sum).div_rem(by);
        if !remainder.is_zero() {
            let common = remainder.gcd(by);
            let growth = by / &common;
            self.since.iter_mut().for_each(|factor| *factor *= &growth);
            self.since.push(Natural::ONE);
            numerator = &*sum / &common;
        }
        self.store(Dated { numerator, era: self.since.len() - 1 })
    }
}
