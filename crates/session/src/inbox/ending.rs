//! A form's ending. The first that can be read stands, and it is on the disk before anybody is told that it was sent.

use askform_core::{Changes, Writer};
use askform_tools::{Reply, images_in};

use super::entry::Entry;
use super::files::{Ended, Waiting};
use super::folder::StoreError;
use crate::system::WriteMode;

pub(super) const COLLECTED_FILE: &str = "collected.json";

enum Found<'a> {
    Ending(&'a Ended),
    /// With the name that the next one gets, and what is wrong with the last.
    Nothing {
        file: String,
        damage: Option<StoreError>,
    },
}

impl Entry {
    /// A damaged ending ends nothing and is left alone, so the one after it has another name.
    fn find_ending(&self) -> Result<Found<'_>, StoreError> {
        if let Some(ended) = self.ending.get() {
            return Ok(Found::Ending(ended));
        }
        let (mut file, mut number, mut damage) = (self.file("ending.json"), 1, None);
        loop {
            match self.inbox.read(&file) {
                Ok(Some(ended)) => return Ok(Found::Ending(self.ending.get_or_init(|| ended))),
                Ok(None) => return Ok(Found::Nothing { file, damage }),
                Err(error @ StoreError::Damaged { .. }) => damage = Some(error),
                Err(error) => return Err(error),
            }
            number += 1;
            file = self.file(&format!("ending-{number}.json"));
        }
    }

    pub fn ending(&self) -> Result<Option<&Ended>, StoreError> {
        match self.find_ending()? {
            Found::Ending(ended) => Ok(Some(ended)),
            Found::Nothing { damage, .. } => damage.map_or(Ok(None), Err),
        }
    }

    /// Whether it can no longer be answered. A read that fails says nothing either way.
    pub fn has_ended(&self) -> bool {
        match self.ending() {
            Ok(ended) => ended.is_some(),
            Err(StoreError::Newer { .. }) => true,
            // Its asker may have read it while it was whole.
            Err(StoreError::Damaged { .. }) => matches!(self.collected_at(), Ok(Some(_))),
            Err(_) => false,
        }
    }

    /// Whether it waits in the inbox, and its asker waits for it.
    pub(super) fn is_awaited(&self) -> bool {
        self.info.origin.waiting != Waiting::Private && !self.has_ended() && !self.is_orphan()
    }

    /// When its asker was recorded as having its ending.
    pub(super) fn collected_at(&self) -> Result<Option<u64>, StoreError> {
        self.inbox.modified(&self.file(COLLECTED_FILE))
    }

    /// Ends the form unless it has ended, and gives the ending that stands.
    pub(crate) fn end(&self, reply: &Reply, changes: Changes, by: Writer) -> Result<&Ended, StoreError> {
        if let Found::Nothing { file, damage } = self.find_ending()? {
            if let (Some(damage), true) = (damage, self.collected_at()?.is_some()) {
                return Err(damage);
            }
            let Reply { status, text, details, terminate, tool } = reply.clone();
            let ended =
                Ended { status, ended_at: self.inbox.now(), by: Some(by), tool, text, details, terminate, changes };
            self.restore()?;
            // A power cut may have taken only the files by which its asker finds it.
            for file in self.index_files() {
                if !self.inbox.exists(&file)? {
                    self.inbox.touch(&file)?;
                }
            }
            self.inbox.sync(&[self.posted_files(), self.index_files(), self.attached_files(&ended)].concat())?;
            if self.inbox.write(&file, &ended, WriteMode::CreateSynced)? {
                self.ending.get_or_init(|| ended);
                log::info!("form {} has ended: {status:?}", self.id);
            }
        }
        let ended = self.ending()?.ok_or_else(|| self.inbox.damaged(&self.file("ending.json"), &"it is missing"))?;
        if ended.by == Some(by) {
            let synced = self.sync_ending();
            self.announce();
            synced?;
        }
        Ok(ended)
    }

    /// Its content was synced before it had a name, so this is all that is left to do.
    pub fn sync_ending(&self) -> Result<(), StoreError> {
        self.inbox.system.sync(&self.folder()).map_err(|error| StoreError::unwritable(&self.folder(), error))
    }

    /// The secrets and images that an ending names, as far as they are still in the state folder.
    fn attached_files(&self, ended: &Ended) -> Vec<String> {
        let images = images_in(&ended.details).into_iter().map(|image| image.path);
        let paths = ended.secret_files().map(|(_, path)| path.to_owned()).chain(images);
        let names = paths.filter_map(|path| Some(path.strip_prefix(&self.inbox.path(""))?.to_owned()));
        names.filter(|name| !matches!(self.inbox.exists(name), Ok(false))).collect()
    }
}
