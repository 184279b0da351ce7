//! Changes several files together. All are made ready beside their places first, so a failure changes none.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};
use tempfile::NamedTempFile;

#[derive(Default)]
pub(super) struct Writing {
    /// Each place, with its new content or with nothing if it is to go.
    ready: Vec<(PathBuf, Option<NamedTempFile>)>,
    /// They go again unless they have been filled.
    new_folders: Vec<PathBuf>,
}

impl Writing {
    /// An empty text removes a file or a folder. A link stays a link, and a file keeps its permissions and its owner.
    pub(super) fn prepare(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let target =
            fs::canonicalize(path).or_else(|_| fs::read_link(path).map(|link| path.with_file_name("").join(link)));
        let target = target.unwrap_or_else(|_| path.to_owned());
        let (folder, old) = (target.parent().unwrap_or(Path::new(".")), fs::metadata(&target).ok());
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let text = match text {
            "" if !path.is_symlink() || target.is_dir() => {
                access(folder, Access::WRITE_OK)?;
                self.ready.push((path.to_owned(), None));
                return Ok(());
            }
            "" if path.extension().is_some_and(|it| it == "json" || it == "jsonc") => "{}\n",
            text => text,
        };
        self.make_folder(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        if let Some(old) = &old {
            file.as_file().set_permissions(old.permissions())?;
        }
        give_to_owner_of(file.path(), if old.is_some() { &target } else { folder })?;
        file.as_file().sync_all()?;
        self.ready.push((target, Some(file)));
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let Some(parent) = folder.parent().filter(|_| !folder.exists()) else { return Ok(()) };
        self.make_folder(parent)?;
        fs::create_dir(folder)?;
        self.new_folders.push(folder.to_owned());
        give_to_owner_of(folder, parent)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.ready.drain(..).try_for_each(|(path, file)| match file {
            Some(file) => file.persist(path).map(drop).map_err(|failed| failed.error),
            None if path.is_dir() => fs::remove_dir_all(path),
            None => fs::remove_file(path),
        })
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        self.ready.clear();
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Only root makes files that the user could not change afterwards.
fn give_to_owner_of(path: &Path, other: &Path) -> io::Result<()> {
    if !rustix::process::geteuid().is_root() {
        return Ok(());
    }
    let (own, wanted) = (fs::metadata(path)?, fs::metadata(other)?);
    if (own.uid(), own.gid()) == (wanted.uid(), wanted.gid()) {
        Ok(())
    } else {
        chown(path, Some(wanted.uid()), Some(wanted.gid()))
    }
}
