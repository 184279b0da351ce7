//! What is asked, what the user has said, and the rules for changing that. It does no IO and reads no clock.
//!
//! A [`Form`] is what was asked. A [`Sheet`] is a form with the user's answers, and an [`Edit`] is the only way to
//! change one.

mod document;
mod draft;
mod encoding;
mod filter;
mod form;
mod keys;
mod lang;
mod last_time;
mod place;
mod problem;
mod recap;
mod shapes;
mod sheet;
mod text;
mod typing;
mod undo;

pub use document::{
    Answered, DiffFile, DiffLine, Document, EarlierComment, FileChange, Heading, LineKind, Location, Revision, Round,
    Syntax, decode_document, line_numbers, table_cells,
};
pub use draft::{Draft, Showing};
pub use encoding::{EncodingError, decode};
pub use filter::Filter;
pub use form::{Close, Flow, Form, MAX_OPTIONS, MAX_QUESTIONS, Question, Shortcuts, When, yes_or_no};
pub use keys::{Binding, CANCEL, Command, KeyProblem, Keymap, canonical, command_key, digit, pretty};
pub use lang::Lang;
pub use last_time::LastTime;
pub use place::{Place, Row, Slot};
pub use problem::Problem;
pub use recap::{PastForm, QUOTE_MARK, Recap, RecapNote, Summary};
pub use shapes::{Bounds, Checkbox, Choice, Format, List, Other, Radio, Rank, Rows, Section, Shape, TextInput, Traits};
pub use sheet::{
    Answer, AnswerState, Answers, Carried, Changes, Disclosure, Edit, EditId, EditLog, Ending, Handover, MASK, Outcome,
    Refusal, Replay, SetAside, Sheet, Writer, image_name,
};
pub use text::{Label, Text, boundary, graphemes, is_unprintable, narrow, shared_ends, shorten, visible};
pub use typing::{DOUBT, Guard, Key, Landing, TypedLine, Verdict, WordsGo, WordsOn, is_number_for_text, on_new_line};
pub use undo::{Undo, Undone};
