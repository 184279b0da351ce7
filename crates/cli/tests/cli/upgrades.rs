//! State folders that released versions have written. The fixtures are never rewritten.

use serde_json::{Value, json};

use crate::rig::{ENTER, Home, repository};

fn with_folder(name: &str) -> Home {
    let (home, stored) = (Home::new("").with_settings(r#"{"keepDays":36500}"#), repository().join("tests/fixtures"));
    home.pipe(&format!("mkdir -p .local/state; cp -R {}/{name} .local/state/askform", stored.display()));
    home
}

#[test]
fn a_folder_of_version_1_opens_whole() {
    let home = with_folder("state-v1");
    let listing = home.pipe("askform inbox --json; askform wait $(ls .local/state/askform/forms | head -1) >&2");
    assert_eq!(serde_json::from_str::<Value>(&listing.stderr).unwrap()["answers"][0]["selected"][0]["value"], "Redis");
    assert_eq!(listing.details()[0]["title"], "Why?");
    home.start("exec askform inbox").ready("Why?").press(&[ENTER]).see("❯ half a thought");
}

/// Its second question lists "Other" before "Revise", which version 1 took out and today's repair would keep.
#[test]
fn a_draft_of_version_1_is_finished_and_its_asker_can_still_read_the_answer() {
    let home = with_folder("state-v1-shapes");
    let id = home.pipe("askform inbox --json").details()[0]["id"].as_str().unwrap().to_owned();
    let pty = home.start("exec askform inbox").ready("Release");
    pty.press(&[ENTER]).see("❯ 12").settle().press(&["\x1b[Z", "\x1b[Z"]).see("too soon");
    pty.press(&["2", "\x1b[Z"]).see("Leak").press(&["G", "1", "\t", "\t", "\t", "\t", "\t"]).see("Review");
    pty.settle().press(&[ENTER]).see("Nothing is waiting");

    let details = pty.home.pipe(&format!("askform wait {id}")).details();
    let values =
        |list: &Value, field: &str| list.as_array().unwrap().iter().map(|it| it[field].clone()).collect::<Value>();
    let [triage, plan, order, workers, _] = &details["answers"].as_array().unwrap()[..] else { panic!("{details}") };
    assert_eq!(values(&triage["rows"], "answer"), json!(["Skip", "Fix", "Fix"]), "{triage}");
    assert_eq!([&plan["selected"][0]["value"], &plan["comments"][0]["quote"]], ["Revise", "Drop the old table."]);
    assert_eq!(
        (values(&order["selected"], "value"), &workers["text"]),
        (json!(["Docs", "API", "Tests"]), &json!("12"))
    );

    // The process that waits for it may be as old as the form.
    let versions = pty.home.pipe(&format!(
        "cd .local/state/askform/forms/{id}; cat ending.json draft-* | grep -o '.version.:[0-9]' | sort -u"
    ));
    assert_eq!(versions.stdout, "\"version\":1\n");
}
