//! The structured result of `ask_rich_questions`. Programs and session files depend on these names.

use askform_core::{Answer, AnswerState, Ending, Outcome, Question, Shape, Sheet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

macro_rules! wire_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $item
    )*};
}

wire_types! {
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        Submitted, Cancelled, Chat, Aborted, TimedOut, Error,
        // A bridge always waits, so the type that extensions import does without it.
        #[cfg_attr(feature = "typescript", ts(skip))]
        Pending,
    }

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum QuestionType { #[default] Radio, Checkbox, Text, Rank }

    /// `default` was filled in by the asker, and neither confirmed nor changed.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum State { Answered, Default, Unanswered, Hidden }

    #[serde(rename_all = "camelCase")]
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct Details {
        pub status: Status,
        /// False only for `submitted` and `chat`. When true, `answers` is a draft and no decision.
        pub cancelled: bool,
        /// One per question, in order.
        pub answers: Vec<AnswerDetails>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub additional_text: Option<String>,
        /// The id of the question that the user wants to discuss. A chat with none is a reply to the whole form.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub chat_about: Option<String>,
        /// The id of the form whose answers these replace.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub corrects: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub error: Option<ErrorDetails>,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct AnswerDetails {
        pub id: String,
        pub header: String,
        pub question: String,
        #[serde(rename = "type")]
        pub kind: QuestionType,
        pub state: State,
        /// For a ranking: every option, best first.
        pub selected: Vec<ChoiceDetails>,
        pub unselected: Vec<ChoiceDetails>,
        /// The text answer, or what was typed under Other.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub text: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
        /// In a correction: the earlier answer, in words, where this one differs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub was: Option<String>,
        /// The recommendation, taken with the rest in one key.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional, type = "true"))]
        pub accepted: Option<bool>,
        /// The user left it to the asker.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional, type = "true"))]
        pub delegated: Option<bool>,
        /// The user's question about this one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub asks: Option<String>,
        /// For a question with rows, whose `selected` and `unselected` are empty.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rows: Option<Vec<RowDetails>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub comments: Option<Vec<CommentDetails>>,
        /// From 2, for a document of which the user has answered an earlier version.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub round: Option<u32>,
        /// The files of a change that were too large to be shown. The answer does not cover them.
        #[serde(default, rename = "leftOut", skip_serializing_if = "Option::is_none")]
        pub left_out: Option<Vec<String>>,
        /// Unified, when a default text of several lines was edited.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub diff: Option<String>,
        /// In place of `text`, when the asker is a model.
        #[serde(default, rename = "secretFile", skip_serializing_if = "Option::is_none")]
        pub secret_file: Option<String>,
        /// The secret's file was removed before the result was collected.
        #[serde(default, rename = "secretExpired", skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional, type = "true"))]
        pub secret_expired: Option<bool>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub images: Option<Vec<ImageDetails>>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ImageDetails {
        pub path: String,
        pub mime_type: String,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct RowDetails {
        pub value: String,
        pub label: String,
        pub state: State,
        /// The option's value.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub answer: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Side { Old, New }

    #[serde(rename_all = "camelCase")]
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct CommentDetails {
        /// Lines of the document, from 1.
        pub from: usize,
        pub to: usize,
        pub quote: String,
        pub text: String,
        /// In a diff: the file's new name, unless it was deleted.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub path: Option<String>,
        /// `old` only if every line was removed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Side>,
        /// In that file, on that side. A comment on the whole file has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub line: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub end_line: Option<u32>,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct ChoiceDetails {
        pub value: String,
        pub label: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
    }

    pub struct ErrorDetails {
        pub code: String,
        pub message: String,
    }
}

impl From<Ending> for Status {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Submitted => Self::Submitted,
            Ending::Cancelled => Self::Cancelled,
            Ending::Chat(_) => Self::Chat,
            Ending::Aborted => Self::Aborted,
            Ending::TimedOut => Self::TimedOut,
        }
    }
}

impl Status {
    /// The ending that it reports. A chat's question is not known here.
    pub(crate) fn ending(self) -> Option<Ending> {
        Some(match self {
            Self::Submitted => Ending::Submitted,
            Self::Cancelled => Ending::Cancelled,
            Self::Chat => Ending::Chat(None),
            Self::Aborted => Ending::Aborted,
            Self::TimedOut => Ending::TimedOut,
            Self::Error | Self::Pending => return None,
        })
    }

    pub(crate) fn is_cancelled(self) -> bool {
        !matches!(self, Self::Submitted | Self::Chat)
    }
}

impl From<&Shape> for QuestionType {
    fn from(shape: &Shape) -> Self {
        match shape {
            Shape::Radio(_) | Shape::Rows(_) => Self::Radio,
            Shape::Checkbox(_) => Self::Checkbox,
            Shape::Text(_) => Self::Text,
            Shape::Rank(_) => Self::Rank,
        }
    }
}

impl From<AnswerState> for State {
    fn from(state: AnswerState) -> Self {
        match state {
            AnswerState::Answered => Self::Answered,
            AnswerState::Default => Self::Default,
            AnswerState::Unanswered => Self::Unanswered,
            AnswerState::Hidden => Self::Hidden,
        }
    }
}

impl Details {
    pub(crate) fn new(sheet: &Sheet, outcome: &Outcome) -> Self {
        let form = sheet.form();
        let status = Status::from(outcome.ending);
        Self {
            status,
            cancelled: status.is_cancelled(),
            answers: form
                .questions
                .iter()
                .zip(&outcome.answers)
                .enumerate()
                .map(|(index, (question, answer))| AnswerDetails::new(question, answer).with_parts(sheet, index))
                .collect(),
            additional_text: outcome.additional.clone(),
            chat_about: match outcome.ending {
                Ending::Chat(Some(question)) => Some(form.questions[question].id.given().to_owned()),
                _ => None,
            },
            corrects: None,
            error: None,
        }
    }
}

impl AnswerDetails {
    fn new(question: &Question, answer: &Answer) -> Self {
        let details = |index: usize| ChoiceDetails {
            value: question.choices()[index].value.given().to_owned(),
            label: question.choices()[index].label.to_string(),
            note: answer.choice_notes.get(&index).cloned(),
        };
        let image = |path: &String| ImageDetails { path: path.clone(), mime_type: mime_type(path) };
        Self {
            id: question.id.given().to_owned(),
            header: question.header.to_string(),
            question: question.prompt.to_string(),
            kind: (&question.shape).into(),
            state: answer.state.into(),
            selected: answer.selected.iter().copied().map(details).collect(),
            unselected: unselected(question, answer).into_iter().map(details).collect(),
            text: answer.text.clone(),
            note: answer.note.clone(),
            accepted: answer.is_accepted.then_some(true),
            delegated: answer.is_delegated.then_some(true),
            asks: answer.asks.clone(),
            was: None,
            rows: None,
            comments: None,
            round: question.document.as_ref().and_then(|it| Some(it.round()?.number)),
            left_out: question.document.as_ref().map(|it| it.left_out.clone()).filter(|it| !it.is_empty()),
            diff: None,
            secret_file: None,
            secret_expired: None,
            images: Some(answer.images.iter().map(image).collect()).filter(|_| !answer.images.is_empty()),
        }
    }
}

pub(crate) fn unselected(question: &Question, answer: &Answer) -> Vec<usize> {
    let options = if question.rows().is_some() { 0 } else { question.choices().len() };
    let mut is_selected = vec![false; options];
    for &choice in &answer.selected {
        is_selected[choice] = true;
    }
    (0..is_selected.len()).filter(|&choice| !is_selected[choice]).collect()
}

/// An attached image's path ends in the extension that its bytes call for.
pub fn mime_type(name: &str) -> String {
    format!("image/{}", name.rsplit('.').next().unwrap_or("").replace("jpg", "jpeg"))
}

/// The images that a model is to see with a result.
pub fn images_in(details: &Value) -> Vec<ImageDetails> {
    let answers = details["answers"].as_array().filter(|_| details["cancelled"] == false).into_iter().flatten();
    let asked = answers.filter(|answer| answer["state"] != "hidden");
    asked.flat_map(|answer| Vec::deserialize(&answer["images"]).unwrap_or_default()).collect()
}
