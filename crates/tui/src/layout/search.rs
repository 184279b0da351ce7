//! Finding and marking text in lines, in any case.

use askform_core::graphemes;

use super::line::{Host, Line, Role, Style};

/// Lower case, with every character where it was.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    text.chars().map(lower).collect()
}

impl Line {
    pub(crate) fn folded(&self) -> String {
        fold(self.text())
    }

    /// With every match of a folded query underlined.
    pub(crate) fn marked(self, host: &dyn Host, query: Option<&str>) -> Self {
        let Some(query) = query else { return self };
        let matches: Vec<_> = self.folded().match_indices(query).map(|(at, _)| at..at + query.len()).collect();
        if matches.is_empty() {
            return self;
        }
        let (mut line, mut at) = (Self::default(), 0);
        for span in self.spans() {
            let hit = Style { role: Role::Warning, bold: true, underline: true, ..span.style };
            for grapheme in graphemes(span.text) {
                line = line.with(
                    host,
                    grapheme,
                    if matches.iter().any(|range| range.contains(&at)) { hit } else { span.style },
                );
                at += grapheme.len();
            }
        }
        line
    }
}
