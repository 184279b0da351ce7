//! What is special about Codex: one daemon serves all of its terminals, and it can be sent a message.

use std::io;
use std::process::{Command, Stdio};

use askform_session::Entry;

use crate::surface::popup::of_pane;

/// Linux takes no longer argument than 128 KB.
const MESSAGE_BYTES: usize = 100_000;

/// The daemon has the variables of the terminal that started it. Those lead to the asking Codex only if it is the
/// only one that is running, in this project, or if there is no daemon in between.
pub(super) fn knows_terminal() -> bool {
    if std::fs::File::open("/dev/tty").is_ok() {
        return true;
    }
    let Ok(pane) = of_pane("#{pane_tty} #{pane_current_path}") else { return false };
    let (device, folder) = pane.split_once(' ').unwrap_or_default();
    let Ok(listed) = Command::new("ps").args(["-A", "-o", "tty=", "-o", "comm="]).stdin(Stdio::null()).output() else {
        return false;
    };
    let processes = String::from_utf8_lossy(&listed.stdout);
    let processes = processes.lines().filter_map(|line| line.trim().split_once(' '));
    let is_codex = |program: &str| program.trim().rsplit('/').next().is_some_and(|name| name.starts_with("codex"));
    let terminals: Vec<&str> =
        processes.filter(|&(tty, program)| is_codex(program) && !tty.starts_with('?')).map(|(tty, _)| tty).collect();
    let is_here = std::env::current_dir().is_ok_and(|own| own.as_os_str() == folder);
    is_here && !terminals.is_empty() && terminals.iter().all(|tty| device.strip_prefix("/dev/") == Some(tty))
}

/// Gives a thread the result of a form that it did not wait for. False if it could only be told to fetch that.
pub(super) async fn deliver(thread: &str, entry: &Entry, text: &str) -> io::Result<bool> {
    let is_whole = text.len() <= MESSAGE_BYTES;
    let text = if is_whole { text } else { "It has ended. Call wait_for_answers with that id for the result." };
    let mut codex = tokio::process::Command::new("codex");
    codex.args(["queue", "--thread", thread, "--message", &entry.late_text(text)]);
    let status = codex.stdin(Stdio::null()).stdout(Stdio::null()).status().await?;
    if status.success() { Ok(is_whole) } else { Err(io::Error::other(format!("it ended with {status}"))) }
}
