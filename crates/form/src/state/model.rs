//! What is asked. Indices in these types refer to the lists beside them, and whoever builds a form keeps them valid.

use std::ops::Range;

use crate::base::{Binding, Label, Text};

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub title: Option<Label>,
    /// Shown with the first question, and in the reader with every question.
    pub context: Option<Text>,
    /// The message that the questions were taken from. Always folded.
    pub source: Option<Text>,
    /// Never empty.
    pub questions: Vec<Question>,
    /// Names in the status line what submitting does. An empty one says "Submit" in the user's language.
    pub submit_label: Option<Label>,
    /// Shown at the end of the status line.
    pub stamp: Option<Label>,
    pub flow: Flow,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    pub id: Label,
    pub prompt: Text,
    pub header: Label,
    pub kind: Kind,
    pub context: Option<Text>,
    /// In the order shown.
    pub choices: Vec<Choice>,
    /// In order, and not overlapping.
    pub sections: Vec<Section>,
    pub default_choices: Vec<usize>,
    pub default_text: Option<Text>,
    pub required: bool,
    pub allow_other: bool,
    pub placeholder: Option<Label>,
    /// `Some(0)` makes a confirmed "nothing" an answer.
    pub min: Option<usize>,
    pub max: Option<usize>,
    pub when: Option<When>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Radio,
    Checkbox,
    Text,
    Rank,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub value: Label,
    pub label: Label,
    pub description: Option<Text>,
    pub preview: Option<Text>,
    pub tag: Option<Label>,
    pub recommended: bool,
    /// Its index as it was asked, before sections regrouped the list.
    pub position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub heading: Label,
    pub context: Option<Text>,
    pub choices: Range<usize>,
}

/// Shows a question only while an earlier one has one of these choices or, if it is a text question, texts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct When {
    pub question: usize,
    pub choices: Vec<usize>,
    pub texts: Vec<Label>,
    /// Text under Other shows it too.
    pub other: bool,
}

/// How a form behaves where its content does not decide.
#[derive(Clone, Copy, Debug)]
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
    pub keys: &'static [Binding],
}

/// What the asker's result is able to report.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortcuts {
    pub accept: bool,
    /// Delegating and asking back, either of which leaves a required question with no answer.
    pub delegate: bool,
}

/// What follows the last question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The form's own context, which shows with its first question.
    pub(crate) fn context_at(&self, question: usize) -> Option<&Text> {
        if question == 0 { self.context.as_ref() } else { None }
    }
}

impl Close {
    pub(crate) fn has_review(self) -> bool {
        matches!(self, Self::Review | Self::Confirm)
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
    pub fn section_of(&self, choice: usize) -> Option<&Section> {
        let index = self.sections.partition_point(|section| section.choices.end <= choice);
        self.sections.get(index).filter(|section| section.choices.contains(&choice))
    }

    /// The choices that share a heading, or the lack of one, with `choice`.
    pub(crate) fn group_of(&self, choice: usize) -> Range<usize> {
        let ungrouped = 0..self.sections.first().map_or(self.choices.len(), |section| section.choices.start);
        self.section_of(choice).map_or(ungrouped, |section| section.choices.clone())
    }
}
