//! A session's time: when it is to be saved, to count down, or to look at what other surfaces have done.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use askform_contracts::internal::Session;
use askform_form::{Ending, Host};

/// How often a form that others can answer looks whether they have.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Clock<'a> {
    asker: Option<&'a UnixStream>,
    started: Instant,
    looked: Instant,
}

impl<'a> Clock<'a> {
    pub(super) fn new(asker: Option<&'a UnixStream>) -> Self {
        Self { asker, started: Instant::now(), looked: Instant::now() }
    }

    pub(super) fn now(&self) -> u64 {
        u64::try_from(self.started.elapsed().as_millis()).unwrap_or(u64::MAX)
    }

    pub(super) fn deadline(&self, session: &mut Session) -> Option<Instant> {
        let wake = session.wake_at(self.now()).map(|at| self.started + Duration::from_millis(at));
        wake.into_iter().chain(session.is_shared().then(|| self.looked + LOOK_EVERY)).min()
    }

    /// Does what is due. It gives the ending, if the form is to be closed.
    pub(super) fn tick(&mut self, session: &mut Session, host: &dyn Host) -> Option<Ending> {
        session.save_if_due(self.now());
        if session.is_shared() && self.looked.elapsed() >= LOOK_EVERY {
            self.looked = Instant::now();
            // An asker that has its answer goes too, and the form then stays for the rest of the user's sentence.
            let is_withdrawn = self.asker.is_some_and(has_hung_up) && !session.refresh();
            if let Some(ending) = is_withdrawn.then_some(Ending::Aborted).or_else(|| session.look(self.now())) {
                return Some(ending);
            }
        }
        session.tick(self.now(), host)
    }
}

/// For a socket that does not block, and on which nothing more is sent.
pub(crate) fn has_hung_up(mut asker: &UnixStream) -> bool {
    !asker.read(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
}
