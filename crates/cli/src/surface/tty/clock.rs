//! A session's time: when it is to be saved, to count down, or to look at what other surfaces have done.

use std::time::{Duration, Instant};

use askform_contracts::internal::Session;
use askform_form::{Ending, Host};

/// How often a form that others can answer looks whether they have.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Clock {
    started: Instant,
    looked: Instant,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self { started: Instant::now(), looked: Instant::now() }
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
            if let Some(ending) = session.look(self.now()) {
                return Some(ending);
            }
        }
        session.tick(self.now(), host)
    }
}
