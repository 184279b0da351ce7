//! The full form in a tmux popup. The popup runs this same program, and the two talk over a private socket, so
//! no text of the form is ever on a command line.

use std::collections::HashMap;
use std::fs::Permissions;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use askform_contracts::Status;
use askform_form::{Changes, Ending, Form, Sheet};
use rmcp::model::CallToolResponse;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};
use tokio::process::{Child, Command};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::{Call, TOOL, respond, respond_with};
use crate::config::{Config, VARIABLES, variable};
use crate::output;
use crate::present::{Presented, present};
use crate::terminal::Terminal;

const CLOSING: Duration = Duration::from_secs(2);

/// One line from the server. When the server then closes its side, the form is aborted.
#[derive(Serialize, Deserialize)]
struct Request {
    arguments: String,
    draft: Changes,
}

#[derive(Serialize, Deserialize)]
struct Response {
    text: String,
    details: Value,
    /// What the user had entered, if the form was not submitted.
    draft: Changes,
}

/// tmux shows one popup at a time, so calls queue on the lock.
#[derive(Default)]
pub(super) struct Popups {
    /// By the call's arguments. A cancelled call gets no result, so its text lives on here until it is asked again.
    drafts: Mutex<HashMap<String, Changes>>,
}

impl Popups {
    /// `None` if no popup appeared, so that the user has seen nothing.
    pub(super) async fn ask(&self, arguments: String, form: &Form, call: &Call) -> Option<CallToolResponse> {
        variable("TMUX")?;
        let aborted = || respond(TOOL.reply(&Sheet::new(form.clone()), Ending::Aborted));
        let mut drafts = self.drafts.lock().await;
        if call.ct.is_cancelled() {
            return Some(aborted());
        }
        let (stream, mut tmux) = open().await.inspect_err(|error| output::warn(&format!("no popup: {error}"))).ok()?;
        let request = Request { draft: drafts.get(&arguments).cloned().unwrap_or_default(), arguments };
        let response = converse(stream, &request, call).await;
        // The next popup can open only when this one has closed, but a slow tmux must not hold the answers back.
        let _ = timeout(CLOSING, tmux.wait()).await;
        let Ok(Response { text, details, draft }) = response else { return Some(aborted()) };
        if draft.is_empty() {
            drafts.remove(&request.arguments);
        } else {
            drafts.insert(request.arguments, draft);
        }
        Some(respond_with(text, details))
    }
}

async fn open() -> io::Result<(UnixStream, Child)> {
    let folder = tempfile::Builder::new().prefix("askform-").permissions(Permissions::from_mode(0o700)).tempdir()?;
    let socket = folder.path().join("socket");
    let listener = UnixListener::bind(&socket)?;
    let mut command = Command::new("tmux");
    command.args(["display-popup", "-E", "-w", "90%", "-h", "90%"]);
    if let Some(pane) = variable("TMUX_PANE") {
        command.args(["-t", &pane]);
    }
    // A popup would have the variables of the tmux server, not the agent's.
    for (name, value) in VARIABLES.into_iter().filter_map(|name| Some((name, variable(name)?))) {
        command.args(["-e", &format!("{name}={value}")]);
    }
    // Given several arguments, tmux starts the program without a shell.
    command.arg("--").arg(std::env::current_exe()?).arg("popup").arg(&socket);
    let mut tmux = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
    tokio::select! {
        biased;
        accepted = listener.accept() => Ok((accepted?.0, tmux)),
        status = tmux.wait() => Err(io::Error::other(format!("tmux ended ({})", status?))),
    }
}

async fn converse(mut stream: UnixStream, request: &Request, call: &Call) -> io::Result<Response> {
    stream.write_all(format!("{}\n", serde_json::to_string(request)?).as_bytes()).await?;
    let mut response = Vec::new();
    if let Some(read) = call.ct.run_until_cancelled(stream.read_to_end(&mut response)).await {
        read?;
    } else {
        stream.shutdown().await?;
        stream.read_to_end(&mut response).await?;
    }
    Ok(serde_json::from_slice(&response)?)
}

pub(crate) fn run_in_popup(socket: &Path) -> io::Result<()> {
    // First, because connecting tells the server that the form can be shown.
    let mut terminal = Terminal::open()?;
    let mut stream = std::os::unix::net::UnixStream::connect(socket)?;
    let mut line = String::new();
    BufReader::new(&stream).read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    terminal.depend_on(stream.try_clone()?);

    let mut sheet = Sheet::new(TOOL.read(&request.arguments).map_err(io::Error::other)?);
    let untouched = sheet.answers().clone();
    sheet.apply(&request.draft);
    let mut config = Config::load(None);
    config.settings.full_screen = true;
    let Presented { reply, sheet } = present(terminal, TOOL, sheet, &config);
    let draft = if reply.status == Status::Submitted { Changes::default() } else { sheet.changes_since(&untouched) };
    stream.write_all(&serde_json::to_vec(&Response { text: reply.text, details: reply.details, draft })?)
}
