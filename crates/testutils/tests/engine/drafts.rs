//! The stored format of drafts.

use askform_core::Ending;
use askform_session::{DraftLog, History};
use askform_testutils::{Driver, fixture, rich, sheet};
use askform_tools::{Status, Tool};
use serde_json::json;

/// The fixture is never rewritten: it stands for what users have on disk.
#[test]
fn version_1_records_open_whole() {
    let history = History::new(fixture("drafts-v1.json").as_array().unwrap());
    let mut sheet = history.asked().unwrap().sheet();

    let place = history.replay(&mut sheet);
    let outcome = sheet.outcome(Ending::Aborted);
    assert_eq!((&outcome.answers[0].selected, &outcome.answers[1].selected), (&vec![1], &vec![1, 0]));
    assert_eq!(
        [outcome.answers[1].note.as_deref(), outcome.additional.as_deref()],
        [Some("on the whole"), Some("one, two")]
    );
    assert!(history.is_unfinished());
    Driver::at(Tool::Rich, sheet, place).shows("Remark: mine").shows("note: half-typ▏");
}

#[test]
fn damaged_and_later_records_are_passed_over() {
    let marks = |question: usize, choice: usize| json!([{ "question": question, "choices": [choice], "typedLast": false, "decided": true }]);
    let records = [
        json!({ "version": 1, "changes": { "marks": marks(0, 1) } }),
        json!({ "version": 3, "changes": { "marks": marks(0, 0) } }),
        json!({ "version": 1, "changes": "nonsense" }),
        json!({ "version": 1, "changes": { "marks": marks(9, 9), "texts": [{ "field": { "choiceNote": [0, 9] }, "keep": [9, 9], "text": "x" }] } }),
        json!({ "version": 1, "place": { "question": 1, "row": { "choice": 99 }, "editing": { "answer": 7 } } }),
    ];
    let mut sheet = sheet(Tool::Rich, &fixture("plan.json"));
    let place = History::new(&records).replay(&mut sheet);
    // One of them may have overturned the pick, so it has to be confirmed.
    let driver = Driver::at(Tool::Rich, sheet, place).press("shift+tab").shows("(•) Redis");
    assert_eq!(driver.answer(0)["state"], "unanswered");
    assert_eq!(driver.press("enter").selected(0), ["Redis"]);
}

#[test]
fn a_save_holds_only_what_changed() {
    let driver = rich(json!(["Log?"]));
    let mut log = DraftLog::new("key".into(), driver.sheet());
    let driver = driver.paste(&"line\n".repeat(20_000));
    log.write(driver.sheet(), driver.place(), None).unwrap();
    let driver = driver.press("x");
    let record = log.write(driver.sheet(), driver.place(), Some(Status::Cancelled)).unwrap();
    assert!(json!(record).to_string().len() < 250);
}

#[test]
fn words_on_a_whole_form_do_not_follow_its_options_to_another_question() {
    let ask = |text| json!([{ "question": text, "header": "Store", "options": ["Postgres", "SQLite"] }]);
    let first = rich(ask("Which store for the cache?")).press("2 enter").typing("only for staging");
    let follows = |text| {
        let mut again = sheet(Tool::Rich, &json!({ "questions": ask(text) }));
        again.carry(first.sheet(), &[Some(0), None].into()).taken.contains(&None)
    };
    assert!(follows("Which store should the cache use?"));
    assert!(!follows("Which store should I delete?"));
}
