//! Numbers held as prime exponents, where products and common factors cost almost nothing.

use super::natural::Natural;

/// A positive rational, as pairs of a prime and its exponent. The primes ascend and no exponent is
/// zero.
#[derive(Clone, Debug, Default)]
pub(super) struct Factors(Vec<(u64, i32)>);

/// Consecutive integers that go up or down from a first one. None of them may be zero.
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

    /// The index of the run's first multiple of a prime.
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
        // Where k is a fair share of n, sieving to n costs less than factoring k numbers.
        let sieved = if n / 16 <= k { n } else { k.max(n.isqrt()) };
        let primes = primes_up_to(sieved);
        let mut factors: Self =
            primes.iter().map(|&prime| (prime, in_binomial(n, k, prime))).collect();
        if sieved == n {
            return factors;
        }
        let mut cofactors: Vec<u64> = (0..k).map(|index| n - index).collect();
        for &prime in primes.iter().take_while(|&&prime| prime <= n.isqrt()) {
            divide_out(&mut cofactors, Run::Down(n), prime, |_, _| {});
        }
        // Each cofactor is now 1 or a prime. A prime above k divides only one of these k numbers
        // and does not divide k!, so its exponent is 1.
        cofactors.retain(|&cofactor| cofactor > sieved);
        cofactors.sort_unstable();
        factors.0.extend(cofactors.into_iter().map(|prime| (prime, 1)));
        factors
    }

    /// Cuts the first `length` numbers of two runs into blocks of size `block`, and factors the
    /// product of both runs over each block.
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

    fn push(&mut self, prime: u64, exponent: i32) {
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

    fn merge(&self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let mut merged = Vec::with_capacity(self.0.len() + other.0.len());
        align(
            &self.0,
            &other.0,
            |power| power.0,
            |prime, a, b| {
                let exponent = combine(a.map_or(0, |a| a.1), b.map_or(0, |b| b.1));
                merged.extend((exponent != 0).then_some((prime, exponent)));
            },
        );
        Self(merged)
    }

    pub(super) fn powers(&self) -> &[(u64, i32)] {
        &self.0
    }

    pub(super) fn primes(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|&(prime, _)| prime)
    }

    pub(super) fn numerator(&self) -> Natural {
        self.expand(1)
    }

    pub(super) fn denominator(&self) -> Natural {
        self.expand(-1)
    }

    /// Multiplies out the primes whose exponents have this sign.
    fn expand(&self, sign: i32) -> Natural {
        let mut product = Product::default();
        self.0.iter().for_each(|&(prime, exponent)| product.times(prime, exponent * sign));
        product.value()
    }
}

/// From ascending primes and their exponents.
impl FromIterator<(u64, i32)> for Factors {
    fn from_iter<I: IntoIterator<Item = (u64, i32)>>(powers: I) -> Self {
        Self(powers.into_iter().filter(|&(_, exponent)| exponent != 0).collect())
    }
}

/// Walks two lists that ascend by prime, and calls `each` with every prime and its entry in either
/// list.
#[inline]
pub(super) fn align<T: Copy>(
    mut left: &[T],
    mut right: &[T],
    prime_of: impl Fn(&T) -> u64,
    mut each: impl FnMut(u64, Option<T>, Option<T>),
) {
    while !left.is_empty() || !right.is_empty() {
        let [a, b] = [left, right].map(|list| list.first().map_or(u64::MAX, &prime_of));
        each(
            a.min(b),
            left.first().copied().filter(|_| a <= b),
            right.first().copied().filter(|_| b <= a),
        );
        left = &left[usize::from(a <= b)..];
        right = &right[usize::from(b <= a)..];
    }
}

/// The exponent of a prime in C(n, k), by Legendre's formula.
fn in_binomial(n: u64, k: u64, prime: u64) -> i32 {
    let (mut parts, mut exponent) = ([n, k, n - k], 0);
    while parts[0] >= prime {
        parts = parts.map(|part| part / prime);
        exponent += (parts[0] - parts[1] - parts[2]) as i32;
    }
    exponent
}

/// Removes a prime from what remains of a run's numbers, reporting each place and exponent.
fn divide_out(cofactors: &mut [u64], run: Run, prime: u64, mut found: impl FnMut(usize, i32)) {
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
    // Place i stands for the odd number 2i + 1.
    let mut composite = vec![false; limit.div_ceil(2) as usize];
    for prime in (3..=limit.isqrt() as usize).step_by(2) {
        if !composite[prime / 2] {
            composite[prime * prime / 2..]
                .iter_mut()
                .step_by(prime)
                .for_each(|place| *place = true);
        }
    }
    let odd =
        (1..composite.len()).filter(|&place| !composite[place]).map(|place| 2 * place as u64 + 1);
    (limit >= 2).then_some(2).into_iter().chain(odd).collect()
}

/// A product of small factors. They are packed into words, which are then multiplied in a balanced
/// tree.
pub(super) struct Product {
    full: Vec<u64>,
    open: u64,
}

impl Default for Product {
    fn default() -> Self {
        Self { full: vec![], open: 1 }
    }
}

impl Product {
    /// Multiplies by a power of `factor`. A negative exponent is taken as 0.
    #[inline]
    pub(super) fn times(&mut self, factor: u64, exponent: i32) {
        for _ in 0..exponent {
            self.open = self.open.checked_mul(factor).unwrap_or_else(|| {
                self.full.push(self.open);
                factor
            });
        }
    }

    pub(super) fn value(mut self) -> Natural {
        fn tree(words: &[u64]) -> Natural {
            if words.len() <= 16 {
                return words.iter().fold(Natural::ONE, |all, &word| all * word);
            }
            let (left, right) = words.split_at(words.len() / 2);
            tree(left) * tree(right)
        }
        self.full.push(self.open);
        tree(&self.full)
    }
}

pub(super) fn product(factors: impl IntoIterator<Item = u64>) -> Natural {
    let mut product = Product::default();
    factors.into_iter().for_each(|factor| product.times(factor, 1));
    product.value()
}

/// Those of `primes` that divide `number`. It is reduced modulo the products of ever smaller groups
/// of them, so that the huge number itself is divided only twice.
pub(super) fn dividing(number: &Natural, primes: &[u64]) -> Vec<u64> {
    struct Tree<'a> {
        product: Natural,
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
    fn descend(number: &Natural, tree: &Tree<'_>, found: &mut Vec<u64>) {
        let remainder = number % &tree.product;
        if tree.halves.is_empty() {
            found.extend(tree.primes.iter().filter(|&&prime| &remainder % prime == 0));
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
