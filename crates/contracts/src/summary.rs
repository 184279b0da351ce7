//! What the transcript shows of a result, whichever tool it came from.

use askform_form::Recap;
use askform_form::internal::Manner;

use crate::details::Status;

/// A stored result, read back.
pub(crate) struct Summary {
    pub status: Status,
    pub recaps: Vec<Recap>,
    /// Each recap's number and manner, where the tool has those.
    pub manners: Vec<(Option<usize>, Manner)>,
    pub additional: Option<String>,
    pub chat_about: Option<String>,
}
