//! Names for the parts of a form. Drafts store them, so they may gain variants and fields but never lose one.

use serde::{Deserialize, Serialize};

/// A place where the user can type. The first number is a question's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Slot {
    Additional,
    /// A text question's answer, or what is typed under Other.
    Answer(usize),
    QuestionNote(usize),
    ChoiceNote(usize, usize),
    /// The user's question about this one.
    Asks(usize),
    /// On the lines of its document, from the one to the other.
    Comment(usize, usize, usize),
    /// The paths of its images, one to a line.
    Images(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Row {
    Choice(usize),
    Other,
    /// A text question's editor.
    Text,
    Next,
    Chat,
    /// A question's line in the review.
    Recap(usize),
    Additional,
    Submit,
    Cancel,
}

/// Where the user is in a form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// `None` is the review.
    pub question: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editing: Option<Slot>,
    /// The cursor's line, while it is in the question's document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Slot {
    pub fn question(self) -> Option<usize> {
        match self {
            Self::Additional => None,
            Self::Answer(question)
            | Self::QuestionNote(question)
            | Self::ChoiceNote(question, _)
            | Self::Asks(question)
            | Self::Images(question)
            | Self::Comment(question, ..) => Some(question),
        }
    }
}

impl Place {
    /// The start of a question.
    pub fn at(question: usize) -> Self {
        Self { question: Some(question), ..Self::default() }
    }
}
