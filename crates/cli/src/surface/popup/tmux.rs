//! A tmux popup. It takes a client's keys whatever they were meant for, so it opens only on a client that shows the
//! agent's pane, and only after a pause in typing.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use askform_core::Lang;
use tokio::net::{UnixListener, UnixStream};
use tokio::process::Command;
use tokio::time::sleep;

use crate::config::{VARIABLES, variable};

/// tmux gives a client's last key in whole seconds, so this is a pause of at least one.
const QUIET_SECONDS: u64 = 2;
const NO_CLIENT: &str = "no tmux client can show a popup";
const LOOK_EVERY: Duration = Duration::from_millis(250);
const CLIENT_FORMAT: &str =
    "#{client_control_mode} #{client_activity} #{window_id} #{window_zoomed_flag} #{pane_id} #{client_name}";

struct Client {
    name: String,
    is_quiet: bool,
    shows_pane: bool,
    /// Another program draws for it, and shows no popups.
    is_controlled: bool,
}

pub(super) async fn open(program: &[PathBuf], listener: &UnixListener, lang: Lang) -> io::Result<UnixStream> {
    let mut has_rung = false;
    loop {
        let clients = clients()?;
        let is_hidden = clients.iter().any(|client| client.shows_pane && client.is_controlled);
        let usable: Vec<&Client> = clients.iter().filter(|client| !client.is_controlled).collect();
        let watching = usable.iter().find(|client| client.shows_pane);
        if usable.is_empty() || (is_hidden && watching.is_none()) {
            return Err(io::Error::other(NO_CLIENT));
        }
        if let Some(client) = watching.filter(|client| client.is_quiet)
            && let Some(stream) = display(client, program, listener).await?
        {
            return Ok(stream);
        }
        if !std::mem::replace(&mut has_rung, true) {
            ring(&usable, lang);
        }
        sleep(LOOK_EVERY).await;
    }
}

pub(super) fn examine() -> io::Result<()> {
    let has_client = clients()?.iter().any(|client| !client.is_controlled);
    if has_client { Ok(()) } else { Err(io::Error::other(NO_CLIENT)) }
}

/// The device of the agent's pane.
pub(crate) fn pane_terminal() -> io::Result<String> {
    of_pane("#{pane_tty}")
}

/// The client that was used last comes first.
fn clients() -> io::Result<Vec<Client>> {
    let own = of_pane("#{window_id} #{pane_id}")?;
    let (window, pane) = own.split_once(' ').unwrap_or_default();
    let now = SystemTime::UNIX_EPOCH.elapsed().map_err(io::Error::other)?.as_secs();
    let read = |line: &str| {
        let [control, activity, shown_window, zoomed, active, name] = line.splitn(6, ' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let idle = now.saturating_sub(activity.parse().ok()?);
        let shows_pane = shown_window == window && (zoomed == "0" || active == pane);
        Some((
            idle,
            Client { name: name.into(), is_quiet: idle >= QUIET_SECONDS, shows_pane, is_controlled: control == "1" },
        ))
    };
    let mut clients: Vec<_> = tmux(&["list-clients", "-F", CLIENT_FORMAT])?.lines().filter_map(read).collect();
    clients.sort_by_key(|(idle, _)| *idle);
    Ok(clients.into_iter().map(|(_, client)| client).collect())
}

/// `None` if the client has a popup already, for which tmux shows nothing and reports success.
async fn display(client: &Client, program: &[PathBuf], listener: &UnixListener) -> io::Result<Option<UnixStream>> {
    let mut command = Command::new("tmux");
    command.args(["display-popup", "-E", "-w", "90%", "-h", "90%", "-c", &client.name]);
    // A popup would have the variables of the tmux server, not the agent's.
    for (name, value) in VARIABLES.into_iter().filter_map(|name| Some((name, variable(name)?))) {
        command.args(["-e", &format!("{name}={value}")]);
    }
    // Given several arguments, tmux starts the program without a shell.
    let mut tmux = command.arg("--").args(program).stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
    tokio::select! {
        biased;
        accepted = listener.accept() => Ok(Some(accepted?.0)),
        status = tmux.wait() => match status? {
            status if status.success() => Ok(None),
            status => Err(io::Error::other(format!("tmux ended ({status})"))),
        },
    }
}

/// A bell in the pane marks its window in the status line. A client in another session would not see that.
fn ring(clients: &[&Client], lang: Lang) {
    if let Ok(device) = pane_terminal() {
        let _ = std::fs::write(device, "\x07");
    }
    let place = of_pane("#{session_name}:#{window_index}").unwrap_or_default();
    let message = format!("askform: {} ({place})", lang.text("form.waiting")).replace('#', "##").replace('%', "%%");
    for client in clients {
        let _ = tmux(&["display-message", "-d", "2000", "-c", &client.name, &message]);
    }
}

pub(crate) fn of_pane(format: &str) -> io::Result<String> {
    let pane = variable("TMUX_PANE");
    let target = pane.iter().flat_map(|pane| ["-t", pane]);
    tmux(&["display-message", "-p"].into_iter().chain(target).chain([format]).collect::<Vec<_>>())
}

fn tmux(arguments: &[&str]) -> io::Result<String> {
    let output = std::process::Command::new("tmux").args(arguments).stdin(Stdio::null()).output()?;
    if !output.status.success() {
        return Err(io::Error::other(format!("tmux: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
