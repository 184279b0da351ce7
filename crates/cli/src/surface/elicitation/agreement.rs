//! The screen, the plain prompts, a program's answers and elicitation give the same result for the same decisions.

use askform_core::{Ending, Lang};
use askform_session::{AskedForm, Asker, Closing, Session};
use askform_testutils::{Driver, Talk, answer_all, config, sheet};
use askform_tools::Tool;
use askform_tui::Room;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Map, Value, json};

use super::Dialect;
use super::interview::{Interview, Progress, Round};

const OPTIONS: [&str; 4] = ["opt0", "opt1", "opt2", "opt3"];
const DEFAULT: usize = 2;

#[derive(Clone, Debug)]
enum Act {
    Leave,
    Clear,
    Type,
    Pick(Vec<usize>),
}

#[derive(Clone, Debug)]
struct Decision {
    kind: &'static str,
    has_default: bool,
    act: Act,
}

fn decision() -> impl Strategy<Value = Decision> {
    (select(&["radio", "checkbox", "text", "rank"][..]), any::<bool>(), 0..4, btree_set(0..4usize, 1..4)).prop_map(
        |(kind, has_default, act, picks)| {
            let act = match (act, kind) {
                (0, _) | (1 | 2, "rank") => Act::Leave,
                (1, _) => {
                    if has_default {
                        Act::Clear
                    } else {
                        Act::Leave
                    }
                }
                (2, _) | (_, "text") => Act::Type,
                _ => Act::Pick(picks.into_iter().take(if kind == "checkbox" { 4 } else { 1 }).collect()),
            };
            Decision { kind, has_default: has_default && kind != "rank", act }
        },
    )
}

fn on_screen(Decision { kind, has_default, act }: &Decision) -> String {
    let erase = if *has_default { "end ".to_owned() + &"backspace ".repeat(4) } else { String::new() };
    match (act, *kind) {
        (Act::Leave, _) => "tab".into(),
        (Act::Clear, "text") => format!("{erase} tab"),
        (Act::Clear, _) => "0 tab".into(),
        (Act::Type, "text") => format!("{erase} 'own' enter"),
        (Act::Type, _) => "0 G down enter 'own' enter".into(),
        (Act::Pick(picks), "rank") => format!("g {} 1 enter", "down ".repeat(picks[0])),
        (Act::Pick(picks), _) => {
            format!("0 {} enter", picks.iter().map(|at| (at + 1).to_string() + " ").collect::<String>())
        }
    }
}

fn in_dialogue(talk: &mut Talk, Decision { kind, has_default, act }: &Decision) {
    if *kind == "checkbox" && *has_default && !matches!(act, Act::Leave) {
        talk.pick(OPTIONS[DEFAULT]);
    }
    match (act, *kind) {
        (Act::Leave, "text") => talk.reply(None).pick("Skip"),
        (Act::Leave, _) => talk.pick("Skip"),
        (Act::Clear, "text") => talk.reply(Some("-")),
        (Act::Clear, "radio") => talk.pick("Clear").pick("Done"),
        (Act::Clear, _) => talk.pick("Done"),
        (Act::Type, "text") => talk.reply(Some("own")),
        (Act::Type, "radio") => talk.pick("Other").reply(Some("own")),
        (Act::Type, _) => talk.pick("Other").reply(Some("own")).pick("Done"),
        (Act::Pick(picks), "radio") => talk.pick(OPTIONS[picks[0]]),
        (Act::Pick(picks), _) => picks.iter().fold(talk, |talk, &at| talk.pick(OPTIONS[at])).pick("Done"),
    };
}

fn from_program(decision: &Decision) -> Value {
    match &decision.act {
        Act::Leave => Value::Null,
        Act::Clear => json!([]),
        Act::Type => json!("own"),
        Act::Pick(picks) => {
            let rest = (0..4).filter(|at| decision.kind == "rank" && !picks.contains(at));
            picks.iter().copied().chain(rest).map(|at| OPTIONS[at]).collect()
        }
    }
}

fn in_fields(id: &str, Decision { kind, act, .. }: &Decision, dialect: Dialect) -> Vec<(String, Value)> {
    let field = |part: &str, value: Value| vec![(format!("{id}{part}"), value)];
    match (act, *kind) {
        (Act::Leave, _) => Vec::new(),
        (Act::Clear, "text") => field("", json!("-")),
        (Act::Type, "text") => field("", json!("own")),
        (Act::Type, _) => field(":other", json!("own")),
        (Act::Pick(picks), "rank") => field(&format!(":{}", picks[0] + 1), json!(1)),
        (_, "checkbox") if dialect == Dialect::Scalars => {
            let is_picked = |at: usize| matches!(act, Act::Pick(picks) if picks.contains(&at));
            (0..4).flat_map(|at| field(&format!(":{}", at + 1), json!(is_picked(at)))).collect()
        }
        (Act::Clear, _) => field(":none", json!(true)),
        (Act::Pick(picks), _) => field("", picks.iter().map(|&at| OPTIONS[at]).collect()),
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn all_four_agree(decisions in vec(decision(), 1..5), has_lists: bool) {
        let questions = decisions.iter().map(|decision| json!({
            "question": "Q", "type": decision.kind, "required": false, "default": decision.has_default.then_some(OPTIONS[DEFAULT]),
            "options": (decision.kind != "text").then_some(OPTIONS),
        }));
        let args = json!({ "questions": questions.collect::<Value>() });
        let form = sheet(Tool::Rich, &args).form().clone();
        let with_ids = || form.questions.iter().map(|question| question.id.to_string()).zip(&decisions);

        let screen = decisions.iter().fold(Driver::new(Tool::Rich, &args), |driver, it| driver.press(&on_screen(it)));
        let expected = screen.press("enter").reply().details;

        let mut talk = Talk::new(&args, Room::default());
        for decision in &decisions {
            in_dialogue(&mut talk, decision);
        }
        prop_assert_eq!(talk.pick("Submit").ending, Some(Ending::Submitted));
        prop_assert_eq!(&Tool::Rich.reply(talk.sheet(), Ending::Submitted).details, &expected);

        let answered = answer_all(&form, &with_ids().map(|(id, it)| (id, from_program(it))).collect()).unwrap();
        let mut by_script = expected.clone();
        by_script["via"] = "script".into();
        prop_assert_eq!(Tool::Rich.reply(&answered, Ending::Submitted).details, by_script);

        let dialect = if has_lists { Dialect::Lists } else { Dialect::Scalars };
        let filled: Map<_, _> = with_ids().flat_map(|(id, it)| in_fields(&id, it, dialect)).collect();
        let (mut session, lang) = (Asker::unsaved(AskedForm::menu(form.clone()), Lang::default()), Lang::default());
        let mut interview = Interview { asker: &mut session, warning: None, progress: Progress::default(), lang, dialect };
        let request = interview.request();
        let names = request["requestedSchema"]["properties"].as_object().unwrap().keys();
        let content: Map<_, _> = names.filter_map(|name| Some((name.clone(), filled.get(name.split_once('.')?.1)?.clone()))).collect();
        prop_assert_eq!(content.len(), filled.len());
        let round = interview.take(&json!({ "action": "accept", "content": content }), 5000);
        prop_assert!(matches!(round, Round::Close(Closing::Ended(Ending::Submitted))));
        prop_assert_eq!(&Tool::Rich.reply(session.form().sheet(), Ending::Submitted).details, &expected);
    }

}
