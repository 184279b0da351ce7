//! Input that was not meant as an answer, and the time-out.

use askform_core::Ending;
use askform_testutils::{Driver, rich, sheet};
use askform_tools::Tool;
use askform_tui::Input;
use serde_json::json;

fn yes_or_no(tool: Tool, count: usize) -> Driver {
    let questions: Vec<_> =
        (0..count).map(|n| json!({ "question": format!("Drop table {n}?"), "options": ["Yes", "No"] })).collect();
    Driver::new(tool, &json!({ "questions": questions }))
}

fn repeat_enter(driver: &mut Driver, first: u64, interval: u64) {
    for pause in [first].into_iter().chain([interval; 40]) {
        driver.wait(pause);
        driver.key("enter", 0);
    }
    driver.wait(2000);
}

#[test]
fn keys_that_choose_do_nothing_for_the_first_300_ms() {
    for key in ["enter", "space", "1"] {
        let mut driver = yes_or_no(Tool::AskUser, 1);
        driver.key(key, 299);
        driver.wait(2000);
        assert_eq!((driver.selected(0).len(), driver.ending), (0, None), "{key}");
        assert_eq!(driver.press(key).selected(0), ["Yes"]);
    }
}

#[test]
fn a_held_enter_acts_once() {
    // The pause before repeating and the interval, as on X11, Windows and macOS.
    for (pause, interval) in
        [(660, 40), (250, 33), (500, 83), (225, 30), (250, 83), (100, 111), (250, 111), (2000, 111)]
    {
        for count in [1, 3] {
            let mut driver = yes_or_no(Tool::Rich, count);
            driver = driver.press("enter");
            repeat_enter(&mut driver, pause, interval);
            let answered = (0..count).filter(|&question| !driver.selected(question).is_empty()).count();
            assert_eq!((answered, driver.ending), (1, None), "{pause} then {interval} ms");
        }
    }
}

#[test]
fn an_enter_held_since_before_the_form_does_nothing() {
    for first in [10, 450] {
        let mut driver = yes_or_no(Tool::AskUser, 1);
        repeat_enter(&mut driver, first, 33);
        assert_eq!((driver.selected(0).len(), driver.ending), (0, None));
    }
}

#[test]
fn quick_deliberate_enters_all_count() {
    let mut driver = yes_or_no(Tool::Rich, 3);
    for pause in [400, 300, 310, 130] {
        driver.wait(pause);
        driver.key("enter", 0);
    }
    driver.wait(200);
    assert_eq!(driver.ending, Some(Ending::Submitted));
}

#[test]
fn an_enter_that_the_terminal_saw_released_is_never_doubted() {
    let mut driver = yes_or_no(Tool::Rich, 2);
    assert!(!driver.screen().takes_repeat("enter") && driver.screen().takes_repeat("down"));
    for pause in [400, 300, 90] {
        driver.key("enter", pause);
        driver.screen().released("enter");
    }
    assert_eq!(driver.ending, Some(Ending::Submitted));
}

#[test]
fn a_paste_cannot_run_through_a_form() {
    let driver = yes_or_no(Tool::AskUser, 1).paste("1\n\n\n");
    assert_eq!((driver.selected(0).len(), &driver.answer(0)["text"], driver.ending), (0, &json!("1"), None));
    let mut unbracketed = Driver::new(Tool::Choices, &json!({ "question": "Name?" }));
    unbracketed.wait(2000);
    for key in ["a", "enter", "b", "enter", "enter"] {
        unbracketed.key(key, 1);
    }
    unbracketed.wait(2000);
    assert_eq!((&unbracketed.answer(0)["text"], unbracketed.ending), (&json!("a\nb"), None));
}

#[test]
fn the_click_that_refocuses_the_terminal_changes_nothing() {
    for reports_focus_first in [true, false] {
        let mut driver = rich(json!([{ "question": "Q", "options": ["Yes"] }]));
        driver.send(Input::Focus(false), 1000);
        if reports_focus_first {
            driver.send(Input::Focus(true), 1000);
        }
        driver.send(Input::Click { x: 8, y: 3 }, 5);
        assert!(driver.selected(0).is_empty());
        assert_eq!(driver.click("Yes").selected(0), ["Yes"]);
    }
}

#[test]
fn the_time_out_counts_down_and_stops_for_good_at_a_key() {
    let form = || {
        Driver::with(
            Tool::Rich,
            sheet(Tool::Rich, &json!({ "question": "Q", "options": ["a"] })),
            r#"{"timeoutSeconds": 90}"#,
            |_| {},
        )
    };
    let mut untouched = form().shows("closes in 1:30");
    untouched.wait(89_000);
    untouched = untouched.shows("closes in 0:01");
    untouched.wait(1000);
    assert!(untouched.reply().text.contains("nobody answered"));
    let mut touched = form().press("x").hides("closes in");
    assert_eq!(touched.wake_at(), None);
}

#[test]
fn the_lines_of_an_unbracketed_paste_stay_in_their_field() {
    let mut driver = rich(json!(["Log?", { "question": "Drop?", "options": ["Yes", "No"] }]));
    driver.wait(2000);
    for key in ["a", "enter", "1", "space", "b", "enter", "c", "enter"] {
        driver.key(key, 1);
    }
    assert_eq!((&driver.answer(0)["text"], driver.selected(1).len()), (&json!("a\n1 b\nc"), 0));
}
