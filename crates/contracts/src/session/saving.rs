//! When a draft is saved, where, and what happens when that fails.

use askform_form::{Effect, Ending, Host, Input, Place};

use super::posting::Posting;
use super::stage::Stage;
use super::{Address, Session};
use crate::details::Status;
use crate::drafts::Record;
use crate::inbox::{Entry, Fault, Origin, Waiting};

/// Typing is saved this long after its first unsaved key, however steadily it goes on.
const SAVE_DELAY: u64 = 500;
const RETRY_DELAY: u64 = 2000;
const TYPING_PAUSE: u64 = 2000;

impl Session {
    /// When the session next needs [`Self::tick`] and [`Self::save_if_due`]. `None` while it only waits for the user.
    pub fn wake_at(&mut self, now: u64) -> Option<u64> {
        let sheet = self.stage.sheet();
        let is_behind = self.journal.as_ref().is_some_and(|journal| journal.is_behind(sheet))
            || self.posting.as_ref().is_some_and(|posting| posting.is_behind(sheet))
            || (self.journal.is_none() && self.address.is_some() && !sheet.work().is_empty());
        if is_behind {
            self.save_at.get_or_insert(now + if self.warning.is_some() { RETRY_DELAY } else { SAVE_DELAY });
        }
        let presenter = match &self.stage {
            _ if self.over_at.is_some() => self.stays_until(),
            Stage::Screen(screen) => screen.wake_at(now),
            Stage::Bare(..) | Stage::Dialogue(_) => self.deadline,
        };
        presenter.into_iter().chain(self.save_at).min()
    }

    /// Lets time pass. It gives the ending, if that ends the form.
    pub fn tick(&mut self, now: u64, host: &dyn Host) -> Option<Ending> {
        if self.over_at.is_some() {
            return self.look(now);
        }
        match self.screen().map(|screen| screen.handle(Input::Tick, now, host)) {
            Some(Effect::Finish(ending)) => Some(ending),
            _ => self.timed_out(now),
        }
    }

    pub fn save_if_due(&mut self, now: u64) -> Vec<Record> {
        if self.save_at.is_some_and(|at| at <= now) { self.save() } else { Vec::new() }
    }

    /// Posts the form if it is new, and writes its draft to the inbox. The records are for the host's own session.
    pub fn save(&mut self) -> Vec<Record> {
        self.store(None);
        self.write_journal(None)
    }

    /// Saves it where a page can find it, even if its host alone has kept it so far. If it cannot, it tells the user why.
    pub fn share(&mut self, origin: Origin) -> Option<&Entry> {
        if let (None, None, Some(inbox)) = (&self.posting, &self.address, &self.inbox) {
            let origin = Origin { waiting: Waiting::Private, session: None, ..origin };
            self.address = Some(Address { inbox: inbox.clone(), id: inbox.new_id(), origin });
        }
        self.is_shared = true;
        self.store(None);
        self.entry()
    }

    /// Whether another surface may be changing it.
    pub fn is_shared(&self) -> bool {
        self.entry().is_some_and(|entry| self.is_shared || entry.cover.origin.waiting != Waiting::Private)
    }

    /// The host could not append the records that it was last given.
    pub fn journal_failed(&mut self, reason: &str) {
        self.set_warning(Some(reason));
        if let Some(journal) = &mut self.journal {
            journal.fail();
        }
    }

    /// As [`Self::refresh`], for a form that has the keys. The rest of a sentence would go to a shell or an agent, so it
    /// is closed only at a pause. Closing gives the ending that came first, whichever this gives.
    pub fn look(&mut self, now: u64) -> Option<Ending> {
        if self.over_at.is_none() && self.refresh() {
            self.over_at = Some(now);
            self.show_warning();
        }
        self.stays_until().filter(|&until| until <= now).map(|_| Ending::Aborted)
    }

    /// When a form that has ended somewhere else is to be closed here.
    fn stays_until(&self) -> Option<u64> {
        let pause_at = self.stage.last_key_at().map_or(0, |at| at + TYPING_PAUSE);
        Some((self.over_at? + if self.lingers { TYPING_PAUSE } else { 0 }).max(pause_at))
    }

    /// Takes in what other surfaces have saved. True if the form has ended somewhere else, and is to be closed.
    pub fn refresh(&mut self) -> bool {
        let Some(posting) = &mut self.posting else { return false };
        let has_ended = matches!(posting.entry.ending(), Ok(Some(_)));
        match posting.pull(&mut self.stage) {
            Ok(true) => (self.timeout_ms, self.deadline) = (None, None),
            Ok(false) => {}
            Err(fault) => self.tell(self.lang.fill("status.unreadable", &[("reason", &fault)])),
        }
        has_ended
    }

    pub(super) fn store(&mut self, status: Option<Status>) {
        self.save_at = None;
        let stored = self.post().and_then(|()| match &mut self.posting {
            Some(posting) => posting.push(&mut self.stage, status),
            None => Ok(()),
        });
        match stored {
            Ok(()) => {
                self.claims.drain(..).for_each(super::inherit::Claim::file);
                self.set_warning(None);
            }
            // The host's session has the draft, so all that is lost is answering from elsewhere.
            Err(fault) if self.journal.is_some() => {
                (self.address, self.posting) = (None, None);
                self.tell(self.lang.fill("status.noInbox", &[("reason", &fault)]));
            }
            Err(fault) => self.set_warning(Some(&fault.to_string())),
        }
    }

    pub(super) fn write_journal(&mut self, status: Option<Status>) -> Vec<Record> {
        let entry = self.id().map(str::to_owned);
        let (Some(journal), Some(request)) = (&mut self.journal, &self.request) else {
            return if self.warning.is_none() { std::mem::take(&mut self.forwards) } else { Vec::new() };
        };
        let place = self.stage.place().unwrap_or(Place::at(0));
        let mut records = journal.write((request, entry.as_deref()), (self.stage.sheet(), place), status);
        records.append(&mut self.forwards);
        records
    }

    fn post(&mut self) -> Result<(), Fault> {
        let (Some(address), Some(request)) = (&self.address, &self.request) else { return Ok(()) };
        let journal = self.journal.is_some().then_some(&*self.key);
        let entry = address.inbox.post(&address.id, (request, self.sheet()), &address.origin, journal)?;
        (self.address, self.posting) = (None, Some(Posting::new(entry, self.sheet())));
        Ok(())
    }

    fn set_warning(&mut self, reason: Option<&str>) {
        self.warning = reason.map(|reason| self.lang.fill("status.notSaved", &[("reason", &reason)]));
        self.show_warning();
    }

    fn show_warning(&mut self) {
        let over = self.over_at.map(|_| self.lang.text("notice.closedElsewhere").to_owned());
        self.stage.warn(self.warning.clone().or(over));
    }
}
