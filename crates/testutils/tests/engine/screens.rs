//! Key scripts against the screens in `snapshots/`.

use askform_core::Lang;
use askform_testutils::{Driver, Terminal, fixture, read, rich};
use askform_tools::{DEMO, Tool};
use askform_tui::transcript;
use insta::assert_snapshot;
use serde_json::{Value, json};

/// The screen after each script in turn.
fn film(mut driver: Driver, scripts: &[&str]) -> String {
    let mut frames = Vec::new();
    for script in scripts {
        driver = driver.press(script);
        frames.push(format!(">>> {script}\n{}", driver.view()));
    }
    frames.join("\n\n")
}

fn plan() -> Driver {
    Driver::new(Tool::Rich, &fixture("plan.json"))
}

#[test]
fn plan_from_start_to_review() {
    assert_snapshot!(film(
        plan(),
        &["", "down n 'behind_a_flag'", "enter enter space N 'slowly' enter", "enter", "enter", "up up"]
    ));
}

#[test]
fn plan_wide() {
    assert_snapshot!(film(plan().sized(120, 40), &["", "down shift+down shift+down", "v", "escape ?"]));
}

#[test]
fn plan_tiny() {
    assert_snapshot!(film(
        plan().sized(30, 9),
        &["", "down down enter 'a_long_answer_that_wraps_twice_over'", "tab", "tab tab", "alt+o"]
    ));
}

#[test]
fn audit() {
    let picker = Driver::new(Tool::Picker, &fixture("audit.json"));
    assert_snapshot!(film(picker, &["", "j tab 'leave_it' enter pagedown pagedown a", "G", "g / 'mail'", "enter"]));
}

#[test]
fn demo() {
    let demo = Driver::new(Tool::Rich, &serde_json::from_str(DEMO).unwrap());
    assert_snapshot!(film(demo, &["down enter", "tab A", "a tab J", "tab tab", "up up up up"]));
}

#[test]
fn ask_user_question() {
    let question = |text: &str, multi: bool| json!({ "question": text, "header": text, "multiSelect": multi, "options": ["One", "Two"] });
    let form =
        Driver::new(Tool::AskUser, &json!({ "questions": [question("First", false), question("Second", true)] }));
    assert_snapshot!(film(form, &["down down", "tab enter", "tab n 'for_all' enter"]));
}

#[test]
fn markdown() {
    let context = "# Heading\nSome *emphasis*, `code`, a [link](https://example.com) and Vec<T>.\n\n> Quoted words that go on for \
        long enough to wrap\n\n1. First\n   - nested\n   - [x] done\n2. Second\n\n---\n\n| Name | Count |\n|---|--:|\n| A name that is far too \
        long for one line | 7 |\n\n```rust\nlet line = \"is never wrapped, however long it may be\";\n```";
    assert_snapshot!(film(
        rich(json!([{ "question": "Read?", "context": context }])).sized(44, 40),
        &["escape v", "right right"]
    ));
}

#[test]
fn a_transcript_tells_questions_with_no_header_apart_and_lists_nothing_that_a_yes_left_out() {
    let terminal = Terminal::default();
    let ask =
        |table: &str| json!({ "question": format!("Should I drop the {table} table?"), "options": ["Yes", "No"] });
    let reply = Driver::new(Tool::Rich, &json!({ "questions": [ask("orders"), ask("customers")] }))
        .press("1 enter 2 enter enter")
        .reply();
    let shown = terminal.plain(&terminal.result(Tool::Rich, (&reply.text, &reply.details), true, 80));
    for line in ["Should I drop the orders table?", "Should I drop the customers table?"] {
        assert!(shown.contains(line), "{shown}");
    }
    assert!(!shown.contains("left out"), "{shown}");
}

#[test]
fn transcript_entries() {
    let terminal = Terminal::default();
    let entry = |tool: Tool, args: &Value, script: &str, expanded: bool| {
        let reply = Driver::new(tool, args).press(script).reply();
        let mut lines =
            vec![transcript::call(&terminal, Lang::default(), read(tool, &args.to_string()).ok().as_ref(), 70)];
        lines.extend(terminal.result(tool, (&reply.text, &reply.details), expanded, 70));
        terminal.plain(&lines)
    };
    let (plan, audit) = (fixture("plan.json"), fixture("audit.json"));
    let small = json!({ "questions": [{ "id": "tea", "question": "Tea?", "options": ["Green", "Black"] }] });
    let entries = [
        entry(Tool::Rich, &plan, "n 'cheap' enter enter 1 2 enter enter 'thanks' enter", false),
        entry(Tool::Rich, &plan, "enter 1 enter enter enter", true),
        entry(Tool::Rich, &plan, "c enter", false),
        entry(Tool::Rich, &plan, "escape", false),
        entry(Tool::Picker, &audit, "j tab 'later' enter enter", true),
        entry(Tool::AskUser, &small, "n 'hot' enter enter", false),
        entry(Tool::Choices, &small, "n 'hot' enter enter", false),
    ];
    assert_snapshot!(entries.join("\n\n"));
}

#[test]
fn the_height_does_not_change_as_the_cursor_moves() {
    for (tool, name) in [(Tool::Rich, "plan.json"), (Tool::Picker, "audit.json")] {
        for (columns, rows) in [(30, 9), (80, 24), (120, 40), (250, 70)] {
            let mut driver = Driver::new(tool, &fixture(name)).sized(columns, rows);
            let height = driver.view().lines().count();
            for _ in 0..30 {
                driver = driver.press("down");
                assert_eq!(driver.view().lines().count(), height, "{name} at {columns}x{rows}");
            }
        }
    }
}

#[test]
fn only_the_code_in_view_is_highlighted_and_only_once() {
    let code = format!("```ts\n{}```", "let a = 1;\n".repeat(5000));
    let options = json!([{ "label": "A", "preview": code }, { "label": "B", "preview": "```sql\nSELECT 1\n```" }]);
    let driver = rich(json!([{ "question": "Which?", "options": options }])).press("shift+down shift+up");
    assert_eq!(*driver.terminal.highlighted.borrow(), ["ts: 120 lines"]);
}

#[test]
fn among_twelve_tabs_the_current_ones_neighbours_keep_their_names() {
    let questions: Vec<_> = (1..=12)
        .map(
            |n| serde_json::json!({ "question": "Which?", "header": format!("Subject no {n}"), "options": ["a", "b"] }),
        )
        .collect();
    let form = serde_json::json!({ "title": "An interview about the new billing service", "questions": questions });
    Driver::new(askform_tools::Tool::Rich, &form)
        .sized(120, 30)
        .press("tab tab tab")
        .shows("Subject no 3  [Subject no 4]  ○ Subject no 5");
}
