//! Typed text, and no options.

mod format;
mod number;

use serde::{Deserialize, Serialize};

pub use self::format::Format;
pub use self::number::Bounds;
use super::{Rules, Selection, Traits};
use crate::keys::Command;
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextInput {
    pub default: Option<Text>,
    pub format: Option<Format>,
    /// A confirmed empty text is an answer.
    pub can_be_empty: bool,
}

impl Rules for TextInput {
    fn traits(&self) -> &'static Traits {
        &Traits { name: "text", is_typed: true, commands: &[Command::Mark], ..Traits::USUAL }
    }

    fn select(&self, _: &[usize]) -> Selection {
        Selection::Text
    }

    fn suggestion(&self) -> Option<Vec<usize>> {
        self.default.is_some().then(Vec::new)
    }

    fn can_be_empty(&self) -> bool {
        self.can_be_empty
    }
}
