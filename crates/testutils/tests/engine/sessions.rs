//! Work that outlives its form: asked again in other words, after a failed write, and from a damaged draft.

use askform_core::{AnswerState, Draft, Edit, Ending, Slot};
use askform_session::{Asker, Closing, History, Session, Waiting};
use askform_testutils::{Driver, Machine, Talk, config};
use askform_tools::Tool;
use askform_tui::Room;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

/// An agent that keeps drafts in its own session, as Pi does, or else only in the state folder.
#[derive(Default)]
struct Agent {
    machine: Machine,
    /// How often it has been restarted.
    restarts: u32,
    journal: Option<Vec<Value>>,
}

impl Agent {
    fn both() -> [Self; 2] {
        [Self::default(), Self { journal: Some(Vec::new()), ..Self::default() }]
    }

    fn unfinished(&self) -> Option<Vec<History>> {
        Some(History::all(self.journal.as_ref()?).into_iter().filter(History::can_go_on).collect())
    }

    fn ask(&mut self, args: &Value) -> Asker {
        let mut session = self.machine.ask(self.restarts + 1, args, Waiting::Blocking, self.unfinished().as_deref());
        self.save(&mut session);
        session
    }

    fn save(&mut self, session: &mut Asker) {
        let records = session.save();
        self.journal.iter_mut().for_each(|journal| journal.extend(records.iter().map(|record| json!(record))));
    }

    fn answer(&mut self, args: &Value, edits: &[Edit], ending: Ending) -> Value {
        let mut session = self.ask(args);
        for edit in edits {
            session.draft().edit(edit).unwrap();
        }
        let closed = session.close(Closing::Ended(ending));
        self.journal.iter_mut().for_each(|journal| journal.extend(closed.records.iter().map(|record| json!(record))));
        closed.reply.details
    }
}

fn screen(session: &Asker) -> Driver {
    Driver::at(Tool::Rich, session.form().sheet().clone(), session.form().draft.place)
}

fn choose(question: usize, choice: usize) -> Edit {
    Edit::Choose { question, choices: vec![choice] }
}

fn plan() -> Value {
    json!({ "title": "Plan", "questions": [
        { "id": "store", "question": "Which store?", "options": [{ "label": "Postgres", "description": "Deployed" }, "Redis"] },
        { "question": "When may the switch happen?" },
        { "id": "notify", "question": "Whom do we tell?", "options": ["Ops", "Nobody"] },
    ] })
}

fn changed(mut args: Value, pointer: &str, value: Value) -> Value {
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    args.pointer_mut(parent).unwrap()[name] = value;
    args
}

#[test]
fn work_follows_its_question_and_option_and_only_what_changed_is_asked_again() {
    use AnswerState::{Answered, Unanswered};
    let rewordings = [
        ("/questions/0/options/0/description", json!("Already there"), [Unanswered, Answered]),
        (
            "/questions/0/options",
            json!(["Redis", { "label": "Postgres", "description": "Deployed" }]),
            [Unanswered, Answered],
        ),
        ("/questions/0/question", json!("Where do jobs live?"), [Unanswered, Answered]),
        ("/questions/0/header", json!("prod database"), [Unanswered, Answered]),
        ("/questions/1/question", json!("When may the  switch happen?"), [Answered, Unanswered]),
        ("/questions/1/question", json!("When should the switch happen?"), [Answered, Unanswered]),
        ("/title", json!("Another plan"), [Unanswered; 2]),
        ("/context", json!("This is production."), [Unanswered; 2]),
        ("/unknown", json!(null), [Answered; 2]),
    ];
    for (pointer, value, states) in rewordings {
        for mut agent in Agent::both() {
            let edits =
                [choose(0, 1), Edit::write(Slot::ChoiceNote(0, 1), "cheaper"), Edit::write(Slot::Answer(1), "Sunday")];
            agent.answer(&plan(), &edits, Ending::Chat(Some(2)));
            let again = changed(plan(), pointer, value.clone());
            let session = agent.ask(&again);
            assert_eq!([0, 1].map(|question| session.form().sheet().state(question)), states, "{pointer}");
            let driver = screen(&session).shows("Whom do we tell?").press("enter tab").shows("❯ (•) Redis ✎");
            let text = driver.press("enter enter enter enter").reply().text;
            assert!(
                text.contains("Answer: \"Redis\"") && text.contains("> cheaper") && text.contains("> Sunday"),
                "{text}"
            );
            assert!(agent.unfinished().is_none_or(|drafts| drafts.len() == 1), "the old draft is spent");
        }
    }
}

#[test]
fn a_carried_pick_blocks_submitting_or_is_left_out_until_it_is_confirmed() {
    for (required, mut agent) in [true, false].into_iter().zip(Agent::both()) {
        let form = |header: &str| json!({ "question": "Drop it?", "header": header, "required": required, "options": ["Yes", "No"] });
        agent.answer(&form("tmp folder"), &[choose(0, 0)], Ending::Cancelled);
        let driver = screen(&agent.ask(&form("prod database")))
            .shows("not confirmed yet")
            .press("tab")
            .shows("Yes (not confirmed)");
        let driver = driver.press("enter");
        assert_eq!((driver.selected(0).len(), driver.ending.is_some()), (0, !required));
    }
}

#[test]
fn an_unchanged_question_after_another_one_is_not_answered_for_it() {
    for mut agent in Agent::both() {
        let form =
            |first: &str| json!({ "questions": [first, { "question": "Are you sure?", "options": ["Yes", "No"] }] });
        agent.answer(&form("Which cache do I clear?"), &[choose(1, 0)], Ending::Cancelled);
        assert_eq!(agent.ask(&form("Name the database to drop.")).form().sheet().state(1), AnswerState::Unanswered);
    }
}

#[test]
fn text_whose_place_is_gone_becomes_a_note() {
    for mut agent in Agent::both() {
        let edits = [Edit::write(Slot::Answer(0), "SQLite"), Edit::write(Slot::ChoiceNote(0, 1), "too dear")];
        agent.answer(&plan(), &edits, Ending::Cancelled);
        let again = changed(
            changed(plan(), "/questions/0/allowOther", json!(false)),
            "/questions/0/options",
            json!(["Postgres", "Files"]),
        );
        let answer = screen(&agent.ask(&again)).shows("note: Redis: too dear").shows("SQLite").answer(0);
        assert_eq!((answer.get("text"), &answer["state"]), (None, &json!("unanswered")));
    }
}

#[test]
fn work_that_was_left_behind_waits_for_its_question_and_work_that_was_sent_does_not_come_back() {
    for mut agent in Agent::both() {
        agent.answer(&plan(), &[choose(0, 1), Edit::write(Slot::Answer(1), "Sunday")], Ending::Cancelled);
        let unrelated =
            agent.answer(&json!({ "questions": ["What is your name?", "And your age?"] }), &[], Ending::Cancelled);
        assert!(!unrelated.to_string().contains("Sunday"));
        agent.answer(
            &json!({ "questions": [plan()["questions"][0]] }),
            &[Edit::Confirm { question: 0 }],
            Ending::Submitted,
        );
        assert!(agent.unfinished().is_none_or(|drafts| drafts.len() == 1));
        let answers = agent.answer(&plan(), &[], Ending::Cancelled)["answers"].take();
        assert_eq!((&answers[0]["selected"], &answers[1]["text"]), (&json!([]), &json!("Sunday")));
    }
}

#[test]
fn a_failed_write_is_shown_and_made_good_by_the_next() {
    for mut agent in Agent::both() {
        let mut session = agent.ask(&plan());
        let mut text = "x".repeat(300);
        for (more, fails) in [("", false), ("Do NOT ", true), ("delete it.", false)] {
            text += more;
            session.draft().edit(&Edit::write(Slot::Answer(1), &text)).unwrap();
            agent.machine.state().disk.is_full = fails && agent.journal.is_none();
            if fails && agent.journal.is_some() {
                session.save();
                session.journal_failed("ENOSPC");
            } else {
                agent.save(&mut session);
            }
            assert_eq!((session.form().warning().is_some(), session.wake_at(0).is_some()), (fails, fails));
        }
        agent.machine.state().dead.insert(agent.restarts + 1);
        agent.restarts += 1;
        assert_eq!(agent.ask(&plan()).form().sheet().text(Slot::Answer(1)), text);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_draft_yields_only_text_that_was_typed_and_says_so(
        steps in vec((any::<prop::sample::Index>(), 0..30usize, "[a-zé ]{1,200}", 0..2usize), 1..40),
        harms in vec((any::<prop::sample::Index>(), 0..4usize), 0..4),
    ) {
        let mut agent = Agent { journal: Some(Vec::new()), ..Agent::default() };
        let (mut session, mut typed, mut text) = (agent.ask(&plan()), vec![String::new()], Vec::new());
        for (at, erased, inserted, pick) in &steps {
            let at = at.index(text.len() + 1);
            text.splice(at..(at + erased).min(text.len()), inserted.chars());
            typed.push(text.iter().collect());
            session.draft().edit(&Edit::write(Slot::Answer(1), &typed[typed.len() - 1])).unwrap();
            session.draft().edit(&choose(0, *pick)).unwrap();
            agent.save(&mut session);
        }
        let mut records = agent.journal.take().unwrap();
        let last = records.last().cloned();
        for (at, harm) in harms {
            let at = 1 + at.index(records.len());
            match (records.get_mut(at), harm) {
                (None, _) => {}
                (Some(_), 0) => drop(records.remove(at)),
                (Some(record), 1) => *record = record.to_string().chars().take(60).collect::<String>().into(),
                (Some(record @ Value::Object(_)), 2) => record["place"] = json!({ "row": "fromTheFuture" }),
                (Some(record), _) => *record = json!({ "version": 3, "form": record["form"] }),
            }
        }
        let history = &History::all(&records)[0];
        let Draft { sheet, notice, .. } = agent.machine.within(1, |it| Asker::resume(history, it)).unwrap().draft().clone();
        let is_damaged = notice.is_some();
        prop_assert!(typed.iter().any(|typed| typed == sheet.text(Slot::Answer(1))));
        // A lost last record is the same as a crash just before it.
        if records.last() == last.as_ref() {
            prop_assert!(is_damaged || sheet.answers() == session.form().sheet().answers());
            for question in [0, 1] {
                let [now, then] = [&sheet, session.form().sheet()].map(|it| it.outcome(Ending::Aborted).answers.remove(question));
                prop_assert!(now.state != AnswerState::Answered || now == then);
            }
        }
    }
}

#[test]
fn a_released_draft_with_a_record_missing_keeps_its_last_whole_text() {
    let (mut records, _) = crate::released::session("ask_rich_questions");
    records.retain(|record| !record.to_string().contains("Keep the old queue"));
    let session = Machine::default().within(1, |environment| Asker::resume(&History::new(&records), environment));
    let mut session = session.unwrap();
    assert_eq!(session.form().sheet().text(Slot::Answer(3)), "");
    assert!(Talk::of(session.draft().clone(), Room::default()).title().contains("Part of this draft was lost"));
}

#[test]
fn a_stored_form_that_names_what_it_lacks_is_damaged() {
    let form = json!({ "questions": [
        { "id": "a", "question": "A?", "options": ["x", "y"], "default": "y" },
        { "question": "B?", "when": { "id": "a", "is": ["y"] } },
    ] });
    for (whole, damaged) in [(r#""default":1"#, r#""default":7"#), (r#""question":0"#, r#""question":9"#)] {
        let mut agent = Agent::default();
        let entry = agent.ask(&form).form().entry().unwrap().clone();
        let path = format!("{}/asked.json", entry.folder());
        let stored = agent.machine.text(&path);
        assert!(entry.asked().is_ok() && stored.contains(whole), "{stored}");
        agent.machine.put(&path, &stored.replace(whole, damaged));
        assert!(entry.asked().unwrap_err().to_string().starts_with("corrupt"));
    }
}
