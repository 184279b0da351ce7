//! `askform inbox`: the waiting forms of every agent, on a terminal that stays open for more.

mod list;
mod live;
mod plain;
mod view;
mod watcher;

use std::io;

use askform_session::{ClosedBy, Entry, Session, Viewer};
use askform_tools::Status;

use crate::config::Config;
use crate::hosting::Hosting;
use crate::output::{self, Exit};
use crate::surface::tty;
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
    config.report_errors();
    let _hosting = Hosting::start(&config.inbox);
    terminal.wakes_at_changes = true;
    let shown =
        if config.settings.accessible { plain::run(&mut terminal, &config) } else { live::run(&mut terminal, &config) };

    shown.map_or(Exit::Failure, |()| Exit::Success)
}

/// Shows a waiting form until it is answered or left, and gives what the user should know then.
fn show_form(terminal: &mut Terminal, entry: Entry, config: &Config) -> io::Result<Option<String>> {
    let mut viewer = match Viewer::browse(entry, None, config.lang) {
        Ok(viewer) => viewer,
        Err(error) => return Ok(Some(error.to_string())),
    };
    viewer.form_mut().count_arrivals();
    let mut config = config.clone();
    (config.settings.bell, config.settings.full_screen) = (false, true);
    let closed = tty::present(terminal, &mut viewer, None, &config);
    let is_interrupted = closed.by == ClosedBy::Nobody && closed.reply.status == Status::Aborted;
    if is_interrupted { Err(io::Error::other("told to end")) } else { Ok(closed.notice) }
}
