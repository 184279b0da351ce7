//! What a tab does to a form. The tab and its server make each action with this same code.

use askform_core::{Changes, Edit, Refusal, Sheet, Slot, Writer};
use serde::{Deserialize, Serialize};

/// A browser's storage holds these, so each keeps its names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Edit(Edit),
    /// `base` is the text that the user started from, which another window may have changed since.
    Type {
        slot: Slot,
        base: String,
        text: String,
    },
    /// Takes picks back, for undo and for digits that proved to start a sentence.
    Revise {
        from: Changes,
        to: Changes,
    },
    Detach {
        question: usize,
        image: String,
    },
    /// `seen` is the last version of the server's that the user has had on the screen.
    Submit {
        seen: u32,
    },
    /// With no question, it is a reply to the whole form.
    Chat {
        question: Option<usize>,
        seen: u32,
    },
    Decline,
}

/// An action that is sent twice counts once, and one that has waited overrules nothing newer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numbered {
    /// The tab in which the user made it. Another may be the one to send it.
    pub writer: Writer,
    pub seq: u32,
    /// When, by the server's clock.
    pub at: u64,
    pub action: Action,
}

impl Action {
    pub fn is_ending(&self) -> bool {
        matches!(self, Self::Submit { .. } | Self::Chat { .. } | Self::Decline)
    }

    /// Gives the edit that it amounts to, where merging has to know that.
    pub fn make(&self, sheet: &mut Sheet) -> Result<Option<Edit>, Refusal> {
        let edit = match self {
            Self::Submit { .. } | Self::Chat { .. } | Self::Decline => return Ok(None),
            // Only the server names an image's file, and a page has no drafts or program's answers to give.
            Self::Type { slot: Slot::Images(_), .. }
            | Self::Edit(Edit::Write { .. } | Edit::Give { .. } | Edit::Restore { .. }) => return Err(Refusal::Unfit),
            Self::Revise { from, to } => {
                sheet.revise_marks(from, to);
                return Ok(None);
            }
            Self::Detach { question, image } => {
                return sheet.edit(&sheet.without_image(*question, image)).map(|()| None);
            }
            Self::Type { slot, text, .. } => Edit::write(*slot, text),
            Self::Edit(edit) => edit.clone(),
        };
        sheet.edit(&edit).map(|()| Some(edit))
    }
}
