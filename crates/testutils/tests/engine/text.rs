//! Text stays text, and lines up.

use askform_core::{Ending, Label, Lang, Text};
use askform_testutils::{Driver, Terminal, read, rich};
use askform_tools::Tool;
use askform_tui::{Line, Role, transcript, wrap_plain};
use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;

fn is_clean(text: &str) -> bool {
    !text.contains(|c: char| {
        (c.is_control() && c != '\n')
            || ('\u{202a}'..='\u{202e}').contains(&c)
            || ('\u{2066}'..='\u{2069}').contains(&c)
    })
}

#[test]
fn sequences_go_whole_and_an_unfinished_one_hides_nothing() {
    assert_eq!(&*Label::new("a\x1b[31mb\x1b]0;title\x07c\x1bPq\x1b\\d\u{9b}\u{202e}e\0"), "abcde");
    assert_eq!(&*Label::new("keep \x1b]0;this too"), "keep ]0;this too");
    assert_eq!(&*Text::new("\n  a\tb\r\n  c\u{2028}d \n"), "  a    b\n  c\nd");
}

#[test]
fn nothing_unprintable_reaches_a_frame_a_result_or_the_transcript() {
    let evil = "x\x1b[2J\x07\u{202e}\u{2066}\u{9d}&#27;[2J&#x202e;&#7;&#13;`&#27;`[a](&#27;)y";
    let option =
        json!({ "id": evil, "label": evil, "description": evil, "preview": evil, "tag": evil, "section": evil });
    let args = json!({
        "title": evil, "question": evil, "header": evil, "id": evil, "context": evil, "placeholder": evil,
        "submitLabel": evil, "timestamp": evil, "options": [option, { "id": "b", "label": "b" }],
    });
    for tool in Tool::ALL {
        let mut driver = Driver::new(tool, &args).sized(200, 60).press("space");
        let mut lines = driver.frame(driver.size).lines;
        driver = driver.press("v");
        lines.extend(driver.frame(driver.size).lines);
        let reply = tool.reply(driver.sheet(), Ending::Submitted);
        lines.push(transcript::call(
            &driver.terminal,
            Lang::default(),
            read(tool, &args.to_string()).ok().as_ref(),
            200,
        ));
        lines.extend(driver.terminal.result(tool, (evil, &json!(null)), true, 200));
        assert!(lines.iter().flat_map(Line::spans).all(|span| is_clean(span.text)) && is_clean(&reply.text));
    }
}

#[test]
fn wrapping_and_clipping_never_split_a_grapheme() {
    let terminal = Terminal::default();
    for text in ["কর্মক্ষেত্রে", "ภาษาไทยที่ยาว", "検索、インデックス", "🇩🇪🇫🇷🇺🇦", "👩‍👩‍👧‍👦👍🏽❤️"].map(|text| text.repeat(4))
    {
        let whole: Vec<&str> = text.graphemes(true).collect();
        for width in 4..20 {
            let lines = wrap_plain(&terminal, &text, Role::Text, width, usize::MAX);
            let wrapped = terminal.plain(&lines);
            assert!(lines.iter().all(|line| line.width() <= width));
            assert_eq!(wrapped.lines().flat_map(|line| line.graphemes(true)).collect::<Vec<_>>(), whole);
            let clipped = terminal.plain(&[Line::of(&terminal, &text, Role::Text).clip(&terminal, width)]);
            assert!(whole.starts_with(&clipped.trim_end_matches('…').graphemes(true).collect::<Vec<_>>()));
        }
    }
}

#[test]
fn markdown_past_32_levels_is_plain_text() {
    let nested =
        |depth: usize| rich(json!([{ "question": format!("{} **deep**", ">".repeat(depth)) }])).press("escape v G");
    nested(20).shows("│ deep");
    nested(40).shows("**deep**");
    nested(100_000).shows("**deep**");
}

#[test]
fn the_picker_takes_no_text_for_markdown() {
    let args = json!({ "title": "T", "summary": "See __init__.py and *args", "items": [{ "id": "a", "label": "a" }] });
    Driver::new(Tool::Picker, &args).shows("See __init__.py and *args");
}

#[test]
fn file_names_and_globs_are_not_emphasis() {
    let names = "__init__.py, src/*/gen/*, a/**/b/**/c, *.rs or x.* and 2*3*4";
    rich(json!([format!("{names} **bold** *soft*")])).shows(&format!("{names} bold soft"));
}

#[test]
fn markdown_whose_layout_would_multiply_its_size_is_plain_text() {
    let shown = |context: String| rich(json!([{ "question": "Q", "context": context }]));
    shown(format!("{}{}", "> ".repeat(30), "a\n".repeat(10_000))).shows("> > >");
    shown(format!("{}|\n{}|\n|{}|", "|h".repeat(60), "|-".repeat(60), "x".repeat(30_000))).hides("│");
}

#[test]
fn the_highlighter_gets_only_small_pieces() {
    let code = format!("```c\n{}\n{}```", "a ".repeat(8000), format!("{}\n", "a ".repeat(150)).repeat(12));
    let driver = rich(json!([{ "question": "Q", "context": code }]));
    assert_eq!(*driver.terminal.highlighted.borrow(), ["c: 10 lines", "c: 2 lines"]);
}
