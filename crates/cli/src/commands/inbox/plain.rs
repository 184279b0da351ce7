//! The inbox for screen readers: a numbered menu whenever something waits.

use std::io;

use askform_core::Label;
use askform_session::{AskedForm, Asker, Pick, Viewer};
use askform_tools::Status;

use super::watcher::Watcher;
use crate::config::Config;
use crate::surface::tty;
use crate::terminal::{Terminal, Wake};

pub(super) fn run(terminal: &mut Terminal, config: &Config) -> io::Result<()> {
    let (mut watcher, listing) = Watcher::start(config);
    for error in listing.map(|listing| listing.errors).unwrap_or_default() {
        terminal.write(&format!("{error}\n"))?;
    }
    let mut is_declining = false;
    loop {
        let menu = config.inbox.menu(None, &[], std::mem::take(&mut is_declining), config.lang);
        let Ok(Some(menu)) = menu else {
            let state =
                menu.err().map_or_else(|| config.lang.text("inbox.empty").to_owned(), |error| error.to_string());
            terminal.write(&format!("{state}\n"))?;
            while !watcher.is_stale() || !watcher.read(config).0.is_ok_and(|listing| !listing.waiting.is_empty()) {
                if let Wake::Interrupt = terminal.wait(Some(Watcher::next_look()))? {
                    return Ok(());
                }
            }
            continue;
        };
        let mut asker = Asker::unsaved(AskedForm::menu(menu.form(config.lang)), config.lang);
        let closed = tty::present(terminal, &mut asker, None, config);
        let Some(pick) = menu.picked(&closed.answers).filter(|_| closed.reply.status == Status::Submitted) else {
            return Ok(());
        };
        let entry = |id: &str| config.inbox.entry(id).ok().flatten();
        let notice = match pick {
            Pick::Form(id) => entry(id).map_or(Ok(None), |entry| super::show_form(terminal, entry, config))?,
            Pick::Decline(id) => entry(id).and_then(|entry| Viewer::decline(entry, config.lang)),
            Pick::Declining | Pick::Draft(_) => {
                is_declining = true;
                None
            }
        };
        if let Some(notice) = notice {
            terminal.write(&format!("{}\n", Label::new(&notice)))?;
        }
    }
}
