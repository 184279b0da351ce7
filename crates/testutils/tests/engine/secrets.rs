//! Whatever is typed on a secret's question is the secret, or goes nowhere.

use askform_core::Ending;
use askform_testutils::{Driver, Talk, config, rich};
use askform_tui::Room;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

const CANARY: &str = "Zq7canary";

fn with_options() -> Value {
    json!({ "question": "Key?", "format": "secret", "options": ["From the vault", "Skip it"] })
}

fn optional() -> Driver {
    rich(json!([{ "question": "Key?", "format": "secret", "required": false }]))
}

#[test]
fn a_paste_after_a_pick_is_the_secret() {
    let mut driver = rich(json!([with_options()])).press("1").paste(CANARY).press("enter");
    assert!(!driver.everything().contains(CANARY));
    assert_eq!(driver.secret(0), Some(CANARY));
}

#[test]
fn a_secret_that_starts_like_a_choice_is_whole() {
    for pace in [0, 100, 1000] {
        let mut driver = rich(json!([with_options()])).press("down");
        driver.type_at(pace, "21xyz\n");
        assert_eq!((driver.secret(0), driver.selected(0).len()), (Some("21xyz"), 0));
    }
}

#[test]
fn a_second_paste_replaces_the_first() {
    let driver = optional().paste("first").press("enter shift+tab").shows("type to replace").paste("second");
    assert_eq!(driver.secret(0), Some("second"));
}

#[test]
fn a_secret_that_is_not_in_the_draft_is_asked_for_again() {
    let left = optional().paste(CANARY).press("enter");
    let reopened = || left.reopened().press("enter enter enter").shows("Type it again");
    assert_eq!(reopened().ending, None);
    assert_eq!(reopened().paste("again").press("enter enter").secret(0), Some("again"));
    assert_eq!(reopened().press("backspace enter enter").ending, Some(Ending::Submitted));
}

#[test]
fn words_at_a_plain_list_are_the_secret() {
    for (question, is_dismissed) in [(with_options(), false), (json!({ "question": "Key?", "format": "secret" }), true)]
    {
        let mut talk = Talk::new(&question, Room::default());
        if is_dismissed {
            talk.reply(None);
        }
        talk.type_at_list(CANARY);
        assert!(talk.title().contains("Key? ••••••••"), "{}", talk.title());
        assert!(!talk.everything().contains(CANARY));
    }
}

const KEYS: &str = "up down down left space 1 2 escape alt+n alt+v alt+u alt+o enter tab shift+tab home end backspace";

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_canary_anywhere_on_a_secrets_question_is_in_no_frame_draft_or_result(
        kind in select(&["text", "radio", "checkbox"][..]), allows_other: bool,
        before in vec(select(KEYS.split_whitespace().collect::<Vec<_>>()), 0..8),
        start in "[nNc/?vdDRu12 ]{0,2}", pace in select(&[0u64, 5, 100, 700, 1000][..]), is_pasted: bool,
        after in vec(select(KEYS.split_whitespace().collect::<Vec<_>>()), 0..5),
    ) {
        let options = (kind != "text").then_some(["From the vault", "Skip it"]);
        let question = json!({ "question": "Key?", "header": "Key", "format": "secret", "type": kind, "options": options, "allowOther": allows_other });
        let mut driver = rich(json!([question]));
        for key in before {
            if driver.ending.is_none() {
                driver = driver.press(key);
            }
        }
        if driver.ending.is_some() || !driver.is_on_question() {
            return Ok(());
        }
        let token = format!("{start}{CANARY}");
        driver.wait(3000);
        if is_pasted {
            driver = driver.paste(&token);
        } else {
            driver.type_at(pace, &token);
        }
        prop_assert!(driver.secret(0).is_some_and(|secret| secret.ends_with(token.trim())), "{:?}", driver.secret(0));
        for key in after.into_iter().chain(["f1"]) {
            prop_assert!(!driver.everything().contains("canary"), "{}", driver.everything());
            if driver.ending.is_none() {
                driver = driver.press(key);
            }
        }
    }
}

fn before_a_secret() -> Driver {
    rich(json!([
        { "question": "Where?", "options": [{ "label": "Staging", "recommended": true }, "Prod"] },
        { "question": "Token?", "format": "secret" },
    ]))
}

#[test]
fn a_sentence_whose_first_letter_leads_to_a_secret_stays_a_sentence() {
    for words in ["Really not sure", "do staging first"] {
        let driver = before_a_secret().typing(words);
        assert_eq!((driver.answer(0)["text"].as_str(), driver.secret(1)), (Some(words), None));
    }
    assert_eq!(before_a_secret().press("R").typing("zebra9").secret(1), Some("zebra9"));
}

#[test]
fn what_is_typed_or_pasted_on_a_secrets_line_of_the_review_is_the_secret() {
    let on_its_line = || before_a_secret().press("enter 'old' enter up");
    for mut driver in [on_its_line().paste("new-zebra"), on_its_line().typing("new-zebra")] {
        assert_eq!(driver.secret(1), Some("new-zebra"));
        assert!(!driver.everything().contains("zebra"));
    }
    assert_eq!(on_its_line().press("k").shows("❯  1 ✓ Where?").secret(1), Some("old"));
}
