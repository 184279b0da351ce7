//! `ASKFORM_LOG`.

use crate::rig::{ENTER, Home};

#[test]
fn the_log_says_what_happened_and_never_what_was_asked_or_typed() {
    let home = Home::new(r#"{"questions":[{"id":"why","question":"Which canary?"}]}"#);
    let id = home.pipe("ASKFORM_LOG=log askform ask form.json --no-wait").details()["id"].as_str().unwrap().to_owned();
    let pty = home.start("ASKFORM_LOG=log exec askform inbox").ready("Which canary?");
    pty.press(&[ENTER]).settle().press(&["the canary", ENTER]).settle().press(&[ENTER]).see("Nothing is waiting");
    // The reason why a file is damaged would quote it.
    let home = pty
        .home
        .clone()
        .with(&format!(".local/state/askform/forms/{id}/ending.json"), r#"{"version":2,"status":"canary"}"#);
    home.pipe(&format!("ASKFORM_LOG=log askform wait {id} --timeout 0"));
    let log = home.read("log");
    for line in
        [format!("form {id} is posted"), format!("form {id} has ended: Submitted"), "ending.json is damaged".into()]
    {
        assert!(log.contains(&line), "{log}");
    }
    assert!(!log.contains("canary"), "{log}");
}
