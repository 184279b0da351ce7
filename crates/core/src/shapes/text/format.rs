//! What a typed answer has to be.

use serde::{Deserialize, Serialize};

use super::number::Bounds;
use crate::lang::Lang;
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Number(Bounds),
    Path,
    Secret,
}

impl Format {
    /// Each format, with its own name and then the others that callers use for it.
    pub const NAMES: &[(Self, &[&str])] = &[
        (Self::Number(Bounds::of(false)), &["number", "float", "decimal"]),
        (Self::Number(Bounds::of(true)), &["integer", "int"]),
        (Self::Path, &["path", "filepath"]),
        (Self::Secret, &["secret", "password"]),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, names)| names.contains(&name)).map(|&(format, _)| format)
    }

    pub fn name(self) -> &'static str {
        let unbounded =
            if let Self::Number(bounds) = self { Self::Number(Bounds::of(bounds.is_integer)) } else { self };
        Self::NAMES.iter().find(|(format, _)| *format == unbounded).map_or("", |(_, names)| names[0])
    }

    /// The text as the asker gets it, or what is wrong with it. `None` if any text will do as it is.
    pub(crate) fn read(self, typed: &str) -> Option<Result<String, Problem>> {
        match self {
            Self::Number(bounds) => Some(bounds.read(typed)),
            Self::Path | Self::Secret => None,
        }
    }

    /// What the user should know about what they type.
    pub(crate) fn facts(self, is_for_model: bool, lang: Lang) -> Vec<String> {
        match self {
            Self::Number(bounds) => bounds.facts(lang),
            Self::Path => Vec::new(),
            Self::Secret => {
                vec![lang.text(if is_for_model { "status.secretFile" } else { "status.secretText" }).into()]
            }
        }
    }
}
