//! The settings of every property test. The unit tests in `src` take them from this file too.

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

/// The settings give the same cases on every run, and leave no files behind.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        // The default generator is a cipher, which takes most of the time of a test with many cases.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(60),
        failure_persistence: None,
        ..Config::default()
    }
}
