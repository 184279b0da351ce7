//! Reads forms and answers from files and pipes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use askform_session::AskedForm;
use askform_tools::{Call, Code, MAX_CALL_BYTES, Rejection, Tool, json_file};
use serde_json::Value;

pub(crate) const STDIN: &str = "-";

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// The form in a file with the warnings for its author, and the tool in whose shape the result or the error is due.
pub(crate) fn form(path: &Path, contract: Option<Tool>) -> (Tool, Result<(AskedForm, Vec<String>), Rejection>) {
    let arguments = json(path);
    let tool = contract.unwrap_or_else(|| arguments.as_ref().map_or(Tool::Rich, Tool::detect));
    let folder = std::env::current_dir().unwrap_or_default();
    let read = |args: Value| {
        AskedForm::read(&Call::new(tool, args.to_string()), false, &crate::system::Unix, &folder.to_string_lossy())
    };
    (tool, arguments.and_then(read))
}

pub(crate) fn json(path: &Path) -> Result<Value, Rejection> {
    match read(path, json_file::parse)? {
        Value::Null => Err(Rejection::new(
            Code::InvalidArguments,
            &format!("{}: it is empty. Expected a JSON object.", name_of(path)),
        )),
        value => Ok(value),
    }
}

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    if is_stdin(path) { "stdin".into() } else { path.to_string_lossy() }
}

/// What `parse` makes of a file, or of stdin. An error names which.
pub(crate) fn read<T, E: std::error::Error>(
    path: &Path,
    parse: impl Fn(&[u8]) -> Result<T, E>,
) -> Result<T, Rejection> {
    let name = name_of(path);
    let invalid = |error: &str| Rejection::new(Code::InvalidArguments, &format!("{name}: {error}"));
    let bytes = if is_stdin(path) { read_up_to(io::stdin(), MAX_CALL_BYTES) } else { read_file(path) };
    let bytes = bytes.map_err(|error| invalid(&error.to_string()))?;
    if bytes.len() > MAX_CALL_BYTES {
        return Err(Rejection::too_large(&format!("{name}: {}.", json_file::JsonError::TooLarge)));
    }
    parse(&bytes).map_err(|error| invalid(&error.to_string()))
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(File::open(path)?, MAX_CALL_BYTES)
}

/// Stops one byte past the limit, so that an endless source is refused as quickly as a large one.
pub(crate) fn read_up_to(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
