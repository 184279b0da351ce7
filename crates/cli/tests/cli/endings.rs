//! Every way out. `finish` checks each time that the terminal is restored.

use rustix::process::Signal;
use serde_json::Value;

use crate::rig::{CTRL_C, ENTER, ESCAPE, Home, Pty, RADIO, TEXT};

const CTRL_Z: &str = "\x1a";

fn half_answered() -> Pty {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&["half"]).see("half");
    pty
}

fn status_and_text(details: &Value) -> (&str, &str) {
    (details["status"].as_str().unwrap(), details["answers"][0]["text"].as_str().unwrap())
}

#[test]
fn cancelling_prints_what_was_typed() {
    // The last is Ctrl+C on a Cyrillic layout, from a terminal that reports keys exactly.
    for keys in [&[CTRL_C][..], &[ESCAPE, ESCAPE], &["\x1b[99;5u"], &["\x1b[1089;5u"]] {
        let (code, details) = half_answered().press(keys).finish();
        assert_eq!((code, status_and_text(&details)), (130, ("cancelled", "half")));
    }
}

#[test]
fn a_signal_is_no_refusal_and_prints_what_was_typed() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let (code, details) = half_answered().signal(signal).finish();
        assert_eq!((code, status_and_text(&details)), (1, ("aborted", "half")));
    }
}

#[cfg(debug_assertions)]
#[test]
fn a_panic_prints_what_was_typed_and_then_its_message() {
    let pty = Home::new(TEXT).start("ASKFORM_PANIC_KEY=f1 askform form.json").ready("Why?");
    let (code, details) = pty.press(&["half", "\x1bOP"]).finish();
    assert_eq!((code, status_and_text(&details)), (1, ("error", "half")));
    assert!(pty.see("internal error").text().starts_with("askform: "));
}

#[test]
fn chat_exits_with_3() {
    let (code, details) = Home::new(RADIO).open("Which store?").press(&["c", ENTER]).finish();
    assert_eq!((code, details["chatAbout"].as_str()), (3, Some("store")));
}

#[test]
fn the_time_out_exits_with_124() {
    for flags in ["", "--accessible"] {
        let home = Home::new(RADIO).with_settings(r#"{"timeoutSeconds":1}"#);
        let (code, details) = home.start(&format!("askform form.json {flags}")).finish();
        assert_eq!((code, details["status"].as_str()), (124, Some("timed_out")));
    }
}

fn suspended() -> Pty {
    let pty = Home::new(TEXT).spawn(&["bash", "--norc", "--noediting", "-i"]);
    pty.see("ready>").press(&["askform form.json >out\r"]).see("Why?").press(&["half", CTRL_Z]).see("Stopped");
    assert!(pty.is_in_usual_modes() && !pty.text().contains("Why?"));
    pty
}

fn result(pty: &Pty) -> Value {
    pty.until("the result", |pty| pty.home.read("out").ends_with("}\n"));
    serde_json::from_str(&pty.home.read("out")).unwrap()
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let pty = suspended();
    pty.press(&["bg\r", "echo $((6 * 7))\r"]).see("42").press(&["fg\r"]).see("half").settle();
    pty.press(&[" more", ENTER, ENTER]);
    assert_eq!(status_and_text(&result(&pty)), ("submitted", "half more"));
}

#[test]
fn a_suspended_form_can_be_killed() {
    assert_eq!(status_and_text(&result(suspended().press(&["kill %1\r"]))), ("aborted", "half"));
}

#[test]
fn a_form_started_in_the_background_fails_and_does_not_hang() {
    let pty = Home::new(TEXT).spawn(&["bash", "--norc", "--noediting", "-i"]);
    assert_eq!(result(pty.see("ready>").press(&["askform form.json >out &\r"]))["error"]["code"], "no_ui");
}

#[test]
fn a_result_that_stdout_cannot_take_goes_to_stderr() {
    let pty = Home::new(TEXT).start("askform form.json | true").ready("Why?");
    pty.press(&["precious", ENTER, ENTER]).see("cannot write to stdout").see(r#""text": "precious""#);
}
