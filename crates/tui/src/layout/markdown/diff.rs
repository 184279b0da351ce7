//! A unified diff, with its changed words marked.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use crate::layout::line::{Host, Line, Role, Style};

/// A longer line is minified code, whose words nobody compares.
const COMPARED_BYTES: usize = 400;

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

/// Marks the words that its partner lacks, unless the two have too little in common to be one line changed.
fn line(host: &dyn Host, text: &str, role: Role, partner: Option<&str>) -> Line {
    let Some(partner) = partner.filter(|partner| partner.len().max(text.len()) <= COMPARED_BYTES) else {
        return Line::of(host, text, role);
    };
    let [own, other] = [text, partner].map(|line| words(&line[1..]));
    let head = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let tail = own[head..].iter().rev().zip(other[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let kept: HashSet<&str> = other[head..other.len() - tail].iter().copied().collect();
    let is_changed = |index: usize| (head..own.len() - tail).contains(&index) && !kept.contains(own[index]);
    let changed_bytes: usize = (0..own.len()).filter(|&index| is_changed(index)).map(|index| own[index].len()).sum();
    if changed_bytes * 4 > text[1..].trim().len() * 3 {
        return Line::of(host, text, role);
    }
    let style = |index: usize| Style { bold: is_changed(index), underline: is_changed(index), ..role.into() };
    (0..own.len()).fold(Line::of(host, &text[..1], role), |line, index| line.with(host, own[index], style(index)))
}

/// In code, a dot parts two words.
fn words(text: &str) -> Vec<&str> {
    text.split_word_bounds().flat_map(|word| word.split_inclusive('.')).collect()
}
