//! `ask`, `wait`, `answer` and `inbox --json`.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::rig::{FIRST_ID, Home, RADIO, TEXT};

const REDIS: &str = r#"echo '{"store":"Redis"}' | askform answer --answers -"#;

fn waiting(home: &Home) -> Vec<Value> {
    home.pipe("askform inbox --json").details().as_array().unwrap().clone()
}

#[test]
fn a_form_waits_until_the_first_valid_answer() {
    let home = Home::new(RADIO);
    let (id, twin) = (home.post("form.json"), home.post("form.json --agent deploy"));
    let listed = waiting(&home);
    assert_eq!(
        [&listed[0]["id"], &listed[1]["id"], &listed[1]["agent"], &listed[0]["questions"]],
        [&json!(id), &json!(twin), &json!("deploy"), &json!(1)]
    );
    let pending = home.pipe(&format!("askform wait {id} --timeout 0"));
    assert_eq!(
        (pending.code, pending.details()),
        (75, json!({ "status": "pending", "cancelled": true, "answers": [], "id": id }))
    );
    assert_eq!(home.pipe(&format!("echo '{{}}' | askform answer {id} --answers -")).code, 2);
    assert_eq!([0, 1].map(|_| home.pipe(&format!("{REDIS} {id}")).code), [0, 2]);
    for _ in 0..2 {
        let details = home.pipe(&format!("askform wait {id}")).details();
        assert_eq!(
            (&details["via"], &details["answers"][0]["selected"][0]["value"]),
            (&json!("script"), &json!("Redis"))
        );
    }
    assert!(home.pipe(&format!("askform wait {id} --output text")).stdout.starts_with("A script answered"));
    assert_eq!(waiting(&home).len(), 1);
    assert_eq!(["nothing", "../forms"].map(|id| home.pipe(&format!("askform wait {id}")).code), [2, 2]);
}

#[test]
fn ask_says_how_to_answer_and_notifies_with_text_alone() {
    let title = "$(touch ran); \u{1b}]0;x\u{7}--help";
    let home = Home::new(json!({ "title": title, "questions": [{ "id": "store", "question": "Store?" }] }).to_string())
        .with("notify", "printf '%s\\n' \"$@\" >notified.part; mv notified.part notified")
        .with_settings(r#"{"notify":["sh","notify","{body}"]}"#);
    let run = home.pipe(&format!("askform ask form.json & {FIRST_ID}; until [ -f notified ]; do sleep 0.05; done; {REDIS} $id >/dev/null; wait $!; ls ran"));
    assert!(run.details()["status"] == "submitted" && run.stderr.contains("askform inbox") && run.code != 0);
    assert_eq!(home.read("notified"), "$(touch ran); --help\n");
}

#[test]
fn a_form_outlives_its_asker_and_says_so() {
    let home = Home::new(RADIO);
    home.post_and_die("form.json");
    assert_eq!(waiting(&home)[0]["askerGone"], true);
}

#[test]
fn a_corrupt_or_newer_file_is_reported_and_left_alone() {
    let home = Home::new(RADIO).with_settings(r#"{"keepDays":0}"#);
    let [corrupt, newer, sound] = [0; 3].map(|_| home.post("form.json"));
    let file = |id: &str| format!(".local/state/askform/forms/{id}/form.json");
    let home = home.with(&file(&corrupt), "{\"vers").with(&file(&newer), r#"{"version":3}"#);
    let run = home.pipe("rm -f .local/state/askform/swept; askform inbox --json");
    assert!(run.stderr.contains("corrupt") && run.stderr.contains("newer version"));
    assert_eq!((&run.details()[0]["id"], home.read(&file(&corrupt))), (&json!(sound), "{\"vers".into()));
    assert_eq!(home.pipe(&format!("askform wait {newer}")).code, 1);
}

#[test]
fn ended_forms_go_after_keep_days_and_waiting_ones_never() {
    let home = Home::new(RADIO);
    let [ended, waits] = [0; 2].map(|_| home.post("form.json"));
    home.pipe(&format!("{REDIS} {ended}; askform inbox --json"));
    assert_eq!(home.pipe(&format!("askform wait {ended}")).code, 0);
    let home = home.with_settings(r#"{"keepDays":0}"#);
    assert_eq!(waiting(&home)[0]["id"], waits);
    assert_eq!(home.pipe(&format!("askform wait {ended}")).code, 2);
}

/// Perl's generator is seeded, so the kills come at the same moments on every run.
#[test]
fn twenty_processes_that_are_killed_at_random_lose_nothing_and_cross_nothing() {
    const KILL: &str =
        "srand shift; exec @ARGV unless $child = fork; select undef, undef, undef, rand 0.08; kill 9, $child; wait";
    let mut script = String::new();
    for n in 0..20 {
        let answer = |who: usize| format!("askform answer $id --answers answer{n}-{who} >said{n}-{who}");
        let _ = write!(
            script,
            r#"(for who in 0 1 2; do echo '{{"why":"{n}-'$who'"}}' >answer{n}-$who; done
            perl kill {n} askform ask form.json --no-wait >killed{n}
            id=$(askform ask form.json --no-wait | grep '"id"' | cut -d'"' -f4)
            askform wait $id >heard{n} & perl kill 1{n} {} & perl kill 2{n} {}; {}; wait) &
            "#,
            answer(0),
            answer(1),
            answer(2),
        );
    }
    let home = Home::new(TEXT).with("kill", KILL);
    home.pipe(&format!("{script} wait"));
    let json = |name: String| serde_json::from_str::<Value>(&home.read(&name)).unwrap_or_default();
    let listing = home.pipe("askform inbox --json");
    let ids: BTreeSet<String> =
        listing.details().as_array().unwrap().iter().map(|form| form["id"].to_string()).collect();
    assert_eq!(listing.stderr, "");
    for n in 0..20 {
        let heard = json(format!("heard{n}"));
        assert!(heard["answers"][0]["text"].as_str().unwrap().starts_with(&format!("{n}-")));
        let winners = (0..3).map(|who| json(format!("said{n}-{who}"))).filter(|said| said["status"] == "submitted");
        assert!(winners.into_iter().all(|said| said == heard));
        let promised = json(format!("killed{n}"));
        assert!(promised.is_null() || ids.contains(&promised["id"].to_string()));
    }
}

#[test]
fn show_gives_what_an_answer_needs_and_collects_nothing() {
    let home = Home::new(crate::rig::fixture("plan.json"));
    let id = home.post("form.json --agent deploy");
    let shown = home.pipe(&format!("askform show {id}")).details();
    assert_eq!([&shown["id"], &shown["agent"], &shown["status"]], [&*id, "deploy", "pending"]);
    assert!(shown.get("delivery").is_none() && shown.get("result").is_none());
    let home = home.with("again.json", shown["form"].to_string());
    assert_eq!(home.pipe("askform check again.json").stdout, home.pipe("askform check form.json").stdout);

    let home = home.with("form.json", RADIO);
    let id = home.post("form.json");
    home.pipe(&format!("{REDIS} {id}"));
    let delivery = || home.pipe(&format!("askform show {id}")).details()["delivery"].clone();
    assert_eq!([delivery(), delivery()], ["owed"; 2]);
    let result = home.pipe(&format!("askform wait {id}")).details();
    assert_eq!(
        (delivery(), home.pipe(&format!("askform show {id}")).details()["result"].take()),
        ("collected".into(), result)
    );
    let all = home.pipe("askform inbox --json --all").details();
    assert_eq!([&all[0]["status"], &all[1]["status"], &all[1]["delivery"]], ["pending", "submitted", "collected"]);
    assert_eq!(home.pipe("askform show nothing").code, 2);
}

#[test]
fn values_are_only_what_was_decided() {
    let form = json!({ "questions": [
        { "id": "store", "question": "Store?", "options": [{ "label": "Postgres", "value": "pg" }] },
        { "id": "parts", "question": "Parts?", "type": "checkbox", "options": ["API", "Docs", "Tests"] },
        { "id": "port", "question": "Port?", "default": "80" },
        { "id": "fix", "question": "Fix?", "rows": ["a", "b"], "options": ["now", "later"] },
        { "id": "why", "question": "Why?" },
    ] });
    let answers = json!({ "store": "pg", "parts": ["API", "Tests"], "fix": { "a": "later", "b": "now" }, "why": "one\ntwo\u{1b}" });
    let home = Home::new(form.to_string()).with("answers", answers.to_string()).with("text.json", TEXT);
    let expected = "pg\nAPI\nTests\nlater\nnow\none\\ntwo\\u001b\n";
    assert_eq!(home.pipe("askform form.json --answers answers --output values").stdout, expected);
    let id = home.post("form.json");
    let pending = home.pipe(&format!("askform wait {id} --timeout 0 --output values"));
    assert_eq!((pending.code, &*pending.stdout), (75, ""));
    assert_eq!(
        home.pipe(&format!("askform answer {id} --answers answers >said; askform wait {id} --output values")).stdout,
        expected
    );
    assert_eq!(
        home.pipe(r#"printf '%s' '{"why":"one\ntwo"}' | askform text.json --answers - --output values"#).stdout,
        "one\ntwo\n"
    );
    let pty = home.start("exec askform text.json --output values").ready("Why?");
    assert_eq!(pty.press(&["half", crate::rig::CTRL_C]).finish_text(), (130, String::new()));
}
