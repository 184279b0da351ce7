//! The difference between two sets of answers. Drafts store it, so add fields with defaults, and never remove one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::answers::{Answers, Decision, Marks};
use crate::shapes::Cells;
use crate::sheet::Selection;
use crate::{Question, Slot, shared_ends};

/// Texts shorter than this are stored whole, so that a person can read them in the file.
const WHOLE_TEXT_BYTES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) marks: Vec<MarksChange>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) texts: Vec<TextChange>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) aside: Vec<AsideChange>,
}

/// With no text, it is no longer kept aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AsideChange {
    #[serde(rename = "field")]
    pub slot: Slot,
    pub id: u32,
    pub text: String,
    pub writer: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MarksChange {
    pub question: usize,
    choices: Vec<usize>,
    #[serde(rename = "typedLast")]
    is_typed_over: bool,
    decided: bool,
    /// Only where `decided` does not say it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "standing")]
    decision: Option<Decision>,
    #[serde(default, skip_serializing_if = "Not::not")]
    verbatim: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    secret: bool,
    /// For a question with rows, in place of `choices`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    cells: String,
}

/// The new text is the first `keep.0` bytes of the old one, then `text`, then its last `keep.1` bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TextChange {
    #[serde(rename = "field")]
    pub slot: Slot,
    keep: (usize, usize),
    text: String,
    /// The checksum of the old text, if some of it is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base: Option<u32>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.texts.is_empty() && self.aside.is_empty()
    }

    /// What turns `old` into `new`.
    pub fn between(old: &Answers, new: &Answers) -> Self {
        let mut changes = Self::of_marks(old, new);
        for slot in changed_slots(old, new) {
            changes.texts.push(TextChange::between(slot, old.text(slot), new.text(slot)));
        }
        for (slot, id) in changed_asides(old, new) {
            let (text, writer) =
                new.aside.get(&(slot, id)).map(|it| (it.text.to_string(), it.writer)).unwrap_or_default();
            changes.aside.push(AsideChange { slot, id, text, writer });
        }
        changes
    }

    /// The same, but leaves what is typed alone.
    pub fn of_marks(old: &Answers, new: &Answers) -> Self {
        let pairs = new.marks.iter().zip(&old.marks).enumerate().filter(|(_, (new, old))| new != old);
        Self { marks: pairs.map(|(question, (new, _))| MarksChange::new(question, new)).collect(), ..Self::default() }
    }

    /// The questions that it touches. `None` stands for the form's additional text.
    pub fn questions(&self) -> BTreeSet<Option<usize>> {
        let slots = self.texts.iter().map(|change| change.slot).chain(self.aside.iter().map(|change| change.slot));
        let texts = slots.map(Slot::question);
        self.marks.iter().map(|change| Some(change.question)).chain(texts).collect()
    }

    /// Whether some text in it builds on an earlier one.
    pub fn is_partial(&self) -> bool {
        !self.texts.iter().all(TextChange::is_whole)
    }
}

pub(super) fn changed_slots(old: &Answers, new: &Answers) -> Vec<Slot> {
    changed_keys(&old.texts, &new.texts)
}

pub(super) fn changed_asides(old: &Answers, new: &Answers) -> Vec<(Slot, u32)> {
    changed_keys(&old.aside, &new.aside)
}

fn changed_keys<K: Ord + Copy, V: PartialEq>(old: &BTreeMap<K, V>, new: &BTreeMap<K, V>) -> Vec<K> {
    let changed = new.iter().filter(|&(key, value)| old.get(key) != Some(value)).map(|(key, _)| key);
    changed.chain(old.keys().filter(|key| !new.contains_key(key))).copied().collect()
}

impl MarksChange {
    pub(super) fn new(question: usize, marks: &Marks) -> Self {
        let is_plain = matches!(marks.decision, Decision::Open | Decision::Decided);
        Self {
            question,
            choices: marks.selection.chosen().collect(),
            cells: marks.cells().map(Cells::letters).unwrap_or_default(),
            is_typed_over: matches!(&marks.selection, Selection::Radio(pick) if pick.is_typed_over),
            decided: marks.decision == Decision::Decided,
            decision: (!is_plain).then_some(marks.decision),
            verbatim: marks.is_verbatim,
            secret: marks.has_secret,
        }
    }

    /// What the question cannot hold is passed over.
    pub(super) fn marks(&self, question: &Question) -> Marks {
        let decision = self.decision.unwrap_or(if self.decided { Decision::Decided } else { Decision::Open });
        let mut marks = Marks::new(question, &self.choices, decision);
        (marks.is_verbatim, marks.has_secret) = (self.verbatim, self.secret);
        if self.is_typed_over {
            marks.type_over();
        }
        if let (Some(rows), Selection::Rows(cells)) = (question.rows(), &mut marks.selection) {
            cells.read_letters(&self.cells, rows.options.len());
        }
        marks
    }
}

impl TextChange {
    pub(super) fn whole(slot: Slot, text: &str) -> Self {
        Self { slot, keep: (0, 0), text: text.to_owned(), base: None }
    }

    fn between(slot: Slot, old: &str, new: &str) -> Self {
        let (start, end) = shared_ends(old, new);
        if new.len() < WHOLE_TEXT_BYTES || (start, end) == (0, 0) {
            return Self::whole(slot, new);
        }
        Self { slot, keep: (start, end), text: new[start..new.len() - end].to_owned(), base: Some(checksum(old)) }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.keep == (0, 0)
    }

    /// Whether it can tell for itself that it is given the right text to build on.
    pub(super) fn is_checked(&self) -> bool {
        self.is_whole() || self.base.is_some()
    }

    /// `None` if it was made from another text.
    pub(super) fn applied_to(&self, old: &str) -> Option<String> {
        if self.base.is_some_and(|base| base != checksum(old)) {
            return None;
        }
        let (head, rest) = old.split_at_checked(self.keep.0)?;
        Some([head, &self.text, rest.get(rest.len().checked_sub(self.keep.1)?..)?].concat())
    }
}

/// FNV-1a, which is the same in every build.
pub(super) fn checksum(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
