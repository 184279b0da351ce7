//! Moving between rows and pages.

use super::{Effect, Page, Screen};
use crate::draft::Place;
use crate::model::{Close, Kind};
use crate::outcome::Ending;
use crate::rows::Row;
use crate::sheet::Field;

impl Screen {
    pub(crate) fn pages(&self) -> Vec<Page> {
        let review = self.sheet.form().flow.close.has_review().then_some(Page::Review);
        self.sheet.shown().map(Page::Question).chain(review).collect()
    }

    pub(super) fn go_to(&mut self, page: Page) {
        (self.page, self.filter) = (page, None);
        self.from_review &= page != Page::Review;
        self.viewport.open_page();
        let start = match page {
            Page::Question(question) => self.starting_row(question),
            Page::Review => Some(Row::Additional),
        };
        self.move_to(start.and_then(|row| self.rows().position(row)).unwrap_or(0));
    }

    /// The answer, or else the recommended choice.
    fn starting_row(&self, index: usize) -> Option<Row> {
        let question = self.sheet.question(index);
        let picked = self.sheet.selected(index).next().map(Row::Choice);
        let typed = self.sheet.other_counts(index).then_some(Row::Other);
        let recommended = || question.choices.iter().position(|choice| choice.recommended).map(Row::Choice);
        picked.or(typed).or_else(recommended).filter(|_| question.kind != Kind::Rank)
    }

    /// Goes back to a stored place, as far as it still exists.
    pub(super) fn return_to(&mut self, place: Place) {
        let page = place.question.map_or(Page::Review, Page::Question);
        if !self.pages().contains(&page) {
            return;
        }
        if page != self.page {
            self.go_to(page);
        }
        let Some(row) = place.row.and_then(|row| self.rows().position(row)) else { return };
        self.move_to(row);
        let on_row = self.question().zip(self.choice()).map(|(question, choice)| Field::ChoiceNote(question, choice));
        let fields =
            [self.field_of_row(), on_row, Some(self.question().map_or(Field::Additional, Field::QuestionNote))];
        if let Some(field) = place.editing.filter(|&field| fields.contains(&Some(field))) {
            self.edit(field);
        }
    }

    /// Puts the cursor on a row, or on the last one, and opens the editor of a row that is one.
    pub(super) fn move_to(&mut self, row: usize) {
        self.editing = None;
        self.set_cursor(row);
        let waits_for_enter = self.row() == Some(Row::Other) && !self.sheet.form().flow.type_on_arrival;
        if let Some(field) = self.field_of_row().filter(|_| !waits_for_enter) {
            self.edit(field);
        }
    }

    pub(super) fn set_cursor(&mut self, row: usize) {
        let row = row.min(self.rows().len().saturating_sub(1));
        if std::mem::replace(&mut self.cursor, row) != row {
            self.viewport.preview.scroll_by(isize::MIN);
        }
    }

    pub(super) fn step(&mut self, by: isize) {
        self.move_to(wrapped(self.cursor, by, self.rows().len()));
    }

    pub(super) fn page_by(&mut self, pages: isize) {
        if !self.viewport.list.overflows() {
            self.viewport.preview.page_by(pages);
        } else if self.row().is_some_and(|row| matches!(row, Row::Submit | Row::Cancel)) {
            self.viewport.list.page_by(pages);
        } else {
            let row = self.cursor.saturating_add_signed(pages * self.viewport.list.page());
            let last_choice = self.rows().choice_count().saturating_sub(1);
            self.move_to(if self.cursor < last_choice { row.min(last_choice) } else { row });
        }
    }

    pub(super) fn turn(&mut self, by: isize) {
        let pages = self.pages();
        let current = pages.iter().position(|&page| page == self.page).unwrap_or(0);
        if pages.len() > 1 {
            self.from_review = false;
            self.go_to(pages[wrapped(current, by, pages.len())]);
        } else {
            self.leave_editor();
        }
    }

    pub(super) fn reopen(&mut self, question: usize) {
        self.go_to(Page::Question(question));
        self.from_review = true;
    }

    /// Accepts the question's answer and moves on, or says why it cannot.
    pub(super) fn confirm(&mut self, question: usize) -> Effect {
        if let Err(problem) = self.sheet.confirm(question) {
            self.notice = Some(self.lang.problem(problem));
            if self.row() == Some(Row::Text) {
                self.edit(Field::Answer(question));
            }
            return Effect::None;
        }
        match (self.sheet.next_after(question, self.from_review), self.sheet.form().flow.close) {
            (Some(next), _) => self.go_to(Page::Question(next)),
            (None, Close::Direct | Close::Menu) => return self.submit(),
            (None, _) => self.go_to(Page::Review),
        }
        Effect::None
    }

    pub(super) fn submit(&mut self) -> Effect {
        let Some((question, problem)) = self.sheet.first_problem() else { return Effect::Finish(Ending::Submitted) };
        self.go_to(Page::Question(question));
        self.from_review = self.sheet.form().flow.close.has_review();
        self.notice = Some(self.lang.problem(problem));
        Effect::None
    }
}

pub(super) fn wrapped(index: usize, by: isize, len: usize) -> usize {
    (index + len).saturating_add_signed(by).checked_rem(len).unwrap_or(0)
}
