//! One plain prompt at a time.

use rustix::process::Signal;

use crate::rig::{CTRL_C, Home, Pty, RADIO, TEXT, fixture};

fn accessible(form: &str, shown: &str) -> Pty {
    Home::new(form).start("exec askform form.json --accessible").ready(shown)
}

#[test]
fn a_whole_form_is_answered_by_numbers_and_words_with_no_escape_codes() {
    let pty = accessible(&fixture("plan.json"), "Redis");
    pty.press(&["99\r", "\r", "2\r"]).see("Which workers").press(&["2\r", "done\r"]);
    let (code, details) = pty.see("When may").press(&["Sunday\r", "submit\r"]).finish();
    let answers = &details["answers"];
    assert_eq!((code, answers[0]["selected"][0]["value"].as_str()), (0, Some("redis")));
    assert_eq!(answers[1]["selected"][0]["value"], "Billing");
    assert_eq!(answers[2]["text"], "Sunday");
    assert!(!pty.raw().contains('\x1b'));
}

#[test]
fn a_dumb_terminal_or_the_setting_turns_it_on() {
    Home::new(RADIO).start("TERM=dumb askform form.json").see("  1. Postgres\n  2. Redis\n  3. Other…");
    Home::new(RADIO).with_settings(r#"{"accessible":true}"#).open("  1. Postgres");
}

#[test]
fn the_lines_of_a_paste_are_one_answer() {
    let (code, details) =
        accessible(TEXT, "Why?").press(&["one\r2\rthree", "\r"]).see("Review").press(&[CTRL_C]).finish();
    assert_eq!((code, details["answers"][0]["text"].as_str()), (130, Some("one\n2\nthree")));
}

#[test]
fn the_end_of_input_is_no_answer() {
    let (code, details) = accessible(RADIO, "Redis").press(&["1", "\x04", "\x04"]).finish();
    assert_eq!((code, details["status"].as_str()), (1, Some("aborted")));
    assert_eq!(details["answers"][0]["state"], "unanswered");
}

#[test]
fn a_half_typed_line_survives_ctrl_c_and_sigterm() {
    let (code, details) = accessible(TEXT, "Why?").press(&["half", CTRL_C]).finish();
    assert_eq!((code, details["answers"][0]["text"].as_str()), (130, Some("half")));
    let (code, details) = accessible(TEXT, "Why?").press(&["half"]).signal(Signal::TERM).finish();
    assert_eq!((code, details["answers"][0]["text"].as_str()), (1, Some("half")));
}

#[test]
fn numbers_tick_several_or_say_why_not_and_a_tick_prints_one_line() {
    let pty =
        accessible(r#"{"questions":[{"question":"Which?","type":"checkbox","options":["a","b","c","d"]}]}"#, "Which?");
    pty.press(&["77\r"]).see("no such entry").press(&["1-2\r"]).see("2. [x] b").press(&["4\r"]).see("4. [x] d");
    assert_eq!(pty.raw().matches("Which?").count(), 1);
    let (_, details) = pty.press(&["?\r"]).see("Tick several").press(&["done\r", "submit\r"]).finish();
    assert_eq!(
        (details["answers"][0]["selected"].as_array().unwrap().len(), details["answers"][0].get("note")),
        (3, None)
    );
    accessible(RADIO, "Redis").press(&["1,2\r"]).see("Only one number");
}

#[test]
fn a_question_mark_asks_for_the_prompt_again_and_is_no_answer() {
    let (_, details) = accessible(TEXT, "Why?").press(&["?\r", "so\r"]).see("Review").press(&[CTRL_C]).finish();
    assert_eq!(details["answers"][0]["text"], "so");
    assert!(!accessible(RADIO, "Redis").press(&["?\r"]).see("Other words").raw().contains("Tick"));
}
