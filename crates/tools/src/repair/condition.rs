//! Reads `when`.

use serde_json::Value;

use super::fields::{Fields, strings};
use super::shapes;
use crate::rejection::Rejection;

const VALUES: &[&str] = &["is", "equals", "in", "values", "value", "oneof"];

/// An empty condition, as models write to fill a schema, is none.
pub(super) fn condition(when: Value, prefix: &str) -> Result<Option<(String, Vec<String>)>, Rejection> {
    let path = format!("{prefix}when");
    let unclear =
        || Rejection::at(&path, "expected {\"id\": \"<an earlier question>\", \"is\": [\"<one of its values>\"]}.");
    let mut fields = match shapes::unquoted(when, &path)? {
        Value::Object(map) => Fields::new(map),
        Value::Array(mut items) if items.len() <= 1 => {
            return items.pop().map_or(Ok(None), |only| condition(only, prefix));
        }
        Value::Null | Value::Bool(true) => return Ok(None),
        _ => return Err(unclear()),
    };
    let id = fields.text(&["id", "questionid", "question"]);
    let has_filler = fields.has(VALUES);
    let values = fields.take(VALUES).map(strings).unwrap_or_default();
    let mut rest = fields.into_entries();
    match (id.clone(), values.is_empty(), rest.next(), rest.next()) {
        (Some(id), false, ..) => Ok(Some((id, values))),
        (_, true, None, _) if has_filler || id.is_none() => Ok(None),
        (None, true, Some((id, values)), None) => Ok(Some((id, strings(values)))),
        _ => Err(unclear()),
    }
}
