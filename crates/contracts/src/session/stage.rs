//! A sheet, in the hands of whichever presenter shows it.

use askform_form::internal::{Edit, Refusal};
use askform_form::{Dialogue, Place, Screen, Sheet};

pub(super) enum Stage {
    /// Nothing shows it here: it waits its turn, or is answered by edits alone.
    Bare(Box<Sheet>, Option<Place>),
    Screen(Box<Screen>),
    Dialogue(Box<Dialogue>),
}

impl Stage {
    pub(super) fn sheet(&self) -> &Sheet {
        match self {
            Self::Bare(sheet, _) => sheet,
            Self::Screen(screen) => screen.sheet(),
            Self::Dialogue(dialogue) => dialogue.sheet(),
        }
    }

    pub(super) fn place(&self) -> Option<Place> {
        match self {
            Self::Bare(_, place) => *place,
            Self::Screen(screen) => Some(screen.place()),
            Self::Dialogue(dialogue) => Some(dialogue.place()),
        }
    }

    pub(super) fn last_key_at(&self) -> Option<u64> {
        match self {
            Self::Bare(..) => None,
            Self::Screen(screen) => screen.last_key_at(),
            Self::Dialogue(dialogue) => dialogue.last_key_at(),
        }
    }

    pub(super) fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        match self {
            Self::Bare(sheet, _) => sheet.edit(edit),
            Self::Screen(screen) => screen.edit(edit),
            Self::Dialogue(dialogue) => dialogue.edit(edit),
        }
    }

    pub(super) fn warn(&mut self, warning: Option<String>) {
        match self {
            Self::Bare(..) => {}
            Self::Screen(screen) => screen.warn(warning),
            Self::Dialogue(dialogue) => dialogue.warn(warning),
        }
    }

    /// Gives the notice back if there is nobody to tell yet.
    pub(super) fn tell(&mut self, notice: String) -> Option<String> {
        match self {
            Self::Bare(..) => return Some(notice),
            Self::Screen(screen) => screen.tell(notice),
            Self::Dialogue(dialogue) => dialogue.tell(notice),
        }
        None
    }
}
