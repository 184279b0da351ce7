//! What an asker and a viewer share: the draft, and keeping it in step with the inbox.

use askform_core::{Draft, Lang, Sheet};
use askform_tools::{Status, Tool};

use crate::asked::AskedForm;
use crate::inbox::{Entry, Inbox, Lister, SharedDraft, StoreError, Waiting};

/// Typing is saved this long after its first unsaved key, however steadily it goes on.
const SAVE_DELAY: u64 = 500;
const RETRY_DELAY: u64 = 2000;
const TYPING_PAUSE: u64 = 2000;

pub struct OpenForm {
    pub draft: Draft,
    /// It stays for a moment after it has ended somewhere else, because nothing else would tell the user why it has gone.
    pub lingers: bool,
    pub(super) asked: AskedForm,
    pub(super) lang: Lang,
    /// Where its secrets and images can be put.
    pub(super) inbox: Option<Inbox>,
    /// Its draft in the inbox, once it is there.
    pub(super) shared: Option<SharedDraft>,
    /// The images that it has had since it was last saved.
    pub(super) images: Vec<String>,
    pub(super) is_in_browser: bool,
    pub(super) save_at: Option<u64>,
    /// Why the draft is not being saved, while that is so.
    not_saved: Option<String>,
    /// Why the last look at its saved drafts failed.
    not_read: Option<String>,
    /// When it was seen to have ended somewhere else.
    ended_at: Option<u64>,
    /// Where arrivals are counted: the list, and the ids that waited when this was opened.
    counted: Option<(Lister, Vec<String>)>,
}

impl OpenForm {
    pub(super) fn new(asked: AskedForm, lang: Lang, inbox: Option<Inbox>) -> Self {
        let (draft, (shared, save_at, not_saved, not_read, ended_at)) = (Draft::new(asked.sheet()), Default::default());
        Self {
            draft,
            lingers: false,
            asked,
            lang,
            inbox,
            shared,
            images: Vec::new(),
            is_in_browser: false,
            save_at,
            not_saved,
            not_read,
            ended_at,
            counted: None,
        }
    }

    /// A form of the inbox, with its draft as another surface has left it.
    pub(super) fn of_entry(entry: Entry, lang: Lang) -> Result<Self, StoreError> {
        Ok(Self::showing(entry.asked()?, entry, lang))
    }

    /// The same, shown as `asked`.
    pub(super) fn showing(asked: AskedForm, entry: Entry, lang: Lang) -> Self {
        let mut form = Self::new(asked, lang, Some(entry.inbox().clone()));
        form.join(entry);
        form.refresh();
        if let Some(Err(error @ StoreError::Damaged { .. })) = form.entry().map(Entry::ending) {
            form.draft.notice = Some(lang.fill("status.answerDamaged", &[("reason", &error)]));
        }
        form
    }

    pub(super) fn join(&mut self, entry: Entry) {
        self.shared = Some(SharedDraft::new(entry, &self.draft.sheet));
    }

    /// Goes on where a form whose engine was lost had got to, from the log that the host has kept of it.
    pub fn recover(&mut self, log: &crate::drafts::History) {
        let mut sheet = self.sheet().blank();
        self.draft.place = log.replay(&mut sheet);
        self.draft.sheet = sheet;
        // Somebody was there, so it does not time out.
        self.draft.last_key_at = Some(0);
    }

    pub fn sheet(&self) -> &Sheet {
        &self.draft.sheet
    }

    pub fn tool(&self) -> Tool {
        self.asked.tool
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.shared.as_ref().map(|shared| &shared.entry)
    }

    /// Why its draft is not being saved, while that is so.
    pub fn warning(&self) -> Option<&str> {
        self.not_saved.as_deref()
    }

    /// Whether another surface may be changing it.
    pub fn is_shared(&self) -> bool {
        self.entry().is_some_and(|entry| self.is_in_browser || entry.info.origin.waiting != Waiting::Private)
    }

    /// Takes in what other surfaces have saved. True if the form has ended somewhere else.
    pub fn refresh(&mut self) -> bool {
        let Some(shared) = &mut self.shared else { return false };
        // The ending is read first, so that the draft which is then read is the last.
        let has_ended = matches!(shared.entry.ending(), Ok(Some(_)));
        let failure = shared.pull(&mut self.draft).err().map(|error| error.to_string());
        // It is said once, so that it does not cover what is said later.
        if let Some(reason) = failure.as_ref().filter(|_| failure != self.not_read) {
            self.draft.notice = Some(self.lang.fill("status.unreadable", &[("reason", reason)]));
        }
        self.not_read = failure;
        self.note_images();
        has_ended
    }

    /// As [`Self::refresh`], for a form that has the keys. It then says [`Self::is_over`].
    pub fn look(&mut self, now: u64) -> bool {
        if self.ended_at.is_none() && self.refresh() {
            self.ended_at = Some(now);
            self.show_warning();
        }
        if let Some((lister, known)) = self.counted.as_mut().filter(|(lister, _)| lister.is_stale()) {
            self.draft.arrivals = waiting_ids(lister).filter(|id| !known.contains(id)).count();
        }
        self.is_over(now)
    }

    /// From now on, [`Self::look`] counts the forms that arrive.
    pub fn count_arrivals(&mut self) {
        self.counted = self.inbox.clone().map(Lister::new).map(|mut lister| {
            let known = waiting_ids(&mut lister).collect();
            (lister, known)
        });
    }

    /// Whether it has ended somewhere else, and is to be closed here. The rest of a sentence would go to a shell or to an
    /// agent, so that waits for a pause in the user's typing.
    pub fn is_over(&self, now: u64) -> bool {
        self.stays_until().is_some_and(|until| until <= now)
    }

    fn stays_until(&self) -> Option<u64> {
        let pause_at = self.draft.last_key_at.map_or(0, |at| at + TYPING_PAUSE);
        Some((self.ended_at? + if self.lingers { TYPING_PAUSE } else { 0 }).max(pause_at))
    }

    /// Gives what the user has just done its time, by which it is merged with other windows' edits.
    pub(super) fn note_edits(&mut self) {
        if let Some(shared) = &mut self.shared {
            shared.note(&self.draft.sheet);
        }
    }

    pub(super) fn wake_at(&mut self, is_behind: bool, now: u64) -> Option<u64> {
        if is_behind {
            self.save_at.get_or_insert(now + if self.not_saved.is_some() { RETRY_DELAY } else { SAVE_DELAY });
        }
        self.stays_until().into_iter().chain(self.save_at).min()
    }

    pub(super) fn is_behind(&self) -> bool {
        self.shared.as_ref().is_some_and(|shared| shared.is_behind(self.sheet()))
    }

    pub(super) fn push(&mut self, status: Option<Status>) -> Result<(), StoreError> {
        self.save_at = None;
        self.shared.as_mut().map_or(Ok(()), |shared| shared.push(&mut self.draft, status))?;
        self.discard_removed_images();
        Ok(())
    }

    pub(super) fn set_not_saved(&mut self, reason: Option<String>) {
        self.not_saved = reason.map(|reason| self.lang.fill("status.notSaved", &[("reason", &reason)]));
        self.show_warning();
    }

    fn show_warning(&mut self) {
        let ending = self.ended_at.and_then(|_| self.entry()?.ending().ok()?);
        let ended = ending.map(|ending| self.lang.text(ending.message_elsewhere()).to_owned());
        self.draft.warning = self.not_saved.clone().or(ended);
    }
}

fn waiting_ids(lister: &mut Lister) -> impl Iterator<Item = String> {
    lister.list().map(|listing| listing.waiting).unwrap_or_default().into_iter().map(|entry| entry.id)
}
