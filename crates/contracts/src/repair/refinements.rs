//! Reads a question's rows, its document and its format.

use askform_form::internal::Bounds;
use serde_json::Value;

use super::fields::{Fields, scalar};
use super::options::{AskedOption, Options};
use super::revision::Revision;
use super::shapes::normalize;
use crate::rejection::Rejection;

#[derive(Debug, Default)]
pub(crate) struct AskedRefinement {
    pub rows: Vec<AskedOption>,
    pub document: Option<String>,
    pub file: Option<String>,
    pub format: Option<AskedFormat>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum AskedFormat {
    Number(Bounds),
    Path,
    Secret,
}

impl AskedRefinement {
    /// All but the rows. It comes before a question's counts are read, since a number's bounds have their names.
    pub(super) fn take_from(fields: &mut Fields, has_options: bool, prefix: &str) -> Result<Self, Rejection> {
        let named = |value: &Value| format_named(&normalize(&scalar(value)?));
        let given =
            fields.take_nested(&["format"], |value| named(value).is_some()).and_then(|(_, value)| named(&value));
        let by_type = fields.peek(super::TYPES).and_then(named);
        let is_secret = [fields.flag(&["secret"]), fields.flag(&["issecret"])].contains(&Some(true))
            || [given, by_type].iter().any(|format| matches!(format, Some(AskedFormat::Secret)));
        let mut format = if is_secret { Some(AskedFormat::Secret) } else { given.or(by_type).filter(|_| !has_options) };
        if let Some(AskedFormat::Number(bounds)) = &mut format {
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
    pub(super) fn take_rows(&mut self, fields: &mut Fields, prefix: &str, revision: Revision) -> Result<(), Rejection> {
        let is_list = |value: &Value| match value {
            Value::Array(rows) => !rows.iter().any(Value::is_array),
            other => other.as_str().is_some_and(|text| text.trim_start().starts_with('[')),
        };
        if let Some((name, rows)) = fields.take_nested(&["rows"], is_list) {
            self.rows = Options::rows(rows, &format!("{prefix}{name}"), revision)?;
        }
        Ok(())
    }
}

fn format_named(name: &str) -> Option<AskedFormat> {
    Some(match name {
        "number" | "float" | "decimal" => AskedFormat::Number(Bounds::default()),
        "integer" | "int" => AskedFormat::Number(Bounds { is_integer: true, ..Bounds::default() }),
        "path" | "filepath" => AskedFormat::Path,
        "secret" | "password" => AskedFormat::Secret,
        _ => return None,
    })
}
