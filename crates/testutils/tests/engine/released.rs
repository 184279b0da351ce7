//! What the first release stored opens whole. The fixtures are its own session and settings files, and are never
//! rewritten.

use askform_core::{Ending, Lang};
use askform_session::History;
use askform_session::settings::Settings;
use askform_testutils::Terminal;
use askform_tools::Tool;
use serde_json::{Value, json};

const SESSIONS: [&str; 5] = ["ask_rich_questions", "loose_types", "ask_user_question", "pi_choices", "checkbox_picker"];

fn read(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/released/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A session's draft records, and the result that the form ended with.
pub(crate) fn session(name: &str) -> (Vec<Value>, Value) {
    let entries: Vec<Value> = read(&format!("{name}.jsonl")).lines().map(|line| line.parse().unwrap()).collect();
    let drafts = entries.iter().filter(|entry| entry["customType"] == "askform-draft");
    let result = entries.iter().find(|entry| entry["message"]["role"] == "toolResult").unwrap();
    (drafts.map(|entry| entry["data"].clone()).collect(), result["message"]["details"].clone())
}

#[test]
fn every_draft_gives_the_result_that_it_gave() {
    for name in SESSIONS {
        let (records, details) = session(name);
        let history = History::new(&records);
        let tool = history.asked().unwrap().tool;
        let mut sheet = history.asked().unwrap().sheet();

        history.replay(&mut sheet);
        // A cancelled picker no longer lists its ticks, so those are compared as they would be submitted.
        let ending = if tool == Tool::Picker { Ending::Submitted } else { Ending::Cancelled };
        let mut given = tool.reply(&sheet, ending).details;
        if tool == Tool::Picker {
            (given["cancelled"], given["status"]) = (json!(true), json!("cancelled"));
        }
        assert_eq!(given, details, "{name}");
    }
}

#[test]
fn every_result_reads_in_the_transcript() {
    let expected = ["✎ Redis: cheaper", "Port: about 80", "API, Docs", "Language? 中文", "✎ B1: behind a flag"];
    for (name, expected) in SESSIONS.into_iter().zip(expected) {
        let (terminal, (_, mut details)) = (Terminal::default(), session(name));
        (details["status"], details["cancelled"]) = (json!("submitted"), json!(false));
        let tool = Tool::from_name(name).unwrap_or(Tool::Rich);
        let shown = terminal.plain(&terminal.result(tool, ("", &details), false, 80));
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn the_settings_keep_their_meaning() {
    let settings = Settings::read(read("askform.json").as_bytes());
    assert_eq!((settings.full_screen, settings.bell, settings.timeout_ms), (true, false, Some(90_000)));
    assert_eq!(settings.lang(None, b"", |_| None).code(), "de");
    assert!(settings.has_extraction_model());
    let misspelt = "f: “keys.next” names a key that does not exist: righm";
    assert_eq!(settings.notices(Lang::default(), "f"), [misspelt]);
}
