//! The frame that is being drawn, and the pieces that every page uses.

use askform_core::{Command, Lang, Slot, Text};

use super::viewport::Viewport;
use crate::layout::{Host, Line, Role, Style, TextBlock, hang, wrap_plain};
use crate::scene::{Scene, Target};

pub(crate) const POINTER_WIDTH: usize = 3;

pub(crate) struct Painter<'a> {
    pub scene: Scene<'a>,
    pub viewport: &'a mut Viewport,
    pub host: &'a dyn Host,
    pub lang: Lang,
    pub width: usize,
    pub is_roomy: bool,
    pub lines: Vec<Line>,
}

impl Painter<'_> {
    pub(crate) fn text(&self, text: &str, style: impl Into<Style>) -> Line {
        Line::of(self.host, text, style)
    }

    /// The width inside the margins.
    pub(crate) fn inner_width(&self) -> usize {
        self.width - 2
    }

    pub(crate) fn push_inset(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.lines.extend(lines.into_iter().map(|line| Line::blank(1).join(line)));
    }

    pub(crate) fn block(&mut self, text: &Text, width: usize) -> &mut TextBlock {
        self.viewport.blocks.get(self.host, text, self.scene.sheet.form().flow.markdown, width)
    }

    /// `label`, followed by the key of `command` if it has one.
    pub(crate) fn with_key(&self, label: &str, command: Command) -> String {
        self.scene.key_of(command).map_or_else(|| label.to_owned(), |key| format!("{label} · {key}"))
    }

    pub(crate) fn is_editing(&self, slot: Slot) -> bool {
        self.scene.state.editing == Some(Target::Slot(slot))
    }

    /// The open editor: at most `max_lines` of it, around its cursor.
    pub(crate) fn editor(&mut self, placeholder: &str, width: usize, max_lines: usize) -> Vec<Line> {
        const CURSOR_WIDTH: usize = 1;
        let width = width.max(4);
        self.viewport.editor_width = width;
        if self.scene.editor().is_some_and(|editing| editing.text.is_empty()) {
            self.host.editor(CURSOR_WIDTH);
            let placeholder = self.text(placeholder, Role::Dim).clip(self.host, width - CURSOR_WIDTH);
            return vec![Line::editor(0, CURSOR_WIDTH).join(placeholder)];
        }
        if self.scene.is_editing_secret() {
            let length = self.scene.editor().map_or(0, |editing| editing.text.chars().count());
            return vec![self.text(&"•".repeat(length.min(width - 1)), Role::Text).with(self.host, "▏", Role::Accent)];
        }
        let shape = self.host.editor(width);
        let shown = shape.lines.clamp(1, max_lines.max(1));
        let first = shape.cursor_line.saturating_sub((shown - 1) / 2).min(shape.lines.saturating_sub(shown));
        (first..first + shown).map(|line| Line::editor(line, width)).collect()
    }

    /// A note after its label: its editor, its text, or nothing.
    pub(crate) fn note(&mut self, slot: Slot, width: usize, max_lines: usize) -> Vec<Line> {
        let label = self.text(&format!("{}: ", self.lang.text("row.note")), Role::Warning).clip(self.host, width / 2);
        let width = width - label.width();
        if self.is_editing(slot) {
            return hang(label, self.editor("", width, max_lines));
        }
        match self.scene.sheet.written(slot) {
            Some(note) if max_lines > 0 => hang(label, wrap_plain(self.host, note, Role::Text, width, max_lines)),
            _ => Vec::new(),
        }
    }

    pub(crate) fn pointer(&self, is_cursor: bool) -> Line {
        self.text(if is_cursor { " ❯" } else { "" }, Role::Accent).pad(POINTER_WIDTH)
    }
}

pub(crate) fn emphasis(is_cursor: bool, otherwise: Role) -> Style {
    if is_cursor { Role::Accent.bold() } else { otherwise.into() }
}
