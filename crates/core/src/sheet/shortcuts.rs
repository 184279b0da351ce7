//! Ways past a question that are quicker than answering it: taking the recommendations, delegating and asking back.

use super::answers::{AnswerState, Decision};
use super::changes::{Changes, MarksChange};
use crate::shapes::Cells;
use crate::sheet::Selection;
use crate::{LastTime, Sheet, Slot};

impl Sheet {
    /// Whether its whole answer is the asker's suggestion, taken with the rest in one key.
    pub(crate) fn is_accepted(&self, question: usize) -> bool {
        let marks = self.marks(question);
        marks.cells().map_or(marks.decision == Decision::Accepted, Cells::are_all_accepted)
            && self.state(question) == AnswerState::Answered
            && self.own_text(Slot::Answer(question)).is_none()
    }

    pub fn is_delegated(&self, question: usize) -> bool {
        self.marks(question).decision == Decision::Delegated
    }

    /// Whether its additional text can be sent by itself, as a reply that submits nothing.
    pub fn can_reply(&self) -> bool {
        self.form.flow.takes_reply() && self.written(Slot::Additional).is_some()
    }

    pub fn asks_back(&self, question: usize) -> bool {
        self.written(Slot::Asks(question)).is_some()
    }

    /// Whether the user has done nothing about it yet. Notes do not count.
    pub fn is_open(&self, question: usize) -> bool {
        let has_open_rows = self.has_open_rows(question) && !self.is_delegated(question) && !self.is_carried(question);
        self.is_shown(question)
            && (has_open_rows || !self.has_own_answer(question))
            && !self.asks_back(question)
            && !self.is_answered_by_comments(question)
    }

    fn has_open_rows(&self, question: usize) -> bool {
        self.rows_of(question).is_some_and(|rows| self.count(question) < rows.suggested.len())
    }

    pub fn last_time(&self, question: usize) -> Option<&LastTime> {
        self.form.last_time.iter().find(|last| last.question == question)
    }

    /// Whether it is open, and its recommendation goes against what the user said last time. No key for all the rest
    /// deals with such a question.
    pub fn is_held_back(&self, index: usize) -> bool {
        let question = self.question(index);
        let differs = |last: &LastTime| match question.default_text() {
            Some(text) => text.trim() != &*last.answer,
            None => question.shape.rules().suggestion().is_some_and(|it| !last.is_on_options || it != last.choices),
        };
        self.last_time(index).is_some_and(differs) && self.is_open(index)
    }

    pub fn first_held_back(&self) -> Option<usize> {
        self.shown().find(|&question| self.is_held_back(question))
    }

    /// Whether a key for all the rest applies to it.
    fn is_among_rest(&self, question: usize) -> bool {
        self.is_open(question) && !self.is_held_back(question)
    }

    pub fn can_accept(&self) -> bool {
        let has_suggestion = |index: usize| match self.rows_of(index).zip(self.marks(index).cells()) {
            Some((rows, cells)) => rows.open_suggestions(cells).next().is_some(),
            None => self.question(index).shape.rules().suggestion().is_some(),
        };
        self.form.shortcuts.accept && self.shown().any(|index| self.is_among_rest(index) && has_suggestion(index))
    }

    /// It goes in order, so that the follow-ups that it brings up are taken too.
    pub(super) fn accept_rest(&mut self) {
        for index in 0..self.form.questions.len() {
            if self.is_among_rest(index) {
                self.accept(index);
                self.update_follow_ups(index);
            }
        }
    }

    fn accept(&mut self, index: usize) {
        let before = self.answers.marks[index].clone();
        if let Some((rows, cells)) = self.form.questions[index].rows().zip(before.cells()) {
            for (row, option) in rows.open_suggestions(cells) {
                let marks = self.answers.marks_mut(index);
                if let Selection::Rows(cells) = &mut marks.selection {
                    cells.set(row, Some(option), true);
                }
                marks.decision = Decision::Accepted;
            }
        } else if let Some(choices) = self.question(index).shape.rules().suggestion() {
            self.select(index, &choices, Decision::Accepted);
            if self.problem(index).is_some() {
                self.answers.marks[index] = before;
            }
        }
    }

    /// Rows that have an answer keep it.
    pub(super) fn delegate(&mut self, question: usize) {
        if self.rows_of(question).is_none() {
            self.select(question, &[], Decision::Delegated);
        } else if self.has_open_rows(question) && !self.is_carried(question) {
            self.answers.marks_mut(question).decision = Decision::Delegated;
        }
    }

    pub(super) fn delegate_rest(&mut self) {
        for index in 0..self.form().questions.len() {
            if self.is_among_rest(index) {
                self.delegate(index);
                self.update_follow_ups(index);
            }
        }
    }

    /// Of the changes that reverse a shortcut, those that take back nothing that the user has answered since.
    pub(crate) fn without_shortcut(&self, mut reverse: Changes) -> Changes {
        reverse.marks.retain_mut(|change| {
            let (mut marks, earlier) =
                (self.marks(change.question).clone(), change.marks(self.question(change.question)));
            let (Selection::Rows(cells), Some(earlier)) = (&mut marks.selection, earlier.cells()) else {
                return matches!(marks.decision, Decision::Accepted | Decision::Delegated);
            };
            cells.take_back_accepted(earlier);
            marks.decision = if cells.are_all_open() { Decision::Open } else { Decision::Decided };
            *change = MarksChange::new(change.question, &marks);
            true
        });
        reverse
    }
}
