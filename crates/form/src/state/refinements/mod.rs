//! What a question has besides the released model: rows, a document, or a format. These types only describe it.

mod number;
mod paper;

pub use self::number::{Bounds, Flaw};
pub use self::paper::{DiffLine, Paper, Syntax};
use super::model::Choice;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinement {
    pub grid: Option<Grid>,
    pub paper: Option<Paper>,
    pub format: Option<Format>,
}

/// A radio question that is asked once for each row. It is held as a checkbox question whose choices are the rows,
/// each ticked once it has an answer, so that sections, previews, notes and the filter work on them as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub options: Vec<Choice>,
    /// For each row, the option that the asker suggests.
    pub suggested: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Number(Bounds),
    /// With the asker's folder.
    Path(String),
    Secret {
        is_for_model: bool,
    },
}

impl Format {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Number(bounds) if bounds.is_integer => "integer",
            Self::Number(_) => "number",
            Self::Path(_) => "path",
            Self::Secret { .. } => "secret",
        }
    }
}

impl Grid {
    /// A row's answer is stored as one letter.
    pub const MAX_OPTIONS: usize = 26;
}
