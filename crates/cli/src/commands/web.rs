//! `askform web`: the inbox, or one form, in a browser.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use askform_session::Entry;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::script::find;
use crate::args::Browsing;
use crate::config::Config;
use crate::hosting::Hosting;
use crate::output::{self, Exit, Format};
use crate::surface::web::{self, Server};

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(crate) fn run(Browsing { id, no_open, port, locale }: Browsing) -> Exit {
    let config = Config::load(locale.as_deref());
    let entry = match id.map(|id| find(&id, &config, Format::Text)).transpose() {
        Ok(entry) => entry,
        Err(exit) => return exit,
    };
    let server = match Server::start(&config, port, entry.is_none()) {
        Ok(server) => server,
        Err(error) => return output::failure(&format_args!("cannot listen on port {}: {error}", port.unwrap_or(0))),
    };
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, is_stopped.clone());
    }
    let _hosting = entry.is_none().then(|| Hosting::start(&config.inbox));
    let invitation = server.invite(entry.as_ref().map_or("", |entry| &entry.id));
    output::print(&invitation.lines.join("\n"));
    config.report_errors();
    if !no_open && !web::open(&invitation.openers) {
        output::warn(&"no browser could be opened. Open that address yourself.");
    }
    config.sweep();
    let had_ended = entry.as_ref().is_some_and(Entry::has_ended);
    while !is_stopped.load(Ordering::Relaxed) {
        if !had_ended && entry.as_ref().is_some_and(Entry::has_ended) {
            server.finish();
            break;
        }
        std::thread::sleep(LOOK_EVERY);
    }

    Exit::Success
}
