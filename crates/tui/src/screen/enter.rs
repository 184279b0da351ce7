//! What an Enter may do. One that is hasty chooses nothing, and one that proves to be held or pasted is taken back.

use askform_core::{Answers, Command, DOUBT, Edit, Ending, Place, Row, Verdict, canonical};

use super::{ActiveScreen, Effect};
use crate::scene::{Layer, Target};
use crate::screen::StrayWords;

/// How things stood before a doubted Enter.
pub(crate) struct Doubted {
    pub place: Place,
    answers: Answers,
    stray: Option<StrayWords>,
    /// The ending that it asked for, and when that becomes final.
    pub ending: Option<(Ending, u64)>,
}

impl ActiveScreen<'_> {
    /// A held Enter acts once: its first repeat looks deliberate, and is taken back when the second follows.
    pub(crate) fn guarded_enter(&mut self, command: Command, now: u64) -> Effect {
        let earlier = self.memory.doubted.take();
        let verdict = self.memory.guard.enter(now);
        if let (true, Some(Target::Slot(slot))) = (self.memory.is_overrun, self.state.editing) {
            self.change(&Edit::write(slot, &format!("{}\n", self.draft.sheet.text(slot))));
            self.state.notice = Some(self.state.lang.text("status.overrun").to_owned());
            // It has been written down as a line break, so the key after it must not add another.
            self.memory.guard.other_key(now);
            return Effect::None;
        }
        let is_hasty = self.memory.guard.is_hasty(now);
        if verdict == Verdict::Accidental {
            if let Some(earlier) = earlier {
                self.take_back(earlier);
            }
            return Effect::None;
        }
        if is_hasty || self.memory.is_unaimed {
            let reason = match self.memory.is_unaimed {
                true if self.scene().awaits_verdict() => "status.chooseVerdict",
                true => "status.noMatch",
                false => "status.tooSoon",
            };
            self.state.notice = Some(self.state.lang.text(reason).to_owned());
            return Effect::None;
        }
        self.state.notice = None;
        if verdict == Verdict::Deliberate {
            return self.run_enter(command, now);
        }
        let (place, stray) = (self.place(), self.memory.stray.clone());
        let answers = self.draft.sheet.answers().clone();
        let ending = match self.run_enter(command, now) {
            Effect::Finish(ending) => Some((ending, now + DOUBT)),
            _ => None,
        };
        self.memory.doubted = Some(Doubted { place, answers, stray, ending });
        Effect::None
    }

    /// Runs an Enter, and tells the guard if that has left the user before something that they have not read.
    fn run_enter(&mut self, command: Command, now: u64) -> Effect {
        let place = |screen: &Self| (screen.state.page, screen.state.is_in_document);
        let (before, had_text, was_stray) = (place(self), self.memory.line.has_text(), self.memory.stray.is_some());
        // Words that began on the rows were never aimed at Submit, whatever has been guessed about them.
        let may_end = !was_stray && !self.memory.line.has_stray_text();
        let (effect, is_held_back) = match self.run(command) {
            Effect::Finish(_) if !may_end => (self.hold_back_ending(), true),
            effect => (effect, false),
        };
        let is_on_question = self.scene().question().is_some() && self.state.layer == Layer::Form;
        let has_moved = place(self) != before;
        if is_held_back || (is_on_question && (was_stray || (had_text && has_moved))) {
            self.memory.guard.ended_text(now);
        } else if is_on_question && has_moved {
            self.memory.guard.led_to_question(now);
        }
        effect
    }

    /// The cursor is on an option that the user has not aimed at. Any other key shows that they have.
    pub(crate) fn refuse_unaimed_enter(&mut self) {
        self.memory.is_unaimed = true;
        self.state.news = Some(self.state.lang.text("status.chooseVerdict").to_owned());
    }

    /// Leaves the cursor where one more Enter ends the form.
    fn hold_back_ending(&mut self) -> Effect {
        if let Some(submit) = self.scene().row_list().position(Row::Submit) {
            self.move_to(submit);
        } else if let Some(slot) = self.scene().slot_of_row() {
            self.open_editor(slot);
        }
        self.state.news = Some(self.state.lang.text("status.notSubmitted").to_owned());
        Effect::None
    }

    pub(crate) fn take_back(&mut self, Doubted { place, answers, stray, .. }: Doubted) {
        self.change(&self.draft.sheet.back_to(&answers));
        self.return_to(place);
        (self.memory.stray, self.memory.is_unaimed) = (stray, false);
    }

    pub(crate) fn is_enter(&self, key: &str) -> bool {
        let command = canonical(key).and_then(|key| self.state.keymap.command(&key, self.scene().is_typing()));
        matches!(command, Some(Command::Confirm | Command::EditorSave))
    }

    pub(crate) fn final_ending(&mut self, now: u64) -> Option<Ending> {
        let doubted = self.memory.doubted.take_if(|doubted| doubted.ending.is_some_and(|(_, at)| at <= now))?;
        doubted.ending.map(|(ending, _)| ending)
    }
}
