//! A session's time: when it is to be saved, and when to look at what other surfaces have done.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use askform_core::Ending;
use askform_session::{Closing, Session};

use crate::terminal::{Terminal, Wake};
use crate::watch;

/// How often a pane looks whether its asker has hung up.
const ASKER_CHECK: Duration = Duration::from_millis(100);

pub(super) struct Clock<'a> {
    asker: Option<&'a UnixStream>,
    started: Instant,
    /// When it last looked at the form's folder. It watches that from the first look on.
    looked: Option<Instant>,
}

impl<'a> Clock<'a> {
    pub(super) fn new(asker: Option<&'a UnixStream>) -> Self {
        Self { asker, started: Instant::now(), looked: None }
    }

    pub(super) fn now(&self) -> u64 {
        u64::try_from(self.started.elapsed().as_millis()).unwrap_or(u64::MAX)
    }

    /// Waits for input, or until something is due. `presenter_at` is when the presenter next needs a tick.
    pub(super) fn wait(
        &self,
        terminal: &mut Terminal,
        session: &mut dyn Session,
        presenter_at: Option<u64>,
    ) -> std::io::Result<Wake> {
        let due = session.wake_at(self.now()).into_iter().chain(presenter_at);
        let due = due.map(|at| self.started + Duration::from_millis(at));
        terminal.wakes_at_changes = true;
        terminal.wait(due.chain(session.form().is_shared().then(|| self.next_look())).min())
    }

    fn next_look(&self) -> Instant {
        self.looked.map_or(self.started, |at| at + if self.asker.is_some() { ASKER_CHECK } else { watch::LOOK_EVERY })
    }

    /// Does what is due, and says how to close the form if that is.
    pub(super) fn tick(&mut self, session: &mut dyn Session) -> Option<Closing> {
        session.save_if_due(self.now());
        let (has_changed, form) = (watch::take_change(), session.form_mut());
        if form.is_shared() && (has_changed || self.next_look() <= Instant::now()) {
            if let (None, Some(entry)) = (self.looked.replace(Instant::now()), form.entry()) {
                watch::folder(&entry.folder());
            }
            // An asker that has its answer goes too, and the form then stays for the rest of the user's sentence.
            if self.asker.is_some_and(has_hung_up) && !form.refresh() {
                return Some(Closing::Ended(Ending::Aborted));
            }
            form.look(self.now());
        }
        form.is_over(self.now()).then_some(Closing::Elsewhere)
    }
}

/// For a socket that does not block, and on which nothing more is sent.
pub(crate) fn has_hung_up(mut asker: &UnixStream) -> bool {
    !asker.read(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
}
