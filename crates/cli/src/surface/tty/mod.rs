//! Runs a presenter so that, however it ends, the terminal is restored and the session has the user's text.

mod clock;
mod line;
mod plain;
mod screen;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use askform_contracts::Rejection;
use askform_contracts::internal::{Closing, Session};
use askform_form::{Ending, Room};

use self::clock::Clock;
pub(crate) use self::screen::TerminalHost;
use crate::config::Config;
use crate::output;
use crate::terminal::Terminal;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub(crate) fn present(terminal: &mut Terminal, session: &mut Session, config: &Config) -> Closing {
    let ending = guarded(|| {
        if config.settings.accessible {
            session.show_dialogue(Room::default());
            plain::run(terminal, session, Clock::new(), config)
        } else {
            session.show_screen(&config.settings, &[]);
            screen::run(terminal, session, Clock::new(), config)
        }
    });
    terminal.restore();
    ending.map_or_else(
        |rejection| {
            output::warn(&rejection);
            Closing::Failed(rejection)
        },
        Closing::Ended,
    )
}

/// A panic's message waits until the terminal is restored.
fn guarded(presenter: impl FnOnce() -> io::Result<Ending>) -> Result<Ending, Rejection> {
    let last_panic = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| *last_panic() = info.to_string()));
    let result = panic::catch_unwind(AssertUnwindSafe(presenter));
    panic::set_hook(usual_hook);
    match result {
        // The terminal went away or a signal came. Either way the user decided nothing.
        Ok(ending) => Ok(ending.unwrap_or(Ending::Aborted)),
        Err(_) => Err(Rejection::new("internal", &format!("The form hit an internal error: {}", last_panic()))),
    }
}
