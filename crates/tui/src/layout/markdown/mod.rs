//! Markdown laid out for a width. Code keeps its lines, and is highlighted only when it comes into view.

mod diff;
mod figures;
mod render;
mod rest;
mod source;
mod table;

use std::collections::HashMap;
use std::ops::Range;

use askform_core::{Text, boundary, graphemes};

pub use self::diff::{changed_words, lines as diff_lines, pieces};
pub use self::figures::drawable;
pub(crate) use self::figures::{diagram, fixed_width, has_diagram};
use self::rest::Rest;
pub use self::source::{read_markdown, restore};
use crate::layout::line::{Host, Line, Role, Style, Token};
use crate::layout::wrap::wrap;

/// Code is highlighted in runs no larger than these, because a highlighter's time can be quadratic in its input.
const CHUNK_LINES: usize = 120;
const CHUNK_BYTES: usize = 3000;
/// A longer line is minified code, and stays plain.
const HIGHLIGHTED_LINE_BYTES: usize = 400;
const PREPARED_LINES: usize = 40;
const CACHED_DOCUMENTS: usize = 32;
/// This much of a text is laid out at once, and so can be styled. The rest is plain.
const STYLED_BYTES: usize = 32 * 1024;

#[derive(Debug, Default)]
pub(crate) struct TextBlock {
    /// Lines of code and of tables may be wider than the layout.
    lines: Vec<Line>,
    /// Code that is not highlighted yet, in order.
    plain_code: Vec<CodeChunk>,
    rest: Rest,
    /// The widest line that cannot wrap.
    fixed_width: usize,
    /// The first changed line of a diff.
    point: Option<usize>,
}

#[derive(Debug)]
struct CodeChunk {
    language: String,
    lines: Range<usize>,
}

impl CodeChunk {
    /// `first` is the document's line at which the code starts.
    fn split(language: &str, code: &str, first: usize) -> Vec<Self> {
        let (mut chunks, mut bytes) = (Vec::<Self>::new(), 0);
        for (line, row) in code.lines().zip(first..).filter(|(line, _)| line.len() <= HIGHLIGHTED_LINE_BYTES) {
            bytes += line.len();
            let has_room =
                |chunk: &&mut Self| chunk.lines.end == row && chunk.lines.len() < CHUNK_LINES && bytes <= CHUNK_BYTES;
            if let Some(chunk) = chunks.last_mut().filter(has_room) {
                chunk.lines.end += 1;
            } else {
                chunks.push(Self { language: language.to_owned(), lines: row..row + 1 });
                bytes = line.len();
            }
        }
        chunks
    }
}

impl TextBlock {
    pub(crate) fn of_lines(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }

    pub(crate) fn new(host: &dyn Host, text: &Text, is_markdown: bool, width: usize) -> Self {
        let (head, rest) = split(text);
        match is_markdown.then(|| render::render(host, head, width)).flatten() {
            Some(document) => Self { rest: Rest::new(rest, Role::Text.into(), width), ..document },
            None => Self::plain(host, text, Role::Text.into(), width),
        }
    }

    /// One line of code, highlighted by itself.
    pub(crate) fn code_line(host: &dyn Host, code: &str, language: &str) -> Line {
        let mut lines = [Line::of(host, code, Role::CodeBlock)];
        if (1..=32).contains(&language.len()) && code.len() <= HIGHLIGHTED_LINE_BYTES {
            highlight(host, language, &mut lines);
        }
        let [line] = lines;
        line
    }

    /// Text from any source, in one style.
    pub(crate) fn plain(host: &dyn Host, text: &str, style: Style, width: usize) -> Self {
        let (head, rest) = split(text);
        let lines = wrap(host, &[(&Text::new(head), style)], width, usize::MAX);
        Self { rest: Rest::new(rest, style, width), ..Self::of_lines(lines) }
    }

    pub(crate) fn len(&self) -> usize {
        self.lines.len() + self.rest.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.lines.iter().map(Line::width).max().unwrap_or(0)
    }

    fn starts_with_plain_code(&self) -> bool {
        self.plain_code.first().is_some_and(|chunk| chunk.lines.start < PREPARED_LINES)
    }

    pub(crate) fn fixed_width(&self) -> usize {
        self.fixed_width
    }

    pub(crate) fn point(&self) -> Option<usize> {
        self.point
    }

    /// The lines that hold a folded query.
    pub(crate) fn find(&self, query: &str) -> Vec<usize> {
        let styled = (0..self.lines.len()).filter(|&row| self.lines[row].folded().contains(query));
        styled.chain(self.rest.find(query).into_iter().map(|row| self.lines.len() + row)).collect()
    }

    /// The part of `rows` that exists, `width` columns wide from column `pan`.
    pub(crate) fn window(&mut self, host: &dyn Host, rows: Range<usize>, pan: usize, width: usize) -> Vec<Line> {
        let rows = rows.start.min(self.len())..rows.end.min(self.len());
        let first = self.plain_code.partition_point(|chunk| chunk.lines.end <= rows.start);
        let last = self.plain_code.partition_point(|chunk| chunk.lines.start < rows.end).max(first);
        for chunk in self.plain_code.drain(first..last) {
            highlight(host, &chunk.language, &mut self.lines[chunk.lines]);
        }
        let styled = self.lines.len();
        let head =
            self.lines[rows.start.min(styled)..rows.end.min(styled)].iter().map(|line| line.window(host, pan, width));
        let rest = self.rest.lines(host, rows.start.saturating_sub(styled)..rows.end.saturating_sub(styled));
        head.chain(rest.map(|line| line.window(host, pan, width))).collect()
    }
}

/// The part that is laid out at once, and the rest.
fn split(text: &str) -> (&str, &str) {
    let limit = boundary(text, STYLED_BYTES);
    text.split_at(if limit == text.len() { limit } else { text[..limit].rfind('\n').map_or(limit, |at| at + 1) })
}

/// Colours the code, which is the last span of each line that has any.
fn highlight(host: &dyn Host, language: &str, lines: &mut [Line]) {
    let code_of = |line: &Line| {
        line.spans().last().filter(|span| span.style.role == Role::CodeBlock).map(|span| span.text.to_owned())
    };
    let texts: Vec<String> = lines.iter().map(|line| code_of(line).unwrap_or_default()).collect();
    let code = texts.join("\n");
    let mut ends = Vec::new();
    for Token { bytes, role } in host.highlight(&code, language) {
        ends.push((ends.last().map_or(0, |&(end, _)| end) + bytes, role));
    }
    let mut start = 0;
    for (line, text) in lines.iter_mut().zip(&texts) {
        if !text.is_empty() {
            line.drop_last_span();
        }
        // Colours change between graphemes only, so that the line keeps its width.
        let mut runs: Vec<(String, Role)> = Vec::new();
        for grapheme in graphemes(text) {
            let role =
                ends.get(ends.partition_point(|&(end, _)| end <= start)).map_or(Role::CodeBlock, |token| token.1);
            match runs.last_mut().filter(|run| run.1 == role) {
                Some(run) => run.0.push_str(grapheme),
                None => runs.push((grapheme.to_owned(), role)),
            }
            start += grapheme.len();
        }
        *line = runs.iter().fold(std::mem::take(line), |line, (text, role)| line.with(host, text, *role));
        start += 1;
    }
}

/// A form's texts, each laid out once for each width.
#[derive(Debug, Default)]
pub(crate) struct TextBlocks {
    /// Keyed by the text's address, which holds because a form never changes while it is shown.
    cache: HashMap<(usize, usize), TextBlock>,
}

impl TextBlocks {
    pub(crate) fn has_unprepared(&self) -> bool {
        self.cache.values().any(TextBlock::starts_with_plain_code)
    }

    /// Highlights the start of one text that is laid out but has not been in view.
    pub(crate) fn prepare_one(&mut self, host: &dyn Host) {
        if let Some(document) = self.cache.values_mut().find(|document| document.starts_with_plain_code()) {
            let chunk = document.plain_code.remove(0);
            highlight(host, &chunk.language, &mut document.lines[chunk.lines]);
        }
    }

    pub(crate) fn get(&mut self, host: &dyn Host, text: &Text, is_markdown: bool, width: usize) -> &mut TextBlock {
        let key = (text.as_ptr().addr(), width);
        if self.cache.len() >= CACHED_DOCUMENTS && !self.cache.contains_key(&key) {
            self.cache.clear();
        }
        self.cache.entry(key).or_insert_with(|| TextBlock::new(host, text, is_markdown, width))
    }
}
