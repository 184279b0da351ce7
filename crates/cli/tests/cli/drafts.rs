//! Drafts on disk.

use rustix::process::Signal;

use crate::rig::{CTRL_C, ENTER, ESCAPE, Home, Pty, TEXT};

fn saved(pty: &Pty, text: &str) {
    pty.until("the draft", |pty| pty.home.pipe(&format!("grep -rq '{text}' .local/state/askform")).code == 0);
}

#[test]
fn text_is_there_the_next_time_until_it_is_submitted() {
    for flags in ["", "--accessible"] {
        let command = format!("exec askform form.json {flags}");
        let pty = Home::new(TEXT).start(&command).ready("Why?");
        saved(pty.press(&["half"]), "half");
        let pty = pty.signal(Signal::KILL).again("exec askform form.json").ready("❯ half");
        assert_eq!(pty.press(&[" more", ESCAPE, ESCAPE]).finish().0, 130);
        let pty = pty.again("exec askform form.json").ready("❯ half more");
        assert_eq!(pty.press(&[ENTER, ENTER]).finish().1["answers"][0]["text"], "half more");
        pty.again("exec askform form.json").see("Your answer");
    }
}

#[test]
fn the_folder_is_private_and_a_script_never_reads_a_draft() {
    let pty = Home::new(TEXT).open("Why?");
    pty.press(&["half", CTRL_C]).finish();
    let open = pty.home.pipe(
        "find .local/state/askform -type f ! -perm 600 -o -type d ! -perm 700; grep -rL '\"version\":2' .local/state",
    );
    assert_eq!((open.stdout, open.stderr), (String::new(), String::new()));
    assert!(pty.home.pipe("echo '{}' | askform form.json --answers -").stderr.contains("needs an answer"));
}

#[test]
fn a_folder_that_cannot_be_written_is_a_warning() {
    let pty =
        Home::new(TEXT).with("taken", "").start("ASKFORM_HOME=taken/state askform form.json").ready("Draft not saved");
    assert_eq!(pty.press(&["whole", ENTER, ENTER]).finish().1["answers"][0]["text"], "whole");
}

#[test]
fn what_the_external_editor_has_saved_survives_a_kill() {
    let home = Home::new(TEXT).with("editor", "tty >device; echo precious >\"$1\"; sleep 20");
    let pty = home.start("export EDITOR='sh editor'; exec askform form.json").ready("Why?");
    saved(pty.press(&["\x07"]), "precious");
    assert_ne!(pty.home.read("device").trim(), "/dev/tty");
    pty.signal(Signal::KILL).again("exec askform form.json").see("❯ precious");
}

#[test]
fn in_accessible_mode_a_key_ends_the_time_out_and_escape_keeps_the_line() {
    let home = Home::new(TEXT).with_settings(r#"{"timeoutSeconds":1}"#);
    let pty = home.start("exec askform form.json --accessible");
    pty.see("Why?").press(&["s", "l", "o", "w", "x", "\x7f", "l", "y", ESCAPE]).see("Your answer: slowly");
    assert_eq!(pty.press(&[CTRL_C]).finish().1["answers"][0]["text"], "slowly");
}
