//! Starts a server or a hook as its agent would, and sees whether it answers.

use std::process::Stdio;
use std::time::Duration;

use askform_core::Label;
use askform_tools::Tool;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

const PATIENCE: Duration = Duration::from_secs(10);

/// `stored` is its entry in the agent's file. It fails with the reason.
pub(super) fn run(stored: &Value) -> Result<(), String> {
    let list = |value: &Value| serde_json::from_value::<Vec<String>>(value.clone()).unwrap_or_default();
    let words = match (&stored["command"], stored.get("args")) {
        (Value::String(program), Some(args)) => [vec![program.clone()], list(args)].concat(),
        (Value::String(line), None) => vec!["sh".into(), "-c".into(), line.clone()],
        (words, _) => list(words),
    };
    let (input, expected) = if words.get(1).is_some_and(|word| word == "mcp") {
        let client = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "doctor", "version": "0" } });
        let messages = [
            json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client }),
            json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
            json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/list" }),
        ];
        (messages.map(|message| format!("{message}\n")).concat(), format!("\"name\":\"{}\"", Tool::Rich.name()))
    } else {
        (json!({ "event": "trial" }).to_string(), "\"works\":true".to_owned())
    };
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
    let answered =
        runtime.block_on(async { tokio::time::timeout(PATIENCE, exchange(&words, &input, &expected)).await });
    answered
        .map_err(|_| "it did not answer within 10 s".to_owned())?
        .map_err(|error| Label::new(&error.to_string()).to_string())
}

async fn exchange(words: &[String], input: &str, expected: &str) -> std::io::Result<()> {
    let (program, args) = words.split_first().ok_or(std::io::Error::other("it names no program"))?;
    let mut command = Command::new(program);
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()?;
    let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are pipes");
    // One that has ended at once has said why.
    let _ = stdin.write_all(input.as_bytes()).await;
    // A hook reads to the end, and a server stops there.
    let _open = input.ends_with('\n').then_some(stdin);
    let mut lines = BufReader::new(stdout).lines();
    while let Some(line) = lines.next_line().await? {
        if line.contains(expected) {
            return Ok(());
        }
    }
    let complaint = child.wait_with_output().await?.stderr;
    Err(std::io::Error::other(
        String::from_utf8_lossy(&complaint).lines().next().unwrap_or("it ended with no answer").to_owned(),
    ))
}
