//! Word wrapping.

use std::ops::Range;

use askform_core::{Text, boundary, graphemes};

use super::line::{Host, Line, Style, measure_grapheme};

/// More than any real text spends on a column. It bounds the work on a long text of which little shows.
const BYTES_PER_COLUMN: usize = 32;
/// What is longer than this is for a `TextBlock`, which lays out only what is in view.
const MOST_LINES: usize = 1000;

/// Wraps text from any source. If it needs more than `max_lines`, the last line ends in `…`.
pub fn wrap_plain(host: &dyn Host, text: &str, style: impl Into<Style>, width: usize, max_lines: usize) -> Vec<Line> {
    let max_lines = max_lines.min(MOST_LINES);
    let budget = (max_lines + 1) * width.max(1) * if max_lines > 10 { 4 } else { BYTES_PER_COLUMN };
    let end = boundary(text, budget);
    wrap(host, &[(&Text::new(&text[..end]), style.into())], width, max_lines)
}

/// Wraps styled runs as one paragraph. It breaks at newlines, at spaces and around wide characters.
pub(crate) fn wrap(host: &dyn Host, runs: &[(&str, Style)], width: usize, max_lines: usize) -> Vec<Line> {
    let text: String = runs.iter().map(|(text, _)| *text).collect();
    let mut ends = Vec::with_capacity(runs.len());
    for (run, _) in runs {
        ends.push(ends.last().unwrap_or(&0) + run.len());
    }
    let style_range = |range: Range<usize>| {
        let (mut line, mut start) = (Line::default(), range.start);
        let mut run = ends.partition_point(|&end| end <= start);
        while start < range.end {
            let end = ends[run].min(range.end);
            line = line.with(host, &text[start..end], runs[run].1);
            (start, run) = (end, run + 1);
        }
        line
    };

    let (mut lines, mut start) = (Vec::new(), 0);
    while start < text.len() && lines.len() < max_lines {
        let (end, next) = first_line(host, &text[start..], width.max(1));
        lines.push(style_range(start..start + end));
        start += next;
    }
    if start < text.len()
        && let Some(last) = lines.pop()
    {
        let style = last.spans().last().map(|span| span.style).unwrap_or_default();
        let mut last = last.with(host, " …", style).clip(host, width);
        last.is_cut = true;
        lines.push(last);
    }
    lines
}

/// Where the first line's text ends, and where the next line starts.
fn first_line(host: &dyn Host, text: &str, width: usize) -> (usize, usize) {
    let (mut end, mut columns, mut last_break, mut has_word) = (0, 0, None, false);
    for grapheme in graphemes(text) {
        if grapheme == "\n" {
            return (end, end + 1);
        }
        let size = measure_grapheme(host, grapheme);
        if has_word && (grapheme == " " || (size > 1 && !is_closing_mark(grapheme))) {
            last_break = Some(end);
        }
        if columns + size > width && end > 0 {
            let end = last_break.unwrap_or(end);
            let spaces = graphemes(&text[end..]).take_while(|grapheme| *grapheme == " ").count();
            let newline = usize::from(text[end + spaces..].starts_with('\n'));
            return (text[..end].trim_end_matches(' ').len(), end + spaces + newline);
        }
        has_word |= grapheme != " ";
        end += grapheme.len();
        columns += size;
    }
    (end, end)
}

/// CJK punctuation that must not start a line.
fn is_closing_mark(grapheme: &str) -> bool {
    "、。，．：；！？）」』】".contains(grapheme)
}
