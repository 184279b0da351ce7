//! Wraps an editor's text into rows, and maps between places in the text and places on the screen.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub(super) const TAB: &str = "    ";

#[derive(Default)]
pub(super) struct Layout {
    pub width: usize,
    /// Byte ranges of the text, without line breaks.
    pub rows: Vec<Range<usize>>,
    /// A row and a column.
    pub cursor: (usize, usize),
}

impl Layout {
    pub(super) fn new(text: &str, cursor: usize, width: usize) -> Self {
        // The last column is kept for the cursor.
        let room = width.saturating_sub(1).max(1);
        let mut rows = Vec::new();
        let (mut start, mut used) = (0, 0);
        // The byte after the row's last space, and the columns up to it.
        let mut word_start = None;
        for (at, grapheme) in text.grapheme_indices(true) {
            if grapheme == "\n" {
                rows.push(start..at);
                (start, used, word_start) = (at + 1, 0, None);
                continue;
            }
            let columns = columns(grapheme);
            while used > 0 && used + columns > room {
                let (end, taken) = word_start.take().unwrap_or((at, used));
                rows.push(start..end);
                (start, used) = (end, used - taken);
            }
            used += columns;
            if grapheme == " " {
                word_start = Some((at + 1, used));
            }
        }
        rows.push(start..text.len());
        let row = rows.partition_point(|row| row.start <= cursor) - 1;
        let column: usize = text[rows[row].start..cursor].graphemes(true).map(columns).sum();
        Self { width, rows, cursor: (row, column.min(room)) }
    }

    /// The place in `row` that is nearest to the cursor's column.
    pub(super) fn place_in(&self, text: &str, row: usize) -> usize {
        let Range { start, end } = self.rows[row];
        // The end of a wrapped row is drawn as the start of the next.
        let is_wrapped = self.rows.get(row + 1).is_some_and(|next| next.start == end);
        let mut used = 0;
        for (at, grapheme) in text[start..end].grapheme_indices(true) {
            used += columns(grapheme);
            if used > self.cursor.1 || (is_wrapped && start + at + grapheme.len() == end) {
                return start + at;
            }
        }
        end
    }
}

fn columns(grapheme: &str) -> usize {
    if grapheme == "\t" { TAB.len() } else { grapheme.width() }
}
