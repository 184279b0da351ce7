//! Code and diffs, a line at a time.

use std::ops::Range;

use askform_tui::{Line, Role, diff_lines, pieces};
use synoptic::TokOpt;

use super::text::{Unmeasured, escaped, styled};

/// A longer line is minified code, and stays plain.
const LINE_BYTES: usize = 400;
const HIGHLIGHTED_LINES: usize = 1000;
const TAB_WIDTH: usize = 4;

/// Each line's class and HTML. `marks` gives the bytes of a line that are to stand out.
pub(super) fn lines(
    code: &str,
    language: &str,
    marks: &dyn Fn(usize) -> Vec<Range<usize>>,
) -> Vec<(&'static str, String)> {
    let language = language.to_lowercase();
    let extension = match &*language {
        "diff" | "patch" | "udiff" => return diff(code),
        "" | "text" | "txt" | "mermaid" => "",
        "typescript" | "mts" | "cts" => "ts",
        "javascript" | "jsx" | "mjs" | "cjs" => "js",
        "rust" => "rs",
        "python" => "py",
        "shell" | "console" | "zsh" => "sh",
        "jsonc" | "json5" => "json",
        "kotlin" => "kt",
        "csharp" => "cs",
        "golang" => "go",
        "haskell" => "hs",
        other => other,
    };
    let source: Vec<&str> = code.split('\n').collect();
    let short = |line: &&str| if line.len() <= LINE_BYTES { (*line).to_owned() } else { String::new() };
    let taken: Vec<String> = source.iter().take(HIGHLIGHTED_LINES).map(short).collect();
    let highlighter = Some(extension)
        .filter(|it| !it.is_empty())
        .and_then(|it| synoptic::from_extension(it, TAB_WIDTH))
        .map(|mut highlighter| {
            highlighter.run(&taken);
            highlighter
        });
    let line = |(index, text): (usize, &&str)| {
        let highlighter = highlighter.as_ref().filter(|_| index < HIGHLIGHTED_LINES && text.len() <= LINE_BYTES);
        let tokens = highlighter.map(|highlighter| highlighter.line(index, text)).unwrap_or_default();
        // Colour is not worth a character of the code.
        let spelled: String = tokens.iter().map(|token| &**token.text()).collect();
        let is_faithful = spelled == text.replace('\t', &" ".repeat(TAB_WIDTH));
        let tokens = if is_faithful { tokens } else { vec![TokOpt::None((*text).to_owned())] };
        ("", html(&tokens, &marks(index)))
    };
    source.iter().enumerate().map(line).collect()
}

fn html(tokens: &[TokOpt], marks: &[Range<usize>]) -> String {
    let (mut html, mut start) = (String::new(), 0);
    for token in tokens {
        let text = marked(token.text(), start, marks);
        let piece = if let TokOpt::Some(_, kind) = token {
            format!("<span class=\"is-{}\">{text}</span>", escaped(kind))
        } else {
            text
        };
        html += &piece;
        start += token.text().len();
    }
    html
}

/// `start` is where the text lies among the marks.
pub(super) fn marked(text: &str, start: usize, marks: &[Range<usize>]) -> String {
    let piece =
        |(piece, is_marked)| if is_marked { format!("<mark>{}</mark>", escaped(piece)) } else { escaped(piece) };
    pieces(text, start, marks).into_iter().map(piece).collect()
}

fn diff(code: &str) -> Vec<(&'static str, String)> {
    let class = |line: &Line| match line.spans().next().map(|span| span.style.role) {
        Some(Role::Success) => "added",
        Some(Role::Error) => "removed",
        Some(Role::Muted) => "hunk",
        _ => "",
    };
    diff_lines(&Unmeasured, &format!("{code}\n").replace('\t', "    "))
        .0
        .iter()
        .map(|line| (class(line), styled(line)))
        .collect()
}
