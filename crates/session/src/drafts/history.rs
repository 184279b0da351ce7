//! Reads a draft back from its records, some of which may be missing, damaged or of a later version.

use std::collections::BTreeSet;

use askform_core::{Place, Replay, Sheet};
use askform_tools::Status;
use serde::Deserialize;
use serde_json::Value;

use super::record::{Record, VERSION};
use crate::{AskedForm, version_1};

/// One form's records, oldest first.
#[derive(Clone, Debug, Default)]
pub struct History {
    records: Vec<Record>,
    /// Where a record could not be read: before the one with this index.
    gaps: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Restored {
    pub place: Option<Place>,
    /// Some of the draft was lost, so what was restored may be older than what the user last saw.
    pub is_damaged: bool,
}

impl History {
    pub fn new(records: &[Value]) -> Self {
        let mut history = Self::default();
        for record in records {
            history.push(record);
        }
        history
    }

    /// The drafts in records of many forms. The one that was open last comes first.
    pub fn all(records: &[Value]) -> Vec<Self> {
        let mut drafts: Vec<(&str, Self)> = Vec::new();
        for record in records {
            // A record too damaged to name its form most likely belongs with the one before it.
            let Some(key) = record["form"].as_str().or(drafts.last().map(|(key, _)| *key)) else { continue };
            let known = drafts.iter().rposition(|(known, _)| *known == key).unwrap_or_else(|| {
                drafts.push((key, Self::default()));
                drafts.len() - 1
            });
            drafts[known].1.push(record);
            if !drafts[known].1.records.last().is_some_and(Record::is_forwarding) {
                drafts[known..].rotate_left(1);
            }
        }
        drafts.into_iter().rev().map(|(_, history)| history).filter(|history| !history.records.is_empty()).collect()
    }

    /// Of [`Self::all`], the one to reopen: the latest, unless that was submitted and another is unfinished.
    pub fn to_resume(drafts: &[Self]) -> Option<&Self> {
        let open = drafts.first().filter(|latest| !latest.was_submitted());
        open.or_else(|| drafts.iter().find(|draft| draft.is_unfinished())).or(drafts.first())
    }

    pub(crate) fn of(record: Record) -> Self {
        Self { records: vec![record], gaps: Vec::new() }
    }

    pub(crate) fn followed_by(mut self, record: Record) -> Self {
        self.records.push(record);
        self
    }

    fn push(&mut self, stored: &Value) {
        match Record::deserialize(stored) {
            Ok(record) if record.version == VERSION => self.records.push(record),
            Ok(record) if record.version == version_1::VERSION => {
                self.records.push(Record { asked: version_1::asked_form(&stored[version_1::CALL_FIELD]), ..record });
            }
            _ => self.gaps.push(self.records.len()),
        }
    }

    pub fn key(&self) -> &str {
        self.records.first().map_or("", |record| &record.form)
    }

    pub fn asked(&self) -> Option<&AskedForm> {
        self.records.iter().rev().find_map(|record| record.asked.as_ref())
    }

    /// The id that the form last had in the inbox.
    pub fn entry(&self) -> Option<&str> {
        self.current().iter().rev().find_map(|record| record.entry.as_deref())
    }

    /// How it ended, unless it is open or was cut off.
    pub(crate) fn status(&self) -> Option<Status> {
        self.records.iter().rfind(|record| !record.is_forwarding())?.status
    }

    pub fn was_submitted(&self) -> bool {
        self.status() == Some(Status::Submitted)
    }

    /// Whether the user would want to be reminded of it. One that was left for a chat has been delivered, as the inbox says.
    pub fn is_unfinished(&self) -> bool {
        self.can_go_on() && self.status() != Some(Status::Chat)
    }

    /// Whether a later form may take work from it. One that was dismissed untouched has none, and nor has one whose
    /// work has all gone on already.
    pub fn can_go_on(&self) -> bool {
        let was_replaced = self.current().iter().any(|record| !record.moved.is_empty());
        match self.status() {
            Some(Status::Submitted) => false,
            Some(Status::Cancelled | Status::Chat) => !self.work().is_empty(),
            _ => !self.records.is_empty() && (!was_replaced || !self.work().is_empty()),
        }
    }

    /// The questions that the user has worked on, less those that have moved. `None` is the additional text.
    pub(crate) fn work(&self) -> BTreeSet<Option<usize>> {
        let mut work = BTreeSet::new();
        for record in self.current() {
            work.extend(record.changes.questions());
            work.retain(|question| !record.moved.contains(question));
        }
        work
    }

    /// Fills in the sheet, and says where the user was.
    pub fn replay(&self, sheet: &mut Sheet) -> Option<Place> {
        self.restore(sheet).place
    }

    pub(crate) fn restore(&self, sheet: &mut Sheet) -> Restored {
        let (start, mut replay, mut last) = (self.start(), Replay::default(), 0);
        for (index, record) in self.records.iter().enumerate().skip(start) {
            let is_out_of_step = record.seq.is_some_and(|seq| seq != last + 1);
            if !record.fresh && (is_out_of_step || self.gaps.contains(&index)) {
                replay.gap(sheet);
            }
            last = record.seq.unwrap_or(last);
            replay.apply(sheet, &record.changes);
        }
        if self.gaps.contains(&self.records.len()) {
            replay.gap(sheet);
        }
        let place = self.current().iter().rev().find_map(|record| record.place);
        Restored { place, is_damaged: replay.finish(sheet) }
    }

    fn start(&self) -> usize {
        self.records.iter().rposition(|record| record.fresh).unwrap_or(0)
    }

    fn current(&self) -> &[Record] {
        &self.records[self.start()..]
    }
}
