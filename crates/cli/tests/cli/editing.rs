//! Typing, pasting and the external editor.

use rustix::process::Signal;
use serde_json::Value;

use crate::rig::{CTRL_C, DOWN, ENTER, ESCAPE, Home, LEFT, Pty, RADIO, TEXT, UP};

const BACKSPACE: &str = "\x7f";
const CTRL_G: &str = "\x07";

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn text_at_cancel(pty: &Pty) -> Value {
    pty.press(&[CTRL_C]).finish().1["answers"][0]["text"].take()
}

fn with_editor(script: &str, variables: &str) -> Pty {
    Home::new(TEXT).with("editor", script).start(&format!("exec env {variables} askform form.json")).ready("Why?")
}

#[test]
fn lines_and_wide_characters_are_typed_and_submitted() {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&["one", "\x1b\r", "two", "\n", "three", "\x1b[13;2u", "検索 é"]).see("検索 é");
    let (row, column) = pty.find("three");
    assert_eq!(pty.screen().cursor_position(), (row + 1, column + 6));
    let (code, details) = pty.press(&[ENTER, ENTER]).finish();
    assert_eq!((code, details["answers"][0]["text"].as_str()), (0, Some("one\ntwo\nthree\n検索 é")));
}

#[test]
fn a_grapheme_is_passed_and_deleted_whole() {
    let pty = Home::new(TEXT).open("Why?");
    assert_eq!(text_at_cancel(pty.press(&["a👨‍👩‍👧e\u{301}", LEFT, BACKSPACE, "b"])), "abe\u{301}");
}

#[test]
fn readline_keys_and_undo_work() {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&["one two three", "\x17", "\x01", "\x19", " "]).see("three one two");
    pty.press(&["\x0b"]).until("the cut", |pty| !pty.text().contains("one two"));
    assert_eq!(text_at_cancel(pty.press(&["\x1f"])), "three one two");
}

#[test]
fn arrows_move_through_wrapped_rows() {
    let pty = Home::new(TEXT).open("Why?");
    let (first, second) = ("a".repeat(50), "b".repeat(50));
    pty.press(&[&format!("{first} {second}"), UP, "X", DOWN, "Y"]);
    assert_eq!(text_at_cancel(&pty), format!("{first}X {second}Y"));
}

#[test]
fn a_paste_is_text_and_never_keys() {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&["[]", LEFT, &pasted("one\r\n\ttwo\r\x03\x1b[31mthree"), "!"]);
    assert_eq!(text_at_cancel(&pty), "[one\n\ttwo\n[31mthree!]");
    let pty = Home::new(RADIO).open("Which store?");
    let (_, details) = pty.press(&[&pasted("2\r\r")]).see("Other: 2").press(&[CTRL_C]).finish();
    assert_eq!(details["answers"][0]["selected"], serde_json::json!([]));
}

#[test]
fn a_long_paste_arrives_whole() {
    let text = "検索 and more\n".repeat(5000) + "end";
    let pty = Home::new(TEXT).open("Why?");
    assert_eq!(text_at_cancel(pty.press(&[&pasted(&text)]).see("end")), text);
}

#[test]
fn a_key_that_begins_an_escape_sequence_swallows_nothing() {
    let pty = Home::new(TEXT).open("Why?");
    assert_eq!(text_at_cancel(pty.press(&["\x1b]", "a", "\x1bP", "b", ESCAPE])), "ab");
}

#[test]
fn visual_gets_the_text_and_the_usual_terminal() {
    let script = r#"stty -g >during; text=$(cat "$2"); echo "$text, edited with $1" >"$2""#;
    let pty = with_editor(script, "VISUAL='sh editor --wait' EDITOR=false");
    pty.press(&["$(draft)", CTRL_G]).see("$(draft), edited with --wait");
    assert_eq!(pty.home.read("during"), pty.home.read("before"));
    assert_eq!(text_at_cancel(&pty), "$(draft), edited with --wait");
}

#[test]
fn the_editor_has_the_keyboard_to_itself() {
    let pty = with_editor(r#"echo editing; head -n 1 >"$1""#, "EDITOR='sh editor'");
    pty.press(&[CTRL_G]).see("editing").press(&["typed there\r"]).see("Why?");
    assert_eq!(text_at_cancel(&pty), "typed there");
}

#[test]
fn a_failed_editor_changes_nothing() {
    let pty = with_editor(r#"echo spoiled >"$1"; exit 7"#, "EDITOR='sh editor'");
    assert_eq!(text_at_cancel(pty.press(&["draft", CTRL_G]).see("The external editor failed")), "draft");
}

#[test]
fn sigterm_during_the_editor_keeps_what_it_had_saved() {
    let pty = with_editor(r#"echo saved >"$1"; echo editing; exec sleep 100"#, "EDITOR='exec sh editor'");
    let (_, details) = pty.press(&[CTRL_G]).see("editing").signal(Signal::TERM).finish();
    assert_eq!((details["status"].as_str(), details["answers"][0]["text"].as_str()), (Some("aborted"), Some("saved")));
}
