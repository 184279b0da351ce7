//! One question as flat elicitation fields, and their values as edits.
//!
//! No field has a `default`: a client would send it back untouched, and it would pass for the user's decision.
//! The description says what stands if the field is left empty.

use std::collections::HashSet;

use askform_core::{AnswerState, Choice, Edit, Label, Lang, Question, Shape, Sheet, Slot, Text, shorten};
use askform_tools::one_or_many;
use askform_tui::CLEAR;
use serde_json::{Value, json};

/// A client may cut a field's description at the end of its line.
const SHORT_PROMPT: usize = 50;
/// What may stand in the field of each of 10,000 options is cut to this.
const REPEATED_LENGTH: usize = 300;
const YES: &str = "yes";
const UNCHANGED: &str = ":unchanged";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// As in 2025-06-18: no multiple choice, and titles in `enumNames`.
    Scalars,
    /// The same, for a client whose Enter takes a field's first choice, and in which "true" comes first.
    Menus,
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

    fn yes_or_no(self, lang: Lang, title: &str, description: Option<&str>) -> Value {
        if self != Self::Menus {
            return field("boolean", title, description);
        }
        let options = [("no", "prompts.no"), (YES, "prompts.yes")];
        self.choose_one(
            title,
            description,
            options.into_iter().map(|(value, key)| (value.into(), lang.text(key).into())),
        )
    }
}

pub(super) struct Fields<'a> {
    pub index: usize,
    pub question: &'a Question,
    /// As it stands before this round.
    pub sheet: &'a Sheet,
    pub lang: Lang,
    pub dialect: Dialect,
}

impl Fields<'_> {
    /// The question with its context and its previews, unless its field says it all.
    pub(super) fn introduction(&self, problem: Option<String>) -> Option<String> {
        let Question { header, prompt, context, .. } = self.question;
        let (sections, choices) = (self.question.sections(), self.question.choices());
        let mut parts = vec![format!("{header}: {prompt}")];
        parts.extend(context.iter().map(ToString::to_string));
        parts.extend(sections.iter().filter_map(|it| Some(format!("{}: {}", it.heading, it.context.as_ref()?))));
        parts.extend(choices.iter().filter_map(|it| Some(format!("{}:\n{}", it.label, it.preview.as_ref()?))));
        parts.extend(self.sheet.numbered_document(self.index, self.lang));
        parts.extend(problem.map(|problem| format!("! {problem}")));
        (parts.len() > 1 || prompt.contains('\n') || prompt.chars().count() > SHORT_PROMPT).then(|| parts.join("\n\n"))
    }

    pub(super) fn schemas(&self) -> Vec<(String, Value)> {
        let Self { index, question, sheet, lang, dialect } = *self;
        let (text, note) = (sheet.written(Slot::Answer(index)), sheet.written(Slot::QuestionNote(index)));
        let (id, header, description) = (question.id.to_string(), &*question.header, self.description());
        let options = question.choices().iter().enumerate().map(|(at, choice)| (self.value(at), self.title(choice)));
        let mut fields = match (&question.shape, dialect) {
            (Shape::Rows(_), _) => self.row_fields(),
            (Shape::Text(_), _) => vec![(id, text_field(lang, header, Some(&description), text))],
            (Shape::Radio(_), _) => vec![(id, dialect.choose_one(header, Some(&description), options))],
            (Shape::Checkbox(_), Dialect::Lists) => {
                let mut list = field("array", header, Some(&description));
                list["items"] = json!({ "anyOf": titled(options) });
                vec![(id, list)]
            }
            (Shape::Checkbox(_), _) => self.per_choice(&dialect.yes_or_no(lang, "", Some(&description))),
            (Shape::Rank(_), _) => {
                let count = question.choices().len();
                let mut place = field("integer", "", Some(&format!("{description} · 1–{count}")));
                (place["minimum"], place["maximum"]) = (1.into(), count.into());
                self.per_choice(&place)
            }
        };
        let about = |key: &str| format!("{header}: {}", lang.text(key));
        if sheet.is_carried(index) {
            fields.push((self.name("keep"), dialect.yes_or_no(lang, &about("prompts.keep"), None)));
        }
        if self.offers_none() && sheet.rows_of(index).is_none() {
            // An empty list may be untouched, so "none" needs a field of its own.
            fields.push((self.name("none"), dialect.yes_or_no(lang, &about("recap.none"), None)));
        }
        if question.has_other() {
            fields.push((self.name("other"), text_field(lang, &about("row.other"), None, text)));
        }
        fields.push((
            self.name("note"),
            text_field(lang, &about("row.note"), sheet.document(index).map(|_| lang.text("prompts.comment")), note),
        ));
        fields
    }

    /// What the user filled in. What they left empty stays as it was, a default included.
    pub(super) fn edits(&self, content: &Value) -> Vec<Edit> {
        let Self { index: question, sheet, .. } = *self;
        let traits = self.question.traits();
        let write = |slot: Slot, name: &str| Some(Edit::write(slot, typed_text(&content[name], sheet.written(slot))?));
        let text_name = if traits.is_typed { self.question.id.to_string() } else { self.name("other") };
        let text = write(Slot::Answer(question), &text_name);
        let choices = self.chosen(content);
        // A "no" for each box is as much an answer as a "yes" for one.
        let has_boxes = traits.picks_many && self.listed().iter().any(|&at| !content[self.choice_name(at)].is_null());
        let is_kept = is_yes(&content[self.name("keep")]);
        let is_chosen = !choices.is_empty() || (has_boxes && !is_kept) || is_yes(&content[self.name("none")]);
        // Text alone replaces what a default had ticked, but not what the user has ticked.
        let keeps_ticks = is_kept || (traits.picks_many && sheet.state(question) == AnswerState::Answered);

        let comment = content[self.name("note")].as_str().and_then(|note| sheet.typed_comment(question, note));
        let mut edits: Vec<Edit> =
            comment.or_else(|| write(Slot::QuestionNote(question), &self.name("note"))).into_iter().collect();
        if sheet.rows_of(question).is_some() {
            edits.extend(self.row_edits(content));
            edits.extend(is_kept.then_some(Edit::Confirm { question }));
            return edits;
        }
        let has_text = text.is_some();
        edits.extend(text);
        if is_chosen || (has_text && !keeps_ticks) {
            edits.push(Edit::Choose { question, choices });
        }
        if is_chosen || has_text || is_kept {
            edits.push(Edit::Confirm { question });
        }
        edits
    }

    /// A menu for each row. Its first entry leaves the row as it is, because some clients take that at Enter.
    fn row_fields(&self) -> Vec<(String, Value)> {
        let Self { index, sheet, lang, .. } = *self;
        let Some(rows) = sheet.rows_of(index) else { return Vec::new() };
        let field = |(row, choice): (usize, &Choice)| {
            let title = |option: usize| {
                let advice = if rows.suggested[row] == Some(option) {
                    format!(" ({})", lang.text("row.recommended"))
                } else {
                    String::new()
                };
                format!("{}{advice}", shorten(&rows.options[option].label, SHORT_PROMPT))
            };
            let current = sheet
                .cell(index, row)
                .map_or_else(|| lang.text("recap.unanswered").to_owned(), |option| format!("= {}", title(option)));
            let options = (0..rows.options.len()).map(|option| (rows.options[option].value.to_string(), title(option)));
            let section = self.question.section_of(row).map(|section| &*section.heading);
            (
                self.choice_name(row),
                self.dialect.choose_one(
                    &self.title(choice),
                    section,
                    [(UNCHANGED.to_owned(), current)].into_iter().chain(options),
                ),
            )
        };
        self.question.choices().iter().enumerate().map(field).collect()
    }

    fn row_edits(&self, content: &Value) -> impl Iterator<Item = Edit> {
        (0..self.question.choices().len()).filter_map(move |row| {
            let given = &content[self.choice_name(row)];
            let option = self.sheet.rows_of(self.index)?.options.iter().position(|option| *given == *option.value)?;
            Some(Edit::Assign { question: self.index, rows: vec![row], option: Some(option) })
        })
    }

    fn chosen(&self, content: &Value) -> Vec<usize> {
        let given: HashSet<&str> = one_or_many(&content[&*self.question.id]).iter().filter_map(Value::as_str).collect();
        let own_field = |choice: usize| &content[self.choice_name(choice)];
        let mut choices = self.listed();
        if self.question.traits().is_ordered {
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
        let is_named = |choice: usize| given.contains(&*self.value(choice));
        choices.retain(|&choice| is_named(choice) || is_yes(own_field(choice)));
        choices
    }

    /// The choices in the order in which they are offered.
    fn listed(&self) -> Vec<usize> {
        let selected: Vec<usize> = self.sheet.selected(self.index).collect();
        let is_ranked = self.question.traits().is_ordered && !selected.is_empty();
        if is_ranked { selected } else { (0..self.question.choices().len()).collect() }
    }

    fn per_choice(&self, template: &Value) -> Vec<(String, Value)> {
        let with_title = |choice: usize| {
            let mut field = template.clone();
            field["title"] = format!(
                "{}: {}",
                shorten(&self.question.header, SHORT_PROMPT),
                self.title(&self.question.choices()[choice])
            )
            .into();
            (self.choice_name(choice), field)
        };
        self.listed().into_iter().map(with_title).collect()
    }

    fn description(&self) -> String {
        let Self { index, question, sheet, lang, .. } = *self;
        let current: Vec<&str> = sheet.selected(index).map(|choice| &*question.choices()[choice].label).collect();
        let origin = lang.text(match sheet.state(index) {
            AnswerState::Default => "recap.default",
            AnswerState::Unanswered => "status.carried",
            AnswerState::Answered | AnswerState::Hidden => "row.answer",
        });
        let parts = [
            Some(Label::new(&shorten(&question.prompt, REPEATED_LENGTH)).to_string()),
            question.placeholder.as_ref().map(|text| shorten(text, REPEATED_LENGTH).into_owned()),
            sheet.about_format(index, lang),
            (!question.required).then(|| lang.text("status.optional").to_owned()),
            question.limits().0.filter(|&min| min > 0).map(|min| lang.fill("status.atLeast", &[("n", &min)])),
            question.limits().1.map(|max| lang.fill("status.atMost", &[("n", &max)])),
            (!current.is_empty()).then(|| format!("{origin}: {}", shorten(&current.join(", "), REPEATED_LENGTH))),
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

    /// An option on the wire. One that had to be cleaned for display may no longer differ from another.
    fn value(&self, choice: usize) -> String {
        let value = &self.question.choices()[choice].value;
        if value.given() == &**value { value.to_string() } else { format!("{value} #{}", choice + 1) }
    }

    fn offers_none(&self) -> bool {
        self.question.can_be_empty()
            || (!self.question.required
                && self.sheet.selected(self.index).next().is_some()
                && !self.question.traits().is_ordered)
    }

    fn name(&self, part: &str) -> String {
        format!("{}:{part}", shorten(&self.question.id, REPEATED_LENGTH))
    }

    fn choice_name(&self, choice: usize) -> String {
        self.name(&(choice + 1).to_string())
    }
}

pub(super) fn text_field(lang: Lang, title: &str, description: Option<&str>, current: Option<&str>) -> Value {
    let current = current.map(|text| lang.fill("prompts.current", &[("text", &Text::new(text)), ("clear", &CLEAR)]));
    let parts: Vec<&str> = description.into_iter().chain(current.as_deref()).collect();
    field("string", title, Some(&*parts.join(" · ")).filter(|text| !text.is_empty()))
}

/// The new text of a field, or `None` if it was left empty.
pub(super) fn typed_text<'a>(value: &'a Value, current: Option<&str>) -> Option<&'a str> {
    let text = value.as_str().filter(|text| !text.trim().is_empty())?;
    Some(if current.is_some() && text.trim() == CLEAR { "" } else { text })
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

fn is_yes(value: &Value) -> bool {
    *value == true || *value == YES
}
