//! An ending never changes, so a correction is a form of its own. It starts with the answers that were sent, and
//! reaches their asker as any late answer does.

use askform_core::{Format, Lang, Sheet};
use askform_tools::{Reply, Status};

use super::entry::Entry;
use super::files::{Corrected, Origin, Waiting};
use super::folder::StoreError;

const CORRECTED_FILE: &str = "corrected.json";

impl Entry {
    /// A secret is not kept, so a form that asks for one could not be sent whole again.
    pub fn can_be_corrected(&self) -> bool {
        let is_submitted = self.ending().is_ok_and(|it| it.is_some_and(|ended| ended.status == Status::Submitted));
        let has_no_secret =
            || self.asked().is_ok_and(|it| it.form.questions.iter().all(|it| it.format() != Some(Format::Secret)));
        is_submitted && self.info.origin.waiting != Waiting::Private && has_no_secret()
    }

    /// The form in which its latest answers are being corrected and, if that is new, the answers that it starts with.
    pub(crate) fn post_correction(&self) -> Result<(Self, Option<Sheet>), StoreError> {
        let latest = self.follow(|_| true);
        let is_for_it = |entry: &Self| entry.info.origin.corrects.as_ref() == Some(&latest.id);
        if let Some(waiting) = self.inbox.waiting_for(&latest.info.origin).find(is_for_it) {
            return Ok((waiting, None));
        }
        let (asked, answers) = (latest.asked()?, latest.answers_to_correct()?);
        let corrects = Some(latest.id.clone());
        let origin =
            Origin { waiting: Waiting::Deferred, corrects, call_id: None, parent: None, ..latest.info.origin.clone() };
        Ok((self.inbox.post(&self.inbox.new_id(), &asked, &origin, None)?, Some(answers)))
    }

    /// The form whose ending its asker is to get: itself, unless that was replaced before it was collected.
    #[must_use]
    pub fn or_replacement(&self) -> Self {
        self.follow(|corrected| corrected.is_replaced)
    }

    /// The id of the form with its latest answers, if that is another.
    pub fn corrected_by(&self) -> Option<String> {
        Some(self.follow(|_| true).id).filter(|id| *id != self.id)
    }

    fn follow(&self, goes_on: impl Fn(&Corrected) -> bool) -> Self {
        let next = |entry: &Self| {
            let later = self.inbox.entry(&entry.corrected().filter(&goes_on)?.by).ok()??;
            // A damaged file must not lead in a circle.
            (later.info.origin.corrects.as_ref() == Some(&entry.id) && later.id != self.id).then_some(later)
        };
        std::iter::successors(Some(self.clone()), next).last().unwrap_or_else(|| self.clone())
    }

    pub(super) fn corrected(&self) -> Option<Corrected> {
        self.inbox.read(&self.file(CORRECTED_FILE)).ok()?
    }

    fn sent_answers(&self) -> Result<Sheet, StoreError> {
        let ended = self.ending()?.ok_or_else(|| self.inbox.damaged(&self.file("ending.json"), &"it is missing"))?;
        Ok(self.answers(ended, self.asked()?.sheet(), false))
    }

    /// What a correction of it starts with. What a program chose is the user's only once they have confirmed it.
    fn answers_to_correct(&self) -> Result<Sheet, StoreError> {
        let mut answers = self.sent_answers()?;
        if answers.is_by_script {
            answers.doubt_answers();
        }
        Ok(answers)
    }

    /// Whether its asker has never had its ending: that is still unread, or was replaced while it was.
    fn never_reached_asker(&self) -> bool {
        self.is_unread() || self.corrected().is_some_and(|it| it.is_replaced)
    }

    /// The form that it corrects.
    fn earlier(&self) -> Option<Self> {
        self.inbox.entry(self.info.origin.corrects.as_ref()?).ok()?
    }

    /// Whether its ending is owed, and no process is handing it over.
    fn is_unread(&self) -> bool {
        let is_awaited = self.info.origin.waiting == Waiting::Blocking && !self.has_lost_its_call();
        matches!((self.is_collected(), self.deliverer()), (Ok(false), Ok((_, None)))) && !is_awaited
    }

    /// Says in a correction's reply what has changed since the last answers that its asker got, if it got any.
    pub(crate) fn as_correction(&self, reply: Reply, answers: &Sheet) -> Reply {
        const MOST_STEPS: usize = 100;
        let read =
            std::iter::successors(self.earlier(), Self::earlier).take(MOST_STEPS).find(|it| !it.never_reached_asker());
        match read.and_then(|it| Some((it.sent_answers().ok()?, it.id))) {
            Some((earlier, id)) if reply.status == Status::Submitted => reply.correcting(&id, &earlier, answers),
            _ => reply,
        }
    }

    /// Tells the form that it corrects, once its own ending is safe. If that fails, the asker gets both in their order.
    pub(crate) fn mark_corrected(&self) {
        let Some(earlier) = self.earlier() else { return };
        let corrected = Corrected { by: self.id.clone(), is_replaced: earlier.is_unread() };
        let file = earlier.file(CORRECTED_FILE);
        if self.inbox.replace(&file, &corrected).and_then(|()| self.inbox.sync(&[file])).is_ok()
            && corrected.is_replaced
        {
            earlier.collect();
        }
    }

    /// Whether it is a correction in which the user has changed nothing.
    pub(crate) fn corrects_nothing(&self, draft: &Sheet) -> bool {
        self.earlier().is_some_and(|it| it.answers_to_correct().is_ok_and(|start| start.answers() == draft.answers()))
    }

    /// Whether a correction's asker will get it: as a message, or when it comes for the first answers.
    pub(super) fn can_reach_asker(&self) -> bool {
        let Origin { session, conversation, .. } = &self.info.origin;
        let is_heard = conversation
            .as_ref()
            .is_some_and(|it| self.info.origin.has_message_queue() || self.inbox.listener_of(it).is_some());
        let is_fetched = |it: Self| {
            it.never_reached_asker() && it.info.origin.waiting == Waiting::Deferred && it.info.origin.corrects.is_none()
        };
        session.is_some() || is_heard || self.earlier().is_some_and(is_fetched)
    }

    /// What the user should know before they start on a form that waits.
    pub fn notice(&self, lang: Lang) -> Option<String> {
        let message = match self.info.origin.corrects {
            Some(_) if self.can_reach_asker() => "correct.notice",
            Some(_) => "correct.unreachable",
            None if self.is_orphan() => "inbox.goneNotice",
            None => return None,
        };
        Some(lang.fill(message, &[("agent", &self.info.agent())]))
    }
}
