//! The state folder, and the reading and writing of its files.

use std::fmt;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use askform_core::Label;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::process::Process;
use crate::drafts::VERSION;
use crate::system::{System, WriteMode};
use crate::version_1;

/// Far more than a call, with the files that it names, and a long paste.
const MAX_FILE_BYTES: usize = 256 * 1024 * 1024;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{source}: {path}")]
    Unreadable { path: Label, source: io::Error },
    #[error("{source}: {path}")]
    Unwritable { path: Label, source: io::Error },
    #[error("corrupt ({reason}): {path}")]
    Damaged { path: Label, reason: Label },
    #[error("from a newer version of askform: {path}")]
    Newer { path: Label },
}

#[derive(Clone)]
pub struct Inbox {
    pub(super) system: Arc<dyn System>,
    home: Arc<str>,
    pub(super) own: Process,
    /// The version of the files that it writes.
    pub(super) version: u32,
}

impl StoreError {
    /// Whether the system has failed, and may not do so next time. Otherwise the file itself is at fault.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Unreadable { .. } | Self::Unwritable { .. })
    }

    fn unreadable(path: &str, source: io::Error) -> Self {
        log::warn!("cannot read {path}: {source}");
        Self::Unreadable { path: Label::new(path), source }
    }

    pub(super) fn unwritable(path: &str, source: io::Error) -> Self {
        log::warn!("cannot write in {path}: {source}");
        Self::Unwritable { path: Label::new(path), source }
    }
}

impl Inbox {
    /// Touches no file of its own until it is used.
    pub fn new(system: Arc<dyn System>, home: &str) -> Self {
        Self { own: Process::own(&*system), system, home: home.into(), version: VERSION }
    }

    /// The same machine and process, with another folder.
    pub fn at(&self, home: &str) -> Self {
        Self { home: home.into(), ..self.clone() }
    }

    /// Where the folder is, from the environment's variables and the user's home folder.
    pub fn locate(variable: impl Fn(&str) -> Option<String>, user_home: &str) -> String {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        match (variable("ASKFORM_HOME"), variable("XDG_STATE_HOME")) {
            (Some(home), _) => {
                home.strip_prefix("~/").map_or_else(|| home.clone(), |rest| format!("{user_home}/{rest}"))
            }
            (None, Some(state)) if state.starts_with('/') => format!("{state}/askform"),
            _ => format!("{user_home}/.local/state/askform"),
        }
    }

    pub fn system(&self) -> &dyn System {
        &*self.system
    }

    pub fn home(&self) -> &str {
        &self.home
    }

    pub fn now(&self) -> u64 {
        self.system.now()
    }

    pub(super) fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.home)
    }

    /// `None` if there is no such file.
    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        self.read_json(name)?.map(|(value, _)| self.parse(name, &value)).transpose()
    }

    /// A file's content, and its version.
    pub(super) fn read_json(&self, name: &str) -> Result<Option<(Value, u32)>, StoreError> {
        let path = self.path(name);
        let Some(bytes) = found(&path, self.system.read(&path, MAX_FILE_BYTES))? else { return Ok(None) };
        let value: Value = serde_json::from_slice(&bytes).map_err(|error| self.damaged(name, &error))?;
        match value["version"].as_u64().map(|version| version.try_into().unwrap_or(u32::MAX)) {
            Some(version @ version_1::VERSION..=VERSION) => Ok(Some((value, version))),
            Some(1..) => Err(StoreError::Newer { path: Label::new(&path) }),
            _ => Err(self.damaged(name, &"it has no version")),
        }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, name: &str, value: &Value) -> Result<T, StoreError> {
        T::deserialize(value).map_err(|error| self.damaged(name, &error))
    }

    pub(super) fn damaged(&self, name: &str, reason: &dyn fmt::Display) -> StoreError {
        // The reason may quote the file.
        log::warn!("{name} is damaged");
        StoreError::Damaged { path: Label::new(&self.path(name)), reason: Label::new(&reason.to_string()) }
    }

    /// When a file was last written. `None` if there is no such file.
    pub(super) fn modified(&self, name: &str) -> Result<Option<u64>, StoreError> {
        let path = self.path(name);
        found(&path, self.system.modified(&path))
    }

    pub(super) fn exists(&self, name: &str) -> Result<bool, StoreError> {
        Ok(self.modified(name)?.is_some())
    }

    pub(super) fn replace(&self, name: &str, content: &impl Serialize) -> Result<(), StoreError> {
        self.write(name, content, WriteMode::Replace).map(drop)
    }

    /// Writes a file whose name says it all.
    pub(super) fn touch(&self, name: &str) -> Result<(), StoreError> {
        self.replace(name, &serde_json::Map::new())
    }

    /// False if it was to be created, and another process has done so first.
    pub(super) fn write(&self, name: &str, content: &impl Serialize, mode: WriteMode) -> Result<bool, StoreError> {
        #[derive(Serialize)]
        struct Versioned<T> {
            version: u32,
            #[serde(flatten)]
            content: T,
        }
        let json = serde_json::to_string(&Versioned { version: self.version, content }).expect("it is plain data");
        match self.system.write(&self.path(name), json.as_bytes(), mode) {
            Ok(()) => Ok(true),
            Err(error) if mode != WriteMode::Replace && error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(StoreError::unwritable(&self.home, error)),
        }
    }

    /// Returns once these files or folders would outlast a power cut.
    pub(super) fn sync(&self, names: &[String]) -> Result<(), StoreError> {
        let sync = |path: &String| self.system.sync(path).map_err(|error| StoreError::unwritable(path, error));
        self.with_folders(names).iter().try_for_each(sync)
    }

    /// The same with no waiting. The `obsolete` files go once that is done.
    pub(super) fn sync_later(&self, names: &[String], obsolete: &[String]) {
        self.system.sync_later(self.with_folders(names), obsolete.iter().map(|name| self.path(name)).collect());
    }

    /// Their paths, each before the folders that lead to it. A file's name is safe only once its folder is.
    fn with_folders(&self, names: &[String]) -> Vec<String> {
        let folders = names.iter().flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..end]));
        let mut all: Vec<String> =
            folders.chain(names.iter().map(String::as_str)).map(|name| self.path(name)).collect();
        all.sort_unstable();
        all.dedup();
        all.into_iter().rev().chain([self.home.to_string()]).collect()
    }

    /// The names in a folder, in order, less the files that are still being written. A missing folder has none.
    pub(super) fn names(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        let path = self.path(folder);
        let mut names = found(&path, self.system.list(&path))?.unwrap_or_default();
        names.retain(|name| !name.starts_with('.'));
        names.sort_unstable();
        Ok(names)
    }

    pub(super) fn remove(&self, name: &str) -> Result<(), StoreError> {
        let path = self.path(name);
        self.system.remove(&path).map_err(|error| StoreError::unwritable(&path, error))
    }
}

/// Tells a file that is missing from one that cannot be read.
fn found<T>(path: &str, result: io::Result<T>) -> Result<Option<T>, StoreError> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(|error| StoreError::unreadable(path, error)),
    }
}
