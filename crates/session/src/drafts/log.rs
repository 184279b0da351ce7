//! Writes a draft's records.

use askform_core::{Answers, Place, Sheet};
use askform_tools::Status;

use super::record::Record;

/// A lost record costs the changes that build on it, so after this many a long text is stored whole again.
const PARTIAL_RECORDS: u32 = 20;

/// Writes records, each relative to the one before.
#[derive(Clone)]
pub struct DraftLog {
    pub(super) key: String,
    written: Answers,
    place: Option<Place>,
    /// The number of the last record, once this log has written a fresh one.
    seq: Option<u32>,
}

impl DraftLog {
    /// A log that goes on from what `sheet` holds.
    pub fn new(key: String, sheet: &Sheet) -> Self {
        Self { key, written: sheet.answers().clone(), place: None, seq: None }
    }

    /// Goes on from what `sheet` holds now.
    fn restart(&mut self, sheet: &Sheet) {
        self.written = sheet.answers().clone();
    }

    pub(super) fn has_unwritten_answers(&self, sheet: &Sheet) -> bool {
        self.written != *sheet.answers()
    }

    /// A record of what has changed, or `None` if nothing has and the form is still open.
    pub fn write(&mut self, sheet: &Sheet, place: Place, status: Option<Status>) -> Option<Record> {
        let changes = sheet.changes_since(&self.written);
        let moved = self.place.replace(place) != Some(place);
        if changes.is_empty() && !moved && status.is_none() {
            return None;
        }
        // The longer the text, the more seldom, so that the copies together stay in proportion to the typing.
        let is_due = |seq: u32| seq >= PARTIAL_RECORDS && seq as usize * 500 >= sheet.answers().text_bytes();
        if changes.is_partial() && self.seq.is_some_and(is_due) {
            return Some(self.write_whole(sheet, place, status));
        }
        self.restart(sheet);
        self.seq = self.seq.map(|seq| seq + 1);
        Some(Record { seq: self.seq, changes, place: Some(place), status, ..Record::of(&self.key) })
    }

    /// A record that needs none before it, except for the form.
    pub fn write_whole(&mut self, sheet: &Sheet, place: Place, status: Option<Status>) -> Record {
        self.restart(sheet);
        (self.place, self.seq) = (Some(place), Some(0));
        Record { fresh: true, changes: sheet.work(), place: Some(place), status, ..Record::of(&self.key) }
    }
}
