//! What is asked. A form is stored as it stands here, so its fields are a stored format.

mod short_names;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::short_names::yes_or_no;
use crate::document::Document;
use crate::keys::Binding;
use crate::last_time::LastTime;
use crate::shapes::{Choice, Format, Other, Rows, Section, Shape, Traits};
use crate::text::{Label, Text, shorten};

pub const MAX_QUESTIONS: usize = 100;
/// In all of a form's questions together. Rows count as options.
pub const MAX_OPTIONS: usize = 10_000;
const TITLE_LENGTH: usize = 80;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub title: Option<Label>,
    /// Shown with the first question, and in the reader with every question.
    pub context: Option<Text>,
    /// The message that the questions were taken from. It is always folded.
    pub source: Option<Text>,
    /// What the agent said just before it asked. Its own screen has that already.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Text>,
    pub questions: Vec<Question>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_time: Vec<LastTime>,
    /// Names in the status line what submitting does. An empty one says "Submit" in the user's language.
    pub submit_label: Option<Label>,
    /// Shown at the end of the status line.
    pub stamp: Option<Label>,
    /// The asker's folder, in which a typed path starts.
    pub folder: String,
    /// The answers go to a model, and not to a program.
    pub is_for_model: bool,
    pub shortcuts: Shortcuts,
    /// It follows from the tool that asks, and so is not stored.
    #[serde(skip)]
    pub flow: Flow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub id: Label,
    pub prompt: Text,
    pub header: Label,
    /// The asker gave no header, so it was made from the id or the prompt.
    pub is_header_made_up: bool,
    pub context: Option<Text>,
    pub shape: Shape,
    /// A text on whose lines the user can comment, besides answering.
    pub document: Option<Document>,
    pub required: bool,
    pub placeholder: Option<Label>,
    pub when: Option<When>,
}

/// Shows a question only while an earlier one has one of these choices or, if it is a text question, texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct When {
    pub question: usize,
    pub choices: Vec<usize>,
    pub texts: Vec<Label>,
    /// Text under Other shows it too.
    pub other: bool,
}

/// How a form behaves where its content does not decide.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flow {
    pub close: Close,
    pub chat_row: bool,
    /// Enter ticks a checkbox row, and a Next row moves on.
    pub next_row: bool,
    /// The Other row takes text as soon as the cursor is on it.
    pub type_on_arrival: bool,
    /// Without these, the note key writes the question's note.
    pub choice_notes: bool,
    pub show_values: bool,
    pub markdown: bool,
    /// Opens with the cursor in the filter.
    pub search_first: bool,
    /// Replaces the default keys of these commands.
    #[serde(skip)]
    pub keys: &'static [Binding],
}

/// What the asker's result is able to report.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shortcuts {
    pub accept: bool,
    /// Delegating and asking back, either of which leaves a required question with no answer.
    pub delegate: bool,
}

/// What follows the last question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Close {
    /// The answers, over an editor for additional text.
    Review,
    /// The answers, over Submit and Cancel rows.
    Confirm,
    /// Nothing: the last Enter submits.
    Direct,
    /// Nothing, in either presenter. A menu takes no notes, because nobody would read them.
    Menu,
}

impl Form {
    /// A menu of askform's own: one question, whose Enter ends it.
    pub fn menu(title: Option<Label>, question: Question) -> Self {
        let flow = Flow { close: Close::Menu, chat_row: false, markdown: false, ..Flow::default() };
        Self { title, questions: vec![question], flow, ..Self::default() }
    }

    /// Its title, or else its first question, on one short line.
    pub fn name(&self) -> String {
        Label::new(&shorten(self.title.as_deref().unwrap_or(&self.questions[0].prompt), TITLE_LENGTH)).to_string()
    }

    /// Whether it has a question, and every index in it names something. A stored form may have been damaged.
    pub fn is_sound(&self) -> bool {
        let is_sound = |(index, question): (usize, &Question)| {
            let parent_has =
                |when: &When| when.choices.iter().all(|&it| it < self.questions[when.question].choices().len());
            question.shape.rules().is_sound()
                && question.when.iter().all(|when| when.question < index && parent_has(when))
        };
        !self.questions.is_empty() && self.questions.iter().enumerate().all(is_sound)
    }

    /// Its context, after its reasons, for someone who has not seen the conversation.
    pub fn whole_context(&self) -> Option<Text> {
        let reasons = self.reasons.as_deref().filter(|it| !self.context.as_ref().is_some_and(|own| own.contains(it)));
        Text::optional(&[reasons, self.context.as_deref()].into_iter().flatten().collect::<Vec<_>>().join("\n\n"))
    }

    /// The form's own context, which shows with its first question.
    pub fn context_at(&self, question: usize) -> Option<&Text> {
        if question == 0 { self.context.as_ref() } else { None }
    }
}

impl Close {
    pub fn has_review(self) -> bool {
        matches!(self, Self::Review | Self::Confirm)
    }
}

impl Flow {
    /// Whether the user can reply to the whole form in their own words.
    pub fn takes_reply(self) -> bool {
        self.chat_row && self.close == Close::Review
    }
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            close: Close::Review,
            chat_row: true,
            next_row: false,
            type_on_arrival: false,
            choice_notes: true,
            show_values: false,
            markdown: true,
            search_first: false,
            keys: &[],
        }
    }
}

impl Question {
    /// A required question with nothing else to it.
    pub fn new(header: &str, prompt: &str, shape: Shape) -> Self {
        let (id, context, document, placeholder, when) = Default::default();
        let (header, prompt) = (Label::new(header), Text::new(prompt));
        Self {
            id,
            prompt,
            header,
            is_header_made_up: false,
            context,
            shape,
            document,
            required: true,
            placeholder,
            when,
        }
    }

    pub fn traits(&self) -> &'static Traits {
        self.shape.rules().traits()
    }

    /// Its options, or its rows, in the order shown.
    pub fn choices(&self) -> &[Choice] {
        self.shape.rules().list().map_or(&[], |list| &list.choices)
    }

    pub fn sections(&self) -> &[Section] {
        self.shape.rules().list().map_or(&[], |list| &list.sections)
    }

    pub fn default_choices(&self) -> &[usize] {
        self.shape.rules().defaults()
    }

    pub fn default_text(&self) -> Option<&Text> {
        if let Shape::Text(text) = &self.shape { text.default.as_ref() } else { None }
    }

    pub fn rows(&self) -> Option<&Rows> {
        if let Shape::Rows(rows) = &self.shape { Some(rows) } else { None }
    }

    /// Whether a confirmed "nothing" is an answer.
    pub fn can_be_empty(&self) -> bool {
        self.shape.rules().can_be_empty()
    }

    /// The fewest and the most options that may be ticked.
    pub fn limits(&self) -> (Option<usize>, Option<usize>) {
        match &self.shape {
            Shape::Checkbox(checkbox) => (checkbox.min, checkbox.max),
            _ => (self.can_be_empty().then_some(0), None),
        }
    }

    pub fn has_other(&self) -> bool {
        self.shape.rules().other() != Other::Absent
    }

    /// Whether its answer can be typed: in its editor, or under Other.
    pub fn takes_text(&self) -> bool {
        self.traits().is_typed || self.has_other()
    }

    /// What its typed answer has to be.
    pub fn format(&self) -> Option<Format> {
        match &self.shape {
            Shape::Text(text) => text.format,
            shape => (shape.rules().other() == Other::Secret).then_some(Format::Secret),
        }
    }

    pub fn section_of(&self, choice: usize) -> Option<&Section> {
        let index = self.sections().partition_point(|section| section.choices.end <= choice);
        self.sections().get(index).filter(|section| section.choices.contains(&choice))
    }

    /// The choices that share a heading, or the lack of one, with `choice`.
    pub fn group_of(&self, choice: usize) -> Range<usize> {
        let ungrouped = 0..self.sections().first().map_or(self.choices().len(), |section| section.choices.start);
        self.section_of(choice).map_or(ungrouped, |section| section.choices.clone())
    }
}
