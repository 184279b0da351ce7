//! A line is the printing keys since the last key that does not print. Its words are never lost, and never submit.

use askform_core::Ending;
use askform_testutils::{Driver, checkbox, config, fixture, rich};
use askform_tools::Tool;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

/// From an unbracketed paste to a key a second.
const PACES: [u64; 8] = [0, 5, 40, 80, 150, 400, 700, 1000];

/// Types at an even pace into a form that has been read.
fn typed(mut driver: Driver, pace: u64, text: &str) -> Driver {
    driver.wait(3000);
    assert_eq!(driver.type_at(pace, text), "", "the form ended at {pace} ms a key");
    driver.wait(3000);
    driver
}

fn count(driver: &Driver, questions: usize, field: &str) -> usize {
    (0..questions).filter(|&question| !driver.answer(question)[field].is_null()).count()
}

fn yes_or_no(yes: &str, no: &str) -> Driver {
    rich(json!([{ "question": "Backup?", "options": [yes, no] }]))
}

fn branches() -> Driver {
    let names: Vec<String> = ["main".to_owned()].into_iter().chain((0..203).map(|n| format!("release/{n}"))).collect();
    rich(json!([{ "question": "Branch?", "options": names, "allowOther": false }]))
}

#[test]
fn a_sentence_in_capitals_delegates_nothing() {
    for pace in PACES {
        let driver = typed(Driver::new(Tool::Rich, &fixture("interview.json")), pace, "DO NOT DROP IT\n");
        assert_eq!((driver.ending, count(&driver, 12, "delegated")), (None, 0), "{pace}");
        assert_eq!(driver.answer(0)["text"], "DO NOT DROP IT", "{pace}");
    }
}

#[test]
fn a_word_that_starts_with_r_accepts_nothing() {
    for (pace, word) in PACES.into_iter().flat_map(|pace| [(pace, "README"), (pace, "RTFM")]) {
        let driver = typed(Driver::new(Tool::Rich, &fixture("findings.json")), pace, &format!("{word}\n"));
        let answer = driver.answer(0);
        assert_eq!((driver.ending, &answer["note"]), (None, &json!(word)), "{pace}");
        assert!(answer["rows"].as_array().unwrap().iter().all(|row| row["answer"].is_null()));
    }
}

#[test]
fn words_after_a_shortcut_and_a_pause_take_a_second_enter() {
    let driver = Driver::new(Tool::Rich, &fixture("findings.json")).press("R").shows("❯ Submit answers");
    let driver = typed(driver, 100, "thanks\n").shows("thanks").shows("nothing is sent yet");
    assert_eq!(driver.ending, None);
    assert_eq!(driver.press("enter").reply().details["additionalText"], "thanks");
}

#[test]
fn the_first_letter_of_a_yes_or_a_no_means_it_whatever_its_command() {
    let pairs =
        [("Ja", "Nein"), ("Oui", "Non"), ("Sí", "No"), ("Sim", "Não"), ("Да", "Нет"), ("Так", "Ні"), ("是", "否")];
    for (yes, no) in pairs {
        for (word, pace) in [yes, no].into_iter().flat_map(|word| [(word, 100), (word, 1000)]) {
            let letter = word.chars().next().unwrap();
            for keys in [letter.to_lowercase().to_string(), letter.to_string(), word.to_lowercase()] {
                let driver = typed(yes_or_no(yes, no), pace, &format!("{keys}\n"));
                assert_eq!(
                    (driver.selected(0), &driver.answer(0)["text"]),
                    (vec![word.into()], &Value::Null),
                    "{keys}"
                );
            }
        }
    }
    yes_or_no("Ja", "Nein").shows("j/n mark");
    assert_eq!(typed(yes_or_no("Ja", "Nein"), 150, "jetzt nicht\n").answer(0)["text"], "jetzt nicht");
}

#[test]
fn words_filter_a_list_that_has_no_other() {
    assert_eq!(typed(branches(), 150, "release/77\n").press("enter").selected(0), ["release/77"]);
    let mended = typed(branches(), 150, "rel/77x").press("backspace enter enter");
    assert_eq!((mended.selected(0), &mended.answer(0)["note"]), (vec!["release/77".into()], &Value::Null));
}

#[test]
fn no_enter_chooses_an_option_that_the_words_do_not_match() {
    for pace in PACES {
        let driver = typed(branches(), pace, "hotfix\n").press("enter enter").shows("No option matches");
        assert_eq!((driver.selected(0).len(), &driver.answer(0)["note"]), (0, &json!("hotfix")), "{pace}");
        assert_eq!(driver.press("down enter").selected(0), ["release/0"]);
    }
    assert_eq!(typed(branches(), 150, "none of these").press("tab").answer(0)["note"], "none of these");
}

#[test]
fn an_enter_chooses_nothing_on_a_question_that_another_has_just_led_to() {
    let second = [
        json!({ "question": "B?", "options": ["x", "y"], "default": "y" }),
        json!({ "question": "B?", "default": "y" }),
    ];
    for (second, pause) in second.iter().flat_map(|second| [150, 220, 280].map(|pause| (second, pause))) {
        let driver = typed(rich(json!([{ "question": "A?", "options": ["a", "b"] }, second])), pause, "\n\n\n");
        assert_eq!((driver.ending, &driver.answer(1)["state"]), (None, &json!("default")), "{pause}");
        assert_eq!(driver.shows("too soon").press("enter").answer(1)["state"], "answered");
    }
}

#[test]
fn lines_that_look_like_commands_stay_in_view() {
    let script = json!({ "questions": [{ "question": "Which?", "options": ["Archive", "Keep"] }] });
    for (pace, line) in PACES.into_iter().flat_map(|pace| ["cc", "/clear", "natürlich"].map(|line| (pace, line))) {
        for form in [Driver::new(Tool::Rich, &script), Driver::for_script(&script)] {
            assert_eq!(typed(form, pace, line).shows(line).press("enter").shows(line).ending, None);
        }
    }
}

#[test]
fn a_word_that_the_guess_has_split_is_shown_whole_and_one_key_mends_it() {
    let driver = typed(yes_or_no("Archive", "Keep"), 100, "ntfs please").shows("“ntfs please” · alt+u");
    let answer = driver.press("alt+u enter").answer(0);
    assert_eq!((&answer["text"], &answer["unselected"][0]["note"]), (&json!("ntfs please"), &Value::Null));
}

#[test]
fn steady_enters_after_words_are_not_refused_for_ever() {
    let mut driver = typed(yes_or_no("Archive", "Keep").press("2"), 100, "but later");
    driver.type_at(750, "\n\n\n\n\n");
    driver.wait(1000);
    assert_eq!(driver.ending, Some(Ending::Submitted));
}

#[test]
fn a_line_of_commands_works_at_any_pace() {
    for pace in PACES {
        let driver = typed(checkbox(&["ant", "zebra"]), pace, "Au/zebra\n").shows("/zebra (1 match)");
        assert_eq!((driver.selected(0).len(), &driver.answer(0)["text"]), (0, &Value::Null), "{pace}");
        let options = json!(["a", { "label": "b", "recommended": true }, "c"]);
        let form = || rich(json!([{ "question": "A?", "options": options }, { "question": "B?", "options": options }]));
        let driver = typed(form(), pace, "3R\n");
        assert_eq!([driver.selected(0), driver.selected(1)], [["c"], ["b"]]);
        assert_eq!((driver.ending, typed(form(), pace, "DuD\n").ending), (Some(Ending::Submitted), driver.ending));
    }
}

fn forms() -> Vec<Value> {
    let options = json!([{ "label": "Alpha", "recommended": true }, "Beta"]);
    let questions = [
        json!({ "question": "Q", "options": options }),
        json!({ "question": "Q", "options": options, "allowOther": false, "required": false }),
        json!({ "question": "Q", "options": ["Ja", "Nein"], "default": "Ja" }),
        json!({ "question": "Q", "options": options, "type": "checkbox" }),
        json!({ "question": "Q", "options": options, "type": "rank", "default": ["Beta"] }),
        json!({ "question": "Q", "options": options, "rows": ["one", "two"] }),
        json!({ "question": "Q", "options": options, "document": "one\ntwo" }),
        json!({ "question": "Q", "document": "one\ntwo" }),
        json!({ "question": "Q", "default": "7" }),
        json!({ "question": "Q", "format": "number", "required": false }),
    ];
    let text = json!({ "question": "Why?", "required": false });
    questions.iter().flat_map(|it| [json!([it]), json!([it, text]), json!([it, questions[0]])]).collect()
}

proptest! {
    #![proptest_config(config(1500))]

    /// `§` is no command anywhere, so every one of these lines has text.
    #[test]
    fn any_line_can_be_seen_whole_and_its_enter_submits_nothing(
        questions in select(forms()), row in 0..4usize, pace in select(&PACES[..]), is_pasted: bool,
        start in "[RDdunNcojkgGaAvV/?0-3 ]{0,4}", rest in vec("[a-zA-Z]{1,4}|[а-яА-Я]{1,4}|[äÖß検索のא0-9'.,] ?", 0..4),
    ) {
        let line = format!("{start}{}§", rest.concat());
        let mut driver = rich(questions).sized(120, 40).press(&"down ".repeat(row));
        driver = if is_pasted { driver.paste(&line) } else { typed(driver, pace, &line) };
        let view = driver.view();
        prop_assert!(view.contains(line.trim_start()), "{:?} is not in\n{}", line, view);
        driver.type_at(pace.max(20), "\n");
        driver.wait(3000);
        prop_assert_eq!(driver.ending, None, "{:?}\n{}", line, view);
    }
}

#[test]
fn a_remark_straight_after_a_series_of_rows_keeps_their_answers() {
    for (keys, answered, words) in
        [("1121121check this", 7, "check this"), ("13already fixed", 2, "already fixed"), ("2fa", 0, "2fa")]
    {
        let answer = Driver::new(Tool::Rich, &fixture("findings.json")).typing(keys).answer(0);
        let rows = answer["rows"].as_array().unwrap().iter().filter(|row| row["state"] == "answered");
        assert_eq!((rows.count(), answer["note"].as_str()), (answered, Some(words)));
    }
}

#[test]
fn a_shortcut_that_was_a_words_first_letter_skips_no_later_question() {
    let with_default = json!({ "question": "Timeout?", "default": "30" });
    let form = json!([{ "question": "Store?", "options": [{ "label": "A", "recommended": true }, "B"] }, with_default, "Why?"]);
    rich(form).typing("Really not sure").press("enter").shows("Timeout?");
}
