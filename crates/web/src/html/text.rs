//! Plain text, and the engine's styled lines.

use askform_core::is_unprintable;
use askform_tui::{EditorShape, Host, Line, Role, Token};

const COUNTED_WORDS: usize = 200;

/// A browser lays text out by itself.
pub(crate) struct Unmeasured;

impl Host for Unmeasured {
    fn grapheme_width(&self, _: &str) -> usize {
        1
    }

    fn highlight(&self, _: &str, _: &str) -> Vec<Token> {
        Vec::new()
    }

    fn editor(&self, _: usize) -> EditorShape {
        EditorShape { lines: 0, cursor_line: 0 }
    }
}

/// Fit for an element or a quoted attribute. Marks that would reorder or hide text are dropped, as in a terminal.
pub(crate) fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for part in text.split(|c| is_unprintable(c) && c != '\n' && c != '\t') {
        let _ = pulldown_cmark_escape::escape_html(&mut html, part);
    }
    html
}

/// By its words, since a question in Hebrew or Arabic may well start with a product's English name.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    let is_rtl = |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let words = text.split(|c: char| !c.is_alphabetic()).take(COUNTED_WORDS).filter_map(|word| word.chars().next());
    let words: Vec<bool> = words.map(is_rtl).collect();
    words.first().is_some_and(|&first| first || 3 * words.iter().filter(|&&it| it).count() >= words.len())
}

/// The HTML of a text, laid out in that text's direction.
pub(super) fn directed(text: &str, html: String) -> String {
    if is_right_to_left(text) { format!("<div dir=\"rtl\">{html}</div>") } else { html }
}

pub(crate) fn styled(line: &Line) -> String {
    let spans = line.spans().map(|span| match (escaped(span.text), span.style.role) {
        (text, _) if span.style.underline => format!("<mark>{text}</mark>"),
        (text, Role::Muted | Role::Dim) => format!("<span class=\"muted\">{text}</span>"),
        (text, _) => text,
    });
    spans.collect()
}
