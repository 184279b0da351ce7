//! The structured result of `ask_rich_questions`. Programs and session files depend on these names.

use askform_form::internal::Manner;
use askform_form::{Answer, AnswerState, Ending, Kind, Outcome, Question, Sheet};
use serde::{Deserialize, Serialize};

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
    pub enum Status { Submitted, Cancelled, Chat, Aborted, TimedOut, Error }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum QuestionType { Radio, Checkbox, Text, Rank }

    /// `default` was filled in by the asker, and neither confirmed nor changed.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum State { Answered, Default, Unanswered, Hidden }

    #[serde(rename_all = "camelCase")]
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    #[non_exhaustive]
    pub struct Details {
        pub status: Status,
        /// False only for `submitted` and `chat`. When true, `answers` is a draft and no decision.
        pub cancelled: bool,
        /// One per question, in order.
        pub answers: Vec<AnswerDetails>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub additional_text: Option<String>,
        /// The id of the question that the user wants to discuss.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub chat_about: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub error: Option<ErrorDetails>,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    #[non_exhaustive]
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
        /// Unified, when a default text of several lines was edited.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub diff: Option<String>,
        /// In place of `text`, when the asker is a model.
        #[serde(default, rename = "secretFile", skip_serializing_if = "Option::is_none")]
        pub secret_file: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub images: Option<Vec<ImageDetails>>,
    }

    #[serde(rename_all = "camelCase")]
    #[non_exhaustive]
    pub struct ImageDetails {
        pub path: String,
        pub mime_type: String,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    #[non_exhaustive]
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

    #[non_exhaustive]
    pub struct CommentDetails {
        /// Lines of the document, from 1.
        pub from: usize,
        pub to: usize,
        pub quote: String,
        pub text: String,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    #[non_exhaustive]
    pub struct ChoiceDetails {
        pub value: String,
        pub label: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
    }

    #[non_exhaustive]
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
    pub(crate) fn is_cancelled(self) -> bool {
        !matches!(self, Self::Submitted | Self::Chat)
    }
}

impl From<Kind> for QuestionType {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Radio => Self::Radio,
            Kind::Checkbox => Self::Checkbox,
            Kind::Text => Self::Text,
            Kind::Rank => Self::Rank,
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
                .map(|(index, (question, answer))| {
                    AnswerDetails::new(question, answer, sheet.manner(index)).refined(sheet, index)
                })
                .collect(),
            additional_text: outcome.additional.clone(),
            chat_about: match outcome.ending {
                Ending::Chat(question) => Some(form.questions[question].id.given().to_owned()),
                _ => None,
            },
            error: None,
        }
    }
}

impl AnswerDetails {
    fn new(question: &Question, answer: &Answer, manner: Manner) -> Self {
        let details = |index: usize| ChoiceDetails {
            value: question.choices[index].value.given().to_owned(),
            label: question.choices[index].label.to_string(),
            note: answer.choice_notes.get(&index).cloned(),
        };
        Self {
            id: question.id.given().to_owned(),
            header: question.header.to_string(),
            question: question.prompt.to_string(),
            kind: question.kind.into(),
            state: answer.state.into(),
            selected: answer.selected.iter().copied().map(details).collect(),
            unselected: unselected(question, answer).into_iter().map(details).collect(),
            text: answer.text.clone(),
            note: answer.note.clone(),
            accepted: manner.is_accepted.then_some(true),
            delegated: manner.is_delegated.then_some(true),
            asks: manner.asks,
            rows: None,
            comments: None,
            diff: None,
            secret_file: None,
            images: None,
        }
    }
}

pub(crate) fn unselected(question: &Question, answer: &Answer) -> Vec<usize> {
    let mut is_selected = vec![false; question.choices.len()];
    for &choice in &answer.selected {
        is_selected[choice] = true;
    }
    (0..is_selected.len()).filter(|&choice| !is_selected[choice]).collect()
}
