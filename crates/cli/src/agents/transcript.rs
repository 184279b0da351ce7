//! Finds what an agent said just before a call, in the file of JSON lines in which it keeps the conversation.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::time::{Duration, Instant};

use serde_json::Value;

/// The call itself may take 4 MB.
const READ_BYTES: u64 = 5 << 20;
/// An agent writes the file a moment after it has started the hook.
const PATIENCE: Duration = Duration::from_millis(400);

pub(super) enum Line {
    Said(String),
    /// With its id.
    Call(String),
    /// A prompt, or a tool's result. What came before it was said about something else.
    Heard,
}

/// `input` is a hook's. `read` gives what one line of the file holds.
pub(super) fn reasons(input: &Value, read: fn(&Value) -> Vec<Line>) -> Option<String> {
    let (path, call, started) = (input["transcript_path"].as_str()?, input["tool_use_id"].as_str()?, Instant::now());
    while started.elapsed() < PATIENCE {
        let end = end_of(path).unwrap_or_default();
        let values = end.rsplit(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let mut lines = values.flat_map(|value| read(&value).into_iter().rev());
        if lines.any(|line| matches!(line, Line::Call(id) if id == call)) {
            let before = lines.take_while(|line| !matches!(line, Line::Heard));
            let said: Vec<String> =
                before.filter_map(|line| if let Line::Said(text) = line { Some(text) } else { None }).collect();
            return Some(said.into_iter().rev().collect::<Vec<_>>().join("\n\n"));
        }
        std::thread::sleep(PATIENCE / 40);
    }
    None
}

fn end_of(path: &str) -> std::io::Result<Vec<u8>> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(READ_BYTES)))?;
    file.read_to_end(&mut end).map(|_| end)
}
