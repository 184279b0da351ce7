//! Hands a field's text to `$VISUAL` or `$EDITOR`.

use std::fs;
use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::config::variable;
use crate::terminal::Terminal;

/// How long an editor that is told to end gets to put the terminal back.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Edited {
    pub text: io::Result<String>,
    /// An error if the form was told to end meanwhile. The text is then what the editor had saved.
    pub terminal: io::Result<()>,
}

pub(super) fn edit(terminal: &mut Terminal, text: &str) -> Edited {
    let mut ended = Ok(());
    let text = (|| {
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
        match wait(terminal, &mut child) {
            Ok(status) if status.success() => {}
            Ok(status) => return Err(io::Error::other(status.to_string())),
            Err(error) => {
                ended = Err(error);
                let _ = kill_process(Pid::from_child(&child), Signal::TERM);
                sleep(GRACE);
            }
        }
        // By its path, because many editors save by replacing the file.
        let saved = fs::read(file.path())?;
        Ok(String::from_utf8_lossy(&saved).trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
    })();
    Edited { text, terminal: ended }
}

/// A Ctrl+C in the meantime is the editor's, so it ends nothing here.
fn wait(terminal: &mut Terminal, child: &mut Child) -> io::Result<ExitStatus> {
    loop {
        terminal.wait_for_signal(None)?;
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
    }
}
