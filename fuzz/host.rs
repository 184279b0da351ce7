//! A host for the fuzz targets, and what must hold for every frame.

use askform_core::{Draft, Keymap, Lang, Sheet, Showing};
use askform_tools::{Call, Tool};
use askform_tui::{ActiveScreen, EditorShape, Host, Role, Screen, ScreenOptions, Size, Token};
use unicode_width::UnicodeWidthStr;

pub struct Terminal;

impl Host for Terminal {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        grapheme.width()
    }

    fn highlight(&self, code: &str, _: &str) -> Vec<Token> {
        code.chars().map(|c| Token { bytes: c.len_utf8(), role: Role::Syntax(c as usize % 3) }).collect()
    }

    fn editor(&self, width: usize) -> EditorShape {
        EditorShape { lines: 1 + width % 7, cursor_line: width % 7 / 2 }
    }
}

pub fn read(tool: Tool, args: &str) -> Option<Sheet> {
    Call::new(tool, args).preview().ok().map(Sheet::new)
}

pub fn open(sheet: Sheet) -> (Screen, Draft) {
    let (keymap, mut draft) = (Keymap::new(sheet.form().flow.keys), Draft::new(sheet));
    let showing = Showing { has_browser: true, ..Showing::default() };
    let options =
        ScreenOptions { lang: Lang::default(), keymap, fills_terminal: false, has_host_editor: false, showing };
    (Screen::new(&mut draft, options), draft)
}

pub fn check_frame(mut screen: ActiveScreen<'_>, size: Size) {
    let frame = screen.view(size, 0, &Terminal);
    assert!(frame.lines.len() <= size.rows);
    for line in &frame.lines {
        assert!(line.width() <= size.columns, "{line:?}");
        assert!(!line.text().contains(char::is_control), "{line:?}");
    }
}
