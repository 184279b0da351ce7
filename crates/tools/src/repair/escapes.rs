//! Calls in which every character outside ASCII was escaped twice, and so arrived as `\u8a2d`.

use serde_json::Value;

/// These may hold code, in which such an escape is meant.
const LITERAL_FIELDS: [&str; 5] = ["default", "value", "preview", "document", "code"];

pub(super) fn mend(args: &mut Value) {
    if any_text(args, &LITERAL_FIELDS, &has_escaped_word) && !any_text(args, &[], &|text| !text.is_ascii()) {
        decode_all(args);
    }
}

fn any_text(value: &Value, skipped: &[&str], holds: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => holds(text),
        Value::Array(items) => items.iter().any(|item| any_text(item, skipped, holds)),
        Value::Object(map) => {
            map.iter().any(|(name, item)| !skipped.contains(&&**name) && any_text(item, skipped, holds))
        }
        _ => false,
    }
}

/// An escape that stands alone, or in backticks, is being talked about. One that is part of a word is not.
fn has_escaped_word(text: &str) -> bool {
    let mut outside_code = text.split('`').step_by(2);
    text.as_bytes().contains(&b'\\')
        && outside_code.any(|prose| {
            prose.match_indices("\\u").any(|(at, _)| {
                let (before, after) = (&prose[..at], prose.get(at + 6..).unwrap_or(""));
                let is_joined = before.ends_with(char::is_alphabetic)
                    || after.starts_with(char::is_alphabetic)
                    || unit(after).is_some();
                unit(&prose[at..]).is_some() && is_joined && !before.ends_with('\\')
            })
        })
}

fn unit(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok().filter(|&unit| unit >= 0xa0)
}

fn decode_all(value: &mut Value) {
    match value {
        Value::String(text) if text.contains("\\u") => *text = decode(text),
        Value::Array(items) => items.iter_mut().for_each(decode_all),
        Value::Object(map) => map.values_mut().for_each(decode_all),
        _ => {}
    }
}

fn decode(mut text: &str) -> String {
    let mut units = Vec::with_capacity(text.len());
    while !text.is_empty() {
        let length = if let Some(unit) = unit(text) {
            units.push(unit);
            6
        } else {
            let length = if text.starts_with("\\\\") { 2 } else { 1 };
            units.extend(text[..length].encode_utf16());
            length
        };
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}
