//! The stored form of a user's work: what changed since the last save, and where they were.
//!
//! These types are written into session files. Add fields with defaults; never rename or remove one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rows::Row;
use crate::sheet::{Answers, Field, Marks, Sheet};
use crate::text::typed;

/// Texts shorter than this are stored whole, so that a person can read them in the file.
const WHOLE_TEXT_BYTES: usize = 256;

/// Where the user is in a form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// `None` is the review.
    pub(crate) question: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) row: Option<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) editing: Option<Field>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<MarksChange>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    texts: Vec<TextChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct MarksChange {
    question: usize,
    choices: Vec<usize>,
    typed_last: bool,
    decided: bool,
}

/// The new text is the first `keep.0` bytes of the old one, then `text`, then its last `keep.1` bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct TextChange {
    field: Field,
    keep: (usize, usize),
    text: String,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.texts.is_empty()
    }
}

impl TextChange {
    fn between(field: Field, old: &str, new: &str) -> Self {
        let old = if new.len() < WHOLE_TEXT_BYTES { "" } else { old };
        let start = shared_bytes(old.chars(), new.chars());
        let end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
        Self { field, keep: (start, end), text: new[start..new.len() - end].to_owned() }
    }

    fn applied_to(&self, old: &str) -> String {
        let head = old.get(..self.keep.0).unwrap_or(old);
        let tail = old.get(old.len().saturating_sub(self.keep.1)..).unwrap_or("");
        [head, &self.text, tail].concat()
    }
}

fn shared_bytes(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
    old.zip(new).take_while(|(before, after)| before == after).map(|(c, _)| c.len_utf8()).sum()
}

impl Sheet {
    pub fn changes_since(&self, before: &Answers) -> Changes {
        let pairs = self.answers.marks.iter().zip(&before.marks).enumerate();
        let marks = pairs.filter(|(_, (new, old))| new != old).map(|(question, (new, _))| MarksChange {
            question,
            choices: new.order.iter().copied().chain(new.picked.ones()).collect(),
            typed_last: new.typed_last,
            decided: new.decided,
        });
        let fields: BTreeSet<Field> = self.answers.texts.keys().chain(before.texts.keys()).copied().collect();
        let texts = fields.into_iter().filter_map(|field| {
            let (old, new) = (before.texts.get(&field).map_or("", String::as_str), self.text(field));
            (old != new).then(|| TextChange::between(field, old, new))
        });
        Changes { marks: marks.collect(), texts: texts.collect() }
    }

    /// Replays stored changes. Any that do not fit this form are passed over.
    pub fn apply(&mut self, changes: &Changes) {
        for change in &changes.marks {
            if let Some(question) = self.form().questions.get(change.question) {
                let marks = Marks::new(question, &change.choices);
                *self.marks_mut(change.question) =
                    Marks { typed_last: change.typed_last, decided: change.decided, ..marks };
            }
        }
        for change in &changes.texts {
            let text = typed(&change.applied_to(self.text(change.field)));
            if text.is_empty() || !self.has_field(change.field) {
                self.answers.texts.remove(&change.field);
            } else {
                self.answers.texts.insert(change.field, text);
            }
        }
    }

    fn has_field(&self, field: Field) -> bool {
        let questions = &self.form().questions;
        match field {
            Field::Additional => true,
            Field::Answer(question) | Field::QuestionNote(question) => question < questions.len(),
            Field::ChoiceNote(question, choice) => questions.get(question).is_some_and(|it| choice < it.choices.len()),
        }
    }
}
