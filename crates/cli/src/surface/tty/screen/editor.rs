//! A multi-line editor with readline's keys. It moves and deletes by grapheme, so an emoji or an accent stays whole.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::layout::Layout;

const UNDO_STEPS: usize = 100;
const UNDO_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Editor {
    text: String,
    /// A byte offset.
    cursor: usize,
    /// The width of the latest layout, which up and down move through.
    width: Cell<usize>,
    killed: String,
    history: VecDeque<(String, usize)>,
    /// The last change typed part of a word, which is undone as a whole.
    in_word: bool,
}

impl Editor {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn lay_out(&self, width: usize) -> Layout {
        self.width.set(width);
        Layout::new(&self.text, self.cursor, width)
    }

    /// Takes the engine's text, which is the one that counts. The cursor keeps its distance from the end, so it
    /// stays behind a paste that the engine has cleaned.
    pub(super) fn adopt(&mut self, text: &str) {
        if text != self.text {
            let tail = &self.text[self.cursor..];
            self.cursor = text.strip_suffix(tail).map_or(text.len(), str::len);
            text.clone_into(&mut self.text);
        }
    }

    pub(super) fn type_character(&mut self, character: char) {
        if !self.in_word {
            self.remember();
        }
        self.in_word = !character.is_whitespace();
        self.text.insert(self.cursor, character);
        self.cursor += character.len_utf8();
    }

    /// Types at the end, with no step to undo.
    pub(crate) fn append(&mut self, character: char) {
        self.text.push(character);
        self.cursor = self.text.len();
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.replace(self.cursor..self.cursor, text);
    }

    pub(crate) fn key(&mut self, name: &str) {
        self.in_word = false;
        let cursor = self.cursor;
        match name {
            "left" | "ctrl+b" => self.cursor = self.previous(),
            "right" | "ctrl+f" => self.cursor = self.next(),
            "alt+left" | "ctrl+left" | "alt+b" => self.cursor = self.word_start(),
            "alt+right" | "ctrl+right" | "alt+f" => self.cursor = self.word_end(),
            "home" | "ctrl+a" => self.cursor = self.line_start(),
            "end" | "ctrl+e" => self.cursor = self.line_end(),
            "ctrl+home" => self.cursor = 0,
            "ctrl+end" => self.cursor = self.text.len(),
            "up" | "ctrl+p" => self.move_rows(-1),
            "down" | "ctrl+n" => self.move_rows(1),
            "shift+enter" | "alt+enter" | "ctrl+j" => self.paste("\n"),
            "backspace" | "shift+backspace" | "ctrl+h" => self.replace(self.erased_from()..cursor, ""),
            "delete" | "ctrl+d" => self.replace(cursor..self.next(), ""),
            "ctrl+w" | "alt+backspace" | "ctrl+backspace" => self.kill(self.word_start()..cursor),
            "alt+d" | "alt+delete" | "ctrl+delete" => self.kill(cursor..self.word_end()),
            "ctrl+u" => self.kill(self.line_start().min(self.previous())..cursor),
            "ctrl+k" => self.kill(cursor..self.line_end().max(self.next())),
            "ctrl+y" => self.paste(&self.killed.clone()),
            "ctrl+-" | "ctrl+shift+-" => self.undo(),
            _ => {}
        }
    }

    fn replace(&mut self, range: Range<usize>, text: &str) {
        if self.text[range.clone()] != *text {
            self.remember();
            self.in_word = false;
            self.cursor = range.start + text.len();
            self.text.replace_range(range, text);
        }
    }

    fn kill(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.text[range.clone()].clone_into(&mut self.killed);
            self.replace(range, "");
        }
    }

    fn remember(&mut self) {
        while self.history.len() >= UNDO_STEPS.min(1 + UNDO_BYTES / self.text.len().max(1)) {
            self.history.pop_front();
        }
        self.history.push_back((self.text.clone(), self.cursor));
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.history.pop_back() {
            (self.text, self.cursor) = earlier;
        }
    }

    fn move_rows(&mut self, by: isize) {
        let layout = self.lay_out(self.width.get());
        self.cursor = match layout.cursor.0.checked_add_signed(by) {
            None => 0,
            Some(row) if row < layout.rows.len() => layout.place_in(&self.text, row),
            Some(_) => self.text.len(),
        };
    }

    fn previous(&self) -> usize {
        self.cursor - self.text[..self.cursor].graphemes(true).next_back().map_or(0, str::len)
    }

    /// In scripts whose syllables are typed mark by mark, Backspace takes one mark.
    fn erased_from(&self) -> usize {
        match self.text[..self.cursor].chars().next_back() {
            Some(last @ ('\u{590}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')) => self.cursor - last.len_utf8(),
            _ => self.previous(),
        }
    }

    fn next(&self) -> usize {
        self.cursor + self.text[self.cursor..].graphemes(true).next().map_or(0, str::len)
    }

    fn word_start(&self) -> usize {
        let mut pieces = self.text[..self.cursor].split_word_bound_indices();
        pieces.rfind(|(_, piece)| !piece.trim().is_empty()).map_or(0, |(at, _)| at)
    }

    fn word_end(&self) -> usize {
        let mut pieces = self.text[self.cursor..].split_word_bound_indices();
        let word = pieces.find(|(_, piece)| !piece.trim().is_empty());
        word.map_or(self.text.len(), |(at, word)| self.cursor + at + word.len())
    }

    fn line_start(&self) -> usize {
        self.text[..self.cursor].rfind('\n').map_or(0, |at| at + 1)
    }

    fn line_end(&self) -> usize {
        self.text[self.cursor..].find('\n').map_or(self.text.len(), |at| self.cursor + at)
    }
}
