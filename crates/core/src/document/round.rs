//! A new version of a document that the user has answered: what has changed, and where their comments are now.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

use super::{DiffFile, Document, LineKind, Syntax};
use crate::lang::Lang;

/// Two texts are versions of one document if this many in a hundred of their pairs of words are the same.
const RELATED_FROM: usize = 45;
const COMPARED_WORDS: usize = 20_000;
/// How many lines away, and by how many of its words, a rewritten line is looked for.
const LINE_REACH: usize = 50;

/// What is remembered of the version that the user last answered.
#[derive(Serialize, Deserialize)]
pub struct Answered {
    pub round: u32,
    pub document: Document,
    pub comments: Vec<(usize, usize, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    /// From 2.
    pub number: u32,
    /// In order.
    pub revisions: Vec<Revision>,
    pub comments: Vec<EarlierComment>,
    /// The files that the last diff had and this one lacks.
    pub dropped_files: Vec<String>,
}

/// Lines that are new since the last round, of which there may be none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Revision {
    pub lines: Range<usize>,
    /// The lines that stood in their place. A diff shows none, since it has removed lines of its own.
    pub before: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EarlierComment {
    /// Its lines in this version.
    pub from: usize,
    pub to: usize,
    pub text: String,
    pub is_changed: bool,
    /// Where it was, if this diff no longer has that file. It then stands at the first line.
    pub was_on: Option<String>,
}

/// A stretch of the old version, and what stands in its place in the new one.
type Replacement = (Range<usize>, Range<usize>);

impl Round {
    /// Whether every line that it names is there. A stored one may have been damaged.
    pub(super) fn fits(&self, document: &Document) -> bool {
        let bounds = self.revisions.iter().flat_map(|it| [it.lines.start, it.lines.end]);
        bounds.chain([document.line_count()]).is_sorted()
            && self.comments.iter().all(|it| it.from <= it.to && it.to < document.line_count())
    }

    /// The revision that holds this line, or that has taken lines away just before it.
    pub fn revision_at(&self, line: usize) -> Option<&Revision> {
        let found = self.revisions[..self.revisions.partition_point(|it| it.lines.start <= line)].last()?;
        (line < found.lines.end || line == found.lines.start).then_some(found)
    }

    pub fn is_new(&self, line: usize) -> bool {
        self.revision_at(line).is_some_and(|it| it.lines.contains(&line))
    }

    /// The old lines that stood just before this one. The line after the last has those that ended the text.
    pub fn removed_before(&self, line: usize) -> &[String] {
        self.revision_at(line).filter(|it| it.lines.start == line).map_or(&[], |it| &it.before)
    }

    /// The old line that this new one has replaced.
    pub fn partner(&self, line: usize) -> Option<&str> {
        let revision = self.revision_at(line).filter(|it| it.lines.contains(&line))?;
        Some(revision.before.get(line - revision.lines.start)?)
    }

    /// Such as "round 2 · 3 changes · lines changed under 2 of your 3 comments".
    pub fn summary(&self, lang: Lang) -> String {
        let changed = self.comments.iter().filter(|comment| comment.is_changed).count();
        let comments = lang.fill("round.comments", &[("n", &changed), ("total", &self.comments.len())]);
        let dropped = lang.fill("round.dropped", &[("names", &self.dropped_files.join(", "))]);
        let parts = [
            (true, lang.fill("round.number", &[("n", &self.number)])),
            (true, lang.fill("round.changes", &[("n", &(self.revisions.len() + self.dropped_files.len()))])),
            (!self.comments.is_empty(), comments),
            (!self.dropped_files.is_empty(), dropped),
        ];
        parts.into_iter().filter(|(applies, _)| *applies).map(|(_, part)| part).collect::<Vec<_>>().join(" · ")
    }

    /// What stands before one of its earlier comments.
    pub fn heading_of(&self, comment: &EarlierComment, lang: Lang) -> String {
        let number = lang.fill("round.number", &[("n", &self.number.saturating_sub(1))]);
        let state = lang.text(if comment.is_changed { "round.changed" } else { "round.unchanged" });
        format!("{number} · {state}{}", comment.was_on.as_ref().map(|place| format!(" · {place}")).unwrap_or_default())
    }
}

impl Document {
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub fn is_file_as_before(&self, index: usize) -> bool {
        let lines = &self.files()[index].lines;
        let is_untouched = |round: &Round| {
            let next = round.revisions.partition_point(|it| it.lines.start < lines.start);
            round.revisions.get(next).is_none_or(|it| it.lines.start >= lines.end)
        };
        self.round().is_some_and(is_untouched)
    }

    /// What is to be remembered of it, now that the user has sent these comments.
    pub fn answered<'a>(&self, comments: impl Iterator<Item = (RangeInclusive<usize>, &'a str)>) -> Answered {
        Answered {
            round: self.round().map_or(1, |round| round.number),
            document: Self { round: None, ..self.clone() },
            comments: comments.map(|(lines, text)| (*lines.start(), *lines.end(), text.to_owned())).collect(),
        }
    }

    /// How alike the two are, if this is a version of `earlier`.
    pub fn likeness(&self, earlier: &Self) -> Option<usize> {
        let paths: HashSet<&str> = earlier.files().iter().map(|file| &*file.path).collect();
        let has_common_file = self.files().iter().any(|file| paths.contains(&*file.path));
        if !has_common_file && paths.len() + self.files().len() > 0 {
            return None;
        } else if self.key.is_some() && self.key == earlier.key {
            return Some(usize::MAX);
        }
        let (own, others) = (self.word_pairs(), earlier.word_pairs());
        let share = (200 * own.intersection(&others).count()).checked_div(own.len() + others.len());
        share.or((self.text == earlier.text).then_some(100)).filter(|&share| share >= RELATED_FROM)
    }

    /// Two changes to one file have its other lines in common, so those do not count.
    fn word_pairs(&self) -> HashSet<(&str, &str)> {
        let counts = |&line: &usize| {
            self.diff_line(line).is_none_or(|it| matches!(it.kind, LineKind::Added | LineKind::Removed))
        };
        // Each character counts as a word in a script that has no spaces.
        let words =
            (0..self.line_count()).filter(counts).flat_map(|line| self.line(line).split_inclusive(|c| c >= '\u{2e80}'));
        let words: Vec<&str> = words.flat_map(str::split_whitespace).take(COMPARED_WORDS).collect();
        words.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// Makes this the round after that one.
    pub fn follow(&mut self, earlier: &Answered) {
        self.round = Some(self.round_after(earlier));
    }

    pub(crate) fn round_after(&self, Answered { round, document: old, comments }: &Answered) -> Round {
        let (mut replaced, mut dropped_files) = (Vec::new(), Vec::new());
        // Each part of the old version, with the same part of this one.
        let mut parts: Vec<Replacement> = Vec::new();
        if self.files().is_empty() {
            parts.push((0..old.line_count(), 0..self.line_count()));
            replaced = replacements(old, self, &parts[0]);
        } else {
            let mut olds: HashMap<&str, &DiffFile> = old.files().iter().map(|file| (&*file.path, file)).collect();
            for file in self.files() {
                let part = (olds.remove(&*file.path).map_or(0..0, |it| it.lines.clone()), file.lines.clone());
                replaced.extend(replacements(old, self, &part));
                parts.push(part);
            }
            dropped_files
                .extend(old.files().iter().filter(|it| olds.contains_key(&*it.path)).map(|it| it.path.clone()));
        }
        let comments = comments.iter().filter(|&&(from, to, _)| from <= to && to < old.line_count());
        let comments =
            comments.map(|(from, to, text)| moved((old, self), (*from..=*to, text), &parts, &replaced)).collect();
        let revision = |(before, lines): Replacement| match self.file_at(lines.start.saturating_sub(1)) {
            // Lines that were taken from a file's end are a change to that file, and not to the next.
            Some(file) if lines.is_empty() && lines.start == file.lines.end => {
                Revision { lines: lines.start - 1..lines.end - 1, before: Vec::new() }
            }
            _ if self.syntax == Syntax::Diff => Revision { lines, before: Vec::new() },
            _ => Revision { lines, before: before.map(|line| old.line(line).to_owned()).collect() },
        };
        let revisions = replaced.into_iter().map(revision).collect();
        Round { number: round.saturating_add(1), revisions, comments, dropped_files }
    }

    /// A line as it is compared. A hunk's numbers and a file's checksums change with the lines around them.
    fn compared(&self, line: usize) -> &str {
        match self.diff_line(line).map(|it| it.kind) {
            Some(LineKind::Hunk) => "@@",
            Some(LineKind::Header)
                if self.line(line).starts_with("index ") && self.file_at(line).is_some_and(|it| !it.is_binary) =>
            {
                "index"
            }
            _ => self.line(line),
        }
    }
}

fn replacements(old: &Document, new: &Document, (before, after): &Replacement) -> Vec<Replacement> {
    let mut input = InternedInput::default();
    input.update_before(before.clone().map(|line| old.compared(line)));
    input.update_after(after.clone().map(|line| new.compared(line)));
    let shifted = |lines: Range<u32>, by: usize| by + lines.start as usize..by + lines.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| (shifted(hunk.before, before.start), shifted(hunk.after, after.start))).collect()
}

/// Of the lines that have replaced this one, the nearest to `guess` among those with the most of its words.
fn likest_line(line: &str, document: &Document, lines: &Range<usize>, guess: usize) -> usize {
    let words: HashSet<&str> = line.split_whitespace().take(LINE_REACH).collect();
    let near = lines.start.max(guess.saturating_sub(LINE_REACH))..lines.end.min(guess + LINE_REACH);
    let common =
        |line: usize| document.line(line).split_whitespace().take(LINE_REACH).filter(|it| words.contains(it)).count();
    near.max_by_key(|&line| (common(line), usize::MAX - line.abs_diff(guess))).unwrap_or(guess)
}

fn moved(
    (old, document): (&Document, &Document),
    (lines, text): (RangeInclusive<usize>, &str),
    parts: &[Replacement],
    replaced: &[Replacement],
) -> EarlierComment {
    let (from, to, text) = (*lines.start(), *lines.end(), text.to_owned());
    let Some((before, after)) = parts.iter().find(|(before, _)| before.contains(&from)) else {
        return EarlierComment {
            from: 0,
            to: 0,
            text,
            is_changed: true,
            was_on: Some(old.full_label(&lines).unwrap_or_else(|| old.label(&lines))),
        };
    };
    let is_here = |(old, new): &&Replacement| {
        (before.start..=before.end).contains(&old.start) && (after.start..=after.end).contains(&new.start)
    };
    let here = || replaced.iter().filter(is_here);
    if old.file_at(from).is_some_and(|file| to < file.body) {
        return EarlierComment {
            from: after.start,
            to: after.start,
            text,
            is_changed: here().next().is_some(),
            was_on: None,
        };
    }
    let place = |line: usize| {
        let place = match here().rfind(|(old, _)| old.start <= line) {
            Some((gone, new)) if line < gone.end => likest_line(
                old.line(line),
                document,
                new,
                new.start + (line - gone.start).min(new.len().saturating_sub(1)),
            ),
            Some((old, new)) => new.end + line - old.end,
            None => after.start + line - before.start,
        };
        place.min(after.end - 1)
    };
    let is_changed = here().any(|(old, _)| old.start <= to && from < old.end);
    let (from, to) = (place(from), place(to));
    EarlierComment { from: from.min(to), to: from.max(to), text, is_changed, was_on: None }
}
