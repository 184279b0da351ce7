//! What the user has entered, as plain data.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::place::Slot;
use crate::base::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerState {
    Answered,
    /// Filled in by the asker, and neither confirmed nor changed.
    Default,
    Unanswered,
    Hidden,
}

/// Why an answer cannot stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Required,
    TooFew(usize),
    TooMany(usize),
}

/// How far the user stands behind what a question holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Standing {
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

/// One question's selection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub picked: FixedBitSet,
    /// Every choice of a ranking, best first.
    pub order: Vec<usize>,
    /// In a radio question, the text under Other came after the pick, and so is the answer.
    pub text_wins: bool,
    /// A program gave the text, so its outer white space is part of it.
    pub is_verbatim: bool,
    /// A secret was typed for it. A draft says that much, so that no other window submits without it.
    pub has_secret: bool,
    pub standing: Standing,
    /// For a question with rows, each row's option as a letter: a capital if it was accepted with the rest.
    /// Empty while no row has one.
    pub cells: Vec<u8>,
}

pub(super) const OPEN_CELL: u8 = b'.';
/// What a secret reads as. It does not even tell the length.
pub const MASK: &str = "••••••••";

#[derive(Clone, Default)]
pub(super) struct Secret {
    pub text: String,
    pub is_disclosed: bool,
    pub file: Option<String>,
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(MASK)
    }
}

/// Everything that the user has entered. Copies share their parts, so one is cheap to keep and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    pub(super) marks: Vec<Arc<Marks>>,
    pub(super) texts: BTreeMap<Slot, SharedText>,
}

#[derive(Clone, Debug, Eq)]
pub(super) struct SharedText(Arc<str>);

impl PartialEq for SharedText {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Marks {
    /// The picks, or the whole ranking.
    pub(super) fn choices(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().chain(self.picked.ones())
    }
}

impl Answers {
    #[doc(hidden)]
    pub fn text_bytes(&self) -> usize {
        self.texts.values().map(|text| text.0.len()).sum()
    }

    pub(super) fn text(&self, slot: Slot) -> &str {
        self.texts.get(&slot).map_or("", |text| &text.0)
    }

    pub(super) fn set_text(&mut self, slot: Slot, text: &str) {
        if text.is_empty() {
            self.texts.remove(&slot);
        } else {
            self.texts.insert(slot, SharedText(text.into()));
        }
    }

    pub(super) fn marks_mut(&mut self, question: usize) -> &mut Marks {
        Arc::make_mut(&mut self.marks[question])
    }
}

impl Lang {
    pub fn problem(self, problem: Problem) -> String {
        match problem {
            Problem::Required => self.text("problem.required").to_owned(),
            Problem::TooFew(min) => self.count("problem.tooFew", min),
            Problem::TooMany(max) => self.count("problem.tooMany", max),
        }
    }
}
