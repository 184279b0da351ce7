//! A form's draft in its host's own session, which only takes appended records and may fail to.

use askform_form::{Place, Sheet};

use crate::details::Status;
use crate::drafts::{Log, Record, Request};

/// A write that failed may have left half a line, which spoils the next one too.
const WRITES_AFTER_FAILURE: usize = 2;

pub(super) struct Journal {
    log: Log,
    /// How many records must still be written whole, with the call.
    whole_due: usize,
}

impl Journal {
    pub(super) fn new(key: String, sheet: &Sheet) -> Self {
        Self { log: Log::new(key, sheet), whole_due: 1 }
    }

    pub(super) fn is_behind(&self, sheet: &Sheet) -> bool {
        self.whole_due > 0 || self.log.has_unwritten_answers(sheet)
    }

    /// The records to append, in order. The host stops at the first that fails.
    pub(super) fn write(
        &mut self,
        (request, entry): (&Request, Option<&str>),
        (sheet, place): (&Sheet, Place),
        status: Option<Status>,
    ) -> Vec<Record> {
        let entry = entry.map(str::to_owned);
        let mut records = match std::mem::take(&mut self.whole_due) {
            0 => self.log.write(sheet, place, status).into_iter().collect(),
            due => vec![Record { call: Some(request.clone()), ..self.log.write_whole(sheet, place, status) }; due],
        };
        for record in records.iter_mut().filter(|record| record.fresh) {
            record.entry.clone_from(&entry);
        }

        records
    }

    pub(super) fn fail(&mut self) {
        self.whole_due = WRITES_AFTER_FAILURE;
    }
}
