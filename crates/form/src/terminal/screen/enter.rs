//! What an Enter may do. One that is hasty chooses nothing, and one that proves to be held or pasted is taken back.

use super::stray::Stray;
use super::{Effect, Screen};
use crate::base::{Command, DOUBT, Verdict};
use crate::state::{Answers, Edit, Ending, Place, Row};
use crate::terminal::keys::canonical;
use crate::terminal::scene::{Layer, Target};

/// How things stood before a doubted Enter.
pub(super) struct Doubted {
    pub place: Place,
    answers: Answers,
    stray: Option<Stray>,
    /// The ending that it asked for, and when that becomes final.
    pub ending: Option<(Ending, u64)>,
}

impl Screen {
    /// A held Enter acts once: its first repeat looks deliberate, and is taken back when the second follows.
    pub(super) fn guarded_enter(&mut self, command: Command, now: u64) -> Effect {
        let earlier = self.doubted.take();
        let verdict = self.guard.enter(now);
        if let (true, Some(Target::Slot(slot))) = (self.is_overrun, self.scene.editing) {
            self.change(&Edit::write(slot, &format!("{}\n", self.scene.sheet.text(slot))));
            self.scene.notice = Some(self.scene.lang.text("status.overrun").to_owned());
            // It has been written down as a line break, so the key after it must not add another.
            self.guard.other_key(now);
            return Effect::None;
        }
        let is_hasty = self.guard.is_hasty(now);
        if verdict == Verdict::Accidental {
            if let Some(earlier) = earlier {
                self.take_back(earlier);
            }
            return Effect::None;
        }
        if is_hasty || self.is_unaimed {
            let reason = if self.is_unaimed { "status.noMatch" } else { "status.tooSoon" };
            self.scene.notice = Some(self.scene.lang.text(reason).to_owned());
            return Effect::None;
        }
        self.scene.notice = None;
        if verdict == Verdict::Deliberate {
            return self.run_enter(command, now);
        }
        let (place, stray) = (self.place(), self.stray.clone());
        let answers = self.scene.sheet.answers().clone();
        let ending = match self.run_enter(command, now) {
            Effect::Finish(ending) => Some((ending, now + DOUBT)),
            _ => None,
        };
        self.doubted = Some(Doubted { place, answers, stray, ending });
        Effect::None
    }

    /// Runs an Enter, and tells the guard if that has left the user before something that they have not read.
    fn run_enter(&mut self, command: Command, now: u64) -> Effect {
        let place = |screen: &Self| (screen.scene.page, screen.scene.is_on_paper);
        let (before, had_text, was_stray) = (place(self), self.line.has_text(), self.stray.is_some());
        // Words that began on the rows were never aimed at Submit, whatever has been guessed about them.
        let may_end = !was_stray && !self.line.has_stray_text();
        let (effect, is_held_back) = match self.run(command) {
            Effect::Finish(_) if !may_end => (self.hold_back_ending(), true),
            effect => (effect, false),
        };
        let is_on_question = self.scene.question().is_some() && self.scene.layer == Layer::Form;
        let has_moved = place(self) != before;
        if is_held_back || (is_on_question && (was_stray || (had_text && has_moved))) {
            self.guard.ended_text(now);
        } else if is_on_question && has_moved {
            self.guard.led_to_question(now);
        }
        effect
    }

    /// Leaves the cursor where one more Enter ends the form.
    fn hold_back_ending(&mut self) -> Effect {
        if let Some(submit) = self.scene.rows().position(Row::Submit) {
            self.move_to(submit);
        } else if let Some(slot) = self.scene.slot_of_row() {
            self.open_editor(slot);
        }
        self.scene.news = Some(self.scene.lang.text("status.notSubmitted").to_owned());
        Effect::None
    }

    pub(super) fn take_back(&mut self, Doubted { place, answers, stray, .. }: Doubted) {
        self.change(&self.scene.sheet.back_to(&answers));
        self.return_to(place);
        (self.stray, self.is_unaimed) = (stray, false);
    }

    pub(super) fn is_enter(&self, key: &str) -> bool {
        let command = canonical(key).and_then(|key| self.scene.keymap.command(&key, self.scene.is_typing()));
        matches!(command, Some(Command::Confirm | Command::EditorSave))
    }

    pub(super) fn final_ending(&mut self, now: u64) -> Option<Ending> {
        let doubted = self.doubted.take_if(|doubted| doubted.ending.is_some_and(|(_, at)| at <= now))?;
        doubted.ending.map(|(ending, _)| ending)
    }
}
