//! Comments on the lines of a document, and edits to a default text.

use askform_core::Ending;
use askform_testutils::{Driver, Talk, rich, sheet};
use askform_tools::Tool;
use askform_tui::Room;
use serde_json::{Value, json};

const PLAN: &str =
    "# Plan\r\n\r\n1. Add the **table**.\r\n2. Drop the queue.\r\n\r\n## Later\r\n```sh\r\n# clean\r\n```\r\nDone.\r\n";
const DIFF: &str = "diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -40,2 +41,2 @@\n keep\n-old()\n+new()\n\
    --- a/gone.ts\n+++ /dev/null\n@@ -7 +0,0 @@\n-bye\n";

fn form(document: &str) -> Value {
    json!({ "questions": [{ "question": "Approve?", "document": document, "options": ["Approve", "Reject"] }] })
}

fn open(document: &str) -> Driver {
    Driver::new(Tool::Rich, &form(document))
}

#[test]
fn lines_and_ranges_are_commented_on_before_the_verdict() {
    let mut driver = open(PLAN).press("j j V j n 'both' enter ] n 'why?' enter");
    insta::assert_snapshot!(driver.view());
    let driver = driver.press("enter down enter").shows("✎ 3-4: both").press("enter");
    let comments = json!([
        { "from": 3, "to": 4, "quote": "1. Add the **table**.\n2. Drop the queue.", "text": "both" },
        { "from": 6, "to": 6, "quote": "## Later", "text": "why?" },
    ]);
    assert_eq!(
        (driver.ending, driver.selected(0), &driver.answer(0)["comments"]),
        (Some(Ending::Submitted), vec!["Reject".into()], &comments)
    );
    let text = driver.reply().text;
    assert!(text.contains("On line 6:\n   | ## Later\n   The user comments:\n   > why?") && !text.contains("Done."));
}

#[test]
fn a_diff_has_both_numbers_and_its_comments_name_the_file() {
    let driver = open(DIFF)
        .shows("41       -old()")
        .shows("42  +new()")
        .press("] j j j n 'one' enter G n 'two' enter 1 enter enter");
    let text = driver.reply().text;
    assert!(
        text.contains("On \"a.ts\" line 42 (line 7 of the diff)") && text.contains("On \"gone.ts\" removed line 7 "),
        "{text}"
    );
}

#[test]
fn words_search_and_the_mouse_all_lead_to_a_line() {
    let commented = |driver: Driver| {
        (driver.answer(0)["comments"][0]["from"].take(), driver.answer(0)["comments"][0]["text"].take())
    };
    assert_eq!(commented(open(PLAN).press("down down").typing("just wait\n")), (json!(3), json!("just wait")));
    assert_eq!(commented(open(PLAN).press("/ 'DO' enter n 'x'")), (json!(10), json!("x")));
    assert_eq!(commented(open(PLAN).click("Drop").click("Drop").press("'x'")), (json!(4), json!("x")));
    open(PLAN).press("G enter").shows("❯ ( ) Approve").press("up").shows("❯10");
}

#[test]
fn a_comment_follows_its_lines_or_becomes_a_note() {
    let driver = open(PLAN).press("j j n 'stays' enter j n 'lost' enter");
    let mut again = sheet(Tool::Rich, &form("1. Add the **table**.\n2. Keep the queue."));
    again.carry(driver.sheet(), &[Some(0)].into());
    let answer = Driver::with(Tool::Rich, again, "", |_| {}).answer(0);
    assert_eq!((&answer["comments"][0]["from"], &answer["note"]), (&json!(1), &json!("“2. Drop the queue.”: lost")));
}

#[test]
fn plain_prompts_take_comments_by_number() {
    let mut talk = Talk::new(&form(PLAN), Room::default());
    assert!(talk.title().contains("\n4 2. Drop the queue.\n"));
    talk.pick("comment").reply(Some("3-4: both")).pick("comment").reply(Some("99: no such line")).pick("Approve");
    assert!(talk.title().contains("✎ 3-4: both") && talk.title().contains("✎ note: 99: no such line"));
}

#[test]
fn an_edited_default_of_several_lines_comes_with_its_diff() {
    let edited =
        |keys: &str| rich(json!([{ "question": "Message?", "default": "a\nb" }])).press(keys).answer(0)["diff"].take();
    assert_eq!(
        [edited("'c' enter"), edited("enter")],
        [json!("--- default\n+++ answer\n@@ -1,2 +1,2 @@\n a\n-b\n+bc\n"), Value::Null]
    );
}

#[test]
fn no_run_of_enters_gives_a_verdict_on_a_commented_document() {
    let mut driver = open(PLAN).typing("wrong table");
    driver.type_at(750, "\n\n\n\n\n");
    driver.wait(1000);
    assert_eq!((driver.ending, driver.selected(0)), (None, Vec::new()));
    let driver = driver.shows("✎ 1: wrong table").press("2 enter enter");
    assert_eq!((driver.ending, driver.selected(0)), (Some(Ending::Submitted), vec!["Reject".into()]));
}

#[test]
fn comments_answer_a_document_that_has_no_options() {
    let driver =
        rich(json!([{ "question": "Remarks?", "document": PLAN }, { "question": "Go?", "options": ["A", "B"] }]));
    let driver = driver.press("n 'no' enter tab D enter");
    assert_eq!([0, 1].map(|question| driver.answer(question)["delegated"] == true), [false, true]);
}

fn long_plan() -> String {
    (1..=9).map(|part| format!("## Part {part}\n{}", format!("Text {part}.\n").repeat(30))).collect::<Vec<_>>().concat()
}

#[test]
fn a_jump_puts_its_target_near_the_top() {
    for keys in ["] ] ]", "} } }", "/ 'part_4' enter", "f down down down enter"] {
        let view = open(&long_plan()).press(keys).view();
        let row = view.lines().position(|line| line.contains('❯') && line.contains("Part 4"));
        assert!(row.is_some_and(|row| row < 9), "{keys}\n{view}");
    }
}

#[test]
fn the_whole_screen_view_shows_the_plan() {
    open(PLAN).press("v").shows("Drop the queue.");
}

#[test]
fn tables_and_diagrams_are_drawn() {
    let plan = "| Step | Owner |\n| --- | --- |\n| Migrate the table | Ops |\n\nUse Vec<String> here.\n\n\
                ```mermaid\nmindmap\n  root\n    left\n    right\n```\n";
    insta::assert_snapshot!(open(plan).sized(80, 40).view());
}

#[test]
fn the_review_says_when_it_has_no_room_for_every_comment() {
    open(&long_plan()).press(&"j n 'x' enter ".repeat(12)).press("enter 1 enter").shows("… 14 lines");
}

#[test]
fn every_verdict_can_be_read_under_a_document() {
    let options =
        ["Approve", "Keep planning", "Approve, and accept its edits unasked", "Approve, and go on in auto mode"];
    let driver = rich(json!([{ "question": "Go ahead?", "document": long_plan(), "options": options }]));
    options.into_iter().fold(driver, Driver::shows).shows("enter decide");
}

#[test]
fn the_keys_of_a_diff_fit_one_screen() {
    let diff = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-a\n+b\n--- a/b.ts\n+++ b/b.ts\n@@ -1 +1 @@\n-a\n+b\n";
    open(diff).sized(80, 24).press("?").shows("ctrl+c").hides("scroll");
}
