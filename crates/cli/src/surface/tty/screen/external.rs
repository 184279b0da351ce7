//! Hands a field's text to `$VISUAL` or `$EDITOR`.

use std::fs;
use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::config::variable;
use crate::terminal::Terminal;

/// How long an editor that is told to end gets to put the terminal back.
const GRACE: Duration = Duration::from_millis(200);
const LOOK_EVERY: Duration = Duration::from_millis(300);

pub(super) struct Edited {
    pub failure: Option<io::Error>,
    /// Why the last save could not be read. Its file is then kept.
    pub unread: Option<String>,
    /// An error if the form was told to end meanwhile.
    pub terminal: io::Result<()>,
}

/// `on_save` gets each save as it is made, with the file's path, so that a crash loses none. It gives a notice if
/// it cannot read one.
pub(super) fn edit(
    terminal: &mut Terminal,
    text: &str,
    on_save: &mut dyn FnMut(&[u8], &str) -> Option<String>,
) -> Edited {
    let (mut ended, mut unread) = (Ok(()), None);
    let result = (|| {
        let mut file = tempfile::Builder::new().prefix("askform-").suffix(".md").tempfile()?;
        file.write_all(text.as_bytes())?;
        let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| "vi".into());
        // As in git, the variable is a shell command. The text is only ever in the file.
        let mut child = Command::new("/bin/sh")
            .args(["-c", &format!("{editor} \"$1\""), "askform"])
            .arg(file.path())
            .stdin(terminal.share()?)
            .stdout(terminal.share()?)
            .stderr(terminal.share()?)
            .spawn()?;
        // By its path, because many editors save by replacing the file.
        let path = file.path().to_string_lossy().into_owned();
        let read = || fs::read(&path);
        // An editor empties the file, or moves it away, for a moment while it saves.
        let mut look = || read().iter().filter(|saved| !saved.is_empty()).for_each(|saved| _ = on_save(saved, &path));
        match wait(terminal, &mut child, &mut look) {
            // An editor that a signal ended has still saved what it saved. One that fails is asking for no change.
            Ok(status) if status.code().is_none_or(|code| code == 0 || code > 128) => {}
            Ok(status) => return Err(io::Error::other(status.to_string())),
            Err(error) => {
                ended = Err(error);
                let _ = kill_process(Pid::from_child(&child), Signal::TERM);
                sleep(GRACE);
            }
        }
        unread = on_save(&read()?, &path);
        file.disable_cleanup(unread.is_some());
        Ok(())
    })();
    Edited { failure: result.err(), unread, terminal: ended }
}

/// A Ctrl+C in the meantime is the editor's, so it ends nothing here.
fn wait(terminal: &mut Terminal, child: &mut Child, look: &mut dyn FnMut()) -> io::Result<ExitStatus> {
    loop {
        terminal.wait_for_signal(Some(Instant::now() + LOOK_EVERY))?;
        look();
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
    }
}
