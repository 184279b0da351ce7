//! The lines of a document that are in its list, now that some are folded.

use std::ops::Range;

use askform_core::{Document, LineKind};

#[derive(Default)]
pub(crate) struct Shown {
    /// The question whose document it is.
    pub question: Option<usize>,
    /// The lines, in order. A file's header is one of them, and so is a folded stretch of a text.
    pub rows: Vec<usize>,
    /// In order.
    pub folds: Vec<Range<usize>>,
    /// The line and the title of each file or heading.
    pub outline: Vec<(usize, String)>,
}

impl Shown {
    pub(crate) fn new(question: usize, document: &Document) -> Self {
        let files = document.files().iter().map(|file| (file.lines.start, file.path.clone()));
        let headings = document.headings().map(|it| (it.line, format!("{}{}", "  ".repeat(it.level - 1), it.title)));
        let mut shown = Self { question: Some(question), outline: files.chain(headings).collect(), ..Self::default() };
        shown.fold(document, document.folds());
        shown
    }

    pub(crate) fn fold(&mut self, document: &Document, folds: Vec<Range<usize>>) {
        let (mut next, is_diff) = (0, !document.files().is_empty());
        let is_shown = |&line: &usize| {
            next += usize::from(folds.get(next).is_some_and(|fold| fold.end <= line));
            match folds.get(next).filter(|fold| fold.contains(&line)) {
                Some(fold) => !is_diff && fold.start == line,
                None if document.diff_line(line).is_some_and(|it| it.kind == LineKind::Header) => {
                    document.file_at(line).is_some_and(|file| file.lines.start == line)
                }
                None => true,
            }
        };
        self.rows = (0..document.line_count()).filter(is_shown).collect();
        self.folds = folds;
    }

    pub(crate) fn fold_at(&self, line: usize) -> Option<&Range<usize>> {
        self.folds.get(self.folds.partition_point(|fold| fold.end <= line)).filter(|fold| fold.contains(&line))
    }

    /// The row that stands for a line.
    pub(crate) fn row_of(&self, line: usize) -> usize {
        self.rows.partition_point(|&row| row <= line).saturating_sub(1)
    }

    pub(crate) fn step(&self, line: usize, by: isize) -> usize {
        self.rows[self.row_of(line).saturating_add_signed(by).min(self.rows.len() - 1)]
    }

    /// The file or the section that a line is in.
    pub(crate) fn part_of(&self, line: usize) -> Option<usize> {
        self.outline.partition_point(|&(start, _)| start <= line).checked_sub(1)
    }

    pub(crate) fn reveal(&mut self, document: &Document, line: usize) {
        if self.fold_at(line).is_some() {
            self.fold(document, self.folds.iter().filter(|fold| !fold.contains(&line)).cloned().collect());
        }
    }

    /// Folds or unfolds the file that a line is in, or the unchanged stretch. False if it is in neither.
    pub(crate) fn toggle(&mut self, document: &Document, line: usize) -> bool {
        let unchanged = || document.folds().into_iter().find(|fold| fold.contains(&line));
        let part = document.file_at(line).map(|file| file.body..file.lines.end).or_else(unchanged);
        let Some(part) = part.filter(|part| !part.is_empty()) else { return false };
        let mut folds = self.folds.clone();
        match folds.binary_search_by_key(&part.start, |fold| fold.start) {
            Ok(index) => drop(folds.remove(index)),
            Err(index) => folds.insert(index, part),
        }
        self.fold(document, folds);
        true
    }

    /// Shows all of it or, if all shows, only what did at first.
    pub(crate) fn toggle_all(&mut self, document: &Document) {
        self.fold(document, if self.folds.is_empty() { document.folds() } else { Vec::new() });
    }

    pub(crate) fn has_folds(&self) -> bool {
        !self.folds.is_empty()
    }
}
