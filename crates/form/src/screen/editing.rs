//! Opening and closing editors. The host does the typing; the text is stored here at every key.

use super::navigation::wrapped;
use super::{Effect, Layer, Screen, Target};
use crate::filter::Filter;
use crate::line::Host;
use crate::model::Kind;
use crate::rows::Row;
use crate::sheet::Field;

impl Screen {
    /// The field of the cursor's row, if that row is one to type in.
    pub(super) fn field_of_row(&self) -> Option<Field> {
        match self.row()? {
            Row::Other | Row::Text => self.question().map(Field::Answer),
            Row::Additional => Some(Field::Additional),
            _ => None,
        }
    }

    pub(super) fn edit(&mut self, field: Field) {
        self.editing = Some(Target::Field(field));
        self.sheet.text(field).clone_into(&mut self.text_before_edit);
    }

    pub(super) fn open_note(&mut self, choice: Option<usize>) {
        match (self.question(), choice.filter(|_| self.sheet.form().flow.choice_notes)) {
            (Some(question), Some(choice)) => self.edit(Field::ChoiceNote(question, choice)),
            (Some(question), None) => self.edit(Field::QuestionNote(question)),
            (None, _) => {
                self.set_cursor(self.rows().position(Row::Additional).unwrap_or(self.cursor));
                self.edit(Field::Additional);
            }
        }
    }

    pub(super) fn open_filter(&mut self) {
        self.editing = Some(Target::Filter);
    }

    pub(super) fn clear_filter(&mut self) {
        let row = self.row();
        self.filter = None;
        self.cursor = row.and_then(|row| self.rows().position(row)).unwrap_or(0);
    }

    pub(super) fn set_text(&mut self, text: &str) {
        match (self.editing, self.question()) {
            (Some(Target::Field(field)), _) => self.sheet.set_text(field, text),
            (Some(Target::Filter), _) if text.is_empty() => self.clear_filter(),
            (Some(Target::Filter), Some(question)) if self.filter.as_ref().is_none_or(|old| old.query() != text) => {
                let filter = Filter::new(&self.sheet, question, text);
                self.cursor = filter.best();
                self.filter = Some(filter);
                self.viewport.preview.scroll_by(isize::MIN);
            }
            _ => {}
        }
    }

    /// A paste goes into the open editor, or into the row's. It never acts as keys.
    pub(super) fn paste(&mut self) -> Effect {
        if self.layer != Layer::Form {
            return Effect::Ignored;
        }
        if let Some(field) = self.field_of_row().filter(|_| self.editing.is_none()) {
            self.edit(field);
        }
        self.notice = self.editing.is_none().then(|| self.lang.text("status.pasteIgnored").to_owned());
        if self.editing.is_some() { Effect::ToEditor } else { Effect::None }
    }

    /// A key that is no command. An arrow at the edge of a row's editor leaves it for the next row.
    pub(super) fn editor_key(&mut self, key: &str, host: &dyn Host) -> Effect {
        let by = match key {
            "up" => -1,
            "down" => 1,
            _ => return Effect::ToEditor,
        };
        if self.editing == Some(Target::Filter) {
            self.set_cursor(wrapped(self.cursor, by, self.rows().choice_count()));
            return Effect::None;
        }
        let shape = host.editor(self.viewport.editor_width);
        let at_edge = if by < 0 { shape.cursor_line == 0 } else { shape.cursor_line + 1 >= shape.lines };
        if !at_edge || self.editing != self.field_of_row().map(Target::Field) || self.rows().len() == 1 {
            return Effect::ToEditor;
        }
        self.step(by);
        Effect::None
    }

    pub(super) fn leave_editor(&mut self) {
        self.editing = None;
    }

    pub(super) fn discard_edit(&mut self) {
        match self.editing.take() {
            Some(Target::Field(field)) => self.sheet.set_text(field, &self.text_before_edit),
            Some(Target::Filter) => self.clear_filter(),
            None => {}
        }
    }

    pub(super) fn save_editor(&mut self) -> Effect {
        let target = self.editing.take();
        if target == Some(Target::Field(Field::Additional)) && self.row() == Some(Row::Additional) {
            return self.submit();
        }
        let Some(Target::Field(field @ Field::Answer(question))) = target else { return Effect::None };
        let kind = self.sheet.question(question).kind;
        // The Next row is one further down when there is an Other row, so an empty Other stands in for it.
        let stands_for_next = kind == Kind::Checkbox && self.sheet.form().flow.next_row;
        if self.sheet.written(field).is_none() && kind != Kind::Text && !stands_for_next {
            return Effect::None;
        }
        if kind == Kind::Radio {
            self.sheet.prefer_other(question);
        }
        self.confirm(question)
    }
}
