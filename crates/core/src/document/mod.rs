//! A question's `document`: a text that keeps its line numbers, so that the user can comment on them.

mod diff;
mod files;
mod folds;
mod line_kind;
mod location;
mod markdown;
mod round;
mod syntax;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::diff::DiffLine;
pub use self::files::{DiffFile, FileChange};
pub use self::line_kind::LineKind;
pub use self::location::{Location, line_numbers};
pub use self::markdown::{Heading, table_cells};
pub use self::round::{Answered, EarlierComment, Revision, Round};
pub use self::syntax::{Syntax, decode_document};
use crate::text::Label;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Source", rename_all = "camelCase")]
pub struct Document {
    /// The file that it was read from.
    pub name: Option<Label>,
    /// The file is not in the asker's folder, so its name is its full path, which the user has to see.
    pub is_outside: bool,
    pub syntax: Syntax,
    text: String,
    /// What each version of it has in common, where that is known: its file, or the commit that it changes.
    pub key: Option<String>,
    /// The name under which its versions are remembered.
    pub series: Option<String>,
    /// The files of a change that were too large to be part of it.
    pub left_out: Vec<String>,
    round: Option<Round>,
    #[serde(skip)]
    starts: Vec<u32>,
    #[serde(skip)]
    diff: diff::Diff,
    /// For markdown, the lines that open and close blocks of code, in turn.
    #[serde(skip)]
    fences: Vec<usize>,
}

/// What is stored of a document. The rest is worked out from it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    name: Option<Label>,
    is_outside: bool,
    syntax: Syntax,
    text: String,
    key: Option<String>,
    series: Option<String>,
    #[serde(default)]
    left_out: Vec<String>,
    round: Option<Round>,
}

impl From<Source> for Document {
    fn from(Source { name, is_outside, syntax, text, key, series, left_out, round }: Source) -> Self {
        let breaks = text.match_indices('\n').filter_map(|(at, _)| u32::try_from(at + 1).ok());
        let (starts, (diff, fences)) = (std::iter::once(0).chain(breaks).collect(), Default::default());
        let mut document =
            Self { name, is_outside, syntax, text, key, series, left_out, round: None, starts, diff, fences };
        match document.syntax {
            Syntax::Diff => document.diff = diff::read(&document.text.split('\n').collect::<Vec<_>>()),
            Syntax::Markdown => document.fences = document.find_fences(),
            Syntax::Code(_) => {}
        }
        document.round = round.filter(|round| round.fits(&document));
        document
    }
}

/// Two that show the same are the same, in whichever round.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text, &self.left_out) == (&other.name, &other.text, &other.left_out)
    }
}

impl Document {
    /// `text` is at most 4 GB, and may hold anything: it is cleaned a line at a time, as it is shown. `outside` is the
    /// file's full path, if that is not in the asker's folder.
    pub fn new(name: Option<&str>, outside: Option<&str>, text: &str) -> Self {
        let text = syntax::without_colours(text).replace("\r\n", "\n");
        let mut text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
        let (syntax, (key, series, left_out, round)) = (syntax::syntax(name, &text), Default::default());
        Source {
            name: outside.or(name).map(Label::new),
            is_outside: outside.is_some(),
            syntax,
            text,
            key,
            series,
            left_out,
            round,
        }
        .into()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// There is always one.
    pub fn line_count(&self) -> usize {
        self.starts.len()
    }

    /// Lines count from 0.
    pub fn line(&self, line: usize) -> &str {
        self.lines(line..=line)
    }

    pub fn lines(&self, lines: RangeInclusive<usize>) -> &str {
        let end = self.starts.get(lines.end() + 1).map_or(self.text.len(), |&next| next as usize - 1);
        &self.text[self.starts[*lines.start()] as usize..end]
    }

    /// The language of a line of code: that of its file or, in markdown, of its fence.
    pub fn language_at(&self, line: usize) -> Option<&str> {
        match &self.syntax {
            Syntax::Code(language) => Some(language),
            Syntax::Diff => Some(self.file_at(line).map_or("", DiffFile::language)),
            Syntax::Markdown => self.fence_language(line),
        }
    }

    /// Whether a hunk, a section or a change since the last round starts here.
    pub fn is_landmark(&self, line: usize) -> bool {
        let is_revised =
            || self.round().is_some_and(|round| round.revision_at(line).is_some_and(|it| it.lines.start == line));
        match self.syntax {
            Syntax::Diff => self.diff.lines[line].kind == LineKind::Hunk,
            Syntax::Markdown if self.round.is_none() => self.heading_level(line).is_some(),
            Syntax::Markdown | Syntax::Code(_) => is_revised(),
        }
    }
}
