//! Tells deliberate input from input that was meant for something else. All times are in milliseconds.
//!
//! Most terminals do not say that Enter is being held, so its rhythm has to: one press, a pause, then a fast run.

/// How long a form, or a refocused terminal, ignores input that would choose or submit.
const SETTLE: u64 = 300;
/// Keys closer than this were pasted, not typed.
const BURST: u64 = 10;
/// Enters closer than this are a held key, which repeats nine times a second or more.
const REPEAT: u64 = 125;
/// A held Enter counts as released after this much silence.
const RELEASE: u64 = 200;
/// How long a doubted Enter waits to end the form: longer than any repeat.
pub const DOUBT: u64 = REPEAT + 10;
/// An Enter this soon after the one that led to a question comes before that can have been read.
const UNREAD: u64 = 300;
/// An Enter this soon after the one that ended some text is one more line break.
const AFTER_TEXT: u64 = 500;
/// Most systems start to repeat a key sooner than this.
const USUAL_FIRST_REPEAT: u64 = 1100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Deliberate,
    /// It may be the first repeat of a held key, or a line break in a paste. The next key will tell.
    Doubted,
    Accidental,
}

#[derive(Debug, Default)]
pub struct Guard {
    shown_at: u64,
    last_key: Option<u64>,
    /// The latest Enter, unless a typed key has followed it.
    last_enter: Option<u64>,
    /// The terminal has said that it was let go.
    was_released: bool,
    /// Until then, an Enter that follows no other key chooses nothing.
    hasty_until: u64,
    holding: bool,
    /// The latest key was an Enter that came in a burst.
    pasted_enter: bool,
    unfocused: bool,
    focused_at: Option<u64>,
}

impl Guard {
    pub fn shown(&mut self, now: u64) {
        *self = Self { shown_at: now, ..Self::default() };
    }

    pub fn enter_released(&mut self) {
        self.was_released = true;
    }

    pub fn last_key(&self) -> Option<u64> {
        self.last_key
    }

    pub fn since_last_key(&self, now: u64) -> u64 {
        self.last_key.map_or(u64::MAX, |then| now.saturating_sub(then))
    }

    pub fn is_settling(&self, now: u64) -> bool {
        now < self.shown_at + SETTLE
    }

    pub fn other_key(&mut self, now: u64) {
        if !self.in_burst(now) {
            self.last_enter = None;
        }
        (self.last_key, self.pasted_enter, self.hasty_until) = (Some(now), false, 0);
    }

    /// A click or a paste shows, as any other key does, that the user is not just pressing Enter.
    pub fn aimed(&mut self) {
        self.hasty_until = 0;
    }

    /// An Enter has led to a question that the user has yet to read.
    pub fn led_to_question(&mut self, now: u64) {
        self.hasty_until = self.hasty_until.max(now + UNREAD);
    }

    /// An Enter has ended some text, and left the user before something that another would choose.
    pub fn ended_text(&mut self, now: u64) {
        self.hasty_until = self.hasty_until.max(now + AFTER_TEXT);
    }

    /// Whether this Enter comes too soon to choose. So does each that follows it as quickly.
    pub fn is_hasty(&mut self, now: u64) -> bool {
        let is_hasty = now < self.hasty_until;
        if is_hasty {
            self.hasty_until = now + UNREAD;
        }
        is_hasty
    }

    /// Whether the latest key was an Enter in the middle of a burst, which makes it a line break in a paste.
    pub fn follows_pasted_enter(&self, now: u64) -> bool {
        self.pasted_enter && self.in_burst(now)
    }

    pub fn enter(&mut self, now: u64) -> Verdict {
        // The first key of all may be a repeat of the Enter that sent the prompt.
        let held_since = if self.last_key.is_none() { Some(self.shown_at) } else { self.last_enter };
        let is_new_press = std::mem::take(&mut self.was_released);
        let gap = if is_new_press { None } else { held_since.map(|then| now.saturating_sub(then)) };
        self.pasted_enter = self.in_burst(now);
        let doubted = self.pasted_enter || gap.is_some_and(|gap| gap <= USUAL_FIRST_REPEAT || self.last_key.is_some());
        let window = if self.holding { RELEASE } else { REPEAT };
        self.holding = self.is_settling(now) || gap.is_some_and(|gap| gap < window);
        (self.last_key, self.last_enter) = (Some(now), Some(now));
        match (self.holding, doubted) {
            (true, _) => Verdict::Accidental,
            (false, true) => Verdict::Doubted,
            (false, false) => Verdict::Deliberate,
        }
    }

    pub fn focus(&mut self, focused: bool, now: u64) {
        self.focused_at = focused.then_some(now);
        self.unfocused = !focused;
    }

    /// Terminals report the click that refocuses them either just before or just after the focus itself.
    pub fn accepts_click(&mut self, now: u64) -> bool {
        let refocusing = std::mem::take(&mut self.unfocused) || self.focused_at.is_some_and(|then| now < then + SETTLE);
        !refocusing && !self.is_settling(now)
    }

    fn in_burst(&self, now: u64) -> bool {
        self.last_key.is_some_and(|then| now < then + BURST)
    }
}
