//! Choosing, ticking and ranking, all of which can be undone.

use askform_core::{Edit, Filter, Refusal, Row, Undone};

use super::ActiveScreen;
use crate::scene::Page;

impl ActiveScreen<'_> {
    /// Chooses or toggles the cursor's row, or opens its editor.
    pub(crate) fn mark(&mut self) {
        let choice = self.scene().question().zip(self.scene().choice());
        if let Some(slot) = self.scene().slot_of_row() {
            self.open_editor(slot);
        } else if let Some(edit) = choice.and_then(|(question, choice)| self.draft.sheet.press(question, choice)) {
            self.change_undoably(&edit);
        }
    }

    pub(crate) fn clear_shown(&mut self) {
        match self.scene().question().zip(self.scene().traits()) {
            Some((question, traits)) if traits.picks_one => drop(self.change_undoably(&Edit::Clear { question })),
            _ => self.tick_shown(false, Some(false)),
        }
    }

    /// Marks that row or, in a ranking, moves the cursor's choice there.
    pub(crate) fn pick_by_number(&mut self, row: usize) {
        let Some(question) = self.scene().question() else { return };
        if self.scene().asked_rows().is_some() {
            self.answer_row(row);
        } else if self.draft.sheet.question(question).traits().is_ordered {
            self.move_choice_to(row);
        } else {
            self.move_to(row);
            self.mark();
        }
    }

    /// Ticks or clears the choices that the filter shows. With `on` unset, it ticks them unless all are ticked.
    pub(crate) fn tick_shown(&mut self, section_only: bool, on: Option<bool>) {
        let Some(question) = self.scene().question() else { return };
        let group = match self.scene().choice() {
            _ if !section_only => 0..usize::MAX,
            Some(choice) => self.draft.sheet.question(question).group_of(choice),
            None => return,
        };
        let choices: Vec<usize> = self.scene().row_list().choices().filter(|choice| group.contains(choice)).collect();
        let on = on.unwrap_or_else(|| !choices.iter().all(|&choice| self.draft.sheet.is_picked(question, choice)));
        if !choices.is_empty() {
            self.change_undoably(&Edit::Tick { question, choices, on });
        }
    }

    /// Gives the cursor's choice the place of the choice in that row.
    pub(crate) fn move_choice_to(&mut self, row: usize) {
        let (Some(choice), Some(displaced)) = (self.scene().choice(), self.scene().row_list().choice(row)) else {
            return;
        };
        if choice != displaced
            && let Some(question) = self.scene().question()
        {
            let place = self.draft.sheet.order(question).iter().position(|&other| other == displaced).unwrap_or(0);
            self.change_undoably(&Edit::Rank { question, choice, place });
            self.follow(choice);
        }
    }

    pub(crate) fn undo(&mut self) {
        let (question, choice) = (self.scene().question(), self.scene().choice());
        match (self.memory.undo.take_back(&mut self.draft.sheet, question), choice) {
            (None, _) => self.state.notice = Some(self.state.lang.text("status.nothingToUndo").to_owned()),
            (Some(Undone::Shortcut(place)), _) => {
                self.go_to(Page::Review);
                self.return_to(place);
            }
            (Some(Undone::Marks), Some(choice)) => self.follow(choice),
            (Some(Undone::Marks), None) => {}
        }
    }

    /// Keeps the cursor on a choice after the ranking may have changed.
    fn follow(&mut self, choice: usize) {
        if let Some((question, filter)) = self.scene().question().zip(self.state.filter.as_mut()) {
            *filter = Filter::new(&self.draft.sheet, question, filter.query());
        }
        self.state.cursor = self.scene().row_list().position(Row::Choice(choice)).unwrap_or(0);
    }

    /// Edits the sheet or, giving false, tells the user why not.
    pub(crate) fn change(&mut self, edit: &Edit) -> bool {
        self.draft.sheet.edit(edit).map_err(|refusal| self.explain(refusal)).is_ok()
    }

    /// The same for an edit that can be undone. False if it has changed nothing.
    pub(crate) fn change_undoably(&mut self, edit: &Edit) -> bool {
        let place = self.place();
        self.memory.undo.edit(&mut self.draft.sheet, edit, place).map_err(|refusal| self.explain(refusal)) == Ok(true)
    }

    fn explain(&mut self, refusal: Refusal) {
        self.state.notice = refusal.problem().map(|problem| problem.explain(self.state.lang));
    }
}
