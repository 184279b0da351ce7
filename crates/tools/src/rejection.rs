//! Why a form could not be shown or finished. A model reads these, so they are short and in English.

use askform_core::{Label, shorten};

pub const MAX_CALL_BYTES: usize = 4 * 1024 * 1024;

/// Callers match on these, in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    NoUi,
    NoQuestions,
    InvalidArguments,
    InvalidAnswers,
    TooLarge,
    TooMany,
    Internal,
    // These are about a form in the inbox.
    UnknownId,
    Unreadable,
    TooLate,
    NotSaved,
    // These are `ask_user_question`'s own.
    TooManyQuestions,
    DuplicateQuestion,
    EmptyOptions,
    ReservedLabel,
    DuplicateOptionLabel,
    // These are `checkbox_picker`'s own.
    MissingId,
    DuplicateId,
    NoItems,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Rejection {
    pub code: Code,
    pub message: String,
}

impl Rejection {
    pub fn new(code: Code, message: &str) -> Self {
        Self { code, message: Label::new(message).to_string() }
    }

    pub fn no_ui() -> Self {
        Self::new(
            Code::NoUi,
            "No form can be shown here, so the user saw nothing and answered nothing. Ask in your reply instead.",
        )
    }

    pub fn crashed(reason: &str) -> Self {
        let cause = shorten(reason, 300);
        Self::new(
            Code::Internal,
            &format!("The form failed before the user submitted it ({cause}). Ask in your reply instead."),
        )
    }

    pub fn call_too_large() -> Self {
        Self::too_large("The call is over 4 MB. Shorten its context and previews, or split it.")
    }

    pub fn too_many_values() -> Self {
        Self::too_large("The call holds more than 200,000 values. Split it.")
    }

    pub fn too_large(message: &str) -> Self {
        Self::new(Code::TooLarge, message)
    }

    pub(crate) fn at(path: &str, message: &str) -> Self {
        Self::new(Code::InvalidArguments, &format!("{}: {message}", shorten(path, 120)))
    }
}
