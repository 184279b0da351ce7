//! A question's `document`: a text that keeps its line numbers, so that the user can comment on them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::Label;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Source", rename_all = "camelCase")]
pub struct Document {
    /// The file that it was read from.
    pub name: Option<Label>,
    /// The file is not in the asker's folder, so its name is its full path, which the user has to see.
    pub is_outside: bool,
    pub syntax: Syntax,
    text: String,
    #[serde(skip)]
    starts: Vec<u32>,
    /// For a diff, one for each line.
    #[serde(skip)]
    sides: Vec<DiffLine>,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Syntax {
    Markdown,
    /// With its language, or its file's extension.
    Code(String),
    Diff,
}

/// Where a line of a diff lies. A number is 0 on a side that does not have the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DiffLine {
    pub old: u32,
    pub new: u32,
    /// The line that names its file.
    header: Option<u32>,
}

impl From<Source> for Document {
    fn from(Source { name, is_outside, syntax, text }: Source) -> Self {
        let breaks = (1..).zip(text.bytes()).filter(|&(_, byte)| byte == b'\n').map(|(start, _)| start);
        let starts = std::iter::once(0).chain(breaks).collect();
        let mut document = Self { name, is_outside, syntax, text, starts, sides: Vec::new(), fences: Vec::new() };
        match document.syntax {
            Syntax::Diff => document.sides = document.number_sides(),
            Syntax::Markdown => document.fences = document.find_fences(),
            Syntax::Code(_) => {}
        }
        document
    }
}

impl Document {
    /// `text` is at most 4 GB, and may hold anything: it is cleaned a line at a time, as it is shown. `outside` is the
    /// file's full path, if that is not in the asker's folder.
    pub fn new(name: Option<&str>, outside: Option<&str>, text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let text = text.strip_suffix('\n').unwrap_or(&text).to_owned();
        let syntax = syntax(name, &text);
        Source { name: outside.or(name).map(Label::new), is_outside: outside.is_some(), syntax, text }.into()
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

    pub fn side(&self, line: usize) -> Option<DiffLine> {
        self.sides.get(line).copied()
    }

    /// The file that a line of a diff belongs to.
    pub fn file_at(&self, line: usize) -> Option<&str> {
        let path = self.line(self.side(line)?.header? as usize)[4..].split('\t').next()?;
        Some(path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path))
    }

    /// The language of a line of code, which in markdown is that of its fence.
    pub fn language_at(&self, line: usize) -> Option<&str> {
        if let Syntax::Code(language) = &self.syntax {
            return Some(language);
        }
        let passed = self.fences.partition_point(|&fence| fence < line);
        let opening = (passed % 2 == 1).then(|| self.line(self.fences[passed - 1]))?;
        Some(opening.trim_start_matches([' ', '`', '~']).split_whitespace().next().unwrap_or(""))
    }

    pub fn is_fence(&self, line: usize) -> bool {
        self.fences.binary_search(&line).is_ok()
    }

    /// Whether a hunk or a section starts here.
    pub fn is_landmark(&self, line: usize) -> bool {
        match self.syntax {
            Syntax::Diff => self.line(line).starts_with("@@"),
            Syntax::Markdown => self.line(line).starts_with('#') && self.language_at(line).is_none(),
            Syntax::Code(_) => false,
        }
    }

    /// The first line of the only place that has these lines.
    pub(crate) fn locate(&self, quote: &str) -> Option<usize> {
        let (text, quote) = (format!("\n{}\n", self.text), format!("\n{quote}\n"));
        let at = text.find(&quote).filter(|&at| text.rfind(&quote) == Some(at))?;
        Some(self.starts.partition_point(|&start| (start as usize) < at))
    }

    fn find_fences(&self) -> Vec<usize> {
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

    /// A model's hunk headers often miscount, so a hunk lasts for as long as its lines look like one.
    fn number_sides(&self) -> Vec<DiffLine> {
        let (mut next, mut header) = (None::<(u32, u32)>, None);
        let starts = |line: usize, mark: &str| line < self.line_count() && self.line(line).starts_with(mark);
        let side = |(index, number): (usize, u32)| {
            let line = self.line(index);
            if starts(index, "--- ") && starts(index + 1, "+++ ") {
                (next, header) = (None, Some(number + u32::from(!starts(index + 1, "+++ /dev/null"))));
            } else if line.starts_with("diff ") {
                (next, header) = (None, None);
            }
            let (has_old, has_new) = match line.bytes().next() {
                Some(b'-') => (true, false),
                Some(b'+') => (false, true),
                Some(b' ') | None => (true, true),
                _ => (false, false),
            };
            let (old, new) = next.unwrap_or_default();
            next = next.map(|_| (old.saturating_add(has_old.into()), new.saturating_add(has_new.into())));
            if line.starts_with("@@") {
                next = hunk_start(line, " -").zip(hunk_start(line, " +"));
            }
            DiffLine { old: if has_old { old } else { 0 }, new: if has_new { new } else { 0 }, header }
        };
        (0..self.line_count()).zip(0..).map(side).collect()
    }
}

fn hunk_start(header: &str, mark: &str) -> Option<u32> {
    header.split_once(mark)?.1.split([',', ' ']).next()?.parse().ok()
}

fn syntax(name: Option<&str>, text: &str) -> Syntax {
    let file = name.and_then(|name| name.rsplit(['/', '\\']).next()).unwrap_or("");
    let extension = file.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    let first = || text.split('\n').take(200).take_while(|line| !line.starts_with("```"));
    let is_diff = first().any(|line| line.starts_with("@@ -") || line.starts_with("diff --git "));
    let code_lines = first()
        .filter(|line| {
            line.trim_end().ends_with([';', '{', '}'])
                || line.starts_with("#!")
                || (line.starts_with("    ") && !line.trim_start().starts_with(['-', '*']))
        })
        .count();
    match extension.as_deref() {
        Some("md" | "markdown" | "mdx") => Syntax::Markdown,
        Some("diff" | "patch") => Syntax::Diff,
        _ if is_diff => Syntax::Diff,
        Some(extension) => Syntax::Code(extension.to_owned()),
        None if code_lines * 4 > first().count() => Syntax::Code(String::new()),
        None => Syntax::Markdown,
    }
}

/// `17` or `17-19`, counting from 1.
pub fn line_numbers(lines: &RangeInclusive<usize>) -> String {
    let (from, to) = (lines.start() + 1, lines.end() + 1);
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}
