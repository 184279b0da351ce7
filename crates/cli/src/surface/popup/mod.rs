//! The full form in a floating pane of tmux or zellij. The pane runs this same program, which finds the form in the
//! inbox, so no text of the form is ever on a command line. A private socket tells each side that the other is there.

mod inside;
mod invitation;
mod tmux;
mod zellij;

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use askform_core::Lang;
use askform_session::Entry;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixListener;
use tokio::sync::{Mutex, Notify};

use self::inside::PaneSetup;
pub(crate) use self::inside::run;
pub(crate) use self::tmux::{of_pane, pane_terminal};
use crate::config::variable;

/// A terminal shows one pane at a time, so the forms behind it need not keep asking whether theirs could open.
static TURN: Mutex<()> = Mutex::const_new(());

/// Shows the form, and returns when its pane has closed. After an error, the user has seen nothing.
pub(crate) async fn show(entry: &Entry, warning: Option<String>, lang: Lang, dismissal: &Notify) -> io::Result<()> {
    let _turn = tokio::select! {
        turn = TURN.lock() => turn,
        () = dismissal.notified() => return Ok(()),
    };
    let folder = tempfile::Builder::new().prefix("askform-").permissions(Permissions::from_mode(0o700)).tempdir()?;
    let socket = folder.path().join("socket");
    let listener = UnixListener::bind(&socket)?;
    let program = [own_program()?, "popup".into(), socket];
    let mut stream = tokio::select! {
        opened = tmux::open(&program, &listener, lang), if variable("TMUX").is_some() => opened?,
        opened = zellij::open(&program, &listener), if variable("TMUX").is_none() => opened?,
        () = dismissal.notified() => return Ok(()),
    };
    drop(folder);
    let needs_invitation = variable("TMUX").is_none();
    let setup = PaneSetup { home: entry.home().to_owned(), id: entry.id.clone(), warning, needs_invitation };
    stream.write_all(format!("{}\n", serde_json::to_string(&setup)?).as_bytes()).await?;
    let mut nothing = Vec::new();
    tokio::select! {
        _ = stream.read_to_end(&mut nothing) => {}
        () = dismissal.notified() => drop((stream.shutdown().await, stream.read_to_end(&mut nothing).await)),
    }
    Ok(())
}

pub(crate) fn is_possible() -> bool {
    variable("TMUX").or_else(|| variable("ZELLIJ")).is_some()
}

/// Why a pane could open here, or why not.
pub(crate) fn examine() -> Result<String, String> {
    match (variable("TMUX"), variable("ZELLIJ")) {
        (Some(_), _) => tmux::examine().map(|()| "this runs in tmux".into()).map_err(|error| error.to_string()),
        (None, Some(_)) => Ok("this runs in zellij".into()),
        (None, None) => Err("this runs in neither tmux nor zellij".into()),
    }
}

/// On Linux, the very file that is running, even if an update has replaced it since.
fn own_program() -> io::Result<PathBuf> {
    let running = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    std::env::current_exe().map(|path| if path.exists() { path } else { running })
}
