//! An object's fields, looked up by loosely spelled names and read as loosely typed values.

use askform_core::Text;
use serde_json::{Map, Value};

use super::loose;
use super::shapes::normalize;

struct Member {
    name: String,
    normalized: String,
    value: Value,
}

/// Nulls and blank strings are left out. A field can be taken once, so what remains is what nobody knew.
#[derive(Default)]
pub(super) struct Fields {
    members: Vec<Member>,
    /// Strings of white space, which only a value or a default can mean.
    blank: Vec<Member>,
}

impl Fields {
    pub(super) fn new(map: Map<String, Value>) -> Self {
        map.into_iter().fold(Self::default(), |fields, (name, value)| fields.with(&name, value))
    }

    pub(super) fn of(name: &str, value: Value) -> Self {
        Self::default().with(name, value)
    }

    pub(super) fn with(mut self, name: &str, value: Value) -> Self {
        let list = match &value {
            Value::Null => return self,
            Value::String(text) if is_blank(text) => &mut self.blank,
            _ => &mut self.members,
        };
        list.push(Member { name: name.to_owned(), normalized: normalize(name), value });
        self
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.members.iter().map(|field| &field.value)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.members.iter().map(|field| (&*field.name, &field.value))
    }

    pub(super) fn into_entries(self) -> impl Iterator<Item = (String, Value)> {
        self.members.into_iter().map(|field| (field.name, field.value))
    }

    /// The field with the earliest of these names whose value suits.
    fn find(&self, names: &[&str], suits: impl Fn(&Value) -> bool) -> Option<usize> {
        names
            .iter()
            .find_map(|name| self.members.iter().position(|field| field.normalized == *name && suits(&field.value)))
    }

    pub(super) fn peek(&self, names: &[&str]) -> Option<&Value> {
        Some(&self.members[self.find(names, |_| true)?].value)
    }

    pub(super) fn has(&self, names: &[&str]) -> bool {
        self.peek(names).is_some()
    }

    /// Whether one of these is text, and not a question in disguise.
    pub(super) fn has_text(&self, names: &[&str]) -> bool {
        self.find(names, |value| text(value).is_some() && !super::shapes::holds(value, super::PROMPTS)).is_some()
    }

    pub(super) fn take_nested(&mut self, names: &[&str], suits: impl Fn(&Value) -> bool) -> Option<(String, Value)> {
        let field = self.members.remove(self.find(names, suits)?);
        Some((field.name, field.value))
    }

    pub(super) fn take_named(&mut self, names: &[&str]) -> Option<(String, Value)> {
        self.take_nested(names, |_| true)
    }

    pub(super) fn take(&mut self, names: &[&str]) -> Option<Value> {
        self.take_named(names).map(|(_, value)| value)
    }

    fn read<T>(&mut self, names: &[&str], reader: fn(&Value) -> Option<T>) -> Option<T> {
        reader(&self.take_nested(names, |value| reader(value).is_some())?.1)
    }

    pub(super) fn text(&mut self, names: &[&str]) -> Option<String> {
        self.read(names, text)
    }

    /// A string of nothing but white space or control codes.
    pub(super) fn blank_text(&self, names: &[&str]) -> Option<String> {
        let found = self.blank.iter().find(|field| names.contains(&&*field.normalized))?;
        found.value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
    }

    /// The one remaining field that is a list of strings, if there is just one.
    pub(super) fn take_lone_list(&mut self, except: &[&str]) -> Option<(String, Value)> {
        let is_list = |field: &Member| {
            let is_strings = |items: &Vec<Value>| {
                items.len() > 1
                    && (items.iter().all(Value::is_string) || items.iter().all(|item| item.get("label").is_some()))
            };
            !except.contains(&&*field.normalized) && field.value.as_array().is_some_and(is_strings)
        };
        let found: Vec<usize> = (0..self.members.len()).filter(|&at| is_list(&self.members[at])).collect();
        let [only] = found[..] else { return None };
        let field = self.members.remove(only);
        Some((field.name, field.value))
    }

    /// All of these fields that hold text, as paragraphs.
    pub(super) fn paragraphs(&mut self, names: &[&str]) -> Option<String> {
        names.iter().filter_map(|name| self.text(&[name])).reduce(|text, more| format!("{text}\n\n{more}"))
    }

    pub(super) fn flag(&mut self, names: &[&str]) -> Option<bool> {
        self.read(names, |value| match normalize(&scalar(value)?).as_str() {
            "true" | "yes" | "y" | "on" | "1" => Some(true),
            "false" | "no" | "n" | "off" | "0" => Some(false),
            _ => None,
        })
    }

    pub(super) fn count(&mut self, names: &[&str]) -> Option<usize> {
        self.read(names, |value| scalar(value)?.trim().trim_end_matches(".0").parse().ok())
    }
}

pub(super) fn is_blank(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_alphanumeric() || c.is_ascii_graphic()) && Text::new(text).is_empty()
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|text| !is_blank(text)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A scalar, a list of lines, or an object around one string.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::Array(lines) if !lines.is_empty() => {
            let lines: Option<Vec<&str>> = lines.iter().map(Value::as_str).collect();
            Some(lines?.join("\n")).filter(|text| !is_blank(text))
        }
        Value::Object(map) if map.len() == 1 => map.values().next().and_then(scalar),
        _ => scalar(value),
    }
}

/// A list of strings from a list, a lone value, or a list written as JSON in a string.
pub(super) fn strings(value: Value) -> Vec<String> {
    match value {
        Value::Array(items) => items
            .into_iter()
            .flat_map(|item| if item.is_object() { strings(item) } else { scalar(&item).into_iter().collect() })
            .collect(),
        Value::Object(map) => {
            let mut fields = Fields::new(map);
            let named = fields.text(&["value", "id", "label"]);
            named.map_or_else(
                || fields.into_entries().flat_map(|(_, value)| strings(value)).collect(),
                |name| vec![name],
            )
        }
        Value::String(text) if text.starts_with("[\"") || text.starts_with("['") || text == "[]" => {
            loose::parse(&text).map_or_else(|_| vec![text], strings)
        }
        other => scalar(&other).into_iter().collect(),
    }
}
