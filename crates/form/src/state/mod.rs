//! What was asked, what the user has said, and the one way to change that. It knows of no presenter.

mod answers;
mod carry;
mod changes;
mod comments;
mod edit;
mod follow_ups;
mod formats;
mod grid;
mod kinds;
mod merge;
mod model;
mod outcome;
mod place;
mod recap;
mod refinements;
mod replay;
mod sheet;
mod shortcuts;
mod yes_no;

pub use answers::{AnswerState, Answers, MASK, Problem};
pub use carry::Carried;
pub use changes::Changes;
pub use comments::line_numbers;
pub use edit::{Edit, Refusal};
pub use formats::Disclosure;
pub use kinds::Traits;
pub use model::{Choice, Close, Flow, Form, Kind, Question, Section, Shortcuts, When};
pub use outcome::{Answer, Ending, Outcome};
pub(crate) use place::Row;
pub use place::{Field, Place, Slot};
pub use recap::{Recap, RecapNote};
pub use refinements::{Bounds, DiffLine, Flaw, Format, Grid, Paper, Refinement, Syntax};
pub use replay::Replay;
pub use sheet::Sheet;
pub use shortcuts::Manner;
