//! Changes single values in the settings file, and leaves its comments, layout and unknown keys alone.

use askform_core::{Lang, decode};
use askform_tools::json_file;
use jsonc_parser::cst::CstInputValue;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{SettingsError, VERSION, root};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Change {
    /// Dotted, such as `extraction.model`.
    pub key: String,
    /// `null` removes the key.
    pub value: Value,
}

/// The file's new content, or the notice that says why it must stay as it is.
pub fn write(bytes: &[u8], changes: &[Change], lang: Lang, file: &str) -> Result<String, String> {
    let edit = || {
        let has_version = root(bytes)?.contains_key("version");
        let tree = decode(bytes).map_err(Into::into).and_then(|text| json_file::tree(&text))?;
        let top = tree.object_value_or_set();
        if !has_version {
            top.insert(0, "version", CstInputValue::Number(VERSION.to_string()));
        }
        for Change { key, value } in changes {
            let (parent, name) = match key.split_once('.') {
                Some((parent, name)) => (top.object_value_or_set(parent), name),
                None => (top.clone(), key.as_str()),
            };
            // Of a key that is there twice, the last counts when reading.
            let is_named = |property: &jsonc_parser::cst::CstObjectProp| {
                property.name().and_then(|name| name.decoded_value().ok()).is_some_and(|found| found == name)
            };
            match (parent.properties().into_iter().rfind(is_named), value) {
                (Some(property), Value::Null) => property.remove(),
                (Some(property), _) => property.set_value(cst_value(value)),
                (None, Value::Null) => {}
                (None, _) => drop(parent.append(name, cst_value(value))),
            }
        }
        Ok(tree.to_string())
    };
    edit().map_err(|error: SettingsError| error.describe(lang, file))
}

pub fn cst_value(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(on) => CstInputValue::Bool(*on),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(cst_value).collect()),
        Value::Object(map) => {
            CstInputValue::Object(map.iter().map(|(key, value)| (key.clone(), cst_value(value))).collect())
        }
    }
}
