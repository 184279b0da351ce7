//! Ways past a question that are quicker than answering it: taking the recommendations, delegating and asking back.

use super::answers::{AnswerState, Standing};
use super::changes::{Changes, MarksChange};
use super::edit::Edit;
use super::model::{Question, Shortcuts};
use super::place::Slot;
use super::sheet::Sheet;

/// How a question was dealt with, where that was not by a considered answer alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub is_accepted: bool,
    pub is_delegated: bool,
    pub asks: Option<String>,
    /// For a question with rows: each option, with the rows that have it.
    pub groups: Vec<(String, Vec<String>)>,
    /// Their paths.
    pub images: Vec<String>,
}

impl Question {
    /// The recommended choices or else the default ones, unless there is nothing to suggest.
    fn suggestion(&self) -> Option<Vec<usize>> {
        let recommended = self.choices.iter().enumerate().filter(|(_, choice)| choice.recommended);
        let recommended: Vec<usize> = recommended.map(|(index, _)| index).collect();
        // A favourite is no ranking.
        if !recommended.is_empty() && !self.kind.traits().is_ordered {
            return Some(recommended);
        }
        (!self.default_choices.is_empty() || self.default_text.is_some()).then(|| self.default_choices.clone())
    }
}

impl Sheet {
    #[doc(hidden)]
    #[must_use]
    pub fn offering(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, ..self }
    }

    #[doc(hidden)]
    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }

    #[doc(hidden)]
    pub fn manner(&self, question: usize) -> Manner {
        let marks = self.marks(question);
        let was_bulk = if marks.cells.is_empty() {
            marks.standing == Standing::Accepted
        } else {
            !marks.cells.iter().any(u8::is_ascii_lowercase)
        };
        let is_accepted = was_bulk
            && self.state(question) == AnswerState::Answered
            && self.own_text(Slot::Answer(question)).is_none();
        Manner {
            is_accepted,
            is_delegated: self.is_delegated(question) && self.is_shown(question),
            asks: self.written(Slot::Asks(question)).map(str::to_owned),
            groups: self.groups(question),
            images: self.images(question).into_iter().map(str::to_owned).collect(),
        }
    }

    #[doc(hidden)]
    pub fn is_delegated(&self, question: usize) -> bool {
        self.marks(question).standing == Standing::Delegated
    }

    pub(crate) fn asks_back(&self, question: usize) -> bool {
        self.written(Slot::Asks(question)).is_some()
    }

    /// Whether the user has done nothing about it yet. Notes do not count.
    #[doc(hidden)]
    pub fn is_open(&self, question: usize) -> bool {
        let has_open_rows = self.open_rows(question) > 0 && !self.is_delegated(question) && !self.is_carried(question);
        self.is_shown(question) && (has_open_rows || !self.has_own_answer(question)) && !self.asks_back(question)
    }

    #[doc(hidden)]
    pub fn can_accept(&self) -> bool {
        self.shortcuts.accept
            && self.shown().any(|index| {
                self.is_open(index)
                    && (self.suggested_cells(index).next().is_some() || self.question(index).suggestion().is_some())
            })
    }

    /// In order, so that the follow-ups that it brings up are taken too.
    pub(super) fn accept_rest(&mut self) {
        for index in 0..self.form().questions.len() {
            if self.is_open(index) && self.grid(index).is_some() {
                self.accept_rows(index);
            } else if self.is_open(index)
                && let Some(choices) = self.question(index).suggestion()
            {
                let before = self.answers.marks[index].clone();
                self.select(index, &choices, Standing::Accepted);
                if self.problem(index).is_some() {
                    self.answers.marks[index] = before;
                }
                self.update_follow_ups(index);
            }
        }
    }

    /// Rows that have an answer keep it.
    pub(super) fn delegate(&mut self, question: usize) {
        if self.grid(question).is_none() {
            self.select(question, &[], Standing::Delegated);
        } else if self.open_rows(question) > 0 && !self.is_carried(question) {
            self.answers.marks_mut(question).standing = Standing::Delegated;
        }
    }

    pub(super) fn delegate_rest(&mut self) {
        for index in 0..self.form().questions.len() {
            if self.is_open(index) {
                self.delegate(index);
                self.update_follow_ups(index);
            }
        }
    }

    /// The edit that takes a shortcut back, except where the user has answered since. `undo` was made right after it.
    #[doc(hidden)]
    pub fn without_shortcut(&self, mut undo: Changes) -> Edit {
        let is_shortcut =
            |question: usize| matches!(self.marks(question).standing, Standing::Accepted | Standing::Delegated);
        undo.marks.retain(|change| self.grid(change.question).is_some() || is_shortcut(change.question));
        for change in undo.marks.iter_mut().filter(|change| self.grid(change.question).is_some()) {
            *change = MarksChange::new(
                change.question,
                &self.rows_without_shortcut(change.question, change.cells.as_bytes()),
            );
        }
        Edit::Restore { changes: undo }
    }
}
