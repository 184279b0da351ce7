//! What the view remembers between frames: scroll positions, click targets and laid-out text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use askform_core::Row;

use super::measures::{Header, Hints, Needs};
use crate::layout::{Line, TextBlock, TextBlocks};
use crate::scene::Page;

/// The terminal's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    Tab(Page),
    Row(Page, Row),
    /// An option's column in a row.
    Cell(Page, usize, usize),
    /// A line of the document.
    Line(Page, usize),
    /// A file or a heading in the outline, by its line.
    Part(Page, usize),
    Preview,
}

/// A window onto lines, rows or columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scroll {
    pub(crate) start: usize,
    pub(crate) shown: usize,
    pub(crate) total: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Viewport {
    pub list: Scroll,
    pub preview: Scroll,
    pub preview_pan: Scroll,
    /// The preview has been drawn, and so has been scrolled to its point.
    pub(crate) is_preview_placed: bool,
    pub pager: Scroll,
    /// The next frame goes to a match: the one before, the nearest, or the one after.
    pub seek: Option<isize>,
    /// The line with the current match.
    pub found: Option<usize>,
    /// The lines of the document that have been styled.
    pub(crate) document: BTreeMap<usize, Vec<Line>>,
    pub(crate) document_width: usize,
    pub(crate) outline: Scroll,
    /// The files of the diff whose last lines have been in view.
    pub(crate) seen_files: BTreeSet<usize>,
    /// The pager's columns.
    pub pan: Scroll,
    pub editor_width: usize,
    pub blocks: TextBlocks,
    /// The parts of the open pager, laid out, and the width of the widest.
    pub(crate) paged: Option<(Vec<TextBlock>, usize)>,
    pub(crate) needs: Option<Needs>,
    /// Rows as they were drawn, by index and by whether the cursor was on them, each with whether it was folded.
    pub(crate) rows: BTreeMap<(usize, bool), (Vec<Line>, bool)>,
    /// The header and the hints seldom change, so each is kept with what it was drawn from.
    pub(crate) header: Option<Header>,
    pub(crate) hints: Option<(Hints, Line)>,
    /// Something on this page is cut short, and the reader has the rest.
    pub(crate) has_folds: bool,
    pub(crate) tallest: usize,
    size: Option<Size>,
    hits: Vec<(usize, Range<usize>, Hit)>,
}

impl Scroll {
    pub(crate) fn overflows(&self) -> bool {
        self.total > self.shown
    }

    /// The next frame brings the position back within bounds.
    pub(crate) fn scroll_by(&mut self, by: isize) {
        self.start = self.start.saturating_add_signed(by).min(self.total);
    }

    pub(crate) fn page(&self) -> isize {
        self.shown.saturating_sub(1).max(1).cast_signed()
    }

    pub(crate) fn page_by(&mut self, pages: isize) {
        self.scroll_by(pages * self.page());
    }

    /// The first item in view or, for a positive `direction`, the last.
    pub(crate) fn edge(&self, direction: isize) -> usize {
        self.start + if direction > 0 { self.shown.saturating_sub(1) } else { 0 }
    }

    /// Fits the window to its content, and returns what it shows.
    pub(crate) fn fit(&mut self, total: usize, room: usize) -> Range<usize> {
        let shown = room.min(total);
        *self = Self { start: self.start.min(total - shown), shown, total };
        self.start..self.start + shown
    }

    /// Scrolls so that `line` is in view with a little before it, unless it is in the upper part already.
    pub(crate) fn reveal(&mut self, line: usize, room: usize) {
        if line < self.start || line + room / 3 >= self.start + room {
            self.start = line.saturating_sub((room / 5).min(2));
        }
    }

    /// `1-12/45`
    pub(crate) fn position(&self) -> String {
        format!("{}-{}/{}", self.start + 1, self.start + self.shown, self.total)
    }
}

impl Viewport {
    pub(crate) fn open_page(&mut self) {
        self.forget_rows();
        (self.header, self.hints) = (None, None);
        (self.list, self.needs) = (Scroll::default(), None);
        self.document.clear();
        self.open_preview();
    }

    pub(crate) fn open_preview(&mut self) {
        (self.preview.start, self.preview_pan.start, self.is_preview_placed) = (0, 0, false);
    }

    pub(crate) fn forget_rows(&mut self) {
        self.rows.clear();
    }

    pub(crate) fn open_pager(&mut self) {
        (self.pager, self.pan, self.paged) = (Scroll::default(), Scroll::default(), None);
        (self.seek, self.found) = (Some(0), None);
    }

    pub(crate) fn hit(&self, x: usize, y: usize) -> Option<Hit> {
        self.hits.iter().find(|(row, columns, _)| *row == y && columns.contains(&x)).map(|&(_, _, hit)| hit)
    }

    pub(crate) fn add_hit(&mut self, y: usize, columns: Range<usize>, hit: Hit) {
        self.hits.push((y, columns, hit));
    }

    pub(crate) fn start_frame(&mut self, size: Size) {
        self.hits.clear();
        self.has_folds = false;
        if self.size.replace(size) != Some(size) {
            self.forget_blocks();
            self.forget_rows();
            (self.needs, self.header, self.hints, self.tallest) = (None, None, None, 0);
        }
    }

    pub(crate) fn forget_blocks(&mut self) {
        (self.blocks, self.paged) = (TextBlocks::default(), None);
        self.document.clear();
    }
}
