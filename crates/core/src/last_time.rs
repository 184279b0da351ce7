//! What the user said when a question was last asked. It is a hint, and never an answer.

use serde::{Deserialize, Serialize};

use crate::lang::Lang;
use crate::text::Label;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastTime {
    pub question: usize,
    /// Those of today's options that the user chose then.
    pub choices: Vec<usize>,
    /// Whether they are all of the answer.
    pub is_on_options: bool,
    pub answer: Label,
    pub note: Option<Label>,
    pub at: u64,
    /// When the form was read, by which the age is told.
    pub seen_at: u64,
}

impl LastTime {
    /// For the row of the option that was chosen.
    pub fn beside_option(&self, lang: Lang) -> String {
        format!("{}{}", self.age(lang), self.quoted_note())
    }

    pub fn with_answer(&self, lang: Lang) -> String {
        format!("{}: {}{}", self.age(lang), self.answer, self.quoted_note())
    }

    fn age(&self, lang: Lang) -> String {
        match self.seen_at.saturating_sub(self.at) {
            ..60_000 => lang.text("lastTime.now").to_owned(),
            ms => lang.fill("lastTime.age", &[("age", &lang.age(ms))]),
        }
    }

    fn quoted_note(&self) -> String {
        self.note.as_ref().map(|note| format!(" · “{note}”")).unwrap_or_default()
    }
}
