//! JSON files as people save them: with a BOM, in UTF-16, with CRLF, comments, trailing commas or a markdown fence.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use serde_json::Value;

use crate::readable::{has_too_many_values, readable_json};
use crate::rejection::MAX_CALL_BYTES;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("it is larger than 4 MB, which is the most that askform reads")]
    TooLarge,
    #[error("it holds more than 200,000 values")]
    TooManyValues,
    #[error(transparent)]
    Encoding(#[from] askform_core::EncodingError),
    #[error("line {}, column {}: {}", .0.line_display(), .0.column_display(), .0.kind())]
    Syntax(#[from] jsonc_parser::errors::ParseError),
}

/// An empty file is `null`.
pub fn parse(bytes: &[u8]) -> Result<Value, JsonError> {
    if bytes.len() > MAX_CALL_BYTES {
        return Err(JsonError::TooLarge);
    }
    let text = askform_core::decode(bytes)?;
    let text = unfenced(&text);
    if has_too_many_values(text) {
        return Err(JsonError::TooManyValues);
    }
    let mended = || serde_json::from_str(&readable_json(text));
    serde_json::from_str(text).or_else(|_| mended()).or_else(|_| Ok(tree(text)?.to_serde_value().unwrap_or_default()))
}

/// What is inside a markdown fence, as JSON is when it was copied from a chat. The lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let fenced = || {
        let inner = text.trim().strip_prefix("```")?.strip_suffix("```")?.trim_matches('`');
        Some(&inner[inner.find(['\n', '{', '['])?..])
    };
    fenced().unwrap_or(text)
}

/// The file with its comments and layout, to be edited.
pub fn tree(text: &str) -> Result<CstRootNode, JsonError> {
    Ok(CstRootNode::parse(text, &ParseOptions { allow_missing_commas: false, ..ParseOptions::default() })?)
}
