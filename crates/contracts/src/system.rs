//! What the inbox, and a call that names a file, need from the machine. Each host provides it, and decides nothing.

use std::io;

pub trait System: Send + Sync {
    /// The bytes of a regular file. Anything else, and a file of more than `limit` bytes, is refused unread.
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Puts a whole file in place in one step, for the user alone to read, and makes its folders likewise.
    /// With `is_exclusive`, it fails if the file exists.
    fn write(&self, path: &str, text: &str, is_exclusive: bool) -> io::Result<()>;

    /// The names in a folder.
    fn list(&self, path: &str) -> io::Result<Vec<String>>;

    /// Removes a file, or a folder with all in it.
    fn remove(&self, path: &str);

    fn pid(&self) -> u32;

    fn is_running(&self, pid: u32) -> bool;

    /// Milliseconds since 1970.
    fn now(&self) -> u64;

    fn random(&self) -> u32;
}
