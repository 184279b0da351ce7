//! The list that most shapes have: options or rows, under their headings.

use std::ops::{Not, Range};

use serde::{Deserialize, Serialize};

use crate::text::{Label, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct List {
    /// In the order shown.
    pub choices: Vec<Choice>,
    /// In order, and not overlapping.
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub value: Label,
    pub label: Label,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<Label>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub recommended: bool,
    /// Its index as it was asked, before sections regrouped the list.
    pub position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub heading: Label,
    pub context: Option<Text>,
    pub choices: Range<usize>,
}

/// What the user can type in place of an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Other {
    #[default]
    Absent,
    Text,
    Secret,
}

impl List {
    pub(crate) fn has(&self, choices: &[usize]) -> bool {
        choices.iter().all(|&choice| choice < self.choices.len())
    }

    pub(super) fn is_sound(&self) -> bool {
        let bounds = self.sections.iter().flat_map(|section| [section.choices.start, section.choices.end]);
        bounds.chain([self.choices.len()]).is_sorted()
    }
}
