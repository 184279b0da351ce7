//! Typed text, and no options.

use super::rules::{Rules, Traits};
use crate::base::Command;
use crate::state::answers::{Marks, Standing};
use crate::state::model::Question;

pub(super) struct Text;

impl Rules for Text {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "text",
            is_typed: true,
            picks_one: false,
            picks_many: false,
            is_ordered: false,
            takes_other: false,
            marks: ["", ""],
            commands: &[Command::Mark],
        }
    }

    fn marks(&self, _: &Question, _: &[usize]) -> Marks {
        Marks::default()
    }

    /// Text that is changed back to the default is the default again.
    fn after_typing(&self, _: &Question, marks: &mut Marks) {
        marks.standing = Standing::Open;
    }
}
