//! A form's draft in its host's own session, which only takes appended records and may fail to.

use askform_core::{Draft, Sheet};
use askform_tools::Status;

use crate::{AskedForm, DraftLog, Record};

/// A write that failed may have left half a line, which spoils the next one too.
const WRITES_AFTER_FAILURE: usize = 2;

pub(crate) struct Journal {
    log: DraftLog,
    /// How many records must still be written whole, with the form.
    whole_due: usize,
}

impl Journal {
    pub(crate) fn new(key: String, sheet: &Sheet) -> Self {
        Self { log: DraftLog::new(key, sheet), whole_due: 1 }
    }

    pub(crate) fn key(&self) -> &str {
        &self.log.key
    }

    pub(crate) fn is_behind(&self, sheet: &Sheet) -> bool {
        self.whole_due > 0 || self.log.has_unwritten_answers(sheet)
    }

    /// The records to append, in order. The host stops at the first that fails.
    pub(crate) fn write(
        &mut self,
        asked: &AskedForm,
        entry: Option<&str>,
        draft: &Draft,
        status: Option<Status>,
    ) -> Vec<Record> {
        let (entry, sheet, place) = (entry.map(str::to_owned), &draft.sheet, draft.place_or_start());
        let mut records = match std::mem::take(&mut self.whole_due) {
            0 => self.log.write(sheet, place, status).into_iter().collect(),
            due => vec![Record { asked: Some(asked.clone()), ..self.log.write_whole(sheet, place, status) }; due],
        };
        for record in records.iter_mut().filter(|record| record.fresh) {
            record.entry.clone_from(&entry);
        }

        records
    }

    pub(crate) fn fail(&mut self) {
        self.whole_due = WRITES_AFTER_FAILURE;
    }
}
