//! Pi as the engine's host: its widths, its highlighter, its editor and its theme.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use askform_node::{Imports, Node};
use askform_session::System;
use askform_tui::{EditorShape, Host, Line, Palette, Role, Token, paint};

use crate::wire::Colors;

const CACHED_WIDTHS: usize = 8192;

pub(crate) struct Pi {
    pub imports: &'static dyn Imports,
    pub colors: Colors,
    pub has_links: bool,
    widths: RefCell<HashMap<String, usize>>,
    /// The escape sequences of each [`Role::Syntax`]. A theme has few, and they last as long as the engine.
    syntax: RefCell<Vec<&'static str>>,
    editor_lines: RefCell<Vec<String>>,
}

impl Pi {
    pub(crate) fn new(imports: &'static dyn Imports) -> Self {
        Self {
            imports,
            colors: Colors::default(),
            has_links: false,
            widths: RefCell::default(),
            syntax: RefCell::default(),
            editor_lines: RefCell::default(),
        }
    }

    pub(crate) fn paint(&self, lines: &[Line]) -> Vec<String> {
        lines.iter().map(|line| paint(line, self)).collect()
    }

    fn syntax_role(&self, sequences: &[&str]) -> Role {
        if sequences.is_empty() {
            return Role::Text;
        }
        let (mut known, sequences) = (self.syntax.borrow_mut(), sequences.concat());
        Role::Syntax(known.iter().position(|other| *other == sequences).unwrap_or_else(|| {
            known.push(sequences.leak());
            known.len() - 1
        }))
    }
}

impl Host for Pi {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        let mut widths = self.widths.borrow_mut();
        if let Some(&width) = widths.get(grapheme) {
            return width;
        }
        if widths.len() == CACHED_WIDTHS {
            widths.clear();
        }
        *widths.entry(grapheme.to_owned()).or_insert(self.imports.width(grapheme))
    }

    /// Only the colours are taken from Pi, and only if its text is the code unchanged.
    fn highlight(&self, code: &str, language: &str) -> Vec<Token> {
        let colored = self.imports.highlight(code, language);
        let (mut tokens, mut active, mut rest, mut unread) = (Vec::new(), Vec::new(), colored.as_str(), code);
        while !rest.is_empty() {
            let (text, after) = rest.split_at(rest.find("\x1b[").unwrap_or(rest.len()));
            let Some(remaining) = unread.strip_prefix(text) else { return Vec::new() };
            if !text.is_empty() {
                tokens.push(Token { bytes: text.len(), role: self.syntax_role(&active) });
            }
            let (sequence, after) = after.split_at(after.find('m').map_or(after.len(), |end| end + 1));
            if matches!(sequence, "\x1b[0m" | "\x1b[39m" | "\x1b[22m" | "\x1b[23m" | "\x1b[24m" | "\x1b[22;39m") {
                active.clear();
            } else if !active.contains(&sequence) {
                active.push(sequence);
            }
            (rest, unread) = (after, remaining);
        }
        tokens
    }

    fn names_in(&self, folder: &str) -> Option<Vec<String>> {
        let system: &dyn System = &Node(self.imports);
        system.list(&system.resolve(".", folder)).ok()
    }

    fn diagram(&self, source: &str) -> Option<String> {
        Some(self.imports.diagram(source))
    }

    fn editor(&self, width: usize) -> EditorShape {
        let (text, cursor_line) = self.imports.editor(width);
        let mut lines = self.editor_lines.borrow_mut();
        *lines = text.split('\n').map(str::to_owned).collect();
        EditorShape { lines: lines.len(), cursor_line }
    }
}

impl Palette for Pi {
    fn color(&self, role: Role) -> Cow<'_, str> {
        let colors = &self.colors;
        Cow::Borrowed(match role {
            Role::Text | Role::Editor(_) => "",
            Role::Accent => &colors.accent,
            Role::Muted => &colors.muted,
            Role::Dim => &colors.dim,
            Role::Success => &colors.success,
            Role::Warning => &colors.warning,
            Role::Error => &colors.error,
            Role::Border => &colors.border,
            Role::Heading => &colors.heading,
            Role::Link => &colors.link,
            Role::Code => &colors.code,
            Role::CodeBlock => &colors.code_block,
            Role::Quote => &colors.quote,
            Role::Bullet => &colors.bullet,
            Role::Syntax(index) => self.syntax.borrow()[index],
        })
    }

    fn has_links(&self) -> bool {
        self.has_links
    }

    fn editor_line(&self, line: usize) -> Cow<'_, str> {
        self.editor_lines.borrow().get(line).cloned().unwrap_or_default().into()
    }
}
