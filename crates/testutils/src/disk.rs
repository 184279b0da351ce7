//! Files in memory, which know what a power cut would take from them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use askform_session::WriteMode;

pub(crate) const HOME: &str = "/state";

#[derive(Clone)]
struct File {
    bytes: Vec<u8>,
    modified: u64,
    is_synced: bool,
}

#[derive(Default)]
pub struct Disk {
    files: BTreeMap<String, File>,
    /// The files and folders whose names are on the disk.
    named: BTreeSet<String>,
    /// Those whose removal is not.
    removed: BTreeMap<String, File>,
    pub is_full: bool,
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The path, and each folder between it and the state folder.
fn way_to(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(folder_of(path))).take_while(|path| path.len() > HOME.len())
}

impl Disk {
    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Ok(self.files.get(path).ok_or(ErrorKind::NotFound)?.bytes.clone())
    }

    pub fn modified(&self, path: &str) -> io::Result<u64> {
        Ok(self.files.get(path).ok_or(ErrorKind::NotFound)?.modified)
    }

    pub fn write(&mut self, path: &str, bytes: &[u8], mode: WriteMode, now: u64) -> io::Result<()> {
        if self.is_full {
            return Err(ErrorKind::StorageFull.into());
        } else if mode != WriteMode::Replace && self.files.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.files.insert(
            path.into(),
            File { bytes: bytes.into(), modified: now, is_synced: mode == WriteMode::CreateSynced },
        );
        Ok(())
    }

    pub fn under(&self, folder: &str) -> impl Iterator<Item = &String> {
        self.files.range(format!("{folder}/")..format!("{folder}0")).map(|(path, _)| path)
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let names = self.under(folder).filter_map(|path| path[folder.len() + 1..].split('/').next());
        names.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect()
    }

    pub fn remove(&mut self, path: &str) {
        for path in self.under(path).cloned().chain([path.to_owned()]).collect::<Vec<_>>() {
            let file = self.files.remove(&path).filter(|_| self.named.remove(&path));
            self.removed.extend(file.map(|file| (path, file)));
        }
    }

    pub fn sync(&mut self, path: &str) -> io::Result<()> {
        if let Some(file) = self.files.get_mut(path) {
            file.is_synced = true;
            return Ok(());
        }
        let names = self.list(path);
        if names.is_empty() {
            return Err(ErrorKind::NotFound.into());
        }
        self.named.extend(names.into_iter().map(|name| format!("{path}/{name}")));
        self.removed.retain(|removed, _| folder_of(removed) != path);
        Ok(())
    }

    /// Of all that was not synced, `is_lost` says what is gone. A file can keep its name and lose its content.
    pub fn lose_power(&mut self, mut is_lost: impl FnMut() -> bool) {
        let unnamed: BTreeSet<&str> =
            self.files.keys().flat_map(|path| way_to(path)).filter(|it| !self.named.contains(*it)).collect();
        let lost: BTreeSet<String> = unnamed.into_iter().filter(|_| is_lost()).map(str::to_owned).collect();
        self.files.retain(|path, _| !way_to(path).any(|name| lost.contains(name)));
        for (path, file) in std::mem::take(&mut self.removed).into_iter().filter(|_| is_lost()) {
            self.files.entry(path).or_insert(file);
        }
        for file in self.files.values_mut() {
            if !std::mem::replace(&mut file.is_synced, true) && is_lost() {
                file.bytes.clear();
            }
        }
        self.named = self.files.keys().flat_map(|path| way_to(path)).map(str::to_owned).collect();
    }
}
