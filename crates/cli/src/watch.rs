//! Tells when a folder of the inbox has changed. One watcher serves the whole process, since a system allows few.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::watch::Sender;

/// A process that is killed, or that is on another machine, may cause no event. So whoever waits also looks this often.
pub(crate) const LOOK_EVERY: Duration = Duration::from_secs(1);

static WATCHER: LazyLock<Mutex<notify::Result<RecommendedWatcher>>> = LazyLock::new(|| Mutex::new(start()));
static CHANGES: LazyLock<Sender<()>> = LazyLock::new(Sender::default);
static SIGNAL: OnceLock<UnixStream> = OnceLock::new();

fn start() -> notify::Result<RecommendedWatcher> {
    let (mut writer, reader) = UnixStream::pair()?;
    writer.set_nonblocking(true)?;
    reader.set_nonblocking(true)?;
    SIGNAL.get_or_init(|| reader);
    notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Looking at a file is an event too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            CHANGES.send_replace(());
            let _ = writer.write(&[0]);
        }
    })
}

pub(crate) fn folder(path: &str) {
    let mut watcher = WATCHER.lock().unwrap_or_else(PoisonError::into_inner);
    match watcher.as_mut().map(|watcher| watcher.watch(Path::new(path), RecursiveMode::NonRecursive)) {
        Ok(Ok(())) => {}
        Ok(Err(ref error)) | Err(&mut ref error) => log::warn!("cannot watch {path}: {error}"),
    }
}

/// Can be read once a watched folder has changed, for a loop that polls.
pub(crate) fn signal() -> Option<&'static UnixStream> {
    SIGNAL.get()
}

/// Whether a watched folder has changed since this was last called.
pub(crate) fn take_change() -> bool {
    signal().is_some_and(|mut signal| signal.read(&mut [0; 4096]).is_ok())
}

/// Returns once `holds` does. It is asked whenever something in the folder changes. `when_quiet` is called while nothing does.
pub(crate) async fn until(path: &str, mut holds: impl FnMut() -> bool, mut when_quiet: impl FnMut()) {
    let mut changes = CHANGES.subscribe();
    folder(path);
    while !holds() {
        if tokio::time::timeout(LOOK_EVERY, changes.changed()).await.is_err() {
            when_quiet();
        }
    }
}
