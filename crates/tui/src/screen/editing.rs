//! Opening and closing editors. The host does the typing; the text is stored here at every key.

use askform_core::{Command, Edit, Filter, Landing, Row, Slot};

use super::{ActiveScreen, Effect};
use crate::excerpt::Excerpt;
use crate::layout::Host;
use crate::row_list::wrapped;
use crate::scene::{Layer, Target};

impl ActiveScreen<'_> {
    pub(crate) fn open_editor(&mut self, slot: Slot) {
        if let Slot::Comment(_, _, last) = slot {
            self.reveal_line(last);
            self.state.is_in_outline = false;
        }
        self.state.editing = Some(Target::Slot(slot));
        (self.state.excerpt, self.memory.stray) = (Excerpt::last(self.draft.sheet.text(slot)), None);
        self.state.is_text_selected = self.draft.sheet.is_replaced_by_typing(slot);
        self.draft.sheet.text(slot).clone_into(&mut self.memory.text_before_edit);
    }

    /// The first input to a short default or to a secret replaces it, if that input is text. Any other keeps it.
    pub(crate) fn replace_selected(&mut self, is_text: bool) {
        let is_selected = std::mem::take(&mut self.state.is_text_selected);
        if let (true, Some(Target::Slot(slot))) = (is_selected && is_text, self.state.editing)
            && (self.draft.sheet.own_text(slot).is_none() || self.draft.sheet.is_secret(slot))
        {
            self.change(&Edit::write(slot, ""));
        }
    }

    pub(crate) fn open_note(&mut self, choice: Option<usize>) {
        let Some(question) = self.scene().question() else {
            self.set_cursor(self.scene().row_list().position(Row::Additional).unwrap_or(self.state.cursor));
            return self.open_editor(Slot::Additional);
        };
        let on_choice = choice.filter(|_| self.draft.sheet.form().flow.choice_notes);
        let slot = on_choice.map_or(Slot::QuestionNote(question), |choice| Slot::ChoiceNote(question, choice));
        if self.draft.sheet.takes_typing(slot) {
            self.open_editor(slot);
        }
    }

    pub(crate) fn put_back(&mut self) {
        let Some((slot, edit)) = self.scene().aside().map(|aside| (aside.slot, aside.put_back())) else { return };
        if self.change(&edit) && self.state.editing == Some(Target::Slot(slot)) {
            self.open_editor(slot);
        }
    }

    pub(crate) fn open_filter(&mut self) {
        (self.state.editing, self.state.excerpt) = (Some(Target::Filter), Excerpt::default());
    }

    pub(crate) fn clear_filter(&mut self) {
        let row = self.scene().row();
        self.state.filter = None;
        self.state.cursor = row.and_then(|row| self.scene().row_list().position(row)).unwrap_or(0);
    }

    pub(crate) fn set_text(&mut self, text: &str) {
        match self.state.editing {
            Some(Target::Slot(slot)) => {
                let old = self.draft.sheet.text(slot);
                let part = self.state.excerpt.range(old);
                if old[part.clone()] != *text {
                    self.change(&Edit::Write { slot, text: [&old[..part.start], text, &old[part.end..]].concat() });
                }
            }
            Some(Target::Filter) => self.filter_by(text),
            None => return,
        }
        let is_erased = self.whole_text().is_empty();
        if let Some(stray) = self.memory.stray.take_if(|_| is_erased) {
            self.state.editing = None;
            self.return_to(stray.from);
        }
    }

    pub(crate) fn filter_by(&mut self, query: &str) {
        match self.scene().question() {
            _ if query.is_empty() => self.clear_filter(),
            Some(question) if self.state.filter.as_ref().is_none_or(|old| old.query() != query) => {
                let filter = Filter::new(&self.draft.sheet, question, query);
                self.state.cursor = filter.best();
                self.state.filter = Some(filter);
                self.viewport.open_preview();
            }
            _ => {}
        }
        self.note_unmatched_words();
    }

    /// A paste goes where typed words would. It never acts as keys.
    pub(crate) fn paste(&mut self) -> Effect {
        if self.state.layer == Layer::Folded && self.memory.has_host_editor {
            return Effect::ToHost;
        }
        self.state.layer = Layer::Form;
        if self.state.editing.is_none()
            && let Some(slot) = self.scene().slot_of_row()
        {
            self.open_editor(slot);
        }
        if self.state.editing.is_none() && self.takes_words() {
            self.place_words("");
        }
        self.memory.line.close_text(Landing::Invited);
        self.state.notice = None;
        self.replace_selected(true);
        if self.state.editing.is_some() { Effect::ToEditor } else { Effect::None }
    }

    /// A key that is no command. An arrow at the edge of a row's editor leaves it for the next row.
    pub(crate) fn editor_key(&mut self, key: &str, host: &dyn Host) -> Effect {
        let by = match key {
            "up" | "ctrl+p" => -1,
            "down" | "ctrl+n" => 1,
            _ => return Effect::ToEditor,
        };
        if self.state.editing == Some(Target::Filter) {
            self.set_cursor(wrapped(self.state.cursor, by, self.scene().row_list().choice_count()));
            return Effect::None;
        }
        let shape = host.editor(self.viewport.editor_width);
        let at_edge = if by < 0 { shape.cursor_line == 0 } else { shape.cursor_line + 1 >= shape.lines };
        if at_edge && let Some(excerpt) = self.state.excerpt.neighbour(self.whole_text(), by) {
            self.state.excerpt = excerpt;
            return Effect::None;
        }
        if !at_edge
            || self.state.editing != self.scene().slot_of_row().map(Target::Slot)
            || self.scene().row_list().len() == 1
        {
            return Effect::ToEditor;
        }
        if by < 0 && self.state.cursor == 0 && self.scene().document().is_some() {
            self.jump_to(self.state.line);
        } else {
            self.step(by);
        }
        Effect::None
    }

    pub(crate) fn leave_editor(&mut self) {
        (self.state.editing, self.state.has_left_editor) = (None, true);
        if let Some(stray) = self.memory.stray.take() {
            self.end_unmatched_words(&stray);
        }
    }

    pub(crate) fn discard_edit(&mut self) {
        // Words that landed here by themselves were never an edit to discard.
        if self.memory.stray.is_some() {
            return self.leave_editor();
        }
        match self.state.editing.take() {
            Some(Target::Slot(slot)) => drop(self.change(&Edit::write(slot, &self.memory.text_before_edit))),
            Some(Target::Filter) => self.clear_filter(),
            None => {}
        }
    }

    pub(crate) fn save_editor(&mut self) -> Effect {
        if self.steps_back_from_editor() {
            return self.run(Command::StepBack);
        }
        let has_no_match = self.state.editing == Some(Target::Filter) && self.scene().row_list().choice_count() == 0;
        if has_no_match && self.memory.stray.is_none() {
            // The cursor would be left on a row that the user has not aimed at.
            return Effect::None;
        }
        let (target, stray) = (self.state.editing.take(), self.memory.stray.take());
        if let Some(stray) = &stray {
            if let (Some(question), Some(edits)) = (self.scene().question(), self.named_choice(stray)) {
                for edit in &edits {
                    self.change(edit);
                }
                self.go_to(self.state.page);
                self.move_to(self.state.cursor);
                return self.confirm(question);
            }
            self.end_unmatched_words(stray);
        }
        if target == Some(Target::Slot(Slot::Additional)) && self.scene().row() == Some(Row::Additional) {
            return self.submit();
        }
        if let Some(Target::Slot(Slot::Asks(_))) = target {
            return self.run(Command::Confirm);
        }
        let Some(Target::Slot(slot @ Slot::Answer(question))) = target else { return Effect::None };
        let traits = self.draft.sheet.question(question).traits();
        // The Next row is one further down when there is an Other row, so an empty Other stands in for it.
        let stands_for_next = traits.picks_many && self.draft.sheet.form().flow.next_row;
        if self.draft.sheet.written(slot).is_none() && !traits.is_typed && !stands_for_next {
            return Effect::None;
        }
        if traits.picks_one {
            self.change(&Edit::PreferText { question });
        }
        // Words that landed here by themselves say nothing of the ticks beside them.
        if stray.is_some() && traits.picks_many && self.draft.sheet.problem(question).is_none() {
            return self.advance(question);
        }
        self.confirm(question)
    }

    /// In a tool that has a key for stepping back, that and Enter do so from an empty answer.
    pub(crate) fn steps_back_from_editor(&self) -> bool {
        let is_empty_answer = self.scene().row() == Some(Row::Text)
            && self.state.editing == self.scene().slot_of_row().map(Target::Slot)
            && self.whole_text().is_empty();
        is_empty_answer && self.state.keymap.keys(Command::StepBack).next().is_some()
    }
}
