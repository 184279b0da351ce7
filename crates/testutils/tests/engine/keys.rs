//! What each key and click does to the answers.

use askform_core::Ending;
use askform_testutils::{Driver, checkbox, fixture, rich, sheet};
use askform_tools::Tool;
use askform_tui::{Effect, Input, Line};
use serde_json::json;

fn radio() -> Driver {
    rich(json!([{ "question": "Which?", "options": ["A", { "label": "B", "recommended": true }, "C"] }]))
}

#[test]
fn a_recommendation_holds_the_cursor_but_is_no_answer() {
    let driver = radio().shows("❯ ( ) B ★").press("tab enter").shows("needs an answer");
    assert_eq!((driver.ending, &driver.answer(0)["state"]), (None, &json!("unanswered")));
}

#[test]
fn space_and_digits_choose_and_stay() {
    let driver = radio().press("space 3").shows("❯ (•) C").press("tab shift+tab").shows("❯ (•) C");
    assert_eq!((driver.selected(0), driver.ending), (vec!["C".into()], None));
}

#[test]
fn other_text_is_the_answer_until_an_option_is_chosen_and_then_a_remark() {
    let driver = radio().press("1 G down enter 'mine' escape");
    assert_eq!((driver.selected(0).len(), &driver.answer(0)["text"]), (0, &json!("mine")));
    let driver = driver.press("2").shows("Remark: mine").press("enter enter");
    assert!(driver.reply().text.contains("Answer: \"B\"\n   Remark:\n   > mine"));
}

#[test]
fn enter_on_an_empty_other_returns_to_the_rows() {
    let driver = radio().press("G down enter enter").shows("❯ ( ) Other…");
    assert_eq!(driver.answer(0)["state"], "unanswered");
}

#[test]
fn a_default_stays_a_default_until_it_is_confirmed_or_changed() {
    let form = || {
        rich(
            json!([{ "question": "A?", "options": ["x", "y"], "default": ["y"] }, { "question": "B?", "default": ["text"] }]),
        )
    };
    let states = |driver: Driver| [0, 1].map(|question| driver.answer(question)["state"].take());
    assert_eq!(states(form().press("tab tab enter")), ["default", "default"]);
    assert_eq!(states(form().press("enter enter enter")), ["answered", "answered"]);
    assert_eq!(states(form().press("down enter 'z' backspace tab right 'z' backspace")), ["default", "default"]);
    assert_eq!(states(form().press("1 u tab 's'")), ["default", "answered"]);
}

#[test]
fn default_ticks_stay_a_default_beside_typed_text() {
    let driver = rich(json!([{ "question": "Q", "type": "checkbox", "options": ["a", "b"], "default": ["a"] }]));
    let reply = driver.press("G down enter 'mine' tab enter").reply();
    assert_eq!(reply.details["answers"][0]["state"], "default");
    assert!(reply.text.contains("neither confirmed nor changed: \"a\"") && reply.text.contains("> mine"));
}

#[test]
fn min_and_max_give_their_reason_in_place() {
    let driver =
        rich(json!([{ "question": "Q", "type": "checkbox", "options": ["a", "b", "c", "d"], "min": 2, "max": 3 }]));
    let driver = driver.shows("choose 2 to 3").press("1 enter").shows("! Choose at least 2 options");
    let driver = driver.press("A").shows("! Choose at most 3").press("2 3 4").shows("! Choose at most 3");
    assert_eq!(driver.selected(0), ["a", "b", "c"]);
}

#[test]
fn none_is_an_answer_only_with_min_0_and_once_confirmed() {
    let form = || rich(json!([{ "question": "Q", "type": "checkbox", "options": ["a"], "min": 0 }]));
    assert_eq!(form().press("space space").answer(0)["state"], "unanswered");
    assert!(form().press("enter enter").reply().text.contains("Answer: none."));
    checkbox(&["a"]).press("enter").shows("needs an answer");
}

#[test]
fn the_review_reopens_a_question_and_returns() {
    let driver = Driver::new(Tool::Rich, &fixture("plan.json")).press("enter space enter enter up up up enter");
    let driver = driver.shows("[Store]").press("down enter").shows("[Review]").press("enter");
    assert_eq!((driver.selected(0), driver.ending), (vec!["Redis".into()], Some(Ending::Submitted)));
}

#[test]
fn escape_backs_out_one_step_at_a_time() {
    let driver = checkbox(&["apple", "pear"])
        .press("/ 'pea' enter n 'ripe' escape")
        .hides("apple")
        .press("escape")
        .shows("apple");
    assert_eq!((driver.ending, &driver.answer(0)["unselected"][1]["note"]), (None, &json!("ripe")));
    assert_eq!(driver.press("escape").ending, Some(Ending::Cancelled));
    assert_eq!(checkbox(&["a"]).press("n 'x' ctrl+c").ending, Some(Ending::Cancelled));
}

#[test]
fn follow_ups_come_and_go_through_chains_and_keep_their_drafts() {
    let driver = rich(json!([
        { "id": "a", "question": "A?", "options": ["yes", "no"] },
        { "id": "b", "question": "B?", "options": ["x", "y"], "when": { "id": "a", "is": ["yes"] } },
        { "id": "c", "question": "C?", "when": { "id": "b", "is": ["x"] } },
    ]));
    let driver = driver.shows("1 / 3").press("enter").shows("2 / 3").press("enter 'kept'").shows("3 / 3");
    let driver = driver.press("tab tab 2").shows("1 / 3");
    assert_eq!(
        (&driver.answer(2)["state"], driver.answer(2).get("text"), driver.selected(1).len()),
        (&json!("hidden"), Some(&json!("kept")), 0)
    );
    let driver = driver.press("1");
    assert_eq!(driver.answer(2)["text"], "kept");
    let text = driver.press("2 enter enter").reply().text;
    assert!(text.contains("Not asked") && !text.contains("kept"));
}

#[test]
fn a_ranking_is_an_answer_only_once_moved_or_confirmed() {
    let form = || rich(json!([{ "question": "Order?", "type": "rank", "options": ["a", "b", "c"] }]));
    assert_eq!((form().selected(0).len(), &form().answer(0)["state"]), (0, &json!("unanswered")));
    assert_eq!(form().press("enter").selected(0), ["a", "b", "c"]);
    assert_eq!(form().press("J J J K").shows("❯  2. a").selected(0), ["b", "a", "c"]);
    assert_eq!(form().press("G 1").selected(0), ["c", "a", "b"]);
    assert_eq!(form().press("J J u").selected(0), ["b", "a", "c"]);
}

#[test]
fn bulk_keys_act_on_what_the_filter_shows_and_can_be_undone() {
    let driver = checkbox(&["red apple", "green apple", "pear", "plum"]).press("3 / 'apl' enter A");
    assert_eq!(driver.selected(0), ["red apple", "green apple", "pear"]);
    let driver = driver.press("0");
    assert_eq!(driver.selected(0), ["pear"]);
    let driver = driver.press("escape A u u u");
    assert_eq!(driver.selected(0), ["pear"]);
    driver.press("u u").shows("Nothing to undo");
}

#[test]
fn the_filter_finds_one_of_ten_thousand_and_marks_the_match() {
    let labels: Vec<String> = (0..10_000).map(|n| format!("e\u{301}tape {n}")).collect();
    let mut driver =
        rich(json!([{ "question": "Q", "options": labels }])).press("/ '9876' enter").shows("❯ ( ) e\u{301}tape 9876");
    let frame = driver.frame(driver.size);
    let marked: String =
        frame.lines.iter().flat_map(Line::spans).filter(|span| span.style.underline).map(|span| span.text).collect();
    assert_eq!(marked, "9876");
}

#[test]
fn a_click_marks_or_switches_and_never_ends_the_form() {
    let driver = Driver::new(Tool::Rich, &fixture("plan.json"))
        .click("Redis")
        .click("Chat about")
        .click("Workers")
        .click("Billing");
    let driver = driver.click("Review").click("Anything to add");
    assert_eq!(
        (driver.selected(0), driver.selected(1), driver.ending),
        (vec!["Redis".into()], vec!["Billing".into()], None)
    );
}

#[test]
fn the_wheel_scrolls_the_pane_under_it_and_leaves_the_rest_to_the_host() {
    let mut driver = Driver::new(Tool::Rich, &fixture("plan.json")).sized(120, 40).press("down");
    assert_eq!(driver.send(Input::Wheel { x: 5, y: 16, lines: 3 }, 0), Effect::Ignored);
    driver.send(Input::Wheel { x: 90, y: 16, lines: 3 }, 0);
    driver.shows(" 4-");
    let mut picker = Driver::new(Tool::Picker, &fixture("audit.json"));
    picker.send(Input::Wheel { x: 5, y: 10, lines: 3 }, 0);
    picker.shows("❯ [ ] ERR2");
}

#[test]
fn the_picker_has_its_own_keys() {
    let picker = || Driver::new(Tool::Picker, &fixture("audit.json"));
    let count = |script: &str| picker().press(script).selected(0).len();
    assert_eq!(["a", "a a", "a G a n", "A", "A A", "A N", "A 0"].map(count), [9, 0, 9, 25, 0, 0, 0]);
    let details = picker().press("tab 'kept' enter tab '_not' escape escape").reply().details;
    assert_eq!((&details["selected"], &details["unselected"][0]["note"]), (&json!([]), &json!("kept")));
}

#[test]
fn the_last_enter_of_pi_choices_submits_unless_something_was_skipped() {
    let args = json!({ "questions": [{ "id": "a", "question": "A?", "options": ["x"] }, { "id": "b", "type": "input", "question": "B?" }] });
    let driver =
        Driver::new(Tool::Choices, &args).hides("Other").hides("Chat").press("tab 'y' enter").shows("needs an answer");
    assert_eq!(driver.press("enter enter").reply().details["answers"], json!({ "a": "x", "b": "y" }));
    for back in ["enter", "backspace"] {
        Driver::new(Tool::Choices, &args)
            .press("enter")
            .shows("B?")
            .press(back)
            .shows("A?")
            .press("backspace")
            .shows("A?");
    }
}

#[test]
fn the_users_keys_replace_the_defaults_in_the_form_and_its_hints() {
    let sheet = sheet(Tool::Rich, &fixture("plan.json"));
    let driver = Driver::with(Tool::Rich, sheet, r#"{"keys": {"note": ["m"]}}"#, |_| {}).shows("m note");
    driver.press("n").hides("note:").press("backspace m").shows("note:");
}

#[test]
fn typing_on_the_other_row_fills_it_in() {
    for text in ["skip_B", "8080", "漢"] {
        let driver = radio().press(&format!("G down '{text}' enter"));
        assert_eq!((driver.selected(0).len(), &driver.answer(0)["text"]), (0, &json!(text.replace('_', " "))));
    }
}

#[test]
fn clearing_an_optional_default_says_none_and_min_0_does_not_waive_required_text() {
    let optional = rich(
        json!([{ "question": "Q", "type": "checkbox", "options": ["a", "b"], "default": ["a"], "required": false, "min": 2 }]),
    );
    assert!(optional.press("space enter enter").reply().text.contains("Answer: none."));
    rich(json!([{ "question": "Q", "min": 0, "max": 0 }])).press("enter").shows("needs an answer");
}

#[test]
fn a_follow_up_can_depend_on_other() {
    let form = rich(
        json!([{ "id": "a", "question": "A?", "options": ["x"] }, { "question": "Why?", "when": { "id": "a", "is": ["Other"] } }]),
    );
    form.hides("Why").press("down 'mine' enter").shows("Why?");
}
