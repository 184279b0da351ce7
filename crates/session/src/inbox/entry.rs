//! One form in the inbox: how it gets there, how it is found, and how it goes.

use std::sync::{Arc, OnceLock};

use super::files::{Deliverer, Ended, FormInfo, Origin, Waiting, conversation_folder};
use super::folder::{Inbox, StoreError};
use super::process::Process;
use crate::{AskedForm, version_1};

const INFO_FILE: &str = "form.json";
const ASKED_FILE: &str = "asked.json";
/// Rewritten whenever a form comes or ends, so that a list has one file to watch.
pub(super) const CHANGE_MARK: &str = "changed";

#[derive(Clone)]
pub struct Entry {
    pub(super) inbox: Inbox,
    pub id: String,
    pub info: FormInfo,
    /// An ending never changes, so once it has been read no later failure can take it away.
    pub(super) ending: Arc<OnceLock<Ended>>,
    /// The form, in the process that has posted it.
    posted: Option<AskedForm>,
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
            asker: self.live_process(),
            journal: journal.map(str::to_owned),
        };
        let posted = Some(asked.clone());
        let entry = Entry { inbox: self.clone(), id: id.to_owned(), info, ending: Arc::default(), posted };
        entry.write(asked)?;
        log::info!("form {id} is posted: {} questions, asker {:?}", entry.info.questions, origin.waiting);
        Ok(entry)
    }

    /// `None` if no form has this id.
    pub fn entry(&self, id: &str) -> Result<Option<Entry>, StoreError> {
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(None);
        }
        let file = format!("forms/{id}/{INFO_FILE}");
        let Some((info, version)) = self.read_json(&file)? else { return Ok(None) };
        let (mut inbox, info) = (self.clone(), self.parse(&file, &info)?);
        inbox.version = version;
        Ok(Some(Entry { inbox, id: id.to_owned(), info, ending: Arc::default(), posted: None }))
    }

    /// The forms of this asker that it is not done with, oldest first. Each is read only when it is reached.
    pub fn entries_of(&self, origin: &Origin) -> impl DoubleEndedIterator<Item = Entry> {
        self.entries_in(&format!("scopes/{}", origin.scope()), |_| true)
    }

    /// The forms that wait for the user, and for which this asker waits. Oldest first.
    pub fn waiting_for(&self, origin: &Origin) -> impl DoubleEndedIterator<Item = Entry> {
        let has_no_ending = |id: &str| !matches!(self.ended_at(id), Ok(Some(_)));
        self.entries_in(&format!("scopes/{}", origin.scope()), has_no_ending).filter(|entry| {
            let own = &entry.info.origin;
            own.conversation == origin.conversation && own.waiting != Waiting::Private && !entry.is_orphan()
        })
    }

    /// The forms whose ids a folder holds. One that cannot be read is passed over, and the inbox's list reports it.
    pub(super) fn entries_in<F: Fn(&str) -> bool>(
        &self,
        folder: &str,
        is_wanted: F,
    ) -> impl DoubleEndedIterator<Item = Entry> + use<'_, F> {
        let ids = self.names(folder).unwrap_or_default().into_iter();
        ids.filter(move |id| is_wanted(id)).filter_map(|id| self.entry(&id).ok()?)
    }

    /// When a form's first ending was written, which can be told without reading it.
    pub(super) fn ended_at(&self, id: &str) -> Result<Option<u64>, StoreError> {
        self.modified(&format!("forms/{id}/ending.json"))
    }
}

impl Entry {
    fn write(&self, asked: &AskedForm) -> Result<(), StoreError> {
        self.inbox.replace(&self.file(ASKED_FILE), asked)?;
        self.index_files().iter().try_for_each(|file| self.inbox.touch(file))?;
        // It goes last, so that a form is never seen half posted.
        self.inbox.replace(&self.file(INFO_FILE), &self.info)?;
        if self.info.origin.corrects.is_some() {
            // Its asker watches this folder, and may have looked before the form was whole.
            self.inbox.touch(&self.scope_file())?;
        }
        if let Some(parent) = self.info.origin.parent.as_deref().and_then(Process::from_name) {
            self.inbox.touch(&format!("hosts/{}/{}", parent.name(), self.id))?;
        }
        self.announce();
        self.inbox.sync_later(&[self.posted_files(), self.index_files()].concat(), &[]);
        Ok(())
    }

    /// Posts this process's own form again, if the state folder has been deleted while it waits. True if it has.
    pub fn restore(&self) -> Result<bool, StoreError> {
        let Some(asked) = self.posted.as_ref().filter(|_| self.ending.get().is_none()) else { return Ok(false) };
        if self.inbox.exists(&self.file(INFO_FILE))? {
            return Ok(false);
        }
        log::warn!("form {} is posted again, since its files are gone", self.id);
        self.inbox.live_process();
        self.write(asked).map(|()| true)
    }

    /// The files without which it cannot be opened.
    pub(super) fn posted_files(&self) -> Vec<String> {
        vec![self.file(INFO_FILE), self.asked_file()]
    }

    pub(super) fn file(&self, name: &str) -> String {
        format!("forms/{}/{name}", self.id)
    }

    fn asked_file(&self) -> String {
        self.file(if self.is_version_1() { version_1::CALL_FILE } else { ASKED_FILE })
    }

    pub(super) fn scope_file(&self) -> String {
        format!("scopes/{}/{}", self.info.origin.scope(), self.id)
    }

    fn conversation_file(&self) -> Option<String> {
        Some(format!("{}/{}", conversation_folder(self.info.origin.conversation.as_ref()?), self.id))
    }

    /// The files by which its asker finds it.
    pub(super) fn index_files(&self) -> Vec<String> {
        [self.scope_file()].into_iter().chain(self.conversation_file()).collect()
    }

    pub(super) fn is_version_1(&self) -> bool {
        self.inbox.version == version_1::VERSION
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
        let file = self.asked_file();
        let (stored, _) = self.inbox.read_json(&file)?.ok_or_else(|| self.inbox.damaged(&file, &"it is missing"))?;
        if self.is_version_1() {
            return version_1::asked_form(&stored).ok_or_else(|| self.inbox.damaged(&file, &"it asks no form"));
        }
        let mut asked: AskedForm = self.inbox.parse(&file, &stored)?;
        Arc::make_mut(&mut asked.form).last_time.iter_mut().for_each(|last| last.seen_at = self.inbox.now());
        Ok(asked)
    }

    /// Whether its asker gets the draft along with a refusal. A model that reads only the text never does.
    pub fn hands_over_draft(&self) -> bool {
        let origin = &self.info.origin;
        let is_pis_model = origin.session.is_some() && self.asked().is_ok_and(|asked| asked.form.is_for_model);
        !origin.hides_draft && !is_pis_model
    }

    /// Whether the process that posted it was to wait for it, and has ended.
    pub(super) fn has_lost_its_call(&self) -> bool {
        self.info.origin.waiting != Waiting::Deferred && !self.inbox.is_running(&self.info.asker)
    }

    /// Whether nobody waits for it any more.
    pub fn is_orphan(&self) -> bool {
        self.has_lost_its_call() && !matches!(self.deliverer(), Ok((_, Some(_))))
    }

    /// The running process that has undertaken to deliver its ending, with the file that says so. With none, the file
    /// is the one that the next has to create.
    pub(super) fn deliverer(&self) -> Result<(String, Option<Process>), StoreError> {
        let mut number = 0;
        loop {
            number += 1;
            let file = self.file(&format!("courier-{number}.json"));
            match self.inbox.read::<Deliverer>(&file) {
                Ok(None) => return Ok((file, None)),
                Ok(Some(it)) if self.inbox.is_running(&it.process) => return Ok((file, Some(it.process))),
                Err(error) if error.may_pass() => return Err(error),
                Ok(Some(_)) | Err(_) => {}
            }
        }
    }

    /// Its asker is done with it, so no later form takes work from it.
    pub(crate) fn settle(&self) {
        // If it stays, its work is offered once more.
        let _ = self.inbox.remove(&self.scope_file());
    }

    pub(crate) fn remove(&self) -> Result<(), StoreError> {
        // It goes first, so that a form is never seen half removed.
        self.inbox.remove(&self.file(INFO_FILE))?;
        self.settle();
        self.inbox.remove(&format!("forms/{}", self.id))
    }

    /// Takes it off every list. If that fails, it goes on waiting.
    pub(crate) fn withdraw(&self) {
        let _ = self.remove();
        self.announce();
    }

    pub(super) fn announce(&self) {
        // A list also looks for itself now and then, so this may fail.
        let _ = self.inbox.replace(CHANGE_MARK, &serde_json::json!({ "mark": self.inbox.new_id() }));
    }
}
