//! The actions that no server has saved yet. The browser keeps them, so that they outlive the tab and the server.

use askform_core::Writer;
use serde::{Deserialize, Serialize};

use crate::action::{Action, Numbered};

/// As the browser's storage holds it.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub version: u32,
    pub actions: Vec<Numbered>,
}

impl Kept {
    pub const VERSION: u32 = 2;
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub writer: Writer,
    /// The server's last state does not show these.
    pub waiting: Vec<Numbered>,
    /// The server has these, and could not save them.
    unsaved: Vec<Numbered>,
    /// How many of those that wait are in the request that is on its way.
    on_their_way: usize,
    seq: u32,
    /// The last of this tab's actions that may have reached the server.
    sent_seq: u32,
    at: u64,
}

impl Outbox {
    pub(crate) fn new(writer: Writer) -> Self {
        Self { writer, ..Self::default() }
    }

    /// Typing in one field stays one action for as long as it has not been sent.
    pub(crate) fn push(&mut self, mut action: Action, at: u64) {
        if let Action::Type { slot, base, .. } = &mut action
            && let Some(Numbered { writer, seq, action: Action::Type { slot: last, base: first, .. }, .. }) =
                self.waiting.last_mut()
            && (*writer, *last) == (self.writer, *slot)
            && *seq > self.sent_seq
        {
            *base = std::mem::take(first);
            self.waiting.pop();
        }
        (self.seq, self.at) = (self.seq + 1, self.at.max(at));
        self.waiting.push(Numbered { writer: self.writer, seq: self.seq, at: self.at, action });
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.waiting.iter().any(|it| it.action.is_ending())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Numbered> {
        self.unsaved.iter().chain(&self.waiting)
    }

    /// The actions for a request. A probe has none that are new.
    pub(crate) fn send(&mut self, is_probe: bool) -> Vec<Numbered> {
        (self.on_their_way, self.sent_seq) = if is_probe { (0, self.sent_seq) } else { (self.waiting.len(), self.seq) };
        self.all().take(self.unsaved.len() + self.on_their_way).cloned().collect()
    }

    pub(crate) fn arrived(&mut self, is_saved: bool) {
        let sent = self.waiting.drain(..std::mem::take(&mut self.on_their_way));
        self.unsaved.extend(sent.filter(|it| !it.action.is_ending()));
        if is_saved {
            self.unsaved.clear();
        }
    }

    /// An ending is a decision of the moment, and must not arrive at some later one. True if there was one.
    pub(crate) fn call_off_ending(&mut self) -> bool {
        let had_ending = self.is_ending();
        self.waiting.retain(|it| !it.action.is_ending());
        self.on_their_way = 0;
        had_ending
    }

    /// The server has not read the last request, so a shorter text may take a long one's place.
    pub(crate) fn was_not_read(&mut self) {
        self.sent_seq = 0;
    }
}
