//! The name under which a form's records are stored.

use askform_form::internal::Paper;
use askform_form::{Form, Kind, Sheet};

use crate::tools::Tool;

const SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// The same for two calls with the same questions and options in the same order, so their indices agree.
pub fn key(tool: Tool, form: &Form) -> String {
    let mut hash = SEED;
    let mut add = |texts: &[Option<&str>]| hash = texts.iter().fold(hash, |hash, text| mix(hash, text.unwrap_or("")));
    add(&[Some(tool.name()), form.title.as_deref(), form.context.as_deref(), form.source.as_deref()]);
    for question in &form.questions {
        let kind = match question.kind {
            Kind::Radio => "Radio",
            Kind::Checkbox => "Checkbox",
            Kind::Text => "Text",
            Kind::Rank => "Rank",
        };
        let defaults: Vec<String> = question.default_choices.iter().map(usize::to_string).collect();
        let shape = format!("{kind}[{}]", defaults.join(", "));
        add(&[
            Some(&question.id),
            Some(&question.prompt),
            Some(&shape),
            question.context.as_deref(),
            question.default_text.as_deref(),
        ]);
        for choice in &question.choices {
            add(&[Some(&choice.value), Some(&choice.label), choice.description.as_deref(), choice.preview.as_deref()]);
        }
        for section in &question.sections {
            add(&[Some(&section.heading), section.context.as_deref()]);
        }
    }
    format!("{hash:016x}")
}

/// The same, where the lines of a document and the options of rows have to agree too.
pub(crate) fn key_of(tool: Tool, sheet: &Sheet) -> String {
    let mut key = key(tool, sheet.form());
    for question in 0..sheet.form().questions.len() {
        let options =
            sheet.grid(question).into_iter().flat_map(|grid| grid.options.iter().map(|option| &*option.label));
        for text in options.chain(sheet.paper(question).map(Paper::text)) {
            key = format!("{:016x}", mix(mix(SEED, &key), text));
        }
    }
    key
}

/// A file name for any text.
pub(crate) fn digest(text: &str) -> String {
    format!("{:016x}", mix(SEED, text))
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
fn mix(hash: u64, text: &str) -> u64 {
    text.bytes().chain([0]).fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
