//! Generated forms, keys and sizes.

use askform_core::{Edit, Ending, Lang, Sheet, Slot};
use askform_session::{DraftLog, History};
use askform_testutils::{CURSOR, Driver, Terminal, config, read, sheet};
use askform_tools::{DEMO, Tool};
use askform_tui::{Input, Size, transcript};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

const KEYS: &str = "up down down j g G pageup pagedown space space enter enter tab shift+tab left n n N a A 0 1 3 K J u / c shift+down v \
    alt+o ? escape x 漢 shift+enter backspace";
const WORDS: [&str; 14] = [
    "word",
    "a somewhat longer run of words",
    "検索インデックス",
    "👩‍👩‍👧",
    "\n",
    "\n\n",
    "**bold**",
    "\n- item",
    "\n> quote",
    "\n```js\nlet x = 1; // some code that is wider than a narrow pane\n```\n",
    "\n\n|a|b|\n|-|-|\n|1|2|\n\n",
    "\x1b[31m",
    "\t",
    "Supercalifragilisticexpialidociousness",
];

fn prose(length: usize) -> impl Strategy<Value = String> {
    vec(select(&WORDS[..]), 1..length).prop_map(|words| words.join(" "))
}

fn question(index: usize) -> impl Strategy<Value = Value> {
    let choice = (
        prose(4),
        option::of(prose(9)),
        option::weighted(0.2, prose(9)),
        option::of(select(&["H", "a long tag indeed"][..])),
        option::of(0..3),
    );
    let kind = select(&["radio", "checkbox", "text", "rank"][..]);
    (prose(9), option::of(prose(30)), kind, vec(choice, 2..14), any::<[bool; 3]>()).prop_map(move |(text, context, kind, choices, [required, follows, preset])| {
        let options = choices.into_iter().enumerate().map(|(n, (label, description, preview, tag, section))| {
            json!({ "id": format!("v{n}"), "label": format!("{n} {label}"), "description": description, "preview": preview, "tag": tag, "section": section })
        });
        json!({
            "id": format!("id{index}"), "question": format!("Ask{index} {text}"), "context": context, "type": kind, "required": required,
            "options": (kind != "text").then(|| options.collect::<Value>()), "default": preset.then_some("v1"),
            "sections": [{ "heading": "1", "context": text }],
            "when": (follows && index > 0).then(|| json!({ "id": format!("id{}", index - 1), "is": ["v1"] })),
        })
    })
}

fn form() -> impl Strategy<Value = (Tool, Sheet)> {
    let questions = (1..5usize).prop_flat_map(|count| (0..count).map(question).collect::<Vec<_>>());
    (select(&[Tool::Rich, Tool::Rich, Tool::AskUser, Tool::Choices, Tool::Picker][..]), option::of(prose(5)), questions)
        .prop_map(|(tool, title, questions)| {
            let args = json!({ "title": title, "questions": questions }).to_string();
            let tool = if read(tool, &args).is_ok() { tool } else { Tool::Rich };
            (tool, Sheet::new(read(tool, &args).unwrap()))
        })
}

fn keys(names: &'static str) -> impl Strategy<Value = Vec<&'static str>> {
    vec(select(names.split_whitespace().collect::<Vec<_>>()), 0..40)
}

fn size() -> impl Strategy<Value = Size> {
    prop_oneof![(30..50usize, 9..18usize), (30..=250usize, 9..=70usize)]
        .prop_map(|(columns, rows)| Size { columns, rows })
}

fn played(tool: Tool, sheet: Sheet, keys: &[&str]) -> Driver {
    keys.iter().fold(Driver::with(tool, sheet, "", |_| {}), |driver, key| {
        if driver.ending.is_some() { driver } else { driver.press(key) }
    })
}

fn any_json() -> impl Strategy<Value = Value> {
    let names = &[
        "questions",
        "question",
        "options",
        "label",
        "sections",
        "items",
        "id",
        "when",
        "is",
        "default",
        "type",
        "min",
        "0",
        "x",
    ][..];
    let leaf = prop_oneof![
        Just(json!(null)),
        any::<bool>().prop_map(Value::from),
        (-1..4).prop_map(Value::from),
        "[\\[\\]{}\"',: a\\\\]{0,8}".prop_map(Value::from)
    ];
    leaf.prop_recursive(5, 40, 4, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Value::from),
            vec((select(names), inner.clone()), 0..4).prop_map(|fields| fields.into_iter().collect()),
            inner.prop_map(|value| value.to_string().into()),
        ]
    })
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_frame_fits_and_shows_the_question_the_cursor_the_editor_and_the_way_out(
        (tool, sheet) in form(), keys in keys(KEYS), sizes in [size(), size()], lang in select(Lang::all().collect::<Vec<_>>()),
    ) {
        let mut driver = Driver::with(tool, sheet, "", |options| options.lang = lang);
        for (step, key) in keys.iter().enumerate() {
            driver.size = sizes[step / 7 % 2];
            driver = driver.press(key);
            let view = driver.view();
            let lines: Vec<&str> = view.lines().collect();
            prop_assert!(lines.len() <= driver.size.rows - 3 && lines.iter().all(|line| line.width() <= driver.size.columns), "{}", view);
            let is_pager = view.contains(&format!("esc {}", lang.text("hint.back")));
            if driver.ending.is_some() {
                break;
            } else if lines.len() > 1 && !is_pager {
                prop_assert!(lines[1].contains("Ask") || lang.text("review.heading").starts_with(lines[1].trim().trim_end_matches('…')), "{}", view);
                prop_assert!(lines[lines.len() - 2..].concat().contains("esc"), "{}", view);
                prop_assert!(view.contains('❯'), "{}", view);
                prop_assert!(driver.screen().editor().is_none() || view.contains(CURSOR), "{}", view);
            }
        }
    }

    #[test]
    fn no_size_and_no_click_panics_or_ends_the_form(
        (tool, sheet) in form(), keys in keys(KEYS), (columns, rows) in (0..40usize, 0..16usize), clicks in vec((0..40usize, 0..12usize, -3..4isize), 0..12),
    ) {
        let mut driver = played(tool, sheet, &keys).sized(columns, rows);
        let ending = driver.ending;
        for (x, y, lines) in clicks {
            driver.send(if lines == 0 || x % 2 == 0 { Input::Click { x, y } } else { Input::Wheel { x, y, lines } }, 1000);
            prop_assert!(driver.view().lines().all(|line| line.width() <= columns));
        }
        prop_assert_eq!(driver.ending, ending);
    }

    #[test]
    fn moving_about_changes_no_answer(
        (tool, sheet) in form(), before in keys(KEYS), moves in keys("up down tab shift+tab pageup pagedown alt+o home end"),
    ) {
        let driver = played(tool, sheet, &before);
        let expected = driver.sheet().answers().clone();
        let driver = moves.iter().fold(driver, |driver, key| if driver.ending.is_some() { driver } else { driver.press(key) });
        prop_assert_eq!(driver.sheet().answers(), &expected);
    }

    #[test]
    fn a_draft_reopens_as_it_was((tool, sheet) in form(), keys in keys(KEYS), long in 0..400usize) {
        let (mut driver, mut log) = (Driver::with(tool, sheet.clone(), "", |_| {}), DraftLog::new("key".into(), &sheet));
        let mut records = Vec::new();
        for (step, key) in keys.iter().enumerate() {
            if driver.ending.is_none() {
                driver = driver.press(key);
            }
            if step % 9 == 0 {
                driver = driver.paste(&"é".repeat(long));
            }
            records.extend(log.write(driver.sheet(), driver.place(), None).map(|record| json!(record)));
        }
        let mut restored = sheet;
        let place = History::new(&records).replay(&mut restored);
        prop_assert_eq!(restored.outcome(Ending::Aborted), driver.sheet().outcome(Ending::Aborted));
        let reopened = Driver::at(tool, restored, place);
        prop_assert_eq!(&json!(reopened.place())["question"], &json!(driver.place())["question"]);
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_json_is_a_form_or_a_short_error_and_one_line_in_the_transcript(args in any_json(), tool in select(&Tool::ALL[..]), cut in 0..200usize) {
        let json = args.to_string();
        match read(tool, &json) {
            Ok(form) => prop_assert_ne!(Driver::with(tool, Sheet::new(form), "", |_| {}).view(), ""),
            Err(rejection) => prop_assert!(rejection.message.len() < 400),
        }
        let terminal = Terminal::default();
        prop_assert!(transcript::call(&terminal, Lang::default(), read(tool, &json[..cut.min(json.len())]).ok().as_ref(), 20).width() <= 20);
        prop_assert!(terminal.result(tool, (&json, &args), true, 20).iter().all(|line| line.width() <= 20));
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    (0..8, 0..7usize, vec(0..7usize, 0..4), 0..7usize).prop_map(|(kind, question, choices, n)| match kind {
        0 => Edit::Choose { question, choices },
        1 => Edit::Tick { question, choices, on: n % 2 == 0 },
        2 => Edit::Rank { question, choice: n, place: choices.len() * 2 },
        3 => Edit::Clear { question },
        4 => Edit::write([Slot::Answer(question), Slot::ChoiceNote(question, n)][n % 2], "text"),
        5 => Edit::PreferText { question },
        6 => Edit::Give { question, choices, text: "x".repeat(n % 2) },
        _ => Edit::Confirm { question },
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_edit_either_fits_or_changes_nothing(edits in vec(any_edit(), 1..30)) {
        let mut sheet = sheet(Tool::Rich, &serde_json::from_str(DEMO).unwrap());
        for edit in edits {
            let before = sheet.answers().clone();
            prop_assert!(sheet.edit(&edit).is_ok() || *sheet.answers() == before);
            Driver::with(Tool::Rich, sheet.clone(), "", |_| {}).press("shift+tab").shows("Review");
        }
    }
}
