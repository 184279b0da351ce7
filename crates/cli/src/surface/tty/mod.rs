//! Runs a presenter so that, however it ends, the terminal is restored and the session has the user's text.

mod clock;
mod line;
mod plain;
mod screen;

use std::io;
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use askform_core::Ending;
use askform_session::{Closed, Closing, Session};
use askform_tools::{Code, Rejection};

use self::clock::Clock;
pub(crate) use self::clock::has_hung_up;
pub(crate) use self::screen::TerminalHost;
use crate::config::Config;
use crate::output;
use crate::terminal::Terminal;

const READING_TIME: Duration = Duration::from_millis(1500);

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// `asker` is a socket that the form's asker holds open for as long as it wants the form shown.
pub(crate) fn present(
    terminal: &mut Terminal,
    session: &mut dyn Session,
    asker: Option<&UnixStream>,
    config: &Config,
) -> Closed {
    let mut clock = Clock::new(asker);
    loop {
        let run = if config.settings.accessible { plain::run } else { screen::run };
        let closing = guarded(|| run(terminal, session, &mut clock, config));
        terminal.restore();
        let closing = closing.inspect_err(|rejection| output::warn(rejection)).unwrap_or_else(Closing::Failed);
        // An answer that could not be sent is shown again, with the reason.
        if let Ok(closed) = session.finish(closing) {
            return closed;
        }
    }
}

/// For a terminal that is about to be taken away.
pub(crate) fn leave_time_to_read(terminal: &mut Terminal, notice: &str) {
    // One that has gone already has no reader.
    let _ = terminal
        .write(&format!("\n {notice}\n"))
        .map(|()| terminal.wait_for_signal(Some(Instant::now() + READING_TIME)));
}

/// A panic's message waits until the terminal is restored.
fn guarded(presenter: impl FnOnce() -> io::Result<Closing>) -> Result<Closing, Rejection> {
    let last_panic = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| *last_panic() = info.to_string()));
    let result = panic::catch_unwind(AssertUnwindSafe(presenter));
    panic::set_hook(usual_hook);
    match result {
        // The terminal went away or a signal came. Either way the user decided nothing.
        Ok(closing) => Ok(closing.unwrap_or(Closing::Ended(Ending::Aborted))),
        Err(_) => Err(Rejection::new(Code::Internal, &format!("The form hit an internal error: {}", last_panic()))),
    }
}
