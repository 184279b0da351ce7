//! A typed line for the plain prompts. The terminal's own line editing would hide it until Enter.

use anstyle_parse::{Parser, Perform};
use unicode_width::UnicodeWidthStr;

use super::screen::Editor;

#[derive(Default)]
pub(super) struct PromptLine {
    /// It puts characters together, and passes over arrows and other named keys.
    parser: Parser,
    typed: Typed,
}

#[derive(Default)]
struct Typed {
    editor: Editor,
    after_return: bool,
    echo: String,
    end: Option<LineEnd>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEnd {
    Enter,
    Escape,
    EndOfInput,
}

impl PromptLine {
    pub(super) fn text(&self) -> &str {
        self.typed.editor.text()
    }

    /// Takes what the terminal sent. It gives what to echo, and how the last of it ends the line, if it does.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> (String, Option<LineEnd>) {
        if bytes == b"\x1b" {
            return ("\n".into(), Some(LineEnd::Escape));
        }
        for &byte in bytes {
            self.parser.advance(&mut self.typed, byte);
        }
        (std::mem::take(&mut self.typed.echo), self.typed.end.take())
    }
}

impl Perform for Typed {
    fn print(&mut self, c: char) {
        if std::mem::replace(&mut self.after_return, c == '\r') && c == '\n' {
            return;
        }
        self.end = None;
        match c {
            '\x04' => self.end = Some(LineEnd::EndOfInput),
            '\x7f' | '\x08' => self.erase("backspace"),
            '\x17' => self.erase("ctrl+w"),
            '\x15' => self.erase("ctrl+u"),
            '\r' | '\n' => {
                self.append('\n');
                self.end = Some(LineEnd::Enter);
            }
            _ if c == '\t' || !c.is_control() => self.append(c),
            _ => {}
        }
    }

    fn execute(&mut self, byte: u8) {
        self.print(byte.into());
    }
}

impl Typed {
    fn append(&mut self, c: char) {
        self.editor.append(c);
        self.echo.push(c);
    }

    fn erase(&mut self, key: &str) {
        let before = self.editor.text().width();
        self.editor.key(key);
        self.echo += &"\x08 \x08".repeat(before.saturating_sub(self.editor.text().width()));
    }
}
