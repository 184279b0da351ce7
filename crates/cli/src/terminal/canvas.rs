//! Draws lines where the cursor stands and rewrites only those that change. Every move is relative, so drawing
//! never has to ask the terminal anything.

use std::cmp::Ordering;
use std::fmt::Write;

use askform_tui::Size;

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Picture {
    /// Each with its width in columns.
    pub lines: Vec<(String, usize)>,
    /// The row and column of the text cursor, while there is one.
    pub cursor: Option<(usize, usize)>,
}

#[derive(Default)]
pub(crate) struct Canvas {
    shown: Picture,
    /// The terminal's row that holds the first line. Only the mouse needs it.
    top: Option<usize>,
    /// The cursor's row in the picture when the terminal was asked where the cursor is.
    asked_from: Option<usize>,
}

impl Canvas {
    /// What turns the shown picture into this one. Nothing, if they are the same.
    pub(crate) fn draw(&mut self, picture: Picture, size: Size) -> String {
        if picture == self.shown {
            return String::new();
        }
        // Terminals that know mode 2026 show the whole update at once.
        let mut out = String::from("\x1b[?2026h\x1b[?25l");
        let mut row = self.cursor_row();
        for index in 0..picture.lines.len().max(self.shown.lines.len()) {
            let line = picture.lines.get(index);
            if line != self.shown.lines.get(index) {
                move_between(&mut out, row, index);
                row = index;
                out.push_str("\x1b[2K");
                out.push_str(line.map_or("", |(text, _)| text));
            }
        }
        // A hidden cursor waits on the first line, which it stays with when a resize re-wraps the others.
        move_between(&mut out, row, picture.cursor.map_or(0, |(row, _)| row));
        if let Some((_, column)) = picture.cursor {
            let _ = write!(out, "\x1b[{}G\x1b[?25h", column + 1);
        }
        out.push_str("\x1b[?2026l");
        self.top = self.top.map(|top| top.min(size.rows.saturating_sub(picture.lines.len())));
        self.shown = picture;
        out
    }

    /// What removes the picture from a terminal that now has this size, and leaves the cursor where it began.
    pub(crate) fn erase(&mut self, size: Size) -> String {
        let Picture { lines, cursor } = std::mem::take(self).shown;
        if lines.is_empty() {
            return String::new();
        }
        let (row, column) = cursor.unwrap_or_default();
        let rewrapped: usize = lines[..row].iter().map(|(_, width)| width.div_ceil(size.columns).max(1)).sum();
        let mut out = String::new();
        move_between(&mut out, rewrapped + column / size.columns, 0);
        // Erasing from the screen's very first cell would make tmux copy the form into its history.
        out + "\x1b[2K\x1b[C\x1b[J\r"
    }

    pub(crate) fn top(&self) -> Option<usize> {
        self.top
    }

    /// The question whose answer goes to [`Self::locate`], unless it has been asked already.
    pub(crate) fn ask_position(&mut self) -> &'static str {
        if self.asked_from.is_some() {
            return "";
        }
        self.asked_from = Some(self.cursor_row());
        "\x1b[6n"
    }

    pub(crate) fn locate(&mut self, cursor_row_on_terminal: usize) {
        if let Some(row) = self.asked_from.take() {
            self.top = Some(cursor_row_on_terminal.saturating_sub(row));
        }
    }

    fn cursor_row(&self) -> usize {
        self.shown.cursor.map_or(0, |(row, _)| row)
    }
}

/// Moves to the start of a row. Going down takes line feeds, which scroll when the terminal has no more rows.
fn move_between(out: &mut String, from: usize, to: usize) {
    out.push('\r');
    match to.cmp(&from) {
        Ordering::Greater => out.push_str(&"\n".repeat(to - from)),
        Ordering::Less => drop(write!(out, "\x1b[{}A", from - to)),
        Ordering::Equal => {}
    }
}
