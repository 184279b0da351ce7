//! Tells deliberate input from input that was meant for something else. All times are in milliseconds.
//!
//! Terminals do not say that Enter is being held, so its rhythm has to: one press, a pause, then a fast run.

use std::ops::RangeInclusive;

/// How long a form, or a refocused terminal, ignores input that would choose or submit.
const SETTLE: u64 = 300;
/// Keys closer than this were pasted, not typed.
const BURST: u64 = 10;
/// The pauses that systems leave between a press and its first repeat.
const FIRST_REPEAT: RangeInclusive<u64> = 150..=1100;
const REPEAT: u64 = 70;
/// macOS repeats more slowly than [`REPEAT`] by default, after a pause in this range.
const SLOW_FIRST_REPEAT: RangeInclusive<u64> = 350..=700;
const SLOW_REPEAT: u64 = 100;
/// A held Enter counts as released after this much silence.
const RELEASE: u64 = 150;
/// How long a doubted Enter waits to end the form: longer than any repeat.
pub(crate) const DOUBT: u64 = SLOW_REPEAT + 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Deliberate,
    /// It may be the first repeat of a held key, or a line break in a paste. The next key will tell.
    Doubted,
    Accidental,
}

#[derive(Debug, Default)]
pub(crate) struct Guard {
    shown_at: u64,
    last_key: Option<u64>,
    /// The latest Enter, unless a typed key has followed it.
    last_enter: Option<u64>,
    enter_gap: Option<u64>,
    holding: bool,
    /// The latest key was an Enter that came in a burst.
    pasted_enter: bool,
    unfocused: bool,
    focused_at: Option<u64>,
}

impl Guard {
    pub(crate) fn new(now: u64) -> Self {
        Self { shown_at: now, ..Self::default() }
    }

    pub(crate) fn is_settling(&self, now: u64) -> bool {
        now < self.shown_at + SETTLE
    }

    pub(crate) fn other_key(&mut self, now: u64) {
        if !self.in_burst(now) {
            self.last_enter = None;
        }
        (self.last_key, self.pasted_enter) = (Some(now), false);
    }

    /// Whether the latest key was an Enter in the middle of a burst, which makes it a line break in a paste.
    pub(crate) fn follows_pasted_enter(&self, now: u64) -> bool {
        self.pasted_enter && self.in_burst(now)
    }

    pub(crate) fn enter(&mut self, now: u64) -> Verdict {
        let gap = self.last_enter.map(|then| now.saturating_sub(then));
        let window = match self.enter_gap {
            _ if self.holding => RELEASE,
            Some(pause) if SLOW_FIRST_REPEAT.contains(&pause) => SLOW_REPEAT,
            _ => REPEAT,
        };
        // The first key of all may be a repeat of the Enter that sent the prompt.
        let pause = gap.or(self.last_key.is_none().then(|| now.saturating_sub(self.shown_at)));
        self.pasted_enter = self.in_burst(now);
        let doubted = self.pasted_enter || pause.is_some_and(|pause| FIRST_REPEAT.contains(&pause));
        self.holding = self.is_settling(now) || gap.is_some_and(|gap| gap < window);
        (self.last_key, self.last_enter, self.enter_gap) = (Some(now), Some(now), gap);
        match (self.holding, doubted) {
            (true, _) => Verdict::Accidental,
            (false, true) => Verdict::Doubted,
            (false, false) => Verdict::Deliberate,
        }
    }

    pub(crate) fn focus(&mut self, focused: bool, now: u64) {
        self.focused_at = focused.then_some(now);
        self.unfocused = !focused;
    }

    /// Terminals report the click that refocuses them either just before or just after the focus itself.
    pub(crate) fn accepts_click(&mut self, now: u64) -> bool {
        let refocusing = std::mem::take(&mut self.unfocused) || self.focused_at.is_some_and(|then| now < then + SETTLE);
        !refocusing && !self.is_settling(now)
    }

    fn in_burst(&self, now: u64) -> bool {
        self.last_key.is_some_and(|then| now < then + BURST)
    }
}
