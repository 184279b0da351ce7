//! The part of a long text that its editor holds. Editors lay out all that they hold at every key.

use std::ops::Range;

use askform_core::boundary;

const WHOLE_UP_TO: usize = 12 * 1024;
const PART: usize = 6 * 1024;

/// The bytes before the part and after it. Neither changes as the part is edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Excerpt {
    before: usize,
    after: usize,
}

impl Excerpt {
    /// The last part, or all of a text that is short enough.
    pub(crate) fn last(text: &str) -> Self {
        if text.len() <= WHOLE_UP_TO { Self::default() } else { Self::ending_at(text, text.len()) }
    }

    pub(crate) fn range(self, text: &str) -> Range<usize> {
        let range = self.before..text.len().saturating_sub(self.after);
        if text.get(range.clone()).is_some() { range } else { 0..text.len() }
    }

    pub(crate) fn is_whole(self) -> bool {
        self == Self::default()
    }

    /// The part before this one or, for a positive `direction`, after it. Parts meet at a line break where they can.
    pub(crate) fn neighbour(self, text: &str, direction: isize) -> Option<Self> {
        let Range { start, end } = self.range(text);
        if direction < 0 {
            return (start > 0).then(|| Self::ending_at(text, start - usize::from(text[..start].ends_with('\n'))));
        }
        let before = end + usize::from(text[end..].starts_with('\n'));
        let limit = boundary(text, before + PART);
        let line_end = text[before..limit].rfind('\n').map_or(limit, |at| before + at);
        (end < text.len())
            .then_some(Self { before, after: if limit == text.len() { 0 } else { text.len() - line_end } })
    }

    fn ending_at(text: &str, end: usize) -> Self {
        let limit = boundary(text, end.saturating_sub(PART));
        let line_start = text[limit..end].trim_end().find('\n').map_or(limit, |at| limit + at + 1);
        Self { before: if limit == 0 { 0 } else { line_start }, after: text.len() - end }
    }
}
