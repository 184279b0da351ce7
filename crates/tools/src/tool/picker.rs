//! `checkbox_picker`, as in pi-checkbox-picker: one checkbox question with sections.

use std::collections::HashMap;

use askform_core::{
    Answer, AnswerState, Close, Command, Ending, Flow, Form, Outcome, Recap, RecapNote, Sheet, Summary, shorten,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Contract, plain_error};
use crate::details::{QuestionType, Status, unselected};
use crate::prose::{ABORTED, Budget, TIMED_OUT, fitted, numbered, quoted, some, user_text};
use crate::rejection::Rejection;
use crate::repair::{Asked, AskedOption};
use crate::{Code, Surroundings, build};

pub(super) const CONTRACT: Contract = Contract {
    name: "checkbox_picker",
    spec: include_str!("../../specs/checkbox_picker.json"),
    form,
    flow,
    result,
    error,
    summary,
};

const BINDING_NOTES: &str = "The user's notes are binding. On a selected row, a note says how to do it. On an \
    unselected row, it says why that is to stay as it is; record the reason where a later review will find it.";

#[derive(Serialize, Deserialize)]
struct PickerResult {
    title: String,
    selected: Vec<Item>,
    unselected: Vec<Item>,
    cancelled: bool,
    status: Status,
    /// A note on the list as a whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Item {
    id: String,
    label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    tag: Option<String>,
    section: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

fn form(mut asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
    let [question] = asked.questions.as_mut_slice() else {
        return Err(Rejection::at(
            "questions",
            "this tool shows one list. Pass title and sections, each with its items.",
        ));
    };
    check_ids(&question.options)?;
    (question.kind, question.allow_other, question.required) = (QuestionType::Checkbox, Some(false), Some(true));
    (question.min, question.max) = (Some(0), None);
    question.header = Some(question.prompt.clone());
    let mut form = build::form(asked, around)?;
    form.submit_label.get_or_insert_default();
    Ok(form)
}

fn flow(_: usize) -> Flow {
    Flow {
        close: Close::Direct,
        chat_row: false,
        show_values: true,
        markdown: false,
        keys: &[
            (Command::Next, &[]),
            (Command::Previous, &[]),
            (Command::Note, &["tab"]),
            (Command::ClearSection, &["n"]),
            (Command::ClearAll, &["N", "0"]),
            (Command::EditorDiscard, &["escape"]),
            (Command::EditorSave, &["enter", "tab"]),
        ],
        ..Flow::default()
    }
}

fn check_ids(items: &[AskedOption]) -> Result<(), Rejection> {
    if items.is_empty() {
        return Err(no_items());
    }
    let mut first_use = HashMap::new();
    for item in items {
        let Some(id) = item.value.as_deref().filter(|id| !id.trim().is_empty()) else {
            let fix = format!("the item {} has no id. Give every item a short id of its own.", quoted(&item.label, 40));
            return Err(Rejection::new(Code::MissingId, &format!("{}.id: {fix}", item.path)));
        };
        if let Some(earlier) = first_use.insert(id, &item.path) {
            let fix = format!(
                "{} is a duplicate of the id at {earlier}. Ids must be unique across all sections.",
                quoted(id, 40)
            );
            return Err(Rejection::new(Code::DuplicateId, &format!("{}.id: {fix}", item.path)));
        }
    }
    Ok(())
}

fn no_items() -> Rejection {
    let fix = "sections: there are no items. Pass [{\"heading\": \"...\", \"items\": [{\"id\": \"A1\", \"label\": \"...\"}]}].";
    Rejection::new(Code::NoItems, fix)
}

fn error(rejection: &Rejection, details: &mut Value) -> String {
    let text = plain_error(&if rejection.code == Code::NoQuestions { no_items() } else { rejection.clone() }, details);
    if rejection.code == Code::NoUi {
        "Checkbox picker cancelled: interactive TUI mode is required.".into()
    } else {
        text
    }
}

fn result(sheet: &Sheet, outcome: &Outcome) -> (String, Value) {
    let form = sheet.form();
    let status = Status::from(outcome.ending);
    let mut details = PickerResult {
        title: String::new(),
        selected: Vec::new(),
        unselected: Vec::new(),
        cancelled: status.is_cancelled(),
        status,
        note: None,
    };
    if let Some((question, answer)) = form.questions.first().zip(outcome.answers.first()) {
        let row = |index: usize| Item {
            id: question.choices()[index].value.given().to_owned(),
            label: question.choices()[index].label.given().to_owned(),
            tag: question.choices()[index].tag.as_ref().map(ToString::to_string),
            section: question.section_of(index).map(|section| section.heading.to_string()).unwrap_or_default(),
            note: answer.choice_notes.get(&index).cloned(),
        };
        (details.title, details.note) = (question.prompt.given().to_owned(), answer.note.clone());
        // Ticks that were not submitted are in the draft, and no part of the result.
        let answer =
            Answer { selected: if details.cancelled { Vec::new() } else { answer.selected.clone() }, ..answer.clone() };
        details.selected = answer.selected.iter().copied().map(row).collect();
        details.unselected = unselected(question, &answer).into_iter().map(row).collect();
    }
    let text = match outcome.ending {
        Ending::Submitted => {
            fitted(|budget| format!("{}{}", selection(sheet, outcome, &details, budget), notes(&details, budget)))
        }
        Ending::Cancelled | Ending::Chat(_) => fitted(|budget| {
            format!("Checkbox picker cancelled by the user. No row was submitted.{}", notes(&details, budget))
        }),
        Ending::Aborted => ABORTED.into(),
        Ending::TimedOut => TIMED_OUT.into(),
    };
    (text, json!(details))
}

fn selection(sheet: &Sheet, outcome: &Outcome, details: &PickerResult, budget: Budget) -> String {
    let (question, picked) = (&sheet.form().questions[0], &outcome.answers[0].selected);
    let title = quoted(&details.title, budget.length);
    let who = if sheet.is_by_script { "the script" } else { "the user" };
    let mut lines = vec![format!("{title}: {who} selected {} of {}.", picked.len(), question.choices().len())];
    let mut preselected = question.default_choices().to_vec();
    preselected.sort_unstable();
    preselected.dedup();
    if !picked.is_empty() && *picked == preselected {
        lines.push("That is your default (preselected) set, submitted unchanged.".into());
    }
    if picked.len() > budget.selected {
        lines.push(format!("Selected: item {}", numbered(picked.iter().map(|&index| &question.choices()[index]))));
    } else if !picked.is_empty() {
        lines.push("Selected:".into());
        lines.extend(details.selected.iter().map(|row| {
            let tag = row.tag.as_ref().map(|tag| format!(" [{}]", shorten(tag, 12))).unwrap_or_default();
            format!("- {}{tag} {}", shorten(&row.id, budget.length), quoted(&row.label, budget.length))
        }));
    }
    if !details.unselected.is_empty() {
        let ids = details.unselected.iter().map(|row| quoted(&row.id, budget.length));
        lines.push(format!("Left out, which is a decision too: {}", some(ids, budget.left_out)));
    }
    lines.join("\n")
}

fn notes(details: &PickerResult, budget: Budget) -> String {
    let rows = [(&details.selected, "selected"), (&details.unselected, "unselected")];
    let on_rows = rows.into_iter().flat_map(|(rows, state)| {
        let state = if details.cancelled { "not submitted" } else { state };
        rows.iter().filter_map(move |row| {
            let heading =
                format!("Note on {} {} ({state})", shorten(&row.id, budget.length), quoted(&row.label, budget.length));
            Some(user_text("", &heading, row.note.as_ref()?))
        })
    });
    let notes: Vec<String> =
        on_rows.chain(details.note.as_ref().map(|note| user_text("", "Note on the list", note))).collect();
    if notes.is_empty() { String::new() } else { format!("\n\n{BINDING_NOTES}\n{}", notes.join("\n")) }
}

fn summary(details: &Value) -> Option<Summary> {
    let details = PickerResult::deserialize(details).ok()?;
    let ids = |rows: &[Item]| rows.iter().map(|row| row.id.clone()).collect();
    let rows = details.selected.iter().chain(&details.unselected);
    let recap = Recap {
        notes: rows
            .filter_map(|row| Some(RecapNote { quote: None, subject: Some(row.id.clone()), text: row.note.clone()? }))
            .collect(),
        left_out: ids(&details.unselected),
        ..Recap::new(details.title, AnswerState::Answered, ids(&details.selected))
    };
    Some(Summary {
        is_by_script: false,
        ending: details.status.ending()?,
        recaps: vec![recap],
        additional: details.note,
        chat_about: None,
    })
}
