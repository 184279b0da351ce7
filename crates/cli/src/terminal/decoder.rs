//! Turns the terminal's bytes into events. It gathers pastes, marked or not, and decides when an unfinished escape
//! sequence is a key by itself.

use std::time::{Duration, Instant};

use termina::{Event, Parser};

/// The rest of a sequence, or of a paste, arrives sooner than this, and the next key of a person later.
const GAP: Duration = Duration::from_millis(25);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Nobody types this much between two reads.
const UNMARKED_PASTE_BYTES: usize = 64;
const CTRL_C: [&[u8]; 3] = [b"\x03", b"\x1b[99;5u", b"\x1b[27;5;99~"];

#[derive(Default)]
pub(crate) struct Decoder {
    parser: Parser,
    /// The bytes since the last event or ESC.
    sequence: Vec<u8>,
    paste: Option<Paste>,
    deadline: Option<Instant>,
}

struct Paste {
    bytes: Vec<u8>,
    is_marked: bool,
}

impl Decoder {
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        let is_text = bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
        match &self.paste {
            None if is_text && bytes.len() >= UNMARKED_PASTE_BYTES && self.sequence.is_empty() => {
                self.paste = Some(Paste { bytes: Vec::new(), is_marked: false });
            }
            // The end marker may never come, and the user must still have a way out.
            Some(paste) if CTRL_C.contains(&bytes) || (!paste.is_marked && !is_text) => events.extend(self.end_paste()),
            _ => {}
        }
        for &byte in bytes {
            events.extend(self.next(byte));
        }
        // A marked paste, or a character of several bytes, may take as long as the connection needs.
        let is_unfinished = match &self.paste {
            Some(paste) => !paste.is_marked,
            None => self.sequence.last().is_some_and(u8::is_ascii),
        };
        self.deadline = is_unfinished.then(|| Instant::now() + GAP);
        events
    }

    /// When to call [`Self::expire`] if nothing more arrives.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// A lone ESC is the Escape key. Any other beginning, such as Alt+], is dropped before it swallows later keys.
    pub(crate) fn expire(&mut self) -> Option<Event> {
        self.deadline.filter(|&deadline| deadline <= Instant::now())?;
        let (paste, mut parser) = (self.end_paste(), std::mem::take(self).parser);
        parser.parse(&[], false);
        paste.or_else(|| parser.pop())
    }

    fn next(&mut self, byte: u8) -> Option<Event> {
        if let Some(paste) = &mut self.paste {
            paste.bytes.push(byte);
            return if paste.bytes.ends_with(PASTE_END) { self.end_paste() } else { None };
        }
        if byte == 0x1b {
            self.sequence.clear();
        }
        self.sequence.push(byte);
        if self.sequence == PASTE_START {
            *self = Self { paste: Some(Paste { bytes: Vec::new(), is_marked: true }), ..Self::default() };
        } else if let Some(known) = respelled(&self.sequence) {
            self.parser = Parser::default();
            self.parser.parse(known.as_bytes(), false);
        } else {
            self.parser.parse(&[byte], true);
        }
        self.parser.pop().inspect(|_| self.sequence.clear())
    }

    fn end_paste(&mut self) -> Option<Event> {
        let bytes = self.paste.take()?.bytes;
        Some(Event::Paste(String::from_utf8_lossy(bytes.strip_suffix(PASTE_END).unwrap_or(&bytes)).into_owned()))
    }
}

/// Keys that the parser knows only in another spelling: the keypad's, and those that xterm and tmux send with a modifier.
fn respelled(sequence: &[u8]) -> Option<String> {
    if let &[0x1b, b'O', key @ (b'M' | b'j'..=b'y')] = sequence {
        return Some(char::from(key - 0x40).into());
    }
    let numbers = str::from_utf8(sequence.strip_prefix(b"\x1b[27;")?.strip_suffix(b"~")?).ok()?;
    let (modifiers, code) = numbers.split_once(';')?;
    Some(format!("\x1b[{code};{modifiers}u"))
}
