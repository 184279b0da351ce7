//! The keys that take the recommendations, and that leave questions to the asker.

use super::{Effect, Screen};
use crate::base::Command;
use crate::state::{Edit, Row};
use crate::terminal::scene::Page;

impl Screen {
    pub(super) fn accept_rest(&mut self) {
        let has_changed = self.change_from(&Edit::AcceptRest, Some(self.place()));
        match self.scene.sheet.first_problem() {
            Some((question, _)) => self.reopen(question),
            None => self.go_to_submit(),
        }
        self.report(if has_changed { "status.accepted" } else { "status.nothingToAccept" }, has_changed);
    }

    pub(super) fn delegate(&mut self) -> Effect {
        let Some(question) = self.scene.question() else { return Effect::None };
        let has_changed = self.change_from(&Edit::Delegate { question }, Some(self.place()));
        let effect = self.advance(question);
        if self.scene.page == Page::Review {
            self.go_to_submit();
        }
        self.report("status.delegated", has_changed);
        effect
    }

    pub(super) fn delegate_rest(&mut self) {
        let has_changed = self.change_from(&Edit::DelegateRest, Some(self.place()));
        self.go_to_submit();
        if has_changed {
            self.report("status.delegated", true);
        }
    }

    /// The key may be the first of a word. In Review's editor the rest would be text, and its Enter would submit.
    fn go_to_submit(&mut self) {
        self.go_to(Page::Review);
        self.move_to(self.scene.rows().position(Row::Submit).unwrap_or(0));
    }

    fn report(&mut self, message: &str, can_undo: bool) {
        let (lang, key) = (self.scene.lang, self.scene.key_of(Command::Undo).filter(|_| can_undo));
        let undo = key.map(|key| format!(" · {key} {}", lang.text("hint.undo"))).unwrap_or_default();
        self.scene.news = Some(format!("{}{undo}", lang.text(message)));
    }
}
