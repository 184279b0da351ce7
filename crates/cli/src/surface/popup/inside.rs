//! What runs inside the pane.

use std::io::{self, BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use askform_contracts::internal::Session;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::surface::tty;
use crate::terminal::{Terminal, Wake};

/// The pane stays until this much silence, to say that its form was answered somewhere else. The rest of a sentence would
/// go to the agent.
const FAREWELL: Duration = Duration::from_millis(1500);

/// The one line that the asker sends.
#[derive(Serialize, Deserialize)]
pub(super) struct Invitation {
    pub home: String,
    pub id: String,
    pub warning: Option<String>,
}

pub(crate) fn run(socket: &Path) -> io::Result<()> {
    // First, because connecting tells the asker that the form can be shown.
    let mut terminal = Terminal::open()?;
    let stream = UnixStream::connect(socket)?;
    let mut line = String::new();
    BufReader::new(&stream).read_line(&mut line)?;
    let Invitation { home, id, warning } = serde_json::from_str(&line)?;
    // The asker knows that the draft is saved when this one closes too.
    terminal.depend_on(Some(stream.try_clone()?));

    let mut config = Config::load(None);
    config.settings.full_screen = true;
    let entry = config.inbox.at(&home).entry(&id).map_err(io::Error::other)?.ok_or(io::ErrorKind::NotFound)?;
    let mut session = Session::attach(entry, config.lang).map_err(io::Error::other)?;
    session.time_out_after(config.settings.timeout_ms);
    if let Some(warning) = warning {
        session.tell(warning);
    }
    let closing = tty::present(&mut terminal, &mut session, &config);
    if session.is_left_by(&closing) {
        session.save();
    } else if let Some(notice) = session.close(closing).notice {
        terminal.depend_on(None);
        terminal.read_characters()?;
        terminal.write(&format!("\n {notice}\n"))?;
        while matches!(terminal.wait(Some(Instant::now() + FAREWELL))?, Wake::Bytes(_) | Wake::Disturbed) {}
    }
    Ok(())
}
