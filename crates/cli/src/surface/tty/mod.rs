//! Runs a presenter so that, however it ends, the terminal is restored and the session has the user's text.

mod clock;
mod line;
mod plain;
mod screen;

use std::io;
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use askform_contracts::Rejection;
use askform_contracts::internal::{Closed, Closing, Session};
use askform_form::{Ending, Room};

use self::clock::Clock;
pub(crate) use self::clock::has_hung_up;
pub(crate) use self::screen::TerminalHost;
use crate::config::Config;
use crate::output;
use crate::terminal::Terminal;

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// How a form has left the terminal.
pub(crate) enum Shown {
    Ended(Box<Closed>),
    /// It still waits, with its draft saved.
    Left(Closing),
}

/// `asker` is a socket that the form's asker holds open for as long as it wants the form shown.
pub(crate) fn present(
    terminal: &mut Terminal,
    session: &mut Session,
    asker: Option<&UnixStream>,
    config: &Config,
) -> Shown {
    let mut clock = Clock::new(asker);
    if config.settings.accessible {
        session.show_dialogue(Room::default());
    } else {
        session.show_screen(&config.settings, &[]);
    }
    loop {
        let run = if config.settings.accessible { plain::run } else { screen::run };
        let ending = guarded(|| run(terminal, session, &mut clock, config));
        terminal.restore();
        let closing =
            ending.inspect_err(|rejection| output::warn(rejection)).map_or_else(Closing::Failed, Closing::Ended);
        let is_answer = matches!(closing, Closing::Ended(Ending::Submitted | Ending::Chat(_)));
        if !session.is_left_by(&closing)
            && let Ok(closed) = session.send(closing.clone())
        {
            return Shown::Ended(Box::new(closed));
        }
        // An answer that could not be sent is shown again, with the reason.
        if !is_answer {
            session.save();
            return Shown::Left(closing);
        }
    }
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
