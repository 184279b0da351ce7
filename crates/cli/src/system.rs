//! The file operations behind the inbox. What the files mean is the engine's business.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;
use std::time::SystemTime;

use askform_session::System;
use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

pub(crate) struct Unix;

impl System for Unix {
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        // Before it is opened, because opening a pipe waits for a writer.
        match fs::metadata(path)? {
            found if found.is_dir() => Err(io::Error::other("it is a folder")),
            found if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            found if found.len() > limit as u64 => {
                Err(io::Error::other(format!("it is larger than {} MB", limit >> 20)))
            }
            _ => fs::read(path),
        }
    }

    fn write(&self, path: &str, bytes: &[u8], is_exclusive: bool) -> io::Result<()> {
        let folder = Path::new(path).parent().unwrap_or(Path::new("."));
        // The kind of this error may be the one that says that another writer came first.
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(io::Error::other)?;
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(bytes)?;
        if is_exclusive { file.persist_noclobber(path) } else { file.persist(path) }.map_err(|failed| failed.error)?;
        Ok(())
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        fs::OpenOptions::new().append(true).create(true).mode(0o600).open(path)?.write_all(bytes)
    }

    fn real_path(&self, path: &str) -> io::Result<String> {
        Ok(fs::canonicalize(path)?.to_string_lossy().into_owned())
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        Ok(fs::read_dir(path)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }

    fn remove(&self, path: &str) {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }

    fn user_home(&self) -> String {
        std::env::home_dir().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn pid(&self) -> u32 {
        std::process::id()
    }

    fn is_running(&self, pid: u32) -> bool {
        let pid = i32::try_from(pid).ok().and_then(Pid::from_raw);
        pid.is_some_and(|pid| test_kill_process(pid) != Err(Errno::SRCH))
    }

    fn now(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| u64::try_from(since.as_millis()).unwrap_or(u64::MAX))
    }

    fn random(&self) -> u32 {
        getrandom::u32().expect("the system has random numbers")
    }
}
