//! A secret reaches its asker, and nothing else.

use serde_json::json;

use crate::rig::{CTRL_C, ENTER, Home, Pty};

const CANARY: &str = "canary@7f3a";
const KEYS: &str =
    r#"{"questions":[{"id":"key","question":"Which key?","format":"secret","options":["From the vault","None"]}]}"#;

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[track_caller]
fn assert_only_the_asker_has_it(pty: &Pty) {
    let (code, details) = pty.finish();
    let answer = &details["answers"][0];
    assert_eq!((code, &answer["text"], &answer["note"]), (0, &json!(CANARY), &json!(null)));
    assert!(!pty.raw().contains("7f3a"));
    assert_eq!(pty.home.pipe("grep -rl 7f3a .").stdout, "./out\n");
}

#[test]
fn a_paste_on_a_chosen_option_is_the_secret() {
    let pty = Home::new(KEYS).open("Which key?");
    assert_only_the_asker_has_it(pty.press(&["1", &pasted(CANARY), ENTER, ENTER]));
}

#[test]
fn a_second_paste_after_review_replaces_the_first() {
    let pty = Home::new(r#"{"questions":[{"question":"Token?","format":"secret"}]}"#).open("Token?");
    pty.press(&[&pasted("first"), ENTER]).see("Review your").press(&["\x1b[Z"]).see("Token?");
    assert_only_the_asker_has_it(pty.press(&[&pasted(CANARY), ENTER, ENTER]));
}

#[test]
fn a_paste_at_a_plain_menu_is_the_secret() {
    let pty = Home::new(KEYS).start("exec askform form.json --accessible").ready("From the vault");
    pty.press(&[CANARY, ENTER]).see("Review your").settle();
    assert_only_the_asker_has_it(pty.press(&["1\r"]));
}

#[test]
fn an_optional_secret_is_asked_for_again_when_its_form_is_reopened() {
    let home = Home::new(r#"{"questions":[{"question":"Token?","format":"secret","required":false}]}"#);
    let id = home.post("form.json");
    let pty = home.start("exec askform inbox").ready("Token?");
    pty.press(&[ENTER]).see("Not saved as a draft").settle().press(&[&pasted(CANARY), ENTER]).see("Review your");
    pty.press(&[CTRL_C]).see("1 waiting").press(&[ENTER]).see("Review your").settle().press(&[ENTER]);
    pty.see("Type it again");
    assert_eq!(pty.home.pipe(&format!("askform wait {id} --timeout 0")).code, 75);
}

#[test]
fn a_secrets_file_is_no_document_however_its_path_is_spelled() {
    let home = Home::new("").with(".local/state/askform/secrets-1/19b5", CANARY);
    home.pipe("ln -s .local/state/askform/secrets-1/19b5 plan.md; ln -s .local/state/askform/secrets-1 notes");
    for file in
        [".local/state/askform/secrets-1/19b5", ".local/state/askform/secrets-1/./19b5", "plan.md", "notes/19b5"]
    {
        let form = json!({ "questions": [{ "question": "OK?", "file": file }] });
        let run = home.clone().with("form.json", form.to_string()).pipe("askform ask form.json --no-wait");
        assert!(run.code == 2 && run.stderr.contains("it holds a secret"), "{file}: {}", run.stderr);
    }
}

#[test]
fn a_file_outside_the_project_shows_its_full_path() {
    let form = r#"{"questions":[{"question":"OK?","file":"plan.md"}]}"#;
    let home = Home::new("").with("project/form.json", form).with("private/notes.md", "mine");
    home.start("cd project; ln -s ../private/notes.md plan.md; exec askform form.json").see("/private/notes.md");
}
