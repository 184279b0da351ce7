//! What runs inside the pane.

use std::io::{self, BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::path::Path;

use askform_session::{ClosedBy, Session, Viewer};
use serde::{Deserialize, Serialize};

use super::invitation;
use crate::config::Config;
use crate::surface::tty;
use crate::terminal::Terminal;

/// The one line that the asker sends.
#[derive(Serialize, Deserialize)]
pub(super) struct PaneSetup {
    pub home: String,
    pub id: String,
    pub warning: Option<String>,
    /// The pane may have opened in the middle of a sentence that was meant for the agent.
    pub needs_invitation: bool,
}

pub(crate) fn run(socket: &Path) -> io::Result<()> {
    // First, because connecting tells the asker that the form can be shown.
    let mut terminal = Terminal::open()?;
    // The asker knows that the draft is saved when this closes.
    let asker = UnixStream::connect(socket)?;
    let mut line = String::new();
    BufReader::new(&asker).read_line(&mut line)?;
    let PaneSetup { home, id, warning, needs_invitation } = serde_json::from_str(&line)?;
    asker.set_nonblocking(true)?;

    let mut config = Config::load(None);
    config.settings.full_screen = true;
    let entry = config.inbox.at(&home).entry(&id).map_err(io::Error::other)?.ok_or(io::ErrorKind::NotFound)?;
    if needs_invitation && !invitation::wait(&mut terminal, &entry, &asker, config.lang)? {
        return Ok(());
    }
    let mut viewer = Viewer::open(entry, config.lang, config.settings.timeout_ms).map_err(io::Error::other)?;
    viewer.form_mut().lingers = true;
    viewer.draft().notice = warning.or(viewer.draft().notice.take());
    let closed = tty::present(&mut terminal, &mut viewer, Some(&asker), &config);
    if let Some(notice) = closed.notice.filter(|_| closed.by == ClosedBy::ThisSurface) {
        tty::leave_time_to_read(&mut terminal, &notice);
    }
    Ok(())
}
