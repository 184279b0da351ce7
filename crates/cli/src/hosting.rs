//! Tells askers that this process shows every form, for as long as it does.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use askform_session::Inbox;

use crate::{output, watch};

const LOOK_EVERY: Duration = Duration::from_millis(200);

pub(crate) struct Hosting {
    inbox: Inbox,
    _keeps_looking: Sender<()>,
}

impl Hosting {
    /// It says so again if the state folder is deleted.
    pub(crate) fn start(inbox: &Inbox) -> Self {
        if let Err(error) = inbox.open_host(true) {
            output::warn(&error);
        }
        let ((keeps_looking, stopped), looked_at) = (channel(), inbox.clone());
        std::thread::spawn(move || {
            let mut was_missing = false;
            while stopped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let is_missing = !looked_at.is_host();
                // A file that came while the folder was still being deleted would make that fail.
                if is_missing && was_missing && looked_at.open_host(true).is_ok() {
                    watch::folder(looked_at.home());
                }
                was_missing = is_missing;
            }
        });
        Self { inbox: inbox.clone(), _keeps_looking: keeps_looking }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.inbox.close_host();
    }
}
