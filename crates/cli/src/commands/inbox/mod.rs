//! `askform inbox`: the waiting forms of every agent, on a terminal that stays open for more.

mod list;
mod live;
mod plain;
mod view;
mod watcher;

use std::io;

use askform_contracts::internal::{Closing, Entry, Session};
use askform_form::Ending;

use crate::config::Config;
use crate::output::{self, Exit};
use crate::surface::tty::{self, Shown};
use crate::terminal::Terminal;

pub(crate) fn run(accessible: bool, locale: Option<&str>) -> Exit {
    let mut config = Config::load(locale);
    config.settings.accessible |= accessible;
    let mut terminal = match Terminal::open() {
        Ok(terminal) => terminal,
        Err(error) => {
            return output::failure(&format_args!(
                "no terminal to show the inbox on ({error}). Scripts can use --json."
            ));
        }
    };
    config.report_faults();
    if let Err(fault) = config.inbox.open_host(true) {
        output::warn(&fault);
    }
    let shown =
        if config.settings.accessible { plain::run(&mut terminal, &config) } else { live::run(&mut terminal, &config) };
    config.inbox.close_host();
    shown.map_or(Exit::Failure, |()| Exit::Success)
}

/// Shows a waiting form until it is answered or left, and gives what the user should know then.
fn visit(terminal: &mut Terminal, entry: Entry, config: &Config) -> io::Result<Option<String>> {
    let mut session = match Session::visit(entry, None, config.lang) {
        Ok(session) => session,
        Err(reason) => return Ok(Some(reason)),
    };
    let mut config = config.clone();
    (config.settings.bell, config.settings.full_screen) = (false, true);
    match tty::present(terminal, &mut session, None, &config) {
        Shown::Ended(closed) => Ok(closed.notice),
        Shown::Left(Closing::Ended(Ending::Aborted)) => Err(io::Error::other("told to end")),
        Shown::Left(Closing::Failed(rejection)) => Ok(Some(rejection.message)),
        Shown::Left(_) => Ok(session.warning().map(str::to_owned)),
    }
}
