//! Lines as ANSI text.

use std::borrow::Cow;

use super::line::{Line, Role, Span, Style};

/// Undoes every attribute but the background, which the host may have set around the line.
const RESET: &str = "\x1b[22;23;24;29;39m";

pub trait Palette {
    /// The escape sequence that starts a role's colour. It may be empty.
    fn color(&self, role: Role) -> Cow<'_, str>;

    /// A line of the open editor, as wide as it was laid out.
    fn editor_line(&self, line: usize) -> Cow<'_, str>;

    /// Whether the terminal has OSC 8.
    fn has_links(&self) -> bool {
        false
    }
}

pub fn paint(line: &Line, palette: &dyn Palette) -> String {
    let mut out = String::new();
    paint_onto(&mut out, line, palette);
    out
}

pub fn paint_onto(out: &mut String, line: &Line, palette: &dyn Palette) {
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
        let color = &out[start..];
        // Most spans have a colour and nothing else, and a frame is mostly their sequences.
        let is_only_colored = span.style == role.into()
            && color.strip_prefix("\x1b[38;").is_some_and(|rest| !rest.bytes().any(|byte| byte == 0x1b));
        let attributes = [(bold, "\x1b[1m"), (italic, "\x1b[3m"), (underline, "\x1b[4m"), (strike, "\x1b[9m")];
        out.extend(attributes.into_iter().filter_map(|(on, code)| on.then_some(code)));
        let styled = out.len() > start;
        match link_of(line, span).filter(|_| palette.has_links()) {
            Some(address) => out.extend(["\x1b]8;;", address, "\x1b\\", span.text, "\x1b]8;;\x1b\\"]),
            None => out.push_str(span.text),
        }
        if styled {
            out.push_str(if is_only_colored { "\x1b[39m" } else { RESET });
        }
    }
}

/// Only an address is ever a link, so that a click leads where the user can read. A wrapped one comes in pieces.
fn link_of<'a>(line: &'a Line, span: Span<'_>) -> Option<&'a str> {
    let addresses = line.links.as_deref().filter(|_| span.style.role == Role::Link)?;
    let mut holding = addresses.iter().filter(|address| address.contains(span.text));
    let only = holding.next().filter(|_| holding.next().is_none());
    addresses.iter().find(|address| **address == span.text).or(only).map(String::as_str)
}
