//! Words are never commands, and keys meant for something else are never an answer.

use askform_core::Ending;
use askform_testutils::{Driver, Talk, checkbox, config, rich};
use askform_tools::Tool;
use askform_tui::Room;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

/// Most start with a letter that is a command, and many have more.
const WORDS: &str = "just keep know no not now never need new can cache check change use undo very go good 2 10 a and add all \
    junk kind Do Don't Drop Run Right No Not Keep Just Good And do drop data yes you ok or fix the tests first then push \
    git status ls json nginx nice okay, why? 検索 да /tmp/x (a) -f 3x";

fn archive() -> Driver {
    rich(json!([{ "question": "And the table?", "options": ["Archive it", "Drop it"] }]))
}

fn yes_or_no() -> Driver {
    rich(json!([{ "question": "Drop the table?", "options": ["Yes", "No"] }]))
}

fn held(driver: &Driver) -> (Vec<String>, Value) {
    (driver.selected(0), driver.answer(0)["text"].take())
}

#[test]
fn words_on_any_row_are_the_text_under_other() {
    for text in
        ["keep it", "2 replicas", "no thanks", "just use sqlite", "very good", "know what?", "Not now", "120", "/tmp/x"]
    {
        for start in ["", "down", "down down"] {
            let driver = archive().press(start).typing(&format!("{text}\n\n"));
            assert_eq!(
                (held(&driver), driver.ending),
                ((vec![], json!(text)), Some(Ending::Submitted)),
                "{start}: {text}"
            );
        }
    }
}

#[test]
fn digits_that_could_be_two_picks_are_shown_as_a_number_before_it_counts() {
    let driver = archive().typing("12\n\n");
    assert_eq!((held(&driver), driver.ending), ((vec![], json!("12")), None));
    let mut driver = archive().typing("12\n");
    assert!(driver.view().contains("Read as one number"), "{}", driver.view());
    driver.wait(1000);
    let driver = driver.press("enter enter");
    assert_eq!((held(&driver), driver.ending), ((vec![], json!("12")), Some(Ending::Submitted)));
}

#[test]
fn a_slow_typist_is_understood_too() {
    assert_eq!(held(&archive().press("down down 'keep_it'")).1, "keep it");
    assert_eq!(held(&archive().press("'2_replicas'")), (vec![], json!("2 replicas")));
}

#[test]
fn quick_commands_stay_commands() {
    assert_eq!(archive().typing("jjjkk\n").selected(0), ["Drop it"]);
    assert_eq!(held(&checkbox(&["a", "b"]).typing(" j jfax\n")), (vec!["a".into(), "b".into()], json!("fax")));
    assert_eq!(held(&archive().typing("jjuse files\n")).1, "use files");
    for note in ["only on staging", "too risky", "expensive"] {
        let driver = archive().typing(&format!("jn{note}\n\n\n"));
        assert_eq!((&driver.answer(0)["selected"][0]["note"], driver.ending), (&json!(note), Some(Ending::Submitted)));
    }
}

#[test]
fn a_stray_letter_that_is_erased_leaves_no_trace() {
    assert_eq!(held(&archive().press("2 x backspace enter")), (vec!["Drop it".into()], Value::Null));
}

#[test]
fn y_and_n_mark_yes_and_no_and_so_do_the_words() {
    for (keys, label) in [("n\n\n", "No"), ("no\n\n", "No"), ("No\n\n", "No"), ("jy\n\n", "Yes"), ("yes\n\n", "Yes")] {
        let driver = yes_or_no().shows("y/n mark · N note").typing(keys);
        assert_eq!(
            (held(&driver), driver.ending),
            ((vec![label.into()], Value::Null), Some(Ending::Submitted)),
            "{keys}"
        );
    }
    Driver::new(Tool::AskUser, &json!({ "question": "Drop?", "options": ["Yes", "No"] })).press("n").shows("note:");
}

#[test]
fn words_that_run_into_a_form_keep_their_line_breaks_and_end_nothing() {
    for mut driver in [yes_or_no(), rich(json!(["Why?"]))] {
        driver.type_at(140, "1\nfirst\nthen push\n\n");
        driver.wait(3000);
        assert_eq!((held(&driver), driver.ending), ((vec![], json!("1\nfirst\nthen push")), None));
        assert_eq!(driver.press("enter enter").ending, Some(Ending::Submitted));
    }
}

#[test]
fn words_typed_at_a_plain_list_are_a_note_and_choose_nothing() {
    let mut talk = Talk::new(&json!({ "question": "Drop?", "options": ["Yes", "No"] }), Room::default());
    talk.prompts().saw_text("no way");
    assert!(talk.prompts().accepts_key(true, 2000) && talk.pick("Yes").title().contains("kept as a note"));
    assert!(!talk.prompts().accepts_key(true, 2400));
    let answer = talk.sheet().outcome(Ending::Aborted).answers.remove(0);
    assert_eq!((answer.selected.len(), answer.note.as_deref()), (0, Some("no way")));
}

#[test]
fn keys_of_input_methods_and_of_emacs_work() {
    assert_eq!(archive().press("２").selected(0), ["Drop it"]);
    assert_eq!(archive().press("ctrl+n ctrl+n ctrl+p enter").selected(0), ["Drop it"]);
}

fn forms() -> Vec<(Tool, Value)> {
    let question = |kind: &str, other: bool| json!({ "question": "Q", "type": kind, "allowOther": other, "options": [{ "id": "a", "label": "Alpha" }, { "id": "b", "label": "Beta" }] });
    let drop = json!({ "question": "Drop?", "options": ["Yes, drop it", "No, leave it"], "required": false });
    let mut forms: Vec<_> =
        [Tool::AskUser, Tool::Choices, Tool::Picker].map(|tool| (tool, question("radio", true))).into();
    for first in [
        question("radio", true),
        question("radio", false),
        question("checkbox", true),
        question("rank", true),
        json!("Why?"),
    ] {
        forms.push((Tool::Rich, json!({ "questions": [first, question("radio", true)] })));
        forms.push((Tool::Rich, json!({ "questions": [first, drop] })));
    }
    forms
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn no_sentence_chooses_an_option_or_loses_a_letter(
        (tool, args) in select(forms()), row in 0..4usize, is_arriving: bool, pause in 130..280u64,
        lines in vec((vec(select(WORDS.split_whitespace().collect::<Vec<_>>()), 2..5), 1..4usize), 1..4),
    ) {
        // A line of nothing but numbers and single letters is a row of commands.
        let is_words = |words: &[&str]| words.iter().any(|word| word.len() > 2);
        let text: String = lines.iter().filter(|(words, _)| is_words(words)).map(|(words, breaks)| words.join(" ") + &"\n".repeat(*breaks)).collect();
        let mut driver = Driver::new(tool, &args);
        if !is_arriving {
            driver = driver.press(&"down ".repeat(row));
            driver.wait(3000);
        }
        let typed = text.len() - driver.type_at(pause, &text).len();
        driver.wait(3000);
        let details = Tool::Rich.reply(driver.sheet(), Ending::Aborted).details;
        let answers = details["answers"].as_array().unwrap();
        prop_assert!(answers.iter().all(|answer| answer["selected"] == json!([])), "{:?}\n{}", text, driver.view());
        for line in text[..typed].lines() {
            prop_assert!(details.to_string().contains(line), "{:?} of {:?}\n{}", line, text, driver.view());
        }
    }
}

#[test]
fn words_on_the_users_own_choice_are_a_note_and_leave_it_chosen() {
    let driver = archive().press("2").typing("but only after a backup\n\n\n");
    assert_eq!(held(&driver), (vec!["Drop it".into()], Value::Null));
    assert_eq!(driver.answer(0)["note"], "but only after a backup");
    assert_eq!(held(&archive().press("2 up").typing("export it\n")), (vec![], json!("export it")));
}

#[test]
fn an_options_letter_and_enter_choose_it_and_a_word_of_such_letters_does_not() {
    let options = ["a", "b", "c", "d"].map(|tag| json!({ "tag": tag, "label": format!("Plan {tag}") }));
    let lettered = || rich(json!([{ "question": "Which?", "options": options }]));
    for letter in ["a", "b", "c", "d", "D"] {
        let label = format!("Plan {}", letter.to_lowercase());
        assert_eq!(held(&lettered().typing(&format!("{letter}\n"))), (vec![label], Value::Null));
    }
    assert_eq!(held(&lettered().typing("bad\n")), (vec![], json!("bad")));
}

#[test]
fn a_browser_that_a_slow_word_has_opened_does_not_cut_that_word() {
    let mut driver = archive();
    driver.key("o", 1000);
    driver.wait(500);
    assert!(driver.screen().wants_browser());
    driver.type_at(50, "ther way\n");
    assert_eq!(held(&driver), (vec![], json!("other way")));
}
