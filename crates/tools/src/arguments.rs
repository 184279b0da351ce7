//! A form as the arguments of `ask_rich_questions` that ask it, whichever tool it came from.

use askform_core::{Choice, Form, Format, Label, Question, Text};
use serde_json::{Value, json};

use crate::details::QuestionType;

pub fn arguments(form: &Form) -> Value {
    let questions: Value = form.questions.iter().map(|it| question(form, it)).collect();
    let context = form.whole_context().or_else(|| form.source.clone());
    without_empty(json!({ "title": form.title.as_deref(), "context": context.as_deref(), "questions": questions }))
}

fn question(form: &Form, question: &Question) -> Value {
    let values = |of: &Question, choices: &[usize]| -> Vec<Value> {
        choices.iter().map(|&choice| of.choices()[choice].value.given().into()).collect()
    };
    let mut listed: Vec<(usize, &Choice)> = question.choices().iter().enumerate().collect();
    listed.sort_by_cached_key(|(_, choice)| choice.position);
    let listed = listed.into_iter().map(|(index, choice)| {
        let suggested = question.rows().and_then(|rows| Some(rows.options[rows.suggested[index]?].value.given()));
        option(choice, question.section_of(index).map(|section| &*section.heading), suggested)
    });
    let (options, rows): (Value, Value) = match question.rows() {
        Some(rows) => {
            // Each row names its own recommendation.
            let plain = |choice: &Choice| option(&Choice { recommended: false, ..choice.clone() }, None, None);
            (rows.options.iter().map(plain).collect(), listed.collect())
        }
        None => (listed.collect(), Value::Null),
    };
    let (min, max) = match (question.format(), question.limits()) {
        (Some(Format::Number(bounds)), _) => (json!(bounds.min), json!(bounds.max)),
        (_, (min, max)) => (json!(min), json!(max)),
    };
    let default = match question.default_text() {
        Some(_) if question.format() == Some(Format::Secret) => Vec::new(),
        Some(text) => vec![text.given().into()],
        None => values(question, question.default_choices()),
    };
    let when = question.when.as_ref().map(|when| {
        let parent = &form.questions[when.question];
        let mut is = values(parent, &when.choices);
        is.extend(when.texts.iter().map(Label::given).chain(when.other.then_some("Other")).map(Value::from));
        json!({ "id": parent.id.given(), "is": is })
    });
    let sections = question.sections().iter().filter(|section| section.context.is_some());
    let sections: Value =
        sections.map(|it| json!({ "heading": &*it.heading, "context": it.context.as_deref() })).collect();
    let traits = question.traits();
    without_empty(json!({
        "id": question.id.given(),
        "question": question.prompt.given(),
        "header": (!question.is_header_made_up).then_some(&*question.header),
        "type": QuestionType::from(&question.shape),
        "context": question.context.as_ref().map(Text::given),
        "options": options,
        "rows": rows,
        "sections": sections,
        "default": default,
        "required": question.required,
        "allowOther": (traits.picks_one || traits.picks_many).then(|| question.has_other()),
        "placeholder": question.placeholder.as_deref(),
        "format": question.format().map(Format::name),
        "min": min,
        "max": max,
        "document": question.document.as_ref().map(askform_core::Document::text),
        "when": when,
    }))
}

fn option(choice: &Choice, section: Option<&str>, suggested: Option<&str>) -> Value {
    without_empty(json!({
        "label": choice.label.given(),
        "value": choice.value.given(),
        "description": choice.description.as_deref(),
        "preview": choice.preview.as_deref(),
        "tag": choice.tag.as_deref(),
        "section": section,
        "recommended": suggested.map_or(json!(choice.recommended.then_some(true)), Value::from),
    }))
}

fn without_empty(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty()));
    }
    object
}
