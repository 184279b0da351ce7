//! Shows a form that waits in the inbox for an asker somewhere else.

use askform_core::{Answers, Edit, EditId, EditLog, Ending, Lang, Showing, Writer};
use askform_tools::Status;

use super::Session;
use super::closing::{Closed, ClosedBy, Closing};
use super::form::OpenForm;
use crate::drafts::Record;
use crate::inbox::{Entry, Origin, SharedDraft, StoreError};

pub struct Viewer {
    form: OpenForm,
    showing: Showing,
}

impl Viewer {
    /// For a surface that the form was sent to. Cancelling it there declines it.
    pub fn open(entry: Entry, lang: Lang, timeout_ms: Option<u64>) -> Result<Self, StoreError> {
        let showing = Showing { asker: Some(entry.info.asker()), stays_waiting: false, has_browser: true, timeout_ms };
        let notice = entry.notice(lang);
        let mut form = OpenForm::showing(entry.asked()?.with_reasons(), entry, lang);
        form.draft.notice = form.draft.notice.or(notice);
        Ok(Self { form, showing })
    }

    /// For a user who has come to look, and may go again without answering. `host` is the session that shows it.
    pub fn browse(entry: Entry, host: Option<&Origin>, lang: Lang) -> Result<Self, StoreError> {
        let (is_hosts_own, is_orphan) = (entry.info.origin.is_in_session_of(host), entry.is_orphan());
        let mut viewer = Self::open(entry, lang, None)?;
        viewer.showing.stays_waiting = true;
        if is_hosts_own {
            viewer.showing.asker = None;
            viewer.form.draft.notice.take_if(|_| is_orphan);
        }
        Ok(viewer)
    }

    /// Gives the waiting form in which a submitted one can be corrected, or else what the user is to be told.
    pub fn reopen(sent: &Entry, lang: Lang) -> Result<Entry, String> {
        if !sent.can_be_corrected() {
            return Err(lang.text("correct.impossible").to_owned());
        }
        let (entry, answers) = sent.post_correction().map_err(|error| error.to_string())?;
        if let Some(answers) = answers {
            let mut form = OpenForm::of_entry(entry.clone(), lang).map_err(|error| error.to_string())?;
            form.draft.sheet.apply(&answers.work());
            form.note_edits();
            form.push(None).map_err(|error| error.to_string())?;
        }
        Ok(entry)
    }

    /// Cancels a waiting form unopened, and gives what the user should know then.
    pub fn decline(entry: Entry, lang: Lang) -> Option<String> {
        let closed = Self::open(entry, lang, None).and_then(|mut it| it.send(Closing::Ended(Ending::Cancelled)));
        closed.map_or_else(|error| Some(lang.fill("notice.notSent", &[("reason", &error)])), |closed| closed.notice)
    }

    /// Ends the form, unless its asker could not get the reply.
    pub fn send(&mut self, closing: Closing) -> Result<Closed, StoreError> {
        self.send_for(None, closing)
    }

    /// The same, for a window that this viewer serves.
    pub fn send_for(&mut self, by: Option<Writer>, closing: Closing) -> Result<Closed, StoreError> {
        let (is_answer, was_orphan) = (closing.is_answer(), self.shared().entry.is_orphan());
        let mut closed = self.form.closed(closing);
        closed.reply = self.shared().entry.as_correction(closed.reply, &closed.answers);
        let sent = self.form.seal_secrets(&mut closed).and_then(|()| {
            self.store(Some(closed.reply.status));
            self.form.end(&mut closed, by, false)
        });
        if let Err(error) = sent {
            // The ending may be there all the same, and name them.
            if matches!(self.shared().entry.ending(), Ok(None)) {
                self.form.forget_secrets(&closed.answers);
            }
            self.form.tell_not_sent(&error);
            return Err(error);
        }
        self.form.remember(&closed, None);
        if closed.by == ClosedBy::ThisSurface && closed.reply.status == Status::Submitted {
            self.shared().entry.mark_corrected();
        }
        if is_answer && was_orphan && closed.by == ClosedBy::ThisSurface {
            closed.notice =
                Some(self.form.lang.fill("notice.keptFor", &[("asker", &self.shared().entry.info.asker())]));
        }
        Ok(closed)
    }

    fn shared(&self) -> &SharedDraft {
        self.form.shared.as_ref().expect("a viewer's form is in the inbox")
    }

    pub fn edits(&self) -> &EditLog {
        self.shared().log()
    }

    /// Takes in an edit from a window that this viewer serves. See [`EditLog::merge_late`].
    pub fn take_late(&mut self, id: EditId, edit: (Option<&Edit>, &str), made: &Answers) {
        if let Some(shared) = &mut self.form.shared {
            shared.take_late(&mut self.form.draft, id, edit, made);
        }
    }

    fn store(&mut self, status: Option<Status>) {
        let failure = self.form.push(status).err();
        self.form.set_not_saved(failure.map(|error| error.to_string()));
    }
}

impl Session for Viewer {
    fn form(&self) -> &OpenForm {
        &self.form
    }

    fn form_mut(&mut self) -> &mut OpenForm {
        &mut self.form
    }

    fn showing(&self) -> Showing {
        self.showing.clone()
    }

    fn is_behind(&self) -> bool {
        self.form.is_behind()
    }

    fn save(&mut self) -> Vec<Record> {
        self.store(None);
        Vec::new()
    }

    fn share(&mut self, _: Origin) -> Option<&Entry> {
        self.save();
        self.form.entry()
    }

    fn finish(&mut self, closing: Closing) -> Result<Closed, StoreError> {
        // A surface that is taken away has decided nothing.
        let is_leaving = match closing {
            Closing::Ended(Ending::Cancelled) => self.showing.stays_waiting,
            Closing::Ended(Ending::Aborted) | Closing::Failed(_) | Closing::Elsewhere => true,
            _ => false,
        };
        if !is_leaving || self.form.refresh() {
            match self.send(closing.clone()) {
                Err(_) if !closing.is_answer() => {}
                sent => return sent,
            }
        }
        self.save();
        if self.shared().entry.corrects_nothing(self.form.sheet()) && !self.shared().entry.has_ended() {
            self.shared().entry.withdraw();
        }
        let failure = if let Closing::Failed(rejection) = &closing { Some(rejection.message.clone()) } else { None };
        let notice = failure.or(self.form.warning().map(str::to_owned));
        Ok(Closed { by: ClosedBy::Nobody, notice, ..self.form.closed(closing) })
    }
}
