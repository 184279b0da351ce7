//! A result for a client that cuts long ones. Only what the model itself wrote is left out.

use askform_core::{Sheet, shorten};
use serde_json::{Map, Value};

use super::{Reply, rich};
use crate::details::Status;
use crate::prose::numbered;

const QUESTION_LENGTH: usize = 120;
/// What the user chose and wrote comes first, for a client that shows only the start.
const ORDER: [&str; 11] =
    ["status", "cancelled", "additionalText", "answers", "id", "state", "text", "note", "asks", "comments", "selected"];

impl Reply {
    /// `answers` is the sheet that this reply of `ask_rich_questions` was made from.
    pub fn fitted_to(mut self, limit: usize, answers: &Sheet) -> Self {
        if self.text.len() > limit && matches!(self.status, Status::Submitted | Status::Chat) {
            let opening = self.text.split("\n\n").next().unwrap_or("");
            self.text = format!("{opening}\n\n{}", rich::answers_within(answers, limit - opening.len()));
        }
        for list in ["unselected", "selected"] {
            if self.details.to_string().len() <= limit {
                break;
            }
            lead_with_answers(&mut self.details);
            for (index, answer) in self.details["answers"].as_array_mut().into_iter().flatten().enumerate() {
                lead_with_answers(answer);
                answer["question"] = shorten(answer["question"].as_str().unwrap_or(""), QUESTION_LENGTH).into();
                thin(answer, list, index, answers);
                thin_rows(answer, index, answers);
            }
        }
        self
    }
}

/// Leaves only the options with a note in a long list, and says what the others were.
fn thin(answer: &mut Value, list: &str, question: usize, answers: &Sheet) {
    const SHORT_LIST: usize = 10;
    let Some(options) = answer[list].as_array_mut().filter(|options| options.len() > SHORT_LIST) else { return };
    let count = options.len();
    options.retain(|option| option.get("note").is_some());
    let choices = answers.form().questions[question].choices();
    let summary = match list {
        "selected" => format!("option {}", numbered(answers.selected(question).map(|choice| &choices[choice]))),
        _ => format!("the other {count} options"),
    };
    answer[format!("{list}InFull")] = summary.into();
}

/// Leaves only the rows with a note, and gives all of them by number under their answers.
fn thin_rows(answer: &mut Value, question: usize, answers: &Sheet) {
    let (Some(asked), Some(rows)) = (answers.rows_of(question), answer.get_mut("rows").and_then(Value::as_array_mut))
    else {
        return;
    };
    rows.retain(|row| row.get("note").is_some());
    let choices = answers.form().questions[question].choices();
    for (option, choice) in asked.options.iter().enumerate().filter(|_| !answers.is_carried(question)) {
        let mut rows = (0..choices.len()).filter(|&row| answers.cell(question, row) == Some(option)).peekable();
        if rows.peek().is_some() {
            answer["rowsInFull"][choice.value.given()] =
                format!("row {}", numbered(rows.map(|row| &choices[row]))).into();
        }
    }
}

fn lead_with_answers(value: &mut Value) {
    let Some(fields) = value.as_object_mut() else { return };
    let mut entries: Vec<_> = std::mem::take(fields).into_iter().collect();
    entries.sort_by_cached_key(|(name, _)| ORDER.iter().position(|known| known == name).unwrap_or(ORDER.len()));
    *fields = Map::from_iter(entries);
}
