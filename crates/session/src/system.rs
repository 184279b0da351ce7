//! What the inbox, and a call that names a file, need from the machine. Each host provides it, and decides nothing.

use std::io;

/// The name of the folder, in any state folder, whose files each hold a secret.
pub(crate) const SECRETS_FOLDER: &str = "secrets-1";

/// Whoever has its content can answer every form, so no form may show it.
pub(crate) const PAGE_SECRET_FILE: &str = "page/address-secret.json";

/// How a file is put in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum WriteMode {
    Replace,
    /// It fails if the file exists.
    Create,
    /// The same, and its content is on the disk before it has its name.
    CreateSynced,
}

#[derive(Clone, Debug, Default)]
pub struct GitCommand {
    pub folder: String,
    pub args: Vec<String>,
    /// Set besides those that the host has.
    pub variables: Vec<(String, String)>,
    pub input: Vec<u8>,
    /// git is stopped once it has printed more bytes than this.
    pub limit: usize,
}

pub struct GitOutput {
    pub has_failed: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

pub trait System: Send + Sync {
    /// The bytes of a regular file. Anything else, and a file of more than `limit` bytes, is refused unread.
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Puts a whole file in place in one step, for the user alone to read, and makes its folders likewise.
    fn write(&self, path: &str, bytes: &[u8], mode: WriteMode) -> io::Result<()>;

    /// Returns once a file's content, or a folder's names, are on the disk.
    fn sync(&self, path: &str) -> io::Result<()>;

    /// Syncs these while the caller goes on. Only if that has worked does it remove the `obsolete` files.
    fn sync_later(&self, paths: Vec<String>, obsolete: Vec<String>);

    /// When a file was last written, in milliseconds since 1970.
    fn modified(&self, path: &str) -> io::Result<u64>;

    /// Adds to the end of a file, which it makes if need be, for the user alone to read.
    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// The one full path of something that exists, with no link, `.` or `..` in it.
    fn real_path(&self, path: &str) -> io::Result<String>;

    /// The names in a folder.
    fn list(&self, path: &str) -> io::Result<Vec<String>>;

    /// Removes a file, or a folder with all in it. One that is missing is no failure.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// Runs git with no shell. It fails only if git cannot be started.
    fn git(&self, command: &GitCommand) -> io::Result<GitOutput>;

    fn user_home(&self) -> String;

    fn pid(&self) -> u32;

    fn is_running(&self, pid: u32) -> bool;

    /// When this process started, in milliseconds since 1970.
    fn started_at(&self) -> u64;
    /// Makes a named pipe, and keeps it open for reading until this process ends. It does nothing if that is so already.
    fn hold_pipe(&self, path: &str) -> io::Result<()>;
    /// Whether some process has a named pipe open for reading.
    fn is_pipe_held(&self, path: &str) -> io::Result<bool>;
    /// Milliseconds since 1970.
    fn now(&self) -> u64;

    fn random(&self) -> u32;
}

impl dyn System + '_ {
    /// Where a name leads from `folder`. It may start with `~/`.
    pub fn resolve(&self, folder: &str, name: &str) -> String {
        match name.strip_prefix("~/") {
            Some(rest) => format!("{}/{rest}", self.user_home()),
            None if name.starts_with('/') => name.to_owned(),
            None => format!("{folder}/{name}"),
        }
    }
}
