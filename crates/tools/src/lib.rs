//! A call's JSON in, and a tool's result out: repair, the four tools, and their schemas. It does no IO.

mod arguments;
mod build;
mod call;
mod details;
pub mod json_file;
mod meanings;
mod names;
mod prose;
mod readable;
mod rejection;
mod repair;
mod script_answers;
mod spec;
mod tool;
mod values;

pub use arguments::arguments;
pub use build::{NamedFile, Surroundings};
pub use call::{Call, ReadCall};
pub use details::{AnswerDetails, Details, ImageDetails, QuestionType, State, Status, images_in, mime_type};
pub use prose::{printable, quoted};
pub use readable::{has_too_many_values, readable_json};
pub use rejection::{Code, MAX_CALL_BYTES, Rejection};
pub use repair::{Reading, loose, one_or_many};
pub use script_answers::{OpenChoice, OpenQuestion, answer_sheet, open_questions};
pub use spec::{DEMO, Spec};
pub use tool::{BY_SCRIPT, Delivery, Reply, Tool, about_image};
pub use values::values;
