//! The question tools of Claude Code and opencode, whose answers are bare strings.

use askform_tools::{AnswerDetails, BY_SCRIPT, Call, QuestionType, State, Tool, about_image};
use serde_json::{Value, json};

use super::asking::Decision;

/// One question's answer, with everything that such a tool has no field for as notes.
pub(super) struct Worded {
    pub answers: Vec<String>,
    pub notes: Vec<String>,
}

/// `None` for what is not a list of questions.
pub(super) fn call(questions: &Value) -> Option<Call> {
    let question = |asked: &Value| {
        let option = |option: &Value| json!({ "label": option["label"], "value": option["label"], "description": option["description"], "preview": option["preview"] });
        let options: Vec<Value> = asked["options"].as_array().into_iter().flatten().map(option).collect();
        let takes_several = asked["multiSelect"] == true || asked["multiple"] == true;
        let kind = if options.is_empty() {
            "text"
        } else if takes_several {
            "checkbox"
        } else {
            "radio"
        };
        let text = asked["question"].as_str()?;
        Some(
            json!({ "question": text, "header": asked["header"], "type": kind, "options": options, "allowOther": asked["custom"] != false }),
        )
    };
    let questions: Vec<Value> = questions.as_array()?.iter().map(question).collect::<Option<_>>()?;
    Some(Call::new(Tool::Rich, json!({ "questions": questions }).to_string()))
}

pub(super) fn worded(decision: &Decision) -> Vec<Worded> {
    let mut all: Vec<Worded> = decision.details.answers.iter().map(word).collect();
    if let Some(last) = all.last_mut() {
        last.notes.extend(decision.details.additional_text.iter().map(|text| format!("On the whole form: {text}")));
    }
    for worded in all.iter_mut().filter(|_| decision.is_by_script) {
        worded.notes.push(BY_SCRIPT.into());
    }
    all
}

fn word(answer: &AnswerDetails) -> Worded {
    let mut answers: Vec<String> = answer.selected.iter().map(|choice| choice.value.clone()).collect();
    let mut notes = Vec::new();
    let is_remark = answer.state != State::Answered || (answer.kind == QuestionType::Radio && !answers.is_empty());
    if is_remark { &mut notes } else { &mut answers }.extend(answer.text.clone());
    if answers.is_empty() {
        answers.push(
            match (answer.delegated, &answer.images) {
                (Some(true), _) => "[No answer: the user leaves this to you. Choose, and tell them what you chose.]",
                (_, Some(_)) if answer.state == State::Answered => "[An image, named in the notes]",
                _ => "[No answer yet]",
            }
            .into(),
        );
    }
    notes.extend(answer.note.clone());
    let choices = answer
        .selected
        .iter()
        .map(|choice| (choice, ""))
        .chain(answer.unselected.iter().map(|choice| (choice, " (not chosen)")));
    notes.extend(
        choices.filter_map(|(choice, state)| Some(format!("On {}{state}: {}", choice.label, choice.note.as_ref()?))),
    );
    notes.extend(answer.images.iter().flatten().map(|image| about_image(&image.path)));
    notes.extend(
        answer
            .asks
            .iter()
            .map(|asks| format!("The user asks you this; reply, then ask again if it is still open: {asks}")),
    );
    if answer.accepted == Some(true) {
        notes.push("This is your recommendation, which the user accepted with the rest in one key.".into());
    }
    Worded { answers, notes }
}
