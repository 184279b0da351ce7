//! Fields that no rule has a place for. Whatever a person could read in them is shown.

use askform_core::shorten;
use serde_json::Value;

use super::fields::{Fields, scalar};
use super::shapes::normalize;

/// They answer for the user, time the form, or belong to the caller's own bookkeeping.
const UNSHOWN: &str = "answer answers annotations metadata mode taskprogress type kind id key name tool toolname \
    index order position status selected style color colour icon variant displaymode layout schema submitlabel \
    timestamp wait allowdelegate min max default required";
const TIMERS: [&str; 3] = ["timeout", "autoresol", "delay"];
const CODE: &[&str] = &["source", "code", "content", "text"];
const LANGUAGE: &[&str] = &["lang", "language"];

/// As markdown paragraphs.
pub(super) fn show(fields: Fields) -> Vec<String> {
    let shown = fields.into_entries().filter(|(name, value)| is_shown(name, value));
    shown.filter_map(|(name, value)| paragraph(&name, value)).collect()
}

/// For the form's author, who may have misspelt one.
pub(super) fn warnings(fields: &Fields, prefix: &str) -> Vec<String> {
    let warning = |(name, value): (&str, &Value)| {
        let fate = if is_shown(name, value) { "is shown as text" } else { "is ignored" };
        let error = match &*normalize(name) {
            "format" => {
                let names: Vec<&str> = askform_core::Format::NAMES.iter().map(|(format, _)| format.name()).collect();
                format!("{} is none of the formats of a text question ({})", brief(value), names.join(", "))
            }
            "recommended" => format!("{} names no option", brief(value)),
            _ => "this is no field of a form, or its value does not fit".to_owned(),
        };
        format!("{prefix}{}: {error}, so it {fate}.", shorten(name, 40))
    };
    fields.entries().filter(|(_, value)| value.as_array().is_none_or(|items| !items.is_empty())).map(warning).collect()
}

fn brief(value: &Value) -> String {
    shorten(&value.to_string(), 60).into_owned()
}

fn is_shown(name: &str, value: &Value) -> bool {
    let name = normalize(name);
    let is_callers_own =
        UNSHOWN.split_whitespace().any(|known| known == name) || TIMERS.iter().any(|timer| name.contains(timer));
    !is_callers_own && !value.is_boolean()
}

/// Whether one of [`show`]'s paragraphs needs more room than a description has.
pub(super) fn is_block(paragraph: &str) -> bool {
    paragraph.contains('\n')
}

pub(super) fn append(text: &mut Option<String>, paragraphs: impl IntoIterator<Item = String>) {
    for paragraph in paragraphs {
        match text {
            Some(text) => text.extend(["\n\n", &paragraph]),
            None => *text = Some(paragraph),
        }
    }
}

fn paragraph(name: &str, value: Value) -> Option<String> {
    let parts: Vec<String> = match value {
        Value::Object(map) => {
            let mut fields = Fields::new(map);
            let block = code(&mut fields).or_else(|| table(&mut fields));
            let rest = fields.into_entries().filter(|(name, _)| name != "type");
            let rest: Vec<String> = rest.filter_map(|(name, value)| paragraph(&name, value)).collect();
            if block.is_some() || rest.iter().any(|part| part.starts_with(['|', '`'])) {
                return Some(block.into_iter().chain(rest).collect::<Vec<_>>().join("\n\n"));
            }
            rest
        }
        Value::Array(items) => items.into_iter().filter_map(|item| paragraph("", item)).collect(),
        other => scalar(&other).into_iter().collect(),
    };
    let has_blocks = parts.iter().any(|part| is_block(part));
    let text = parts.join(if has_blocks { "\n\n" } else { "; " });
    match name {
        _ if text.is_empty() => None,
        "" => Some(text),
        _ => Some(format!("{name}:{}{text}", if has_blocks { "\n" } else { " " })),
    }
}

fn code(fields: &mut Fields) -> Option<String> {
    if !fields.has_text(CODE) || !(fields.has_text(LANGUAGE) || fields.has_text(&CODE[..2])) {
        return None;
    }
    let (code, language) = (fields.text(CODE)?, fields.text(LANGUAGE).unwrap_or_default());
    let fence = "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    Some(format!("{fence}{language}\n{code}\n{fence}"))
}

fn table(fields: &mut Fields) -> Option<String> {
    const HEADS: &[&str] = &["headers", "columns"];
    let is_list = |names| fields.peek(names).is_some_and(Value::is_array);
    if !is_list(HEADS) || !is_list(&["rows"]) {
        return None;
    }
    let cells = |row: Value| match row {
        Value::Array(cells) => cells,
        Value::Object(cells) => cells.into_values().collect(),
        other => vec![other],
    };
    let text = |cell: Value| paragraph("", cell).unwrap_or_default().replace('|', "\\|").replace('\n', " ");
    let mut rows: Vec<Vec<String>> = std::iter::once(fields.take(HEADS)?)
        .chain(cells(fields.take(&["rows"])?))
        .map(|row| cells(row).into_iter().map(text).collect())
        .collect();
    // A cell past the last heading would not be drawn.
    let columns = rows.iter().map(Vec::len).max().unwrap_or(1);
    rows[0].resize(columns, String::new());
    rows.insert(1, vec!["-".to_owned(); columns]);
    Some(rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect::<Vec<_>>().join("\n"))
}
