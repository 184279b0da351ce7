//! `ask_user_question`, as in rpiv-ask-user-question. Its callers match on the exact strings below.

use std::borrow::Cow;
use std::collections::HashSet;

use askform_core::{
    Answer, AnswerState, Close, Command, Ending, Flow, Form, Label, Outcome, Question, Recap, RecapNote, Shape, Sheet,
    Summary, Text, shorten,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Contract, strip_extras};
use crate::details::{QuestionType, Status};
use crate::prose::{ABORTED, Budget, TIMED_OUT, fitted};
use crate::rejection::Rejection;
use crate::repair::Asked;
use crate::{Code, Surroundings, build};

pub(super) const CONTRACT: Contract = Contract {
    name: "ask_user_question",
    spec: include_str!("../../specs/ask_user_question.json"),
    form,
    flow,
    result,
    error,
    summary,
};

const DECLINED: &str = "User declined to answer questions";
const CHAT_LABEL: &str = "Chat about this";
const CHAT: &str = "User wants to chat about this. Continue the conversation to help them decide.";
const RESERVED_LABELS: [&str; 5] = ["Other", "Type something.", CHAT_LABEL, "Next", "Next →"];
const MAX_QUESTIONS: usize = 4;
const ECHOED_PREVIEW_LENGTH: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct RpivResult {
    answers: Vec<Entry>,
    cancelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    global_note: Option<String>,
    /// Notes on questions that got no answer to travel with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unanswered_notes: Vec<LooseNote>,
    /// Only for the endings that the original does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    question_index: usize,
    question: String,
    kind: EntryKind,
    answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    selected: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preview: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum EntryKind {
    Option,
    Custom,
    Chat,
    Multi,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct LooseNote {
    question_index: usize,
    question: String,
    notes: String,
}

fn form(mut asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
    validate(&asked)?;
    strip_extras(&mut asked);
    for question in &mut asked.questions {
        (question.required, question.allow_other) = (Some(false), Some(true));
        if question.kind != QuestionType::Radio {
            (question.kind, question.min) = (QuestionType::Checkbox, Some(0));
        }
    }
    build::form(asked, around)
}

fn flow(questions: usize) -> Flow {
    Flow {
        close: if questions > 1 { Close::Confirm } else { Close::Direct },
        next_row: true,
        type_on_arrival: true,
        choice_notes: false,
        keys: &[(Command::Note, &["n", "N"])],
        ..Flow::default()
    }
}

fn validate(asked: &Asked) -> Result<(), Rejection> {
    let refuse = |code, message| Err(Rejection::new(code, message));
    if asked.questions.len() > MAX_QUESTIONS {
        return refuse(Code::TooManyQuestions, "At most 4 questions are allowed per invocation");
    }
    let mut prompts = HashSet::new();
    if !asked.questions.iter().all(|question| prompts.insert(Text::new(&question.prompt).to_string())) {
        return refuse(Code::DuplicateQuestion, "Question text must be unique within an invocation");
    }
    for question in &asked.questions {
        if question.options.len() < 2 {
            return refuse(Code::EmptyOptions, "Each question requires at least 2 options");
        }
        let mut labels = HashSet::new();
        for label in question.options.iter().map(|option| Label::new(&option.label)) {
            if RESERVED_LABELS.contains(&&*label) {
                return refuse(
                    Code::ReservedLabel,
                    "Option label is reserved (Other, Type something., Chat about this, Next)",
                );
            } else if !labels.insert(label) {
                return refuse(Code::DuplicateOptionLabel, "Option labels must be unique within a question");
            }
        }
    }
    Ok(())
}

fn error(rejection: &Rejection, details: &mut Value) -> String {
    details.as_object_mut().map(|details| details.shift_remove("status"));
    details["error"] = json!(rejection.code);
    match rejection.code {
        Code::NoUi => "Error: UI not available (running in non-interactive mode)".into(),
        Code::NoQuestions => "Error: At least one question is required".into(),
        _ => format!("Error: {rejection}"),
    }
}

fn result(sheet: &Sheet, outcome: &Outcome) -> (String, Value) {
    let form = sheet.form();
    let mut details = RpivResult { global_note: outcome.additional.clone(), ..RpivResult::default() };
    for (index, (question, answer)) in form.questions.iter().zip(&outcome.answers).enumerate() {
        // Text that waits to be confirmed is no answer, but it is the user's.
        let words = joined(answer.note.clone(), answer.text.clone());
        match (entry(index, question, answer, outcome.ending == Ending::Chat(Some(index))), &words) {
            (Some(entry), _) => details.answers.push(entry),
            (None, Some(note)) => {
                details.unanswered_notes.push(LooseNote {
                    question_index: index,
                    question: question.prompt.given().to_owned(),
                    notes: note.clone(),
                });
            }
            (None, None) => {}
        }
    }
    let is_empty = details.answers.is_empty() && details.unanswered_notes.is_empty() && details.global_note.is_none();
    let status = Status::from(outcome.ending);
    details.cancelled = status.is_cancelled() || is_empty;
    details.status = Some(status).filter(|status| matches!(status, Status::Aborted | Status::TimedOut));
    let text = match outcome.ending {
        Ending::Aborted => ABORTED.into(),
        Ending::TimedOut => TIMED_OUT.into(),
        _ if sheet.is_by_script && details.cancelled => "It left every question open.".into(),
        _ if sheet.is_by_script => fitted(|budget| pairs(&details, outcome, budget)),
        _ if details.cancelled => DECLINED.into(),
        _ => fitted(|budget| {
            let pairs = pairs(&details, outcome, budget);
            format!("User has answered your questions: {pairs} You can now continue with the user's answers in mind.")
        }),
    };
    (text, json!(details))
}

fn entry(index: usize, question: &Question, answer: &Answer, wants_chat: bool) -> Option<Entry> {
    let mut labels = answer.selected.iter().map(|&choice| question.choices()[choice].label.given().to_owned());
    let (kind, text, selected, remark) = match (&question.shape, answer.selected.first()) {
        _ if wants_chat => (EntryKind::Chat, Some(CHAT_LABEL.into()), None, answer.text.clone()),
        _ if answer.state != AnswerState::Answered => return None,
        (Shape::Checkbox(_), _) => (EntryKind::Multi, None, Some(labels.chain(answer.text.clone()).collect()), None),
        (_, Some(_)) => (EntryKind::Option, labels.next(), None, answer.text.clone()),
        (_, None) => (EntryKind::Custom, answer.text.clone(), None, None),
    };
    let preview =
        if kind == EntryKind::Option { question.choices()[answer.selected[0]].preview.as_ref() } else { None };
    Some(Entry {
        question_index: index,
        question: question.prompt.given().to_owned(),
        kind,
        answer: text,
        selected,
        preview: preview.map(ToString::to_string),
        notes: joined(answer.note.clone(), remark),
    })
}

fn joined(note: Option<String>, remark: Option<String>) -> Option<String> {
    note.into_iter().chain(remark).reduce(|note, remark| format!("{note}\n{remark}"))
}

fn pairs(details: &RpivResult, outcome: &Outcome, budget: Budget) -> String {
    let segment = |question: &str, answer: &str, preview: Option<&String>, notes: Option<&String>| {
        let preview = preview.map(|text| format!(". selected preview: {}", shorten(text, ECHOED_PREVIEW_LENGTH)));
        let notes = notes.map(|text| format!(". user notes: {}", defused(text)));
        format!(
            "\"{}\"=\"{answer}\"{}{}.",
            shorten(question, budget.length),
            preview.unwrap_or_default(),
            notes.unwrap_or_default()
        )
    };
    let answers = details.answers.iter().map(|entry| {
        let typed = outcome.answers[entry.question_index].text.as_ref();
        let parts = entry.answer.iter().chain(entry.selected.iter().flatten());
        let parts: Vec<_> =
            parts.map(|part| if Some(part) == typed { defused(part) } else { shorten(part, budget.length) }).collect();
        let answer = match entry.kind {
            EntryKind::Chat => CHAT.into(),
            _ if parts.is_empty() => "(no input)".into(),
            _ => parts.join(", "),
        };
        segment(&entry.question, &answer, entry.preview.as_ref(), entry.notes.as_ref())
    });
    let loose =
        details.unanswered_notes.iter().map(|note| segment(&note.question, "(not answered)", None, Some(&note.notes)));
    let global = details.global_note.as_ref().map(|note| format!("global note: {}.", defused(note)));
    answers.chain(loose).chain(global).collect::<Vec<_>>().join(" ")
}

/// Escapes the quotes in text that looks like a `"question"="answer"` pair. Other text stays as the original gives it.
fn defused(text: &str) -> Cow<'_, str> {
    let looks_like_pair = text.split('"').skip(1).any(|after_quote| after_quote.trim_start().starts_with('='));
    if looks_like_pair { text.replace('\\', "\\\\").replace('"', "\\\"").into() } else { text.into() }
}

pub(super) fn events(form: &Form, opening: bool) -> Vec<(&'static str, Value)> {
    let question = |question: &Question| {
        let options = question.choices().iter().map(|choice| {
            let description = choice.description.as_deref().unwrap_or("");
            json!({ "label": &*choice.label, "description": description, "hasPreview": choice.preview.is_some() })
        });
        let (prompt, header, is_multi) = (&*question.prompt, &*question.header, question.traits().picks_many);
        json!({ "question": prompt, "header": header, "multiSelect": is_multi, "options": options.collect::<Value>() })
    };
    let prompt = opening.then(|| {
        ("rpiv:ask-user:prompt", json!({ "questions": form.questions.iter().map(question).collect::<Value>() }))
    });
    prompt.into_iter().chain([("rpiv:ask-user:blocked", json!({ "active": opening }))]).collect()
}

fn summary(details: &Value) -> Option<Summary> {
    if details.get("error").is_some() {
        return None;
    }
    let details = RpivResult::deserialize(details).ok()?;
    let chat_about =
        details.answers.iter().find(|entry| entry.kind == EntryKind::Chat).map(|entry| entry.question.clone());
    let recap = |heading: String, state, selected: Vec<String>, note: Option<String>| Recap {
        notes: note.map(|text| RecapNote { quote: None, subject: None, text }).into_iter().collect(),
        ..Recap::new(heading, state, selected)
    };
    let answers = details.answers.into_iter().map(|entry| {
        let state = if entry.kind == EntryKind::Chat { AnswerState::Unanswered } else { AnswerState::Answered };
        recap(entry.question, state, entry.selected.unwrap_or_else(|| entry.answer.into_iter().collect()), entry.notes)
    });
    let loose = details
        .unanswered_notes
        .into_iter()
        .map(|note| recap(note.question, AnswerState::Unanswered, Vec::new(), Some(note.notes)));
    Some(Summary {
        is_by_script: false,
        ending: details
            .status
            .unwrap_or(if details.cancelled { Status::Cancelled } else { Status::Submitted })
            .ending()?,
        recaps: answers.chain(loose).collect(),
        additional: details.global_note,
        chat_about,
    })
}
