//! JSON files as people save them: with a BOM, in UTF-16, with CRLF, comments, trailing commas or a markdown fence.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use serde_json::Value;

use crate::readable::{has_too_many_values, readable_json};
use crate::rejection::MAX_CALL_BYTES;

pub const TOO_LARGE: &str = "it is larger than 4 MB, which is the most that askform reads";

/// An error names the line and column. An empty file is `null`.
pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    if bytes.len() > MAX_CALL_BYTES {
        return Err(TOO_LARGE.into());
    }
    let text = decode(bytes)?;
    let text = unfenced(&text);
    if has_too_many_values(text) {
        return Err("it holds more than 200,000 values".into());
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

#[doc(hidden)]
pub fn tree(text: &str) -> Result<CstRootNode, String> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    CstRootNode::parse(text, &options)
        .map_err(|error| format!("line {}, column {}: {}", error.line_display(), error.column_display(), error.kind()))
}

#[doc(hidden)]
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let before = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            format!("line {}, column {column}: not UTF-8 or UTF-16; save the file as UTF-8", before.split('\n').count())
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty());
    text.ok_or_else(|| "not valid UTF-16; save the file as UTF-8".to_owned())
}
