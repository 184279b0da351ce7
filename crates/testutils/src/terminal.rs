//! A terminal that is a string, with an editor that appends and deletes.

use std::borrow::Cow;
use std::cell::RefCell;

use askform_core::Lang;
use askform_tools::Tool;
use askform_tui::{EditorShape, Host, Line, Palette, Role, Token, paint, transcript};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub const CURSOR: &str = "▏";

#[derive(Default)]
pub struct Terminal {
    pub(super) text: RefCell<String>,
    editor_lines: RefCell<Vec<String>>,
    pub highlighted: RefCell<Vec<String>>,
}

impl Terminal {
    /// A stored result, as a transcript shows it.
    pub fn result(&self, tool: Tool, (text, details): (&str, &Value), is_expanded: bool, width: usize) -> Vec<Line> {
        match tool.summary(details) {
            Some(summary) => transcript::result(self, Lang::default(), summary, is_expanded, width),
            None => transcript::error(self, text, is_expanded, width),
        }
    }

    pub fn plain(&self, lines: &[Line]) -> String {
        let plain = |line: &Line| {
            let painted = paint(line, self);
            let text: String = painted
                .split("\x1b[")
                .enumerate()
                .map(|(n, part)| if n == 0 { part } else { part.split_once('m').unwrap().1 })
                .collect();
            text.trim_end().to_owned()
        };
        lines.iter().map(plain).collect::<Vec<_>>().join("\n")
    }
}

impl Host for Terminal {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        grapheme.width()
    }

    fn highlight(&self, code: &str, language: &str) -> Vec<Token> {
        self.highlighted.borrow_mut().push(format!("{language}: {} lines", code.lines().count()));
        code.split_inclusive(' ').map(|word| Token { bytes: word.len(), role: Role::Syntax(word.len()) }).collect()
    }

    fn names_in(&self, folder: &str) -> Option<Vec<String>> {
        let names: &[&str] = match folder.trim_end_matches('/') {
            "." => &["src", "setup.py", ".git"],
            "./src" => &["main.rs"],
            _ => return None,
        };
        Some(names.iter().map(|&name| name.into()).collect())
    }

    fn diagram(&self, source: &str) -> Option<String> {
        (source.starts_with("graph") || source.starts_with("flowchart"))
            .then(|| format!("┌ {} lines ┐", source.lines().count()))
    }

    fn editor(&self, width: usize) -> EditorShape {
        let mut lines = vec![String::new()];
        for grapheme in format!("{}{CURSOR}", self.text.borrow()).graphemes(true) {
            if grapheme == "\n" || lines.last().unwrap().width() + grapheme.width() > width {
                lines.push(String::new());
            }
            lines.last_mut().unwrap().push_str(grapheme.trim_matches('\n'));
        }
        *self.editor_lines.borrow_mut() =
            lines.iter().map(|line| format!("{line}{}", " ".repeat(width.saturating_sub(line.width())))).collect();
        EditorShape { lines: lines.len(), cursor_line: lines.len() - 1 }
    }
}

impl Palette for Terminal {
    fn color(&self, _: Role) -> Cow<'_, str> {
        "".into()
    }

    fn editor_line(&self, line: usize) -> Cow<'_, str> {
        self.editor_lines.borrow()[line].clone().into()
    }
}
