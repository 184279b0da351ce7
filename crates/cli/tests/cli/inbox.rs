//! `askform inbox` on a terminal.

use rustix::process::Signal;

use crate::rig::{CTRL_C, DOWN, ENTER, ESCAPE, Home, Pty, RADIO, TEXT};

fn inbox(home: Home, shown: &str) -> Pty {
    home.with("text.json", TEXT).start("exec askform inbox").ready(shown)
}

fn result(pty: &Pty, id: &str) -> serde_json::Value {
    pty.home.pipe(&format!("askform wait {id} --timeout 20")).details()
}

#[test]
fn a_form_arrives_as_a_row_and_can_be_left_answered_and_read_again() {
    let pty = inbox(Home::new(RADIO), "Nothing is waiting");
    let id = pty.home.post("text.json --agent Codex");
    pty.see("❯ Codex · ")
        .see("1 question")
        .until("a notification", |pty| pty.raw().contains("\x1b]777;notify;askform: Codex"));
    pty.press(&[ENTER]).see("─ Codex · ").settle().press(&["half"]);
    pty.home.post("form.json");
    pty.press(&[" a thought", ESCAPE]).see("esc answer later").press(&[ESCAPE]).see("2 waiting");
    pty.press(&[ENTER]).see("❯ half a thought").settle().press(&[ENTER]).settle().press(&[ENTER]).see("1 waiting");
    let details = result(&pty, &id);
    assert!(details["answers"][0]["text"] == "half a thought" && details["via"].is_null());
    pty.see("❯ askform").press(&[DOWN, ENTER]).see("half a thought").press(&[ESCAPE, "q"]);
    assert_eq!(pty.finish_text(), (0, String::new()));
}

#[test]
fn text_survives_a_kill_and_an_answer_from_elsewhere() {
    let home = Home::new(TEXT);
    let id = home.post("form.json");
    let pty = inbox(home, "Why?");
    pty.press(&[ENTER])
        .settle()
        .press(&["mine"])
        .until("the draft", |pty| pty.home.pipe("grep -rq mine .local").code == 0);
    let pty = pty.signal(Signal::KILL).again("exec askform inbox").ready("Why?");
    pty.press(&[ENTER]).see("❯ mine").settle().press(&[" too"]);
    pty.home.pipe(&format!(r#"echo '{{"why":"theirs"}}' | askform answer {id} --answers -"#));
    pty.see("answered somewhere else").press(&[", really"]).see("kept in the");
    pty.settle().press(&[ENTER]).see("Not sent").see("mine too, really").see("theirs");
    assert_eq!(result(&pty, &id)["answers"][0]["text"], "theirs");
}

#[test]
fn declining_takes_two_keys() {
    let home = Home::new(RADIO);
    let id = home.post("form.json");
    let pty = inbox(home, "Which store?");
    pty.press(&["x", DOWN, "x"]).see("x again").see("1 waiting").press(&["x"]).see("not answered");
    assert_eq!(result(&pty, &id)["status"], "cancelled");
}

#[test]
fn a_draft_of_the_command_line_can_be_read() {
    let pty = Home::new(TEXT).open("Why?");
    let pty = pty.press(&["half", CTRL_C]).again("exec askform inbox").ready("Unfinished drafts");
    pty.press(&[ENTER]).see("Not sent").see("half");
}

#[test]
fn a_screen_reader_gets_a_menu() {
    let pty = Home::new(RADIO).start("exec askform inbox --accessible").ready("Nothing is waiting");
    let id = pty.home.post("form.json");
    pty.see("Which form")
        .settle()
        .press(&["1\r"])
        .see("2. Redis")
        .settle()
        .press(&["2\r"])
        .see("Submit")
        .settle()
        .press(&["1\r"]);
    assert_eq!(result(&pty, &id)["answers"][0]["selected"][0]["value"], "Redis");
}
