#![allow(dead_code, unused_imports)]
mod exact;

/// The settings of every property test: the same cases on every run, and no files left behind.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}
