//! What the transcript shows of a result, whichever tool it came from.

use askform_form::Recap;

use crate::details::Status;

/// A stored result, read back.
pub(crate) struct Summary {
    pub status: Status,
    pub recaps: Vec<Recap>,
    pub additional: Option<String>,
    pub chat_about: Option<String>,
}
