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

/// The source that is to be drawn for a diagram, unless that is too large.
pub fn drawable(diagram: &str) -> Option<Cow<'_, str>> {
    let source = if diagram.len() <= DIAGRAM_BYTES && diagram.split_whitespace().next() == Some("mindmap") {
        mind_map_as_tree(diagram).into()
    } else {
        Cow::from(diagram)
    };
    is_small(&source).then_some(source)
}

/// The builds of Mermaid that are small enough to ship draw no mind map. As a flowchart it shows the same.
fn mind_map_as_tree(map: &str) -> String {
    let (mut tree, mut parents) = ("flowchart LR".to_owned(), Vec::<(usize, usize)>::new());
    let nodes =
        map.trim_start().lines().skip(1).filter(|line| !line.trim().is_empty() && !line.trim().starts_with([':', '%']));
    for (id, line) in nodes.enumerate() {
        let (node, depth) = (line.trim(), line.len() - line.trim_start().len());
        // A node with a shape is its id, and then its text in brackets.
        let shaped = node
            .find(['(', '[', '{', ')'])
            .filter(|&at| !node[..at].contains(' ') && node.ends_with([')', ']', '}', '(']));
        let label =
            shaped.map_or(node, |at| node[at..].trim_matches(['(', ')', '[', ']', '{', '}'])).replace(['"', '`'], "");
        parents.retain(|&(_, above)| above < depth);
        let arrow = parents.last().map(|(parent, _)| format!("n{parent} --- ")).unwrap_or_default();
        // The terminal's library draws the quotes too.
        let quote = if label.chars().all(|c| c.is_alphanumeric() || c == ' ') { "" } else { "\"" };
        tree.extend(["\n", &arrow, &format!("n{id}[{quote}{label}{quote}]")]);
        parents.push((id, depth));
    }
    tree
}

fn is_small(diagram: &str) -> bool {
    diagram.len() <= DIAGRAM_BYTES
        && diagram.split(['\n', ';']).count().max(diagram.matches('>').count()) <= DIAGRAM_STATEMENTS
        && diagram.matches('&').count() <= DIAGRAM_FAN
}

pub(crate) fn diagram(host: &dyn Host, source: &str) -> Option<String> {
    host.diagram(&drawable(source)?).filter(|drawing| !drawing.trim().is_empty())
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
