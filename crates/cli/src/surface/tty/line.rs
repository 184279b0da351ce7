//! A typed line for the plain presenter. The terminal's own line editing would hide it until Enter.

use unicode_width::UnicodeWidthStr;

use super::screen::Editor;

#[derive(Default)]
pub(super) struct TypedLine {
    editor: Editor,
    /// The start of a character whose other bytes have not come yet.
    partial: Vec<u8>,
    after_return: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEnd {
    Enter,
    Escape,
    EndOfInput,
}

impl TypedLine {
    pub(super) fn text(&self) -> &str {
        self.editor.text()
    }

    /// Takes what the terminal sent. It gives what to echo, and how the last of it ends the line, if it does.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> (String, Option<LineEnd>) {
        self.partial.extend(bytes);
        let whole = match str::from_utf8(&self.partial) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.partial.len(),
        };
        let text = String::from_utf8_lossy(&self.partial[..whole]).into_owned();
        self.partial.drain(..whole);
        if text == "\x1b" {
            return ("\n".into(), Some(LineEnd::Escape));
        }
        let (mut echo, mut end) = (String::new(), None);
        let mut characters = text.chars();
        while let Some(c) = characters.next() {
            if std::mem::replace(&mut self.after_return, c == '\r') && c == '\n' {
                continue;
            }
            end = None;
            match c {
                '\x04' => end = Some(LineEnd::EndOfInput),
                '\x7f' | '\x08' => echo += &self.erase("backspace"),
                '\x17' => echo += &self.erase("ctrl+w"),
                '\x15' => echo += &self.erase("ctrl+u"),
                // An arrow or another named key.
                '\x1b' => drop(characters.by_ref().skip(1).find(|c| ('@'..='~').contains(c))),
                '\r' | '\n' => {
                    self.editor.append('\n');
                    echo.push('\n');
                    end = Some(LineEnd::Enter);
                }
                _ if c == '\t' || !c.is_control() => {
                    self.editor.append(c);
                    echo.push(c);
                }
                _ => {}
            }
        }
        (echo, end)
    }

    fn erase(&mut self, key: &str) -> String {
        let before = self.text().width();
        self.editor.key(key);
        "\x08 \x08".repeat(before.saturating_sub(self.text().width()))
    }
}
