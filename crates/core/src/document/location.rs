//! Where some lines of a document are, in the terms that their reader knows.

use std::ops::RangeInclusive;

use super::{Document, LineKind};
use crate::text::{is_unprintable, shorten};

const QUOTE_LENGTH: usize = 200;

/// A place in one of a diff's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub path: String,
    /// The first and the last line, unless it is the whole file.
    pub lines: Option<(u32, u32)>,
    /// All of them were removed, so those are the old file's numbers.
    pub is_old: bool,
}

impl Location {
    /// Such as `keys.ts:3`. A removed line's number has a minus.
    pub fn label(&self, name: &str) -> String {
        let (sign, name) = (if self.is_old { "−" } else { "" }, name.replace(is_unprintable, " "));
        match self.lines {
            Some((first, last)) if first == last => format!("{name}:{sign}{first}"),
            Some((first, last)) => format!("{name}:{sign}{first}-{last}"),
            None => name,
        }
    }
}

impl Document {
    /// Whether one comment can be on all of these lines.
    pub fn is_in_one_file(&self, lines: &RangeInclusive<usize>) -> bool {
        let starts_passed = |line: usize| self.files().partition_point(|file| file.lines.start <= line);
        (self.file_index(*lines.start()), starts_passed(*lines.start()))
            == (self.file_index(*lines.end()), starts_passed(*lines.end()))
    }

    pub fn location(&self, lines: &RangeInclusive<usize>) -> Option<Location> {
        let path = self.file_at(*lines.start()).filter(|_| self.is_in_one_file(lines))?.path.clone();
        let kind = |line: usize| self.diff_line(line).map(|it| it.kind);
        let is_in_hunk =
            |&line: &usize| matches!(kind(line), Some(LineKind::Context | LineKind::Added | LineKind::Removed));
        // A hunk's header stands for its lines.
        let is_on_hunk = lines.start() == lines.end() && kind(*lines.end()) == Some(LineKind::Hunk);
        let rest = if is_on_hunk { (lines.end() + 1..self.line_count()).take_while(is_in_hunk).count() } else { 0 };
        let lines = *lines.start()..=lines.end() + rest;
        let numbers = |is_old: bool| {
            let mut numbers =
                lines.clone().filter_map(|line| self.diff_line(line)).map(|it| if is_old { it.old } else { it.new });
            let first = numbers.find(|&number| number > 0)?;
            Some((first, numbers.rfind(|&number| number > 0).unwrap_or(first)))
        };
        let (new, old) = (numbers(false), numbers(true));
        Some(Location { path, lines: new.or(old), is_old: new.is_none() && old.is_some() })
    }

    /// A short name for these lines. It has a file's folder only where another file has the same name.
    pub fn label(&self, lines: &RangeInclusive<usize>) -> String {
        let Some((location, file)) = self.location(lines).zip(self.file_at(*lines.start())) else {
            return line_numbers(lines);
        };
        let is_shared = self.files().iter().any(|other| other.path != file.path && other.name() == file.name());
        location.label(if is_shared { &file.path } else { file.name() })
    }

    /// Their name with the whole path, if they are in a file.
    pub(crate) fn full_label(&self, lines: &RangeInclusive<usize>) -> Option<String> {
        self.location(lines).map(|location| location.label(&location.path))
    }

    /// The first of these lines that says something. A whole file has none.
    pub fn short_quote(&self, lines: &RangeInclusive<usize>) -> Option<String> {
        let body = self.file_at(*lines.start()).map_or(0, |file| file.body);
        let mut said = lines.clone().filter(|&line| line >= body).map(|line| self.marks_and_code(line).1.trim());
        Some(shorten(said.find(|line| !line.is_empty())?, QUOTE_LENGTH).into_owned())
    }
}

/// `17` or `17-19`, counting from 1.
pub fn line_numbers(lines: &RangeInclusive<usize>) -> String {
    let (from, to) = (lines.start() + 1, lines.end() + 1);
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}
