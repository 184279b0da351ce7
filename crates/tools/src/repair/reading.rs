//! The repairs that can change which questions and options a call has.

/// A new call gets all of them. They can be left out only for calls that were stored unrepaired, whose drafts name
/// questions and options by the indices that they had then.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Bytes are kept as they were given, and what has no place is shown.
    pub is_faithful: bool,
    /// Rows, documents and formats are read.
    pub has_extras: bool,
    /// Only a last option can become the Other row, and a question that cannot be answered is refused.
    pub is_strict: bool,
}

impl Default for Reading {
    fn default() -> Self {
        Self { is_faithful: true, has_extras: true, is_strict: true }
    }
}
