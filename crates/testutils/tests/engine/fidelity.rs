//! What a program gave is shown as it was written, and comes back as it was given.

use askform_core::{Ending, Label};
use askform_testutils::{Driver, answer_all, fixture, read, rich};
use askform_tools::{Code, Status, Tool, json_file, open_questions};
use serde_json::{Value, json};

#[test]
fn paths_keep_the_characters_that_markdown_would_take() {
    let paths = [
        r"D:\work\.cache\_old",
        r"\\server\share\$x",
        r"C:\temp\*.log",
        r"build\_out",
        r"..\..\a",
        r"C:\dir\",
        "a/_b_/c",
        "~/a/~b~/c",
        "app/[id](auth)/page",
        "x/?a=1&amp;b",
        "src/__tests__/a",
    ];
    for path in paths {
        rich(json!([format!("Delete {path}\nor **{path} too** and `{path}`?")]))
            .sized(120, 24)
            .shows(&format!("Delete {path}"))
            .shows(&format!("or {path} too and {path}?"));
    }
    rich(json!([r"\*not\* [docs](https://a.b/c_d_e) _see a/b_"])).shows("*not* docs (https://a.b/c_d_e) see a/b");
}

#[test]
fn emphasis_needs_no_spaces_in_chinese() {
    rich(json!(["**注意：**本文と**「設定」**です"])).shows("注意：本文と「設定」です");
}

#[test]
fn values_and_labels_come_back_byte_for_byte() {
    let values = [", ", ",", "\t", " a\nb ", "\x1b[1m", "\u{202e}x"];
    let options: Value =
        values.iter().enumerate().map(|(n, value)| json!({ "label": format!("L{n}"), "value": value })).collect();
    let form = read(Tool::Rich, &json!({ "question": "Q", "options": options }).to_string()).unwrap();
    for value in values {
        let reply = Tool::Rich.reply(&answer_all(&form, &json!({ "q1": value })).unwrap(), Ending::Submitted);
        assert_eq!(reply.details["answers"][0]["selected"][0]["value"], value);
        assert!(!reply.text.contains(['\x1b', '\u{202e}']));
    }
    let separators = json!({ "questions": [{ "id": "a b", "question": "Q", "options": [",", ", ", "\t"] }] });
    let driver = Driver::new(Tool::Choices, &separators).shows(r#"", ""#).shows(r#""\t""#);
    assert_eq!(driver.press("3 enter").reply().details["answers"], json!({ "a b": "\t" }));
}

#[test]
fn a_default_text_comes_back_byte_for_byte_and_an_edit_changes_only_itself() {
    for text in ["all:\n\tcc a.c\n", r#"["src", "tests"]"#, "  two\r\nlines\r\n", "\t", "a\n\n\x1b[0m"] {
        for default in [json!(text), json!([text])] {
            let form = || rich(json!([{ "question": "Q", "default": default }]));
            let answer = form().press("enter").answer(0);
            assert_eq!((&answer["text"], &answer["state"]), (&json!(text), &json!("answered")));
            assert_eq!(form().press("end").paste("\tx").answer(0)["text"], format!("{text}\tx"));
            let given = answer_all(form().sheet().form(), &json!({ "q1": " a\tb\n" })).unwrap();
            assert_eq!(given.outcome(Ending::Submitted).answers[0].text.as_deref(), Some(" a\tb\n"));
        }
    }
}

#[test]
fn a_long_text_is_edited_in_parts_and_stays_whole() {
    let text: String = (0..20_000).map(|n| n.to_string() + "\n").collect();
    let mut driver = rich(json!([{ "question": "Q", "default": text }])).press("'z'").shows("part of a long text");
    assert!(driver.screen().editor().unwrap().text.len() < 7000);
    assert_eq!(driver.answer(0)["text"], format!("{text}z"));
}

#[test]
fn escape_sequences_of_every_kind_go_whole() {
    assert_eq!(&*Label::new("\x1b[32mgreen\x1b(B\x1b[m\x1b7\x1b)0"), "green");
}

#[test]
fn doubly_escaped_words_are_read_and_an_escape_that_is_talked_about_is_not() {
    rich(json!([{ "question": r"\u8a2d\u5b9a?", "options": [r"Gr\u00fcn", r"\ud83d\ude00"] }]))
        .shows("設定?")
        .shows("Grün")
        .shows("😀");
    rich(json!([r"Replace \u00a0 and `a\u00e9` with é or \u00e9\u00e9?"]))
        .shows(r"\u00a0 and a\u00e9 with é or \u00e9\u00e9");
    rich(json!([r"Replace \u00a0 and `a\u00e9`?"])).shows(r"\u00a0 and a\u00e9");
}

#[test]
fn repair_drops_nothing_silently() {
    let cases = fixture("dropped-content.json");
    let shown = |case: usize| Driver::new(Tool::Rich, &cases[case]["args"]).sized(80, 40);
    for (index, case) in cases.as_array().unwrap().iter().enumerate() {
        assert_eq!(crate::repair::shown(shown(index).sheet().form()), case["shows"], "{}", case["name"]);
    }
    shown(1).shows("The garden plan is below.");
    shown(2).shows("print('hi')").shows("Size").shows("12").hides("python");
    rich(json!([{ "question": "Q", "candidates": ["Gas", "Wood"] }])).shows("( ) Gas");
    let option = json!({ "label": "A", "pros": ["fast", "cheap"] });
    let question =
        json!({ "question": "Q", "options": [option], "default": "Z", "risk": { "level": "high" }, "timeout": 5 });
    let driver = Driver::new(Tool::Rich, &json!({ "intro": "Read this", "questions": [question] })).sized(80, 40);
    driver
        .shows("pros: fast; cheap")
        .shows("risk: level: high")
        .shows("default: Z")
        .shows("intro: Read this")
        .hides("timeout");
}

#[test]
fn options_keep_the_numbers_that_they_were_asked_with() {
    let option =
        |n: usize| json!({ "label": format!("{n} {}", "long ".repeat(80)), "section": (n == 1).then_some("Last") });
    let driver =
        rich(json!([{ "question": "Q", "type": "checkbox", "options": (1..=2000).map(option).collect::<Value>() }]));
    assert!(driver.press("a enter enter").reply().text.contains("numbers 2-2000"));
}

#[test]
fn a_condition_on_other_says_so() {
    let args = json!([{ "id": "a", "question": "A?", "options": ["x"] }, { "question": "Why?", "when": { "id": "a", "is": ["Other"] } }]);
    assert_eq!(json!(open_questions(&read(Tool::Rich, &args.to_string()).unwrap()))[1]["when"]["is"], json!(["Other"]));
}

#[test]
fn an_empty_submission_has_one_status() {
    let form = read(Tool::AskUser, r#"{"question": "Q", "options": ["a", "b"]}"#).unwrap();
    let reply = Tool::AskUser.reply(&answer_all(&form, &json!({})).unwrap(), Ending::Submitted);
    assert_eq!((reply.status, &reply.details["cancelled"]), (Status::Cancelled, &json!(true)));
}

#[test]
fn the_filter_sees_through_accents_and_composition_and_reads_tags_and_sections() {
    let decomposed = "\u{1107}\u{1169}\u{1100}\u{1169}\u{1109}\u{1165}";
    let options = json!([
        { "label": "Việt", "tag": "H", "section": "Asia" }, { "label": decomposed, "tag": "M", "section": "Asia" },
        { "label": "Hash", "tag": "L", "section": "Code" }, { "label": "か\u{3099}き", "section": "Code" },
    ]);
    let cases = [
        ("viet", 1),
        ("việt", 1),
        ("보고서", 1),
        ("がき", 1),
        ("H", 1),
        ("[h]", 1),
        ("asia", 2),
        ("asia_[M]", 1),
        ("has", 1),
    ];
    for (query, count) in cases {
        let driver = rich(json!([{ "question": "Q", "type": "checkbox", "options": options }]));
        assert_eq!(driver.press(&format!("/ '{query}' enter A")).selected(0).len(), count, "{query}");
    }
}

#[test]
fn a_file_may_be_fenced() {
    assert_eq!(json_file::parse(b"```json\r\n{\"a\": \"\\ud83d\"}\r\n```\r\n").unwrap(), json!({ "a": "\u{fffd}" }));
}

#[test]
fn work_is_bounded_before_it_is_done() {
    let table = format!("{}|\n{}|\n{}\n", "|a".repeat(500), "|-".repeat(500), "|b\n".repeat(500)).repeat(100);
    rich(json!([{ "question": "Q", "context": table }])).shows("|a|a|a");
    let lines = "x\n".repeat(500_000) + "the end";
    rich(json!([{ "question": "Q", "context": lines }])).press("escape v G").shows("the end");
    let values = format!(r#"{{"question": "Q", "x": [{}0]}}"#, "0,".repeat(200_000));
    assert_eq!(read(Tool::Rich, &values).unwrap_err().code, Code::TooLarge);
}
