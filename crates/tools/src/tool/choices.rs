//! `pi_choices`, as in pi-choices.

use askform_core::{Answer, AnswerState, Close, Command, Ending, Flow, Form, Outcome, Question, Recap, Summary};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Contract, plain_error, strip_extras};
use crate::details::Status;
use crate::prose::{ABORTED, TIMED_OUT, quoted};
use crate::rejection::Rejection;
use crate::repair::{Asked, one_or_many};
use crate::{Surroundings, build};

pub(super) const CONTRACT: Contract = Contract {
    name: "pi_choices",
    spec: include_str!("../../specs/pi_choices.json"),
    form,
    flow,
    result: |sheet, outcome| result(sheet.form(), outcome),
    error: plain_error,
    summary,
};

#[derive(Serialize, Deserialize)]
struct ChoicesResult {
    status: Status,
    cancelled: bool,
    /// By id. The one key that is no id holds the notes.
    answers: Map<String, Value>,
    /// Each question's text, by id.
    questions: Map<String, Value>,
}

fn form(mut asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
    strip_extras(&mut asked);
    for question in &mut asked.questions {
        question.absorb_catch_all(asked.reading);
        question.allow_other.get_or_insert(false);
        (question.required, question.min) = (Some(true), Some(0));
    }
    build::form(asked, around)
}

fn flow(_: usize) -> Flow {
    Flow { close: Close::Direct, chat_row: false, keys: &[(Command::StepBack, &["backspace"])], ..Flow::default() }
}

fn result(form: &Form, outcome: &Outcome) -> (String, Value) {
    let pairs = || form.questions.iter().zip(&outcome.answers);
    let answered = pairs().filter(|(_, answer)| answer.state == AnswerState::Answered);
    let mut answers: Map<_, _> =
        answered.map(|(question, answer)| (question.id.given().to_owned(), value(question, answer))).collect();
    let questions: Map<_, _> =
        pairs().map(|(question, _)| (question.id.given().to_owned(), json!(question.prompt.given()))).collect();
    let notes: Vec<String> = pairs().flat_map(|(question, answer)| notes(question, answer)).collect();
    if !notes.is_empty() {
        let mut key = "_notes".to_owned();
        while questions.contains_key(&key) {
            key.insert(0, '_');
        }
        answers.insert(key, json!(notes));
    }
    let text = match outcome.ending {
        Ending::Submitted => format!("{:#}", json!(answers)),
        Ending::Cancelled | Ending::Chat(_) => "User cancelled the choices form.".into(),
        Ending::Aborted => ABORTED.into(),
        Ending::TimedOut => TIMED_OUT.into(),
    };
    let status = Status::from(outcome.ending);
    (text, json!(ChoicesResult { status, cancelled: status.is_cancelled(), answers, questions }))
}

fn value(question: &Question, answer: &Answer) -> Value {
    let labels = answer.selected.iter().map(|&choice| question.choices()[choice].label.given());
    let mut parts = labels.chain(answer.text.as_deref());
    let traits = question.traits();
    if traits.picks_many || traits.is_ordered { parts.collect() } else { parts.next().unwrap_or("").into() }
}

/// All that the user wrote which is not part of the answer.
fn notes(question: &Question, answer: &Answer) -> Vec<String> {
    let is_remark = question.traits().picks_one && !answer.selected.is_empty();
    let remark = if is_remark { answer.text.as_ref() } else { None };
    let general = remark.into_iter().chain(&answer.note).map(|text| format!("{}: {text}", question.id));
    let on_choices = answer.choice_notes.iter().map(|(&choice, text)| {
        format!("{}, on {}: {text}", question.id, quoted(&question.choices()[choice].label, 80))
    });
    general.chain(on_choices).collect()
}

fn summary(details: &Value) -> Option<Summary> {
    let ChoicesResult { status, answers, questions, .. } = ChoicesResult::deserialize(details).ok()?;
    let strings = |value: &Value| -> Vec<String> {
        one_or_many(value).iter().filter_map(Value::as_str).filter(|text| !text.is_empty()).map(str::to_owned).collect()
    };
    let recap =
        |(id, value)| Some(Recap::new(questions.get(id)?.as_str()?.to_owned(), AnswerState::Answered, strings(value)));
    let notes = answers.iter().find(|(id, _)| !questions.contains_key(*id)).map(|(_, notes)| strings(notes).join("\n"));
    Some(Summary {
        is_by_script: false,
        ending: status.ending()?,
        recaps: answers.iter().filter_map(recap).collect(),
        additional: notes,
        chat_about: None,
    })
}
