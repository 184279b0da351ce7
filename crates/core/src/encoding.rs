//! A file's bytes as text.

use encoding_rs::UTF_8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: not UTF-8, or UTF-16 with a byte order mark; save the file as UTF-8")]
pub struct EncodingError {
    line: usize,
    column: usize,
}

/// Reads UTF-8, or whatever a byte order mark names. The mark is no part of the text.
pub fn decode(bytes: &[u8]) -> Result<String, EncodingError> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    // UTF-16 with no mark reads as UTF-8 that is full of zeros.
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text.into_owned());
    };
    let column = text[..at].chars().rev().take_while(|&c| c != '\n').count() + 1;
    Err(EncodingError { line: text[..at].split('\n').count(), column })
}
