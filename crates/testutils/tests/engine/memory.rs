//! Decisions that outlive their form: the hint of last time, the search, and corrections.

use askform_core::{Edit, Ending, Lang, Slot};
use askform_session::{Asker, Closing, DeliveryState, Entry, Search, Session, Viewer, Waiting};
use askform_testutils::{Driver, Machine, rich};
use askform_tools::{Reply, Tool};
use serde_json::{Value, json};

fn form(question: &str, options: &Value) -> Value {
    json!({ "questions": [{ "question": question, "options": options }, { "question": "Tabs?", "options": ["Wide (recommended)", "Narrow"] }] })
}

fn stores() -> Value {
    json!([{ "label": "Redis", "recommended": true }, "Postgres"])
}

fn choose(question: usize, choice: usize) -> Edit {
    Edit::Choose { question, choices: vec![choice] }
}

fn ask(machine: &Machine, args: &Value) -> Asker {
    let mut asker = machine.ask(1, args, Waiting::Deferred, None);
    asker.save();
    asker
}

fn submit(entry: &Entry, edits: &[Edit]) -> Reply {
    let mut viewer = Viewer::browse(entry.clone(), None, Lang::default()).unwrap();
    for edit in edits {
        viewer.draft().edit(edit).unwrap();
    }
    viewer.send(Closing::Ended(Ending::Submitted)).unwrap().reply
}

/// The user has chosen the second option of its first question, with a note.
fn answered(machine: &Machine, args: &Value) -> Entry {
    let entry = ask(machine, args).form().entry().unwrap().clone();
    submit(&entry, &[choose(0, 1), Edit::write(Slot::ChoiceNote(0, 1), "no Redis here"), choose(1, 0)]);
    entry
}

fn screen(asker: &Asker) -> Driver {
    Driver::at(Tool::Rich, asker.form().sheet().clone(), None)
}

#[test]
fn last_time_is_a_hint_at_which_the_keys_for_all_the_rest_stop() {
    let machine = Machine::default();
    answered(&machine, &form("Where should sessions be stored?", &stores()));
    machine.state().now += 2 * 3_600_000 + 60_000;
    let again = ask(&machine, &form("Which backend do you want for sessions?", &stores()));
    let driver = screen(&again).shows("( ) Postgres   last time, 2 h ago · “no Redis here”");
    assert_eq!(driver.answer(0)["state"], "unanswered");
    for key in ["R", "D"] {
        let driver = screen(&again).press(key).shows("Last time you chose otherwise").shows("Which backend");
        assert!(driver.sheet().is_open(0) && !driver.sheet().is_open(1), "{key}");
    }
}

#[test]
fn another_question_gets_no_hint() {
    let yes_no = json!(["Yes", "No"]);
    for (first, second, options, has_hint) in [
        ("Should I drop the orders table?", "Do you want me to drop the orders table?", &yes_no, true),
        ("Should I drop the orders table?", "Should I drop the customers table?", &yes_no, false),
        ("Should I drop the orders table?", "Should I not drop the orders table?", &yes_no, false),
        ("Copy staging to production?", "Copy production to staging?", &yes_no, false),
        ("Proceed?", "Proceed?", &yes_no, false),
        ("Apply this change?", "Apply this change?", &yes_no, false),
        ("Which store for the cache?", "Which store for sessions?", &stores(), false),
        ("Which store for the cache?", "Which store should I delete?", &stores(), false),
    ] {
        let machine = Machine::default();
        answered(&machine, &form(first, options));
        assert_eq!(ask(&machine, &form(second, options)).form().sheet().last_time(0).is_some(), has_hint, "{second}");
    }
}

#[test]
fn secrets_delegations_and_a_programs_answers_are_not_remembered() {
    let machine = Machine::default();
    let args = json!({ "questions": [{ "question": "Which deploy token?", "format": "secret" }, "Which team name?"] });
    submit(
        ask(&machine, &args).form().entry().unwrap(),
        &[Edit::write(Slot::Answer(0), "canary"), Edit::Delegate { question: 1 }],
    );
    let mut viewer = Viewer::open(ask(&machine, &args).form().entry().unwrap().clone(), Lang::default(), None).unwrap();
    let by_script = viewer.form().answer(&json!({ "q1": "canary", "q2": "Owls" })).unwrap();
    viewer.send(by_script).unwrap();
    assert!(ask(&machine, &args).form().sheet().form().last_time.is_empty());
    assert!(machine.files().iter().all(|(path, _)| !path.contains("decisions/")));
}

#[test]
fn a_search_finds_a_decision_by_its_question_answer_or_note() {
    let machine = Machine::default();
    let first = answered(&machine, &form("Where should sessions be stored?", &stores()));
    for _ in 0..160 {
        answered(&machine, &form("Which colour?", &json!(["Red", "Blue"])));
    }
    let mut search = Search::new(machine.inbox(1), Lang::default());
    assert!(search.step("postgres").unwrap().has_more, "one step reads only so many");
    for query in ["SESSIONS", "postgres stored", "sessions here"] {
        let found = search.step(query).unwrap().ended;
        assert_eq!(found.iter().map(|past| &past.entry.id).collect::<Vec<_>>(), [&first.id], "{query}");
    }
    assert!(search.step("blue colour").unwrap().ended.len() > 1 && search.step("narrow").unwrap().ended.is_empty());
}

#[test]
fn a_correction_says_what_has_changed_since_the_answers_that_were_collected() {
    let (machine, lang) = (Machine::default(), Lang::default());
    let first = answered(&machine, &form("Where should sessions be stored?", &stores()));
    first.collect();
    let second = Viewer::reopen(&first, lang).unwrap();
    assert!(second.notice(lang).unwrap().contains("cannot be reached"));
    assert_eq!(Viewer::reopen(&first, lang).unwrap().id, second.id);
    submit(&second, &[choose(1, 1)]);
    // Nobody has collected the second, so the third takes its place.
    let reply = submit(&Viewer::reopen(&first, lang).unwrap(), &[choose(0, 0)]);
    let was = |index: usize| reply.details["answers"][index]["was"].as_str().unwrap();
    assert!(reply.details["corrects"] == *first.id && was(0).starts_with("Postgres") && was(1).starts_with("Wide"));
    assert!(reply.text.contains(r#"- "Tabs?" was "Wide (recommended)", and is now "Narrow"."#), "{}", reply.text);
    assert!(!second.is_owed().unwrap() && first.or_replacement().id == first.id);
    assert_eq!(first.delivery(), DeliveryState::Corrected);
}

#[test]
fn answers_that_nobody_has_collected_are_simply_replaced() {
    let (machine, lang) = (Machine::default(), Lang::default());
    let first = answered(&machine, &form("Where should sessions be stored?", &stores()));
    let second = Viewer::reopen(&first, lang).unwrap();
    let reply = submit(&second, &[choose(0, 0)]);
    assert!(reply.details.get("corrects").is_none() && reply.details["answers"][1]["state"] == "answered");
    assert!(!first.is_owed().unwrap() && second.is_owed().unwrap() && first.or_replacement().id == second.id);
}

#[test]
fn a_correction_that_is_left_unchanged_waits_for_nobody() {
    let (machine, lang) = (Machine::default(), Lang::default());
    let first = answered(&machine, &form("Where should sessions be stored?", &stores()));
    for (edits, waiting) in [(vec![], 0), (vec![Edit::write(Slot::Additional, "typed")], 1)] {
        let mut viewer = Viewer::browse(Viewer::reopen(&first, lang).unwrap(), None, lang).unwrap();
        for edit in &edits {
            viewer.draft().edit(edit).unwrap();
        }
        viewer.finish(Closing::Ended(Ending::Cancelled)).unwrap();
        assert_eq!(machine.inbox(1).listing().unwrap().waiting.len(), waiting);
    }
}

#[test]
fn words_can_be_a_reply_to_the_whole_form() {
    let review = || rich(form("Where?", &stores())["questions"].take()).press("2 tab tab");
    review().hides("Send only these words");
    let reply =
        review().typing("wrong questions").press("down down").shows("❯ Send only these words").press("enter").reply();
    assert!(reply.details["status"] == "chat" && reply.details["additionalText"] == "wrong questions");
    assert_eq!(reply.details["answers"][0]["state"], "unanswered");
    assert!(reply.details.get("chatAbout").is_none() && reply.text.contains("did not submit it"), "{}", reply.text);
}

#[test]
fn a_recommendation_and_its_key_work_in_other_languages() {
    let options = json!(["YAML", "JSON (Empfohlen)"]);
    assert_eq!(
        rich(form("Format?", &options)["questions"].take()).shows("★").press("К").selected(0),
        ["JSON (Empfohlen)"]
    );
}
