//! The ways in which a form is closed. If it has ended somewhere else first, that ending stands.

use askform_core::{Disclosure, Ending, Handover, Place, Sheet, Writer};
use askform_tools::{Code, Rejection, Reply, Status, answer_sheet};
use serde_json::Value;

use super::form::OpenForm;
use crate::drafts::Record;
use crate::inbox::{Entry, SharedDraft, StoreError, Waiting};

#[derive(Clone)]
pub enum Closing {
    Ended(Ending),
    /// As [`Ending::Cancelled`], with this text for the model.
    Declined(&'static str),
    /// A program has answered it. See [`OpenForm::answer`].
    Answered(Box<Sheet>),
    Failed(Rejection),
    /// Another surface has ended it, and its ending is to be fetched.
    Elsewhere,
}

pub struct Closed {
    pub reply: Reply,
    /// The answers that the reply was made from.
    pub answers: Sheet,
    /// For the host's own session.
    pub records: Vec<Record>,
    pub by: ClosedBy,
    /// What the user should know now that the form is gone.
    pub notice: Option<String>,
    /// The form in the inbox, if its ending is owed until the host calls [`Self::collect`].
    pub owed: Option<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClosedBy {
    ThisSurface,
    /// It came first, and the reply is its own.
    AnotherSurface,
    /// A viewer has only put the form away. It still waits, and its asker gets no reply.
    Nobody,
}

impl Closed {
    /// Says that the reply has reached its asker. A program that has been given its secrets has no need of their files.
    pub fn collect(&self) {
        let Some(entry) = &self.owed else { return };
        entry.collect();
        entry.forget_secrets_given_in(&self.answers);
    }
}

impl Closing {
    pub(super) fn is_answer(&self) -> bool {
        matches!(self, Self::Ended(Ending::Submitted | Ending::Chat(_)) | Self::Answered(_))
    }
}

impl OpenForm {
    /// Checks a program's answers. The draft has no part in them.
    pub fn answer(&self, answers: &Value) -> Result<Closing, Rejection> {
        Ok(Closing::Answered(Box::new(answer_sheet(self.sheet().blank(), answers)?)))
    }

    /// What this surface would reply. It is made before anything newer is taken in, so it is what the user saw.
    pub(super) fn closed(&mut self, closing: Closing) -> Closed {
        if let Closing::Ended(Ending::Chat(Some(question))) = closing
            && self.draft.place.is_none_or(|place| place.question != Some(question))
        {
            self.draft.place = Some(Place::at(question));
        }
        let (tool, mut answers) = (self.tool(), self.sheet().clone());
        let reply = match closing {
            Closing::Ended(ending @ Ending::Chat(None)) => {
                answers = answers.as_reply();
                tool.reply(&answers, ending)
            }
            Closing::Ended(ending) => tool.reply(&answers, ending),
            // These stand only if the other surface's ending cannot be read.
            Closing::Elsewhere => match self.entry().map(Entry::ending) {
                Some(Err(error)) => tool.fail(
                    &Rejection::new(
                        Code::Unreadable,
                        &format!("The form has ended, and its result cannot be read: {error}"),
                    ),
                    None,
                ),
                _ => tool.reply(&answers, Ending::Aborted),
            },
            Closing::Declined(text) => Reply { text: text.to_owned(), ..tool.reply(&answers, Ending::Cancelled) },
            Closing::Failed(rejection) => tool.fail(&rejection, Some(&answers)),
            Closing::Answered(given) => {
                answers = *given;
                tool.reply(&answers, Ending::Submitted)
            }
        };
        Closed { reply, answers, records: Vec::new(), by: ClosedBy::ThisSurface, notice: None, owed: None }
    }

    /// Puts submitted secrets into files, so that the reply can be stored.
    pub(super) fn seal_secrets(&self, closed: &mut Closed) -> Result<(), StoreError> {
        let is_due = closed.reply.status == Status::Submitted && closed.answers.asks_for_secret();
        let Some(inbox) = self.inbox.as_ref().filter(|_| is_due) else { return Ok(()) };
        let mut answers = closed.answers.clone();
        for question in closed.answers.shown() {
            if let Some(secret) = answers.secret(question) {
                let file = inbox.keep_secret(secret).inspect_err(|_| self.forget_secrets(&answers))?;
                answers.disclose(question, Handover::File(file));
            }
        }
        (closed.reply, closed.answers) = (closed.reply.clone().remade_from(&answers), answers);
        Ok(())
    }

    /// Removes the files of a reply that has not been sent.
    pub(super) fn forget_secrets(&self, answers: &Sheet) {
        for question in answers.shown() {
            if let (Some(inbox), Some(Disclosure::File(path))) = (&self.inbox, answers.disclosure(question)) {
                inbox.forget_secret(path);
            }
        }
    }

    /// Writes the ending, as this window's or as `by`'s. `closed` becomes the ending that stands.
    pub(super) fn end(&self, closed: &mut Closed, by: Option<Writer>, is_asker: bool) -> Result<(), StoreError> {
        if closed.reply.status != Status::Submitted {
            closed.notice = self.warning().map(str::to_owned);
        }
        let Some(SharedDraft { entry, writer, .. }) = &self.shared else { return Ok(()) };
        let (by, work) = (by.unwrap_or(*writer), closed.answers.work());
        let ended = entry.end(&closed.reply, work.clone(), by)?;
        // It may be from an earlier try of this window's.
        let is_own = ended.by == Some(by) && (ended.status, &ended.changes) == (closed.reply.status, &work);
        if !is_own || ended.details != closed.reply.details {
            self.forget_secrets(&closed.answers);
            closed.answers = entry.answers(ended, closed.answers.blank(), is_asker);
            closed.reply = ended.reply_from(&closed.answers);
        }
        if is_own {
            return Ok(());
        }
        let said = self.lang.text(ended.message_elsewhere());
        let kept = self.has_unsent(closed).then(|| format!(" {}", self.lang.text("notice.textKept")));
        (closed.by, closed.notice) = (ClosedBy::AnotherSurface, Some(format!("{said}{}", kept.unwrap_or_default())));
        Ok(())
    }

    /// Notes what a later form will want to know of this one.
    pub(super) fn remember(&self, closed: &Closed, project: Option<&str>) {
        if let (Some(inbox), ClosedBy::ThisSurface, Status::Submitted) = (&self.inbox, closed.by, closed.reply.status) {
            inbox.remember_documents(&closed.answers);
            let origin = self.entry().map(|it| &it.info.origin).filter(|it| it.waiting != Waiting::Private);
            if let Some(project) = project.or(origin.map(|it| &*it.cwd)) {
                inbox.remember_decisions(&closed.answers, project);
            }
        }
    }

    /// Whether text was typed here that the reply does not hold.
    pub(super) fn has_unsent(&self, closed: &Closed) -> bool {
        // A text that was set aside in the window that sent it was left out on purpose.
        let is_known = |text: &str| closed.answers.set_aside().any(|aside| aside.text == text);
        !self.sheet().typed_beyond(&closed.answers).into_iter().all(is_known)
    }

    pub(super) fn tell_not_sent(&mut self, error: &StoreError) {
        self.draft.notice = Some(self.lang.fill("notice.notSent", &[("reason", error)]));
    }
}
