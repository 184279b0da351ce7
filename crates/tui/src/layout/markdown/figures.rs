//! The parts of a text that must keep their shape: code, diffs, box drawings and diagrams.

use std::borrow::Cow;

use crate::layout::line::Host;

/// A diagram past these limits is shown as its source, before any time goes into drawing it.
const DIAGRAM_BYTES: usize = 3000;
const DIAGRAM_STATEMENTS: usize = 60;
const DIAGRAM_FAN: usize = 12;
const SCANNED_LINES: usize = 200;

pub(crate) fn has_diagram(text: &str) -> bool {
    text.contains("```mermaid") || text.contains("~~~mermaid")
}

pub fn is_drawable(diagram: &str) -> bool {
    diagram.len() <= DIAGRAM_BYTES
        && diagram.split(['\n', ';']).count().max(diagram.matches('>').count()) <= DIAGRAM_STATEMENTS
        && diagram.matches('&').count() <= DIAGRAM_FAN
}

pub(crate) fn diagram(host: &dyn Host, source: &str) -> Option<String> {
    is_drawable(source).then(|| host.diagram(source)).flatten().filter(|drawing| !drawing.trim().is_empty())
}

/// About the columns that its widest figure takes, found without laying it out.
pub(crate) fn fixed_width(text: &str) -> usize {
    let (mut is_fenced, mut widest) = (is_bare_diff(text), 0);
    for line in text.lines().take(SCANNED_LINES) {
        is_fenced ^= is_fence(line);
        if is_fenced || is_drawing(line) {
            widest = widest.max(line.chars().count());
        }
    }
    widest
}

/// Puts fences around a diff or a drawing that has none, which markdown would otherwise wrap and read as lists.
pub(crate) fn fenced(text: &str) -> Cow<'_, str> {
    const FENCE: &str = "~~~~~~~~";
    if is_bare_diff(text) {
        return format!("{FENCE}diff\n{text}\n{FENCE}").into();
    }
    if text.lines().any(is_fence) || !text.lines().any(is_drawing) {
        return text.into();
    }
    let fence = |paragraph: &str| {
        if paragraph.lines().any(is_drawing) { format!("{FENCE}\n{paragraph}\n{FENCE}") } else { paragraph.to_owned() }
    };
    text.split("\n\n").map(fence).collect::<Vec<_>>().join("\n\n").into()
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~")
}

fn is_bare_diff(text: &str) -> bool {
    let names_files = text.starts_with("--- ") && text.lines().nth(1).is_some_and(|line| line.starts_with("+++ "));
    names_files || text.starts_with("diff --git ") || text.starts_with("@@ ")
}

fn is_drawing(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(|c| ('\u{2500}'..='\u{259f}').contains(&c)) || (line.starts_with("+--") && line.ends_with('+'))
}
