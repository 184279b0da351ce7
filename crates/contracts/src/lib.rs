//! Everything between a caller's JSON and the form engine: the four tools, argument repair, results, settings,
//! drafts and extraction. Like the engine, it does no IO.

pub mod activation;
mod build;
mod details;
pub mod drafts;
mod elicitation;
pub mod extraction;
pub mod file;
mod images;
mod inbox;
mod meanings;
mod names;
mod prose;
mod readable;
mod refine;
mod rejection;
mod reminder;
mod remote;
mod repair;
mod session;
pub mod settings;
mod spec;
mod summary;
mod system;
mod tools;
pub mod transcript;

pub use details::{
    AnswerDetails, ChoiceDetails, CommentDetails, Details, ErrorDetails, ImageDetails, QuestionType, RowDetails, State,
    Status,
};
pub use rejection::{MAX_CALL_BYTES, Rejection};
pub use remote::{OpenChoice, OpenQuestion, answer_sheet, open_questions};
pub use spec::{DEMO, Spec};
pub use tools::{Reply, Tool};

/// What askform's own hosts need besides. It may change in any release, as may every item marked `doc(hidden)`.
#[doc(hidden)]
pub mod internal {
    pub use crate::elicitation::*;
    pub use crate::images::*;
    pub use crate::inbox::*;
    pub use crate::prose::printable;
    pub use crate::readable::{has_too_many_values, readable_json};
    pub use crate::reminder::{StoredResult, reminder};
    pub use crate::remote::questions_of;
    pub use crate::session::*;
    pub use crate::system::System;
}
