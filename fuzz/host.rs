//! A host for the fuzz targets, and what must hold for every frame.

use askform_contracts::Tool;
use askform_contracts::drafts::{Call, Request};
use askform_form::{EditorShape, Host, Keymap, Lang, Role, Screen, ScreenOptions, Sheet, Size, Token};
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
    Request::of_model(Call { tool, args: args.into(), source: None }).sheet().ok()
}

pub fn open(sheet: Sheet) -> Screen {
    let keymap = Keymap::new(sheet.form().flow.keys);
    let options = ScreenOptions { lang: Lang::default(), keymap, fills_terminal: false, timeout_ms: None, place: None };
    Screen::new(sheet, options)
}

pub fn check_frame(screen: &mut Screen, size: Size) {
    let frame = screen.view(size, 0, &Terminal);
    assert!(frame.lines.len() <= size.rows);
    for line in &frame.lines {
        assert!(line.width() <= size.columns, "{line:?}");
        assert!(line.spans().iter().all(|span| !span.text.contains(char::is_control)), "{line:?}");
    }
}
