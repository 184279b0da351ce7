//! zellij does not say whether the user is typing, so there a form takes no keys until they ask for it.

use std::io;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use askform_core::{Label, Lang};
use askform_session::Entry;
use termina::Event;

use super::zellij;
use crate::surface::tty::has_hung_up;
use crate::terminal::{Decoder, Terminal, Wake, key_name, typed_character};

/// No sentence holds either. The second is for terminals in which Alt types a character.
const KEYS: [&str; 2] = ["alt+a", "ctrl+]"];
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// True once the user asks for the form, and false if it stops waiting first. What they type meanwhile is for their
/// agent, and is put into its prompt. It is never sent, so Enter is only a space there.
pub(super) fn wait(terminal: &mut Terminal, entry: &Entry, asker: &UnixStream, lang: Lang) -> io::Result<bool> {
    let advice = lang.fill("notice.invitation", &[("key", &KEYS[0])]);
    let heading = format!("{} ({})", lang.text("form.waiting"), entry.info.asker());
    let (mut decoder, mut typed, mut drawn) = (Decoder::default(), String::new(), None);
    terminal.make_raw()?;
    let is_invited = 'waiting: loop {
        if drawn.replace(typed.clone()).as_ref() != Some(&typed) {
            terminal.write(&format!("\x1b[H\x1b[J\r\n {heading}\r\n {advice}\r\n\r\n {}", Label::new(&typed)))?;
        }
        let events = match terminal.wait(decoder.deadline().or(Some(Instant::now() + LOOK_EVERY))) {
            Ok(Wake::Bytes(bytes)) => decoder.feed(&bytes),
            _ if entry.has_ended() || has_hung_up(asker) => break false,
            Ok(Wake::Deadline | Wake::Disturbed) => decoder.expire().into_iter().collect(),
            Ok(Wake::Interrupt) | Err(_) => break false,
        };
        for event in events {
            match event {
                Event::Key(key) => match (&*key_name(key), typed_character(key)) {
                    (name, _) if KEYS.contains(&name) => break 'waiting true,
                    ("escape" | "ctrl+c", _) => zellij::go_to_agent(&Label::new(&std::mem::take(&mut typed))),
                    ("backspace", _) => drop(typed.pop()),
                    ("enter", _) => typed.push(' '),
                    (_, character) => typed.extend(character),
                },
                Event::Paste(text) => typed.push_str(&text),
                _ => {}
            }
        }
    };
    if let Some(typed) = Label::optional(&typed) {
        zellij::go_to_agent(&typed);
        if is_invited {
            zellij::toggle_panes();
        }
    }
    Ok(is_invited)
}
