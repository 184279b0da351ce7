//! The rules that differ between kinds of question, one file for each. Other code asks them, and tests no [`Kind`].

mod checkbox;
mod radio;
mod rank;
mod rules;
mod text;

pub use self::rules::Traits;
pub(super) use self::rules::{Entry, Rules};
use super::model::{Kind, Question};

impl Kind {
    pub(super) fn rules(self) -> &'static dyn Rules {
        match self {
            Self::Radio => &radio::Radio,
            Self::Checkbox => &checkbox::Checkbox,
            Self::Text => &text::Text,
            Self::Rank => &rank::Rank,
        }
    }

    #[doc(hidden)]
    pub fn traits(self) -> &'static Traits {
        self.rules().traits()
    }
}

impl Question {
    pub fn has_other(&self) -> bool {
        self.allow_other && self.kind.traits().takes_other
    }

    /// Whether its answer can be typed: in its editor, or under Other.
    #[doc(hidden)]
    pub fn takes_text(&self) -> bool {
        self.kind.traits().is_typed || self.has_other()
    }
}
