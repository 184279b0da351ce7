//! Lines as ANSI text.

use std::borrow::Cow;

use super::line::{Line, Role, Style};

/// Undoes every attribute but the background, which the host may have set around the line.
const RESET: &str = "\x1b[22;23;24;29;39m";

pub trait Palette {
    /// The escape sequence that starts a role's colour. It may be empty.
    fn color(&self, role: Role) -> Cow<'_, str>;

    /// A line of the open editor, as wide as it was laid out.
    fn editor_line(&self, line: usize) -> Cow<'_, str>;
}

pub fn paint(line: &Line, palette: &dyn Palette) -> String {
    let mut out = String::new();
    for span in line.spans() {
        let Style { role, bold, italic, underline, strike } = span.style;
        if let Role::Editor(line) = role {
            out.push_str(&palette.editor_line(line));
            continue;
        }
        let start = out.len();
        if span.text.bytes().any(|byte| byte != b' ') {
            out.push_str(&palette.color(role));
        }
        let attributes = [(bold, "\x1b[1m"), (italic, "\x1b[3m"), (underline, "\x1b[4m"), (strike, "\x1b[9m")];
        out.extend(attributes.into_iter().filter_map(|(on, code)| on.then_some(code)));
        let styled = out.len() > start;
        out.push_str(&span.text);
        if styled {
            out.push_str(RESET);
        }
    }
    out
}
