//! Keeps a draft in step with its file in the inbox, which other surfaces write too.

use askform_core::{Answers, Draft, Sheet};
use askform_tools::Status;

use crate::drafts::{DraftLog, History};
use crate::inbox::{Entry, StoreError};

pub(super) struct SharedDraft {
    pub entry: Entry,
    /// The number of the draft that was last read or written, and its answers.
    seen: u32,
    synced: Answers,
}

impl SharedDraft {
    pub(super) fn new(entry: Entry, sheet: &Sheet) -> Self {
        Self { entry, seen: 0, synced: sheet.blank().answers().clone() }
    }

    pub(super) fn is_behind(&self, sheet: &Sheet) -> bool {
        self.synced != *sheet.answers()
    }

    /// Takes in what another surface has saved.
    pub(super) fn pull(&mut self, draft: &mut Draft) -> Result<(), StoreError> {
        let latest = self.entry.revision();
        if latest <= self.seen {
            return Ok(());
        }
        let mut result = Ok(());
        // Behind one that cannot be read lies the one before it.
        for revision in [latest, latest - 1].into_iter().filter(|&revision| revision > self.seen) {
            match self.entry.draft(revision) {
                Ok(Some(stored)) => {
                    let mut theirs = draft.sheet.blank();
                    let place = History::of(stored.record).replay(&mut theirs);
                    let _ = draft.edit(&draft.sheet.merge(&self.synced, theirs.answers()));
                    draft.place = draft.place.or(place);
                    self.synced = theirs.answers().clone();
                    break;
                }
                // It has just been replaced, and the next look finds its successor.
                Ok(None) if result.is_ok() => return Ok(()),
                Ok(None) => {}
                Err(error) => result = Err(error),
            }
        }
        self.seen = latest;
        result
    }

    pub(super) fn push(&mut self, draft: &mut Draft, status: Option<Status>) -> Result<(), StoreError> {
        loop {
            // A draft that cannot be read stays where it is, and must not keep this one from being saved.
            let _ = self.pull(draft);
            let (sheet, place) = (&draft.sheet, draft.place_or_start());
            if !self.is_behind(sheet) && (self.seen == 0 || status.is_none()) {
                return Ok(());
            }
            if self.entry.store(self.seen, DraftLog::new(String::new(), sheet).write_whole(sheet, place, status))? {
                (self.seen, self.synced) = (self.seen + 1, sheet.answers().clone());
                return Ok(());
            }
        }
    }
}
