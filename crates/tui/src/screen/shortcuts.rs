//! The keys that take the recommendations, and that leave questions to the asker.

use askform_core::{Command, Edit, Row};

use super::{ActiveScreen, Effect};
use crate::scene::Page;

impl ActiveScreen<'_> {
    pub(crate) fn accept_rest(&mut self) {
        let has_changed = self.change_undoably(&Edit::AcceptRest);
        if self.stop_at_held_back() {
            return;
        }
        match self.draft.sheet.first_problem() {
            Some((question, _)) => self.reopen(question),
            None => self.go_to_submit(),
        }
        self.report(if has_changed { "status.accepted" } else { "status.nothingToAccept" }, has_changed);
    }

    pub(crate) fn delegate(&mut self) -> Effect {
        let Some(question) = self.scene().question() else { return Effect::None };
        let has_changed = self.change_undoably(&Edit::Delegate { question });
        let effect = self.advance(question);
        if self.state.page == Page::Review {
            self.go_to_submit();
        }
        self.report("status.delegated", has_changed);
        effect
    }

    pub(crate) fn delegate_rest(&mut self) {
        let has_changed = self.change_undoably(&Edit::DelegateRest);
        if self.stop_at_held_back() {
            return;
        }
        self.go_to_submit();
        if has_changed {
            self.report("status.delegated", true);
        }
    }

    /// An Enter that was meant for Submit must not choose here.
    fn stop_at_held_back(&mut self) -> bool {
        let Some(question) = self.draft.sheet.first_held_back() else { return false };
        self.reopen(question);
        self.memory.guard.ended_text(self.memory.guard.last_key().unwrap_or(0));
        self.report("lastTime.stopped", false);
        true
    }

    /// The key may be the first of a word. In Review's editor the rest would be text, and its Enter would submit.
    fn go_to_submit(&mut self) {
        self.go_to(Page::Review);
        self.move_to(self.scene().row_list().position(Row::Submit).unwrap_or(0));
    }

    fn report(&mut self, message: &str, can_undo: bool) {
        let (lang, key) = (self.state.lang, self.scene().key_of(Command::Undo).filter(|_| can_undo));
        let undo = key.map(|key| format!(" · {key} {}", lang.text("hint.undo"))).unwrap_or_default();
        self.state.news = Some(format!("{}{undo}", lang.text(message)));
    }
}
