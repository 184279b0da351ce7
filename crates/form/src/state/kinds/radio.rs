//! One option, or text under Other. Whichever came last is the answer, and text beside a pick is a remark.

use super::rules::{Entry, Rules, Traits, picked};
use crate::base::Command;
use crate::state::answers::{Marks, Standing};
use crate::state::model::Question;

pub(super) struct Radio;

impl Rules for Radio {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "radio",
            is_typed: false,
            picks_one: true,
            picks_many: false,
            is_ordered: false,
            takes_other: true,
            marks: ["( )", "(•)"],
            commands: &[Command::Mark, Command::ClearAll],
        }
    }

    fn marks(&self, question: &Question, chosen: &[usize]) -> Marks {
        picked(question, chosen, 1)
    }

    fn text_counts(&self, entry: Entry<'_>) -> bool {
        entry.text.is_some() && (entry.marks.text_wins || entry.marks.picked.is_clear())
    }

    fn marks_count(&self, entry: Entry<'_>) -> bool {
        !self.text_counts(entry)
    }

    /// The pick stays under the text, and returns if that is erased. One that was only carried over does not.
    fn after_typing(&self, question: &Question, marks: &mut Marks) {
        if marks.standing == Standing::Carried {
            *marks = self.marks(question, &question.default_choices);
        }
        marks.text_wins = true;
    }
}
