//! The processes that show forms as they come: an open inbox, and an interactive Pi for what runs under it.

use super::entry::Entry;
use super::files::Origin;
use super::folder::{Inbox, StoreError};
use super::process::Process;
use crate::drafts::VERSION;

/// Marks a host that shows every form, and not only those of its children.
const SHOWS_ALL: &str = "all";

impl Inbox {
    /// The name by which this process's children say that it is their parent.
    pub fn own_name(&self) -> String {
        self.own.name()
    }

    /// Says that this process shows forms, and gives the folder in which those of its children appear.
    pub fn open_host(&self, shows_all: bool) -> Result<String, StoreError> {
        let folder = format!("hosts/{}", self.live_process().name());
        self.touch(&format!("{folder}/{}", if shows_all { SHOWS_ALL } else { "children" }))?;
        Ok(self.path(&folder))
    }

    /// Whether it still says that it shows every form.
    pub fn is_host(&self) -> bool {
        matches!(self.exists(&format!("hosts/{}/{SHOWS_ALL}", self.own_name())), Ok(true))
    }

    pub fn close_host(&self) {
        // If it stays, it counts for nothing once this process has ended.
        let _ = self.remove(&format!("hosts/{}", self.own_name()));
    }

    pub fn has_host(&self, name: &str) -> bool {
        Process::from_name(name).is_some_and(|process| self.is_running(&process))
            && self.names(&format!("hosts/{name}")).is_ok_and(|names| !names.is_empty())
    }

    /// Whether a form from this asker will be shown with nothing more done.
    pub fn is_attended(&self, origin: &Origin) -> bool {
        // An older inbox could not open the form.
        let is_as_new =
            |name: &str| matches!(self.read_json(&format!("hosts/{name}/{SHOWS_ALL}")), Ok(Some((_, VERSION))));
        let shows_it = |name: &String| origin.parent.as_ref() == Some(name) || is_as_new(name);
        origin.conversation.as_ref().and_then(|it| self.listener_of(it)).is_some_and(|it| it.shows_forms)
            || self.names("hosts").unwrap_or_default().iter().any(|name| shows_it(name) && self.has_host(name))
    }

    /// The forms that this process's children wait for, oldest first.
    pub fn entries_of_children(&self) -> Vec<Entry> {
        let folder = format!("hosts/{}", self.own_name());
        let mut entries: Vec<Entry> = self.entries_in(&folder, |_| true).collect();
        entries.retain(|entry| {
            let is_waiting = !entry.has_ended() && !entry.is_orphan();
            if !is_waiting {
                let _ = self.remove(&format!("{folder}/{}", entry.id));
            }
            is_waiting
        });
        entries
    }
}
