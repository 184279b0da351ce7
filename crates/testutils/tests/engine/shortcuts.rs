//! Accepting the rest, delegating and asking back.

use askform_core::{Ending, Sheet};
use askform_session::{DraftLog, History};
use askform_testutils::{Driver, Talk, fixture, form_of_script, rich, sheet};
use askform_tools::Tool;
use askform_tui::Room;
use serde_json::{Value, json};

fn interview() -> Driver {
    Driver::new(Tool::Rich, &fixture("interview.json"))
}

fn having(driver: &Driver, field: &str) -> Vec<usize> {
    (0..12).filter(|&question| !driver.answer(question)[field].is_null()).collect()
}

#[test]
fn the_interview_takes_three_keys() {
    let mut driver = interview().shows("R accept rest").press("R").shows("Rank what matters").press("enter");
    insta::assert_snapshot!(driver.view());
    let driver = driver.press("enter");
    assert_eq!(
        (driver.ending, having(&driver, "accepted")),
        (Some(Ending::Submitted), vec![0, 1, 3, 4, 5, 6, 7, 8, 9])
    );
    assert_eq!((driver.selected(4).len(), &driver.answer(6)["text"]), (3, &json!("10")));
    assert!(driver.reply().text.contains("accepted with the rest in one key): \"Fat\""));
}

#[test]
fn accepting_leaves_the_users_own_answers_and_takes_their_follow_ups() {
    let driver = interview().press("tab 2 R");
    assert_eq!(
        (having(&driver, "accepted")[..3].to_vec(), driver.selected(2)),
        (vec![0, 2, 3], vec!["New instance".into()])
    );
    let driver = driver.press("left 2 u u").shows("Where do pending");
    assert_eq!((having(&driver, "accepted"), driver.selected(1)), (vec![], vec!["Redis streams".into()]));
}

#[test]
fn undoing_a_shortcut_keeps_what_was_answered_since() {
    let driver = interview().press("R tab tab tab 2 tab u");
    assert_eq!((having(&driver, "accepted"), driver.selected(0)), (vec![], vec!["At most once".into()]));
}

#[test]
fn a_recommendation_that_breaks_a_limit_is_not_taken() {
    let options = json!([{ "label": "a", "recommended": true }, { "label": "b", "recommended": true }]);
    let driver = rich(json!([{ "question": "Which?", "type": "checkbox", "max": 1, "options": options }])).press("R");
    assert_eq!(driver.shows("No recommendation is left").answer(0)["state"], "unanswered");
}

#[test]
fn a_delegated_question_has_no_answer_and_blocks_nothing() {
    let driver = interview().press("enter d").shows("Left to the agent · u undo").press("D").shows("the agent decides");
    let driver = driver.press("enter");
    assert_eq!(
        (driver.ending, having(&driver, "delegated")),
        (Some(Ending::Submitted), vec![1, 3, 4, 5, 6, 7, 8, 10, 11])
    );
    assert!(
        driver.answer(6)["state"] == "unanswered"
            && driver.answer(6)["text"].is_null()
            && driver.selected(10).is_empty()
    );
    assert!(driver.reply().text.contains("leaves this to you"));
}

#[test]
fn each_has_a_key_that_works_while_typing() {
    let form = || rich(json!([{ "question": "Port?", "default": "80" }, "Why?"]));
    let driver = form().shows("alt+r accept rest · alt+d you decide").press("alt+r alt+d").shows("Review your answers");
    assert_eq!([&driver.answer(0)["accepted"], &driver.answer(1)["delegated"]], [true, true]);
    assert_eq!(driver.press("alt+u alt+u").shows("Port?").answer(0)["state"], "default");
    assert_eq!(form().press("alt+e").answer(1)["delegated"], true);
    assert!(form().press("'8080' alt+d").answer(0)["delegated"].is_null());
    form().press("alt+v").shows("/ search");
}

#[test]
fn typing_on_the_chat_row_asks_back_and_enter_alone_still_ends_the_form() {
    let form = || {
        rich(json!([{ "question": "Store?", "options": ["A", "B"] }, { "question": "Size?", "options": ["S", "L"] }]))
    };
    let driver = form()
        .press("c")
        .shows("or type a question")
        .press("'what_is_B?' enter enter")
        .shows("? Your question: what is B?");
    let driver = driver.press("enter");
    assert_eq!(
        (driver.ending, &driver.answer(0)["asks"], &driver.answer(0)["state"]),
        (Some(Ending::Submitted), &json!("what is B?"), &json!("unanswered"))
    );
    assert!(driver.reply().text.contains("about question 1. Act on their other answers"));
    assert_eq!(form().press("c enter").ending, Some(Ending::Chat(Some(0))));
    assert_eq!(form().press("c x backspace enter").ending, Some(Ending::Chat(Some(0))));
}

#[test]
fn words_that_start_with_a_shortcut_are_words() {
    for text in ["do it later", "Drop it all", "Run both", "don't", "Rust"] {
        let driver = rich(json!([{ "question": "Q", "options": [{ "label": "A", "recommended": true }, "B"] }]))
            .typing(&format!("{text}\n"));
        let answer = driver.answer(0);
        assert_eq!(
            [&answer["text"], &answer["accepted"], &answer["delegated"]],
            [&json!(text), &Value::Null, &Value::Null]
        );
    }
}

#[test]
fn a_program_gets_every_required_answer_unless_it_allows_otherwise() {
    let opened = |tool: Tool, allows: bool| {
        let args = json!({ "allowDelegate": allows, "questions": [{ "question": "Q", "options": ["A", "B"] }] });
        let sheet = Sheet::new(form_of_script(tool, &args).unwrap());
        Driver::with(tool, sheet, "", |_| {}).view().contains("you decide")
    };
    assert_eq!(
        [opened(Tool::Rich, false), opened(Tool::Rich, true), opened(Tool::AskUser, true)],
        [false, true, false]
    );
}

#[test]
fn a_draft_keeps_all_three() {
    let driver = interview().press("d c 'why?' enter R");
    let (written, mut read) = (driver.sheet(), sheet(Tool::Rich, &fixture("interview.json")));
    let record = DraftLog::new(String::new(), written).write_whole(written, driver.place(), None);
    History::new(&[json!(record)]).replay(&mut read);
    assert_eq!([having(&driver, "delegated"), having(&driver, "asks")], [[0], [1]]);
    assert_eq!(
        Tool::Rich.reply(&read, Ending::Submitted).details,
        Tool::Rich.reply(written, Ending::Submitted).details
    );
}

#[test]
fn plain_prompts_have_them_too() {
    let mut talk = Talk::new(&fixture("interview.json"), Room::default());
    talk.pick("or ask it").pick("decide this").pick("or ask it").pick("Ask a question");
    talk.prompts().reply(Some("why?"));
    talk.pick("Accept the recommendations").pick("Done");
    assert!(
        ["Delivery: the agent decides", "Your question: why?", "Fat (as recommended)"]
            .iter()
            .all(|text| talk.title().contains(text))
    );
    assert!(talk.pick("Take back").title().contains("How are payloads signed?"));
}

#[test]
fn enter_from_the_review_walks_what_is_missing() {
    let question = |name: &str| json!({ "question": format!("{name}?"), "options": ["a", "b"] });
    let driver = rich(json!([question("One"), question("Two"), question("Three")])).press("tab enter tab enter");
    driver.shows(" One?").press("enter").shows("3 / 3").press("enter").shows("3 ✓ Three? a");
}

#[test]
fn typing_replaces_a_short_default_and_an_arrow_keeps_it() {
    let typed = |default: &str, keys: &str| {
        rich(json!([{ "question": "Q", "default": default }])).press(keys).answer(0)["text"].take()
    };
    assert_eq!([typed("10", "'30'"), typed("10", "right '0'"), typed("a\nb", "'c'")], ["30", "100", "a\nbc"]);
}
