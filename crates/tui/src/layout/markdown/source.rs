//! Parses markdown so that paths keep their characters and the work stays bounded.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::figures::fenced;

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

/// Gives each event to `take`, whose text is still to be [`restore`]d. `None` if that, or a limit, has stopped it.
pub fn read_markdown(text: &str, take: &mut dyn FnMut(Event<'_>) -> Option<()>) -> Option<()> {
    let text = fenced(text);
    if has_too_many_cells(&text) {
        return None;
    }
    let (text, options) =
        (&prepare(&text), Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS);
    Parser::new_ext(text, options).into_offset_iter().try_for_each(|(event, range)| {
        take(literal_delimiter(&event, text, range).map_or(event, |delimiter| Event::Text(delimiter.into())))
    })
}

/// The `__` of `__init__.py` and the `*` of `src/*/gen/*` are valid emphasis, but the user must see the name that
/// they are deciding about.
fn literal_delimiter<'a>(event: &Event<'_>, text: &'a str, range: Range<usize>) -> Option<&'a str> {
    let length = match event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
        _ => return None,
    };
    let (before, whole) = (text.get(..range.start)?, text.get(range)?);
    let (delimiter, inner) = (whole.get(..length)?, whole.get(length..whole.len().checked_sub(length)?)?);
    let is_literal = match delimiter {
        "__" => inner.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        "*" => before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/') || inner.starts_with(['/', '.']),
        "**" => before.ends_with('/') && inner.starts_with('/'),
        _ => false,
    };
    is_literal.then_some(delimiter)
}

fn prepare(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_inclusive(char::is_whitespace) {
        if word.contains(['/', '\\']) { hide_in_path(word, &mut out) } else { out.push_str(word) }
    }
    if out.is_ascii() || !out.contains("**") { out } else { loosen_emphasis(&out) }
}

/// Text from the parser, as it was written.
pub fn restore(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.chars().map(|c| HIDDEN.iter().find(|(_, hidden)| *hidden == c).map_or(c, |(shown, _)| *shown)).collect()
}

/// The parser fills every short row of a table up with cells, so a few bytes can make very many.
fn has_too_many_cells(text: &str) -> bool {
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
