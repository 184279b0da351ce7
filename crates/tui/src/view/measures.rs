//! What one frame works out and later ones reuse.

use std::ops::Range;

use askform_core::Command;

use crate::layout::{Line, Role};
use crate::scene::{Layer, Page};

/// The commands whose keys a hint shows, and its message.
pub(crate) type Hint = (&'static [Command], &'static str);
/// The hints that may be dropped, most useful first, and those that stay.
pub(crate) type Hints = (Vec<Hint>, Vec<Hint>);

#[derive(Debug)]
pub(crate) struct Header {
    pub layer: Layer,
    pub marks: Vec<Option<(&'static str, Role)>>,
    pub line: Line,
    pub tabs: Vec<(Range<usize>, Page)>,
}

/// The heights that a question's parts would like. They do not depend on the cursor, so nothing jumps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub layout: RowLayout,
    pub open_rows: usize,
    pub compact_rows: usize,
    pub preview: usize,
}

/// How a question's rows are drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowLayout {
    pub question: usize,
    pub width: usize,
    /// No row may be taller than this.
    pub height: usize,
    /// Only the cursor's row shows more than its label.
    pub compact: bool,
    pub value_width: usize,
    /// Tags start here, counted from the start of the labels.
    pub tag_column: usize,
}
