//! A form's draft in its folder, where any number of windows write it.
//!
//! Each save is a new file that holds everything. A reader merges all the files that it has not merged yet, and a writer
//! removes only those that it has merged, once its own is on the disk. So neither a race, a failed read nor a power cut
//! costs what an earlier save held.

use std::collections::BTreeMap;
use std::io;

use askform_core::{Answers, Draft, Edit, EditId, EditLog, Sheet, Writer};
use askform_tools::Status;

use super::entry::Entry;
use super::files::DraftFile;
use super::folder::StoreError;
use crate::drafts::{DraftLog, History, Record};
use crate::system::WriteMode;

/// Each try that fails means that another window has saved.
const TRIES: usize = 20;
/// Stands for any process that writes version 1.
const OLD_WRITER: Writer = 0;

/// Keeps one window's sheet in step with the folder.
pub(crate) struct SharedDraft {
    pub entry: Entry,
    pub writer: Writer,
    log: EditLog,
    /// The answers as the log knows them.
    logged: Answers,
    /// The files that have been read, by their numbers.
    read: BTreeMap<u32, ReadFile>,
    /// The highest number in the folder.
    highest: u32,
    newest: Option<Newest>,
    has_stored: bool,
    /// Its last try to save may have left a file that nobody has synced.
    must_store: bool,
}

struct ReadFile {
    /// A number comes again after the folder has been deleted.
    modified: u64,
    is_merged: bool,
}

/// The newest file that could be read.
struct Newest {
    number: u32,
    answers: Answers,
    log: EditLog,
    file: DraftFile,
}

impl SharedDraft {
    pub(crate) fn new(entry: Entry, sheet: &Sheet) -> Self {
        let (writer, logged) = (entry.inbox.system.random().max(OLD_WRITER + 1), sheet.blank().answers().clone());
        Self {
            entry,
            writer,
            log: EditLog::default(),
            logged,
            read: BTreeMap::new(),
            highest: 0,
            newest: None,
            has_stored: false,
            must_store: false,
        }
    }

    pub(crate) fn log(&self) -> &EditLog {
        &self.log
    }

    /// Counts what has changed in the sheet as an edit that this window has made just now.
    pub(crate) fn note(&mut self, sheet: &Sheet) {
        if self.logged != *sheet.answers() {
            self.log.record(self.log.next_id(self.writer, self.entry.inbox.now()), &self.logged, sheet.answers());
            self.logged = sheet.answers().clone();
        }
    }

    pub(crate) fn is_behind(&self, sheet: &Sheet) -> bool {
        match &self.newest {
            _ if self.must_store => true,
            Some(newest) => newest.answers != *sheet.answers() || !newest.log.has_same_edits(&self.log),
            None => self.logged != *sheet.answers() || !self.log.has_same_edits(&EditLog::default()),
        }
    }

    /// See [`EditLog::merge_late`].
    pub(crate) fn take_late(&mut self, draft: &mut Draft, id: EditId, edit: (Option<&Edit>, &str), made: &Answers) {
        self.note(&draft.sheet);
        let id = EditId { at: id.at.min(self.log.time(self.entry.inbox.now())), ..id };
        let merged = self.log.merge_late(&draft.sheet, id, edit, made);
        self.show(draft, &merged);
    }

    fn show(&mut self, draft: &mut Draft, answers: &Answers) {
        if answers != draft.sheet.answers() {
            let _ = draft.edit(&draft.sheet.back_to(answers));
        }
        self.logged = draft.sheet.answers().clone();
    }

    /// Takes in what other windows have saved. A file that cannot be read is reported, and the others count all the same.
    pub(crate) fn pull(&mut self, draft: &mut Draft) -> Result<(), StoreError> {
        self.pull_listed(draft)?.map_or(Ok(()), Err)
    }

    /// It fails only if the folder cannot be listed.
    fn pull_listed(&mut self, draft: &mut Draft) -> Result<Option<StoreError>, StoreError> {
        self.note(&draft.sheet);
        let mut failure = None;
        for _ in 0..TRIES {
            let (numbers, mut is_whole) = (self.entry.draft_numbers()?, true);
            self.highest = numbers.last().copied().unwrap_or(0);
            self.read.retain(|number, _| numbers.contains(number));
            self.newest.take_if(|newest| newest.number > self.highest);
            for number in numbers {
                match self.pull_file(number, draft) {
                    Ok(is_there) => is_whole &= is_there,
                    // One that may yet be read matters most to a caller.
                    Err(error) => failure = failure.take().filter(StoreError::may_pass).or(Some(error)),
                }
            }
            if is_whole {
                break;
            }
        }
        Ok(failure)
    }

    /// False if the file has just been removed, and so has a successor that was not listed.
    fn pull_file(&mut self, number: u32, draft: &mut Draft) -> Result<bool, StoreError> {
        let (inbox, name) = (&self.entry.inbox, self.entry.draft_file(number));
        let Some(modified) = inbox.modified(&name)? else { return Ok(false) };
        if self.read.get(&number).is_some_and(|read| read.modified == modified) {
            return Ok(true);
        }
        let file = inbox.read::<DraftFile>(&name);
        if !file.as_ref().is_err_and(StoreError::may_pass) {
            self.read.insert(number, ReadFile { modified, is_merged: file.is_ok() });
        }
        let Some(mut file) = file? else { return Ok(false) };

        let mut theirs = draft.sheet.blank();
        let blank = theirs.answers().clone();
        let place = History::of(file.record.clone()).replay(&mut theirs);
        let is_newest = self.newest.as_ref().is_none_or(|newest| newest.number <= number);
        let log = match (file.edits.take(), &self.newest) {
            (Some(log), _) => log,
            (None, _) if !is_newest => return Ok(true),
            // A writer of version 1 builds on the file before its own, and says nothing of when.
            (None, before) => {
                let (mut log, old) =
                    before.as_ref().map_or((EditLog::default(), &blank), |it| (it.log.clone(), &it.answers));
                log.record(EditId { seq: number, ..log.next_id(OLD_WRITER, 0) }, old, theirs.answers());
                log
            }
        };
        let merged = self.log.merge(&draft.sheet, theirs.answers(), &log);
        self.show(draft, &merged);
        if number == self.highest {
            draft.place = draft.place.or(place);
        }
        if is_newest {
            self.newest = Some(Newest { number, answers: theirs.answers().clone(), log, file });
        }
        Ok(true)
    }

    pub(crate) fn push(&mut self, draft: &mut Draft, status: Option<Status>) -> Result<(), StoreError> {
        for _ in 0..TRIES {
            // A file that cannot be read stays where it is, and must not keep this window's work from being saved.
            self.pull_listed(draft)?;
            let (sheet, place) = (&draft.sheet, draft.place_or_start());
            if !self.is_behind(sheet) && (self.newest.is_none() || status.is_none()) {
                return Ok(());
            }
            self.must_store = true;
            if self.store(DraftLog::new(String::new(), sheet).write_whole(sheet, place, status))? {
                self.must_store = false;
                return Ok(());
            }
        }
        Err(StoreError::unwritable(&self.entry.folder(), io::Error::other("other windows keep saving first")))
    }

    /// Saves the logged answers as this record. False if another window has been quicker.
    pub(crate) fn store(&mut self, record: Record) -> Result<bool, StoreError> {
        let (entry, inbox, number) = (&self.entry, &self.entry.inbox, self.highest.saturating_add(1));
        let (name, record) = (entry.draft_file(number), Record { version: inbox.version, ..record });
        let mut file = DraftFile { writer: inbox.own.clone(), record, edits: Some(self.log.clone()) };
        // A number below the highest was free only because its file had been removed, as this one may be.
        if !inbox.write(&name, &file, WriteMode::Create)? || entry.draft_numbers()?.last() > Some(&number) {
            self.newest = None;
            return Ok(false);
        }
        // The one before stays, for a reader of version 1 that has just listed it.
        let merged = self.read.range(..self.highest).filter(|(_, read)| read.is_merged);
        let obsolete: Vec<String> = merged.map(|(&old, _)| entry.draft_file(old)).collect();
        if let Ok(Some(modified)) = inbox.modified(&name) {
            self.read.insert(number, ReadFile { modified, is_merged: true });
        }
        // Its asker may have been killed before it had synced the form itself.
        let posted = if std::mem::replace(&mut self.has_stored, true) { Vec::new() } else { entry.posted_files() };
        inbox.sync_later(&[posted, vec![name]].concat(), &obsolete);
        let log = file.edits.take().unwrap_or_default();
        (self.highest, self.newest) = (number, Some(Newest { number, answers: self.logged.clone(), log, file }));
        Ok(true)
    }
}

/// A form's draft as all of its files together give it.
pub(crate) struct StoredDraft {
    pub record: Record,
    /// Its asker's own process saved it last.
    pub is_askers: bool,
    pub shared: SharedDraft,
}

impl Entry {
    fn draft_file(&self, number: u32) -> String {
        self.file(&format!("draft-{number}.json"))
    }

    /// Oldest first.
    fn draft_numbers(&self) -> Result<Vec<u32>, StoreError> {
        let number = |name: &String| name.strip_prefix("draft-")?.strip_suffix(".json")?.parse().ok();
        let mut numbers: Vec<u32> =
            self.inbox.names(&format!("forms/{}", self.id))?.iter().filter_map(number).collect();
        numbers.sort_by_cached_key(|&number| u64::from(number));
        Ok(numbers)
    }

    /// `None` while it has none. A file that is damaged is passed over, and one that may yet be read is an error.
    pub(crate) fn stored_draft(&self, blank: Sheet) -> Result<Option<StoredDraft>, StoreError> {
        let (mut shared, mut draft) = (SharedDraft::new(self.clone(), &blank), Draft::new(blank));
        shared.pull(&mut draft).or_else(|error| if error.may_pass() { Err(error) } else { Ok(()) })?;
        let Some(Newest { file, .. }) = &shared.newest else { return Ok(None) };
        let record = Record { changes: draft.sheet.work(), ..file.record.clone() };
        Ok(Some(StoredDraft { record, is_askers: file.writer == self.info.asker, shared }))
    }

    /// Whether it has a draft that no answer has delivered, no later form has taken up, and no session keeps.
    pub(super) fn has_unsent_work(&self) -> bool {
        self.info.journal.is_none()
            && !matches!(self.inbox.exists(&self.scope_file()), Ok(false))
            && !self.draft_numbers().is_ok_and(|numbers| numbers.is_empty())
    }
}
