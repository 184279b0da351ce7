//! What the user does on the page, and what the page is to do in turn.

use askform_core::{Edit, Slot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Gesture {
    Edit(#[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Edit"))] Edit),
    /// A question, and one of its options.
    Press(usize, usize),
    /// The text that a field now holds.
    Type(#[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))] Slot, String),
    /// A key that prints this.
    Print(char, Aim),
    Enter(Aim),
    /// Any other key.
    OtherKey,
    /// A finger or a mouse button has gone down, which ends a line as a key would.
    Point,
    Paste(String, Aim),
    Filter(usize, String),
    /// Takes back the picks of a question that its filter shows.
    Clear(usize),
    Detach(usize, String),
    /// Makes a comment of the last round one of this round's, by its question and its index.
    SendAgain(usize, usize),
    Undo,
    Submit,
    Chat(Option<usize>),
    Decline,
    /// Shows what the form has ended with. Nothing can be changed after that.
    ShowEnding,
}

/// Where the user is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Aim {
    pub question: Option<usize>,
    pub choice: Option<usize>,
    pub control: Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Control {
    /// A radio button or a checkbox.
    Option,
    /// A field of one line, for the answer.
    Line,
    /// Any other field.
    Field,
    /// It does something of its own on Enter and Space.
    Button,
    /// Lines of the document, from and to.
    Lines(usize, usize),
    None,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Effect {
    /// The browser must not act on the key or the paste as well.
    pub is_taken: bool,
    pub focus: Option<Focus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Focus {
    /// A question, which is to be read from its start.
    Question(usize),
    /// A question that is in the way, with the row that is.
    Problem(usize, Option<usize>),
    /// A question, and one of its options or rows.
    Choice(usize, usize),
    /// The end of a text, whose field may have to be opened.
    Field(#[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))] Slot),
    Submit,
}

impl Effect {
    pub(crate) fn taken(focus: impl Into<Option<Focus>>) -> Self {
        Self { is_taken: true, focus: focus.into() }
    }
}
