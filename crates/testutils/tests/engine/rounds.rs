//! A new version of a document that the user has answered.

use std::sync::Arc;

use askform_core::{Document, Sheet};
use askform_testutils::{Driver, read, rich};
use askform_tools::Tool;
use serde_json::{Value, json};

fn plan(drop: &str, before: &str) -> String {
    let steps: String =
        (1..=20).map(|step| format!("Step {step} moves one more worker.\n")).collect::<Vec<_>>().concat();
    format!("# Plan\n{before}{drop}\n{steps}Retry for ever.\n")
}

fn question(document: &str) -> Value {
    json!([{ "question": "Approve?", "document": document, "options": ["Approve", "Revise"] }])
}

fn after(first: &Driver, document: &str) -> Driver {
    let answered = first.sheet().document(0).unwrap().answered(first.sheet().comments(0));
    let mut form = read(Tool::Rich, &json!({ "questions": question(document) }).to_string()).unwrap();
    form.questions[0].document.as_mut().unwrap().follow(&answered);
    Driver::with(Tool::Rich, Sheet::new(Arc::new(form)), "", |_| {})
}

fn second_round() -> Driver {
    let first =
        rich(question(&plan("Drop the table now.", ""))).press("j n 'wait_a_release' enter G n 'cap_this' enter");
    after(&first, &plan("Drop the table one release later.", "\n"))
}

#[test]
fn it_opens_on_what_changed_with_the_earlier_comments_in_place() {
    insta::assert_snapshot!(second_round().sized(80, 30).view());
    second_round().sized(80, 40).hides("Step 9 ").press("Z").shows("Step 9 ");
}

#[test]
fn an_earlier_comment_is_sent_only_if_the_user_says_so() {
    let answer = second_round().press("enter 1 enter enter").answer(0);
    assert_eq!((&answer["comments"], &answer["round"]), (&json!([]), &json!(2)));
    let again = second_round().press("G s s").answer(0)["comments"].take();
    assert_eq!(again, json!([{ "from": 24, "to": 24, "quote": "Retry for ever.", "text": "cap this" }]));
}

#[test]
fn files_that_are_as_before_are_folded() {
    let diff = |first: &str, at: u32| {
        format!(
            "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-one\n+{first}\n--- a/b.ts\n+++ b/b.ts\n@@ -{at} +{at} @@\n-two\n+second\n"
        )
    };
    after(&rich(question(&diff("first", 1))), &diff("1st", 7)).shows("1st").shows("b.ts").hides("second");
}

#[test]
fn only_a_related_text_is_a_version() {
    let likeness = |one: &str, other: &str| Document::new(None, None, one).likeness(&Document::new(None, None, other));
    assert!(likeness(&plan("Drop it.", ""), &plan("Keep it.", "First, back up.\n")).is_some());
    assert!(likeness(&plan("Drop it.", ""), "# Plan\nRepaint the login page, and add one more test.").is_none());
}
