//! What a line of a diff is.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    /// Part of what says which file follows, and what has happened to it.
    Header,
    Hunk,
    Context,
    Added,
    Removed,
    /// Such as a commit's message, or the remark that a file ends with no newline.
    #[default]
    Other,
}
