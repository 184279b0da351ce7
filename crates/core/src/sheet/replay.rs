//! Applies a draft's changes in order, where some may be missing.

use std::collections::BTreeSet;

use super::answers::{Decision, Marks};
use super::changes::{Changes, MarksChange};
use crate::{Sheet, Slot};

#[derive(Debug, Default)]
pub struct Replay {
    has_gap: bool,
    /// Texts that were stored whole since the latest gap.
    whole: BTreeSet<Slot>,
    /// Texts that stay as they last were, because a change to them had to be passed over.
    stuck: BTreeSet<Slot>,
}

impl Replay {
    pub fn apply(&mut self, sheet: &mut Sheet, changes: &Changes) {
        let mut changes = changes.clone();
        changes.texts.retain(|change| {
            let slot = change.slot;
            let is_base_known = !self.stuck.contains(&slot) && (!self.has_gap || self.whole.contains(&slot));
            let fits = (change.is_checked() || is_base_known) && change.applied_to(sheet.text(slot)).is_some();
            if fits {
                self.stuck.remove(&slot);
                self.whole.insert(slot);
            } else {
                self.stuck.insert(slot);
            }
            fits
        });
        sheet.apply(&changes);
    }

    /// Some changes are missing here. They may have overturned any answer so far.
    pub fn gap(&mut self, sheet: &mut Sheet) {
        self.has_gap = true;
        self.whole.clear();
        sheet.doubt_answers();
    }

    /// Whether anything was lost.
    pub fn finish(self, sheet: &mut Sheet) -> bool {
        let answers = self.stuck.iter().filter(|slot| matches!(slot, Slot::Answer(_)) && sheet.has_slot(**slot));
        let questions: Vec<usize> = answers.filter_map(|slot| slot.question()).collect();
        doubt(sheet, questions);
        self.has_gap || !self.stuck.is_empty()
    }
}

fn doubt(sheet: &mut Sheet, questions: impl IntoIterator<Item = usize>) {
    let carried = |question: usize| {
        MarksChange::new(question, &Marks { decision: Decision::Carried, ..sheet.marks(question).clone() })
    };
    let marks = questions.into_iter().filter(|&question| sheet.has_own_answer(question)).map(carried).collect();
    sheet.apply(&Changes { marks, ..Changes::default() });
}

impl Sheet {
    /// Has every answer wait until the user confirms it again.
    pub fn doubt_answers(&mut self) {
        doubt(self, 0..self.form().questions.len());
    }
}
