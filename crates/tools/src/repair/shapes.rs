//! Telling structure from text, where models put one in place of the other.

use serde_json::Value;

use super::loose;
use crate::rejection::Rejection;

/// Names that say nothing about what they hold.
const WRAPPERS: &[&str] =
    &["item", "items", "element", "list", "array", "values", "arguments", "args", "input", "params", "parameters"];

/// `allow_Other` and `allowOther` both become `allowother`.
pub(super) fn normalize(name: &str) -> String {
    if name.is_ascii() {
        let mut name = name.to_ascii_lowercase().into_bytes();
        name.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(name).unwrap_or_default();
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a key can serve as an id or a heading: it neither counts nor only wraps.
pub(super) fn names_its_value(key: &str) -> bool {
    key.parse::<usize>().is_err() && !WRAPPERS.contains(&normalize(key).as_str())
}

/// The JSON in a string, without any code fence. "[beta] Dark mode" and "{name}?" are text.
fn json_in(text: &str) -> Option<&str> {
    let text = text.trim();
    let fenced = text.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let text = fenced.map_or(text, |inner| inner.trim_start_matches("json").trim());
    let mut chars = text.chars().filter(|c| !c.is_whitespace());
    let is_json = match (chars.next()?, chars.next()) {
        ('[' | '{', None | Some('"' | '\'' | '\\' | '“' | '{' | '[' | ']' | '}')) => true,
        ('[', Some(_)) => text.ends_with(']') && text.contains(',') && !text[1..].contains('['),
        ('{', Some(_)) => text.ends_with('}') && text.contains(':'),
        ('"', Some('[' | '{')) => text.ends_with('"'),
        _ => false,
    };
    is_json.then_some(text)
}

/// Parses a string that holds JSON, as many times as it was encoded. Anything else is returned as it is.
pub(super) fn unquoted(mut value: Value, path: &str) -> Result<Value, Rejection> {
    while let Some(json) = value.as_str().and_then(json_in) {
        value = loose::parse(json).map_err(|error| {
            Rejection::at(
                path,
                &format!("this string holds broken JSON ({error}). Pass the value itself, not a string."),
            )
        })?;
    }
    Ok(value)
}

/// A list's items, or any other value as the only item.
pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub(super) fn is_structured(value: &Value) -> bool {
    value.is_array() || value.is_object() || value.as_str().and_then(json_in).is_some()
}

/// Whether a value is an object with a `question`-like field of its own, or a list that starts with one.
pub(super) fn holds(value: &Value, names: &[&str]) -> bool {
    // An option has `text` too, so only the unmistakable names count.
    let is_known = |name: &String| names.iter().take(2).any(|known| *known == normalize(name));
    match value {
        Value::Object(map) => map.keys().any(is_known),
        Value::Array(items) => items.first().is_some_and(|first| first.is_object() && holds(first, names)),
        Value::String(text) => json_in(text)
            .and_then(|json| loose::parse(json).ok())
            .is_some_and(|inner| !inner.is_string() && holds(&inner, names)),
        _ => false,
    }
}

/// The items of a list that was written as text: in tags, on lines, or as single words between separators.
/// `None` where a comma might as well be part of an item.
pub(super) fn split_list(text: &str) -> Option<Vec<String>> {
    let text = text.trim();
    let items: Vec<&str> = if text.starts_with('<') && text.contains("</") {
        text.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
    } else if text.contains('\n') {
        text.lines().map(without_bullet).collect()
    } else if text.contains('|') {
        text.split('|').collect()
    } else if text.contains(',') {
        Some(text.split(',').collect::<Vec<_>>()).filter(|items| items.iter().all(|item| !item.trim().contains(' ')))?
    } else {
        vec![text]
    };
    Some(items.into_iter().map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect())
}

fn without_bullet(line: &str) -> &str {
    let is_bullet = |mark: &str| {
        matches!(mark, "-" | "*" | "•")
            || mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    line.trim().split_once(' ').filter(|(mark, _)| is_bullet(mark)).map_or(line, |(_, rest)| rest)
}
