//! The files of a diff: their names, and what has happened to each.

use std::ops::Range;

use super::{Document, LineKind};
use crate::lang::Lang;

const NO_FILE: &str = "/dev/null";
const SUBMODULE_MODE: &str = "160000";
const LINK_MODE: &str = "120000";
/// A file says that it is generated within this many lines of its start.
const NOTICE_LINES: u32 = 5;
const GENERATED_ENDINGS: [&str; 11] = [
    ".lock",
    "-lock.json",
    "-lock.yaml",
    ".lock.json",
    ".lockb",
    "npm-shrinkwrap.json",
    "go.sum",
    ".min.js",
    ".min.css",
    ".js.map",
    ".css.map",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FileChange {
    #[default]
    Edited,
    Added,
    Deleted,
    /// With its old name.
    Renamed(String),
    Copied(String),
}

#[derive(Clone, Debug, Default)]
pub struct DiffFile {
    /// Its new name, unless it was deleted.
    pub path: String,
    pub change: FileChange,
    /// Its lines in the document. The first stands for the whole file.
    pub lines: Range<usize>,
    /// The first of them after its header.
    pub body: usize,
    pub added: usize,
    pub removed: usize,
    pub is_binary: bool,
    /// A lock file, or one that a program has written.
    pub is_generated: bool,
    old_mode: String,
    mode: String,
}

pub(super) struct Header {
    pub lines: usize,
    pub is_git: bool,
    file: DiffFile,
}

impl Header {
    /// The header that these lines start with, if any.
    pub(super) fn read(source: &[&str]) -> Option<Self> {
        let after = |start: &str| source[0].strip_prefix(start);
        let (pair, merged) = (after("diff --git "), after("diff --cc ").or_else(|| after("diff --combined ")));
        let is_git = pair.or(merged).is_some();
        let path = merged.map(unquoted).or_else(|| same_name(pair?)).unwrap_or_default();
        let (mut file, mut lines) = (DiffFile { path, ..DiffFile::default() }, usize::from(is_git));
        while is_git && source.get(lines).is_some_and(|line| file.read_fact(line)) {
            lines += 1;
        }
        let name = |line: usize, mark: &str| Some(unquoted(source.get(line)?.strip_prefix(mark)?.split('\t').next()?));
        // The diff of a merge may name each parent's file.
        let olds = (lines..).take(if merged.is_some() { 16 } else { 1 }).map_while(|line| name(line, "--- ")).count();
        match name(lines, "--- ").zip(name(lines + olds, "+++ ")) {
            Some((old, new)) => file.read_names(&old, &new),
            None if is_git => return Some(Self { lines, is_git, file }),
            None => return None,
        }
        Some(Self { lines: lines + olds + 1, is_git, file })
    }

    /// `start` is the header's first line in the document.
    pub(super) fn file(self, start: usize) -> DiffFile {
        let is_generated = GENERATED_ENDINGS.iter().any(|ending| self.file.path.ends_with(ending));
        DiffFile { lines: start..start + self.lines, body: start + self.lines, is_generated, ..self.file }
    }
}

impl DiffFile {
    /// False if the line is none of git's facts about a file.
    fn read_fact(&mut self, line: &str) -> bool {
        let after = |start: &str| line.strip_prefix(start);
        if let Some(mode) = after("old mode ") {
            mode.clone_into(&mut self.old_mode);
        } else if let Some(mode) = after("new mode ") {
            mode.clone_into(&mut self.mode);
        } else if let Some(mode) = after("new file mode ") {
            (self.change, self.mode) = (FileChange::Added, mode.to_owned());
        } else if let Some(mode) = after("deleted file mode ") {
            (self.change, self.mode) = (FileChange::Deleted, mode.to_owned());
        } else if let Some(name) = after("rename from ") {
            self.change = FileChange::Renamed(unquoted(name));
        } else if let Some(name) = after("copy from ") {
            self.change = FileChange::Copied(unquoted(name));
        } else if let Some(name) = after("rename to ").or_else(|| after("copy to ")) {
            self.path = unquoted(name);
        } else if let Some(rest) = after("index ") {
            rest.split_once(' ').inspect(|(_, mode)| (*mode).clone_into(&mut self.mode));
        } else if line.starts_with("Binary files ") || line == "GIT binary patch" {
            self.is_binary = true;
        } else {
            return ["similarity index ", "dissimilarity index ", "mode "].iter().any(|start| line.starts_with(start));
        }
        true
    }

    fn read_names(&mut self, old: &str, new: &str) {
        if old == NO_FILE {
            self.change = FileChange::Added;
        } else if new == NO_FILE {
            self.change = FileChange::Deleted;
        }
        if self.path.is_empty() {
            let name = if new == NO_FILE { old } else { new };
            let unprefixed = name.strip_prefix(['a', 'b', 'c', 'i', 'o', 'w']).and_then(|rest| rest.strip_prefix('/'));
            unprefixed.filter(|_| old != new).unwrap_or(name).clone_into(&mut self.path);
        }
    }

    /// Counts a line of one of its hunks, which has that number in the new file.
    pub(super) fn take(&mut self, index: usize, kind: LineKind, (number, line): (u32, &str)) {
        self.lines.end = index + 1;
        self.added += usize::from(kind == LineKind::Added);
        self.removed += usize::from(kind == LineKind::Removed);
        if (1..=NOTICE_LINES).contains(&number) && line.len() < 300 {
            let line = line.to_lowercase();
            self.is_generated |=
                line.contains("@generated") || (line.contains("generated") && line.contains("do not edit"));
        }
    }

    /// The last part of its path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or("")
    }

    pub fn language(&self) -> &str {
        self.name().rsplit('.').next().unwrap_or("")
    }

    /// Its path, after the one that it had.
    pub fn title(&self) -> String {
        match &self.change {
            FileChange::Renamed(old) | FileChange::Copied(old) => format!("{old} → {}", self.path),
            _ => self.path.clone(),
        }
    }

    /// What has happened to it, besides its lines.
    pub fn facts(&self, lang: Lang) -> Vec<String> {
        let facts = [
            (self.change == FileChange::Added, "diff.added"),
            (self.change == FileChange::Deleted, "diff.deleted"),
            (matches!(self.change, FileChange::Renamed(_)), "diff.renamed"),
            (matches!(self.change, FileChange::Copied(_)), "diff.copied"),
            (self.is_binary, "diff.binary"),
            (self.mode == SUBMODULE_MODE, "diff.submodule"),
            (self.mode == LINK_MODE, "diff.link"),
            (self.mode == "100755" && self.change == FileChange::Added, "diff.executable"),
            (self.is_generated, "diff.generated"),
        ];
        let facts = facts.into_iter().filter(|&(holds, _)| holds).map(|(_, key)| lang.text(key).to_owned());
        let mode = (!self.old_mode.is_empty())
            .then(|| lang.fill("diff.mode", &[("old", &self.old_mode), ("new", &self.mode)]));
        facts.chain(mode).collect()
    }
}

/// The name that both sides of `a/x b/x` have, whatever their prefixes are.
fn same_name(pair: &str) -> Option<String> {
    let mut spaces = pair.match_indices(' ').take(if pair.len() < 10_000 { 200 } else { 0 });
    spaces.find_map(|(at, _)| {
        let (old, new) = (unquoted(&pair[..at]), unquoted(&pair[at + 1..]));
        let [old_rest, new_rest] = [&old, &new].map(|name| name.split_once('/').map(|(_, rest)| rest));
        if old == new { Some(old) } else { new_rest.filter(|_| old_rest == new_rest).map(str::to_owned) }
    })
}

/// git writes an unusual name as C would, with each byte outside ASCII in octal.
fn unquoted(name: &str) -> String {
    let Some(mut rest) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).map(str::as_bytes) else {
        return name.to_owned();
    };
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            [b'\\', letter, ..] => {
                ((7..).zip(b"abtnvfr").find(|(_, known)| **known == letter).map_or(letter, |(code, _)| code), 2)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

impl Document {
    /// Empty unless it is a diff.
    pub fn files(&self) -> &[DiffFile] {
        &self.diff.files
    }

    pub fn file_index(&self, line: usize) -> Option<usize> {
        let index = self.files().partition_point(|file| file.lines.end <= line);
        self.files().get(index).filter(|file| file.lines.contains(&line)).map(|_| index)
    }

    pub fn file_at(&self, line: usize) -> Option<&DiffFile> {
        Some(&self.files()[self.file_index(line)?])
    }

    /// The same diff in at most this many bytes, if leaving out its largest files can do that.
    pub fn within(self, limit: usize) -> Option<Self> {
        let text_of = |file: &DiffFile| self.lines(file.lines.start..=file.lines.end - 1);
        let mut by_size: Vec<usize> = (0..self.files().len()).collect();
        by_size.sort_by_cached_key(|&index| text_of(&self.files()[index]).len());
        let (mut size, mut is_kept) = (self.text.len(), vec![true; by_size.len()]);
        while size > limit {
            let largest = by_size.pop()?;
            (size, is_kept[largest]) = (size.saturating_sub(text_of(&self.files()[largest]).len() + 1), false);
        }
        if size == self.text.len() {
            return Some(self);
        }
        let kept = (0..self.line_count()).filter(|&line| self.file_index(line).is_none_or(|file| is_kept[file]));
        let mut smaller = Self::new(None, None, &kept.flat_map(|line| [self.line(line), "\n"]).collect::<String>());
        let left_out =
            self.files().iter().zip(is_kept).filter(|(_, is_kept)| !is_kept).map(|(file, _)| file.path.clone());
        smaller.left_out = self.left_out.iter().cloned().chain(left_out).collect();
        Some(Self { name: self.name, is_outside: self.is_outside, key: self.key, ..smaller })
    }
}
