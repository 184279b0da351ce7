//! Takes a waiting form through an ordered list of surfaces, until one shows it.

use std::collections::VecDeque;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use askform_session::{AskedForm, Asker, Entry, Origin, Session};
use askform_tools::Rejection;
use clap::ValueEnum;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::{popup, web};
use crate::config::{Config, variable};
use crate::{output, watch};

const CLOSING: Duration = Duration::from_secs(2);
/// No file changes when a process dies.
const HOST_CHECK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Surface {
    /// An open `askform inbox` or `askform web`, or the Pi that this runs under
    Inbox,
    /// A floating pane in tmux or zellij
    Popup,
    /// The MCP client's own fields
    Elicitation,
    /// A page in the default browser
    Browser,
}

impl Surface {
    /// Whether it is worth trying. Only a call knows that of elicitation.
    pub(crate) fn is_at_hand(self, origin: &Origin, config: &Config) -> bool {
        match self {
            Self::Inbox => config.inbox.is_attended(origin),
            Self::Popup => popup::is_possible() && config.knows_terminal,
            Self::Elicitation => false,
            Self::Browser => web::opener().is_some(),
        }
    }
}

pub(crate) enum Step {
    /// It is elicitation's turn, which only a call can do.
    Elicit,
    /// A pane showed the form, and has gone without ending it.
    Dropped,
    /// No surface is left. The user may have seen the form, in an inbox that they have since closed.
    Exhausted { was_seen: bool },
}

/// It can be put aside between calls, and the surface that has the form goes on showing it.
pub(crate) struct Route {
    surfaces: VecDeque<Surface>,
    /// Gives whether a pane has come and gone.
    showing: Option<JoinHandle<bool>>,
    /// Closes the pane, if that is what shows it.
    dismissal: Option<Arc<Notify>>,
    was_seen: bool,
    was_announced: bool,
}

impl Route {
    pub(crate) fn new(surfaces: &[Surface]) -> Self {
        Self {
            surfaces: surfaces.iter().copied().collect(),
            showing: None,
            dismissal: None,
            was_seen: false,
            was_announced: false,
        }
    }

    /// For a form that has been waiting for some time, and goes on waiting even if nothing shows it now.
    pub(crate) fn seen(surfaces: &[Surface]) -> Self {
        let mut route = Self::new(surfaces);
        (route.was_seen, route.was_announced) = (true, true);
        route
    }

    /// Never returns while a surface has the form. It can be dropped, and called again.
    pub(crate) async fn advance(&mut self, entry: Option<&Entry>, warning: Option<&str>, config: &Config) -> Step {
        loop {
            if let Some(showing) = &mut self.showing {
                let was_dropped = showing.await.unwrap_or(false);
                (self.showing, self.dismissal) = (None, None);
                if was_dropped {
                    return Step::Dropped;
                }
            }
            let config = config.clone();
            let surface = self.surfaces.front().copied();
            let entry = entry.filter(|entry| surface.is_some_and(|it| it.is_at_hand(&entry.info.origin, &config)));
            log::info!("next surface: {surface:?}, at hand: {}", entry.is_some());
            match (surface, entry.cloned()) {
                (None, _) => return Step::Exhausted { was_seen: self.was_seen },
                (Some(Surface::Elicitation), _) => return Step::Elicit,
                (Some(Surface::Inbox), Some(entry)) => {
                    self.was_seen = true;
                    self.announce(&entry, &config);
                    self.start(entry.clone(), async move {
                        while config.inbox.is_attended(&entry.info.origin) {
                            sleep(HOST_CHECK).await;
                        }
                        false
                    });
                }
                (Some(Surface::Popup), Some(entry)) => {
                    let (warning, dismissal) =
                        (warning.map(str::to_owned), self.dismissal.insert(Arc::default()).clone());
                    self.announce(&entry, &config);
                    self.start(entry.clone(), async move {
                        let shown = popup::show(&entry, warning, config.lang, &dismissal).await;
                        shown.inspect_err(|error| output::warn(&format_args!("no popup: {error}"))).is_ok()
                    });
                }
                (Some(Surface::Browser), Some(entry)) if web::joins_open_tab(&entry) => {
                    self.announce(&entry, &config);
                    self.start(entry, std::future::pending());
                }
                (Some(Surface::Browser), Some(entry)) => match web::invite(&entry, &config) {
                    Ok(invitation) => {
                        self.announce(&entry, &config);
                        output::show_address(&invitation.lines);
                        self.start(entry, async move {
                            let opening = tokio::task::spawn_blocking(move || web::open(&invitation.openers));
                            // Nothing tells when a tab is closed, and its address goes on working.
                            opening.await.unwrap_or(false) && std::future::pending().await
                        });
                    }
                    Err(error) => output::warn(&format_args!("no page: {error}")),
                },
                (Some(_), _) => {}
            }
            self.pass();
        }
    }

    /// The same, for an asker that has no MCP client.
    pub(crate) async fn advance_without_client(
        &mut self,
        entry: &Entry,
        warning: Option<&str>,
        config: &Config,
    ) -> Step {
        loop {
            match self.advance(Some(entry), warning, config).await {
                Step::Elicit => self.pass(),
                step => return step,
            }
        }
    }

    /// Closes a pane, and waits until it has saved what was typed there.
    pub(crate) async fn dismiss(&mut self) {
        if let (Some(dismissal), Some(showing)) = (self.dismissal.take(), &mut self.showing) {
            dismissal.notify_one();
            let _ = timeout(CLOSING, showing).await;
        }
    }

    /// Goes on to the next surface.
    pub(crate) fn pass(&mut self) {
        self.surfaces.pop_front();
    }

    /// Tells the user, once, that the form waits.
    pub(crate) fn announce(&mut self, entry: &Entry, config: &Config) {
        if std::mem::replace(&mut self.was_announced, true) {
            return;
        }
        let Some(notification) = entry.notification(&config.settings, config.lang, variable) else { return };
        if let [program, arguments @ ..] = &notification.command[..] {
            let mut command = Command::new(program);
            match command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
                Ok(mut child) => drop(std::thread::spawn(move || child.wait())),
                Err(error) => output::warn(&format_args!("notify: cannot run {program}: {error}")),
            }
        }
        if !notification.sequence.is_empty() && config.knows_terminal {
            let pane = if variable("TMUX").is_some() { popup::pane_terminal().ok() } else { None };
            let _ = std::fs::write(pane.as_deref().unwrap_or("/dev/tty"), notification.sequence);
        }
    }

    fn start(&mut self, entry: Entry, showing: impl Future<Output = bool> + Send + 'static) {
        self.showing = Some(tokio::spawn(async move {
            tokio::select! {
                was_dropped = showing => was_dropped,
                () = answered(Some(&entry)) => true,
            }
        }));
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        self.showing.iter().for_each(JoinHandle::abort);
    }
}

/// Returns when some surface has ended the form.
pub(crate) async fn answered(entry: Option<&Entry>) {
    let Some(entry) = entry else { return std::future::pending().await };
    // Not at once, since a file that came while the folder was still being deleted would make that fail.
    let restore = || {
        if let Ok(true) = entry.restore() {
            watch::folder(entry.home());
        }
    };
    // The change mark in the state folder is rewritten at every ending.
    watch::until(entry.home(), || entry.has_ended(), restore).await;
}

/// A temporary state folder, for when the real one cannot be written. It lasts as long as this is kept.
pub(crate) struct SpareFolder {
    /// What the user is told of that.
    pub warning: String,
    _folder: tempfile::TempDir,
}

/// Asks and posts a form. If the state folder cannot take it, a spare one does, so that a pane can still show it.
pub(crate) fn post(
    asked: &AskedForm,
    origin: &Origin,
    config: &mut Config,
) -> Result<(Asker, Option<SpareFolder>), Rejection> {
    let ask = |config: &Config| {
        let mut asker = Asker::ask(asked.clone(), origin.clone(), None, config.environment())?;
        asker.save();
        Ok(asker)
    };
    let asker = ask(config)?;
    let Some(warning) = asker.form().warning().map(str::to_owned) else { return Ok((asker, None)) };
    output::warn(&warning);
    let Ok(folder) = tempfile::Builder::new().prefix("askform-").tempdir() else { return Ok((asker, None)) };
    config.inbox = config.inbox.at(&folder.path().join("state").to_string_lossy());
    Ok((ask(config)?, Some(SpareFolder { warning, _folder: folder })))
}
