//! Strings that cannot hold anything a terminal would act on.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_segmentation::UnicodeSegmentation;

/// A document's line is cut after this many graphemes.
const LONGEST_LINE: usize = 4000;
const TAB: &str = "    ";
/// In bytes. A heap of accents that is larger is taken in pieces, so that it costs no more than other text.
const LONGEST_GRAPHEME: usize = 128;

/// Lines of printable text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    shown: Box<str>,
    given: Option<Box<str>>,
}

/// One line of printable text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label {
    shown: Box<str>,
    given: Option<Box<str>>,
}

impl Text {
    pub fn new(raw: &str) -> Self {
        Self { shown: trim_block(&clean(raw)).into(), given: None }
    }

    /// `None` when nothing printable is left.
    pub fn optional(raw: &str) -> Option<Self> {
        Some(Self::new(raw)).filter(|text| !text.is_empty())
    }
}

impl Label {
    pub fn new(raw: &str) -> Self {
        if raw.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Self { shown: raw.trim_ascii().into(), given: None };
        }
        let text = clean(raw);
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        Self { shown: lines.join(" ").into(), given: None }
    }

    /// `None` when nothing printable is left.
    pub fn optional(raw: &str) -> Option<Self> {
        Some(Self::new(raw)).filter(|label| !label.is_empty())
    }
}

macro_rules! reads_as_str {
    ($($name:ident),*) => {$(
        impl $name {
            /// Reads as clean text, and keeps `raw` for [`Self::given`].
            pub fn verbatim(raw: &str) -> Self {
                let Self { mut shown, .. } = Self::new(raw);
// A separator is told from another only by its white space.
if raw.len() <= 8 && raw.trim() != raw && !raw.contains(char::is_alphanumeric) {
shown = Self::new(&format!("{raw:?}")).shown;
}
                Self { given: (*shown != *raw).then(|| raw.into()), shown }
            }

            /// The bytes that a program gave, to give back to it. They are not fit to be shown.
            pub fn given(&self) -> &str {
                self.given.as_deref().unwrap_or(&self.shown)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.given())
            }
        }

        /// What is stored is cleaned again, so no file can put a control code on the screen.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(Self::verbatim(&String::deserialize(deserializer)?))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.shown
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.shown)
            }
        }
    )*};
}
reads_as_str!(Text, Label);

/// At most `limit` graphemes of `text`, ending in `…` when some were cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let end: usize = graphemes(text).take(limit).map(str::len).sum();
    if end == text.len() { text.into() } else { format!("{}…", text[..end].trim_end()).into() }
}

/// Trims a block, but keeps the indentation of its first line when more lines depend on it.
pub(crate) fn trim_block(text: &str) -> &str {
    let text = text.trim_end();
    let content = text.trim_start();
    if content.len() == text.len() || !content.contains('\n') {
        return content;
    }
    let blank = &text[..text.len() - content.len()];
    &text[blank.rfind('\n').map_or(0, |newline| newline + 1)..]
}

/// What the user typed, with one kind of line break and no control codes. Tabs and direction marks are theirs.
pub(crate) fn typed(raw: &str) -> String {
    let kept = |c: char| match c {
        '\t' => Some(c),
        _ if c == '\r' || is_line_break(c) => Some('\n'),
        _ => (!c.is_control()).then_some(c),
    };
    raw.replace("\r\n", "\n").chars().filter_map(kept).collect()
}

/// A full-width letter, digit or sign, as input methods type them, in its usual width.
pub fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c) } else { c }
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn clean(raw: &str) -> String {
    let mut out = String::with_capacity(raw.len());
    let mut rest = raw;
    loop {
        // Most text is plain, and is taken a run at a time.
        let (plain, special) =
            rest.split_at(rest.bytes().position(|byte| !matches!(byte, b' '..=b'~' | b'\n')).unwrap_or(rest.len()));
        out.push_str(plain);
        let Some(c) = special.chars().next() else { return out };
        rest = &special[c.len_utf8()..];
        match c {
            '\t' => out.push_str(TAB),
            '\u{1b}' => rest = &rest[sequence_len(rest)..],
            _ if is_line_break(c) => out.push('\n'),
            _ if is_unprintable(c) => {}
            _ => out.push(c),
        }
    }
}

/// The length of the escape sequence that follows an ESC. An unfinished one counts as text, so it hides nothing.
fn sequence_len(after_escape: &str) -> usize {
    let bytes = after_escape.as_bytes();
    match bytes.first() {
        Some(b'[') => {
            let end = 1 + bytes[1..].iter().take_while(|byte| (0x20..0x40).contains(*byte)).count();
            if bytes.get(end).is_some_and(|byte| (0x40..0x7f).contains(byte)) { end + 1 } else { 0 }
        }
        Some(b']' | b'P' | b'X' | b'^' | b'_') => match bytes.iter().position(u8::is_ascii_control) {
            Some(end) if bytes[end] == 0x07 => end + 1,
            Some(end) if bytes[end..].starts_with(b"\x1b\\") => end + 2,
            _ => 0,
        },
        // A choice of character set, and the other sequences whose last byte cannot start a word.
        Some(b'(' | b')' | b'*' | b'+' | b'#' | b'%') if bytes.get(1).is_some_and(u8::is_ascii_alphanumeric) => 2,
        Some(b'7' | b'8' | b'=' | b'>') => 1,
        _ => 0,
    }
}

/// Extended grapheme clusters, with a short cut through runs of ASCII.
pub fn graphemes(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let len = match rest.as_bytes() {
            [] => return None,
            [_] | [0..0x80, 0..0x80, ..] => 1,
            _ => rest[..boundary(rest, LONGEST_GRAPHEME)].graphemes(true).next()?.len(),
        };
        let (grapheme, tail) = rest.split_at(len);
        rest = tail;
        Some(grapheme)
    })
}

/// How many bytes two texts share at their start, and then at their end. Both are whole characters.
pub fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    const BLOCK: usize = 256;
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let mut start = BLOCK * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    start += a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count();
    while !old.is_char_boundary(start) {
        start -= 1;
    }
    let (a, b) = (&a[start..], &b[start..]);
    let mut end = BLOCK * a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    end += a[..a.len() - end].iter().rev().zip(b[..b.len() - end].iter().rev()).take_while(|(a, b)| a == b).count();
    while !old.is_char_boundary(old.len() - end) {
        end -= 1;
    }
    (start, end)
}

/// The last character boundary at or before `at`.
pub fn boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// A character that would act on the terminal, or hide text, shows as a mark.
pub fn visible(line: &str) -> String {
    shorten(line, LONGEST_LINE).replace('\t', "    ").replace(is_unprintable, "\u{fffd}")
}
