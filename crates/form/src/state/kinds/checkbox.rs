//! Any number of options. Text under Other counts as one more.

use super::rules::{Rules, Traits, picked};
use crate::base::Command;
use crate::state::answers::Marks;
use crate::state::model::Question;

pub(super) struct Checkbox;

impl Rules for Checkbox {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "checkbox",
            is_typed: false,
            picks_one: false,
            picks_many: true,
            is_ordered: false,
            takes_other: true,
            marks: ["[ ]", "[x]"],
            commands: &[
                Command::Mark,
                Command::ToggleSection,
                Command::ClearSection,
                Command::ToggleAll,
                Command::SelectAll,
                Command::ClearAll,
            ],
        }
    }

    fn marks(&self, question: &Question, chosen: &[usize]) -> Marks {
        picked(question, chosen, usize::MAX)
    }
}
