//! Joins what the user did to one form in two places.

use super::answers::Answers;
use super::changes::changed_slots;
use super::edit::Edit;
use crate::{Changes, Sheet};

/// A text that was changed from `base` to `theirs` in one place, and perhaps to `mine` in another.
pub fn joined(base: &str, mine: &str, theirs: &str) -> String {
    if mine == base || theirs.starts_with(mine) {
        theirs.to_owned()
    } else if mine.starts_with(theirs) {
        mine.to_owned()
    } else {
        format!("{mine}\n{theirs}")
    }
}

impl Sheet {
    /// The same form, with nothing entered.
    pub fn blank(&self) -> Self {
        let mut blank = Self { secrets: [].into(), is_by_script: false, ..self.clone() };
        blank.apply(&Changes::between(&self.answers, &self.untouched));
        blank
    }

    /// The edit that takes in what changed from `base` to `theirs`. Where both changed a text, both are kept.
    pub fn merge(&self, base: &Answers, theirs: &Answers) -> Edit {
        let mut merged = self.answers.clone();
        for ((mine, base), theirs) in merged.marks.iter_mut().zip(&base.marks).zip(&theirs.marks) {
            if mine == base {
                mine.clone_from(theirs);
            }
        }
        for slot in changed_slots(base, theirs) {
            merged.set_text(slot, &joined(base.text(slot), self.text(slot), theirs.text(slot)));
        }
        self.back_to(&merged)
    }

    /// What the user typed here that `other` does not hold.
    pub fn typed_beyond(&self, other: &Self) -> Vec<&str> {
        let slots = changed_slots(&other.answers, &self.answers).into_iter();
        slots.filter_map(|slot| self.own_text(slot).filter(|text| !other.text(slot).contains(text))).collect()
    }
}
