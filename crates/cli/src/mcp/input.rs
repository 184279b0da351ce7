//! Stdin, as the protocol's library can take it. A message that it refused would get no reply, or a vague one, and a
//! large one would be parsed before any limit applied.

use std::io::{self, BufRead, BufReader, Read};

use askform_tools::{MAX_CALL_BYTES, Rejection, has_too_many_values, readable_json};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWriteExt, duplex};
use tokio::runtime::Handle;

/// A call of the greatest size, with the message around it.
const USUAL_LINE_BYTES: usize = MAX_CALL_BYTES + (64 << 10);
/// The same, from a client that writes every character outside ASCII as an escape.
const ESCAPED_LINE_BYTES: usize = 3 * USUAL_LINE_BYTES;
/// Stands in the arguments of a call that is past a limit, and names which.
const REFUSED: &str = "askformRefused";

/// All of a message that is needed to refuse it. The rest is read past, and never held.
#[derive(Deserialize)]
struct Envelope {
    id: Option<Value>,
    method: Option<String>,
    #[serde(default)]
    params: Params,
}

#[derive(Default, Deserialize)]
struct Params {
    name: Option<String>,
    #[serde(rename = "_meta")]
    meta: Option<Value>,
}

pub(super) fn mended_stdin() -> impl AsyncRead + Send + Unpin {
    let (mut writer, reader) = duplex(1 << 16);
    let runtime = Handle::current();
    std::thread::spawn(move || -> io::Result<()> {
        let mut stdin = io::stdin().lock();
        while let Some(message) = next_message(&mut stdin)? {
            runtime.block_on(writer.write_all(message.as_bytes()))?;
        }
        Ok(())
    });
    reader
}

/// Why a call's own arguments were not read.
pub(super) fn refusal_in(arguments: &Value) -> Option<Rejection> {
    Some(if arguments.get(REFUSED)? == "values" { Rejection::too_many_values() } else { Rejection::call_too_large() })
}

/// `None` at the end of the input.
fn next_message(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(USUAL_LINE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if !line.ends_with(b"\n") && String::from_utf8_lossy(&line).contains("\\u") {
        input.take((ESCAPED_LINE_BYTES - line.len()) as u64).read_until(b'\n', &mut line)?;
    }
    let is_whole = line.ends_with(b"\n") || line.len() < USUAL_LINE_BYTES;
    let (envelope, limit) = if is_whole {
        let text = String::from_utf8_lossy(&line);
        if !has_too_many_values(&text) {
            return Ok(Some(readable_json(&text)));
        }
        (serde_json::from_str(&text), "values")
    } else {
        let mut rest = RestOfLine { input, has_ended: false };
        let envelope = serde_json::from_reader(BufReader::new(line.chain(&mut rest)));
        io::copy(&mut rest, &mut io::sink())?;
        (envelope, "bytes")
    };
    // What is not even JSON has no id to answer to.
    Ok(Some(envelope.map_or_else(|_| String::new(), |envelope| format!("{}\n", stand_in(envelope, limit)))))
}

fn stand_in(Envelope { id, method, params }: Envelope, limit: &str) -> Value {
    let mut message = if let Some(method) = method {
        let meta = params.meta.unwrap_or_else(|| json!({}));
        json!({ "method": method, "params": { "name": params.name, "_meta": meta, "arguments": { REFUSED: limit } } })
    } else {
        json!({ "error": { "code": -32600, "message": "its response holds more than 4 MB or 200,000 values" } })
    };
    message["jsonrpc"] = "2.0".into();
    if let Some(id) = id {
        message["id"] = id;
    }
    message
}

struct RestOfLine<R> {
    input: R,
    has_ended: bool,
}

impl<R: BufRead> Read for RestOfLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = if self.has_ended { 0 } else { buffer.len() };
        let mut part = Vec::new();
        (&mut self.input).take(room as u64).read_until(b'\n', &mut part)?;
        self.has_ended |= part.ends_with(b"\n");
        (&part[..]).read(buffer)
    }
}
