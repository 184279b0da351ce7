//! What the engine asks of JavaScript, and files through that.

use std::io::{self, ErrorKind};

use askform_session::{GitCommand, GitOutput, System, WriteMode};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub trait Imports: Sync {
    fn width(&self, grapheme: &str) -> usize;
    /// The code with ANSI colours.
    fn highlight(&self, code: &str, language: &str) -> String;
    /// Mermaid source as a drawing, or nothing.
    fn diagram(&self, source: &str) -> String;
    /// The editor's lines, and which has the cursor.
    fn editor(&self, width: usize) -> (String, usize);
    /// Takes the lines of a frame that have changed. In JSON, their escape sequences would slow every key.
    fn draw(&self, lines: &str);
    /// The response to a `SystemCall`, both as JSON.
    fn system(&self, call: &str) -> String;
}

/// In base64.
#[derive(Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Bytes(pub Vec<u8>);

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum SystemCall<'a> {
    Read { path: &'a str, limit: usize },
    Write { path: &'a str, bytes: Bytes, mode: WriteMode },
    Sync { path: &'a str },
    SyncLater { paths: Vec<String>, obsolete: Vec<String> },
    Modified { path: &'a str },
    Append { path: &'a str, bytes: Bytes },
    RealPath { path: &'a str },
    List { path: &'a str },
    Remove { path: &'a str },
    Git { folder: &'a str, args: &'a [String], variables: &'a [(String, String)], input: Bytes, limit: usize },
    UserHome,
    Pid,
    IsRunning { pid: u32 },
    StartedAt,
    HoldPipe { path: &'a str },
    IsPipeHeld { path: &'a str },
    Now,
    Random,
}

pub struct Node(pub &'static dyn Imports);

#[derive(Deserialize)]
struct Response {
    #[serde(default)]
    value: Value,
    /// Node's code for it, and its message.
    error: Option<(String, String)>,
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

impl Node {
    fn call<T: DeserializeOwned>(&self, call: &SystemCall<'_>) -> io::Result<T> {
        let Response { value, error } = serde_json::from_str(&self.0.system(&serde_json::to_string(call)?))?;
        let Some((code, message)) = error else { return Ok(serde_json::from_value(value)?) };
        let kind = match code.as_str() {
            "ENOENT" => ErrorKind::NotFound,

            "EEXIST" => ErrorKind::AlreadyExists,
            _ => ErrorKind::Other,
        };
        Err(io::Error::new(kind, message))
    }
}

impl System for Node {
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.call(&SystemCall::Read { path, limit }).map(|Bytes(bytes)| bytes)
    }

    fn write(&self, path: &str, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        self.call(&SystemCall::Write { path, bytes: Bytes(bytes.to_vec()), mode })
    }

    fn sync(&self, path: &str) -> io::Result<()> {
        self.call(&SystemCall::Sync { path })
    }

    fn sync_later(&self, paths: Vec<String>, obsolete: Vec<String>) {
        let _: io::Result<()> = self.call(&SystemCall::SyncLater { paths, obsolete });
    }

    fn modified(&self, path: &str) -> io::Result<u64> {
        self.call(&SystemCall::Modified { path })
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.call(&SystemCall::Append { path, bytes: Bytes(bytes.to_vec()) })
    }

    fn real_path(&self, path: &str) -> io::Result<String> {
        self.call(&SystemCall::RealPath { path })
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.call(&SystemCall::List { path })
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.call(&SystemCall::Remove { path })
    }

    fn git(&self, GitCommand { folder, args, variables, input, limit }: &GitCommand) -> io::Result<GitOutput> {
        let call = SystemCall::Git { folder, args, variables, input: Bytes(input.clone()), limit: *limit };
        self.call(&call).map(|(has_failed, Bytes(stdout), stderr)| GitOutput { has_failed, stdout, stderr })
    }

    fn user_home(&self) -> String {
        self.call(&SystemCall::UserHome).unwrap_or_default()
    }

    fn pid(&self) -> u32 {
        self.call(&SystemCall::Pid).unwrap_or(0)
    }

    fn is_running(&self, pid: u32) -> bool {
        self.call(&SystemCall::IsRunning { pid }).unwrap_or(true)
    }

    fn started_at(&self) -> u64 {
        self.call(&SystemCall::StartedAt).unwrap_or(0)
    }

    fn hold_pipe(&self, path: &str) -> io::Result<()> {
        self.call(&SystemCall::HoldPipe { path })
    }

    fn is_pipe_held(&self, path: &str) -> io::Result<bool> {
        self.call(&SystemCall::IsPipeHeld { path })
    }

    fn now(&self) -> u64 {
        self.call(&SystemCall::Now).unwrap_or(0)
    }

    fn random(&self) -> u32 {
        self.call(&SystemCall::Random).unwrap_or(0)
    }
}
