//! The state folder, and the reading and writing of its files.

use std::fmt;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use askform_form::Label;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::files::VERSION;
use super::process::Process;
use crate::system::System;

/// Far more than a call, with the files that it names, and a long paste.
const MAX_FILE_BYTES: usize = 256 * 1024 * 1024;

/// Why a file could not be read or written. It names the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    /// The system failed, and may not do so next time. Otherwise the file itself is at fault.
    pub may_pass: bool,
}

#[derive(Clone)]
pub struct Inbox {
    pub(super) system: Arc<dyn System>,
    home: Arc<str>,
    pub(super) own: Process,
}

impl Fault {
    pub(super) fn new(path: &str, reason: &dyn fmt::Display) -> Self {
        Self { message: Label::new(&format!("{reason}: {path}")).to_string(), may_pass: false }
    }

    pub(super) fn of_system(path: &str, error: &io::Error) -> Self {
        Self { may_pass: true, ..Self::new(path, error) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl Inbox {
    /// Touches no file of its own until it is used.
    pub fn new(system: Arc<dyn System>, home: &str) -> Self {
        Self { own: Process::own(&*system), system, home: home.into() }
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

    /// `None` if there is no such file. One that is corrupt or newer is a fault.
    pub(super) fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Fault> {
        let path = self.path(name);
        let bytes = match self.system.read(&path, MAX_FILE_BYTES) {
            Err(error) if is_missing(&error) => return Ok(None),
            read => read.map_err(|error| Fault::of_system(&path, &error))?,
        };
        let corrupt = |error: serde_json::Error| Fault::new(&path, &format_args!("corrupt ({error})"));
        let value: Value = serde_json::from_slice(&bytes).map_err(corrupt)?;
        match value["version"].as_u64() {
            Some(VERSION) => T::deserialize(&value).map(Some).map_err(corrupt),
            Some(2..) => Err(Fault::new(&path, &"from a newer version of askform")),
            _ => Err(Fault::new(&path, &"corrupt (it has no version)")),
        }
    }

    pub(super) fn exists(&self, name: &str) -> bool {
        !self.system.read(&self.path(name), 0).is_err_and(|error| is_missing(&error))
    }

    pub(super) fn replace(&self, name: &str, content: &impl Serialize) -> Result<(), Fault> {
        self.write(name, content, false).map(drop)
    }

    /// False if another process has created it first.
    pub(super) fn create(&self, name: &str, content: &impl Serialize) -> Result<bool, Fault> {
        self.write(name, content, true)
    }

    /// Writes a file whose name says it all.
    pub(super) fn touch(&self, name: &str) -> Result<(), Fault> {
        self.replace(name, &serde_json::Map::new())
    }

    fn write(&self, name: &str, content: &impl Serialize, is_exclusive: bool) -> Result<bool, Fault> {
        let (path, mut value) = (self.path(name), serde_json::json!(content));
        value["version"] = VERSION.into();
        match self.system.write(&path, value.to_string().as_bytes(), is_exclusive) {
            Ok(()) => Ok(true),
            Err(error) if is_exclusive && error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(Fault::of_system(&self.home, &error)),
        }
    }

    /// The names in a folder, in order, less the files that are still being written.
    pub(super) fn names(&self, folder: &str) -> Vec<String> {
        let mut names = self.system.list(&self.path(folder)).unwrap_or_default();
        names.retain(|name| !name.starts_with('.'));
        names.sort_unstable();
        names
    }

    pub(super) fn remove(&self, name: &str) {
        self.system.remove(&self.path(name));
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
