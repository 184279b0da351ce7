//! What the engine asks of JavaScript, and files through that.

use std::io::{self, ErrorKind};

use askform_contracts::internal::System;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::wire::{SystemCall, from_latin1};

pub(crate) trait Imports: Sync {
    fn width(&self, grapheme: &str) -> usize;
    /// The code with ANSI colours.
    fn highlight(&self, code: &str, language: &str) -> String;
    /// Mermaid source as a drawing, or nothing.
    fn diagram(&self, source: &str) -> String;
    /// The editor's lines, and which has the cursor.
    fn editor(&self, width: usize) -> (String, usize);
    /// The response to a `SystemCall`, both as JSON.
    fn system(&self, call: &str) -> String;
}

pub(crate) struct Node(pub &'static dyn Imports);

#[derive(Deserialize)]
struct Response {
    #[serde(default)]
    value: Value,
    /// Node's code for it, and its message.
    error: Option<(String, String)>,
}

impl Node {
    fn call<T: DeserializeOwned>(&self, call: &SystemCall<'_>) -> io::Result<T> {
        let Response { value, error } = serde_json::from_str(&self.0.system(&json!(call).to_string()))?;
        let Some((code, message)) = error else { return Ok(serde_json::from_value(value)?) };
        let kind = match code.as_str() {
            "ENOENT" => ErrorKind::NotFound,
            "ENOTDIR" => ErrorKind::NotADirectory,
            "EEXIST" => ErrorKind::AlreadyExists,
            _ => ErrorKind::Other,
        };
        Err(io::Error::new(kind, message))
    }
}

impl System for Node {
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.call(&SystemCall::Read { path, limit }).map(|text: String| from_latin1(&text))
    }

    fn write(&self, path: &str, text: &str, is_exclusive: bool) -> io::Result<()> {
        self.call(&SystemCall::Write { path, text, is_exclusive })
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.call(&SystemCall::List { path })
    }

    fn remove(&self, path: &str) {
        let _: io::Result<()> = self.call(&SystemCall::Remove { path });
    }

    fn pid(&self) -> u32 {
        self.call(&SystemCall::Pid).unwrap_or(0)
    }

    fn is_running(&self, pid: u32) -> bool {
        self.call(&SystemCall::IsRunning { pid }).unwrap_or(true)
    }

    fn now(&self) -> u64 {
        self.call(&SystemCall::Now).unwrap_or(0)
    }

    fn random(&self) -> u32 {
        self.call(&SystemCall::Random).unwrap_or(0)
    }
}
