//! A floating pane in zellij.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use tokio::net::{UnixListener, UnixStream};
use tokio::process::Command;
use tokio::time::{sleep, timeout};

use crate::config::{VARIABLES, variable};

/// zellij returns before the pane has started, and on a busy machine it sometimes starts none.
const STARTING: Duration = Duration::from_secs(4);
const TRIES: usize = 3;
const LOOK_EVERY: Duration = Duration::from_millis(400);

pub(super) async fn open(program: &[PathBuf], listener: &UnixListener) -> io::Result<UnixStream> {
    // A pane would have the variables of the zellij server, not the agent's.
    let variables = VARIABLES.map(|name| format!("{name}={}", variable(name).unwrap_or_default()));
    let size = ["--x", "5%", "--y", "5%", "--width", "90%", "--height", "90%"];
    for _ in 0..TRIES {
        wait_for_focus().await?;
        let mut command = Command::new("zellij");
        command.args(["run", "--floating", "--close-on-exit", "--name", "askform"]).args(size).args(["--", "env"]);
        command.args(&variables).args(program).stdin(Stdio::null()).stdout(Stdio::null()).kill_on_drop(true);
        let _ = timeout(STARTING, command.status()).await;
        if let Ok(accepted) = timeout(STARTING, listener.accept()).await {
            return Ok(accepted?.0);
        }
    }
    Err(io::Error::other("zellij opened no pane"))
}

/// Waits until a client is in the agent's pane. While another form floats there, that one has the focus.
async fn wait_for_focus() -> io::Result<()> {
    let own = variable("ZELLIJ_PANE_ID").map(|id| format!("terminal_{id}"));
    let mut misses = 0;
    while misses < TRIES {
        let listing =
            Command::new("zellij").args(["action", "list-clients"]).stdin(Stdio::null()).kill_on_drop(true).output();
        let listed = timeout(STARTING, listing).await.map_or(Ok(Vec::new()), |output| output.map(|it| it.stdout))?;
        let listed = String::from_utf8_lossy(&listed);
        let panes: Vec<&str> = listed.lines().skip(1).filter_map(|line| line.split_whitespace().nth(1)).collect();
        if panes.iter().any(|pane| own.as_deref().is_none_or(|own| own == *pane)) {
            return Ok(());
        }
        misses = if panes.is_empty() { misses + 1 } else { 0 };
        sleep(LOOK_EVERY).await;
    }
    Err(io::Error::other("nobody is attached to zellij"))
}

/// From inside the floating pane: hides it, and types `text` into the pane that then has the keys.
pub(super) fn go_to_agent(text: &str) {
    toggle_panes();
    if !text.is_empty() {
        act(&["write-chars", "--", text]);
    }
}

pub(super) fn toggle_panes() {
    act(&["toggle-floating-panes"]);
}

fn act(arguments: &[&str]) {
    let _ = std::process::Command::new("zellij").arg("action").args(arguments).stdin(Stdio::null()).output();
}
