//! A question that is asked once for each row.

use askform_core::Ending;
use askform_session::{DraftLog, History};
use askform_testutils::{Driver, Talk, fixture, rich, sheet};
use askform_tools::Tool;
use askform_tui::Room;
use serde_json::{Value, json};

fn findings() -> Driver {
    Driver::new(Tool::Rich, &fixture("findings.json"))
}

fn three() -> Value {
    json!([{ "question": "Each?", "type": "matrix", "options": ["Fix", "Skip"], "rows": ["a", "b", { "label": "c", "recommended": "skip" }] }])
}

/// The first letter of each row's answer.
fn answers(driver: &Driver) -> String {
    let letter = |row: &Value| row["answer"].as_str().map_or('.', |answer| answer.to_lowercase().remove(0));
    driver.answer(0)["rows"].as_array().unwrap().iter().map(letter).collect()
}

#[test]
fn the_findings_take_a_key_each_or_two_in_all() {
    let mut driver = findings().press("1 2 n 'why?' enter");
    insta::assert_snapshot!([driver.view(), driver.sized(120, 24).view()].join("\n"));
    let driver =
        findings().typing(&"123".repeat(20)).press("enter").shows("20 Fix · 20 Skip · 20 Later").press("enter");
    assert_eq!(
        (driver.ending, &driver.answer(0)["type"], &driver.answer(0)["accepted"]),
        (Some(Ending::Submitted), &json!("radio"), &Value::Null)
    );
    let driver = findings().press("R enter");
    assert_eq!(
        (driver.ending, &answers(&driver)[..3], &driver.answer(0)["accepted"]),
        (Some(Ending::Submitted), "ffs", &json!(true))
    );
}

#[test]
fn every_key_changes_what_it_says_and_can_be_undone() {
    let after = |keys: &str| answers(&rich(three()).press(keys));
    let scripts = ["right", "left", "right right", "2 A", "1 2 up 0", "G space", "1 1 u", "1 R", "1 R u", "a"];
    assert_eq!(scripts.map(after), ["f..", "s..", "s..", "sss", "f..", "..s", "f..", "f.s", "f..", "..."]);
    assert_eq!(answers(&rich(three()).click("★")), "..s");
}

#[test]
fn an_answer_repeats_for_a_section_or_for_what_the_filter_shows() {
    let rows = fixture("findings.json")["questions"][0]["rows"].take();
    let having = |field: &str, value: &str| {
        rows.as_array().unwrap().iter().map(|row| if row[field] == value { 'l' } else { '.' }).collect::<String>()
    };
    assert_eq!(answers(&findings().press("3 a")), having("section", "api/orders.ts"));
    assert_eq!(answers(&findings().press("/ '[H]' enter 3 A")), having("tag", "H"));
}

#[test]
fn open_rows_block_unless_they_are_optional_or_left_to_the_agent() {
    let driver = rich(three()).press("down 1 enter").shows("Rows that still need an answer: 2").shows("❯ a");
    let driver = driver.press("d enter");
    assert_eq!((driver.ending, answers(&driver)), (Some(Ending::Submitted), ".f.".into()));
    assert!(
        driver
            .reply()
            .text
            .contains("\"Fix\": \"b\"\n   Left to you; choose, and tell the user what you chose: \"a\", \"c\"")
    );
}

#[test]
fn the_models_text_keeps_what_was_accepted_apart() {
    let text = rich(three()).press("2 2 R enter").reply().text;
    assert!(text.contains("\"Skip\": \"a\", \"b\"\n   \"Skip\" (your suggestion, which the user accepted with the rest in one key): \"c\""), "{text}");
}

#[test]
fn a_draft_keeps_the_rows_and_carries_them_into_another_wording() {
    let driver = rich(three()).press("1 2");
    let (written, mut read) = (driver.sheet(), sheet(Tool::Rich, &json!({ "questions": three() })));
    History::new(&[json!(DraftLog::new(String::new(), written).write_whole(written, driver.place(), None))])
        .replay(&mut read);
    assert_eq!(read.answers(), written.answers());
    let mut again = sheet(Tool::Rich, &json!({ "question": "Each?", "options": ["Skip", "Fix"], "rows": ["b", "a"] }));
    again.carry(written, &[Some(0)].into());
    let driver = Driver::with(Tool::Rich, again, "", |_| {});
    let driver = driver.press("2");
    assert_eq!(answers(&driver), "..");
    assert_eq!(answers(&driver.press("enter")), "ff");
}

#[test]
fn plain_prompts_walk_the_rows() {
    let mut talk = Talk::new(&json!({ "questions": three() }), Room::default());
    talk.pick("] a").pick("Fix").pick("Fix").pick("Skip (recommended)").pick("Done");
    assert!(talk.title().contains("2 Fix · 1 Skip\n  Fix: a, b"));
}

#[test]
fn rows_that_are_no_list_are_ignored() {
    assert!(rich(json!([{ "question": "Text?", "rows": 5, "options": ["a", "b"] }])).answer(0)["rows"].is_null());
}

#[test]
fn undoing_a_shortcut_keeps_the_rows_that_were_answered_since() {
    let mut questions = three();
    questions[0]["default"] = json!(["Fix"]);
    assert_eq!(answers(&rich(questions).press("R shift+tab 2 tab alt+u")), "s..");
}

#[test]
fn rows_behind_a_document_take_no_keys() {
    let mut questions = three();
    questions[0]["document"] = "text".into();
    assert_eq!(answers(&rich(questions).press("right left 1 backspace A")), "...");
}
