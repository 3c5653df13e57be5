#![allow(dead_code, unused_imports)]
mod condition;
mod counts;
mod deck;
mod english;
mod exact;
mod game;

/// The settings of every property test: the same cases on every run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
