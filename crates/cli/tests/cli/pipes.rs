//! Everything that needs no terminal.

use serde_json::{Value, json};

use crate::rig::{Home, RADIO, fixture};

const ANSWER: &str = r#"echo '{"store":"Redis"}' | askform form.json --answers -"#;

#[test]
fn answers_are_checked_and_returned() {
    let home = Home::new(fixture("plan.json")).with("answers.json", r#"{"store":"pg","workers":["Mail","Video"]}"#);
    let run = home.pipe("askform --answers answers.json <form.json");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert_eq!(run.details()["answers"][1]["text"], "Video");
    assert!(
        home.pipe("askform form.json --answers answers.json --output text").stdout.contains(r#"Answer: "Postgres""#)
    );

    let run = home.pipe(ANSWER);
    assert_eq!((run.code, run.stderr.as_str()), (2, "askform: answers.workers: this question needs an answer.\n"));
    assert_eq!(run.details()["error"]["code"], "invalid_answers");
    assert!(home.pipe("askform - --answers -").stderr.contains("cannot both come from stdin"));
}

#[test]
fn with_no_terminal_it_fails_with_a_message() {
    for flags in ["", "--accessible"] {
        let run = Home::new(RADIO).pipe(&format!("askform form.json {flags}"));
        assert_eq!((run.code, &run.details()["error"]["code"]), (1, &json!("no_ui")));
        assert!(run.stderr.contains("no terminal") && run.stderr.contains("--answers"));
    }
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let loose = "// mine\r\n{\"questions\":[{\"id\":\"store\", /* ask */ \"question\":\"Which store?\",\r\n\
                 \"options\":[\"Postgres\",\"Redis\",],},],}\r\n";
    let marked = format!("\u{feff}{loose}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let clean = Home::new(RADIO).pipe(ANSWER).details();
    assert_eq!(clean["status"], "submitted");
    for saved in [loose.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(Home::new(saved).pipe(ANSWER).details(), clean);
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_fault() {
    let nested = "[".repeat(200_000);
    let cases = [
        ("{\n  \"questions\": [\n    }", "form.json: line 3, column 5"),
        ("", "form.json: it is empty"),
        (r#"{"questions":[{"options":["a"]}]}"#, "questions[0]"),
        (&nested, "form.json: line 1"),
    ];
    for (form, fault) in cases {
        for command in ["askform form.json", "askform check form.json"] {
            let run = Home::new(form).pipe(command);
            assert!(run.code == 2 && run.stderr.contains(fault), "{command}: {} {}", run.code, run.stderr);
        }
    }
    let run = Home::new("").pipe("askform \"$(printf 'no\\033[41mne')\" --output text");
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.starts_with("askform: none: No such file"));
    assert!(Home::new("").pipe("askform inbx").stderr.contains("no command either"));
    assert_eq!(Home::new(RADIO).pipe("askform form.json --contract nothing").code, 2);
}

#[test]
fn endless_input_is_refused() {
    for command in ["yes | askform", "askform /dev/zero"] {
        let run = Home::new("").pipe(command);
        assert_eq!((run.code, &run.details()["error"]["code"]), (2, &json!("too_large")));
    }
}

#[test]
fn check_lists_what_answers_need() {
    let run = Home::new(RADIO).pipe("askform check form.json");
    assert_eq!(run.stdout, "A valid ask_rich_questions form.\n  store (radio): [\"Postgres\",\"Redis\"]\n");
    assert!(Home::new(fixture("audit.json")).pipe("askform check - <form.json").stdout.contains("checkbox_picker"));
}

#[test]
fn schema_completions_help_and_version_print() {
    let home = Home::new("");
    let required = |command: &str| -> Value { home.pipe(command).details()["required"].take() };
    assert_eq!(required("askform schema"), json!(["questions"]));
    assert!(required("askform schema checkbox_picker").as_array().unwrap().contains(&json!("sections")));
    for shell in ["bash", "zsh", "fish"] {
        assert!(home.pipe(&format!("askform completions {shell}")).stdout.contains("accessible"));
    }
    assert!(home.pipe("askform --help").stdout.contains("Examples:"));
    assert_eq!(home.pipe("askform --version").stdout, format!("askform {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn with_nothing_to_read_it_shows_the_help() {
    assert_eq!(Home::new("").start("askform").see("Exit codes").finish_text(), (2, String::new()));
}
