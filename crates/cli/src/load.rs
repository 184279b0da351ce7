//! Reads forms and answers from files and pipes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use askform_contracts::drafts::{Call, Request};
use askform_contracts::{MAX_CALL_BYTES, Rejection, Tool, file};
use serde_json::Value;

pub(crate) const STDIN: &str = "-";

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// The call in a file, and the tool in whose shape the result or the error is due.
pub(crate) fn request(path: &Path, contract: Option<Tool>) -> (Tool, Result<Request, Rejection>) {
    let arguments = json(path);
    let tool = contract.unwrap_or_else(|| arguments.as_ref().map_or(Tool::Rich, Tool::detect));
    (tool, arguments.map(|arguments| Request::new(Call { tool, args: arguments.to_string(), source: None })))
}

pub(crate) fn json(path: &Path) -> Result<Value, Rejection> {
    read(path, |bytes| match file::parse(bytes)? {
        Value::Null => Err("it is empty. Expected a JSON object.".into()),
        value => Ok(value),
    })
}

/// What `parse` makes of a file, or of stdin. An error names which.
pub(crate) fn read<T>(path: &Path, parse: impl Fn(&[u8]) -> Result<T, String>) -> Result<T, Rejection> {
    let name = if is_stdin(path) { "stdin".into() } else { path.to_string_lossy() };
    let invalid = |fault: &str| Rejection::new("invalid_arguments", &format!("{name}: {fault}"));
    let bytes = if is_stdin(path) { read_capped(io::stdin()) } else { read_file(path) };
    let bytes = bytes.map_err(|error| invalid(&error.to_string()))?;
    if bytes.len() > MAX_CALL_BYTES {
        return Err(Rejection::too_large(&format!("{name}: {}.", file::TOO_LARGE)));
    }
    parse(&bytes).map_err(|fault| invalid(&fault))
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_capped(File::open(path)?)
}

/// Stops one byte past the limit, so that an endless source is refused as quickly as a large one.
fn read_capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_CALL_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
