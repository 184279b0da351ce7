//! Choosing, ticking and ranking, all of which can be undone.

use super::Screen;
use crate::state::{Changes, Edit, Place, Row};
use crate::terminal::filter::Filter;
use crate::terminal::scene::Page;

const UNDO_STEPS: usize = 200;

pub(super) struct UndoStep {
    changes: Changes,
    /// Where the user was, if it was a shortcut, which took them away.
    from: Option<Place>,
}

impl Screen {
    /// Chooses or toggles the cursor's row, or opens its editor.
    pub(super) fn mark(&mut self) {
        let choice = self.scene.question().zip(self.scene.choice());
        if let Some(slot) = self.scene.slot_of_row() {
            self.open_editor(slot);
        } else if let Some(edit) = choice.and_then(|(question, choice)| self.scene.sheet.press(question, choice)) {
            self.change_undoably(&edit);
        }
    }

    pub(super) fn clear_shown(&mut self) {
        match self.scene.question().zip(self.scene.traits()) {
            Some((question, traits)) if traits.picks_one => self.change_undoably(&Edit::Clear { question }),
            _ => self.tick_shown(false, Some(false)),
        }
    }

    /// Marks that row or, in a ranking, moves the cursor's choice there.
    pub(super) fn pick_by_number(&mut self, row: usize) {
        let Some(question) = self.scene.question() else { return };
        if self.scene.grid().is_some() {
            self.answer_row(row);
        } else if self.scene.sheet.question(question).kind.traits().is_ordered {
            self.move_choice_to(row);
        } else {
            self.move_to(row);
            self.mark();
        }
    }

    /// Ticks or clears the choices that the filter shows. With `on` unset, it ticks them unless all are ticked.
    pub(super) fn tick_shown(&mut self, section_only: bool, on: Option<bool>) {
        let Some(question) = self.scene.question() else { return };
        let group = match self.scene.choice() {
            _ if !section_only => 0..usize::MAX,
            Some(choice) => self.scene.sheet.question(question).group_of(choice),
            None => return,
        };
        let choices: Vec<usize> = self.scene.rows().choices().filter(|choice| group.contains(choice)).collect();
        let on = on.unwrap_or_else(|| !choices.iter().all(|&choice| self.scene.sheet.is_picked(question, choice)));
        if !choices.is_empty() {
            self.change_undoably(&Edit::Tick { question, choices, on });
        }
    }

    /// Gives the cursor's choice the place of the choice in that row.
    pub(super) fn move_choice_to(&mut self, row: usize) {
        let (Some(choice), Some(displaced)) = (self.scene.choice(), self.scene.rows().choice(row)) else { return };
        if choice != displaced
            && let Some(question) = self.scene.question()
        {
            let place = self.scene.sheet.order(question).iter().position(|&other| other == displaced).unwrap_or(0);
            self.change_undoably(&Edit::Rank { question, choice, place });
            self.follow(choice);
        }
    }

    /// Takes back the latest shortcut or change to this question.
    pub(super) fn undo(&mut self) {
        let Some(step) = self
            .undo
            .iter()
            .rposition(|step| step.from.is_some() || step.changes.questions().contains(&self.scene.question()))
        else {
            self.scene.notice = Some(self.scene.lang.text("status.nothingToUndo").to_owned());
            return;
        };
        let choice = self.scene.choice();
        let UndoStep { changes, from } = self.undo.remove(step);
        if let Some(place) = from {
            self.change(&self.scene.sheet.without_shortcut(changes));
            self.go_to(Page::Review);
            return self.return_to(place);
        }
        self.change(&Edit::Restore { changes });
        if let Some(choice) = choice {
            self.follow(choice);
        }
    }

    /// Keeps the cursor on a choice after the ranking may have changed.
    fn follow(&mut self, choice: usize) {
        if let Some((question, filter)) = self.scene.question().zip(self.scene.filter.as_mut()) {
            *filter = Filter::new(&self.scene.sheet, question, filter.query());
        }
        self.scene.cursor = self.scene.rows().position(Row::Choice(choice)).unwrap_or(0);
    }

    /// Edits the sheet or, giving false, tells the user why not.
    pub(super) fn change(&mut self, edit: &Edit) -> bool {
        let scene = &mut self.scene;
        let Err(refusal) = scene.sheet.edit(edit) else { return true };
        let reason = edit.question().zip(refusal.problem());
        scene.notice = reason.map(|(question, problem)| scene.sheet.explain(question, problem, scene.lang));
        false
    }

    fn change_undoably(&mut self, edit: &Edit) {
        self.change_from(edit, None);
    }

    /// False if it changed nothing.
    pub(super) fn change_from(&mut self, edit: &Edit, from: Option<Place>) -> bool {
        let before = self.scene.sheet.answers().clone();
        self.change(edit);
        let changes = Changes::of_marks(self.scene.sheet.answers(), &before);
        if changes.is_empty() {
            return false;
        }
        if self.undo.len() == UNDO_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(UndoStep { changes, from });
        true
    }
}
