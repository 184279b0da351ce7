//! What the user has entered, as plain data.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::form::Question;
use crate::place::Slot;
use crate::shapes::{Cells, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerState {
    Answered,
    /// Filled in by the asker, and neither confirmed nor changed.
    Default,
    Unanswered,
    Hidden,
}

/// Whose decision it is that a question holds what it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Decision {
    /// Any picks are the asker's default.
    #[default]
    Open,
    /// The user chose or confirmed it.
    Decided,
    /// The user gave it to another wording, or its draft was damaged. It counts once they confirm it.
    Carried,
    /// The user took the recommendation, with the rest in one key.
    Accepted,
    /// The user left it to the asker.
    Delegated,
}

/// What a question holds besides text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Marks {
    pub selection: Selection,
    pub decision: Decision,
    /// A program gave the text, so its outer white space is part of it.
    pub is_verbatim: bool,
    /// A secret was typed for it. A draft says that much, so that no other window submits without it.
    pub has_secret: bool,
}

/// Everything that the user has entered. Copies share their parts, so one is cheap to keep and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    pub(super) marks: Vec<Arc<Marks>>,
    pub(super) texts: BTreeMap<Slot, SharedText>,
    /// By the slot that each stood in, and its id.
    pub(super) aside: BTreeMap<(Slot, u32), Aside>,
}

/// A text that has lost its place to another window's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Aside {
    pub text: Arc<str>,
    /// The window in which it was typed, if that may still be typing it.
    pub writer: Option<u32>,
}

#[derive(Clone, Debug, Eq)]
pub(super) struct SharedText(Arc<str>);

impl PartialEq for SharedText {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Marks {
    pub(super) fn new(question: &Question, chosen: &[usize], decision: Decision) -> Self {
        Self { selection: question.shape.rules().select(chosen), decision, is_verbatim: false, has_secret: false }
    }

    pub(super) fn cells(&self) -> Option<&Cells> {
        if let Selection::Rows(cells) = &self.selection { Some(cells) } else { None }
    }

    /// Makes typed text the answer of a radio question, in place of its pick.
    pub(super) fn type_over(&mut self) {
        if let Selection::Radio(pick) = &mut self.selection {
            pick.is_typed_over = true;
        }
    }
}

impl Answers {
    pub fn text_bytes(&self) -> usize {
        self.texts.values().map(|text| text.0.len()).sum()
    }

    pub fn text(&self, slot: Slot) -> &str {
        self.texts.get(&slot).map_or("", |text| &text.0)
    }

    pub(super) fn set_text(&mut self, slot: Slot, text: &str) {
        if text.is_empty() {
            self.texts.remove(&slot);
        } else {
            self.texts.insert(slot, SharedText(text.into()));
        }
    }

    pub(super) fn put_aside(&mut self, slot: Slot, id: u32, aside: Option<Aside>) {
        match aside {
            Some(aside) => self.aside.insert((slot, id), aside),
            None => self.aside.remove(&(slot, id)),
        };
    }

    pub(super) fn marks_mut(&mut self, question: usize) -> &mut Marks {
        Arc::make_mut(&mut self.marks[question])
    }
}
