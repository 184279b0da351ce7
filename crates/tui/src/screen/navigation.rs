//! Moving between rows and pages.

use askform_core::{Close, Edit, Ending, Place, Row, Slot};

use super::{ActiveScreen, Effect};
use crate::row_list::wrapped;
use crate::scene::Page;

impl ActiveScreen<'_> {
    pub(crate) fn go_to(&mut self, page: Page) {
        (self.state.page, self.state.filter) = (page, None);
        self.memory.from_review &= page != Page::Review;
        self.viewport.open_page();
        let start = match page {
            Page::Question(question) => self.starting_row(question),
            Page::Review => Some(Row::Additional),
        };
        self.move_to(start.and_then(|row| self.scene().row_list().position(row)).unwrap_or(0));
        self.go_to_open_row();
        self.open_document();
    }

    /// The answer, or else the recommended choice.
    fn starting_row(&self, index: usize) -> Option<Row> {
        let question = self.draft.sheet.question(index);
        if question.traits().is_ordered || self.scene().asked_rows().is_some() {
            return None;
        }
        let picked = self.draft.sheet.selected(index).next().map(Row::Choice);
        let typed = self.draft.sheet.text_counts(index).then_some(Row::Other);
        let recommended = || question.choices().iter().position(|choice| choice.recommended).map(Row::Choice);
        picked.or(typed).or_else(recommended)
    }

    /// Goes back to a stored place, as far as it still exists.
    pub(crate) fn return_to(&mut self, place: Place) {
        let page = place.question.map_or(Page::Review, Page::Question);
        if !self.scene().pages().contains(&page) {
            return;
        }
        if page != self.state.page {
            self.go_to(page);
        }
        let Some(row) = place.row.and_then(|row| self.scene().row_list().position(row)) else { return };
        self.move_to(row);
        if let Some(line) = place.line {
            let is_written = matches!(place.editing, Some(Slot::Comment(..)));
            if is_written {
                self.reveal_line(line);
            }
            self.go_to_line(line);
        }
        let comment = place.editing.filter(|&slot| {
            matches!(slot, Slot::Comment(question, _, to) if (Some(question), Some(to)) == (place.question, place.line))
                && self.draft.sheet.has_slot(slot)
        });
        let on_row = self
            .scene()
            .question()
            .zip(self.scene().choice())
            .map(|(question, choice)| Slot::ChoiceNote(question, choice));
        let slots = [
            self.scene().slot_of_row(),
            on_row,
            comment,
            Some(self.scene().question().map_or(Slot::Additional, Slot::QuestionNote)),
        ];
        if let Some(slot) = place.editing.filter(|&slot| slots.contains(&Some(slot))) {
            self.open_editor(slot);
        }
    }

    /// Puts the cursor on a row, or on the last one, and opens the editor of a row that is one.
    pub(crate) fn move_to(&mut self, row: usize) {
        (self.state.editing, self.state.has_left_editor, self.memory.stray) = (None, false, None);
        if std::mem::take(&mut self.state.is_in_document) {
            (self.state.anchor, self.state.search, self.state.is_in_outline) = (None, None, false);
        }
        self.set_cursor(row);
        let waits_for_enter = match self.scene().row() {
            Some(Row::Other) => !self.draft.sheet.form().flow.type_on_arrival,
            row => row == Some(Row::Chat),
        };
        if !waits_for_enter && let Some(slot) = self.scene().slot_of_row() {
            self.open_editor(slot);
        }
    }

    pub(crate) fn set_cursor(&mut self, row: usize) {
        let row = row.min(self.scene().row_list().len().saturating_sub(1));
        if std::mem::replace(&mut self.state.cursor, row) != row {
            self.viewport.open_preview();
        }
    }

    pub(crate) fn step(&mut self, by: isize) {
        self.move_to(wrapped(self.state.cursor, by, self.scene().row_list().len()));
    }

    pub(crate) fn page_by(&mut self, pages: isize) {
        if !self.viewport.list.overflows() {
            self.viewport.preview.page_by(pages);
        } else if self.scene().row().is_some_and(|row| matches!(row, Row::Submit | Row::Cancel)) {
            self.viewport.list.page_by(pages);
        } else {
            let row = self.state.cursor.saturating_add_signed(pages * self.viewport.list.page());
            let last_choice = self.scene().row_list().choice_count().saturating_sub(1);
            self.move_to(if self.state.cursor < last_choice { row.min(last_choice) } else { row });
        }
    }

    pub(crate) fn turn(&mut self, by: isize) {
        let pages = self.scene().pages();
        let current = pages.iter().position(|&page| page == self.state.page).unwrap_or(0);
        if pages.len() > 1 {
            self.memory.from_review = false;
            self.go_to(pages[wrapped(current, by, pages.len())]);
        } else {
            self.leave_editor();
        }
    }

    pub(crate) fn reopen(&mut self, question: usize) {
        self.go_to(Page::Question(question));
        self.memory.from_review = true;
    }

    /// Accepts the question's answer and moves on, or says why it cannot.
    pub(crate) fn confirm(&mut self, question: usize) -> Effect {
        if !self.change(&Edit::Confirm { question }) {
            self.go_to_open_row();
            if self.scene().row() == Some(Row::Text) {
                self.open_editor(Slot::Answer(question));
            }
            return Effect::None;
        }
        self.advance(question)
    }

    pub(crate) fn step_back(&mut self) {
        let earlier = self.draft.sheet.shown().rfind(|&earlier| Some(earlier) < self.scene().question());
        match earlier {
            Some(earlier) => self.go_to(Page::Question(earlier)),
            None => self.state.notice = Some(self.state.lang.text("problem.required").to_owned()),
        }
    }

    pub(crate) fn advance(&mut self, question: usize) -> Effect {
        match (self.draft.sheet.next_after(question, self.memory.from_review), self.draft.sheet.form().flow.close) {
            (Some(next), _) => self.go_to(Page::Question(next)),
            (None, Close::Direct | Close::Menu) => return self.submit(),
            (None, _) => self.go_to(Page::Review),
        }
        Effect::None
    }

    pub(crate) fn submit(&mut self) -> Effect {
        let Some((question, problem)) = self.draft.sheet.first_problem() else {
            return Effect::Finish(Ending::Submitted);
        };
        self.go_to(Page::Question(question));
        self.memory.from_review = self.draft.sheet.form().flow.close.has_review();
        self.state.notice = Some(problem.explain(self.state.lang));
        Effect::None
    }
}
