//! An Enter that may prove to be held or pasted, and is then taken back.

use super::{Effect, Screen};
use crate::base::{Command, DOUBT, Verdict};
use crate::state::{Answers, Ending, Place};

/// How things stood before a doubted Enter.
pub(super) struct Doubted {
    pub place: Place,
    answers: Answers,
    /// The ending that it asked for, and when that becomes final.
    pub ending: Option<(Ending, u64)>,
}

impl Screen {
    /// A held Enter acts once: its first repeat looks deliberate, and is taken back when the second follows.
    pub(super) fn guarded_enter(&mut self, command: Command, now: u64) -> Effect {
        let earlier = self.doubted.take();
        let verdict = self.guard.enter(now);
        if verdict == Verdict::Accidental {
            if let Some(earlier) = earlier {
                self.take_back(earlier);
            }
            return Effect::None;
        }
        self.scene.notice = None;
        if verdict == Verdict::Deliberate {
            return self.run(command);
        }
        let place = self.place();
        let answers = self.scene.sheet.answers().clone();
        let ending = match self.run(command) {
            Effect::Finish(ending) => Some((ending, now + DOUBT)),
            _ => None,
        };
        self.doubted = Some(Doubted { place, answers, ending });
        Effect::None
    }

    pub(super) fn take_back(&mut self, Doubted { place, answers, .. }: Doubted) {
        self.change(&self.scene.sheet.back_to(&answers));
        self.return_to(place);
    }

    pub(super) fn final_ending(&self, now: u64) -> Option<Ending> {
        self.doubted.as_ref()?.ending.filter(|&(_, at)| at <= now).map(|(ending, _)| ending)
    }
}
