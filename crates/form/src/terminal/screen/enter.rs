//! An Enter that may prove to be held or pasted, and is then taken back.

use super::spill::Spill;
use super::{Effect, Screen};
use crate::base::{Command, DOUBT, Verdict};
use crate::state::{Answers, Ending, Place};
use crate::terminal::keys::canonical;

/// How things stood before a doubted Enter.
pub(super) struct Doubted {
    pub place: Place,
    answers: Answers,
    spill: Option<Spill>,
    /// The ending that it asked for, and when that becomes final.
    pub ending: Option<(Ending, u64)>,
}

impl Screen {
    /// A held Enter acts once: its first repeat looks deliberate, and is taken back when the second follows.
    pub(super) fn guarded_enter(&mut self, command: Command, now: u64) -> Effect {
        let earlier = self.doubted.take();
        let verdict = self.guard.enter(now);
        let is_line_break = self.absorbs_enter(now);
        if is_line_break && self.is_overrun {
            // It has been written down, so the key after it must not add another.
            self.guard.other_key(now);
            return Effect::None;
        }
        if verdict == Verdict::Accidental {
            if let Some(earlier) = earlier {
                self.take_back(earlier);
            }
            return Effect::None;
        }
        if is_line_break {
            return Effect::None;
        }
        self.scene.notice = None;
        if verdict == Verdict::Deliberate {
            return self.run_enter(command, now);
        }
        let (place, spill) = (self.place(), self.spill);
        let answers = self.scene.sheet.answers().clone();
        let ending = match self.run_enter(command, now) {
            Effect::Finish(ending) => Some((ending, now + DOUBT)),
            _ => None,
        };
        self.doubted = Some(Doubted { place, answers, spill, ending });
        Effect::None
    }

    pub(super) fn take_back(&mut self, Doubted { place, answers, spill, .. }: Doubted) {
        self.change(&self.scene.sheet.back_to(&answers));
        self.return_to(place);
        self.spill = spill;
    }

    pub(super) fn is_enter(&self, key: &str) -> bool {
        let command = canonical(key).and_then(|key| self.scene.keymap.command(&key, self.scene.is_typing()));
        matches!(command, Some(Command::Confirm | Command::EditorSave))
    }

    pub(super) fn final_ending(&self, now: u64) -> Option<Ending> {
        self.doubted.as_ref()?.ending.filter(|&(_, at)| at <= now).map(|(ending, _)| ending)
    }
}
