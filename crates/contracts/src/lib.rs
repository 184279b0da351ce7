//! Everything between a caller's JSON and the form engine: the four tools, argument repair, results, settings,
//! drafts and extraction. Like the engine, it does no IO.

pub mod activation;
mod build;
mod details;
pub mod drafts;
pub mod extraction;
pub mod file;
mod prose;
mod rejection;
mod remote;
mod repair;
pub mod settings;
mod spec;
mod tools;
pub mod transcript;

pub use details::{AnswerDetails, ChoiceDetails, Details, ErrorDetails, QuestionType, State, Status};
pub use rejection::{MAX_CALL_BYTES, Rejection};
pub use remote::{OpenChoice, OpenQuestion, answer_all, open_questions};
pub use spec::Spec;
pub use tools::{Reply, Tool};

/// Arguments of [`Tool::Rich`] that show every feature.
pub const DEMO: &str = include_str!("../specs/demo.json");
