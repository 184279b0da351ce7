//! Reads a unified diff a line at a time, as git, other tools and models write it.
//!
//! The libraries for this refuse a whole patch for one miscounted hunk, and read no diff of a merge.

use super::files::{DiffFile, Header};
use super::{Document, LineKind};

/// How far from a changed line its counterpart is looked for.
const PARTNER_REACH: usize = 200;
/// A merge of more parents than this is not numbered.
const MOST_PARENTS: usize = 16;

/// A number is 0 on a side that does not have the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DiffLine {
    pub kind: LineKind,
    pub old: u32,
    pub new: u32,
    /// How many characters before the code say what has happened to it: one for each parent.
    marks: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Diff {
    pub lines: Vec<DiffLine>,
    pub files: Vec<DiffFile>,
}

/// The next number and the lines that are still due, in each parent and then in the result.
struct Hunk(Vec<(u32, u32)>);

pub(super) fn read(source: &[&str]) -> Diff {
    let (mut diff, mut hunk) = (Diff::default(), None::<Hunk>);
    let starts = |line: usize, mark: &str| source.get(line).is_some_and(|line| line.starts_with(mark));
    let mut is_git = false;
    while let Some(&line) = source.get(diff.lines.len()) {
        let index = diff.lines.len();
        // A removed line that starts with two dashes looks like a header. Only a model's hunks end before their count.
        let may_be_header = hunk.as_ref().is_none_or(Hunk::is_complete) || (!is_git && starts(index + 2, "@@"));
        if let Some(header) =
            (may_be_header || line.starts_with("diff ")).then(|| Header::read(&source[index..])).flatten()
        {
            (hunk, is_git) = (None, header.is_git);
            diff.lines.resize(index + header.lines, DiffLine { kind: LineKind::Header, ..DiffLine::default() });
            diff.files.push(header.file(index));
            continue;
        }
        let read = if line.starts_with("@@") {
            hunk = Some(Hunk::read(line));
            DiffLine { kind: LineKind::Hunk, ..DiffLine::default() }
        } else if line.starts_with('\\') {
            DiffLine::default()
        } else {
            hunk.as_mut().and_then(|hunk| hunk.take(line)).unwrap_or_else(|| {
                hunk.take_if(|hunk| hunk.is_complete());
                DiffLine::default()
            })
        };
        if let Some(file) = diff.files.last_mut().filter(|_| hunk.is_some()) {
            file.take(index, read.kind, (read.new, line));
        }
        diff.lines.push(read);
    }
    diff
}

impl Hunk {
    /// One whose numbers cannot be read still tells added lines from removed ones.
    fn read(header: &str) -> Self {
        let side = |word: &str| {
            let range = word.strip_prefix(['-', '+'])?;
            let (start, count) = range.split_once(',').unwrap_or((range, "1"));
            Some((start.parse().ok()?, count.parse().ok()?))
        };
        let sides: Vec<(u32, u32)> = header.split(' ').skip(1).take(MOST_PARENTS + 1).map_while(side).collect();
        Self(if sides.len() < 2 { vec![(0, 0); 2] } else { sides })
    }

    fn is_complete(&self) -> bool {
        self.0.iter().all(|&(_, due)| due == 0)
    }

    /// `None` if it is no line of this hunk. A model often miscounts, so one that looks like it is taken past the count.
    fn take(&mut self, line: &str) -> Option<DiffLine> {
        let marks = &line.as_bytes()[..line.len().min(self.0.len() - 1)];
        // An editor strips the space of an empty line, and a mail ends in two dashes.
        if !marks.iter().all(|mark| b" +-".contains(mark)) || (self.is_complete() && matches!(line, "" | "-- ")) {
            return None;
        }
        let kind = match (marks.contains(&b'-'), marks.contains(&b'+')) {
            (true, _) => LineKind::Removed,
            (false, true) => LineKind::Added,
            (false, false) => LineKind::Context,
        };
        let mut read = DiffLine { kind, marks: marks.len().try_into().ok()?, ..DiffLine::default() };
        let result = self.0.len() - 1;
        for (side, (next, due)) in self.0.iter_mut().enumerate() {
            let mark = marks.get(side).copied().filter(|_| side < result).unwrap_or(b' ');
            if mark != if kind == LineKind::Removed { b'-' } else { b' ' } {
                continue;
            }
            if side == result {
                read.new = *next;
            } else if read.old == 0 && kind != LineKind::Added {
                read.old = *next;
            }
            (*next, *due) = (next.saturating_add(u32::from(*next > 0)), due.saturating_sub(1));
        }
        Some(read)
    }
}

impl Document {
    /// `None` unless the document is a diff.
    pub fn diff_line(&self, line: usize) -> Option<DiffLine> {
        self.diff.lines.get(line).copied()
    }

    /// A line's marks, and the code after them. Outside a diff it has no marks.
    pub fn marks_and_code(&self, line: usize) -> (&str, &str) {
        self.line(line).split_at(self.diff_line(line).map_or(0, |it| it.marks.into()))
    }

    /// The code that a changed line of a diff has replaced, or was replaced by.
    pub fn partner(&self, line: usize) -> Option<&str> {
        let lines = &self.diff.lines;
        let (own, is_added) = (lines.get(line)?.kind, lines[line].kind == LineKind::Added);
        let run_before =
            |end: usize, kind| lines[..end].iter().rev().take(PARTNER_REACH).take_while(|it| it.kind == kind).count();
        let offset = run_before(line, own);
        let partner = if is_added {
            let removed = run_before(line - offset, LineKind::Removed);
            (offset < removed).then(|| line - removed)?
        } else {
            line + offset + lines[line..].iter().take(PARTNER_REACH).take_while(|it| it.kind == own).count()
        };
        let is_pair = is_added
            || (own == LineKind::Removed
                && lines.get(partner - offset..=partner)?.iter().all(|it| it.kind == LineKind::Added));
        is_pair.then(|| self.marks_and_code(partner).1)
    }
}
