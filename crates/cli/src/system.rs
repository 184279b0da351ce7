//! The file operations behind the inbox. What the files mean is the engine's business.

use std::fs::{self, DirBuilder};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::SystemTime;

use askform_session::{GitCommand, GitOutput, System, WriteMode};
use rustix::fs::{Mode, OFlags, open};
use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

pub(crate) struct Unix;

static SYNCS: Mutex<Vec<JoinHandle<io::Result<()>>>> = Mutex::new(Vec::new());

static PIPES: Mutex<Vec<(String, OwnedFd)>> = Mutex::new(Vec::new());
static STARTED_AT: LazyLock<u64> = LazyLock::new(|| Unix.now());
const PIPE_FLAGS: OFlags = OFlags::NONBLOCK.union(OFlags::CLOEXEC);

/// Waits until what this process has written is on the disk, and takes its pipes away.
pub(crate) fn finish() {
    for sync in std::mem::take(&mut *SYNCS.lock().unwrap_or_else(PoisonError::into_inner)) {
        let _ = sync.join();
    }
    for (path, _) in std::mem::take(&mut *PIPES.lock().unwrap_or_else(PoisonError::into_inner)) {
        // The sweep takes one that stays.
        let _ = fs::remove_file(path);
    }
}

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

    fn write(&self, path: &str, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let folder = Path::new(path).parent().unwrap_or(Path::new("."));
        // The kind of this error may be the one that says that another writer came first.
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(io::Error::other)?;
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(bytes)?;
        if mode == WriteMode::CreateSynced {
            unless_unsupported(file.as_file().sync_all())?;
        }
        if mode == WriteMode::Replace { file.persist(path) } else { file.persist_noclobber(path) }
            .map_err(|failed| failed.error)?;
        Ok(())
    }

    fn sync(&self, path: &str) -> io::Result<()> {
        unless_unsupported(fs::File::open(path)?.sync_all())
    }

    fn sync_later(&self, paths: Vec<String>, obsolete: Vec<String>) {
        // What fails here is synced with the next save, or with the ending.
        let work = move || {
            paths
                .iter()
                .try_for_each(|it| Self.sync(it))
                .and_then(|()| obsolete.iter().try_for_each(|it| Self.remove(it)))
        };
        let mut syncs = SYNCS.lock().unwrap_or_else(PoisonError::into_inner);
        syncs.retain(|sync| !sync.is_finished());
        syncs.extend(std::thread::Builder::new().spawn(work));
    }

    fn modified(&self, path: &str) -> io::Result<u64> {
        Ok(milliseconds(fs::metadata(path)?.modified()?))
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

    fn remove(&self, path: &str) -> io::Result<()> {
        match fs::symlink_metadata(path)
            .and_then(|it| if it.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) })
        {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn git(&self, GitCommand { folder, args, variables, input, limit }: &GitCommand) -> io::Result<GitOutput> {
        let mut command = Command::new("git");
        command.args(args).current_dir(folder).envs(variables.iter().cloned());
        let mut git = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (stdin, pipe) = (git.stdin.take(), git.stdout.take());
        std::thread::scope(|scope| {
            // A full pipe would stop git, so each has a thread. Closing its output ends it.
            scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
            let rest = scope.spawn(move || git.wait_with_output());
            let mut stdout = Vec::new();
            pipe.map_or(Ok(0), |pipe| pipe.take(*limit as u64 + 1).read_to_end(&mut stdout))?;
            let rest = rest.join().map_err(|_| io::Error::other("git's complaints could not be read"))??;
            Ok(GitOutput {
                has_failed: !rest.status.success(),
                stdout,
                stderr: String::from_utf8_lossy(&rest.stderr).into_owned(),
            })
        })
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

    fn started_at(&self) -> u64 {
        *STARTED_AT
    }

    fn hold_pipe(&self, path: &str) -> io::Result<()> {
        let mut pipes = PIPES.lock().unwrap_or_else(PoisonError::into_inner);
        if !matches!(self.is_pipe_held(path), Ok(true)) {
            let folder = Path::new(path).parent().unwrap_or(Path::new("."));
            DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
            self.remove(path)?;
            nix::unistd::mkfifo(path, nix::sys::stat::Mode::from_bits_truncate(0o600))?;
            pipes.push((path.to_owned(), open(path, OFlags::RDONLY | PIPE_FLAGS, Mode::empty())?));
        }
        Ok(())
    }

    fn is_pipe_held(&self, path: &str) -> io::Result<bool> {
        match open(path, OFlags::WRONLY | PIPE_FLAGS, Mode::empty()) {
            Err(Errno::NXIO) => Ok(false),
            opened => opened.map(|_| true).map_err(Into::into),
        }
    }

    fn now(&self) -> u64 {
        milliseconds(SystemTime::now())
    }

    fn random(&self) -> u32 {
        getrandom::u32().expect("the system has random numbers")
    }
}

/// Some file systems cannot sync, and nothing more can be done there.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if matches!(Errno::from_io_error(&error), Some(Errno::INVAL | Errno::NOTSUP)) => Ok(()),
        synced => synced,
    }
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| u64::try_from(since.as_millis()).unwrap_or(u64::MAX))
}
