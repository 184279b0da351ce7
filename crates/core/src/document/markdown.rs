//! The parts of a markdown document that span lines: its blocks of code, its sections and its tables.

use std::ops::Range;

use super::{Document, Syntax};

/// A longer table is shown as its source.
const TABLE_LINES: usize = 300;
const TABLE_COLUMNS: usize = 16;
const TABLE_LINE_BYTES: usize = 4000;

pub struct Heading<'a> {
    pub line: usize,
    pub level: usize,
    pub title: &'a str,
}

impl Document {
    pub(super) fn find_fences(&self) -> Vec<usize> {
        let (mut fences, mut opening) = (Vec::new(), None);
        for (index, line) in self.text.split('\n').map(str::trim).enumerate() {
            let run = &line[..line.len() - line.trim_start_matches(['`', '~']).len()];
            match opening {
                None if run.len() >= 3 && !line[run.len()..].contains('`') => opening = Some(run),
                Some(open) if run == line && run.starts_with(open) => opening = None,
                _ => continue,
            }
            fences.push(index);
        }
        fences
    }

    pub fn is_fence(&self, line: usize) -> bool {
        self.fences.binary_search(&line).is_ok()
    }

    /// The line that opens the block which this one is in, or closes.
    fn opening_fence(&self, line: usize) -> Option<usize> {
        let passed = self.fences.partition_point(|&fence| fence < line);
        (passed % 2 == 1).then(|| self.fences[passed - 1])
    }

    pub(super) fn fence_language(&self, line: usize) -> Option<&str> {
        let opening = self.line(self.opening_fence(line)?);
        Some(opening.trim_start_matches([' ', '`', '~']).split_whitespace().next().unwrap_or(""))
    }

    /// The language and the code of the block that this line closes.
    pub fn block_closed_by(&self, line: usize) -> Option<(&str, &str)> {
        let opening = self.opening_fence(line).filter(|&opening| opening + 1 < line && self.is_fence(line))?;
        Some((self.fence_language(line)?, self.lines(opening + 1..=line - 1)))
    }

    pub(super) fn heading_level(&self, line: usize) -> Option<usize> {
        let (marks, _) = self.line(line).split_once(' ').filter(|(marks, _)| (1..=6).contains(&marks.len()))?;
        let is_heading = marks.bytes().all(|byte| byte == b'#') && self.syntax == Syntax::Markdown;
        (is_heading && self.opening_fence(line).is_none()).then_some(marks.len())
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        let count = if self.syntax == Syntax::Markdown { self.line_count() } else { 0 };
        (0..count).filter_map(|line| {
            let level = self.heading_level(line)?;
            Some(Heading { line, level, title: self.line(line)[level..].trim() })
        })
    }

    /// The lines of the table that this one is in. The second is its rule.
    pub fn table_at(&self, line: usize) -> Option<Range<usize>> {
        let is_row = |&line: &usize| self.line(line).len() <= TABLE_LINE_BYTES && self.line(line).contains('|');
        let is_rule = |line: usize| {
            is_row(&line) && self.line(line).contains('-') && self.line(line).chars().all(|c| "|-: ".contains(c))
        };
        if self.syntax != Syntax::Markdown || !is_row(&line) || self.opening_fence(line).is_some() {
            return None;
        }
        let first = (0..=line).rev().take(TABLE_LINES).take_while(is_row).last()?;
        let start = (first..=line).find(|&head| head + 1 < self.line_count() && is_rule(head + 1))?;
        let end = (start..self.line_count()).take(TABLE_LINES).take_while(is_row).last()? + 1;
        let columns = table_cells(self.line(start)).len();
        (line < end && columns <= TABLE_COLUMNS && columns == table_cells(self.line(start + 1)).len())
            .then_some(start..end)
    }

    /// How many characters each column of a table needs.
    pub fn column_lengths(&self, table: Range<usize>) -> Vec<usize> {
        let mut lengths = vec![1; table_cells(self.line(table.start)).len()];
        for line in table.clone().filter(|&line| line != table.start + 1) {
            for (length, cell) in lengths.iter_mut().zip(table_cells(self.line(line))) {
                // Most characters outside Latin, Greek and Cyrillic are twice as wide.
                *length = cell.chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>().max(*length);
            }
        }
        lengths
    }
}

pub fn table_cells(row: &str) -> Vec<String> {
    let row = row.trim().replace("\\|", "\0");
    let row = row.strip_prefix('|').unwrap_or(&row);
    row.strip_suffix('|').unwrap_or(row).split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}
