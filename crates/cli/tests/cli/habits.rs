//! Keys, pastes and files as they really come.

use rustix::process::Signal;

use crate::rig::{CTRL_C, ENTER, Home, RADIO, TEXT};

fn typed(keys: &[&str]) -> String {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(keys).settle().press(&[CTRL_C]).finish().1["answers"][0]["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_keypads_enter_is_enter() {
    let pty = Home::new(RADIO).open("Which store?");
    assert_eq!(
        pty.press(&["\x0e", "\x1bOM"]).settle().press(&["\x1bOM"]).finish().1["answers"][0]["selected"][0]["value"],
        "Redis"
    );
}

#[test]
fn text_is_kept_as_it_was_typed() {
    assert_eq!(typed(&["a", "\x1b[27;2;13~", "b"]), "a\nb");
    assert_eq!(typed(&["ที่", "\x7f"]), "ที");
    assert_eq!(typed(&["\x1b[200~a\tb\x1b[201~"]), "a\tb");
}

#[test]
fn a_long_paste_with_no_brackets_is_whole() {
    let text = "a line of the log\r".repeat(6000) + "end";
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&[&text]).see("end").settle();
    assert!(pty.press(&[CTRL_C]).finish().1["answers"][0]["text"] == text.replace('\r', "\n"));
}

#[test]
fn a_paste_that_never_ends_can_be_cancelled() {
    let (code, details) = Home::new(TEXT).open("Why?").press(&["\x1b[200~half", CTRL_C]).finish();
    assert_eq!((code, &details["answers"][0]["text"]), (130, &"half".into()));
}

#[test]
fn a_default_comes_back_byte_for_byte() {
    let pty = Home::new(r#"{"questions":[{"question":"Rule?","default":"all:\n\tcc a.c\n"}]}"#).open("Rule?");
    assert_eq!(pty.press(&[ENTER]).settle().press(&[ENTER]).finish().1["answers"][0]["text"], "all:\n\tcc a.c\n");
}

#[test]
fn a_crash_restores_the_terminal() {
    for signal in [Signal::ABORT, Signal::ILL] {
        assert_ne!(Home::new(TEXT).open("Why?").signal(signal).finish_text().0, 0);
    }
}

#[test]
fn a_form_in_a_fence_is_read_from_a_pipe() {
    let run = Home::new(format!("```json\n{RADIO}\n```\n")).pipe("askform check <form.json");
    assert!(run.code == 0 && run.stdout.contains("Postgres"), "{}", run.stderr);
}
