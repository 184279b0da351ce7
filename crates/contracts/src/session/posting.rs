//! Keeps a sheet in step with its draft in the inbox, which other surfaces write too.

use askform_form::{Answers, Place, Sheet};

use super::stage::Stage;
use crate::details::Status;
use crate::drafts::{History, Log};
use crate::inbox::{Entry, Fault};

pub(super) struct Posting {
    pub entry: Entry,
    /// The number of the draft that was last read or written, and its answers.
    seen: u32,
    synced: Answers,
}

impl Posting {
    pub(super) fn new(entry: Entry, sheet: &Sheet) -> Self {
        Self { entry, seen: 0, synced: sheet.blank().answers().clone() }
    }

    pub(super) fn is_behind(&self, sheet: &Sheet) -> bool {
        self.synced != *sheet.answers()
    }

    /// Takes in what another surface has saved, and says whether there was anything.
    pub(super) fn pull(&mut self, stage: &mut Stage) -> Result<bool, Fault> {
        let latest = self.entry.revision();
        if latest <= self.seen {
            return Ok(false);
        }
        let mut result = Ok(false);
        // Behind one that cannot be read lies the one before it.
        for revision in [latest, latest - 1].into_iter().filter(|&revision| revision > self.seen) {
            match self.entry.draft(revision) {
                Ok(Some(draft)) => {
                    let mut theirs = stage.sheet().blank();
                    let place = History::of(draft.record).replay(&mut theirs);
                    let _ = stage.edit(&stage.sheet().merge(&self.synced, theirs.answers()));
                    if let Stage::Bare(_, own) = stage {
                        *own = place;
                    }
                    self.synced = theirs.answers().clone();
                    result = result.map(|_| true);
                    break;
                }
                // It has just been replaced, and the next look finds its successor.
                Ok(None) if result.is_ok() => return Ok(false),
                Ok(None) => {}
                Err(fault) => result = Err(fault),
            }
        }
        self.seen = latest;
        result
    }

    pub(super) fn push(&mut self, stage: &mut Stage, status: Option<Status>) -> Result<(), Fault> {
        loop {
            // A draft that cannot be read stays where it is, and must not keep this one from being saved.
            let _ = self.pull(stage);
            let (sheet, place) = (stage.sheet(), stage.place().unwrap_or(Place::at(0)));
            if !self.is_behind(sheet) && (self.seen == 0 || status.is_none()) {
                return Ok(());
            }
            if self.entry.store(self.seen, Log::new(String::new(), sheet).write_whole(sheet, place, status))? {
                (self.seen, self.synced) = (self.seen + 1, sheet.answers().clone());
                return Ok(());
            }
        }
    }
}
