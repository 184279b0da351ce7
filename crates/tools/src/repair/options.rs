//! Reads a question's options and sections. No option that has content is dropped.

use askform_core::{MAX_OPTIONS, shorten};
use serde_json::{Map, Value};

use super::fields::{Fields, is_blank, scalar};
use super::reading::Reading;
use super::{CONTEXTS, MAX_WRAPPERS, leftovers, shapes};
use crate::rejection::Rejection;

pub(super) const OPTION_LISTS: &[&str] = &["options", "choices", "items", "option", "enum"];
/// These hold the options only where a question has no others.
const SPARE_LISTS: &[&str] = &["suggestions", "followup", "alternatives", "values", "answers"];
const LABELS: &[&str] = &["label", "title", "text", "name", "option", "choice", "answer", "content", "suggest"];
const VALUES: &[&str] = &["value", "id", "key"];
const DESCRIPTIONS: &[&str] =
    &["description", "detail", "details", "desc", "explanation", "subtitle", "hint", "reason"];
const PREVIEWS: &[&str] = &["preview", "markdown", "code"];
const HEADINGS: &[&str] = &["heading", "section", "group", "title", "label", "name", "header"];
const DERIVED_LABEL_LENGTH: usize = 60;
/// Every option holds a copy of its heading.
const HEADING_LENGTH: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct AskedOption {
    /// Where it was in the call, for errors.
    pub path: String,
    /// Its index among the options as they were asked.
    pub position: usize,
    pub label: String,
    pub value: Option<String>,
    pub description: Option<String>,
    pub preview: Option<String>,
    pub tag: Option<String>,
    pub section: Option<String>,
    pub recommended: bool,
    pub is_default: bool,
    /// For a row: the value or label of the option that is recommended.
    pub suggestion: Option<String>,
}

#[derive(Default)]
pub(super) struct Options {
    reading: Reading,
    are_rows: bool,
    pub list: Vec<AskedOption>,
    pub sections: Vec<(String, String)>,
    /// They came as sections of items, which is how a list to tick is written.
    pub is_checklist: bool,
    pub warnings: Vec<String>,
}

/// Where in the call a value is.
#[derive(Clone, Copy)]
struct At<'a> {
    path: &'a str,
    section: Option<&'a str>,
    depth: usize,
}

impl<'a> At<'a> {
    fn within(self, path: &'a str) -> Self {
        Self { path, depth: self.depth + 1, ..self }
    }
}

pub(super) fn too_many() -> Rejection {
    Rejection::too_large("options: there are more than 10,000 in the call. Narrow them down, or split the call.")
}

impl AskedOption {
    pub(super) fn labelled(label: &str) -> Self {
        Self { label: label.to_owned(), ..Self::default() }
    }
}

impl Options {
    pub(super) fn take_from(fields: &mut Fields, prefix: &str, reading: Reading) -> Result<Self, Rejection> {
        let mut options = Self { reading, ..Self::default() };
        while let Some((name, list)) = fields.take_named(OPTION_LISTS) {
            options.add_list(list, At { path: &format!("{prefix}{name}"), section: None, depth: 0 })?;
        }
        // A lone answer is the model's own, and an object is a further question.
        let is_list = |value: &Value| {
            let is_tagged = reading.is_faithful
                && value.as_str().is_some_and(|text| text.contains("</") || shapes::is_structured(value));
            (is_tagged || value.as_array().is_some_and(|items| !items.is_empty()))
                && !shapes::holds(value, super::PROMPTS)
        };
        let is_choice = fields.peek(&["type"]).is_some_and(|kind| kind != "text");
        let spare = if is_choice { SPARE_LISTS } else { &SPARE_LISTS[..SPARE_LISTS.len() - 1] };
        if options.list.is_empty()
            && let Some((name, list)) = fields.take_nested(spare, is_list)
        {
            options.add_list(list, At { path: &format!("{prefix}{name}"), section: None, depth: 0 })?;
        }
        if let Some((name, sections)) = fields.take_named(&["sections", "groups"]) {
            let had_options = !options.list.is_empty();
            options.add_sections(sections, At { path: &format!("{prefix}{name}"), section: None, depth: 0 })?;
            options.is_checklist = !had_options && prefix.is_empty();
        }
        Ok(options)
    }

    pub(super) fn rows(list: Value, path: &str, reading: Reading) -> Result<Vec<AskedOption>, Rejection> {
        let mut rows = Self { reading, are_rows: true, ..Self::default() };
        rows.add_list(list, At { path, section: None, depth: 0 })?;
        Ok(rows.list)
    }

    /// A lone list under a name that nobody knew is the options of a question that has none.
    pub(super) fn take_unnamed(&mut self, fields: &mut Fields, prefix: &str) -> Result<(), Rejection> {
        const OTHERS: &[&str] = &["answers", "rows", "recommended", "recommendation", "examples", "tags"];
        if self.list.is_empty()
            && let Some((name, list)) = fields.take_lone_list(OTHERS)
        {
            self.add_list(list, At { path: &format!("{prefix}{}", shorten(&name, 40)), section: None, depth: 0 })?;
        }
        Ok(())
    }

    /// The context of a section, with whatever else it holds.
    fn section_context(&self, mut fields: Fields) -> Option<String> {
        let mut context = fields.text(CONTEXTS);
        if self.reading.is_faithful {
            leftovers::append(&mut context, leftovers::show(fields));
        }
        context
    }

    fn add_sections(&mut self, value: Value, at: At<'_>) -> Result<(), Rejection> {
        let mut fields = match shapes::unquoted(value, at.path)? {
            Value::Array(items) if at.depth <= MAX_WRAPPERS => {
                let mut items = items.into_iter().enumerate();
                return items.try_for_each(|(index, item)| {
                    self.add_sections(item, at.within(&format!("{}[{index}]", at.path)))
                });
            }
            Value::Object(map) => Fields::new(map),
            _ => return Ok(()),
        };
        if fields.has(OPTION_LISTS) && !fields.values().all(shapes::is_structured) {
            return self.add_group(fields, at);
        }
        if fields.has_text(VALUES) && fields.has_text(LABELS) && !fields.has(&["heading", "context"]) {
            return self.add_option(fields, at, None);
        }
        if let Some(heading) = fields.text(HEADINGS) {
            self.sections.extend(self.section_context(fields).map(|context| (heading, context)));
            return Ok(());
        }
        // Sections by heading or by number, or a wrapper around them.
        for (name, value) in fields.into_entries() {
            let (path, value) = (format!("{}.{}", at.path, shorten(&name, 40)), shapes::unquoted(value, at.path)?);
            let is_heading = shapes::names_its_value(&name);
            match value {
                Value::String(context) => self.sections.push((name, context)),
                Value::Array(_) if is_heading => {
                    self.add_list(value, At { section: Some(&name), ..at.within(&path) })?;
                }
                _ if at.depth <= MAX_WRAPPERS => self.add_sections(value, at.within(&path))?,
                _ => {}
            }
        }
        Ok(())
    }

    /// An object with a list of options, and perhaps a heading for them.
    fn add_group(&mut self, mut fields: Fields, at: At<'_>) -> Result<(), Rejection> {
        let heading = fields.text(HEADINGS);
        let heading = heading.map(|heading| shorten(&heading, HEADING_LENGTH).into_owned());
        while let Some((name, list)) = fields.take_named(OPTION_LISTS) {
            let path = format!("{}.{}", at.path, shorten(&name, 40));
            self.add_list(list, At { section: heading.as_deref().or(at.section), ..at.within(&path) })?;
        }
        let heading = heading.or(self.reading.is_faithful.then(String::new));
        self.sections.extend(heading.zip(self.section_context(fields)));
        Ok(())
    }

    fn add_list(&mut self, value: Value, at: At<'_>) -> Result<(), Rejection> {
        if at.depth > MAX_WRAPPERS {
            return Err(Rejection::at(at.path, "nested too deeply. Pass a flat list: [{\"label\": \"...\"}]."));
        }
        let items = match shapes::unquoted(value, at.path)? {
            // The whole list again, as JSON in its only item.
            Value::Array(mut items)
                if items.len() == 1
                    && items[0].as_str().is_some_and(|only| only.starts_with("[\"") || only.starts_with("[{")) =>
            {
                return self.add_list(items.remove(0), at.within(at.path));
            }
            Value::Array(items) => items,
            Value::String(text) => {
                let unclear =
                    || Rejection::at(at.path, "expected a list, not a sentence. Pass [{\"label\": \"...\"}, ...].");
                shapes::split_list(&text).ok_or_else(unclear)?.into_iter().map(Value::String).collect()
            }
            Value::Bool(_) => return Ok(()),
            other => return self.add_item(other, at, None),
        };
        if items.len() > MAX_OPTIONS {
            return Err(too_many());
        }
        self.list.reserve(items.len());
        let mut items = items.into_iter().enumerate();
        items.try_for_each(|(index, item)| self.add_item(item, at.within(&format!("{}[{index}]", at.path)), None))
    }

    /// `key` is the item's name in a map of options.
    fn add_item(&mut self, value: Value, at: At<'_>, key: Option<&str>) -> Result<(), Rejection> {
        let is_option =
            |fields: &Fields| [LABELS, VALUES, DESCRIPTIONS, PREVIEWS].iter().any(|names| fields.has_text(names));
        let fields = match value {
            Value::Array(_) => return self.add_list(value, At { section: key.or(at.section), ..at }),
            Value::Object(map) if key.is_none() && is_usual(&map) => return self.add_usual(map, at),
            Value::Object(map) => Fields::new(map),
            // White space is a real option where the question is which separator to use.
            Value::String(text)
                if self.reading.is_faithful && key.is_none() && !text.is_empty() && text.trim().is_empty() =>
            {
                return self.push(AskedOption { path: at.path.to_owned(), ..AskedOption::labelled(&text) });
            }
            // A label may itself be JSON, so only an encoded option is decoded.
            Value::String(_) => match shapes::unquoted(value.clone(), at.path) {
                Ok(Value::Object(map)) if Fields::new(map.clone()).has_text(&LABELS[..3]) => Fields::new(map),
                _ => Fields::of(if key.is_some_and(is_name) { "description" } else { "label" }, value),
            },
            Value::Bool(on) if key.is_some() => Fields::of("default", Value::Bool(on)),
            other => Fields::of(if key.is_some_and(is_name) { "description" } else { "label" }, other),
        };
        let is_described = fields.has(&["value", "id"]) || (fields.has(&["label"]) && fields.has(DESCRIPTIONS));
        if fields.peek(OPTION_LISTS).is_some_and(shapes::is_structured) && !is_described {
            let before = self.list.len();
            let mut fields = fields;
            let heading = fields.text(HEADINGS);
            self.add_group(fields.with("heading", heading.clone().into()), at)?;
            // With nothing under it, the heading was the option.
            return if self.list.len() == before {
                self.add_option(Fields::of("label", heading.into()), at, key)
            } else {
                Ok(())
            };
        }
        if is_option(&fields)
            || (key.is_some() && !fields.values().any(shapes::is_structured))
            || at.depth > MAX_WRAPPERS
        {
            return self.add_option(fields, at, key);
        }
        if at.path.ends_with(']') && fields.values().count() > 1 && !fields.values().any(shapes::is_structured) {
            return self.add_option(fields, at, key);
        }
        // Options by number or by name, or a wrapper around them.
        let mut entries: Vec<(String, Value)> = fields.into_entries().collect();
        entries.sort_by_cached_key(|(name, _)| name.parse::<usize>().map_or(0, |number| number.saturating_add(1)));
        entries.into_iter().try_for_each(|(name, value)| {
            let is_key = shapes::names_its_value(&name);
            self.add_item(value, at.within(&format!("{}.{}", at.path, shorten(&name, 40))), is_key.then_some(&name))
        })
    }

    /// What [`Self::add_option`] makes of such an option, without trying every other name for each field.
    fn add_usual(&mut self, map: Map<String, Value>, at: At<'_>) -> Result<(), Rejection> {
        let section = at.section.map(|heading| shorten(heading, HEADING_LENGTH).into_owned());
        let mut option = AskedOption { path: at.path.to_owned(), section, ..AskedOption::default() };
        for (name, value) in map {
            let Value::String(text) = value else { continue };
            match &*name {
                "label" => option.label = text,
                "value" => option.value = Some(text),
                "description" => option.description = Some(text),
                "preview" => option.preview = Some(text),
                _ => option.tag = Some(text),
            }
        }
        option.description.take_if(|text| *text == option.label);
        self.push(option)
    }

    fn add_option(&mut self, mut fields: Fields, at: At<'_>, key: Option<&str>) -> Result<(), Rejection> {
        let label = fields.text(LABELS);
        let mut option = AskedOption {
            path: at.path.to_owned(),
            suggestion: self.are_rows.then(|| fields.text(&["recommended", "recommendation", "default"])).flatten(),
            label: String::new(),
            position: 0,
            value: self
                .reading
                .is_faithful
                .then(|| fields.blank_text(&["value"]))
                .flatten()
                .or_else(|| fields.text(VALUES))
                .or(key.map(str::to_owned)),
            description: fields
                .text(DESCRIPTIONS)
                .or_else(|| fields.text(LABELS))
                .filter(|text| Some(text) != label.as_ref()),
            preview: fields.text(PREVIEWS),
            tag: fields.text(&["tag", "severity", "priority", "badge"]),
            section: fields
                .text(&["section", "group", "category"])
                .or(at.section.map(|heading| shorten(heading, HEADING_LENGTH).into_owned())),
            recommended: fields.flag(&["recommended", "isrecommended", "recommend"]).unwrap_or(false),
            is_default: fields.flag(&["default", "isdefault", "checked", "preselected"]).unwrap_or(false),
        };
        option.description = option
            .description
            .into_iter()
            .chain(fields.text(&["items"]))
            .reduce(|text, items| format!("{text}\n{items}"));
        let label = label.or(option.value.clone()).or_else(|| option.description.take());
        if label.is_some() && self.reading.is_faithful {
            self.warnings.extend(leftovers::warnings(&fields, &format!("{}.", at.path)));
            let (blocks, lines): (Vec<_>, Vec<_>) =
                leftovers::show(std::mem::take(&mut fields)).into_iter().partition(|it| leftovers::is_block(it));
            leftovers::append(&mut option.preview, blocks);
            option.description = option.description.into_iter().chain(lines).reduce(|text, line| text + "\n" + &line);
        }
        let label = label.or_else(|| {
            let rest: Vec<String> =
                fields.values().map(|value| scalar(value).unwrap_or_else(|| value.to_string())).collect();
            let first_line = option
                .preview
                .iter()
                .flat_map(|text| text.lines())
                .find(|line| line.contains(char::is_alphanumeric) && !line.starts_with("```"));
            let derived =
                first_line.or(option.preview.as_deref()).map(|line| shorten(line, DERIVED_LABEL_LENGTH).into_owned());
            Some(rest.join(" · ")).filter(|rest| !rest.is_empty()).or(derived).or(option.tag.clone())
        });
        label.map_or(Ok(()), |label| self.push(AskedOption { label, ..option }))
    }

    fn push(&mut self, option: AskedOption) -> Result<(), Rejection> {
        if self.list.len() == MAX_OPTIONS {
            return Err(too_many());
        }
        self.list.push(AskedOption { position: self.list.len(), ..option });
        Ok(())
    }
}

/// An option as the schema has it, with nothing to repair. Long lists are made of these.
fn is_usual(map: &Map<String, Value>) -> bool {
    let is_known = |name: &str| matches!(name, "label" | "value" | "description" | "preview" | "tag");
    map.keys().any(|name| name == "label")
        && map.iter().all(|(name, value)| is_known(name) && value.as_str().is_some_and(|text| !is_blank(text)))
}

/// In `{"Postgres": "Already deployed"}` the key is the label. In `{"a": "Postgres"}` it only counts.
fn is_name(key: &str) -> bool {
    key.chars().nth(1).is_some()
}
