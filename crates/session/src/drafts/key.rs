//! The name under which a form's records are stored.

use askform_core::Document;

use crate::AskedForm;

const SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// The same for two forms with the same questions and options in the same order, so their indices agree.
pub(crate) fn key_of(AskedForm { tool, form }: &AskedForm) -> String {
    let mut hash = SEED;
    let mut add = |texts: &[Option<&str>]| hash = texts.iter().fold(hash, |hash, text| mix(hash, text.unwrap_or("")));
    add(&[Some(tool.name()), form.title.as_deref(), form.context.as_deref(), form.source.as_deref()]);
    for question in &form.questions {
        // These names are part of every key that has been stored.
        let kind = match question.traits().name {
            "radio" => "Radio",
            "checkbox" | "rows" => "Checkbox",
            "text" => "Text",
            "rank" => "Rank",
            name => name,
        };
        let defaults: Vec<String> = question.default_choices().iter().map(usize::to_string).collect();
        let shape = format!("{kind}[{}]", defaults.join(", "));
        add(&[
            Some(&question.id),
            Some(&question.prompt),
            Some(&shape),
            question.context.as_deref(),
            question.default_text().map(|text| &**text),
        ]);
        for choice in question.choices() {
            add(&[Some(&choice.value), Some(&choice.label), choice.description.as_deref(), choice.preview.as_deref()]);
        }
        for section in question.sections() {
            add(&[Some(&section.heading), section.context.as_deref()]);
        }
    }
    let mut key = format!("{hash:016x}");
    for question in &form.questions {
        let options = question.rows().into_iter().flat_map(|rows| rows.options.iter().map(|option| &*option.label));
        for text in options.chain(question.document.as_ref().map(Document::text)) {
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
