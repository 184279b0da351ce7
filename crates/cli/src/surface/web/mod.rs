//! The form in a browser. A process starts its server when it first has a page to show.

mod server;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use askform_session::Entry;
use askform_web::Invitation;

pub(crate) use self::server::{Server, bind};
use crate::config::{Config, variable};

/// An opener that fails does so at once. One that runs for longer is the browser itself.
const FAILING: Duration = Duration::from_millis(1500);

/// One for each state folder, since a temporary one may stand in for the user's.
static SERVERS: Mutex<Vec<(String, Server)>> = Mutex::new(Vec::new());

/// The program that would open a browser here.
pub(crate) fn opener() -> Option<String> {
    let openers = Invitation::openers("", cfg!(target_os = "macos"), &variable);
    let mut programs = openers.into_iter().filter_map(|words| words.into_iter().next());
    programs.find(|program| !program.contains(' ') || std::path::Path::new(program).exists())
}

pub(crate) fn invite(entry: &Entry, config: &Config) -> io::Result<Invitation> {
    let mut servers = SERVERS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, server)) = servers.iter().find(|(home, _)| home == entry.home()) {
        return Ok(server.invite(&entry.id));
    }
    let mut config = config.clone();
    config.inbox = config.inbox.at(entry.home());
    let server = Server::start(&config, bind(askform_web::ports(&config.inbox))?, false, None)?;
    servers.push((entry.home().to_owned(), server.clone()));
    Ok(server.invite(&entry.id))
}

/// Has a tab that is open for another form lead on to this one. False if there is none.
pub(crate) fn joins_open_tab(entry: &Entry) -> bool {
    let servers = SERVERS.lock().unwrap_or_else(PoisonError::into_inner);
    servers.iter().any(|(home, server)| home == entry.home() && server.joins_open_tab(&entry.id))
}

/// Lets the pages that are open learn how their forms have ended, before the process ends.
pub(crate) fn finish() {
    SERVERS.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|(_, server)| server.finish());
}

/// Opens a browser, and says whether that seems to have worked. It may take a moment to know.
pub(crate) fn open(openers: &[Vec<String>]) -> bool {
    let start = |words: &Vec<String>| {
        let mut command = Command::new(words.first()?);
        // In a group of its own, so that Ctrl+C here does not close the user's browser.
        command
            .args(&words[1..])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok()
    };
    openers.iter().filter_map(start).any(succeeds)
}

fn succeeds(mut opener: Child) -> bool {
    let started = Instant::now();
    while started.elapsed() < FAILING {
        match opener.try_wait() {
            Ok(None) => std::thread::sleep(FAILING / 100),
            ended => return ended.ok().flatten().is_some_and(|status| status.success()),
        }
    }
    std::thread::spawn(move || opener.wait());
    true
}
