//! The smallest parts of the answers that two windows can change apart from each other.

use serde::{Deserialize, Serialize};

use super::answers::{Answers, Decision, Marks};
use super::changes::{Changes, MarksChange, changed_asides, changed_slots};
use super::edit::Edit;
use crate::{Sheet, Slot};

/// Drafts store these, so they may gain variants but never lose one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Part {
    /// A question's pick or order, and whose decision that is. A change to one of its entries touches this too.
    Marks(usize),
    /// One tick, or one row's answer.
    Entry(usize, usize),
    Text(Slot),
    Aside(Slot, u32),
}

pub(super) fn parts_between(old: &Answers, new: &Answers) -> Vec<Part> {
    let mut parts: Vec<Part> = changed_slots(old, new).into_iter().map(Part::Text).collect();
    parts.extend(changed_asides(old, new).into_iter().map(|(slot, id)| Part::Aside(slot, id)));
    for (question, (old, new)) in old.marks.iter().zip(&new.marks).enumerate().filter(|(_, (old, new))| old != new) {
        parts.push(Part::Marks(question));
        parts.extend(old.selection.differing(&new.selection).into_iter().map(|entry| Part::Entry(question, entry)));
    }
    parts
}

impl Edit {
    /// The parts that it is about, even where they hold what it says already.
    pub(super) fn parts(&self) -> Vec<Part> {
        match *self {
            Self::Choose { question, .. } => vec![Part::Marks(question)],
            Self::Tick { question, choices: ref entries, .. } | Self::Assign { question, rows: ref entries, .. } => {
                entries.iter().map(|&entry| Part::Entry(question, entry)).chain([Part::Marks(question)]).collect()
            }
            Self::Write { slot, .. } => vec![Part::Text(slot)],
            _ => Vec::new(),
        }
    }
}

impl Marks {
    /// These marks, with those of `other`'s ticks or rows for which `takes` holds.
    pub(super) fn mixed_with(&self, other: &Self, takes: impl Fn(usize) -> bool) -> Self {
        let (mut mixed, mut entries) = (self.clone(), self.selection.differing(&other.selection));
        entries.retain(|&entry| takes(entry));
        mixed.selection.copy_entries(&other.selection, &entries);
        // A mix is neither the asker's default nor its suggestion, and nobody has confirmed an empty one.
        if !entries.is_empty() && !matches!(self.decision, Decision::Carried | Decision::Delegated) {
            let is_empty =
                mixed.cells().map_or(mixed.selection.chosen().next().is_none(), crate::shapes::Cells::are_all_open);
            mixed.decision = if is_empty { Decision::Open } else { Decision::Decided };
        }
        mixed
    }
}

impl Sheet {
    /// Turns the marks `from` into `to`, and leaves the ticks and rows that another window has changed meanwhile.
    pub fn revise_marks(&mut self, from: &Changes, to: &Changes) {
        let fits = |change: &MarksChange| change.question < self.form().questions.len();
        let marks = Changes { marks: to.marks.clone(), ..Changes::default() };
        if from.marks.iter().chain(&to.marks).all(fits) {
            self.apply(&self.only_own(marks, from));
        }
    }

    /// The changes that reverse `made`, less the ticks and rows that another window has changed since.
    pub(crate) fn only_own(&self, mut reverse: Changes, made: &Changes) -> Changes {
        for (back, made) in reverse.marks.iter_mut().zip(&made.marks) {
            let (question, now) = (self.question(back.question), self.marks(back.question));
            let others = made.marks(question).selection.differing(&now.selection);
            let mixed = back.marks(question).mixed_with(now, |entry| others.binary_search(&entry).is_ok());
            *back = MarksChange::new(back.question, &mixed);
        }
        reverse
    }
}
