//! Numbers, paths and secrets.

use askform_core::{Edit, Ending, Problem, Slot};
use askform_session::{Closing, Session, Waiting};
use askform_testutils::{Machine, read, rich, sheet};
use askform_tools::Tool;
use serde_json::json;

#[test]
fn numbers_are_read_as_people_mean_them() {
    let read = |is_integer: bool, typed: &str| {
        let mut sheet =
            sheet(Tool::Rich, &json!({ "question": "N?", "format": if is_integer { "integer" } else { "number" } }));
        sheet.edit(&Edit::write(Slot::Answer(0), typed)).unwrap();
        match sheet.format_problem(0) {
            None => sheet.outcome(Ending::Submitted).answers.remove(0).text.unwrap_or_default(),
            Some(Problem::Invalid("problem.ambiguous", _)) => "?".into(),
            Some(_) => "!".into(),
        }
    };
    let numbers = [
        ("1,5", "1.5"),
        ("１２．５", "12.5"),
        ("−3", "-3"),
        (" +7 ", "7"),
        (",5", "0.5"),
        ("0,125", "0.125"),
        ("1.250", "1.250"),
        ("1,250", "?"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1 000 000", "1000000"),
        ("1.000.000", "1000000"),
        ("1e3", "1e3"),
        ("1,2,3", "!"),
        ("12px", "!"),
        ("nan", "!"),
        ("inf", "!"),
        ("1e999", "!"),
        ("-", "!"),
        ("1\n2", "!"),
        ("--1", "!"),
    ];
    let integers = [
        ("8,080", "8080"),
        ("8.080", "?"),
        ("2,5", "!"),
        ("3.0", "3"),
        ("1e23", "!"),
        ("12345678901234567891", "12345678901234567891"),
    ];
    assert_eq!(
        numbers.map(|(typed, _)| (typed, read(false, typed))),
        numbers.map(|(typed, meant)| (typed, meant.into()))
    );
    assert_eq!(
        integers.map(|(typed, _)| (typed, read(true, typed))),
        integers.map(|(typed, meant)| (typed, meant.into()))
    );
}

#[test]
fn a_bad_number_is_explained_and_never_submitted() {
    let form = || rich(json!([{ "question": "Ratio?", "type": "number", "min": -0.5, "max": 2, "required": false }]));
    let driver = form().press("'3' enter").shows("It has to be at most 2").press("tab enter").shows("Ratio?");
    assert_eq!((driver.ending, &driver.answer(0)["state"]), (None, &json!("unanswered")));
    form().press("'1,500' enter").shows("Do you mean 1500 or 1.5?");
    assert_eq!(form().press("'1,5'").shows("= 1.5").press("enter enter").answer(0)["text"], "1.5");
}

#[test]
fn tab_completes_a_path_and_then_moves_on() {
    let driver = rich(json!([{ "question": "Where?", "format": "path" }])).press("'s' tab").shows("setup.py  src");
    let driver =
        driver.press("'r' tab").shows("❯ src/").press("tab").shows("❯ src/main.rs").press("tab").shows("Review your");
    assert_eq!(driver.answer(0)["text"], "src/main.rs");
}

#[test]
fn a_secret_is_masked_everywhere_and_has_no_external_editor() {
    for secret in [json!({ "type": "password" }), json!({ "isSecret": true }), json!({ "format": "secret" })] {
        let mut question = secret;
        question["question"] = "Token?".into();
        let driver = rich(json!([question]))
            .shows("Not saved as a draft")
            .press("'canary'")
            .shows("••••••")
            .hides("canary")
            .hides("ctrl+g");
        let mut driver =
            driver.press("alt+v").hides("canary").press("escape enter").shows("Token? ••••••••").press("enter");
        assert!(!driver.everything().contains("canary"));
    }
}

#[test]
fn a_secrets_file_goes_after_a_day() {
    let machine = Machine::default();
    let mut session = machine.ask(1, &json!({ "question": "Token?", "format": "secret" }), Waiting::Blocking, None);
    session.draft().edit(&Edit::write(Slot::Answer(0), " canary\n")).unwrap();
    let details = session.close(Closing::Ended(Ending::Submitted)).reply.details;
    let holding = || machine.files().into_iter().filter(|(_, text)| text.contains("canary")).collect::<Vec<_>>();
    assert_eq!(holding(), [(details["answers"][0]["secretFile"].as_str().unwrap().to_owned(), "canary".to_owned())]);
    machine.state().now += 25 * 3_600_000;
    machine.inbox(1).sweep_now_and_then(30);
    assert_eq!(holding(), []);
}

#[test]
fn a_secret_has_no_plain_place_to_land_in() {
    let driver = rich(json!([{ "question": "Key?", "isSecret": true, "options": ["env", "skip"] }]))
        .press("'n9canary'")
        .hides("canary");
    assert_eq!(driver.sheet().secret(0), Some("n9canary"));
    let args = json!({ "question": "Key?", "format": "secret", "document": "a" }).to_string();
    assert!(read(Tool::Rich, &args).unwrap_err().message.contains("by itself"));
}

#[test]
fn a_secrets_default_is_reported_as_one_and_earlier_text_is_left_in_its_draft() {
    let secret = json!({ "question": "Key?", "format": "secret", "default": "changeme" });
    assert!(rich(json!([secret])).press("tab enter").reply().text.contains("neither confirmed nor changed"));
    let typed = rich(json!(["Key?"])).press("'abc'");
    assert!(sheet(Tool::Rich, &secret).carry(typed.sheet(), &[Some(0)].into()).taken.is_empty());
}
