//! Runs a presenter so that, however it ends, the terminal is restored and the user's text is in the reply.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use askform_contracts::{Rejection, Reply, Tool};
use askform_form::{Dialogue, Ending, Room, Screen, ScreenOptions, Sheet};

use crate::config::Config;
use crate::terminal::Terminal;
use crate::{output, plain, screen};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub(crate) struct Presented {
    pub reply: Reply,
    pub sheet: Sheet,
}

pub(crate) fn present(terminal: Terminal, tool: Tool, sheet: Sheet, config: &Config) -> Presented {
    let Config { settings, lang, .. } = config;
    let (ending, sheet) = if settings.accessible {
        let mut dialogue = Dialogue::new(sheet, *lang, Room::default(), None);
        (guarded(|| plain::run(terminal, &mut dialogue, config)), dialogue.sheet().clone())
    } else {
        let options = ScreenOptions {
            lang: *lang,
            keymap: settings.keymap(sheet.form(), &[]),
            fills_terminal: settings.full_screen,
            timeout_ms: settings.timeout_ms,
            place: None,
        };
        let mut screen = Screen::new(sheet, options);
        (guarded(|| screen::run(terminal, &mut screen, config)), screen.sheet().clone())
    };
    let reply = match ending {
        Ok(ending) => tool.reply(&sheet, ending),
        Err(rejection) => {
            output::warn(&rejection);
            tool.fail(&rejection, Some(&sheet))
        }
    };
    Presented { reply, sheet }
}

/// The presenter owns the terminal, which restores itself when dropped. A panic's message waits until then.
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
