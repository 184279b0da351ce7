//! Code and diffs, a line at a time.

use askform_tui::{Line, Role, diff_lines};
use synoptic::TokOpt;

use super::text::{Unmeasured, escaped, styled};

/// A longer line is minified code, and stays plain.
const LINE_BYTES: usize = 400;
const HIGHLIGHTED_LINES: usize = 1000;
const TAB_WIDTH: usize = 4;

/// Each line's class and HTML.
pub(super) fn lines(code: &str, language: &str) -> Vec<(&'static str, String)> {
    let language = language.to_lowercase();
    let extension = match &*language {
        "diff" | "patch" | "udiff" => return diff(code),
        "" | "text" | "txt" | "mermaid" => return code.split('\n').map(|line| ("", escaped(line))).collect(),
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
    let highlighter = synoptic::from_extension(extension, TAB_WIDTH).map(|mut highlighter| {
        highlighter.run(&taken);
        highlighter
    });
    let line = |(index, text): (usize, &&str)| {
        let highlighter = highlighter.as_ref().filter(|_| index < HIGHLIGHTED_LINES && text.len() <= LINE_BYTES);
        let tokens = highlighter.map(|highlighter| highlighter.line(index, text)).unwrap_or_default();
        // Colour is not worth a character of the code.
        let spelled: String = tokens.iter().map(|token| &**token.text()).collect();
        let is_faithful = spelled == text.replace('\t', &" ".repeat(TAB_WIDTH));
        ("", if is_faithful { tokens.iter().map(token).collect() } else { escaped(text) })
    };
    source.iter().enumerate().map(line).collect()
}

fn token(token: &TokOpt) -> String {
    match token {
        TokOpt::Some(text, kind) => format!("<span class=\"is-{}\">{}</span>", escaped(kind), escaped(text)),
        TokOpt::None(text) => escaped(text),
    }
}

fn diff(code: &str) -> Vec<(&'static str, String)> {
    let class = |line: &Line| match line.spans().first().map(|span| span.style.role) {
        Some(Role::Success) => "added",
        Some(Role::Error) => "removed",
        Some(Role::Muted) => "hunk",
        _ => "",
    };
    diff_lines(&Unmeasured, &format!("{code}\n")).0.iter().map(|line| (class(line), styled(line))).collect()
}
