//! The lines that are out of sight when a document opens.

use std::ops::Range;

use super::{Document, Syntax};

/// A file with more changed lines than this starts folded, unless it is the only one.
const LONG_FILE: usize = 1500;
/// The lines that stay in view on each side of a change, or of an earlier comment.
const CONTEXT: usize = 2;
const SHORTEST_FOLD: usize = 4;

impl Document {
    /// In order. In a diff each is the body of a file, and elsewhere a stretch that is as it was in the last round.
    pub fn folds(&self) -> Vec<Range<usize>> {
        let commented =
            || self.round().into_iter().flat_map(|round| &round.comments).map(|comment| comment.from..comment.to + 1);
        if self.syntax == Syntax::Diff {
            let commented: Vec<_> = commented().filter_map(|lines| self.file_index(lines.start)).collect();
            let files = self.files().iter().enumerate().filter(|&(index, file)| {
                let is_long = file.added + file.removed > LONG_FILE && self.files().len() > 1;
                (file.is_generated || is_long || self.is_file_as_before(index)) && !commented.contains(&index)
            });
            return files.map(|(_, file)| file.body..file.lines.end).filter(|body| !body.is_empty()).collect();
        }
        let Some(round) = self.round().filter(|round| !round.revisions.is_empty()) else { return Vec::new() };
        let mut shown: Vec<Range<usize>> =
            round.revisions.iter().map(|it| it.lines.clone()).chain(commented()).collect();
        shown.sort_by_cached_key(|lines| lines.start);
        let (mut folds, mut start, count) = (Vec::new(), 0, self.line_count());
        for lines in shown.into_iter().chain(std::iter::once(count + CONTEXT..count + CONTEXT)) {
            let end = lines.start.saturating_sub(CONTEXT);
            if end >= start + SHORTEST_FOLD {
                folds.push(start..end);
            }
            start = start.max(lines.end + CONTEXT);
        }
        folds
    }

    /// The line on which it opens: the first that has changed since the last round.
    pub fn first_line(&self) -> usize {
        let first = self.round().and_then(|round| round.revisions.first());
        first.map_or(0, |revision| revision.lines.start.min(self.line_count() - 1))
    }
}
