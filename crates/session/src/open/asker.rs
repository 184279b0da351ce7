//! Asks a form, and gets its answer from whichever surface gives one first.

use askform_core::{Draft, Handover, Lang, Sheet, Showing};
use askform_tools::{Call, Code, DEMO, Rejection, Status, Tool};

use super::Session;
use super::closing::{Closed, ClosedBy, Closing};
use super::form::OpenForm;
use super::inherit::{Claim, Inheritance, Source};
use crate::asked::AskedForm;
use crate::drafts::{History, Journal, Record, Restored, key_of};
use crate::inbox::{Ended, Entry, Inbox, Origin, StoreError, Waiting};
use crate::settings::Settings;

/// Forms that one asker may have waiting.
const MAX_WAITING: usize = 100;
/// After this long, a call that asks the same is a new question.
const RETRY_MS: u64 = 10 * 60_000;

/// What a host brings to every form.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub settings: &'a Settings,
    pub lang: Lang,
    pub inbox: &'a Inbox,
}

pub struct Asker {
    form: OpenForm,
    timeout_ms: Option<u64>,
    /// Its draft in the host's own session, if that keeps one.
    journal: Option<Journal>,
    /// Its id and origin in the inbox, until it has been posted there.
    unposted: Option<(String, Origin)>,
    /// The forms that it has taken work from. They are told once that work is safe here.
    claims: Vec<Claim>,
    /// The same for drafts in the host's session.
    forwards: Vec<Record>,
    /// Where its decisions are remembered, even if it is never in the inbox.
    project: Option<String>,
}

impl Asker {
    /// A form that neither reads nor leaves a draft: a menu, or one that a program answers.
    pub fn unsaved(asked: AskedForm, lang: Lang) -> Self {
        Self::of(OpenForm::new(asked, lang, None))
    }

    /// The form that shows every feature. It has no draft.
    pub fn demo(Environment { settings, lang, inbox }: Environment<'_>) -> Result<Self, Rejection> {
        let (asked, _) = AskedForm::read(&Call::new(Tool::Rich, DEMO), true, inbox.system(), ".")?;
        Ok(Self { timeout_ms: settings.timeout_ms, ..Self::of(OpenForm::new(asked, lang, Some(inbox.clone()))) })
    }

    /// A new form, with any work that earlier drafts hold for it. It is posted at its first save.
    ///
    /// `drafts` are the unfinished ones in the host's own session, newest first, if that keeps this one too.
    pub fn ask(
        mut asked: AskedForm,
        origin: Origin,
        drafts: Option<&[History]>,
        Environment { settings, lang, inbox }: Environment<'_>,
    ) -> Result<Self, Rejection> {
        if origin.waiting != Waiting::Private && inbox.waiting_for(&origin).nth(MAX_WAITING - 1).is_some() {
            let message =
                "You already have 100 forms waiting, so this one was not asked. Wait for their answers first.";
            log::warn!("refused a form: its asker has {MAX_WAITING} waiting");
            return Err(Rejection::new(Code::TooMany, message));
        }
        inbox.find_rounds(&mut asked, &origin);
        // A form that a program shows by itself leaves nothing behind once it is submitted.
        let project = (origin.waiting != Waiting::Private || asked.form.is_for_model).then(|| origin.cwd.clone());
        if let Some(project) = &project {
            inbox.find_last_time(&mut asked, project);
        }
        let is_deferred = origin.waiting == Waiting::Deferred;
        let key = drafts.map(|_| key_of(&asked));
        let sources = Source::for_form(&asked, key.as_deref(), drafts.unwrap_or_default(), &origin, inbox);
        let (key, mut sheet) = (key.clone().filter(|_| !is_deferred), asked.sheet());
        let Inheritance { restored, forwards, claims } = Inheritance::take(&mut sheet, key.as_deref(), sources);
        // A private form is in the folder only for its draft, which a journal keeps as well.
        let is_posted = origin.waiting != Waiting::Private || drafts.is_none();
        let mut asker = Self {
            timeout_ms: settings.timeout_ms.filter(|_| !is_deferred),
            journal: key.map(|key| Journal::new(key, &sheet)),
            form: OpenForm::new(asked, lang, Some(inbox.clone())),
            unposted: is_posted.then(|| (inbox.new_id(), origin)),
            claims,
            forwards,
            project,
        };
        asker.start_from(sheet, restored);
        Ok(asker)
    }

    /// A draft from the host's session as the user left it, even if it was submitted.
    pub fn resume(history: &History, Environment { lang, inbox, .. }: Environment<'_>) -> Option<Self> {
        let source = Source::journalled(history, history.asked()?.clone().for_model(), inbox);
        let mut asker = Self::of(OpenForm::new(source.asked.clone(), lang, Some(inbox.clone())));
        asker.journal = Some(Journal::new(history.key().to_owned(), &source.sheet));
        asker.claims.extend(source.claim());
        asker.start_from(source.sheet, source.restored);
        Some(asker)
    }

    /// A form that this asker left in the inbox, perhaps as another process. `None` if it is not for the taking.
    pub fn reclaim(entry: Entry, lang: Lang) -> Result<Option<Self>, StoreError> {
        let is_anothers = entry.info.origin.session.is_some() || entry.info.origin.waiting == Waiting::Private;
        if is_anothers {
            return Ok(None);
        }
        let form = OpenForm::of_entry(entry, lang)?;
        if let Some(entry) = form.entry().filter(|entry| entry.is_orphan()) {
            // Somebody waits for it again.
            entry.claim_delivery();
        }
        Ok(Some(Self::of(form)))
    }

    /// The form that this call asked a moment ago in a process that has since ended, if its answer is still owed.
    pub fn retry(asked: &AskedForm, origin: &Origin, Environment { lang, inbox, .. }: Environment<'_>) -> Option<Self> {
        // With no name for the conversation, a new process may well be a new conversation.
        origin.conversation.as_ref()?;
        let age = |entry: &Entry| inbox.now().saturating_sub(entry.info.created_at);
        let recent = inbox.entries_of(origin).rev().take_while(|entry| age(entry) < RETRY_MS).take(MAX_WAITING);
        let is_answered = |entry: &Entry| entry.ending().is_ok_and(|it| it.is_some_and(Ended::is_answer));
        let mut owed =
            recent.filter(|entry| entry.is_orphan() && is_answered(entry) && matches!(entry.is_owed(), Ok(true)));
        let asker = owed.find_map(|entry| {
            let idle_ms = age(&entry);
            Some(Self::of(OpenForm::of_entry(entry, lang).ok()?)).filter(|it| it.is_retried_by(asked, origin, idle_ms))
        })?;
        asker.form.entry()?.is_due_from_here().then_some(asker)
    }

    fn of(form: OpenForm) -> Self {
        Self {
            form,
            timeout_ms: None,
            journal: None,
            unposted: None,
            claims: Vec::new(),
            project: None,
            forwards: Vec::new(),
        }
    }

    fn start_from(&mut self, sheet: Sheet, restored: Restored) {
        let notice = restored.is_damaged.then(|| self.form.lang.text("status.damaged").to_owned());
        self.form.draft = Draft { place: restored.place, notice, ..Draft::new(sheet) };
    }

    /// Goes on with a form that it had posted before its engine was lost.
    pub fn rejoin(&mut self, entry: Entry) {
        self.unposted = None;
        self.form.join(entry);
        self.form.refresh();
    }

    /// Its id in the inbox, which it has even before it is posted.
    pub fn id(&self) -> Option<&str> {
        self.form.entry().map(|entry| &*entry.id).or(self.unposted.as_ref().map(|(id, _)| &**id))
    }

    /// Whether a later call is a retry of the one that asked this, and so may have its answer. `idle_ms` is how long ago
    /// a call last waited for this one.
    pub fn is_retried_by(&self, asked: &AskedForm, origin: &Origin, idle_ms: u64) -> bool {
        let Some(entry) = self.form.entry() else { return false };
        let [own, other] = [&entry.info.origin, origin].map(|origin| (&origin.conversation, &origin.cwd));
        let is_fresh = || match entry.ending() {
            Ok(Some(ended)) => idle_ms.max(entry.inbox().now().saturating_sub(ended.ended_at)) < RETRY_MS,
            Ok(None) => true,
            Err(_) => false,
        };
        self.form.asked.is_same_as(asked) && own == other && is_fresh() && matches!(entry.is_collected(), Ok(false))
    }

    /// Takes back a form that nobody could be shown. Work that it took from earlier drafts stays in its own.
    pub fn withdraw(mut self, rejection: &Rejection) -> Closed {
        let closed = self.close(Closing::Failed(rejection.clone()));
        if closed.by == ClosedBy::AnotherSurface {
            return closed;
        }
        if let Some(entry) = self.form.entry().filter(|_| closed.answers.work().is_empty()) {
            // If it stays, it is one more form that has ended.
            let _ = entry.remove();
        }
        Closed { reply: self.form.tool().fail(rejection, None), ..closed }
    }

    /// Ends the form whatever fails. A secret whose file cannot be written is withheld, and the reply says so.
    pub fn close(&mut self, closing: Closing) -> Closed {
        let mut closed = self.form.closed(closing);
        let _ = self.seal_secrets(&mut closed);
        self.end(closed)
    }

    /// A program that has asked in this process is handed its secrets, and needs no files.
    fn seal_secrets(&self, closed: &mut Closed) -> Result<(), StoreError> {
        if self.form.asked.form.is_for_model { self.form.seal_secrets(closed) } else { Ok(()) }
    }

    fn end(&mut self, mut closed: Closed) -> Closed {
        let has_no_draft = closed.reply.status == Status::Submitted || closed.answers.work().is_empty();
        self.unposted.take_if(|(_, origin)| origin.waiting == Waiting::Private && has_no_draft);
        self.store(Some(closed.reply.status));
        if let Err(error) = self.form.end(&mut closed, None, true) {
            closed.notice = Some(self.form.lang.fill("status.notSaved", &[("reason", &error)]));
        } else {
            // A session collects its own forms, once it shows their endings.
            closed.owed = self.form.entry().filter(|entry| entry.info.origin.session.is_none()).cloned();
        }
        if !self.form.asked.form.is_for_model && closed.by == ClosedBy::ThisSurface {
            disclose_secrets(&mut closed);
        }
        self.form.remember(&closed, self.project.as_deref());
        // Text that was typed here and not sent keeps the draft open.
        let status = closed.reply.status;
        let has_unsent = status == Status::Submitted && self.form.has_unsent(&closed);
        closed.records = self.write_journal(Some(if has_unsent { Status::Cancelled } else { status }));
        self.tidy(&mut closed, has_unsent);
        closed
    }

    /// Nothing is owed for a form that was this process's alone, or that its asker has itself given up.
    fn tidy(&self, closed: &mut Closed, has_unsent: bool) {
        let status = closed.reply.status;
        let is_given_up = closed.by == ClosedBy::ThisSurface && status == Status::Aborted;
        let is_private = |entry: &Entry| entry.info.origin.waiting == Waiting::Private;
        let Some(entry) = self.form.entry().filter(|it| it.info.origin.session.is_none()) else { return };
        if is_private(entry) {
            entry.forget_secrets_given_in(&closed.answers);
        }
        if is_private(entry) && !has_unsent && (status == Status::Submitted || self.form.sheet().work().is_empty()) {
            // If it stays, the sweep takes it.
            let _ = entry.remove();
        } else if is_private(entry) || (is_given_up && closed.owed.is_some()) {
            entry.collect_and_keep_draft();
        }
        closed.owed.take_if(|entry| is_private(entry));
    }

    fn store(&mut self, status: Option<Status>) {
        self.form.save_at = None;
        match self.post().and_then(|()| self.form.push(status)) {
            Ok(()) => {
                self.claims.drain(..).for_each(Claim::file);
                self.form.set_not_saved(None);
            }
            // The host's session has the draft, so all that is lost is answering from elsewhere.
            Err(error) if self.journal.is_some() => {
                (self.unposted, self.form.shared) = (None, None);
                self.form.draft.notice = Some(self.form.lang.fill("status.noInbox", &[("reason", &error)]));
            }
            Err(error) => self.form.set_not_saved(Some(error.to_string())),
        }
    }

    fn post(&mut self) -> Result<(), StoreError> {
        let (Some((id, origin)), Some(inbox)) = (&self.unposted, &self.form.inbox) else { return Ok(()) };
        let entry = inbox.post(id, &self.form.asked, origin, self.journal.as_ref().map(Journal::key))?;
        self.unposted = None;
        self.form.join(entry);
        Ok(())
    }

    fn write_journal(&mut self, status: Option<Status>) -> Vec<Record> {
        let id = self.id().map(str::to_owned);
        let mut records = match &mut self.journal {
            Some(journal) => journal.write(&self.form.asked, id.as_deref(), &self.form.draft, status),
            None if self.form.warning().is_some() => return Vec::new(),
            None => Vec::new(),
        };
        records.append(&mut self.forwards);
        records
    }
}

impl Session for Asker {
    fn form(&self) -> &OpenForm {
        &self.form
    }

    fn form_mut(&mut self) -> &mut OpenForm {
        &mut self.form
    }

    fn showing(&self) -> Showing {
        Showing { has_browser: self.form.inbox.is_some(), timeout_ms: self.timeout_ms, ..Showing::default() }
    }

    fn is_behind(&self) -> bool {
        let sheet = self.form.sheet();
        let is_unposted = || self.unposted.is_some() && !sheet.work().is_empty();
        self.form.is_behind() || self.journal.as_ref().map_or_else(is_unposted, |journal| journal.is_behind(sheet))
    }

    /// Posts the form first, if it is new.
    fn save(&mut self) -> Vec<Record> {
        self.store(None);
        self.write_journal(None)
    }

    fn share(&mut self, origin: Origin) -> Option<&Entry> {
        if let (None, Some(inbox)) = (self.id(), &self.form.inbox) {
            self.unposted = Some((inbox.new_id(), Origin { waiting: Waiting::Private, session: None, ..origin }));
        }
        self.form.is_in_browser = true;
        self.store(None);
        self.form.entry()
    }

    fn finish(&mut self, closing: Closing) -> Result<Closed, StoreError> {
        let mut closed = self.form.closed(closing);
        self.seal_secrets(&mut closed).inspect_err(|error| self.form.tell_not_sent(error))?;
        Ok(self.end(closed))
    }

    fn journal_failed(&mut self, reason: &str) {
        self.form.set_not_saved(Some(reason.to_owned()));
        self.journal.iter_mut().for_each(Journal::fail);
    }
}

/// Gives the reply the text of each secret, which is never stored.
fn disclose_secrets(Closed { reply, answers, .. }: &mut Closed) {
    let secrets: Vec<usize> = answers.shown().filter(|&question| answers.secret(question).is_some()).collect();
    for &question in &secrets {
        answers.disclose(question, Handover::Text);
    }
    if !secrets.is_empty() {
        *reply = reply.clone().remade_from(answers);
    }
}
