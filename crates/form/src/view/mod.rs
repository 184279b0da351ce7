//! Draws a [`Screen`]. A frame costs what is visible in it, whatever the size of the form.

mod footer;
mod header;
mod list;
mod pager;
mod question;
mod review;
mod row;
mod viewport;

pub(crate) use viewport::{Hit, Viewport};

use crate::keys::Command;
use crate::lang::Lang;
use crate::line::{Host, Line, Role};
use crate::markdown::Document;
use crate::recap::hang;
use crate::screen::{Layer, Page, Screen, Target};
use crate::sheet::Field;
use crate::text::Text;
use crate::wrap::wrap_plain;

/// Rows that an inline form leaves to its host.
const HOST_ROWS: usize = 3;
/// A form may take this many rows even where they are more than its share of the terminal.
const COMFORTABLE_HEIGHT: usize = 20;
/// Under this height there are no blank lines and no closing rule.
const ROOMY_HEIGHT: usize = 12;
/// The header, the question, a row with its editor, the status and the hints.
const MIN_HEIGHT: usize = 6;
const MIN_WIDTH: usize = 16;

/// The terminal's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// None is wider than the terminal.
    pub lines: Vec<Line>,
    /// The form has something to page through. Otherwise the page keys are the host's.
    pub pages: bool,
}

struct Painter<'a> {
    screen: &'a Screen,
    viewport: &'a mut Viewport,
    host: &'a dyn Host,
    lang: Lang,
    width: usize,
    is_roomy: bool,
    lines: Vec<Line>,
}

impl Screen {
    pub fn view(&mut self, size: Size, now: u64, host: &dyn Host) -> Frame {
        let mut viewport = std::mem::take(&mut self.viewport);
        viewport.start_frame(size);
        let height = self.max_height(size).max(MIN_HEIGHT);
        let mut painter = Painter {
            screen: self,
            viewport: &mut viewport,
            host,
            lang: self.lang,
            width: size.columns.max(MIN_WIDTH),
            is_roomy: height >= ROOMY_HEIGHT,
            lines: Vec::new(),
        };
        painter.draw(height, now);
        let lines = painter.lines.into_iter().take(size.rows).map(|line| line.clip(host, size.columns)).collect();
        let pages = match self.layer {
            Layer::Form => viewport.list.overflows() || viewport.preview.overflows(),
            Layer::Guide | Layer::Reader => viewport.pager.overflows(),
            Layer::Folded => false,
        };
        self.viewport = viewport;
        Frame { lines, pages }
    }

    /// Forgets highlighted code, for when the host's colours have changed.
    pub fn restyle(&mut self) {
        self.viewport.forget_documents();
    }

    fn max_height(&self, size: Size) -> usize {
        let inline = size.rows.saturating_sub(HOST_ROWS);
        match self.layer {
            _ if self.fills_terminal => size.rows,
            Layer::Guide | Layer::Reader => inline,
            Layer::Form | Layer::Folded => inline.min(COMFORTABLE_HEIGHT.max(size.rows * 3 / 5)),
        }
    }
}

impl Painter<'_> {
    fn draw(&mut self, height: usize, now: u64) {
        if self.screen.layer == Layer::Folded {
            return self.folded(now);
        }
        let footer = 2 + usize::from(self.is_roomy);
        let room = height - 1 - footer;
        self.header();
        match (self.screen.layer, self.screen.page) {
            (Layer::Guide, _) => self.guide(room),
            (Layer::Reader, _) => self.reader(room),
            (_, Page::Question(question)) => self.question(question, room),
            (_, Page::Review) => self.review(room),
        }
        let breather = usize::from(self.is_roomy && self.lines.len() <= room);
        let used = self.lines.len() + breather;
        // The form never shrinks while it is open, so that its header and hints stay where they are.
        if self.screen.layer == Layer::Form {
            self.viewport.tallest = self.viewport.tallest.max(used);
        }
        let body = if self.screen.fills_terminal { room + 1 } else { self.viewport.tallest.max(used) };
        self.lines.resize(body.min(room + 1), Line::default());
        self.status(now);
        self.hints();
        if self.is_roomy {
            self.lines.push(Line::rule(self.width));
        }
    }

    fn text(&self, text: &str, style: impl Into<crate::line::Style>) -> Line {
        Line::of(self.host, text, style)
    }

    /// The width inside the margins.
    fn inner_width(&self) -> usize {
        self.width - 2
    }

    fn push_inset(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.lines.extend(lines.into_iter().map(|line| Line::blank(1).join(line)));
    }

    fn document(&mut self, text: &Text, width: usize) -> &mut Document {
        self.viewport.documents.get(self.host, text, self.screen.sheet.form().flow.markdown, width)
    }

    /// `label`, followed by the key of `command` if it has one.
    fn with_key(&self, label: &str, command: Command) -> String {
        self.screen.keymap.hint(command).map_or_else(|| label.to_owned(), |key| format!("{label} · {key}"))
    }

    fn is_editing(&self, field: Field) -> bool {
        self.screen.editing == Some(Target::Field(field))
    }

    /// The open editor: at most `max_lines` of it, around its cursor.
    fn editor(&mut self, placeholder: &str, width: usize, max_lines: usize) -> Vec<Line> {
        const CURSOR_WIDTH: usize = 1;
        let width = width.max(4);
        self.viewport.editor_width = width;
        if self.screen.editor().is_some_and(|editing| editing.text.is_empty()) {
            self.host.editor(CURSOR_WIDTH);
            let placeholder = self.text(placeholder, Role::Dim).clip(self.host, width - CURSOR_WIDTH);
            return vec![Line::editor(0, CURSOR_WIDTH).join(placeholder)];
        }
        let shape = self.host.editor(width);
        let shown = shape.lines.clamp(1, max_lines.max(1));
        let first = shape.cursor_line.saturating_sub((shown - 1) / 2).min(shape.lines.saturating_sub(shown));
        (first..first + shown).map(|line| Line::editor(line, width)).collect()
    }

    /// A note after its label: its editor, its text, or nothing.
    fn note(&mut self, field: Field, width: usize, max_lines: usize) -> Vec<Line> {
        let label = self.text(&format!("{}: ", self.lang.text("row.note")), Role::Warning).clip(self.host, width / 2);
        let width = width - label.width();
        if self.is_editing(field) {
            return hang(label, self.editor("", width, max_lines));
        }
        match self.screen.sheet.written(field).filter(|_| max_lines > 0) {
            Some(note) => hang(label, wrap_plain(self.host, note, Role::Text, width, max_lines)),
            None => Vec::new(),
        }
    }
}
