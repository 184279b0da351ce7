//! What each asker is owed. An ending is owed until its asker has collected it, and nothing that is owed is swept.
//!
//! A host hands an ending over first, and records that afterwards. A crash between the two repeats it, and never loses it.

use askform_core::Lang;
use askform_tools::Status;

use super::ending::COLLECTED_FILE;
use super::entry::Entry;
use super::files::{Collected, Deliverer, Waiting};
use super::folder::{Inbox, StoreError};
use crate::system::WriteMode;
use crate::version_1;

/// What has become of a form's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeliveryState {
    Delivered,
    Owed,
    /// It is owed, and nobody waits for it.
    AskerGone,
    /// Its asker never got it, and has asked again in a form that took the answers as its draft.
    AskedAgain,
    /// The user has sent other answers since.
    Corrected,
}

impl Inbox {
    /// The forms whose endings this agent's conversations were promised as messages, and have not had. Some still wait.
    /// Those that were asked before `since` are left out.
    pub fn promised_to(&self, agent: &str, since: u64) -> Vec<Entry> {
        let (scopes, first) = (self.names("scopes").unwrap_or_default(), format!("{since:011x}"));
        let entries = scopes.iter().flat_map(|scope| self.entries_in(&format!("scopes/{scope}"), |id| *id >= *first));
        let is_promised = |entry: &Entry| entry.info.origin.agent == agent && entry.conversation_to_tell().is_some();
        entries.filter(|entry| is_promised(entry) && !matches!(entry.is_collected(), Ok(true))).collect()
    }
}

impl Entry {
    pub fn is_collected(&self) -> Result<bool, StoreError> {
        if self.collected_at()?.is_some() {
            return Ok(true);
        }
        let Some(ended) = self.is_version_1().then(|| self.ending()).transpose()?.flatten() else { return Ok(false) };
        let (is_settled, has_session) = (!self.inbox.exists(&self.scope_file())?, self.info.origin.session.is_some());
        Ok(version_1::was_collected(ended.status, is_settled, has_session))
    }

    /// An ending that is no answer means nothing to an asker that has gone.
    pub fn is_owed(&self) -> Result<bool, StoreError> {
        let Some(ended) = self.ending()? else { return Ok(false) };
        Ok(!self.is_collected()? && (ended.is_answer() || !self.is_orphan()))
    }

    /// For a form that has ended.
    pub fn delivery(&self) -> DeliveryState {
        match self.inbox.read::<Collected>(&self.file(COLLECTED_FILE)) {
            _ if self.corrected().is_some() => DeliveryState::Corrected,
            Ok(Some(Collected { asked_again: true })) => DeliveryState::AskedAgain,
            _ if matches!(self.is_collected(), Ok(true)) => DeliveryState::Delivered,
            _ if self.is_orphan() => DeliveryState::AskerGone,
            _ if self.info.origin.corrects.is_some() && !self.can_reach_asker() => DeliveryState::AskerGone,
            _ => DeliveryState::Owed,
        }
    }

    pub fn describe(&self, delivery: DeliveryState, lang: Lang) -> String {
        let message = match delivery {
            DeliveryState::Delivered => "inbox.delivered",
            // A script that gives no name asks under the program's own.
            DeliveryState::Owed if self.info.origin.agent == "askform" => "inbox.uncollected",
            DeliveryState::Owed => "inbox.waitsFor",
            DeliveryState::AskerGone => "inbox.gone",
            DeliveryState::AskedAgain => "inbox.askedAgain",
            DeliveryState::Corrected => "inbox.corrected",
        };
        lang.fill(message, &[("agent", &self.info.agent())])
    }

    /// Records that its asker has its ending. If that fails, it stays owed.
    pub fn collect(&self) {
        let is_submitted = self.ending().is_ok_and(|it| it.is_some_and(|ended| ended.status == Status::Submitted));
        if self.record_collection(&Collected { asked_again: false }) && is_submitted {
            self.settle();
        }
    }

    /// The same, for a form whose draft is to be offered again whatever its ending.
    pub(crate) fn collect_and_keep_draft(&self) {
        self.record_collection(&Collected { asked_again: false });
    }

    /// Records that all of its work has gone on to a later form. An ending that somebody waits for stays owed.
    pub(crate) fn hand_on(&self) {
        let is_spent = if self.is_orphan() {
            self.record_collection(&Collected { asked_again: true })
        } else {
            matches!(self.is_owed(), Ok(false))
        };
        if is_spent {
            self.settle();
        }
    }

    /// True if it is on record now.
    fn record_collection(&self, collected: &Collected) -> bool {
        let file = self.file(COLLECTED_FILE);
        match (self.ending(), self.collected_at()) {
            (_, Ok(Some(_))) => true,
            (Ok(Some(_)), _) if self.inbox.write(&file, collected, WriteMode::Create).is_ok() => {
                log::info!("form {} is collected", self.id);
                self.inbox.sync_later(&[file], &[]);
                true
            }
            _ => false,
        }
    }

    /// The conversation that is to get its ending as a message.
    pub fn conversation_to_tell(&self) -> Option<&str> {
        let origin = &self.info.origin;
        origin.conversation.as_deref().filter(|_| origin.waiting == Waiting::Deferred)
    }

    /// Whether a command that prints its ending thereby collects it. A look must not cost an agent its message.
    pub fn is_collected_by_printing(&self) -> bool {
        let origin = &self.info.origin;
        let has_call = origin.waiting != Waiting::Deferred && !self.is_orphan();
        let is_promised_to_model =
            origin.waiting == Waiting::Deferred && !self.asked().is_ok_and(|asked| !asked.form.is_for_model);
        origin.session.is_none() && !is_promised_to_model && !has_call
    }

    /// Undertakes to deliver its ending. Of several processes, the first to ask does so, for as long as it lives.
    pub fn claim_delivery(&self) -> bool {
        let own = Deliverer { process: self.inbox.live_process() };
        match self.deliverer() {
            Ok((_, Some(process))) => process == own.process,
            Ok((file, None)) => matches!(self.inbox.write(&file, &own, WriteMode::Create), Ok(true)),
            Err(_) => false,
        }
    }

    /// Leaves the delivery to another process, after this one has failed at it.
    pub fn give_up_delivery(&self) {
        if let Ok((file, Some(process))) = self.deliverer()
            && process == self.inbox.own
        {
            // If it stays, the next process takes over once this one has ended.
            let _ = self.inbox.remove(&file);
        }
    }

    /// Whether this process is to send its ending as a message now.
    pub fn is_due_from_here(&self) -> bool {
        // The last deliverer may have finished just before it ended.
        let is_owed = || matches!((self.ending(), self.is_collected()), (Ok(Some(_)), Ok(false)));
        is_owed() && self.claim_delivery() && is_owed()
    }
}
