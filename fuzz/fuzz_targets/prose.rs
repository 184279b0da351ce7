//! Any message gives a form or none, and never a panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|message: &str| {
    assert!(askform_extract::extract(message).0["questions"].is_array());
});
