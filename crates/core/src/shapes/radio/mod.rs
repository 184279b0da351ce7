//! One option, or text under Other. Whichever came last is the answer, and text beside a pick is a remark.

use serde::{Deserialize, Serialize};

use super::list::{List, Other};
use super::{Rules, Selection, Traits};
use crate::keys::Command;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Radio {
    pub options: List,
    pub default: Option<usize>,
    pub other: Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub choice: Option<usize>,
    /// The text under Other came after the pick. The pick stays under it, and returns if it is erased.
    pub is_typed_over: bool,
}

impl Rules for Radio {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "radio",
            picks_one: true,
            marks: ["( )", "(•)"],
            commands: &[Command::Mark, Command::ClearAll],
            ..Traits::USUAL
        }
    }

    fn select(&self, chosen: &[usize]) -> Selection {
        let choice = chosen.iter().copied().find(|&choice| self.options.has(&[choice]));
        Selection::Radio(Pick { choice, is_typed_over: false })
    }

    fn list(&self) -> Option<&List> {
        Some(&self.options)
    }

    fn defaults(&self) -> &[usize] {
        self.default.as_slice()
    }

    fn other(&self) -> Other {
        self.other
    }
}

impl Pick {
    pub(super) fn gives_way_to_text(&self) -> bool {
        self.is_typed_over || self.choice.is_none()
    }
}
