//! Why a form could not be shown or finished. A model reads these, so they are short and in English.

use std::fmt;

use askform_form::{Label, shorten};

pub const MAX_CALL_BYTES: usize = 4 * 1024 * 1024;
pub(crate) const MAX_QUESTIONS: usize = 100;
/// Forms that one asker may have waiting.
pub(crate) const MAX_WAITING: usize = 100;
pub(crate) const MAX_OPTIONS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub code: &'static str,
    pub message: String,
}

impl Rejection {
    pub(crate) const NO_UI: &str = "no_ui";
    pub(crate) const NO_QUESTIONS: &str = "no_questions";

    pub fn new(code: &'static str, message: &str) -> Self {
        Self { code, message: Label::new(message).to_string() }
    }

    pub fn no_ui() -> Self {
        Self::new(
            Self::NO_UI,
            "No form can be shown here, so the user saw nothing and answered nothing. Ask in your reply instead.",
        )
    }

    pub fn crashed(reason: &str) -> Self {
        let cause = shorten(reason, 300);
        Self::new(
            "internal",
            &format!("The form failed before the user submitted it ({cause}). Ask in your reply instead."),
        )
    }

    pub fn call_too_large() -> Self {
        Self::too_large("The call is over 4 MB. Shorten its context and previews, or split it.")
    }

    pub fn too_many_values() -> Self {
        Self::too_large("The call holds more than 200,000 values. Split it.")
    }

    pub(crate) fn too_many_forms() -> Self {
        let message = format!(
            "You already have {MAX_WAITING} forms waiting, so this one was not asked. Wait for their answers first."
        );
        Self::new("too_many", &message)
    }

    pub fn too_large(message: &str) -> Self {
        Self::new("too_large", message)
    }

    pub(crate) fn at(path: &str, message: &str) -> Self {
        Self::new("invalid_arguments", &format!("{}: {message}", shorten(path, 120)))
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Rejection {}
