//! Choosing, ticking and ranking, all of which can be undone.

use super::Screen;
use crate::filter::Filter;
use crate::model::Kind;
use crate::rows::Row;
use crate::sheet::{Problem, Sheet};

const UNDO_STEPS: usize = 200;

impl Screen {
    /// Chooses or toggles the cursor's row, or opens its editor.
    pub(super) fn mark(&mut self) {
        if let Some(field) = self.field_of_row() {
            self.edit(field);
        } else if let Some(choice) = self.choice() {
            self.change(|sheet, question| match sheet.question(question).kind {
                Kind::Checkbox => sheet.toggle(question, choice),
                Kind::Radio => {
                    sheet.choose(question, &[choice]);
                    Ok(())
                }
                Kind::Rank | Kind::Text => Ok(()),
            });
        }
    }

    /// Marks that row or, in a ranking, moves the cursor's choice there.
    pub(super) fn pick_by_number(&mut self, row: usize) {
        let Some(question) = self.question() else { return };
        if self.sheet.question(question).kind == Kind::Rank {
            self.move_choice_to(row);
        } else {
            self.move_to(row);
            self.mark();
        }
    }

    /// Ticks or clears the choices that the filter shows. With `on` unset, it ticks them unless all are ticked.
    pub(super) fn tick_shown(&mut self, section_only: bool, on: Option<bool>) {
        let Some(question) = self.question() else { return };
        let group = match self.choice() {
            _ if !section_only => 0..usize::MAX,
            Some(choice) => self.sheet.question(question).group_of(choice),
            None => return,
        };
        let choices: Vec<usize> = self.rows().choices().filter(|choice| group.contains(choice)).collect();
        let on = on.unwrap_or_else(|| !choices.iter().all(|&choice| self.sheet.is_picked(question, choice)));
        if !choices.is_empty() {
            self.change(|sheet, question| sheet.tick(question, &choices, on));
        }
    }

    /// Gives the cursor's choice the place of the choice in that row.
    pub(super) fn move_choice_to(&mut self, row: usize) {
        let (Some(choice), Some(displaced)) = (self.choice(), self.rows().choice(row)) else { return };
        if choice != displaced {
            self.change(|sheet, question| {
                let place = sheet.marks(question).order.iter().position(|&other| other == displaced);
                sheet.rank(question, choice, place.unwrap_or(0));
                Ok(())
            });
            self.follow(choice);
        }
    }

    /// Takes back the latest change to this question.
    pub(super) fn undo(&mut self) {
        let Some(step) = self.undo.iter().rposition(|(question, _)| Some(*question) == self.question()) else {
            self.notice = Some(self.lang.text("status.nothingToUndo").to_owned());
            return;
        };
        let choice = self.choice();
        let (question, marks) = self.undo.remove(step);
        *self.sheet.marks_mut(question) = marks;
        if let Some(choice) = choice {
            self.follow(choice);
        }
    }

    /// Keeps the cursor on a choice after the ranking may have changed.
    fn follow(&mut self, choice: usize) {
        if let Some((question, filter)) = self.question().zip(self.filter.as_mut()) {
            *filter = Filter::new(&self.sheet, question, filter.query());
        }
        self.cursor = self.rows().position(Row::Choice(choice)).unwrap_or(0);
    }

    fn change(&mut self, apply: impl FnOnce(&mut Sheet, usize) -> Result<(), Problem>) {
        let Some(question) = self.question() else { return };
        let before = self.sheet.marks(question).clone();
        self.notice = apply(&mut self.sheet, question).err().map(|problem| self.lang.problem(problem));
        if *self.sheet.marks(question) != before {
            if self.undo.len() == UNDO_STEPS {
                self.undo.remove(0);
            }
            self.undo.push((question, before));
        }
    }
}
