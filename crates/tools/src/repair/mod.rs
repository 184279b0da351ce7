//! One reading of a call for all tools. It accepts any shape whose meaning is plain, and names the path and the
//! fix for any that is not. Answers and timers are ignored, and any other field that it does not know is shown.

mod catch_all;
mod condition;
mod escapes;
mod extras;
mod fields;
mod leftovers;
pub mod loose;
mod options;
mod reading;
mod shapes;

use std::collections::BTreeSet;

use askform_core::{MAX_OPTIONS, MAX_QUESTIONS, shorten};
use serde_json::Value;

use self::condition::condition;
pub(crate) use self::extras::Extras;
use self::fields::{Fields, strings};
pub(crate) use self::options::AskedOption;
use self::options::{OPTION_LISTS, Options};
pub use self::reading::Reading;
use self::shapes::normalize;
pub use self::shapes::one_or_many;
use crate::Code;
use crate::details::QuestionType;
use crate::rejection::Rejection;

const QUESTION_LISTS: &[&str] = &["questions", "questionlist", "prompts", "fields", "steps"];
const PROMPTS: &[&str] = &["question", "prompt", "questiontext", "text", "message", "query", "q", "ask"];
const CONTEXTS: &[&str] =
    &["context", "summary", "description", "details", "detail", "background", "body", "help", "steps"];
const MAX_WRAPPERS: usize = 16;
/// Every question that has no text of its own holds a copy of this much of the title.
const BORROWED_TITLE: usize = 2000;
const DEFAULTS: &[&str] = &["default", "defaults", "defaultvalue", "preselected", "initial"];
const TYPES: &[&str] = &["type", "kind", "questiontype", "inputtype", "mode"];
const PANELS: [&str; 7] = ["info", "information", "panel", "note", "markdown", "display", "divider"];
const SEVERAL: [&str; 6] =
    ["all that apply", "select multiple", "one or more", "pick several", "select any", "choose multiple"];

/// A call as its author meant it, before any tool's own rules.
#[derive(Debug, Default)]
pub(crate) struct Asked {
    pub reading: Reading,
    /// The tool's result can report rows, documents and formats.
    takes_extras: bool,
    /// What was not understood, and has been shown or left out instead.
    pub warnings: Vec<String>,
    pub switches: Switches,
    /// Panels that ask nothing, until the question that they belong to has been read.
    panels: Vec<AskedQuestion>,
    pub title: Option<String>,
    pub context: Option<String>,
    pub submit_label: Option<String>,
    pub timestamp: Option<String>,
    pub questions: Vec<AskedQuestion>,
}

#[derive(Debug, Default)]
pub(crate) struct AskedQuestion {
    /// Where it was in the call, for errors.
    pub path: String,
    pub id: Option<String>,
    pub prompt: String,
    pub kind: QuestionType,
    pub header: Option<String>,
    pub context: Option<String>,
    pub options: Vec<AskedOption>,
    /// Headings, each with its context.
    pub sections: Vec<(String, String)>,
    pub default: Vec<String>,
    /// The default as the text of an editor, where that is not simply its lines.
    pub default_text: Option<String>,
    pub required: Option<bool>,
    pub allow_other: Option<bool>,
    pub placeholder: Option<String>,
    pub min: Option<usize>,
    pub max: Option<usize>,
    /// An earlier question's id, and the values that show this one.
    pub when: Option<(String, Vec<String>)>,
    /// The value and the label of the option that became the Other row.
    pub catch_all: Vec<String>,
    pub extras: Extras,
    /// It came with an empty list of options, and no type that says that it is text.
    pub has_empty_list: bool,
}

pub(crate) fn read(mut args: Value, reading: Reading, takes_extras: bool) -> Result<Asked, Rejection> {
    let mut asked = Asked { reading, takes_extras: takes_extras && reading.has_extras, ..Asked::default() };
    if reading.is_faithful {
        escapes::mend(&mut args);
    }
    asked.collect(args, "arguments", None, 0)?;
    asked.place_panels();
    if asked.questions.is_empty() {
        let fix = "questions: there are none. Pass at least one, such as [{\"question\": \"Which port?\"}].";
        return Err(Rejection::new(Code::NoQuestions, fix));
    }
    if asked.questions.iter().map(|question| question.options.len().max(question.extras.rows.len())).sum::<usize>()
        > MAX_OPTIONS
    {
        return Err(options::too_many());
    }
    Ok(asked)
}

/// What a call says about how it is to be asked. It is no part of the form.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switches {
    pub waits: Option<bool>,
    pub allows_delegate: Option<bool>,
}

pub(crate) fn switches(json: &str) -> Switches {
    let mut asked = Asked::default();
    if json.contains("wait")
        && let Ok(arguments) = loose::parse(json)
    {
        let _ = asked.collect(arguments, "arguments", None, 0);
    }
    asked.switches
}

impl Asked {
    /// Finds the questions in `value`. `key` is its name in a map of questions, and serves as an id.
    fn collect(&mut self, value: Value, path: &str, key: Option<&str>, depth: usize) -> Result<(), Rejection> {
        if depth > MAX_WRAPPERS {
            return Err(Rejection::at(path, "nested too deeply. Pass {\"questions\": [{\"question\": \"...\"}]}."));
        }
        match shapes::unquoted(value, path)? {
            Value::Null | Value::Bool(_) => Ok(()),
            Value::Array(items) => {
                let path = if path == "arguments" { "questions" } else { path };
                let mut items = items.into_iter().enumerate();
                items.try_for_each(|(index, item)| self.collect(item, &format!("{path}[{index}]"), None, depth + 1))
            }
            Value::Object(map) => self.collect_object(Fields::new(map), path, key, depth),
            text => self.push(Fields::of("question", text), path, key),
        }
    }

    fn collect_object(
        &mut self,
        mut fields: Fields,
        path: &str,
        key: Option<&str>,
        depth: usize,
    ) -> Result<(), Rejection> {
        let inner = |name: &str| {
            if path == "arguments" { shorten(name, 40).into_owned() } else { format!("{path}.{}", shorten(name, 40)) }
        };
        if !path.ends_with(']') {
            let Switches { waits, allows_delegate } = &mut self.switches;
            *waits = waits.or(fields.flag(&["wait"]));
            *allows_delegate = allows_delegate.or(fields.flag(&["allowdelegate"]));
        }
        let has_prompt = fields.has_text(PROMPTS);
        let list = fields
            .take_named(if has_prompt { &QUESTION_LISTS[..2] } else { QUESTION_LISTS })
            .or_else(|| fields.take_nested(QUESTION_LISTS, |value| shapes::holds(value, PROMPTS)))
            .or_else(|| fields.take_nested(PROMPTS, |value| shapes::holds(value, PROMPTS)));
        if let Some((name, list)) =
            list.filter(|(_, list)| !has_prompt || list.as_array().is_none_or(|items| !items.is_empty()))
        {
            // A question beside a list of them is a heading, unless it has options of its own.
            let list = shapes::unquoted(list, &inner(&name))?;
            if list.is_string() && !has_prompt && fields.has(OPTION_LISTS) {
                return self.push(fields.with("question", list), path, key);
            } else if has_prompt && fields.has(OPTION_LISTS) {
                self.push(fields, path, key)?;
            } else {
                self.title = self.title.take().or(fields.text(&["title", "header", "heading"]));
                self.take_context(fields);
            }
            return self.collect(list, &inner(&name), None, depth + 1);
        }
        let wraps = fields.values().any(|value| shapes::holds(value, PROMPTS) || shapes::holds(value, QUESTION_LISTS));
        let is_labelled = fields.has_text(&["header", "title", "label"]) && depth > 0;
        if has_prompt || (!wraps && (is_labelled || fields.has(OPTION_LISTS) || fields.has(&["sections"]))) {
            return self.push(fields, path, key);
        }
        // A wrapper, or questions by id. In a wrapper the plain strings are such things as the tool's name.
        let is_wrapper = depth == 0 || path.ends_with(']') || fields.values().any(shapes::is_structured);
        self.title = self.title.take().or(fields.text(&["title"]));
        self.context = self.context.take().or(fields.text(&["context"]));
        let before = self.questions.len() + self.panels.len();
        let had_content = fields.values().next().is_some();
        for (name, value) in fields.into_entries() {
            let is_ignored = matches!(normalize(&name).as_str(), "answers" | "metadata" | "annotations");
            if !is_ignored && (!is_wrapper || shapes::is_structured(&value)) {
                let is_id = shapes::names_its_value(&name);
                self.collect(value, &inner(&name), is_id.then_some(&name), depth + 1)?;
            } else if !is_ignored && self.reading.is_faithful {
                let field = Fields::of(&name, value);
                self.warnings.extend(leftovers::warnings(&field, ""));
                leftovers::append(&mut self.context, leftovers::show(field));
            }
        }
        if had_content && path.ends_with(']') && self.questions.len() + self.panels.len() == before {
            return Err(no_prompt(path));
        }
        Ok(())
    }

    /// What stands beside a list of questions.
    fn take_context(&mut self, mut fields: Fields) {
        let (context, heading) = (fields.paragraphs(CONTEXTS), fields.text(PROMPTS));
        if self.reading.is_faithful {
            self.warnings.extend(leftovers::warnings(&fields, ""));
            leftovers::append(&mut self.context, heading.into_iter().chain(context).chain(leftovers::show(fields)));
        } else {
            self.context = self.context.take().or(context).or(heading);
        }
    }

    /// Panels after the last question join it. Where there is no question, they are what is asked.
    fn place_panels(&mut self) {
        match self.questions.last_mut() {
            Some(last) => {
                leftovers::append(&mut last.context, self.panels.drain(..).flat_map(AskedQuestion::into_paragraphs));
            }
            None => self.questions.append(&mut self.panels),
        }
    }

    fn push(&mut self, mut fields: Fields, path: &str, key: Option<&str>) -> Result<(), Rejection> {
        if self.questions.len() + self.panels.len() == MAX_QUESTIONS {
            return Err(Rejection::too_large("questions: there are more than 100. Split them over several calls."));
        }
        let prefix = if path == "arguments" { String::new() } else { format!("{path}.") };
        let has_list = fields.has(OPTION_LISTS);
        let mut options = Options::take_from(&mut fields, &prefix, self.reading)?;
        self.warnings.append(&mut options.warnings);
        let id = fields.text(&["id", "questionid", "key", "name"]).or(key.map(str::to_owned));
        let header = fields.text(&["header", "tab", "shortlabel", "topic"]);
        let prompt = fields.text(PROMPTS).or_else(|| fields.text(&["title", "label", "heading"])).or(header.clone());
        let mut context = fields.paragraphs(CONTEXTS);
        let Some(prompt) = prompt
            .or_else(|| context.take())
            .or_else(|| Some(shorten(self.title.as_ref()?, BORROWED_TITLE).into_owned()))
            .or(id.clone())
        else {
            let is_blank = options.list.is_empty();
            return if is_blank { Ok(()) } else { Err(no_prompt(path)) };
        };
        if path == "arguments" {
            self.title = fields.text(&["title"]);
        }
        self.submit_label = self.submit_label.take().or(fields.text(&["submitlabel"]));
        self.timestamp = self.timestamp.take().or(fields.text(&["timestamp"]));

        let extras = if self.takes_extras {
            Extras::take_from(&mut fields, !options.list.is_empty(), &prefix)?
        } else {
            Extras::default()
        };
        let mut question = AskedQuestion {
            extras,
            path: prefix,
            id,
            prompt,
            header: header.or_else(|| fields.text(&["label", "title"])),
            context,
            default_text: exact_default(&fields),
            default: fields.take(DEFAULTS).map(strings).unwrap_or_default(),
            required: fields.flag(&["required", "isrequired"]).or(fields.flag(&["optional"]).map(|optional| !optional)),
            allow_other: fields.flag(&[
                "allowother",
                "allowfreeform",
                "allowcustom",
                "allowfreetext",
                "custom",
                "isother",
                "other",
            ]),
            placeholder: fields.text(&["placeholder", "hint"]),
            min: fields.count(&["min", "minselections", "minselect", "minitems"]),
            max: fields.count(&["max", "maxselections", "maxselect", "maxitems"]).filter(|&max| max > 0),
            ..AskedQuestion::default()
        };
        question.when = fields
            .take(&["when", "showif", "dependson"])
            .map(|when| condition(when, &question.path))
            .transpose()?
            .flatten();
        let named_type = fields.text(TYPES).map(|name| normalize(&name)).unwrap_or_default();
        if !self.reading.is_faithful {
            question.settle_kind(&named_type, &mut fields, options);
            self.questions.push(AskedQuestion { default_text: None, ..question });
            return Ok(());
        }
        let has_document = question.extras.document.is_some() || question.extras.file.is_some();
        let is_panel = options.list.is_empty() && PANELS.contains(&&*named_type) && !has_document;
        if !is_panel && question.extras.format.is_none() {
            options.take_unnamed(&mut fields, &question.path)?;
        }
        let words = [Some(&question.prompt), question.context.as_ref()]
            .into_iter()
            .flatten()
            .map(|it| shorten(it, 400).to_lowercase());
        options.is_checklist |= words.into_iter().any(|words| SEVERAL.iter().any(|phrase| words.contains(phrase)));
        question.settle_kind(&named_type, &mut fields, options);
        question.has_empty_list =
            has_list && question.options.is_empty() && named_type != "text" && question.extras.format.is_none();
        if self.takes_extras && question.kind == QuestionType::Radio {
            question.extras.take_rows(&mut fields, &question.path, self.reading)?;
        }
        self.warnings.extend(leftovers::warnings(&fields, &question.path));
        leftovers::append(&mut question.context, leftovers::show(fields));
        if is_panel {
            self.panels.push(question);
            return Ok(());
        }
        let own = question.context.take();
        leftovers::append(
            &mut question.context,
            self.panels.drain(..).flat_map(AskedQuestion::into_paragraphs).chain(own),
        );
        self.questions.push(question);
        Ok(())
    }
}

impl AskedQuestion {
    /// Options decide over a type that has no use for them, so that none is lost.
    fn settle_kind(&mut self, name: &str, fields: &mut Fields, options: Options) {
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let multiple =
            fields.flag(&["multiselect", "multiple", "allowmultiple", "multi", "ismultiselect", "multiplechoice"]);
        let implied = name.is_empty() && (options.is_checklist || self.min > Some(1) || self.max > Some(1));
        (self.options, self.sections) = (options.list, options.sections);
        if self.options.is_empty() && has(&["yesno", "bool", "confirm"]) {
            self.options =
                vec![AskedOption::labelled("Yes"), AskedOption { position: 1, ..AskedOption::labelled("No") }];
        }
        self.kind = if self.options.is_empty() {
            QuestionType::Text
        } else if has(&["rank", "order", "sort", "priorit"]) {
            QuestionType::Rank
        } else if multiple == Some(true)
            || name.contains("check")
            || multiple.unwrap_or(implied || (has(&["multi", "many"]) && !has(&["line"])))
        {
            QuestionType::Checkbox
        } else {
            QuestionType::Radio
        };
        let recommended: BTreeSet<String> =
            fields.take(&["recommended", "recommendation"]).into_iter().flat_map(strings).collect();
        let mut unnamed = recommended.clone();
        for option in &mut self.options {
            for name in option.value.iter().chain([&option.label]) {
                option.recommended |= recommended.contains(name);
                unnamed.remove(name);
            }
        }
        // It may be advice in words.
        unnamed.retain(|advice| !["true", "false"].contains(&&**advice));
        *fields = std::mem::take(fields).with("recommended", unnamed.into_iter().collect());
    }

    fn into_paragraphs(self) -> impl Iterator<Item = String> {
        let heading = self.header.filter(|header| *header != self.prompt);
        heading.into_iter().chain([self.prompt]).chain(self.context)
    }

    /// Turns a last option such as "Other (please specify)" into the Other row, where the question may have one.
    pub(crate) fn absorb_catch_all(&mut self, reading: Reading) {
        if self.kind == QuestionType::Rank || self.allow_other == Some(false) {
            return;
        }
        // Among the others, such a word is a name: of a branch, say.
        let is_in_place = |&index: &usize| !reading.is_strict || index + 1 == self.options.len();
        let Some(index) = self.options.iter().rposition(AskedOption::is_catch_all).filter(is_in_place) else { return };
        let option = self.options.remove(index);
        self.allow_other = Some(true);
        self.placeholder = self.placeholder.take().or(option.description);
        self.catch_all = option.value.into_iter().chain([option.label]).collect();
        if self.options.is_empty() {
            self.kind = QuestionType::Text;
        }
    }
}

/// Reading it as a list would take a string of JSON apart, and drop blank lines.
fn exact_default(fields: &Fields) -> Option<String> {
    let Some(default) = fields.peek(DEFAULTS) else { return fields.blank_text(DEFAULTS) };
    let lines: Option<Vec<&str>> = one_or_many(default).iter().map(Value::as_str).collect();
    Some(lines?.join("\n"))
}

fn no_prompt(path: &str) -> Rejection {
    Rejection::at(path, "the question has no text. Add \"question\": \"...\".")
}
