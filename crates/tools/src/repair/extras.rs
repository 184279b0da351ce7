//! Reads a question's rows, its document and its format.

use askform_core::Format;
use serde_json::Value;

use super::fields::{Fields, scalar};
use super::options::{AskedOption, Options};
use super::reading::Reading;
use super::shapes::normalize;
use crate::rejection::Rejection;

#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub rows: Vec<AskedOption>,
    pub document: Option<String>,
    pub file: Option<String>,
    pub format: Option<Format>,
}

impl Extras {
    /// All but the rows. It comes before a question's counts are read, since a number's bounds have their names.
    pub(super) fn take_from(fields: &mut Fields, has_options: bool, prefix: &str) -> Result<Self, Rejection> {
        let named = |value: &Value| Format::named(&normalize(&scalar(value)?));
        // A model that has to give every field needs one that asks for nothing.
        let is_known =
            |value: &Value| named(value).is_some() || scalar(value).is_some_and(|it| normalize(&it) == "text");
        let given = fields.take_nested(&["format"], is_known).and_then(|(_, value)| named(&value));
        let by_type = fields.peek(super::TYPES).and_then(named);
        let is_secret = [fields.flag(&["secret"]), fields.flag(&["issecret"])].contains(&Some(true))
            || [given, by_type].iter().any(|format| matches!(format, Some(Format::Secret)));
        let mut format = if is_secret { Some(Format::Secret) } else { given.or(by_type).filter(|_| !has_options) };
        if let Some(Format::Number(bounds)) = &mut format {
            let mut bound =
                |names| fields.text(names).and_then(|text| text.trim().parse::<f64>().ok()).filter(|it| it.is_finite());
            match (bound(&["min", "minimum"]), bound(&["max", "maximum"])) {
                // A filler, from a model that has to give every field.
                (Some(0.0), Some(0.0)) => {}
                (Some(min), Some(max)) if min > max || (bounds.is_integer && min.ceil() > max) => {
                    return Err(Rejection::at(&format!("{prefix}min"), "no number lies between it and max. Lower it."));
                }
                limits => (bounds.min, bounds.max) = limits,
            }
        }
        Ok(Self { rows: Vec::new(), document: fields.text(&["document"]), file: fields.text(&["file"]), format })
    }

    /// A `rows` that is no list stays where it is.
    pub(super) fn take_rows(&mut self, fields: &mut Fields, prefix: &str, reading: Reading) -> Result<(), Rejection> {
        let is_list = |value: &Value| match value {
            Value::Array(rows) => !rows.iter().any(Value::is_array),
            other => other.as_str().is_some_and(|text| text.trim_start().starts_with('[')),
        };
        if let Some((name, rows)) = fields.take_nested(&["rows"], is_list) {
            self.rows = Options::rows(rows, &format!("{prefix}{name}"), reading)?;
        }
        Ok(())
    }
}
