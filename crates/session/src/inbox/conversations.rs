//! What belongs to one conversation of another agent: its forms, whoever listens for them, and notes between its hooks.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::files::conversation_folder;
use super::folder::{Inbox, StoreError};
use super::process::Process;
use crate::drafts::digest;

const LISTENERS: &str = "listeners";
/// A call may wait this long between its hook and its server, for the user's permission.
const NOTE_MS: u64 = 3_600_000;

/// A mod's or a plugin's process, which can send the conversation a message.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listener {
    process: Process,
    /// It can also put a form on the agent's own terminal.
    pub shows_forms: bool,
}

#[derive(Serialize, Deserialize)]
struct Note<T> {
    at: u64,
    content: T,
}

fn note_file(key: &str) -> String {
    format!("notes/{}", digest(key))
}

impl Inbox {
    /// The forms that still wait or are owed, oldest first, in whichever folder they were asked.
    pub fn forms_of_conversation(&self, conversation: &str) -> Vec<Entry> {
        let folder = conversation_folder(conversation);
        let mut entries: Vec<Entry> = self.entries_in(&folder, |_| true).collect();
        entries.retain(|entry| {
            let is_done = entry.has_ended() && matches!(entry.is_owed(), Ok(false));
            if is_done {
                // If it stays, it is read once more.
                let _ = self.remove(&format!("{folder}/{}", entry.id));
            }
            !is_done
        });
        entries
    }

    /// Says that this process listens, unless that is said already.
    pub fn listen_to(&self, conversation: &str, shows_forms: bool) -> Result<(), StoreError> {
        let file = format!("{LISTENERS}/{}", digest(conversation));
        match self.read::<Listener>(&file) {
            Ok(Some(listener)) if listener.process == self.own => Ok(()),
            _ => self.replace(&file, &Listener { process: self.live_process(), shows_forms }),
        }
    }

    pub fn listener_of(&self, conversation: &str) -> Option<Listener> {
        self.listener_in(&digest(conversation))
    }

    fn listener_in(&self, name: &str) -> Option<Listener> {
        self.read::<Listener>(&format!("{LISTENERS}/{name}")).ok()?.filter(|it| self.is_running(&it.process))
    }

    /// For the next process that asks with this key.
    pub fn leave_note(&self, key: &str, content: &impl Serialize) -> Result<(), StoreError> {
        self.replace(&note_file(key), &Note { at: self.now(), content })
    }

    pub fn take_note<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let Note { at, content } = self.read(&note_file(key)).ok()??;
        self.remove(&note_file(key)).ok()?;
        (self.now().abs_diff(at) < NOTE_MS).then_some(content)
    }

    pub(super) fn sweep_conversations(&self) -> Result<(), StoreError> {
        let is_old = |file: &str| matches!(self.modified(file), Ok(Some(at)) if self.now().abs_diff(at) > NOTE_MS);
        for file in self.names("notes")?.iter().map(|name| format!("notes/{name}")).filter(|file| is_old(file)) {
            self.remove(&file)?;
        }
        for name in self.names(LISTENERS)?.iter().filter(|name| self.listener_in(name).is_none()) {
            self.remove(&format!("{LISTENERS}/{name}"))?;
        }
        for folder in self.names("conversations")?.iter().map(|name| format!("conversations/{name}")) {
            let is_gone = |id: &String| matches!(self.exists(&format!("forms/{id}")), Ok(false));
            if is_old(&folder) && self.names(&folder)?.iter().all(is_gone) {
                self.remove(&folder)?;
            }
        }
        Ok(())
    }
}
