//! Opening and closing editors. The host does the typing; the text is stored here at every key.

use super::{Effect, Screen};
use crate::base::Command;
use crate::state::{Edit, Row, Slot};
use crate::terminal::excerpt::Excerpt;
use crate::terminal::filter::Filter;
use crate::terminal::layout::Host;
use crate::terminal::rows::wrapped;
use crate::terminal::scene::{Layer, Target};
use crate::terminal::typed_line::Landing;

impl Screen {
    pub(super) fn open_editor(&mut self, slot: Slot) {
        self.scene.editing = Some(Target::Slot(slot));
        (self.scene.excerpt, self.stray) = (Excerpt::last(self.scene.sheet.text(slot)), None);
        let text = self.scene.sheet.text(slot);
        let is_short_default = self.scene.sheet.own_text(slot).is_none() && !text.contains('\n');
        self.scene.is_text_selected =
            self.scene.sheet.written(slot).is_some() && (is_short_default || self.scene.sheet.is_secret(slot));
        text.clone_into(&mut self.text_before_edit);
    }

    /// The first input to a short default or to a secret replaces it, if that input is text. Any other keeps it.
    pub(super) fn replace_selected(&mut self, is_text: bool) {
        let is_selected = std::mem::take(&mut self.scene.is_text_selected);
        if let (true, Some(Target::Slot(slot))) = (is_selected && is_text, self.scene.editing)
            && (self.scene.sheet.own_text(slot).is_none() || self.scene.sheet.is_secret(slot))
        {
            self.change(&Edit::write(slot, ""));
        }
    }

    pub(super) fn open_note(&mut self, choice: Option<usize>) {
        match (self.scene.question(), choice) {
            (Some(question), choice) => {
                let on_choice = choice.filter(|_| self.scene.sheet.form().flow.choice_notes);
                let slot = on_choice.map_or(Slot::QuestionNote(question), |choice| Slot::ChoiceNote(question, choice));
                if self.scene.sheet.takes_typing(slot) {
                    self.open_editor(slot);
                }
            }
            (None, _) => {
                self.set_cursor(self.scene.rows().position(Row::Additional).unwrap_or(self.scene.cursor));
                self.open_editor(Slot::Additional);
            }
        }
    }

    pub(super) fn open_filter(&mut self) {
        (self.scene.editing, self.scene.excerpt) = (Some(Target::Filter), Excerpt::default());
    }

    pub(super) fn clear_filter(&mut self) {
        let row = self.scene.row();
        self.scene.filter = None;
        self.scene.cursor = row.and_then(|row| self.scene.rows().position(row)).unwrap_or(0);
    }

    pub(super) fn set_text(&mut self, text: &str) {
        match self.scene.editing {
            Some(Target::Slot(slot)) => {
                let old = self.scene.sheet.text(slot);
                let part = self.scene.excerpt.range(old);
                if old[part.clone()] != *text {
                    self.change(&Edit::Write { slot, text: [&old[..part.start], text, &old[part.end..]].concat() });
                }
            }
            Some(Target::Filter) => self.filter_by(text),
            None => return,
        }
        let is_erased = self.whole_text().is_empty();
        if let Some(stray) = self.stray.take_if(|_| is_erased) {
            self.scene.editing = None;
            self.return_to(stray.from);
        }
    }

    pub(super) fn filter_by(&mut self, query: &str) {
        match self.scene.question() {
            _ if query.is_empty() => self.clear_filter(),
            Some(question) if self.scene.filter.as_ref().is_none_or(|old| old.query() != query) => {
                let filter = Filter::new(&self.scene.sheet, question, query);
                self.scene.cursor = filter.best();
                self.scene.filter = Some(filter);
                self.viewport.open_preview();
            }
            _ => {}
        }
        self.note_unmatched_words();
    }

    /// A paste goes where typed words would. It never acts as keys.
    pub(super) fn paste(&mut self) -> Effect {
        if self.scene.layer == Layer::Folded && self.has_host_editor {
            return Effect::ToHost;
        }
        self.scene.layer = Layer::Form;
        if self.scene.editing.is_none()
            && let Some(slot) = self.scene.slot_of_row()
        {
            self.open_editor(slot);
        }
        if self.scene.editing.is_none() && self.takes_words() {
            self.place_words("");
        }
        self.line.close_text(Landing::Invited);
        self.scene.notice = None;
        self.replace_selected(true);
        if self.scene.editing.is_some() { Effect::ToEditor } else { Effect::None }
    }

    /// A key that is no command. An arrow at the edge of a row's editor leaves it for the next row.
    pub(super) fn editor_key(&mut self, key: &str, host: &dyn Host) -> Effect {
        let by = match key {
            "up" | "ctrl+p" => -1,
            "down" | "ctrl+n" => 1,
            _ => return Effect::ToEditor,
        };
        if self.scene.editing == Some(Target::Filter) {
            self.set_cursor(wrapped(self.scene.cursor, by, self.scene.rows().choice_count()));
            return Effect::None;
        }
        let shape = host.editor(self.viewport.editor_width);
        let at_edge = if by < 0 { shape.cursor_line == 0 } else { shape.cursor_line + 1 >= shape.lines };
        if at_edge && let Some(excerpt) = self.scene.excerpt.neighbour(self.whole_text(), by) {
            self.scene.excerpt = excerpt;
            return Effect::None;
        }
        if !at_edge || self.scene.editing != self.scene.slot_of_row().map(Target::Slot) || self.scene.rows().len() == 1
        {
            return Effect::ToEditor;
        }
        if by < 0 && self.scene.cursor == 0 && self.scene.paper().is_some() {
            self.go_to_line(self.scene.line);
        } else {
            self.step(by);
        }
        Effect::None
    }

    pub(super) fn leave_editor(&mut self) {
        (self.scene.editing, self.scene.has_left_editor) = (None, true);
        if let Some(stray) = self.stray.take() {
            self.end_unmatched_words(&stray);
        }
    }

    pub(super) fn discard_edit(&mut self) {
        // Words that landed here by themselves were never an edit to discard.
        if self.stray.is_some() {
            return self.leave_editor();
        }
        match self.scene.editing.take() {
            Some(Target::Slot(slot)) => drop(self.change(&Edit::write(slot, &self.text_before_edit))),
            Some(Target::Filter) => self.clear_filter(),
            None => {}
        }
    }

    pub(super) fn save_editor(&mut self) -> Effect {
        if self.steps_back_from_editor() {
            return self.run(Command::StepBack);
        }
        let has_no_match = self.scene.editing == Some(Target::Filter) && self.scene.rows().choice_count() == 0;
        if has_no_match && self.stray.is_none() {
            // The cursor would be left on a row that the user has not aimed at.
            return Effect::None;
        }
        let (target, stray) = (self.scene.editing.take(), self.stray.take());
        if let Some(stray) = &stray {
            if let (Some(question), Some(edits)) = (self.scene.question(), self.named_choice(stray)) {
                edits.iter().for_each(|edit| _ = self.change(edit));
                self.go_to(self.scene.page);
                self.move_to(self.scene.cursor);
                return self.confirm(question);
            }
            self.end_unmatched_words(stray);
        }
        if target == Some(Target::Slot(Slot::Additional)) && self.scene.row() == Some(Row::Additional) {
            return self.submit();
        }
        if let Some(Target::Slot(Slot::Asks(_))) = target {
            return self.run(Command::Confirm);
        }
        let Some(Target::Slot(slot @ Slot::Answer(question))) = target else { return Effect::None };
        let traits = self.scene.sheet.question(question).kind.traits();
        // The Next row is one further down when there is an Other row, so an empty Other stands in for it.
        let stands_for_next = traits.picks_many && self.scene.sheet.form().flow.next_row;
        if self.scene.sheet.written(slot).is_none() && !traits.is_typed && !stands_for_next {
            return Effect::None;
        }
        if traits.picks_one {
            self.change(&Edit::PreferText { question });
        }
        // Words that landed here by themselves say nothing of the ticks beside them.
        if stray.is_some() && traits.picks_many && self.scene.sheet.problem(question).is_none() {
            return self.advance(question);
        }
        self.confirm(question)
    }

    /// In a tool that has a key for stepping back, that and Enter do so from an empty answer.
    pub(super) fn steps_back_from_editor(&self) -> bool {
        let is_empty_answer = self.scene.row() == Some(Row::Text)
            && self.scene.editing == self.scene.slot_of_row().map(Target::Slot)
            && self.whole_text().is_empty();
        is_empty_answer && self.scene.keymap.keys(Command::StepBack).next().is_some()
    }
}
