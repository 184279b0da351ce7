//! What the engine asks of its host: widths, colours, highlighting and the open editor.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use askform_session::System;
use askform_tui::{Editing, EditorShape, Host, Line, Palette, Role, Token, paint};
use unicode_width::UnicodeWidthStr;

use super::colors::{CYAN, FAINT, GREEN, MAGENTA, RED};
use super::editor::Editor;
use super::layout::{Layout, TAB};
use super::{diagram, highlight};
use crate::config::variable;
use crate::system::Unix;
use crate::terminal::Picture;

pub(crate) struct TerminalHost {
    color: bool,
    /// One for each field that has been opened, so that it keeps its cursor and undo history.
    editors: HashMap<String, Editor>,
    open: Option<String>,
    /// The open editor as the engine last had it laid out.
    layout: RefCell<Layout>,
}

impl TerminalHost {
    pub(crate) fn new(color: bool) -> Self {
        Self { color, editors: HashMap::new(), open: None, layout: RefCell::default() }
    }

    /// Opens the editor that the engine wants, with the engine's text.
    pub(super) fn follow(&mut self, editing: Option<Editing<'_>>) {
        self.open = editing.map(|Editing { id, text }| {
            self.editors.entry(id.clone()).or_default().adopt(text);
            id
        });
    }

    pub(super) fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.editors.get_mut(self.open.as_ref()?)
    }

    fn open_editor(&self) -> Option<&Editor> {
        self.editors.get(self.open.as_ref()?)
    }

    /// The terminal's real cursor is put in the editor, because input methods open their window at it.
    pub(crate) fn picture(&self, lines: &[Line]) -> Picture {
        let (cursor_line, cursor_column) = self.layout.borrow().cursor;
        let cursor = lines.iter().enumerate().find_map(|(row, line)| {
            let index = line.spans().position(|span| span.style.role == Role::Editor(cursor_line))?;
            Some((row, line.spans().take(index).map(|span| span.width).sum::<usize>() + cursor_column))
        });
        Picture { lines: lines.iter().map(|line| (paint(line, self), line.width())).collect(), cursor }
    }
}

impl Host for TerminalHost {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        grapheme.width()
    }

    fn highlight(&self, code: &str, language: &str) -> Vec<Token> {
        if self.color { highlight::tokens(code, language) } else { Vec::new() }
    }

    fn names_in(&self, folder: &str) -> Option<Vec<String>> {
        Unix.list(&<dyn System>::resolve(&Unix, ".", folder)).ok()
    }

    fn diagram(&self, source: &str) -> Option<String> {
        diagram::draw(source)
    }

    fn editor(&self, width: usize) -> EditorShape {
        let layout = self.open_editor().map(|editor| editor.lay_out(width)).unwrap_or_default();
        let shape = EditorShape { lines: layout.rows.len(), cursor_line: layout.cursor.0 };
        self.layout.replace(layout);
        shape
    }
}

impl Palette for TerminalHost {
    fn color(&self, role: Role) -> Cow<'_, str> {
        let code = match role {
            Role::Muted | Role::Dim | Role::Border | Role::Quote => FAINT,
            _ if !self.color => return "".into(),
            Role::Accent | Role::Link | Role::Code | Role::Bullet => CYAN,
            Role::Success => GREEN,
            Role::Warning => MAGENTA,
            Role::Error => RED,
            Role::Syntax(code) => code,
            Role::Text | Role::Heading | Role::CodeBlock | Role::Editor(_) => return "".into(),
        };
        format!("\x1b[{code}m").into()
    }

    /// Other terminals pass over the sequence if they do not know it.
    fn has_links(&self) -> bool {
        variable("TERM").is_some_and(|term| !term.starts_with("linux") && !term.starts_with("vt"))
    }

    fn editor_line(&self, line: usize) -> Cow<'_, str> {
        let layout = self.layout.borrow();
        let row =
            self.open_editor().zip(layout.rows.get(line)).and_then(|(editor, row)| editor.text().get(row.clone()));
        // A `Line` drops the direction marks that typed text may hold.
        let text = Line::of(self, &row.unwrap_or("").replace('\t', TAB), Role::Text).clip(self, layout.width);
        (paint(&text, self) + &" ".repeat(layout.width.saturating_sub(text.width()))).into()
    }
}
