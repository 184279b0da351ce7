//! The examples in the manual.

use askform_core::Lang;
use askform_session::settings::Settings;
use askform_testutils::Driver;
use askform_tools::{Call, Tool};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    let found: Vec<String> =
        fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect();
    assert!(!found.is_empty(), "{page} has no {language} block");
    found
}

#[test]
fn the_example_call_passes_the_schema_and_gives_the_example_text() {
    let call = &blocks("tools.md", "json")[0];
    assert!(Call::new(Tool::Rich, call).needs_no_repair());
    let driver = Driver::new(Tool::Rich, &call.parse().unwrap()).press("enter enter");
    assert_eq!(driver.reply().text, blocks("tools.md", "text")[0].trim_end());
}

#[test]
fn every_settings_example_reads_without_a_notice() {
    for example in ["settings.md", "keys.md", "moving.md"].iter().flat_map(|page| blocks(page, "jsonc")) {
        assert_eq!(Settings::read(example.as_bytes()).notices(Lang::default(), ""), [""; 0], "{example}");
    }
}
