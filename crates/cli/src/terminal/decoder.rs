//! Turns the terminal's bytes into events, and decides when an unfinished escape sequence is a key by itself.

use std::time::{Duration, Instant};

use termina::{Event, Parser};

/// The rest of a sequence arrives sooner than this, and the next key of a person later.
const SEQUENCE_GAP: Duration = Duration::from_millis(25);
const PASTE_START: [u8; 6] = *b"\x1b[200~";

#[derive(Default)]
pub(crate) struct Decoder {
    parser: Parser,
    latest: [u8; PASTE_START.len()],
    in_paste: bool,
    deadline: Option<Instant>,
}

impl Decoder {
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        let mut is_unfinished = false;
        for &byte in bytes {
            self.latest.rotate_left(1);
            self.latest[PASTE_START.len() - 1] = byte;
            self.parser.parse(&[byte], true);
            let event = self.parser.pop();
            self.in_paste = event.is_none() && (self.in_paste || self.latest == PASTE_START);
            // A paste, or a character of several bytes, may take as long as the connection needs.
            is_unfinished = event.is_none() && !self.in_paste && byte.is_ascii();
            events.extend(event);
        }
        self.deadline = is_unfinished.then(|| Instant::now() + SEQUENCE_GAP);
        events
    }

    /// When to call [`Self::expire`] if nothing more arrives.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// A lone ESC is the Escape key. Any other beginning, such as Alt+], is dropped before it swallows later keys.
    pub(crate) fn expire(&mut self) -> Option<Event> {
        self.deadline.filter(|&deadline| deadline <= Instant::now())?;
        let mut parser = std::mem::take(self).parser;
        parser.parse(&[], false);
        parser.pop()
    }
}
