//! What kind of text a document is.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::encoding::{EncodingError, decode};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Syntax {
    Markdown,
    /// With its language, or its file's extension.
    Code(String),
    Diff,
}

pub(super) fn syntax(name: Option<&str>, text: &str) -> Syntax {
    let file = name.and_then(|name| name.rsplit(['/', '\\']).next()).unwrap_or("");
    let extension = file.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    let first = || text.split('\n').take(200).take_while(|line| !line.starts_with("```"));
    let is_diff =
        first().any(|line| ["@@ -", "@@@ -", "diff --git ", "diff --cc "].iter().any(|start| line.starts_with(start)));
    let code_lines = first()
        .filter(|line| {
            line.trim_end().ends_with([';', '{', '}'])
                || line.starts_with("#!")
                || (line.starts_with("    ") && !line.trim_start().starts_with(['-', '*']))
        })
        .count();
    match extension.as_deref() {
        Some("md" | "markdown" | "mdx") => Syntax::Markdown,
        Some("diff" | "patch") => Syntax::Diff,
        _ if is_diff => Syntax::Diff,
        Some(extension) => Syntax::Code(extension.to_owned()),
        None if code_lines * 4 > first().count() => Syntax::Code(String::new()),
        None => Syntax::Markdown,
    }
}

/// A document's text. A diff holds each file's own bytes, so one file in a legacy encoding does not spoil it.
pub fn decode_document(bytes: &[u8]) -> Result<String, EncodingError> {
    decode(bytes).or_else(|error| {
        let text = String::from_utf8_lossy(bytes);
        if syntax(None, &without_colours(&text)) == Syntax::Diff { Ok(text.into_owned()) } else { Err(error) }
    })
}

/// A diff without the colours that git gave it. Those in any other text are part of what is shown.
pub(super) fn without_colours(text: &str) -> Cow<'_, str> {
    let is_coloured = |line: &str| {
        line.starts_with('\x1b') && ["diff --", "@@ -"].iter().any(|it| crate::Label::new(line).starts_with(it))
    };
    if !text.split('\n').take(200).any(is_coloured) {
        return text.into();
    }
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or("");
    let rest = pieces.map(|piece| {
        piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(piece)
    });
    std::iter::once(first).chain(rest).collect()
}
