//! Any message gives a form or none, and never a panic.
#![no_main]

use askform_contracts::extraction::questions_in;

libfuzzer_sys::fuzz_target!(|message: &str| {
    assert!(questions_in(message)["questions"].is_array());
});
