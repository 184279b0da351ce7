//! The mouse. Nothing here can end the form.

use askform_core::Row;

use super::{ActiveScreen, Effect};
use crate::scene::Layer;
use crate::view::Hit;

impl ActiveScreen<'_> {
    pub(crate) fn click(&mut self, x: usize, y: usize) {
        self.state.notice = None;
        match (self.state.layer, self.viewport.hit(x, y)) {
            (Layer::Folded, _) => self.state.layer = Layer::Form,
            // Keys may have changed the form since the frame that was clicked.
            (Layer::Form, Some(Hit::Tab(page))) if self.scene().pages().contains(&page) => {
                self.memory.from_review = false;
                self.go_to(page);
            }
            (Layer::Form, Some(Hit::Row(page, row))) if page == self.state.page => {
                let Some(index) = self.scene().row_list().position(row) else { return };
                self.move_to(index);
                match row {
                    Row::Recap(question) => self.reopen(question),
                    Row::Choice(_) if self.scene().asked_rows().is_some() => {}
                    _ => self.mark(),
                }
            }
            (Layer::Form, Some(Hit::Cell(page, row, option))) if page == self.state.page => {
                self.move_to(self.scene().row_list().position(Row::Choice(row)).unwrap_or(self.state.cursor));
                self.assign(vec![row], Some(option));
            }
            (Layer::Form, Some(Hit::Part(page, line))) if page == self.state.page => {
                (self.state.anchor, self.state.is_in_outline) = (None, false);
                self.jump_to(line);
            }
            (Layer::Form, Some(Hit::Line(page, line))) if page == self.state.page => {
                let is_again = self.state.is_in_document && self.state.line == line;
                self.go_to_line(line);
                self.state.is_in_outline = false;
                let body =
                    self.scene().document().and_then(|it| it.file_at(line)).map_or(line, |file| file.body.max(line));
                if self.state.shown.fold_at(body).is_some() {
                    self.toggle_folds(false);
                } else if is_again {
                    self.open_comment();
                }
            }
            _ => {}
        }
    }

    pub(crate) fn wheel(&mut self, x: usize, y: usize, lines: isize) -> Effect {
        match (self.state.layer, self.viewport.hit(x, y)) {
            (Layer::Guide | Layer::Reader, _) => self.viewport.pager.scroll_by(lines),
            (Layer::Form, Some(Hit::Preview)) if self.viewport.preview.overflows() => {
                self.viewport.preview.scroll_by(lines);
            }
            (Layer::Form, Some(Hit::Line(..))) if self.state.editing.is_none() => {
                let (rows, row) = (&self.state.shown.rows, self.viewport.list.edge(lines).saturating_add_signed(lines));
                self.go_to_line(rows.get(row).copied().unwrap_or(usize::MAX));
            }
            (Layer::Form, Some(Hit::Row(..) | Hit::Cell(..))) if self.viewport.list.overflows() => {
                if self.scene().question().is_none() {
                    self.viewport.list.scroll_by(lines.signum());
                } else if self.state.editing.is_none() {
                    // The cursor never leaves the screen, so it leads the scrolling.
                    let row = self.viewport.list.edge(lines).saturating_add_signed(lines);
                    self.set_cursor(row);
                }
            }
            _ => return Effect::Ignored,
        }
        Effect::None
    }
}
