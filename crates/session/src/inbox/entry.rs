//! One form in the inbox, from its posting to its ending.

use std::sync::{Arc, OnceLock};

use askform_core::Changes;
use askform_tools::Reply;

use super::files::{DraftFile, Ended, FormInfo, Origin, Waiting};
use super::folder::{Inbox, StoreError};
use super::process::Process;
use crate::drafts::Record;
use crate::{AskedForm, History, version_1};

const ASKED_FILE: &str = "asked.json";
/// Rewritten whenever a form comes or ends, so that a list has one file to watch.
pub(super) const STAMP: &str = "changed";

#[derive(Clone)]
pub struct Entry {
    pub(super) inbox: Inbox,
    pub id: String,
    pub info: FormInfo,
    /// An ending never changes, so once it has been read no later failure can take it away.
    ending: Arc<OnceLock<Ended>>,
}

impl Inbox {
    /// An id for a new form. Ids sort by age.
    pub fn new_id(&self) -> String {
        format!("{:011x}{:08x}", self.now(), self.system.random())
    }

    pub(crate) fn post(
        &self,
        id: &str,
        asked: &AskedForm,
        origin: &Origin,
        journal: Option<&str>,
    ) -> Result<Entry, StoreError> {
        let info = FormInfo {
            title: asked.form.name(),
            questions: asked.form.questions.len(),
            created_at: self.now(),
            origin: origin.clone(),
            asker: self.own.clone(),
            journal: journal.map(str::to_owned),
        };
        let entry = Entry { inbox: self.clone(), id: id.to_owned(), info, ending: Arc::default() };
        self.replace(&entry.file(ASKED_FILE), asked)?;
        self.replace(&entry.file("form.json"), &entry.info)?;
        self.touch(&entry.scope_file())?;
        if let Some(parent) = origin.parent.as_deref().and_then(Process::from_name) {
            self.touch(&format!("hosts/{}/{id}", parent.name()))?;
        }
        entry.announce();
        log::info!("form {id} is posted: {} questions, asker {:?}", entry.info.questions, origin.waiting);
        Ok(entry)
    }

    /// `None` if no form has this id.
    pub fn entry(&self, id: &str) -> Result<Option<Entry>, StoreError> {
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(None);
        }
        let file = format!("forms/{id}/form.json");
        let Some((info, version)) = self.read_json(&file)? else { return Ok(None) };
        let mut inbox = self.clone();
        inbox.version = version;
        Ok(Some(Entry { inbox, id: id.to_owned(), info: self.parse(&file, &info)?, ending: Arc::default() }))
    }

    /// The forms of this asker that it is not done with, oldest first.
    pub fn entries_of(&self, origin: &Origin) -> Vec<Entry> {
        self.entries_in(&format!("scopes/{}", origin.scope()))
    }

    /// The forms that wait for the user, and for which this asker waits. Oldest first.
    pub fn waiting_for(&self, origin: &Origin) -> Vec<Entry> {
        let mut entries = self.entries_of(origin);
        entries.retain(|Entry { info, .. }| {
            info.origin.conversation == origin.conversation && info.origin.waiting != Waiting::Private
        });
        entries.retain(|entry| !entry.has_ended() && !entry.is_orphan());
        entries
    }

    pub(super) fn entries_in(&self, folder: &str) -> Vec<Entry> {
        self.names(folder).iter().filter_map(|id| self.entry(id).ok()?).collect()
    }
}

impl Entry {
    pub(super) fn file(&self, name: &str) -> String {
        format!("forms/{}/{name}", self.id)
    }

    fn scope_file(&self) -> String {
        format!("scopes/{}/{}", self.info.origin.scope(), self.id)
    }

    pub(crate) fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    pub fn home(&self) -> &str {
        self.inbox.home()
    }

    /// The folder in which its draft and its ending appear.
    pub fn folder(&self) -> String {
        self.inbox.path(&format!("forms/{}", self.id))
    }

    pub fn asked(&self) -> Result<AskedForm, StoreError> {
        let is_old = self.inbox.version == version_1::VERSION;
        let file = self.file(if is_old { version_1::CALL_FILE } else { ASKED_FILE });
        let (stored, _) = self.inbox.read_json(&file)?.ok_or_else(|| self.inbox.damaged(&file, &"it is missing"))?;
        if is_old {
            return version_1::asked_form(&stored).ok_or_else(|| self.inbox.damaged(&file, &"it asks no form"));
        }
        self.inbox.parse(&file, &stored)
    }

    /// Whether the process that waited for it has ended.
    pub fn is_orphan(&self) -> bool {
        self.info.origin.waiting != Waiting::Deferred && !self.info.asker.is_running(&*self.inbox.system)
    }

    pub fn ending(&self) -> Result<Option<Ended>, StoreError> {
        if let Some(ended) = self.ending.get() {
            return Ok(Some(ended.clone()));
        }
        let ended: Option<Ended> = self.inbox.read(&self.file("ending.json"))?;
        Ok(ended.map(|ended| self.ending.get_or_init(|| ended).clone()))
    }

    /// Whether it has an ending, which may be a damaged one. A read that fails says nothing either way.
    pub fn has_ended(&self) -> bool {
        self.ending.get().is_some() || self.ending().map_or_else(|error| !error.may_pass(), |ended| ended.is_some())
    }

    /// Whether its asker gets the draft along with a refusal. A model that reads only the text never does.
    pub fn hands_over_draft(&self) -> bool {
        let origin = &self.info.origin;
        let is_pis_model = origin.session.is_some() && self.asked().is_ok_and(|asked| asked.form.is_for_model);
        !origin.hides_draft && !is_pis_model
    }

    /// Whether it has a draft that no answer has delivered, no later form has taken up, and no session keeps.
    pub(super) fn has_unsent_work(&self) -> bool {
        self.info.journal.is_none() && self.inbox.exists(&self.scope_file()) && self.revision() > 0
    }

    /// Ends the form or, if it has ended already, gives that ending.
    pub(crate) fn end(&self, reply: &Reply, changes: Changes) -> Result<Option<Ended>, StoreError> {
        let Reply { status, text, details, terminate, tool } = reply.clone();
        let ended = Ended { status, ended_at: self.inbox.now(), tool, text, details, terminate, changes };
        if self.ending.get().is_some() || !self.inbox.create(&self.file("ending.json"), &ended)? {
            return self.ending();
        }
        self.announce();
        log::info!("form {} has ended: {status:?}", self.id);
        Ok(None)
    }

    /// The numbers of its drafts, oldest first.
    pub(super) fn revisions(&self) -> Vec<u32> {
        let names = self.inbox.names(&format!("forms/{}", self.id));
        let number = |name: &String| name.strip_prefix("draft-")?.strip_suffix(".json")?.parse().ok();
        let mut revisions: Vec<u32> = names.iter().filter_map(number).collect();
        revisions.sort_unstable();
        revisions
    }

    /// The number of the latest draft. It is 0 while there is none.
    pub(crate) fn revision(&self) -> u32 {
        self.revisions().pop().unwrap_or(0)
    }

    /// Its latest draft.
    pub(crate) fn history(&self) -> Result<Option<History>, StoreError> {
        Ok(self.draft(self.revision())?.map(|draft| History::of(draft.record)))
    }

    pub(crate) fn draft(&self, revision: u32) -> Result<Option<DraftFile>, StoreError> {
        self.inbox.read(&self.file(&format!("draft-{revision}.json")))
    }

    pub(crate) fn was_written_by_asker(&self, draft: &DraftFile) -> bool {
        draft.writer == self.info.asker
    }

    /// Stores the draft that follows the one numbered `seen`. False if another writer has been quicker.
    pub(crate) fn store(&self, seen: u32, record: Record) -> Result<bool, StoreError> {
        let draft =
            DraftFile { writer: self.inbox.own.clone(), record: Record { version: self.inbox.version, ..record } };
        if !self.inbox.create(&self.file(&format!("draft-{}.json", seen + 1)), &draft)? {
            return Ok(false);
        }
        // The one before stays, for a reader that has just listed it. One that cannot be read is left alone.
        let revisions = self.revisions();
        for &old in revisions.iter().filter(|&&old| old < seen && self.draft(old).is_ok()) {
            self.inbox.remove(&self.file(&format!("draft-{old}.json")));
        }
        Ok(!revisions.iter().any(|&other| other > seen + 1))
    }

    /// Its asker is done with it: no later form takes work from it, and nothing more is delivered.
    pub fn settle(&self) {
        self.inbox.remove(&self.scope_file());
    }

    pub(crate) fn remove(&self) {
        self.settle();
        // `form.json` goes first, so that a form is never seen half removed.
        self.inbox.remove(&self.file("form.json"));
        self.inbox.remove(&format!("forms/{}", self.id));
    }

    fn announce(&self) {
        // A list also looks for itself now and then, so this may fail.
        let _ = self.inbox.replace(STAMP, &serde_json::json!({ "mark": self.inbox.new_id() }));
    }
}
