//! Two windows on one form, in the cases that the simulation's form does not have.

use askform_core::{AnswerState, Edit, Ending, Lang, Slot};
use askform_session::{Closing, Session, Viewer, Waiting};
use askform_testutils::{Machine, Talk, fixture, sheet};
use askform_tools::{Tool, arguments};
use askform_tui::Room;
use serde_json::{Value, json};

fn two_windows(machine: &Machine, form: &Value) -> [Viewer; 2] {
    let mut asker = machine.ask(1, form, Waiting::Deferred, None);
    asker.save();
    [2, 3].map(|pid| {
        Viewer::open(machine.inbox(pid).entry(asker.id().unwrap()).unwrap().unwrap(), Lang::default(), None).unwrap()
    })
}

/// Makes each edit in its window, in order, before either has heard of the other.
fn merged(windows: &mut [Viewer; 2], edits: &[Edit; 2]) {
    for (window, edit) in windows.iter_mut().zip(edits) {
        window.draft().edit(edit).unwrap();
        window.wake_at(0);
    }
    for index in [1, 0, 1] {
        windows[index].save();
    }
    assert_eq!(windows[0].form().sheet().answers(), windows[1].form().sheet().answers());
}

#[test]
fn a_mix_of_ticks_is_neither_the_suggestion_nor_a_confirmed_none() {
    let options = json!(["a", "b", { "label": "c", "recommended": true }]);
    let mut windows =
        two_windows(&Machine::default(), &json!([{ "question": "Q?", "type": "checkbox", "options": options }]));
    let tick = |choice, on| Edit::Tick { question: 0, choices: vec![choice], on };
    merged(&mut windows, &[tick(0, true), Edit::AcceptRest]);
    let answer = windows[0].form().sheet().outcome(Ending::Submitted).answers.remove(0);
    assert_eq!((answer.selected, answer.is_accepted), (vec![0, 2], false));
    merged(&mut windows, &[tick(0, false), tick(2, false)]);
    assert_eq!(windows[0].form().sheet().state(0), AnswerState::Unanswered);
}

#[test]
fn images_from_two_windows_are_all_kept() {
    let mut windows = two_windows(&Machine::default(), &json!(["Why?"]));
    merged(&mut windows, &["/a.png", "/b.png"].map(|path| Edit::write(Slot::Images(0), path)));
    assert_eq!(
        (windows[0].form().sheet().images(0), windows[0].form().sheet().set_aside().count()),
        (vec!["/b.png", "/a.png"], 0)
    );
}

#[test]
fn a_text_that_was_set_aside_is_offered_by_the_prompts_and_follows_its_question() {
    let (machine, form) = (Machine::default(), json!(["Why?"]));
    let mut windows = two_windows(&machine, &form);
    merged(&mut windows, &["no", "not now"].map(|text| Edit::write(Slot::Answer(0), text)));
    let mut draft = windows[0].draft().clone();
    draft.place = Some(askform_core::Place::default());
    assert!(Talk::of(draft, Room::default()).options().contains(&"Set aside (1): “no” · puts it back".to_owned()));

    windows[0].send(Closing::Ended(Ending::Cancelled)).unwrap();
    let again = machine.ask(1, &form, Waiting::Deferred, None);
    let sheet = again.form().sheet();
    assert_eq!((sheet.text(Slot::Answer(0)), sheet.next_aside(Slot::Answer(0)).unwrap().text), ("not now", "no"));
}

#[test]
fn a_window_of_version_1_and_one_of_today_keep_each_others_text() {
    let machine = Machine::default();
    let [mut window, _] = two_windows(&machine, &json!(["Why?", "When?"]));
    let folder = window.form().entry().unwrap().folder();
    window.draft().edit(&Edit::write(Slot::Answer(0), "mine")).unwrap();
    let texts = [(0, "theirs"), (1, "today")]
        .map(|(at, text)| json!({ "field": { "answer": at }, "keep": [0, 0], "text": text }));
    let record = json!({ "version": 1, "fresh": true, "changes": { "texts": texts } });
    machine.put(
        &format!("{folder}/draft-1.json"),
        &json!({ "version": 1, "writer": { "pid": 9 }, "record": record }).to_string(),
    );
    window.save();
    let sheet = window.form().sheet();
    assert_eq!(
        [sheet.text(Slot::Answer(0)), sheet.text(Slot::Answer(1)), sheet.next_aside(Slot::Answer(0)).unwrap().text],
        ["mine", "today", "theirs"]
    );
}

#[test]
fn a_forms_arguments_ask_the_same_form() {
    let demo = askform_tools::DEMO.parse().unwrap();
    for args in ["plan.json", "audit.json", "findings.json", "interview.json"].map(fixture).into_iter().chain([demo]) {
        let first = sheet(Tool::Rich, &args);
        let again = sheet(Tool::Rich, &arguments(first.form()));
        assert_eq!(arguments(again.form()), arguments(first.form()));
        assert_eq!(
            Tool::Rich.reply(&again, Ending::Aborted).details,
            Tool::Rich.reply(&first, Ending::Aborted).details
        );
        assert_eq!(Tool::detect(&arguments(first.form())), Tool::Rich);
    }
}
