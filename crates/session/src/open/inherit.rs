//! Gives a form the work that the user put into earlier ones and never sent.

use std::collections::BTreeSet;

use askform_core::{Changes, Ending, Place, Sheet};
use askform_tools::Status;

use crate::AskedForm;
use crate::drafts::{History, Record, Restored};
use crate::inbox::{Entry, Inbox, Origin};

/// How many drafts a new form looks through, newest first. Older ones can still be opened by hand.
pub const DRAFTS_SEARCHED: usize = 12;

/// How many of its asker's forms it reads to find them.
const FORMS_SEARCHED: usize = 150;

/// An earlier draft, filled in.
pub(super) struct Source {
    pub asked: AskedForm,
    pub sheet: Sheet,
    pub restored: Restored,
    history: History,
    is_journalled: bool,
    /// Its form in the inbox, if nobody waits for that any more.
    entry: Option<Entry>,
}

/// What a form took from earlier drafts.
#[derive(Default)]
pub(super) struct Inheritance {
    pub restored: Restored,
    /// Records that tell the session's drafts what has moved.
    pub forwards: Vec<Record>,
    pub claims: Vec<Claim>,
}

/// Work that was taken from a form in the inbox.
pub(super) struct Claim {
    entry: Entry,
    taken: BTreeSet<Option<usize>>,
    had_ended: bool,
}

impl Source {
    /// The earlier drafts whose work may go on to this form, newest first. `key` is its key in the host's session.
    pub(super) fn for_form(
        asked: &AskedForm,
        key: Option<&str>,
        drafts: &[History],
        origin: &Origin,
        inbox: &Inbox,
    ) -> Vec<Self> {
        let journalled = drafts.iter().filter_map(|history| {
            // A draft that has lost its form can still be read with one that has the same key.
            let same = (Some(history.key()) == key).then_some(asked);
            Some(Self::journalled(history, history.asked().or(same)?.clone(), inbox))
        });
        // A model rewords its questions. A script that asks in other words asks something else.
        let may_reword = |it: &AskedForm| it.form.is_for_model || origin.conversation.is_some();
        // The user may well leave a review to change something, and then start it again.
        let is_revised = |earlier: &AskedForm| {
            let [now, was] = [asked, earlier].map(|it| it.form.questions.first()?.document.as_ref());
            origin.is_review && now.zip(was).is_some_and(|(now, was)| now.likeness(was).is_some())
        };
        let follows = |Self { asked: earlier, .. }: &Self| {
            (may_reword(asked) && may_reword(earlier)) || earlier.is_same_as(asked) || is_revised(earlier)
        };
        journalled.chain(Self::stored(inbox, origin).take(DRAFTS_SEARCHED)).filter(follows).collect()
    }

    /// A draft in the host's session. If its form went on waiting in the inbox, the user may have gone on there.
    pub(super) fn journalled(history: &History, asked: AskedForm, inbox: &Inbox) -> Self {
        let entry = history.entry().and_then(|id| inbox.entry(id).ok()?);
        let entry = entry.filter(|entry| entry.is_orphan() && matches!(entry.ending(), Ok(None)));
        let later = entry.as_ref().and_then(|entry| {
            let draft = entry.stored_draft(asked.sheet()).ok()??;
            (!draft.is_askers).then(|| history.clone().followed_by(draft.record))
        });
        Self::new(later.unwrap_or_else(|| history.clone()), asked, true, entry)
    }

    /// The drafts of this asker's forms that ended unanswered, or that nobody waits for any more. Newest first.
    fn stored(inbox: &Inbox, origin: &Origin) -> impl Iterator<Item = Self> {
        let entries = inbox
            .entries_of(origin)
            .rev()
            .take(FORMS_SEARCHED)
            .filter(|entry| entry.info.journal.is_none() && entry.info.origin.corrects.is_none());
        entries.filter_map(|entry| {
            let status = entry.ending().ok()?.map(|ended| ended.status);
            let is_unanswered = status.is_some_and(|status| status != Status::Submitted);
            // A session collects its answers even after a restart. Any other asker that has gone never will.
            let is_abandoned = entry.info.origin.session.is_none() && entry.is_orphan();
            if !is_unanswered && !is_abandoned {
                return None;
            }
            let asked = entry.asked().ok()?;
            let draft = entry.stored_draft(asked.sheet()).ok()?.map(|draft| History::of(draft.record));
            if draft.is_none() && is_unanswered {
                return None;
            }

            let mut source = Self::new(draft.unwrap_or_default(), asked, false, Some(entry));
            // An answer belongs to the call that asked. For any other it is only a draft.
            if status == Some(Status::Submitted) {
                source.sheet.doubt_answers();
            }
            Some(source)
        })
    }

    fn new(history: History, asked: AskedForm, is_journalled: bool, entry: Option<Entry>) -> Self {
        let mut sheet = asked.sheet();
        Self { restored: history.restore(&mut sheet), sheet, history, asked, is_journalled, entry }
    }

    /// The claim of a form that goes on from this draft as a whole.
    pub(super) fn claim(&self) -> Option<Claim> {
        Some(Claim::new(self.entry.clone()?, self.history.work()))
    }
}

impl Inheritance {
    /// `key` is the form's own, if the session keeps its draft. Its earlier records are replaced, so they need no forwarding.
    pub(super) fn take(sheet: &mut Sheet, key: Option<&str>, sources: Vec<Source>) -> Self {
        let mut inheritance = Self::default();
        for source in sources {
            let work = &source.history.work() & &source.sheet.work().questions();
            let carried = sheet.carry(&source.sheet, &work);
            let is_restated = carried.matches.iter().flatten().count() == source.sheet.form().questions.len();
            if carried.taken.is_empty() && !is_restated {
                continue;
            }
            log::info!("a new form takes the work on {} questions from an earlier draft", carried.taken.len());
            if source.history.status() == Some(Status::Chat) && inheritance.restored.place.is_none() {
                let discussed = source.restored.place.and_then(|place| place.question);
                let found = carried.matches.iter().position(|&old| old.is_some() && old == discussed);
                inheritance.restored.place = found.map(Place::at);
            }
            inheritance.restored.is_damaged |= source.restored.is_damaged;
            // What was typed and erased again is no work, and must not keep the old draft alive.
            let mut taken = &source.history.work() - &(&work - &carried.taken);
            if work == carried.taken {
                taken.insert(None);
            }
            if source.is_journalled && Some(source.history.key()) != key {
                inheritance.forwards.push(Record { moved: taken.clone(), ..Record::of(source.history.key()) });
            }
            inheritance.claims.extend(source.entry.map(|entry| Claim::new(entry, taken)));
        }
        inheritance
    }
}

impl Claim {
    fn new(entry: Entry, taken: BTreeSet<Option<usize>>) -> Self {
        Self { had_ended: entry.has_ended(), entry, taken }
    }

    /// Tells the old form what has moved, and ends it if it still waits. Call it once the work is safe.
    pub(super) fn file(self) {
        let Self { entry, mut taken, had_ended } = self;
        let Ok(asked) = entry.asked() else { return };
        let is_spent = match entry.stored_draft(asked.sheet()) {
            Ok(Some(mut draft)) => {
                draft.record.moved.append(&mut taken);
                let is_spent = History::of(draft.record.clone()).work().is_empty();
                matches!(draft.shared.store(draft.record), Ok(true)) && is_spent
            }
            Ok(None) => true,
            Err(_) => false,
        };
        let writer = entry.inbox().system().random();
        let ended = entry.end(&asked.tool.reply(&asked.sheet(), Ending::Aborted), Changes::default(), writer);
        // An answer that has come since its work was taken is still owed.
        if is_spent && ended.is_ok_and(|ended| had_ended || ended.by == Some(writer)) {
            entry.hand_on();
        }
    }
}
