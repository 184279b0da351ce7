//! What the tests of every crate share. No shipped crate depends on it.

mod disk;
mod driver;
mod machine;
mod talk;
mod terminal;

pub use driver::{Driver, answer_all, checkbox, fixture, form_of_script, read, rich, sheet};
pub use machine::{Accident, Machine};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
pub use talk::Talk;
pub use terminal::{CURSOR, Terminal};

pub fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
