//! One question as flat elicitation fields, and their values as entries in the sheet.
//!
//! No field has a `default`: a client would send it back untouched, and it would pass for the user's decision.
//! The description says what stands if the field is left empty.

use askform_form::{Answer, AnswerState, Choice, Field, Kind, Label, Lang, Question, Sheet};
use serde_json::{Value, json};

/// Typed alone, this empties a field, as in the one-prompt presenter.
const CLEAR: &str = "-";
/// A client may cut a field's description at the end of its line.
const SHORT_PROMPT: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// As in 2025-06-18: no multiple choice, and titles in `enumNames`.
    Scalars,
    Lists,
}

impl Dialect {
    /// `options` are values with their titles.
    pub(super) fn choose_one(
        self,
        title: &str,
        description: Option<&str>,
        options: impl Iterator<Item = (String, String)>,
    ) -> Value {
        let mut field = field("string", title, description);
        if self == Self::Lists {
            field["oneOf"] = titled(options);
        } else {
            let (values, titles): (Vec<_>, Vec<_>) = options.unzip();
            (field["enum"], field["enumNames"]) = (values.into(), titles.into());
        }
        field
    }
}

pub(super) struct Fields<'a> {
    pub index: usize,
    pub question: &'a Question,
    /// As it stands before this round.
    pub answer: &'a Answer,
    pub lang: Lang,
    pub dialect: Dialect,
}

impl Fields<'_> {
    /// The question with its context and its previews, unless its field says it all.
    pub(super) fn introduction(&self, problem: Option<String>) -> Option<String> {
        let Question { header, prompt, context, sections, choices, .. } = self.question;
        let mut parts = vec![format!("{header}: {prompt}")];
        parts.extend(context.iter().map(ToString::to_string));
        parts.extend(sections.iter().filter_map(|it| Some(format!("{}: {}", it.heading, it.context.as_ref()?))));
        parts.extend(choices.iter().filter_map(|it| Some(format!("{}:\n{}", it.label, it.preview.as_ref()?))));
        parts.extend(problem.map(|problem| format!("! {problem}")));
        (parts.len() > 1 || prompt.contains('\n') || prompt.chars().count() > SHORT_PROMPT).then(|| parts.join("\n\n"))
    }

    pub(super) fn schemas(&self) -> Vec<(String, Value)> {
        let Self { question, answer, lang, dialect, .. } = *self;
        let (id, header, description) = (question.id.to_string(), &*question.header, self.description());
        let options = question.choices.iter().map(|choice| (choice.value.to_string(), self.title(choice)));
        let mut fields = match (question.kind, dialect) {
            (Kind::Text, _) => vec![(id, text_field(lang, header, Some(&description), answer.text.as_deref()))],
            (Kind::Radio, _) => vec![(id, dialect.choose_one(header, Some(&description), options))],
            (Kind::Checkbox, Dialect::Lists) => {
                let mut list = field("array", header, Some(&description));
                list["items"] = json!({ "anyOf": titled(options) });
                vec![(id, list)]
            }
            (Kind::Checkbox, Dialect::Scalars) => self.per_choice(&field("boolean", "", Some(&description))),
            (Kind::Rank, _) => {
                let count = question.choices.len();
                let mut place = field("integer", "", Some(&format!("{description} · 1–{count}")));
                (place["minimum"], place["maximum"]) = (1.into(), count.into());
                self.per_choice(&place)
            }
        };
        let about = |key: &str| format!("{header}: {}", lang.text(key));
        if question.min == Some(0) {
            // An empty list may be untouched, so "none" needs a field of its own.
            fields.push((self.name("none"), field("boolean", &about("recap.none"), None)));
        }
        if question.has_other() {
            fields.push((self.name("other"), text_field(lang, &about("row.other"), None, answer.text.as_deref())));
        }
        fields.push((self.name("note"), text_field(lang, &about("row.note"), None, answer.note.as_deref())));
        fields
    }

    /// Enters what the user filled in. What they left empty stays as it was, a default included.
    pub(super) fn enter(&self, content: &Value, sheet: &mut Sheet) {
        let Self { index, question, answer, .. } = *self;
        if let Some(note) = typed_text(&content[self.name("note")], answer.note.as_deref()) {
            sheet.set_text(Field::QuestionNote(index), note);
        }
        let text_name = if question.kind == Kind::Text { question.id.to_string() } else { self.name("other") };
        let takes_text = question.kind == Kind::Text || question.has_other();
        let text = typed_text(&content[text_name], answer.text.as_deref()).filter(|_| takes_text);
        if let Some(text) = text {
            sheet.set_text(Field::Answer(index), text);
        }
        let chosen = self.chosen(content);
        let chose_none = question.min == Some(0) && content[self.name("none")] == true;
        if chose_none || !chosen.is_empty() || text.is_some() {
            // Text alone replaces what a default had ticked, but not what the user ticked in an earlier round.
            let keeps_ticks = question.kind == Kind::Checkbox && answer.state == AnswerState::Answered;
            if chose_none || !chosen.is_empty() || !keeps_ticks {
                sheet.choose(index, &chosen);
            }
            // If this fails, the sheet reports the problem, and the question is asked again.
            let _ = sheet.confirm(index);
        }
    }

    fn chosen(&self, content: &Value) -> Vec<usize> {
        let given = &content[&*self.question.id];
        let given = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
        let own_field = |choice: usize| &content[self.choice_name(choice)];
        let mut choices = self.listed();
        if self.question.kind == Kind::Rank {
            let place = |&choice: &usize| own_field(choice).as_u64().filter(|&place| place > 0);
            if !choices.iter().any(|choice| place(choice).is_some()) {
                return Vec::new();
            }
            // The options without a number keep their order, in the places that are left.
            let (mut placed, mut order): (Vec<usize>, Vec<usize>) = choices.iter().partition(|it| place(it).is_some());
            placed.sort_by_key(place);
            let mut free = 0;
            for choice in placed {
                let wanted = place(&choice).and_then(|place| usize::try_from(place - 1).ok()).unwrap_or(usize::MAX);
                let at = wanted.clamp(free, order.len());
                order.insert(at, choice);
                free = at + 1;
            }
            return order;
        }
        let is_named = |choice: usize| given.iter().any(|value| *value == *self.question.choices[choice].value);
        choices.retain(|&choice| is_named(choice) || *own_field(choice) == true);
        choices
    }

    /// The choices in the order in which they are offered.
    fn listed(&self) -> Vec<usize> {
        let is_ranked = self.question.kind == Kind::Rank && !self.answer.selected.is_empty();
        if is_ranked { self.answer.selected.clone() } else { (0..self.question.choices.len()).collect() }
    }

    fn per_choice(&self, template: &Value) -> Vec<(String, Value)> {
        let with_title = |choice: usize| {
            let mut field = template.clone();
            field["title"] = format!("{}: {}", self.question.header, self.title(&self.question.choices[choice])).into();
            (self.choice_name(choice), field)
        };
        self.listed().into_iter().map(with_title).collect()
    }

    fn description(&self) -> String {
        let Self { question, answer, lang, .. } = *self;
        let standing: Vec<&str> = answer.selected.iter().map(|&choice| &*question.choices[choice].label).collect();
        let origin = lang.text(if answer.state == AnswerState::Default { "recap.default" } else { "row.answer" });
        let parts = [
            Some(Label::new(&question.prompt).to_string()),
            question.placeholder.as_ref().map(ToString::to_string),
            (!question.required).then(|| lang.text("status.optional").to_owned()),
            question.min.filter(|&min| min > 0).map(|min| lang.fill("status.atLeast", &[("n", &min)])),
            question.max.map(|max| lang.fill("status.atMost", &[("n", &max)])),
            (!standing.is_empty()).then(|| format!("{origin}: {}", standing.join(", "))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn title(&self, choice: &Choice) -> String {
        let parts = [
            Some(choice.label.to_string()),
            choice.tag.as_ref().map(|tag| format!("[{tag}]")),
            choice.recommended.then(|| format!("({})", self.lang.text("row.recommended"))),
            choice.description.as_ref().map(|description| format!("— {}", Label::new(description))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn name(&self, part: &str) -> String {
        format!("{}:{part}", self.question.id)
    }

    fn choice_name(&self, choice: usize) -> String {
        self.name(&(choice + 1).to_string())
    }
}

pub(super) fn text_field(lang: Lang, title: &str, description: Option<&str>, standing: Option<&str>) -> Value {
    let standing = standing.map(|text| lang.fill("dialogue.current", &[("text", &text), ("clear", &CLEAR)]));
    let parts: Vec<&str> = description.into_iter().chain(standing.as_deref()).collect();
    field("string", title, Some(&*parts.join(" · ")).filter(|text| !text.is_empty()))
}

/// The new text of a field, or `None` if it was left empty.
pub(super) fn typed_text<'a>(value: &'a Value, standing: Option<&str>) -> Option<&'a str> {
    let text = value.as_str().filter(|text| !text.trim().is_empty())?;
    Some(if standing.is_some() && text.trim() == CLEAR { "" } else { text })
}

fn field(kind: &str, title: &str, description: Option<&str>) -> Value {
    let mut field = json!({ "type": kind, "title": title });
    if let Some(description) = description {
        field["description"] = description.into();
    }
    field
}

fn titled(options: impl Iterator<Item = (String, String)>) -> Value {
    options.map(|(value, title)| json!({ "const": value, "title": title })).collect()
}
