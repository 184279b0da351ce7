//! What a model is told about a tool. The files are in `specs/`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spec {
    pub name: String,
    pub description: String,
    /// One line for a list of tools.
    pub snippet: String,
    pub guidelines: Vec<String>,
    /// The least arguments that pass the schema.
    pub blank: Value,
    /// A flat JSON Schema.
    pub parameters: Value,
}

/// Whether `value` is exactly what a flat schema describes, so that no validator would refuse or alter it.
pub(crate) fn conforms(schema: &Value, value: &Value) -> bool {
    let listed = |key: &str| schema[key].as_array().into_iter().flatten();
    match (schema["type"].as_str(), value) {
        (Some("object"), Value::Object(fields)) => {
            listed("required").all(|name| name.as_str().is_some_and(|name| fields.contains_key(name)))
                && fields.iter().all(|(name, field)| conforms(&schema["properties"][name], field))
        }
        (Some("array"), Value::Array(items)) => items.iter().all(|item| conforms(&schema["items"], item)),
        (Some("string"), Value::String(_)) => {
            schema.get("enum").is_none() || listed("enum").any(|known| known == value)
        }
        (Some("integer"), Value::Number(number)) => number.as_u64().is_some_and(|n| u32::try_from(n).is_ok()),
        (Some("boolean"), Value::Bool(_)) | (Some("number"), Value::Number(_)) => true,
        _ => false,
    }
}

/// Arguments of `ask_rich_questions` that show every feature.
pub const DEMO: &str = include_str!("../specs/demo.json");
