//! Numbers held as prime exponents, where products and common factors cost almost nothing.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

/// A positive rational. The primes ascend and no exponent is zero.
#[derive(Clone, Debug, Default)]
pub(super) struct Factors(Vec<(u64, i64)>);

/// Consecutive integers from `first`, none of them zero.
#[derive(Clone, Copy)]
pub(super) enum Run {
    Up(u64),
    Down(u64),
}

impl Run {
    pub(super) fn at(self, index: u64) -> u64 {
        match self {
            Self::Up(first) => first + index,
            Self::Down(first) => first - index,
        }
    }

    fn first_multiple_of(self, prime: u64) -> u64 {
        match self {
            Self::Up(first) => (prime - first % prime) % prime,
            Self::Down(first) => first % prime,
        }
    }
}

impl Factors {
    /// C(n, k), for k ≤ n.
    pub(super) fn binomial(n: u64, k: u64) -> Self {
        let k = k.min(n - k);
        let mut factors = Vec::new();
        let mut cofactors: Vec<u64> = (0..k).map(|index| n - index).collect();
        for prime in primes_up_to(k.max(n.isqrt())) {
            divide_out(&mut cofactors, Run::Down(n), prime, |_, _| {});
            let exponent =
                in_factorial(n, prime) - in_factorial(k, prime) - in_factorial(n - k, prime);
            if exponent > 0 {
                factors.push((prime, exponent));
            }
        }
        // What is left is a prime above k, so it is in one of the k numbers and not in k!.
        cofactors.retain(|&cofactor| cofactor > 1);
        cofactors.sort_unstable();
        factors.extend(cofactors.into_iter().map(|prime| (prime, 1)));
        Self(factors)
    }

    /// For each `block` of the first `length` places, the product of both runs over that block.
    pub(super) fn of_blocks(runs: [Run; 2], length: u64, block: usize) -> Vec<Self> {
        let mut cofactors = runs.map(|run| (0..length).map(|at| run.at(at)).collect::<Vec<_>>());
        let largest = cofactors.iter().flatten().max().copied().unwrap_or(1);
        let mut blocks = vec![Self::default(); cofactors[0].len().div_ceil(block)];
        for prime in primes_up_to(largest.isqrt()) {
            for (run, cofactors) in runs.into_iter().zip(&mut cofactors) {
                divide_out(cofactors, run, prime, |at, exponent| {
                    blocks[at / block].push(prime, exponent);
                });
            }
        }
        let [first, second] = &cofactors;
        let chunks = first.chunks(block).zip(second.chunks(block));
        for (factors, (first, second)) in blocks.iter_mut().zip(chunks) {
            let mut primes = [first, second].concat();
            primes.retain(|&prime| prime > 1);
            primes.sort_unstable();
            primes.into_iter().for_each(|prime| factors.push(prime, 1));
        }
        blocks
    }

    fn push(&mut self, prime: u64, exponent: i64) {
        match self.0.last_mut() {
            Some(last) if last.0 == prime => last.1 += exponent,
            _ => self.0.push((prime, exponent)),
        }
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        self.merge(other, |a, b| a + b)
    }

    pub(super) fn over(&self, other: &Self) -> Self {
        self.merge(other, |a, b| a - b)
    }

    /// The largest rational of which both are whole multiples.
    pub(super) fn common(&self, other: &Self) -> Self {
        self.merge(other, i64::min)
    }

    fn merge(&self, other: &Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        const END: (u64, i64) = (u64::MAX, 0);
        let mut merged = Vec::with_capacity(self.0.len() + other.0.len());
        let (mut left, mut right) = (0, 0);
        while left < self.0.len() || right < other.0.len() {
            let a = *self.0.get(left).unwrap_or(&END);
            let b = *other.0.get(right).unwrap_or(&END);
            let (in_left, in_right) = (a.0 <= b.0, b.0 <= a.0);
            let exponent = combine(a.1 * i64::from(in_left), b.1 * i64::from(in_right));
            if exponent != 0 {
                merged.push((a.0.min(b.0), exponent));
            }
            left += usize::from(in_left);
            right += usize::from(in_right);
        }
        Self(merged)
    }

    pub(super) fn primes(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|&(prime, _)| prime)
    }

    pub(super) fn numerator(&self) -> BigUint {
        self.expand(1)
    }

    pub(super) fn denominator(&self) -> BigUint {
        self.expand(-1)
    }

    fn expand(&self, sign: i64) -> BigUint {
        let copies = |&(prime, exponent): &(u64, i64)| (0..exponent * sign).map(move |_| prime);
        product(self.0.iter().flat_map(copies))
    }
}

/// The exponent of a prime in n!, by Legendre's formula.
fn in_factorial(mut n: u64, prime: u64) -> i64 {
    let mut exponent = 0;
    while n >= prime {
        n /= prime;
        exponent += n;
    }
    exponent as i64
}

/// Removes a prime from what remains of a run's numbers, reporting each place and exponent.
fn divide_out(cofactors: &mut [u64], run: Run, prime: u64, mut found: impl FnMut(usize, i64)) {
    for at in (run.first_multiple_of(prime) as usize..cofactors.len()).step_by(prime as usize) {
        let mut exponent = 1;
        cofactors[at] /= prime;
        while cofactors[at].is_multiple_of(prime) {
            cofactors[at] /= prime;
            exponent += 1;
        }
        found(at, exponent);
    }
}

fn primes_up_to(limit: u64) -> Vec<u64> {
    let limit = limit as usize;
    let mut composite = vec![false; limit + 1];
    let mut primes = Vec::from_iter((limit >= 2).then_some(2));
    for number in (3..=limit).step_by(2) {
        if !composite[number] {
            primes.push(number as u64);
            for multiple in (number.saturating_mul(number)..=limit).step_by(2 * number) {
                composite[multiple] = true;
            }
        }
    }
    primes
}

/// Multiplies in a balanced tree, so that the large products are of equal sizes.
pub(super) fn product(numbers: impl IntoIterator<Item = u64>) -> BigUint {
    fn tree(words: &[u64]) -> BigUint {
        if words.len() <= 16 {
            return words.iter().fold(BigUint::ONE, |all, &word| all * word);
        }
        let (left, right) = words.split_at(words.len() / 2);
        tree(left) * tree(right)
    }
    let mut words = vec![];
    let mut word = 1u64;
    for number in numbers {
        word = word.checked_mul(number).unwrap_or_else(|| {
            words.push(word);
            number
        });
    }
    words.push(word);
    tree(&words)
}

/// Those of `primes` that divide `number`, by a tree of remainders.
pub(super) fn dividing(number: &BigUint, primes: &[u64]) -> Vec<u64> {
    struct Tree<'a> {
        product: BigUint,
        primes: &'a [u64],
        halves: Vec<Tree<'a>>,
    }
    fn grow(primes: &[u64]) -> Tree<'_> {
        let (product, halves) = if primes.len() <= 32 {
            (product(primes.iter().copied()), vec![])
        } else {
            let (left, right) = primes.split_at(primes.len() / 2);
            let halves = vec![grow(left), grow(right)];
            (&halves[0].product * &halves[1].product, halves)
        };
        Tree { product, primes, halves }
    }
    fn descend(number: &BigUint, tree: &Tree<'_>, found: &mut Vec<u64>) {
        let remainder = number.mod_floor(&tree.product);
        if tree.halves.is_empty() {
            found.extend(tree.primes.iter().filter(|&&prime| (&remainder % prime).is_zero()));
        }
        for half in &tree.halves {
            descend(&remainder, half, found);
        }
    }
    // The top product would be as large as the number, and dividing by it would gain nothing.
    let mut found = vec![];
    for half in primes.chunks(primes.len().div_ceil(2).max(1)) {
        descend(number, &grow(half), &mut found);
    }
    found
}
