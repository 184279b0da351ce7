//! Which reading of calls is meant.

use serde::{Deserialize, Serialize};

/// A stored draft names questions and options by index, so it is always read by the revision that first read it.
/// Whatever makes an accepted call give other questions, options or kinds must be kept from the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Revision(u32);

impl Revision {
    pub(crate) const CURRENT: Self = Self(4);

    pub(crate) fn first() -> Self {
        Self(1)
    }

    /// Whether it keeps bytes as they were given, and shows what it cannot place.
    pub(crate) fn is_faithful(self) -> bool {
        self >= Self(2)
    }

    /// Whether it reads rows, documents and formats.
    pub(crate) fn is_refined(self) -> bool {
        self >= Self(3)
    }

    /// Whether it lets only a last option become the Other row, and refuses a question that cannot be answered.
    pub(crate) fn is_strict(self) -> bool {
        self >= Self(4)
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(crate) fn is_first(&self) -> bool {
        *self == Self::first()
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self::CURRENT
    }
}
