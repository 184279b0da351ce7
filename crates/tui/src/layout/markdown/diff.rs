//! A unified diff, with its changed words marked.

use std::collections::HashSet;
use std::ops::Range;

use askform_core::{boundary, is_unprintable};
use unicode_segmentation::UnicodeSegmentation;

use crate::layout::line::{Host, Line, Role, Style};

/// A longer line is minified code, whose words nobody compares.
const COMPARED_BYTES: usize = 2000;

/// Its lines, and the first that is changed.
pub fn lines(host: &dyn Host, diff: &str) -> (Vec<Line>, Option<usize>) {
    let source: Vec<&str> = diff.lines().collect();
    let roles: Vec<Role> = (0..source.len()).map(|index| role(&source, index)).collect();
    let mut partners = vec![None; source.len()];
    let mut start = 0;
    while start < source.len() {
        let run = |from: usize, role: Role| roles[from..].iter().take_while(|&&other| other == role).count();
        let removed = run(start, Role::Error);
        for offset in 0..removed.min(run(start + removed, Role::Success)) {
            let (old, new) = (start + offset, start + removed + offset);
            (partners[old], partners[new]) = (Some(source[new]), Some(source[old]));
        }
        start += removed.max(1);
    }
    let lines = (0..source.len()).map(|index| line(host, source[index], roles[index], partners[index])).collect();
    (lines, roles.iter().position(|role| matches!(role, Role::Error | Role::Success)))
}

fn role(source: &[&str], index: usize) -> Role {
    let starts = |index: usize, mark: &str| source.get(index).is_some_and(|line| line.starts_with(mark));
    let names_files = |first: usize| starts(first, "--- ") && starts(first + 1, "+++ ");
    match source[index].bytes().next() {
        _ if names_files(index) || index.checked_sub(1).is_some_and(names_files) => Role::Muted,
        _ if ["@@", "diff ", "index "].iter().any(|mark| starts(index, mark)) => Role::Muted,
        Some(b'-') => Role::Error,
        Some(b'+') => Role::Success,
        _ => Role::Text,
    }
}

fn line(host: &dyn Host, text: &str, role: Role, partner: Option<&str>) -> Line {
    let Some(partner) = partner else { return Line::of(host, text, role) };
    let code = text[1..].replace(is_unprintable, "");
    Line::of(host, &text[..1], role)
        .join(Line::of(host, &code, role).underlined(host, &changed_words(&code, &partner[1..])))
}

/// Where the words are that its partner lacks, unless the two have too little in common to be one line changed.
pub fn changed_words(text: &str, partner: &str) -> Vec<Range<usize>> {
    if partner.len().max(text.len()) > COMPARED_BYTES {
        return Vec::new();
    }
    let [own, other] = [text, partner].map(words);
    let head = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let tail = own[head..].iter().rev().zip(other[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let kept: HashSet<&str> = other[head..other.len() - tail].iter().copied().collect();
    let (mut changed, mut at) = (Vec::new(), 0);
    for (index, word) in own.iter().enumerate() {
        if (head..own.len() - tail).contains(&index) && !kept.contains(word) {
            changed.push(at..at + word.len());
        }
        at += word.len();
    }
    if changed.iter().map(Range::len).sum::<usize>() * 4 > text.trim().len() * 3 { Vec::new() } else { changed }
}

/// A text in pieces, each with whether it lies in one of these ranges, which are in order. It starts at `start` of them.
pub fn pieces<'a>(text: &'a str, start: usize, ranges: &[Range<usize>]) -> Vec<(&'a str, bool)> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    for range in ranges {
        let [from, to] = [range.start, range.end].map(|end| boundary(text, end.saturating_sub(start)).max(at));
        pieces.extend([(&text[at..from], false), (&text[from..to], true)]);
        at = to;
    }
    pieces.push((&text[at..], false));
    pieces.retain(|(piece, _)| !piece.is_empty());
    pieces
}

impl Line {
    /// With these bytes of its text in bold, and underlined.
    pub(crate) fn underlined(self, host: &dyn Host, ranges: &[Range<usize>]) -> Self {
        let (mut line, mut start) = (Self::default(), 0);
        for span in self.spans() {
            for (piece, is_marked) in pieces(span.text, start, ranges) {
                line = line.with(
                    host,
                    piece,
                    if is_marked { Style { bold: true, underline: true, ..span.style } } else { span.style },
                );
            }
            start += span.text.len();
        }
        line
    }
}

/// In code, a dot parts two words.
fn words(text: &str) -> Vec<&str> {
    text.split_word_bounds().flat_map(|word| word.split_inclusive('.')).collect()
}
