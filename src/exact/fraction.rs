//! Non-negative fractions: every chance and mean. They are reduced only on request.

use std::cmp::Ordering;

use dashu_int::ops::Gcd;

use super::factors::{Factors, dividing, product};
use super::natural::{Natural, Size, lcm};

/// Below this size a plain gcd is quicker than going by known primes.
const QUICK_GCD_BITS: u64 = 8192;

/// An exact fraction. Fractions compare by value, whether or not they are in lowest terms.
#[derive(Clone, Debug)]
pub(crate) struct Fraction {
    numerator: Natural,
    /// The denominator is never zero.
    denominator: Natural,
    /// A hint for reducing, as pairs `(n, k)`. Unless it is empty, every odd prime of the
    /// denominator divides one of these C(n, k).
    binomials: Box<[(u64, u64)]>,
}

impl Fraction {
    /// The denominator must not be zero.
    pub(crate) fn new(numerator: Natural, denominator: Natural) -> Self {
        assert!(!denominator.is_zero());
        Self { numerator, denominator, binomials: Box::default() }
    }

    pub(crate) fn whole(value: u64) -> Self {
        Self::new(value.into(), Natural::ONE)
    }

    pub(crate) fn half() -> Self {
        Self::new(Natural::ONE, 2u64.into())
    }

    /// Records that the denominator divides C(n, k), which makes a huge fraction quick to reduce.
    pub(super) fn out_of_binomial(mut self, n: u64, k: u64) -> Self {
        if self.denominator.bits() > QUICK_GCD_BITS {
            self.binomials = Box::new([(n, k)]);
        }
        self
    }

    pub(crate) fn numerator(&self) -> &Natural {
        &self.numerator
    }

    pub(crate) fn denominator(&self) -> &Natural {
        &self.denominator
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub(crate) fn is_one(&self) -> bool {
        self.numerator == self.denominator
    }

    /// One minus a chance.
    pub(crate) fn complement(&self) -> Self {
        Self {
            numerator: &self.denominator - &self.numerator,
            denominator: self.denominator.clone(),
            binomials: self.binomials.clone(),
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a + b)
    }

    /// Subtracts a fraction, which must not be the larger of the two.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a - b)
    }

    fn combine(&self, other: &Self, operation: fn(&Natural, &Natural) -> Natural) -> Self {
        if other.is_zero() {
            return self.clone();
        }
        let mut result = if self.denominator == other.denominator {
            Self::new(operation(&self.numerator, &other.numerator), self.denominator.clone())
        } else {
            let (a, b) = self.cross(other);
            Self::new(operation(&a, &b), &self.denominator * &other.denominator)
        };
        let known = |side: &Self| !side.binomials.is_empty() || side.denominator == Natural::ONE;
        if known(self) && known(other) {
            let mut binomials = [&*self.binomials, &*other.binomials].concat();
            binomials.dedup();
            result.binomials = binomials.into();
        }
        result
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::new(&self.numerator * &other.numerator, &self.denominator * &other.denominator)
    }

    /// Divides by a fraction, or returns `None` if that is zero.
    pub(crate) fn over(&self, other: &Self) -> Option<Self> {
        if other.is_zero() {
            return None;
        }
        let (numerator, denominator) = self.cross(other);
        Some(Self::new(numerator, denominator))
    }

    /// The mean of one or two fractions: the outcomes of a fair coin.
    pub(crate) fn average(self, other: Option<Self>) -> Self {
        let Some(other) = other else { return self };
        let mut sum = self.plus(&other);
        sum.denominator *= 2u8;
        sum
    }

    /// The same values, in a form that can be added up without the denominator growing.
    pub(crate) fn over_one_denominator(fractions: &[Self]) -> Vec<Self> {
        let runs = || fractions.chunk_by(|a, b| a.denominator == b.denominator);
        let common = lcm(runs().map(|run| &run[0].denominator));
        let mut scaled = vec![];
        for run in runs() {
            let scale = &common / &run[0].denominator;
            scaled.extend(run.iter().map(|one| Self::new(&one.numerator * &scale, common.clone())));
        }
        scaled
    }

    pub(crate) fn sum(fractions: &[Self]) -> Self {
        Self::over_one_denominator(fractions)
            .iter()
            .fold(Self::whole(0), |sum, next| next.plus(&sum))
    }

    /// Both numerators, over a common denominator.
    fn cross(&self, other: &Self) -> (Natural, Natural) {
        if self.denominator == other.denominator {
            return (self.numerator.clone(), other.numerator.clone());
        }
        (&self.numerator * &other.denominator, &other.numerator * &self.denominator)
    }

    /// The fraction in lowest terms, if finding them is quick and the denominator then has at most
    /// `bits` bits.
    pub(crate) fn reduced_within(&self, bits: u64) -> Option<Self> {
        let quick = self.denominator.bits() <= QUICK_GCD_BITS;
        quick.then(|| self.reduced()).filter(|reduced| reduced.denominator.bits() <= bits)
    }

    pub(crate) fn reduced(&self) -> Self {
        if self.binomials.is_empty() || self.is_zero() {
            let common = (&self.numerator).gcd(&self.denominator);
            return Self::new(&self.numerator / &common, &self.denominator / &common);
        }
        let mut primes = vec![2];
        for &(n, k) in &self.binomials {
            primes.extend(Factors::binomial(n, k).primes());
        }
        primes.sort_unstable();
        primes.dedup();
        let mut numerator = self.numerator.clone();
        let mut denominator = self.denominator.clone();
        loop {
            primes = dividing(&denominator, &dividing(&numerator, &primes));
            if primes.is_empty() {
                return Self::new(numerator, denominator);
            }
            let common = product(primes.iter().copied());
            numerator /= &common;
            denominator /= &common;
        }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = self.cross(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

/// `a/b` as it stands, or `a` alone over 1.
impl std::fmt::Display for Fraction {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.denominator == Natural::ONE {
            return self.numerator.fmt(out);
        }
        write!(out, "{}/{}", self.numerator, self.denominator)
    }
}
