//! Prepares markdown for its parser, so that paths keep their characters and the work stays bounded.

/// Punctuation that markdown would take out of a path, and the noncharacters that hide it from the parser.
const HIDDEN: [(char, char); 7] = [
    ('\\', '\u{fdd0}'),
    ('_', '\u{fdd1}'),
    ('~', '\u{fdd2}'),
    ('&', '\u{fdd3}'),
    ('[', '\u{fdd4}'),
    (']', '\u{fdd5}'),
    ('*', '\u{fdd6}'),
];
/// Neither a space nor punctuation to the parser, and dropped from every line.
const FILLER: char = '\u{feff}';
const MOST_CELLS: usize = 10_000;

pub(super) fn prepare(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_inclusive(char::is_whitespace) {
        if word.contains(['/', '\\']) { hide_in_path(word, &mut out) } else { out.push_str(word) }
    }
    if out.is_ascii() || !out.contains("**") { out } else { loosen_emphasis(&out) }
}

/// Text from the parser, as it was written.
pub(super) fn restore(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.chars().map(|c| HIDDEN.iter().find(|(_, hidden)| *hidden == c).map_or(c, |(shown, _)| *shown)).collect()
}

/// The parser fills every short row of a table up with cells, so a few bytes can make very many.
pub(super) fn has_too_many_cells(text: &str) -> bool {
    let (mut columns, mut cells) = (0, 0);
    for line in text.lines() {
        let is_divider = line.contains('-') && line.chars().all(|c| "|-: >".contains(c));
        columns = if line.trim().is_empty() {
            0
        } else if is_divider {
            columns.max(line.matches('|').count() + 1)
        } else {
            columns
        };
        cells += columns;
    }
    cells > MOST_CELLS
}

fn hide_in_path(word: &str, out: &mut String) {
    // What stands around the path may well be markup.
    let is_path = |c: char| c.is_alphanumeric() || "/\\".contains(c);
    let inside = word.find(is_path).unwrap_or(0)..word.rfind(is_path).unwrap_or(0);
    let is_windows =
        word.contains("\\\\") || word.split('\\').skip(1).any(|after| after.starts_with(char::is_alphanumeric));
    let (has_slash, has_segment) = (word.contains('/'), word.contains("/["));
    for (at, c) in word.char_indices() {
        let (before, after) = (&word[..at], &word[at + c.len_utf8()..]);
        let is_hidden = match c {
            '\\' if after.starts_with('|') => false,
            '\\' if after.starts_with(['*', '`', '[', ']']) => is_windows || before.ends_with(':'),
            '\\' => is_windows || before.ends_with(|c: char| c.is_alphanumeric() || ".:%".contains(c)),
            '*' => out.ends_with(HIDDEN[0].1) && !after.starts_with('*'),
            '~' if after.starts_with('/') => true,
            '[' | ']' => inside.contains(&at) && has_segment,
            _ => inside.contains(&at) && (has_slash || is_windows || out.ends_with(HIDDEN[0].1)),
        };
        out.push(HIDDEN.iter().find(|(shown, _)| is_hidden && *shown == c).map_or(c, |(_, hidden)| *hidden));
    }
}

/// `**注意：**本文` is no emphasis to the parser, which expects a space where Chinese and Japanese have none.
fn loosen_emphasis(text: &str) -> String {
    let is_unspaced = |c: char| c >= '\u{2e80}' && c.is_alphanumeric();
    let is_mark = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && c != '*';
    let mut out = String::with_capacity(text.len());
    for (index, part) in text.split("**").enumerate() {
        if index > 0 {
            let closes = out.ends_with(is_mark) && part.starts_with(is_unspaced);
            let opens = out.ends_with(is_unspaced) && part.starts_with(is_mark);
            out.extend([closes.then_some(FILLER), Some('*'), Some('*'), opens.then_some(FILLER)].into_iter().flatten());
        }
        out.push_str(part);
    }
    out
}
